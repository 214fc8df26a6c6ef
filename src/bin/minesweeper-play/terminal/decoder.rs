//! Decodes the bytes of a terminal in raw mode into key presses and mouse reports.

use super::ScreenPosition;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;
const CTRL_H: u8 = 0x08;
const CTRL_L: u8 = 0x0c;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const CTRL_Z: u8 = 0x1a;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;
const MAX_SEQUENCE_LENGTH: usize = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEvent {
    Edit(EditKey),
    Redraw,
    JobControl(JobControlKey),
    Mouse(MouseAction, ScreenPosition),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKey {
    Character(char),
    Backspace,
    EraseWord,
    EraseLine,
    Enter,
    EndOfInput,
}

/// A key that generates a signal outside raw mode.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum JobControlKey {
    Interrupt,
    Suspend,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseAction {
    Press(ButtonPress),
    /// The X10 encoding does not identify the released button.
    Release(Option<Button>),
    /// Motion with the left, middle or right button pressed. Terminals do not reliably say which.
    Drag,
    /// Motion that reports a side button, the wheel or no button. It gives only the position.
    Motion,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ButtonPress {
    pub button: Button,
    pub has_modifier: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

/// Consumes one byte at a time, because a sequence can be split across reads.
#[derive(Default)]
pub struct Decoder {
    /// An incomplete escape sequence.
    pending: Vec<u8>,
}

impl Decoder {
    pub fn decode_byte(&mut self, byte: u8) -> Option<InputEvent> {
        // No sequence contains a control key, so a truncated one cannot consume Ctrl-C.
        if byte < b' ' && byte != 0 {
            self.pending.clear();
        }
        self.pending.push(byte);
        let event = match self.pending[..] {
            // The Linux console's function keys have a second bracket.
            [ESCAPE] | [ESCAPE, b'[' | b'O'] | [ESCAPE, b'[', b'['] => return None,
            // The X10 encoding: three bytes, each a number plus 32, or NUL on overflow.
            [ESCAPE, b'[', b'M', code, column, row] => {
                let parameters = [code, column, row].map(|byte| byte.saturating_sub(b' ').into());
                decode_mouse_report(parameters, b'M')
            }
            [ESCAPE, b'[', b'M', ..] => return None,
            // Parameter bytes, including a minus sign. `$` is a final byte in rxvt's shifted keys.
            [ESCAPE, b'[' | b'O', .., b'-' | b'0'..=b'?'] => {
                // Bound the buffer: replace an overlong sequence with a short prefix that is not
                // a mouse report, so that its remaining bytes are still consumed and ignored.
                if self.pending.len() > MAX_SEQUENCE_LENGTH {
                    self.pending = vec![ESCAPE, b'[', b'?'];
                }
                return None;
            }
            // The SGR encoding.
            [ESCAPE, b'[', b'<', ref text @ .., b'M' | b'm'] => {
                parse_parameters(text).and_then(|parameters| decode_mouse_report(parameters, byte))
            }
            [ESCAPE, b'[' | b'O', ..] => None,
            _ => decode_key(byte),
        };
        self.pending.clear();
        event
    }
}

fn decode_key(byte: u8) -> Option<InputEvent> {
    Some(match byte {
        CTRL_C => InputEvent::JobControl(JobControlKey::Interrupt),
        CTRL_Z => InputEvent::JobControl(JobControlKey::Suspend),
        CTRL_L => InputEvent::Redraw,
        CTRL_D => InputEvent::Edit(EditKey::EndOfInput),
        CTRL_U => InputEvent::Edit(EditKey::EraseLine),
        CTRL_W => InputEvent::Edit(EditKey::EraseWord),
        CTRL_H | DELETE => InputEvent::Edit(EditKey::Backspace),
        b'\r' | b'\n' => InputEvent::Edit(EditKey::Enter),
        b'\t' => InputEvent::Edit(EditKey::Character(' ')),
        b' '..=b'~' => InputEvent::Edit(EditKey::Character(byte.into())),
        _ => return None,
    })
}

fn parse_parameters(text: &[u8]) -> Option<[isize; 3]> {
    let numbers = str::from_utf8(text).ok()?.split(';').map(|number| number.parse().ok());
    numbers.collect::<Option<Vec<isize>>>()?.try_into().ok()
}

/// SGR encodes a release with the `final_byte` `m`, and X10 with the button code 3.
fn decode_mouse_report([code, column, row]: [isize; 3], final_byte: u8) -> Option<InputEvent> {
    const MODIFIER_BITS: usize = 0b1_1100;
    const MOTION_BIT: usize = 0b10_0000;
    const BUTTONS: [Option<Button>; 4] =
        [Some(Button::Left), Some(Button::Middle), Some(Button::Right), None];
    let code = usize::try_from(code).ok()?;
    let (is_motion, has_modifier) = (code & MOTION_BIT != 0, code & MODIFIER_BITS != 0);
    let action = match (is_motion, BUTTONS.get(code & !(MODIFIER_BITS | MOTION_BIT)), final_byte) {
        (true, Some(Some(_)), _) => MouseAction::Drag,
        (true, ..) => MouseAction::Motion,
        // Higher codes are the wheel and the side buttons.
        (false, None, _) => return None,
        (false, Some(&Some(button)), b'M') => {
            MouseAction::Press(ButtonPress { button, has_modifier })
        }
        (false, Some(&button), _) => MouseAction::Release(button),
    };
    // urxvt sends negative coordinates left of or above its window.
    let position = ScreenPosition { column: column.max(0) as usize, row: row.max(0) as usize };
    Some(InputEvent::Mouse(action, position))
}

#[cfg(test)]
mod tests;
