//! Keyboard input, exit and resize, in a real terminal.

use super::tmux::{
    DEFAULT_MODES, FULLSCREEN_MODES, INITIAL_BOARD, LEFT, LINE_MODE_INITIAL_BOARD,
    LINE_MODE_LOST_BOARD, LOST_BOARD, RIGHT, SAMPLE_COMMAND,
};
use super::tmux::{Tmux, encode_click, encode_press, encode_release, start_sample};
use crate::common::{compile::compile_file, paths::create_temp_directory};

#[test]
#[ignore = "needs tmux"]
fn keeps_input_line_across_clicks() {
    let tmux = start_sample("typing");
    tmux.send_keys("text\x15?\ropex\x7fn 4 4  \x17\x171\x04\x1b[[A\x1bO2P\x1b[3$");
    tmux.wait_for_text("ends the game.\n> open 1\n");
    tmux.send_keys(&(encode_click(RIGHT, 4, 4) + " 1\r"));
    tmux.assert_restored_and_shows(
        0,
        "1  *  #  #  #\n2  #  #  #  #\n3  #  *  #  #\n4  #  #  #  X\nYou lost",
    );
}

#[test]
#[ignore = "needs tmux"]
fn discards_rest_of_paste_after_game_over() {
    for (name, command, initial_board, lost_board) in [
        ("paste", SAMPLE_COMMAND, INITIAL_BOARD, LOST_BOARD),
        (
            "paste-plain",
            &format!("stty -echo; TERM=dumb {SAMPLE_COMMAND}; stty echo"),
            LINE_MODE_INITIAL_BOARD,
            LINE_MODE_LOST_BOARD,
        ),
        (
            "paste-piped",
            &format!("stty -echo; {SAMPLE_COMMAND} | cat; stty echo"),
            LINE_MODE_INITIAL_BOARD,
            LINE_MODE_LOST_BOARD,
        ),
    ] {
        let tmux = Tmux::new(name, 80, 24, command);
        tmux.wait_for_text(initial_board);
        tmux.paste_text(&format!("open 1 1\n{}no line end", "echo for the game\n".repeat(10_000)));
        tmux.assert_restored_and_shows(0, lost_board);
    }
}

#[test]
#[ignore = "needs tmux"]
fn restores_terminal_on_quit() {
    for (name, keys) in [("quit", "quit\r"), ("ctrl-d", "\x04")] {
        let tmux = Tmux::new(name, 80, 24, "$GAME --seed 7");
        tmux.wait_for_text("(3 to 10)?\n>");
        tmux.send_keys("3\r1\r");
        tmux.wait_for_text("Left click");
        tmux.send_keys(keys);
        tmux.assert_restored_and_shows(0, "3  #  #  #\nMines unmarked: 1\nTo replay it");
    }
}

#[test]
#[ignore = "needs tmux"]
fn leaves_input_after_quit_for_shell() {
    for (name, command, prompt) in [
        ("ahead", SAMPLE_COMMAND, INITIAL_BOARD),
        ("ahead-plain", &format!("TERM=dumb {SAMPLE_COMMAND}"), LINE_MODE_INITIAL_BOARD),
        ("ahead-piped", &format!("{SAMPLE_COMMAND} | cat"), LINE_MODE_INITIAL_BOARD),
        ("ahead-question", "$GAME", "(3 to 10)?"),
    ] {
        let tmux = Tmux::new(name, 80, 24, &format!("{command}; read next; echo \"got [$next]\""));
        tmux.wait_for_text(prompt);
        tmux.send_keys("quit\nls -l\n");
        tmux.assert_restored_and_shows(0, "got [ls -l]");
    }
}

