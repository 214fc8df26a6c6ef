//! The text around the board: help, status, move errors and the replay line.

use crate::game::{Game, GameConfig, GameStatus, MoveError};
use crate::grid::{Cell, Size};

pub const PROMPT: &str = "> ";
pub const COMMAND_SUMMARY: &str = "open X Y, mark X Y, unmark X Y, help or quit";
pub const INVALID_COORDINATES: &str = "That needs two numbers: the column X, then the row Y.";
pub const HINT: &str =
    "Left click opens, right click marks. Or type open X Y, mark X Y, help or quit.";
pub const HELP: &str = "\
open X Y (o) opens the cell in column X, row Y. Digits count the mines around.
mark X Y (m or f) puts an F on a cell, and unmark X Y (u) takes it off.
chord X Y (c), or a click, on a digit with all its marks opens the rest around.
To win, mark every mine and open every other cell. quit or q ends the game.";

pub fn format_status(game: &Game) -> String {
    let (mine_count, mark_count) = (game.mine_count(), game.count_marks());
    let counter = match mine_count.checked_sub(mark_count) {
        Some(unmarked_count) => format!("Mines unmarked: {unmarked_count}"),
        None => format!("Mines unmarked: 0 (marks too many: {})", mark_count - mine_count),
    };
    match game.get_status() {
        GameStatus::Playing => counter,
        GameStatus::OnlyMarksMissing => {
            counter + ". Only marks are missing: mark every mine to win."
        }
        GameStatus::Won => "You won: every mine is marked, and every other cell is open.".into(),
        GameStatus::Lost(Cell { x, y }) => format!("You lost: there was a mine at {x} {y}."),
    }
}

pub fn format_move_error(error: MoveError, Size { width, height }: Size) -> String {
    match error {
        MoveError::OutOfBounds => {
            format!("That is off the board: X is 1 to {width}, Y is 1 to {height}.")
        }
        MoveError::AlreadyOpen => "That cell is already open.".into(),
        MoveError::OpenOnMarkedCell => "That cell is marked. Unmark it before you open it.".into(),
        MoveError::MarkOnOpenCell => "An open cell cannot be marked.".into(),
        MoveError::AlreadyMarked => "That cell is already marked.".into(),
        MoveError::NotMarked => "That cell has no mark.".into(),
        MoveError::ChordOnClosedCell => "A chord starts from an open cell.".into(),
        MoveError::ChordMismatch { mine_count, mark_count } => format!(
            "A chord needs as many marks around as the digit: {mine_count}, not {mark_count}."
        ),
        MoveError::NoClosedNeighbors => "Nothing around that cell is left to open.".into(),
    }
}

/// Includes `first_open`, because the minefield depends on it.
pub fn format_replay_line(config: GameConfig, first_open: Option<Cell>) -> String {
    let GameConfig { size: Size { width, height }, mine_count, seed } = config;
    let first_move = first_open.map(|Cell { x, y }| format!(" and start with 'open {x} {y}'"));
    format!(
        "To replay it, run this{}:\n\
         minesweeper-play --size {width}x{height} --mines {mine_count} --seed {seed}",
        first_move.unwrap_or_default()
    )
}
