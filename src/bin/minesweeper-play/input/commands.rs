//! Parses a typed line into a command.

use crate::game::Move;
use crate::grid::Cell;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    Move(Move),
    Help,
    Quit,
    NoOp,
    InvalidCoordinates,
    Unknown,
}

pub fn parse_command(line: &str) -> Command {
    let line = line.to_lowercase().replace(',', " ");
    let words = split_words(&line);
    let parse_move = |create_move: fn(Cell) -> Move| {
        parse_cell(&words[1..]).map(create_move).map_or(Command::InvalidCoordinates, Command::Move)
    };
    match words[..] {
        [] => Command::NoOp,
        ["open" | "o", ..] => parse_move(Move::Open),
        ["mark" | "m" | "flag" | "f", ..] => parse_move(Move::Mark),
        ["unmark" | "u" | "unflag", ..] => parse_move(Move::Unmark),
        ["chord" | "c", ..] => parse_move(Move::Chord),
        ["help" | "?"] => Command::Help,
        ["quit" | "q" | "exit"] => Command::Quit,
        _ => Command::Unknown,
    }
}

/// Skips the byte order mark with which a script saved on Windows may start.
pub fn split_words(line: &str) -> Vec<&str> {
    line.trim_start_matches('\u{feff}').split_whitespace().collect()
}

fn parse_cell(words: &[&str]) -> Option<Cell> {
    let [x, y] = words else { return None };
    Some(Cell { x: parse_coordinate(x)?, y: parse_coordinate(y)? })
}

/// A negative or overflowing number becomes 0, which is also out of bounds.
fn parse_coordinate(word: &str) -> Option<usize> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| word.parse().unwrap_or(0))
}
