//! Prompts for the settings that the command line omits. A result of `None` means the player quit.

use super::LineReader;
use crate::input::commands::{Command, parse_command, split_words};
use crate::input::options::{MIN_BOARD_SIDE, parse_number_in_range};
use crate::{game::GameConfig, grid::Size, terminal::output::print_line};
use minesweeper::filter::Result;
use std::ops::RangeInclusive;

const PROMPTED_SIDES: RangeInclusive<usize> = MIN_BOARD_SIDE..=10;

/// Prompts for the mine count, and first for the size if `size` is `None`.
pub fn prompt_for_config(
    reader: &mut LineReader,
    size: Option<Size>,
    seed: u64,
) -> Result<Option<GameConfig>> {
    let (size, max_mine_count) = match size {
        Some(size) => (size, size.cell_count()),
        None => match prompt_for_number(reader, "Board size N, for N x N cells", PROMPTED_SIDES)? {
            // This game's rules allow 3N mines on an N x N board. `--size` removes that limit.
            Some(side) => (Size { width: side, height: side }, 3 * side),
            None => return Ok(None),
        },
    };
    let mine_count = prompt_for_number(reader, "Number of mines", 1..=max_mine_count)?;
    Ok(mine_count.map(|mine_count| GameConfig { size, mine_count, seed }))
}

fn prompt_for_number(
    reader: &mut LineReader,
    label: &str,
    range: RangeInclusive<usize>,
) -> Result<Option<usize>> {
    let bounds = format!("{} to {}", range.start(), range.end());
    loop {
        print_line(&format!("{label} ({bounds})?"))?;
        let line = reader.read_line(|_| false)?.unwrap_or_default();
        if parse_command(&line) == Command::Quit {
            return Ok(None);
        }
        match parse_number_in_range(&split_words(&line).join(" "), &range) {
            None => print_line(&format!("Please type a whole number from {bounds}."))?,
            number => return Ok(number),
        }
    }
}
