//! Executes a command, from a click or a typed line, in either mode.

use crate::game::Game;
use crate::input::commands::Command;
use crate::render::messages::{COMMAND_SUMMARY, HELP, INVALID_COORDINATES, format_move_error};

pub enum CommandResult {
    MoveApplied,
    Message(String),
    NoOp,
    Quit,
}

pub fn execute_command(command: Command, game: &mut Game) -> CommandResult {
    CommandResult::Message(match command {
        Command::Move(player_move) => match game.apply_move(player_move) {
            Ok(()) => return CommandResult::MoveApplied,
            Err(error) => format_move_error(error, game.size()),
        },
        Command::Help => HELP.into(),
        Command::Quit => return CommandResult::Quit,
        Command::NoOp => return CommandResult::NoOp,
        Command::InvalidCoordinates => INVALID_COORDINATES.into(),
        Command::Unknown => format!("Unknown command. Type {COMMAND_SUMMARY}."),
    })
}
