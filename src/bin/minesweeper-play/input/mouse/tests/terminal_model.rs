//! The mouse reports that each kind of terminal sends for a user's steps.

// Button codes.
pub const LEFT: u8 = 0;
pub const MIDDLE: u8 = 1;
pub const RIGHT: u8 = 2;
const NO_BUTTON: u8 = 3;
const MOTION: u8 = 32;
const WHEEL: u8 = 64;
const SIDE: u8 = 128;

#[derive(Clone, Copy, Debug)]
pub enum Step {
    Press(u8),
    Release(u8),
    LostRelease(u8),
    MoveTo(i8),
    /// Motion with a side button pressed.
    SideDragTo(i8),
    Wheel,
    Resize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TerminalKind {
    #[default]
    Sgr,
    /// A release does not identify its button.
    X10,
    /// A drag reports the last pressed button or the wheel, and coordinates can be negative.
    Urxvt,
    /// After version 9.31, a drag reports no button once one has been released.
    NewerUrxvt,
    /// A one-column drag directly after a release is dropped.
    Tmux,
}

use TerminalKind::*;

pub const TERMINAL_KINDS: [TerminalKind; 5] = [Sgr, X10, Urxvt, NewerUrxvt, Tmux];

#[derive(Default)]
pub struct TerminalModel {
    kind: TerminalKind,
    last_pressed_code: u8,
    is_after_release: bool,
    /// The column of the last reported press, motion or release.
    pub last_reported_column: i8,
}

impl TerminalModel {
    pub fn new(kind: TerminalKind) -> Self {
        TerminalModel { kind, ..TerminalModel::default() }
    }

    /// Returns the bytes for `step`. `column` and `pressed_buttons` are the state before it.
    pub fn report_step(&mut self, step: Step, column: i8, pressed_buttons: &[u8]) -> Vec<u8> {
        let (code, new_column, final_byte) = match (step, self.kind) {
            (Step::Press(button), _) => (button, column, 'M'),
            (Step::Release(_), X10) => (NO_BUTTON, column, 'M'),
            (Step::Release(button), _) => (button, column, 'm'),
            (Step::MoveTo(to), _) if pressed_buttons.is_empty() || to == column => {
                return Vec::new();
            }
            (Step::MoveTo(to), Urxvt | NewerUrxvt) => (MOTION + self.last_pressed_code, to, 'M'),
            (Step::MoveTo(to), _) => (MOTION + pressed_buttons[0], to, 'M'),
            (Step::SideDragTo(to), _) => (MOTION + SIDE, to, 'M'),
            (Step::Wheel, _) => (WHEEL, column, 'M'),
            (Step::LostRelease(_) | Step::Resize, _) => return Vec::new(),
        };
        let follows_release = self.is_after_release;
        self.is_after_release = matches!(step, Step::Release(_));
        if self.kind == Tmux && follows_release && new_column.abs_diff(column) == 1 {
            return Vec::new();
        }
        match step {
            Step::Press(_) | Step::Wheel => self.last_pressed_code = code,
            Step::Release(_) if self.kind == NewerUrxvt => self.last_pressed_code = NO_BUTTON,
            _ => {}
        }
        if code != WHEEL {
            self.last_reported_column = new_column.max(0);
        }
        self.encode_report(code, new_column, final_byte)
    }

    fn encode_report(&self, code: u8, column: i8, final_byte: char) -> Vec<u8> {
        match self.kind {
            Sgr | Tmux => format!("\x1b[<{code};{};1{final_byte}", column.max(0)).into(),
            X10 => [*b"\x1b[M", [code, column.max(0) as u8, 1].map(|byte| byte + b' ')].concat(),
            Urxvt | NewerUrxvt => format!("\x1b[<{code};{column};1{final_byte}").into(),
        }
    }
}
