//! Edits the input line in fullscreen mode, where raw mode disables the terminal's own editing.

use crate::input::limits::MAX_LINE_LENGTH;
use crate::terminal::decoder::EditKey;
use std::mem;

#[derive(Debug, PartialEq, Eq)]
pub enum EditResult {
    Pending,
    Submitted(String),
    EndOfInput,
}

#[derive(Default)]
pub struct LineEditor {
    line: String,
}

impl LineEditor {
    pub fn line(&self) -> &str {
        &self.line
    }

    pub fn handle_key(&mut self, key: EditKey) -> EditResult {
        match key {
            EditKey::Character(character) if self.line.len() < MAX_LINE_LENGTH => {
                self.line.push(character);
            }
            EditKey::Backspace => drop(self.line.pop()),
            EditKey::EraseWord => {
                self.line.truncate(self.line.trim_end().rfind(' ').map_or(0, |index| index + 1));
            }
            EditKey::EraseLine => self.line.clear(),
            EditKey::Enter => return EditResult::Submitted(mem::take(&mut self.line)),
            EditKey::EndOfInput if self.line.is_empty() => return EditResult::EndOfInput,
            EditKey::Character(_) | EditKey::EndOfInput => {}
        }
        EditResult::Pending
    }
}

#[cfg(test)]
mod tests;
