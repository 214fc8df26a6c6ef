//! Error messages for unexpected characters. `fixtures/invalid/` has an example of each message.

use minesweeper::filter::{Error, Solver, solve_stream};
use std::io;

fn get_error_message(input: &[u8]) -> String {
    match solve_stream(input, io::sink(), Solver::detect_cpu()) {
        Err(Error::Input { message, .. }) => message,
        other => panic!("expected Error::Input, found {other:?}"),
    }
}

#[test]
fn names_non_ascii_character_at_any_position() {
    let long_size_line = format!("1{}@4\n", " ".repeat(40));
    let in_size_line = ["@1 4\n", "1@4\n", "1 4@", &long_size_line, "*@\n"];
    let in_row = ["1 2\n@*.\n", "1 2\n* @\n", "1 2\n*. @"];
    for (character, name, remedy) in [
        ("\u{a0}".as_bytes(), "U+00A0", "; replace it with ASCII"),
        ("\u{2026}".as_bytes(), "U+2026", "; replace it with ASCII"),
        ("\u{1f4a3}".as_bytes(), "U+1F4A3", "; replace it with ASCII"),
        ("\u{fffd}".as_bytes(), "U+FFFD", "; replace it with ASCII"),
        ("\u{feff}".as_bytes(), "U+FEFF (a byte order mark)", "; remove it"),
        (b"\x85", "byte 0x85 (not valid UTF-8)", "; replace it with ASCII"),
        (b"\xe2\x80", "byte 0xE2 (not valid UTF-8)", "; replace it with ASCII"),
    ] {
        for template in in_size_line.iter().chain(&in_row) {
            let (prefix, suffix) = template.split_once('@').unwrap();
            // The blank line makes a byte order mark invalid at every position.
            let input = [b"\n", prefix.as_bytes(), character, suffix.as_bytes()].concat();
            let message = get_error_message(&input);
            assert!(message.contains(name) && message.ends_with(remedy), "{template:?}: {message}");
            assert!(message.is_ascii() && !message.contains("UTF-16"), "{template:?}: {message}");
        }
    }
}

#[test]
fn names_no_cell_beyond_column_count() {
    let widest_row = format!("1 1000\n{}x\n", ".".repeat(1000));
    for (input, expected) in [
        ("1 1\n* # note\n", "row 1 of field 1 should end after 1 cell, but '#' follows"),
        ("1 2\n* . * .x\n", "row 1 of field 1 should end after 2 cells, but '*' follows"),
        (&widest_row, "row 1 of field 1 should end after 1000 cells, but 'x' follows"),
    ] {
        assert_eq!(get_error_message(input.as_bytes()), expected);
    }
}

#[test]
fn mentions_utf_16_only_for_its_byte_pattern() {
    for prefix in ["", "\u{feff}", " ", "\n", "\r\n"] {
        for encode_unit in [u16::to_le_bytes, u16::to_be_bytes] {
            let text = format!("{prefix}1 1\r\n*\r\n");
            let input = Vec::from_iter(text.encode_utf16().flat_map(encode_unit));
            let expected = "the input looks like UTF-16; save it as UTF-8";
            assert_eq!(get_error_message(&input), expected, "{}", input.escape_ascii());
        }
    }
    for input in [&b"1 2\n*\0\n0 0\n"[..], b"1 1\n*\n\0\0\0\0", b"1\0 1\n*\n", b"\xff 1\n"] {
        let message = get_error_message(input);
        assert!(!message.contains("UTF-16"), "{message}");
    }
}
