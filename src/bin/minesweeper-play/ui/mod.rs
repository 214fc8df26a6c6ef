//! The two interactive modes, and the switch between them.

mod executor;
mod fullscreen_mode;
mod line_editor;
mod line_mode;
mod line_reader;
mod prompts;

pub use line_reader::LineReader;
pub use prompts::prompt_for_config;

use crate::game::Game;
use minesweeper::filter::Result;

#[derive(PartialEq, Eq)]
enum ModeExit {
    Finished,
    /// The game continues, and the mode must be selected again.
    Restart,
}

/// Plays in fullscreen mode whenever the terminal supports it, and otherwise in line mode.
pub fn play_game(game: &mut Game, reader: &mut LineReader) -> Result<()> {
    loop {
        let support = reader.is_interactive().then(|| fullscreen_mode::check_window(game.size()));
        let exit = match support {
            Some(Ok(_window)) => fullscreen_mode::run(game)?,
            Some(Err(reason)) => line_mode::run(game, reader, Some(reason))?,
            None => line_mode::run(game, reader, None)?,
        };
        if exit == ModeExit::Finished {
            return Ok(());
        }
    }
}
