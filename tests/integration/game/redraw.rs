//! Ctrl-L, and output from other processes, in a real terminal.

use super::tmux::{DEFAULT_MODES, FULLSCREEN_MODES, INITIAL_BOARD, LEFT, LOST_BOARD, RIGHT};
use super::tmux::{SAMPLE_COMMAND, Tmux, encode_click, encode_press, encode_release, start_sample};

const OVERWRITE_SCREEN: &str = "\x1b[H\x1b[Jforeign";

#[test]
#[ignore = "needs tmux"]
fn redraws_on_any_key_or_click() {
    let tmux = start_sample("redraw");
    for input in ["\r", "\x0c", "\x7f", "\x1b[A", &encode_click(LEFT, 9, 9)] {
        tmux.write_to_tty(OVERWRITE_SCREEN);
        tmux.wait_for_text("foreign");
        tmux.send_keys(input);
        let screen = tmux.wait_for_text(&format!("{INITIAL_BOARD}Left click"));
        assert!(screen.starts_with(INITIAL_BOARD), "{input:?}:\n{screen}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn recovers_from_terminal_reset_on_ctrl_l() {
    let tmux = start_sample("reset");
    tmux.send_keys("open 1");
    tmux.wait_for_text("> open 1\n");
    tmux.write_to_tty("\x1b[?1049l\x1bcforeign");
    tmux.wait_for_text("foreign");
    assert_eq!(tmux.get_modes(), DEFAULT_MODES);
    tmux.send_keys("\x0c");
    assert!(tmux.wait_for_text("> open 1\n").starts_with(INITIAL_BOARD));
    assert_eq!(tmux.get_modes(), FULLSCREEN_MODES);
    tmux.send_keys(" 1\r");
    tmux.assert_restored_and_shows(0, LOST_BOARD);
}

#[test]
#[ignore = "needs tmux"]
fn resets_modes_that_move_board() {
    let command = format!(r"stty ocrnl; printf '\033[?6h'; {SAMPLE_COMMAND}");
    let tmux = Tmux::new("origin", 80, 24, &command);
    assert!(tmux.wait_for_text("Left click").starts_with(INITIAL_BOARD));
    let wait_for_output = tmux.record_output();
    tmux.write_to_tty("\x1b[?6hforeign");
    tmux.wait_for_text("foreign");
    tmux.send_keys("\x0cx");
    assert!(tmux.wait_for_text("> x").starts_with(INITIAL_BOARD));
    // xterm has left and right margins, but tmux does not.
    wait_for_output("\x1b[?69l");
}

#[test]
#[ignore = "needs tmux"]
fn starts_each_foreign_line_in_first_column() {
    let tmux = start_sample("foreign-lines");
    tmux.wait_for_text("quit.\n>");
    let lines =
        String::from_iter((1..=5).map(|number| format!("line {number} of another process\n")));
    tmux.write_to_tty(&lines);
    assert!(tmux.wait_for_text(&lines).starts_with(INITIAL_BOARD));
}

/// The new frame equals the old one, and a pressed button suppresses redraws of an equal frame.
#[test]
#[ignore = "needs tmux"]
fn discards_frame_on_resize() {
    let tmux = start_sample("stale-frame");
    tmux.send_keys(&encode_press(RIGHT, 4, 4));
    tmux.wait_for_text("Mines unmarked: 1");
    tmux.write_to_tty(OVERWRITE_SCREEN);
    tmux.wait_for_text("foreign");
    tmux.resize_window(80, 30);
    tmux.wait_for_text("Mines unmarked: 1");
}

#[test]
#[ignore = "needs tmux"]
fn restores_raw_mode_on_ctrl_l() {
    let tmux = start_sample("canonical");
    tmux.run_stty("sane");
    // Canonical mode delivers Ctrl-L only with a line end.
    tmux.send_keys("\x0cm 4 4\r");
    tmux.wait_for_text("Mines unmarked: 1");
    tmux.send_keys(&encode_click(LEFT, 1, 1));
    tmux.assert_restored_and_shows(0, "You lost");
}

#[test]
#[ignore = "needs tmux"]
fn redraws_and_keeps_pressed_button_on_ctrl_l() {
    let tmux = start_sample("ctrl-l-pressed");
    tmux.send_keys(&encode_press(RIGHT, 4, 4));
    tmux.wait_for_text("Mines unmarked: 1");
    tmux.write_to_tty(OVERWRITE_SCREEN);
    tmux.wait_for_text("foreign");
    tmux.send_keys("\x0c");
    tmux.wait_for_text("Mines unmarked: 1");
    tmux.send_keys(&encode_click(LEFT, 1, 1));
    tmux.wait_for_text("A chord starts from an open cell.");
}

#[test]
#[ignore = "needs tmux"]
fn keeps_click_behind_or_around_ctrl_l() {
    let (press, release) = (encode_press(LEFT, 1, 1), encode_release(LEFT, 1, 1));
    for (name, input) in [
        ("ctrl-l-before", format!("\x0c{press}{release}")),
        ("ctrl-l-between", format!("{press}\x0c{release}")),
    ] {
        let tmux = start_sample(name);
        tmux.send_keys(&input);
        tmux.assert_restored_and_shows(0, LOST_BOARD);
    }
}

/// Writes more lines than the window has, and checks that its first `line_count` lines remain.
#[track_caller]
fn assert_lines_are_fixed(tmux: &Tmux, line_count: usize) {
    let before = tmux.wait_for_text(">");
    tmux.write_to_tty(&("\n".repeat(40) + "foreign"));
    let after = tmux.wait_for_text("foreign");
    let expected = String::from_iter(before.split_inclusive('\n').take(line_count));
    assert_eq!(after.strip_prefix(&expected).map(str::trim), Some("foreign"), "{after}");
}

#[test]
#[ignore = "needs tmux"]
fn keeps_board_position_during_foreign_output() {
    // The frame has 14 lines.
    for height in [24, 14] {
        let command = "$GAME --size 10 --mines 100";
        let tmux = Tmux::new(&format!("foreign-{height}"), 80, height, command);
        assert_lines_are_fixed(&tmux, 11);
        tmux.send_keys(&encode_click(LEFT, 6, 5));
        tmux.assert_restored_and_shows(0, "there was a mine at 6 5.");
    }
}

#[test]
#[ignore = "needs tmux"]
fn keeps_visible_rows_while_message_covers_board() {
    let tmux = Tmux::new("foreign-covered", 80, 9, SAMPLE_COMMAND);
    tmux.wait_for_text("Left click");
    tmux.send_keys("help\r");
    let covered_frame = "2  #  #  #  #\nMines unmarked: 2\nopen X Y";
    tmux.wait_for_text(covered_frame);
    assert_lines_are_fixed(&tmux, 3);
    tmux.send_keys("\x0c");
    tmux.wait_for_text(covered_frame);
    tmux.send_keys("\r");
    tmux.wait_for_text("Left click");
    assert_lines_are_fixed(&tmux, 5);
}

#[test]
#[ignore = "needs tmux"]
fn keeps_board_position_after_resize() {
    let tmux = start_sample("foreign-resize");
    for (width, height, hint) in [(40, 12, "marks. Or\ntype"), (80, 30, "marks. Or type")] {
        tmux.resize_window(width, height);
        tmux.wait_for_text(hint);
        assert_lines_are_fixed(&tmux, 5);
    }
}
