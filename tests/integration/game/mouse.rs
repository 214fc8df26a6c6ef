//! Mouse input, in a real terminal.

use super::tmux::{
    INITIAL_BOARD, LEFT, LOST_BOARD, MIDDLE, MODIFIERS, RIGHT, SAMPLE_COMMAND, SIDE,
};
use super::tmux::{Tmux, encode_click, encode_drag, encode_press, encode_release, start_sample};

#[test]
#[ignore = "needs tmux"]
fn wins_by_mouse_and_discards_queued_clicks() {
    let tmux = start_sample("win");
    tmux.send_keys(&(encode_click(RIGHT, 4, 1) + &encode_click(LEFT, 4, 1)));
    tmux.wait_for_text(
        "1  #  #  #  F\n2  #  #  #  #\n3  #  #  #  #\n4  #  #  #  #\nMines unmarked: 1\nThat cell is marked.",
    );
    tmux.send_keys(&encode_click(RIGHT, 4, 1));
    tmux.wait_for_text("Mines unmarked: 2\nLeft click");
    tmux.send_keys(
        &[(9, 9), (4, 1), (1, 2), (1, 3), (2, 4)].map(|(x, y)| encode_click(LEFT, x, y)).concat(),
    );
    tmux.send_keys(&(encode_click(RIGHT, 1, 1) + &encode_click(RIGHT, 2, 3)));
    tmux.wait_for_text("4  #  1  1  0\nMines unmarked: 0");
    // A chord opens the last cell.
    tmux.paste_text(&encode_click(LEFT, 1, 3).repeat(5000));
    tmux.assert_restored_and_shows(
        0,
        "1  F  1  0  0\n2  2  2  1  0\n3  1  F  1  0\n4  1  1  1  0\nYou won",
    );
}

#[test]
#[ignore = "needs tmux"]
fn requires_press_and_release_on_same_cell() {
    let tmux = start_sample("drag");
    let reports = [
        encode_press(LEFT, 1, 1),
        encode_release(LEFT, 2, 1),
        encode_press(LEFT, 9, 9),
        encode_release(LEFT, 1, 1),
    ];
    tmux.send_keys(
        &(reports.concat() + &encode_release(LEFT, 1, 1) + &encode_press(LEFT, 1, 1) + "held"),
    );
    assert!(tmux.wait_for_text("> held").contains(INITIAL_BOARD));
    tmux.send_keys(&encode_release(LEFT, 1, 1));
    tmux.assert_restored_and_shows(0, LOST_BOARD);
}

#[test]
#[ignore = "needs tmux"]
fn opens_no_mine_on_mark_or_chord_gesture() {
    let tmux = start_sample("gestures");
    let (marked_row, rejection_message) = ("1  F  #  #  #\n", "A chord starts from an open cell.");
    let mut gestures =
        Vec::from(MODIFIERS.map(|modifier| (encode_click(LEFT + modifier, 1, 1), true)));
    gestures.push((encode_press(RIGHT, 1, 1) + &encode_release(RIGHT, 2, 1), true));
    gestures.push((
        encode_press(RIGHT, 1, 1) + &encode_click(LEFT, 1, 1) + &encode_release(RIGHT, 1, 1),
        true,
    ));
    gestures.push((
        encode_press(LEFT, 1, 1) + &encode_click(RIGHT, 1, 1) + &encode_release(LEFT, 1, 1),
        false,
    ));
    gestures.push((encode_click(MIDDLE, 1, 1), false));
    for (gesture, sets_mark) in gestures {
        tmux.send_keys(&gesture);
        tmux.wait_for_text(if sets_mark { marked_row } else { rejection_message });
        tmux.send_keys("unmark 1 1\r\r");
        tmux.wait_for_text(&format!("{INITIAL_BOARD}Left click"));
    }
}

#[test]
#[ignore = "needs tmux"]
fn chords_with_two_buttons_or_middle_button() {
    let encode_two_buttons = |first, second| {
        encode_press(first, 2, 1) + &encode_click(second, 2, 1) + &encode_release(first, 2, 1)
    };
    for (name, gesture) in [
        ("lr", encode_two_buttons(LEFT, RIGHT)),
        ("rl", encode_two_buttons(RIGHT, LEFT)),
        ("middle", encode_click(MIDDLE, 2, 1)),
    ] {
        let tmux = start_sample(name);
        tmux.send_keys(&(encode_click(LEFT, 2, 1) + &encode_click(RIGHT, 1, 1) + &gesture));
        tmux.wait_for_text("1  F  1  0  0\n2  2  2  1  0\n3  #  #  1  0\n4  #  #  1  0\nMines unmarked: 1\nLeft click");
    }
}

