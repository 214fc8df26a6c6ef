//! A console Minesweeper game.
//!
//! A click or a typed line becomes a `Command`, `game` applies it, and `render` formats the
//! result. Imports go in one direction:
//!
//! ```text
//!   main -> ui -> {input, render} -> {game, terminal} -> grid
//! ```
//!
//! `main`, `ui`, `input` and `terminal` also import the filter: they use its `Error` and `Result`,
//! and `input` loads field files with it.

mod game;
mod grid;
mod input;
mod render;
mod terminal;
mod ui;

use game::{Game, GameConfig};
use grid::{MAX_BOARD_SIDE, Size};
use input::field_file::{LoadError, load_minefield};
use input::options::{Request, parse_arguments};
use minesweeper::filter::Result;
use minesweeper::filter::cli::{print_error, report_result, report_usage_error};
use render::messages::format_replay_line;
use std::{env, path::Path, process::ExitCode};
use terminal::output::print_line;
use ui::{LineReader, play_game, prompt_for_config};

const PROGRAM: &str = "minesweeper-play";

fn main() -> ExitCode {
    terminal::watch_resize_and_continue_signals();
    let mut reader = LineReader::new();
    let result = match parse_arguments(env::args_os().skip(1)) {
        Ok(Request::Print(text)) => print_line(text),
        Ok(Request::Prompt { size, seed }) => prompt_for_config(&mut reader, size, seed)
            .and_then(|config| config.map_or(Ok(()), |config| play_random(config, &mut reader))),
        Ok(Request::Random(config)) => play_random(config, &mut reader),
        Ok(Request::FieldFile(path)) => match load_minefield(&path) {
            Ok(minefield) => play_game(&mut Game::from_minefield(minefield), &mut reader),
            Err(error) => return report_load_error(&path, error),
        },
        Err(message) => return report_usage_error(PROGRAM, &message),
    };
    report_result(PROGRAM, "<stdin>", result)
}

fn play_random(config: GameConfig, reader: &mut LineReader) -> Result<()> {
    let mut game = Game::from_config(config);
    play_game(&mut game, reader)?;
    print_line(&format_replay_line(config, game.first_open()))
}

fn report_load_error(path: &Path, error: LoadError) -> ExitCode {
    let message = match error {
        LoadError::Filter(error) => {
            return report_result(PROGRAM, &path.to_string_lossy(), Err(error));
        }
        LoadError::Empty => format!("there is no field in {path:?}"),
        LoadError::TooLarge(Size { width, height }) => format!(
            "field 1 in {path:?} has the size '{height} {width}', \
             but the game takes up to {MAX_BOARD_SIDE} a side"
        ),
    };
    print_error(PROGRAM, &message);
    ExitCode::FAILURE
}
