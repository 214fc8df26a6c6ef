use super::{EditKey::*, InputEvent::*, MouseAction::*, *};

fn decode_bytes(bytes: &[u8]) -> Vec<InputEvent> {
    let mut decoder = Decoder::default();
    bytes.iter().filter_map(|&byte| decoder.decode_byte(byte)).collect()
}

fn create_event(action: MouseAction, column: usize, row: usize) -> InputEvent {
    Mouse(action, ScreenPosition { column, row })
}

#[test]
fn decodes_press_and_release_in_both_encodings() {
    for (code, button) in [(0, Button::Left), (1, Button::Middle), (2, Button::Right)] {
        for modifiers in [0, 4, 8, 16, 28] {
            let code = code + modifiers;
            let press = Press(ButtonPress { button, has_modifier: modifiers > 0 });
            let sgr = format!("\x1b[<{code};200;7M\x1b[<{code};200;7m").into_bytes();
            let x10 = [code, 3 + modifiers].map(|code| [ESCAPE, b'[', b'M', 32 + code, 232, 39]);
            for (bytes, release) in [(sgr, Release(Some(button))), (x10.concat(), Release(None))] {
                let expected = [press, release].map(|action| create_event(action, 200, 7));
                assert_eq!(decode_bytes(&bytes), expected);
            }
        }
    }
}

#[test]
fn decodes_motion_as_drag_only_for_main_buttons() {
    for (action, codes) in
        [(Drag, [32, 33, 34, 32 + 16, 34 + 28]), (Motion, [35, 35 + 16, 96, 97, 160])]
    {
        for code in codes {
            let expected = [create_event(action, 200, 7)];
            assert_eq!(decode_bytes(format!("\x1b[<{code};200;7M").as_bytes()), expected);
            assert_eq!(decode_bytes(&[ESCAPE, b'[', b'M', 32 + code, 232, 39]), expected);
        }
    }
}

#[test]
fn decodes_negative_or_overflowed_coordinate_as_zero() {
    assert_eq!(
        decode_bytes(b"\x1b[<32;-9;3M\x1b[<32;3;-1M\x1b[<0;-12;-5m"),
        [(Drag, 0, 3), (Drag, 3, 0), (Release(Some(Button::Left)), 0, 0)]
            .map(|(action, column, row)| create_event(action, column, row))
    );
    let press = Press(ButtonPress { button: Button::Left, has_modifier: false });
    let expected = [press, Release(None)].map(|action| create_event(action, 0, 81));
    assert_eq!(decode_bytes(b"\x1b[M \0q\x1b[M#\0q"), expected, "X10 column over 223");
}

#[test]
fn ignores_unknown_escape_sequences() {
    let overlong = format!("\x1b[<0;1;{}M", "1".repeat(1000));
    let wheel = ["\x1b[<64;3;4M", "\x1b[<66;3;4M", "\x1b[M`!!"];
    let other_buttons = ["\x1b[<128;3;4M", "\x1b[<128;3;4m", "\x1b[<-1;3;4M"];
    let malformed =
        [&overlong, "\x1b[<0;3M", "\x1b[<0;3;4;5M", "\x1b[<;;M", "\x1b[<0;-;4M", "\x1b"];
    let keys = ["\x1b[A", "\x1bOP", "\x1b[3;5~", "\x1b[[A", "\x1bO2P", "\x1b[3$", "\0", "é"];
    for sequence in [&wheel[..], &other_buttons, &malformed, &keys].concat() {
        let actual = decode_bytes(format!("{sequence}q").as_bytes());
        assert_eq!(actual, [Edit(Character('q'))], "{sequence:?}");
    }
}

#[test]
fn decodes_control_keys_even_inside_truncated_sequence() {
    assert_eq!(
        decode_bytes(b"\x1b[<0;\x03\x1b[M\x04\x1bO\x1a\x0c"),
        [
            JobControl(JobControlKey::Interrupt),
            Edit(EndOfInput),
            JobControl(JobControlKey::Suspend),
            Redraw
        ]
    );
    let erase_keys = [Backspace, Backspace, EraseWord, EraseLine];
    assert_eq!(decode_bytes(b"\x7f\x08\x17\x15"), erase_keys.map(Edit));
    assert_eq!(decode_bytes(b"\t~\r\n"), [Character(' '), Character('~'), Enter, Enter].map(Edit));
}
