//! Formats the game as text. This layer does no I/O.

pub mod board;
pub mod frame;
pub mod messages;
