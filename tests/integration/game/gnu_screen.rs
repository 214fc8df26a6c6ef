//! The game under GNU screen, which has no alternate screen by default. tmux is its terminal.

use super::tmux::{INITIAL_BOARD, LEFT, LOST_BOARD, SAMPLE_COMMAND, Tmux, encode_click};
use crate::common::paths::create_temp_directory;
use std::{fs, path::PathBuf};

/// Prints 90 numbered lines and starts the sample. Returns the directory that holds the name of
/// the window's `tty`, and its `history` once Enter is pressed after the game.
fn start_screen(name: &str) -> (Tmux, PathBuf) {
    let script = format!(
        "tty > \"$DIRECTORY/tty\"; seq 1001 1090; {SAMPLE_COMMAND}; echo over; read go
         screen -X hardcopy -h \"$DIRECTORY/history\"
         until [ -s \"$DIRECTORY/history\" ]; do sleep 0.1; done"
    );
    // GNU screen must exit with its terminal if the test fails.
    let config = "autodetach off\nstartup_message off\ndefscrollback 100\n";
    let directory = create_temp_directory(name, &[("screenrc", config), ("script", &script)]);
    let command = format!(
        "export GAME DIRECTORY='{}'; screen -c \"$DIRECTORY/screenrc\" sh \"$DIRECTORY/script\"",
        directory.display()
    );
    let tmux = Tmux::new(name, 80, 24, &command);
    tmux.wait_for_text("Left click");
    (tmux, directory)
}

#[test]
#[ignore = "needs tmux and GNU screen"]
fn preserves_scrollback_across_ctrl_l_and_exit() {
    let (tmux, directory) = start_screen("screen-scrollback");
    // Each `x` shows that the preceding Ctrl-L has been followed by a frame.
    for count in 1..=25 {
        tmux.send_keys("\x0cx");
        tmux.wait_for_text(&format!("> {}\n", "x".repeat(count)));
    }
    tmux.send_keys("\x15open 1 1\r");
    assert!(tmux.wait_for_text("over").starts_with(&format!("   1  2  3  4\n{LOST_BOARD}")));
    tmux.send_keys("\r");
    tmux.wait_for_text("restored, exit 0");
    let history = fs::read_to_string(directory.join("history")).unwrap();
    let expected = String::from_iter((1001..=1090).map(|number| format!("{number}\n")));
    assert!(history.contains(&expected), "{history}");
}

#[test]
#[ignore = "needs tmux and GNU screen"]
fn keeps_board_position_during_foreign_output() {
    let (tmux, directory) = start_screen("screen-foreign");
    let tty = fs::read_to_string(directory.join("tty")).unwrap();
    fs::write(tty.trim(), "\n".repeat(30) + "foreign").unwrap();
    let board = INITIAL_BOARD.split("Mines").next().unwrap();
    assert!(tmux.wait_for_text("foreign").starts_with(board));
    tmux.send_keys(&encode_click(LEFT, 1, 1));
    tmux.wait_for_text("You lost: there was a mine at 1 1.");
}