#[test]
#[ignore = "needs tmux"]
fn keeps_pressed_button_across_help_and_resize() {
    let tmux = Tmux::new("held", 80, 9, SAMPLE_COMMAND);
    tmux.wait_for_text("Left click");
    tmux.send_keys("help\r");
    // The help covers the mine at 2 3, until the press.
    tmux.wait_for_text("2  #  #  #  #\nMines unmarked: 2\nopen X Y");
    tmux.send_keys(&encode_press(RIGHT, 2, 3));
    tmux.wait_for_text(&format!("{INITIAL_BOARD}Left click"));
    let clicks = encode_click(LEFT, 2, 3).repeat(3);
    tmux.send_keys(&format!("{clicks}alive"));
    tmux.wait_for_text("A chord starts from an open cell.\n> alive");
    tmux.resize_window(30, 24);
    tmux.wait_for_text("from an open\ncell.\n> alive");
    tmux.send_keys(&format!("{clicks} still"));
    tmux.wait_for_text("> alive still");
    tmux.send_keys(&(encode_release(RIGHT, 2, 3) + &clicks));
    tmux.assert_restored_and_shows(0, LOST_BOARD);
}

#[test]
#[ignore = "needs tmux"]
fn keeps_message_and_skips_redraw_on_drag() {
    let tmux = Tmux::new("message", 80, 9, SAMPLE_COMMAND);
    tmux.wait_for_text("Left click");
    tmux.send_keys(&(encode_press(LEFT, 1, 1) + "help\r"));
    tmux.wait_for_text("ends the game.\n>");
    let wait_for_output = tmux.record_output();
    for x in 2..=4 {
        tmux.send_keys(&(encode_drag(LEFT, x, 1) + &encode_drag(SIDE, x, 2)));
    }
    tmux.send_keys("z");
    let recorded_output = wait_for_output("> z");
    assert_eq!(recorded_output.matches("Mines unmarked").count(), 1, "{recorded_output:?}");
}

#[test]
#[ignore = "needs tmux"]
fn ignores_side_button_drag() {
    let tmux = start_sample("side");
    tmux.send_keys(
        &[
            encode_press(SIDE, 2, 1),
            encode_drag(SIDE, 1, 1),
            encode_release(SIDE, 1, 1),
            encode_click(LEFT, 1, 1),
        ]
        .concat(),
    );
    tmux.assert_restored_and_shows(0, LOST_BOARD);
}

#[test]
#[ignore = "needs tmux"]
fn discards_drag_reports_on_exit() {
    for (name, keys, status) in
        [("drag-lost", "o 1 1\r", 0), ("drag-quit", "q\r", 0), ("drag-ctrl-c", "\x03", 130)]
    {
        let tmux = Tmux::new(name, 80, 24, &format!("trap : INT; {SAMPLE_COMMAND}"));
        tmux.wait_for_text("Left click");
        let wait_for_output = tmux.record_output();
        tmux.send_keys(&(encode_press(LEFT, 4, 4) + keys + &encode_drag(LEFT, 3, 4).repeat(50)));
        tmux.assert_restored_and_shows(status, "");
        // Resetting any mouse mode resets all of them in tmux, but not in other terminals.
        wait_for_output("\x1b[?1002l");
    }
}

#[test]
#[ignore = "needs tmux"]
fn maps_padding_to_cell_in_wide_and_narrow_window() {
    // `columns` are the screen columns of cell 5 3, which is on screen row 4.
    for (width, columns, row) in [
        (29, 15..=17, "\n3  #  #  #  #  F  #  #  #  #\n"),
        (28, 10..=11, "\n3 # # # # F # # # #\n"),
    ] {
        let tmux = Tmux::new(&format!("cells-{width}"), width, 24, "$GAME --size 9 --mines 10");
        for column in columns {
            tmux.wait_for_text("Mines unmarked: 10");
            tmux.send_keys(&format!("\x1b[<{RIGHT};{column};4M"));
            tmux.wait_for_text(row);
            tmux.send_keys("unmark 5 3\r");
        }
    }
}
