//! Writing to stdout.

use minesweeper::filter::{Error, Result};
use std::io::{self, Write};

pub fn print_line(text: &str) -> Result<()> {
    write_and_flush(&format!("{text}\n"))
}

pub fn write_and_flush(text: &str) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout.write_all(text.as_bytes()).and_then(|()| stdout.flush()).map_err(Error::Write)
}

/// Replaces the screen's contents. It erases line by line, as a full clear would flicker.
///
/// The scroll region starts below the first `fixed_line_count` lines, so that another process's
/// output cannot move them. It needs two rows, which a frame's status and prompt guarantee.
pub fn draw_screen(lines: &[String], fixed_line_count: usize) -> Result<()> {
    const CURSOR_HOME: &str = "\x1b[H";
    const ERASE_LINE: &str = "\x1b[K";
    const ERASE_BELOW: &str = "\x1b[J";
    let scroll_region = format!("\x1b[{}r", fixed_line_count + 1);
    let text = lines.join(&format!("\r\n{ERASE_LINE}"));
    write_and_flush(&format!("{scroll_region}{CURSOR_HOME}{ERASE_LINE}{text}{ERASE_BELOW}"))
}
