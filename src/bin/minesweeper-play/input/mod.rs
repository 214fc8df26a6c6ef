//! Converts arguments, files, typed lines and mouse actions into the game's types.

pub mod commands;
pub mod field_file;
pub mod limits;
pub mod mouse;
pub mod options;
