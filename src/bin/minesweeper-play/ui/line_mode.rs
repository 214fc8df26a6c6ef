//! Line mode: one command per line, and no escape sequences.

use super::executor::{CommandResult, execute_command};
use super::fullscreen_mode::{FallbackReason, check_window};
use super::{LineReader, ModeExit};
use crate::game::Game;
use crate::input::commands::parse_command;
use crate::render::board::{ColorMode, Layout, render_game};
use crate::render::messages::COMMAND_SUMMARY;
use crate::terminal::{self, Event, WindowSize, output::print_line};
use minesweeper::filter::Result;

/// Plays until the game ends, the process continues after a stop, or the board fits the window.
pub fn run(
    game: &mut Game,
    reader: &mut LineReader,
    fallback_reason: Option<FallbackReason>,
) -> Result<ModeExit> {
    print_game(game, reader)?;
    print_line(&format!("Type {COMMAND_SUMMARY}. X is the column, Y the row."))?;
    match fallback_reason {
        Some(FallbackReason::SmallWindow { minimum: WindowSize { width, height } }) => {
            print_line(&format!(
                "The mouse needs a window of {width} columns and {height} lines."
            ))?;
        }
        Some(FallbackReason::UnsupportedTerminal) => {
            print_line("The mouse is off: the terminal is not supported.")?;
        }
        Some(FallbackReason::UnpollableInput) => {
            print_line("The mouse is off: stdin cannot be polled. Do not redirect it.")?;
        }
        None => {}
    }
    while !game.is_over() {
        let needs_redraw =
            |event: Event| event != Event::Resize || check_window(game.size()).is_ok();
        let Some(line) = reader.read_line(needs_redraw)? else {
            return print_line("").map(|()| ModeExit::Restart);
        };
        match execute_command(parse_command(&line), game) {
            CommandResult::MoveApplied => print_game(game, reader)?,
            CommandResult::Message(message) => print_line(&message)?,
            CommandResult::NoOp => {}
            CommandResult::Quit => return Ok(ModeExit::Finished),
        }
    }
    terminal::discard_input();
    Ok(ModeExit::Finished)
}

fn print_game(game: &Game, reader: &LineReader) -> Result<()> {
    let window = reader.is_interactive().then(terminal::get_window_size).flatten();
    print_line(&render_game(game, Layout::new_compact(game.size(), window), ColorMode::Monochrome))
}
