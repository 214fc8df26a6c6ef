//! Converts presses, drags and releases into moves. An unmodified left click opens its cell,
//! unless another button is recorded as pressed: then it can only chord.

use crate::game::{CellState, Move};
use crate::grid::Cell;
use crate::terminal::ScreenPosition;
use crate::terminal::decoder::{Button, ButtonPress, MouseAction};
use std::mem;

/// The visible cell under the pointer, if any, and its state.
pub type Target = Option<(Cell, CellState)>;

#[derive(Default)]
pub struct MouseState {
    /// `None` is a pressed button that no report has identified.
    pressed_buttons: Vec<Option<Button>>,
    /// The position of the last press, motion or release.
    position: ScreenPosition,
    /// The move that a release on this cell completes.
    pending_move: Option<(Move, Cell)>,
}

impl MouseState {
    pub fn handle_action(
        &mut self,
        action: MouseAction,
        position: ScreenPosition,
        target: Target,
    ) -> Option<Move> {
        let ScreenPosition { column, row } = mem::replace(&mut self.position, position);
        // A distance of 1 is not a jump, as tmux drops the first drag report after a click.
        let has_jumped = column.abs_diff(position.column) > 1 || row.abs_diff(position.row) > 1;
        match action {
            MouseAction::Press(press) => return self.handle_press(press, has_jumped, target),
            MouseAction::Release(button) => return self.handle_release(button, target),
            MouseAction::Drag if !self.has_pressed_button() => self.pressed_buttons.push(None),
            MouseAction::Drag | MouseAction::Motion => {}
        }
        None
    }

    /// A mark is returned on the press, so that accidental motion cannot cancel it.
    fn handle_press(
        &mut self,
        press: ButtonPress,
        has_jumped: bool,
        target: Target,
    ) -> Option<Move> {
        self.pressed_buttons.retain(|&pressed| pressed != Some(press.button));
        // Two buttons together act as the middle button.
        let button = if self.has_pressed_button() { Button::Middle } else { press.button };
        // A terminal can lose a release, which would leave that button recorded indefinitely. But
        // all motion is reported while a button is pressed, so an unreported jump implies that
        // the other buttons were released.
        //
        // tmux can also drop a long drag, so that inference may be wrong. `button` is therefore
        // selected before the list is cleared, and this click still only chords. On an open cell
        // the list is kept, since a left click chords there in any case.
        if has_jumped && !matches!(target, Some((_, CellState::Open(_)))) {
            self.pressed_buttons.clear();
        }
        self.pressed_buttons.push(Some(press.button));
        self.cancel_pending_move();
        let (cell, state) = target?;
        let player_move = match (button, press.has_modifier, state) {
            (Button::Middle, ..) | (Button::Left, false, CellState::Open(_)) => Move::Chord(cell),
            (Button::Left, false, _) => Move::Open(cell),
            (.., CellState::Marked) => return Some(Move::Unmark(cell)),
            _ => return Some(Move::Mark(cell)),
        };
        self.pending_move = Some((player_move, cell));
        None
    }

    fn handle_release(&mut self, released: Option<Button>, target: Target) -> Option<Move> {
        let pending_move = self.pending_move.take();
        if released.is_none() {
            // The released button is unknown, so the remaining ones are too.
            self.pressed_buttons.fill(None);
        }
        let find_index = |button| self.pressed_buttons.iter().position(|&other| other == button);
        self.pressed_buttons.remove(find_index(released).or_else(|| find_index(None))?);
        let (player_move, cell) = pending_move?;
        (target?.0 == cell).then_some(player_move)
    }

    pub fn cancel_pending_move(&mut self) {
        self.pending_move = None;
    }

    pub fn has_pressed_button(&self) -> bool {
        !self.pressed_buttons.is_empty()
    }
}

#[cfg(test)]
mod tests;
