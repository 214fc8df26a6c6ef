//! Reads lines from a terminal or a script. They may end in LF, CRLF or CR.

use crate::input::limits::MAX_LINE_LENGTH;
use crate::render::messages::PROMPT;
use crate::terminal::output::{print_line, write_and_flush};
use crate::terminal::{self, Event};
use minesweeper::filter::{Error, Result};
use std::mem;

pub struct LineReader {
    is_interactive: bool,
    line_number: u64,
    previous_byte: Option<u8>,
}

impl LineReader {
    pub fn new() -> Self {
        LineReader {
            is_interactive: terminal::is_interactive(),
            line_number: 0,
            previous_byte: None,
        }
    }

    /// Whether stdin and stdout are both terminals.
    pub fn is_interactive(&self) -> bool {
        self.is_interactive
    }

    /// Returns `quit` at end of input, and `None` on an event for which `needs_redraw` is true.
    pub fn read_line(&mut self, needs_redraw: impl Fn(Event) -> bool) -> Result<Option<String>> {
        if self.is_interactive {
            write_and_flush(PROMPT)?;
            // In canonical mode, stdin becomes readable only once the line is complete.
            loop {
                match terminal::wait_for_event() {
                    Event::Input => break,
                    event if needs_redraw(event) => return Ok(None),
                    _ => {}
                }
            }
        }
        self.line_number += 1;
        self.read_until_line_end().map(Some)
    }

    fn read_until_line_end(&mut self) -> Result<String> {
        let mut line = Vec::new();
        loop {
            let byte = terminal::read_byte().map_err(Error::Read)?;
            match (mem::replace(&mut self.previous_byte, byte), byte) {
                (Some(b'\r'), Some(b'\n')) => {}
                (_, None) if line.is_empty() => break,
                (_, None | Some(b'\r' | b'\n')) => return Ok(String::from_utf8_lossy_owned(line)),
                (_, Some(byte)) if line.len() < MAX_LINE_LENGTH => line.push(byte),
                // An overlong interactive line is truncated.
                _ if self.is_interactive => {}
                _ => {
                    let message = format!("the line is over {MAX_LINE_LENGTH} bytes long");
                    return Err(Error::Input { line_number: self.line_number, message });
                }
            }
        }
        if self.is_interactive {
            print_line("quit")?;
        }
        Ok("quit".into())
    }
}
