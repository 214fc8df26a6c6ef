//! The moves of example gestures. `properties` tests when a click opens a cell.

mod properties;
mod terminal_model;

use super::*;

const CLOSED: Cell = Cell { x: 1, y: 1 };
const NUMBER: Cell = Cell { x: 2, y: 1 };
const MARKED: Cell = Cell { x: 3, y: 1 };

/// Every row of the board is `# 1 F # #`.
fn get_target(x: usize, y: usize) -> Target {
    use CellState::{Closed, Marked, Open};
    Some((Cell { x, y }, *[Closed, Open(1), Marked, Closed, Closed].get(x.checked_sub(1)?)?))
}

/// Returns the moves of `gesture`, in which each word is an action and a position.
///
/// - `L`, `M` and `R` press a button, and `C` presses the left one with Ctrl. `l`, `m` and `r`
///   release a button, and `x` an unidentified one. `>` is a drag.
/// - The position is `1`, `#` or `F` for the cell with that symbol, or `-` for no cell. Each `e`
///   after it adds one column, and each `s` one row. A cell is three columns wide.
fn run_gesture(gesture: &str) -> Vec<Move> {
    let mut mouse = MouseState::default();
    let run_step = |word: &str| {
        let (letter, position) = word.split_at(1);
        let column = 3 * "-#1F".find(&position[..1]).unwrap() + position.matches('e').count();
        let row = 1 + position.matches('s').count();
        let button = match letter {
            "L" | "l" | "C" => Some(Button::Left),
            "M" | "m" => Some(Button::Middle),
            "R" | "r" => Some(Button::Right),
            _ => None,
        };
        let action = match button.filter(|_| "LMRC".contains(letter)) {
            Some(button) => MouseAction::Press(ButtonPress { button, has_modifier: letter == "C" }),
            None if letter == ">" => MouseAction::Drag,
            None => MouseAction::Release(button),
        };
        mouse.handle_action(action, ScreenPosition { column, row }, get_target(column / 3, row))
    };
    gesture.split(' ').filter_map(run_step).collect()
}

#[track_caller]
fn assert_moves(gestures: &[&str], expected: &[Move]) {
    for gesture in gestures {
        assert_eq!(run_gesture(gesture), expected, "{gesture}");
    }
}

#[test]
fn chords_on_left_release_over_number() {
    assert_moves(&["L1 l1", "L1 ># >1 l1", "L1 l1 l1"], &[Move::Chord(NUMBER)]);
    assert_moves(&["L1", "L1 ># l#", "L1 R1 ># l# r#"], &[]);
}

#[test]
fn cancels_click_on_vertical_drag() {
    assert_moves(&["L# >#s l#s", "L1 >1s l1s"], &[]);
    assert_moves(&["L# >#s ># l#"], &[Move::Open(CLOSED)]);
}

#[test]
fn ignores_release_without_press() {
    assert_moves(&["l#", "r#", "m1", "x#", "L# r#", "L# r# l#"], &[]);
}

#[test]
fn marks_on_right_or_modified_press() {
    assert_moves(&["R#", "R# r#", "R# r1", "R# x#", "C#", "C# l#", "C# l-"], &[Move::Mark(CLOSED)]);
    assert_moves(&["RF rF", "CF lF"], &[Move::Unmark(MARKED)]);
    assert_moves(&["C# l# L# l#"], &[Move::Mark(CLOSED), Move::Open(CLOSED)]);
}

#[test]
fn chords_with_two_buttons_or_middle_button() {
    for (position, cell) in [("#", CLOSED), ("1", NUMBER)] {
        for releases in ["l? r?", "r? l?", "x? x?"] {
            let run_presses = |presses: &str| {
                run_gesture(&format!("{presses} {releases}").replace('?', position))
            };
            assert_eq!(run_presses("R? L?"), [Move::Mark(cell), Move::Chord(cell)]);
            for presses in ["L? R?", "R- >? L?", "L- >? R?", "R- >? C?"] {
                assert_eq!(run_presses(presses), [Move::Chord(cell)], "{presses} {releases}");
            }
        }
        assert_moves(&[&format!("M{position} m{position}")], &[Move::Chord(cell)]);
    }
    assert_moves(&["L# R- l# r#", "L# R- r- l#", "M1 m#"], &[]);
}

#[test]
fn chords_repeatedly_while_other_button_is_pressed() {
    assert_moves(&["L1 R1 l1 L1 l1 L1 l1", "R- >1 L1 l1 L1 l1 L1 l1"], &[Move::Chord(NUMBER); 3]);
}

#[test]
fn opens_no_cell_after_dropped_drag_report() {
    let [number, closed] = [NUMBER, CLOSED].map(Move::Chord);
    assert_moves(&["R- >1 L1 l1 L# l#"], &[number, closed]);
    assert_moves(
        &["R- L1 l1 ># L# l# L# l#", "R- L1 l1 L# l# >1 ># L# l#"],
        &[number, closed, closed],
    );
}

#[test]
fn detects_jump_above_distance_one() {
    let does_open = |from: &str, to: &str| {
        let clicks = format!("R{from} L{to} l{to} L{to} l{to}");
        matches!(run_gesture(&clicks)[..], [Move::Mark(_), Move::Chord(_), Move::Open(_)])
    };
    for (position, is_jump) in
        [("#e", false), ("#s", false), ("#es", false), ("#ee", true), ("#ss", true)]
    {
        assert_eq!(
            [does_open("#", position), does_open(position, "#")],
            [is_jump; 2],
            "{position}"
        );
    }
}

#[test]
fn infers_pressed_button_from_drag() {
    let [chord, open] = [Move::Chord(CLOSED), Move::Open(CLOSED)];
    assert_moves(&["># L# l# L# l# r# L# l#", "># L# x# L# x# x# L# x#"], &[chord, chord, open]);
    assert_moves(&["># l# L# l#"], &[open]);
}

#[test]
fn accepts_same_button_after_lost_release() {
    assert_moves(&["RF R#"], &[Move::Unmark(MARKED), Move::Mark(CLOSED)]);
    assert_moves(&["L1 L# l#"], &[Move::Open(CLOSED)]);
}
