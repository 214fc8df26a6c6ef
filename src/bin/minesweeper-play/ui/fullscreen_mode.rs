//! Fullscreen mode: the event loop for the mouse and the keyboard.

use super::ModeExit;
use super::executor::{CommandResult, execute_command};
use super::line_editor::{EditResult, LineEditor};
use crate::input::commands::{Command, parse_command};
use crate::input::mouse::MouseState;
use crate::render::board::{ColorMode, Layout, render_game};
use crate::render::frame::{Frame, compute_minimum_window_size};
use crate::terminal::decoder::{Decoder, InputEvent, MouseAction};
use crate::terminal::output::{draw_screen, print_line};
use crate::terminal::{self, Event, RawModeGuard, WindowSize};
use crate::{game::Game, grid::Size};
use minesweeper::filter::{Error, Result};
use std::{env, mem, result, time::Duration};

/// Why a terminal gets line mode.
pub enum FallbackReason {
    UnsupportedTerminal,
    UnpollableInput,
    SmallWindow { minimum: WindowSize },
}

/// Returns the current window size, if fullscreen mode can show a board of `board_size` in it.
pub fn check_window(board_size: Size) -> result::Result<WindowSize, FallbackReason> {
    let window = terminal::get_window_size().filter(|_| has_mouse_support());
    let window = window.ok_or(FallbackReason::UnsupportedTerminal)?;
    terminal::can_poll_input().ok_or(FallbackReason::UnpollableInput)?;
    let minimum = compute_minimum_window_size(board_size, window);
    let is_large_enough = minimum.width <= window.width && minimum.height <= window.height;
    is_large_enough.then_some(window).ok_or(FallbackReason::SmallWindow { minimum })
}

/// Tests the alphabetic prefix of `TERM`, so that `vt100` is rejected and `vte` is accepted.
fn has_mouse_support() -> bool {
    let term = env::var("TERM").unwrap_or_default();
    let prefix = term.split(|character: char| !character.is_alphabetic()).next();
    !term.is_empty() && !matches!(prefix, Some("dumb" | "unknown" | "vt"))
}

/// Plays until the game ends, or the board no longer fits the window.
pub fn run(game: &mut Game) -> Result<ModeExit> {
    let is_color_disabled = env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
    let color_mode = if is_color_disabled { ColorMode::Monochrome } else { ColorMode::Color };
    let exit = FullscreenMode::default().run_event_loop(game, color_mode)?;
    // Leaving the alternate screen erased the board.
    if exit == ModeExit::Finished {
        let layout = Layout::new_padded(game.size(), terminal::get_window_size());
        print_line(&render_game(game, layout, color_mode))?;
    }
    Ok(exit)
}

#[derive(Default)]
struct FullscreenMode {
    guard: Option<RawModeGuard>,
    /// The frame that clicks refer to. A resize or a stop invalidates it.
    frame: Option<Frame>,
    is_redraw_forced: bool,
    decoder: Decoder,
    editor: LineEditor,
    message: Option<String>,
    mouse: MouseState,
}

impl FullscreenMode {
    fn run_event_loop(mut self, game: &mut Game, color_mode: ColorMode) -> Result<ModeExit> {
        while let Ok(window) = check_window(game.size()) {
            if self.guard.is_none() {
                self.guard = Some(RawModeGuard::new());
                (self.frame, self.mouse) = (None, MouseState::default());
                continue; // That may have blocked until `fg`, so measure the window again.
            }
            // Pending input would make a new frame stale immediately.
            if !terminal::poll_input(Duration::ZERO) {
                let (message, input_line) = (self.message.as_deref(), self.editor.line());
                self.draw_frame(Frame::new(game, color_mode, window, message, input_line))?;
            }
            match execute_command(self.read_command(game)?, game) {
                CommandResult::MoveApplied if !game.is_over() => self.message = None,
                CommandResult::Message(message) => self.message = Some(message),
                CommandResult::NoOp => {}
                CommandResult::MoveApplied | CommandResult::Quit => {
                    self.restore_terminal(game);
                    return Ok(ModeExit::Finished);
                }
            }
        }
        Ok(ModeExit::Restart)
    }

    /// Another process can overwrite the screen undetected, so an unchanged frame is drawn too,
    /// except while a button is pressed: a redraw for each drag report would flicker.
    fn draw_frame(&mut self, frame: Frame) -> Result<()> {
        let is_forced = mem::take(&mut self.is_redraw_forced);
        if is_forced || !self.mouse.has_pressed_button() || self.frame.as_ref() != Some(&frame) {
            draw_screen(frame.lines(), frame.board_line_count())?;
            self.frame = Some(frame);
        }
        Ok(())
    }

    /// Leaves pending input for the shell, unless it may contain more moves or mouse reports.
    fn restore_terminal(&mut self, game: &Game) {
        if let Some(guard) = self.guard.take()
            && (game.is_over() || self.mouse.has_pressed_button())
        {
            guard.discard_input_and_restore();
        }
    }

    /// Waits for one byte or signal. Most of them result in `Command::NoOp`.
    fn read_command(&mut self, game: &Game) -> Result<Command> {
        match terminal::wait_for_event() {
            Event::Signal => self.guard = None,
            Event::Resize => {
                self.frame = None;
                self.mouse.cancel_pending_move();
            }
            Event::Input => {
                let Some(byte) = terminal::read_byte().map_err(Error::Read)? else {
                    return Ok(Command::Quit);
                };
                if let Some(event) = self.decoder.decode_byte(byte) {
                    return Ok(self.handle_input(event, game));
                }
            }
        }
        Ok(Command::NoOp)
    }

    fn handle_input(&mut self, event: InputEvent, game: &Game) -> Command {
        // A button press, or any key but Ctrl-L, dismisses a message that covers the board.
        let is_dismissal = match event {
            InputEvent::Mouse(action, _) => matches!(action, MouseAction::Press(_)),
            InputEvent::Redraw => false,
            InputEvent::Edit(_) | InputEvent::JobControl(_) => true,
        };
        if is_dismissal && self.frame.as_ref().is_some_and(Frame::has_covered_rows) {
            self.message = None;
        }
        match event {
            InputEvent::Edit(key) => match self.editor.handle_key(key) {
                EditResult::Pending => {}
                EditResult::Submitted(line) => {
                    self.message = None;
                    return parse_command(&line);
                }
                EditResult::EndOfInput => return Command::Quit,
            },
            // `frame` and `mouse` stay valid, so that queued clicks keep their meaning.
            InputEvent::Redraw => {
                self.guard.iter().for_each(RawModeGuard::reapply_modes);
                self.is_redraw_forced = true;
            }
            InputEvent::JobControl(key) => {
                self.restore_terminal(game);
                terminal::signal_process_group(key);
            }
            InputEvent::Mouse(action, position) => {
                let cell = self.frame.as_ref().and_then(|frame| frame.find_cell(position));
                let target = cell.and_then(|cell| Some((cell, game.get_cell_state(cell)?)));
                let player_move = self.mouse.handle_action(action, position, target);
                return player_move.map_or(Command::NoOp, Command::Move);
            }
        }
        Command::NoOp
    }
}
