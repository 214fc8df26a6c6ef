//! The game as a process. Its unit tests are next to its modules.

mod fullscreen;
mod gnu_screen;
mod line_mode;
mod mouse;
mod redraw;
mod signals;
mod startup;
mod tmux;

use crate::common::paths::{GAME, get_project_path};
use crate::common::process::run_command;
use std::process::{Command, Output};

fn run_game(arguments: &str, input: &[u8]) -> Output {
    run_command(
        Command::new(GAME).args(arguments.split_whitespace()).current_dir(get_project_path("")),
        input,
    )
}
