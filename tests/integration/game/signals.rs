//! Signals and panics, in a real terminal.

use super::tmux::{
    DEFAULT_MODES, FULLSCREEN_MODES, INITIAL_BOARD, LINE_MODE_INITIAL_BOARD, LINE_MODE_LOST_BOARD,
    LOST_BOARD, SAMPLE_COMMAND, Tmux, start_sample,
};
use super::tmux::{LEFT, RIGHT, encode_click, encode_press};
use crate::common::golden::discovery::find_files;
use crate::common::paths::{create_temp_directory, get_project_path, get_temp_path};
use crate::common::process::{expect_success, run_command};
use std::{fs, path::PathBuf, process::Command};

#[test]
#[ignore = "needs tmux"]
fn restores_terminal_on_fatal_signal() {
    for (name, number) in
        [("HUP", 1), ("INT", 2), ("QUIT", 3), ("ABRT", 6), ("ALRM", 14), ("TERM", 15)]
    {
        let tmux = start_sample(name);
        tmux.send_signal(name);
        tmux.assert_restored_and_shows(128 + number, "");
    }
}

#[test]
#[ignore = "needs tmux"]
fn preserves_ignored_signal() {
    let tmux = Tmux::new("ignored", 80, 24, &format!("trap '' HUP; record_pid {SAMPLE_COMMAND}"));
    tmux.wait_for_text("Left click");
    tmux.send_signal("HUP");
    tmux.send_keys("open 1 1\r");
    tmux.assert_restored_and_shows(0, LOST_BOARD);
}

#[test]
#[ignore = "needs tmux and strace"]
fn restores_terminal_after_signal_at_any_ioctl() {
    let log = get_temp_path("injected.log");
    for (signal, status) in [("SIGCONT", 0), ("SIGTERM", 143)] {
        for ioctl_number in 1.. {
            // Every query and change of the terminal settings is an `ioctl`.
            let inject = format!("-e inject=ioctl:signal={signal}:when={ioctl_number}");
            let command =
                format!("read go; strace -o '{}' {inject} {SAMPLE_COMMAND}", log.display());
            let tmux = Tmux::new(&format!("{signal}-{ioctl_number}"), 80, 24, &command);
            tmux.send_keys("\nq\n");
            let screen = tmux.wait_for_text("restored, exit");
            if !fs::read_to_string(&log).unwrap().contains(&format!("--- {signal}")) {
                assert!(ioctl_number > 10, "the game made only {ioctl_number} ioctl calls");
                break;
            }
            assert!(
                screen.contains(&format!("exit {status},")),
                "at ioctl {ioctl_number}:\n{screen}"
            );
            assert_eq!(tmux.get_modes(), DEFAULT_MODES, "{signal} at ioctl {ioctl_number}");
        }
    }
}

#[test]
#[ignore = "needs tmux and strace"]
fn retries_interrupted_read() {
    let log = get_temp_path("interrupted.log");
    let strace =
        format!("strace -o '{}' -P $(tty) -e inject=read:error=EINTR:when=1+2", log.display());
    for (term, initial_board, lost_board) in [
        ("xterm", INITIAL_BOARD, LOST_BOARD),
        ("dumb", LINE_MODE_INITIAL_BOARD, LINE_MODE_LOST_BOARD),
    ] {
        let tmux = Tmux::new(
            &format!("eintr-{term}"),
            80,
            24,
            &format!("TERM={term} {strace} {SAMPLE_COMMAND}"),
        );
        tmux.wait_for_text(initial_board);
        tmux.send_keys("open 1 1\r");
        tmux.assert_restored_and_shows(0, lost_board);
        assert!(fs::read_to_string(&log).unwrap().contains("(INJECTED)"));
    }
}

#[test]
#[ignore = "needs tmux"]
fn interrupts_process_group_on_ctrl_c() {
    for (term, initial_board) in [("xterm", INITIAL_BOARD), ("dumb", LINE_MODE_INITIAL_BOARD)] {
        let job = format!(
            "trap : INT; TERM={term} sh -c \"for round in 1 2; do {SAMPLE_COMMAND}; done\""
        );
        let tmux = Tmux::new(&format!("ctrl-c-{term}"), 80, 24, &job);
        tmux.wait_for_text(initial_board);
        tmux.send_keys("op\x03");
        tmux.assert_restored_and_shows(130, "");
    }
}

