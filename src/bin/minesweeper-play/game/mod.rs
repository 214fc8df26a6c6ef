//! The game's state and rules. This layer does no I/O.

mod generator;
mod minefield;
mod rules;

pub use generator::GameConfig;
#[cfg(test)]
pub use generator::SplitMix64;
pub use minefield::Minefield;
pub use rules::{CellState, Game, GameStatus, Move, MoveError};
