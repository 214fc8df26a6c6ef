//! A model user operates three buttons at random, and a model terminal reports it. The user model
//! tracks which buttons are really pressed, and so the required result of each click:
//!
//! - Only a plain click opens a cell, so none does while another button is pressed.
//! - If no release is lost, every plain click opens its cell.
//! - After a lost release, clicks may be rejected up to and including the first press that is not
//!   on a number and is more than one column from the last reported position.

use super::terminal_model::{LEFT, MIDDLE, RIGHT, Step, TERMINAL_KINDS, TerminalModel};
use super::*;
use crate::game::SplitMix64;
use crate::terminal::decoder::{Decoder, InputEvent};

const SEQUENCE_COUNT: u64 = 10_000;
const STEP_COUNT: usize = 60;

/// A left press with no other button pressed, not on a number, and with no press or resize since.
struct PlainClick {
    cell: Cell,
    may_be_rejected: bool,
}

#[derive(Default)]
struct UserModel {
    pressed_buttons: Vec<u8>,
    column: i8,
    /// A release was lost, and no press has revealed that yet.
    has_lost_release: bool,
    pending_click: Option<PlainClick>,
}

/// Each cell is two columns wide, so that the pointer can move within one.
fn get_target_at_column(column: usize) -> Target {
    get_target(column.div_ceil(2), 1)
}

impl UserModel {
    fn choose_step(&self, random: &mut SplitMix64, loses_releases: bool) -> Step {
        let button = [LEFT, LEFT, LEFT, MIDDLE, RIGHT, RIGHT][random.next_below(6)];
        let pressed =
            self.pressed_buttons.get(random.next_below(self.pressed_buttons.len().max(1)));
        match (random.next_below(20), pressed) {
            (0, _) => Step::Wheel,
            (1, _) => Step::Resize,
            (2, _) => Step::SideDragTo(random.next_below(12) as i8 + 1),
            (3..=4, _) => Step::MoveTo(random.next_below(15) as i8 - 2),
            (5..=7, _) => Step::MoveTo(self.column + [-1, 1][random.next_below(2)]),
            (8..=9, Some(&pressed)) if loses_releases => Step::LostRelease(pressed),
            (8..=15, Some(&pressed)) => Step::Release(pressed),
            _ if self.pressed_buttons.contains(&button) => Step::Release(button),
            // No terminal receives a press outside its window.
            _ if self.column < 1 => Step::MoveTo(1),
            _ => Step::Press(button),
        }
    }

    /// Returns the plain click that `step` completes.
    fn apply_step(&mut self, step: Step, last_reported_column: i8) -> Option<PlainClick> {
        let target = get_target_at_column(self.column.max(0) as usize);
        let closed_cell =
            target.filter(|(_, state)| !matches!(state, CellState::Open(_))).map(|(cell, _)| cell);
        match step {
            Step::Press(button) => {
                let single_button_cell = closed_cell.filter(|_| self.pressed_buttons.is_empty());
                self.pending_click = single_button_cell
                    .filter(|_| button == LEFT)
                    .map(|cell| PlainClick { cell, may_be_rejected: self.has_lost_release });
                if single_button_cell.is_some() && self.column.abs_diff(last_reported_column) > 1 {
                    self.has_lost_release = false;
                }
                self.pressed_buttons.push(button);
            }
            Step::Release(button) => {
                self.pressed_buttons.retain(|&pressed| pressed != button);
                return self.pending_click.take().filter(|click| Some(click.cell) == closed_cell);
            }
            Step::LostRelease(button) => {
                self.pressed_buttons.retain(|&pressed| pressed != button);
                (self.pending_click, self.has_lost_release) = (None, true);
            }
            Step::MoveTo(column) | Step::SideDragTo(column) => self.column = column,
            Step::Wheel => {}
            Step::Resize => self.pending_click = None,
        }
        None
    }
}

/// Returns the cell that the game opens on reading `report`.
fn handle_report(report: &[u8], mouse: &mut MouseState) -> Option<Cell> {
    let mut decoder = Decoder::default();
    let event = report.iter().find_map(|&byte| decoder.decode_byte(byte))?;
    let InputEvent::Mouse(action, position) = event else {
        panic!("report \"{}\" was decoded as {event:?}", report.escape_ascii());
    };
    match mouse.handle_action(action, position, get_target_at_column(position.column))? {
        Move::Open(cell) => Some(cell),
        _ => None,
    }
}

/// Checks one sequence of steps, and returns the number of cells that it opens.
fn check_sequence(seed: u64, loses_releases: bool) -> u64 {
    let mut random = SplitMix64(seed);
    let kind = TERMINAL_KINDS[random.next_below(TERMINAL_KINDS.len())];
    let (mut user, mut terminal) = (UserModel::default(), TerminalModel::new(kind));
    let (mut mouse, mut steps, mut open_count) = (MouseState::default(), Vec::new(), 0);
    for _ in 0..STEP_COUNT {
        let step = user.choose_step(&mut random, loses_releases);
        steps.push(step);
        if let Step::Resize = step {
            mouse.cancel_pending_move();
        }
        let last_reported_column = terminal.last_reported_column;
        let report = terminal.report_step(step, user.column, &user.pressed_buttons);
        let actual = handle_report(&report, &mut mouse);
        let expected = user
            .apply_step(step, last_reported_column)
            .filter(|click| actual.is_some() || !click.may_be_rejected);
        assert_eq!(actual, expected.map(|click| click.cell), "seed {seed}, {kind:?}: {steps:?}");
        open_count += u64::from(actual.is_some());
    }
    open_count
}

fn check_sequences(loses_releases: bool) {
    let open_count: u64 =
        (0..SEQUENCE_COUNT).map(|seed| check_sequence(seed, loses_releases)).sum();
    assert!(open_count > SEQUENCE_COUNT / 2, "open_count ({open_count}) is too low");
}

#[test]
fn opens_cell_exactly_on_plain_click() {
    check_sequences(false);
}

#[test]
fn recovers_from_lost_release_without_opening_cell() {
    check_sequences(true);
}