#[test]
#[ignore = "needs tmux"]
fn resumes_after_suspend() {
    let format_stop_check =
        |number: u8| format!("[ $(stty -g) = $before ] && echo stop {number}; read go");
    let (first, second, third) = (format_stop_check(1), format_stop_check(2), format_stop_check(3));
    let script =
        format!("set -m; record_pid {SAMPLE_COMMAND}; {first}; fg; {second}; bg; {third}; fg");
    let tmux = Tmux::new("suspend", 80, 24, &script);
    tmux.wait_for_text("Left click");
    tmux.send_keys("open 1\x1a");
    tmux.wait_for_text("stop 1");
    assert_eq!(tmux.get_modes(), DEFAULT_MODES);
    tmux.send_keys("\r");
    assert!(tmux.wait_for_text("> open 1\n").starts_with(INITIAL_BOARD));
    tmux.send_signal("TSTP");
    // In the background, the game must not change the terminal modes.
    for stop in ["stop 2", "stop 3"] {
        tmux.wait_for_text(stop);
        assert_eq!(tmux.get_modes(), DEFAULT_MODES);
        tmux.send_keys("\r");
    }
    assert!(tmux.wait_for_text("> open 1\n").starts_with(INITIAL_BOARD));
    assert_eq!(tmux.get_modes(), FULLSCREEN_MODES);
    tmux.send_keys(" 1\r");
    tmux.assert_restored_and_shows(0, LOST_BOARD);
}

/// A release during the stop is not reported, so the button must not count as pressed afterwards.
#[test]
#[ignore = "needs tmux"]
fn resets_mouse_state_after_suspend() {
    let script = format!("set -m; {SAMPLE_COMMAND}; echo suspended; read go; fg");
    let tmux = Tmux::new("suspend-mouse", 80, 24, &script);
    tmux.wait_for_text("Left click");
    tmux.send_keys(&(encode_press(RIGHT, 4, 4) + "\x1a"));
    tmux.wait_for_text("suspended");
    tmux.send_keys("\r");
    tmux.wait_for_text("Mines unmarked: 1");
    tmux.send_keys(&encode_click(LEFT, 1, 1));
    tmux.assert_restored_and_shows(0, "You lost");
}

#[test]
#[ignore = "needs tmux"]
fn redraws_line_mode_on_sigcont() {
    let command = format!("export TERM=dumb; record_pid {SAMPLE_COMMAND}");
    let tmux = Tmux::new("continue", 80, 24, &command);
    tmux.wait_for_text("not supported.\n>");
    tmux.send_signal("CONT");
    tmux.wait_for_text(&format!("not supported.\n>\n{LINE_MODE_INITIAL_BOARD}"));
}

#[test]
#[ignore = "needs tmux"]
fn restores_terminal_on_panic() {
    let command = format!("'{}' --size 3 --mines 1", build_panicking_game().display());
    let tmux = Tmux::new("panic", 200, 24, &command);
    tmux.wait_for_text("Left click");
    tmux.send_keys("help\r");
    tmux.assert_restored_and_shows(101, "\ninjected panic\n");
}

/// The game has no known panic, so this builds a copy in which `help` panics.
fn build_panicking_game() -> PathBuf {
    let manifest = "[package]\nname = 'minesweeper'\nedition = '2024'\n[workspace]";
    let root = get_project_path("");
    let mut sources = vec![(PathBuf::from("Cargo.toml"), manifest.to_string())];
    for path in find_files(&root, "src".as_ref(), &["rs"]) {
        let source = fs::read_to_string(root.join(&path)).unwrap();
        let source = source.replace("HELP.into()", "panic!(\"injected panic\")");
        sources.push((path, source));
    }
    let directory = create_temp_directory("panic", &sources);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--quiet", "--bin", "minesweeper-play", "--target-dir", "target"]);
    expect_success(run_command(cargo.env("RUSTFLAGS", "-A warnings").current_dir(&directory), b""));
    directory.join("target/debug/minesweeper-play")
}