#[test]
#[ignore = "needs tmux"]
fn disables_colors_with_no_color() {
    for (name, environment, is_colored) in
        [("unset", "", true), ("empty", "NO_COLOR=", true), ("set", "NO_COLOR=1", false)]
    {
        let tmux = Tmux::new(name, 80, 24, &format!("{environment} {SAMPLE_COMMAND}"));
        tmux.wait_for_text("Left click");
        assert_eq!(
            tmux.run_subcommand(&["capture-pane", "-pe"]).contains('\x1b'),
            is_colored,
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs tmux"]
fn selects_mode_by_terminal_and_window() {
    let expert = "$GAME --size 30x16 --mines 99";
    let (small_window_message, unsupported_message) =
        ("needs a window of 62 columns and 22 lines", "terminal is not supported");
    for (name, width, height, command, modes, expected_text) in [
        ("just-fits", 62, 22, expert, FULLSCREEN_MODES, "quit.\n>\n"),
        ("wide", 80, 21, expert, FULLSCREEN_MODES, "quit.\n>\n"),
        ("narrow", 61, 24, expert, DEFAULT_MODES, small_window_message),
        ("low", 62, 21, expert, DEFAULT_MODES, small_window_message),
        ("no-programs", 80, 24, &format!("PATH= {expert}"), FULLSCREEN_MODES, "Left click"),
        ("vte", 80, 24, &format!("TERM=vte-256color {expert}"), FULLSCREEN_MODES, "Left click"),
        ("dumb", 80, 24, &format!("TERM=dumb {expert}"), DEFAULT_MODES, unsupported_message),
        ("unknown", 80, 24, &format!("TERM=unknown {expert}"), DEFAULT_MODES, unsupported_message),
        ("vt100", 80, 24, &format!("TERM=vt100 {expert}"), DEFAULT_MODES, unsupported_message),
        ("vt220", 80, 24, &format!("TERM=vt220-8bit {expert}"), DEFAULT_MODES, unsupported_message),
        ("no-term", 80, 24, &format!("env -u TERM {expert}"), DEFAULT_MODES, unsupported_message),
        ("piped", 80, 24, &format!("{expert} | cat"), DEFAULT_MODES, "Y the row."),
    ] {
        let tmux = Tmux::new(name, width, height, command);
        tmux.wait_for_text(expected_text);
        assert_eq!(tmux.get_modes(), modes, "{name}");
        tmux.send_keys("mark 1 1\r\x04");
        tmux.assert_restored_and_shows(0, "Mines unmarked: 98\n");
    }
}

/// The mock returns `POLLNVAL` for a poll of stdin alone, as macOS does for `/dev/tty`.
#[test]
#[ignore = "needs tmux, a C compiler and LD_PRELOAD"]
fn uses_line_mode_if_stdin_cannot_be_polled() {
    let source = "#include <poll.h>
        int poll(struct pollfd *fds, nfds_t count, int timeout_ms) {
            fds->revents = count == 1 ? POLLNVAL : 0;
            return count == 1;
        }";
    let directory = create_temp_directory("mock-poll", &[("poll.c", source)]);
    let library = directory.join("poll.so");
    compile_file("cc -shared -fPIC -w", &directory.join("poll.c"), &library);
    let command = format!("LD_PRELOAD='{}' {SAMPLE_COMMAND} </dev/tty", library.display());
    let tmux = Tmux::new("pollnval", 80, 24, &command);
    let screen = tmux.wait_for_text("stdin cannot be polled. Do not redirect it.\n>");
    assert!(screen.starts_with(LINE_MODE_INITIAL_BOARD), "{screen}");
    tmux.send_keys("mark 4 4\r");
    tmux.wait_for_text("4 # # # F\nMines unmarked: 1\n>");
    // The game must exit without another read, which would block.
    tmux.send_keys("open 1 1\r");
    tmux.assert_restored_and_shows(0, "You lost");
}

#[test]
#[ignore = "needs tmux"]
fn switches_mode_on_resize() {
    let tmux = start_sample("shrinks");
    tmux.resize_window(80, 7);
    tmux.wait_for_text("The mouse needs a window of 80 columns and 8 lines.\n>");
    assert_eq!(tmux.get_modes(), DEFAULT_MODES);
    tmux.send_keys(&(encode_click(LEFT, 1, 1) + "\rmark 4 4\r"));
    tmux.wait_for_text("4 # # # F\nMines unmarked: 1\n>");
    tmux.resize_window(80, 8);
    assert!(tmux.wait_for_text("Left click").starts_with("   1  2  3  4\n1  #  #  #  #\n"));
    tmux.send_keys(&(encode_click(RIGHT, 4, 4) + &encode_click(LEFT, 1, 1)));
    tmux.assert_restored_and_shows(0, LOST_BOARD);
}

#[test]
#[ignore = "needs tmux"]
fn rewraps_text_and_cancels_click_on_resize() {
    let tmux = start_sample("rewraps");
    tmux.send_keys(&format!("{}{}", "x".repeat(50), encode_press(LEFT, 1, 1)));
    tmux.wait_for_text(&"x".repeat(50));
    tmux.resize_window(40, 24);
    let input_lines = format!("> {}\n{}\n", "x".repeat(38), "x".repeat(12));
    tmux.wait_for_text(&format!(
        "marks. Or\ntype open X Y, mark X Y, help or quit.\n{input_lines}"
    ));
    tmux.send_keys(&(encode_release(LEFT, 1, 1) + "\x15help\r"));
    assert!(tmux.wait_for_text("ends the game.\n>").starts_with(INITIAL_BOARD));
    tmux.resize_window(80, 9);
    tmux.wait_for_text("2  #  #  #  #\nMines unmarked: 2\nopen X Y (o) opens");
    tmux.send_keys("o");
    tmux.wait_for_text(&format!("{INITIAL_BOARD}Left click opens"));
}
