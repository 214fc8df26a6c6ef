//! Fits the board and the footer below it into a window.

use super::board::{ColorMode, Layout};
use super::messages::{HINT, PROMPT, format_status};
use crate::game::Game;
use crate::grid::{Cell, Size};
use crate::terminal::{ScreenPosition, WindowSize};

/// Fits the mine counter on one line.
const MIN_WINDOW_WIDTH: usize = 21;

/// The contents of the screen.
#[derive(PartialEq, Eq)]
pub struct Frame {
    lines: Vec<String>,
    layout: Layout,
    /// The number of lines that show the board and its header.
    board_line_count: usize,
}

/// Returns the smallest window for `board_size` that is at least as wide as `window`.
pub fn compute_minimum_window_size(board_size: Size, window: WindowSize) -> WindowSize {
    let width = window.width.max(MIN_WINDOW_WIDTH);
    let extent = Layout::new_padded(board_size, Some(WindowSize { width, ..window })).get_extent();
    let width = width.max(extent.width);
    // The status and the prompt take one line each.
    WindowSize { width, height: extent.height + wrap_text(HINT, width).len() + 2 }
}

impl Frame {
    /// A `message` replaces the hint. A footer that overflows `window` covers the last rows of the
    /// board, so that no cell changes its screen position.
    pub fn new(
        game: &Game,
        color_mode: ColorMode,
        window: WindowSize,
        message: Option<&str>,
        input_line: &str,
    ) -> Self {
        let (status, prompt) = (format_status(game), format!("{PROMPT}{input_line}"));
        let render_footer = |message: &str| {
            let mut footer = wrap_text(&format!("{status}\n{message}"), window.width);
            // The inclusive range adds an empty line for the cursor after a full one.
            for offset in (0..=prompt.len()).step_by(window.width) {
                footer.push(prompt[offset..].chars().take(window.width).collect());
            }
            footer
        };
        let layout = Layout::new_padded(game.size(), Some(window));
        let mut lines = layout.render_board(game, color_mode);
        let hint = if lines.len() + render_footer(HINT).len() <= window.height { HINT } else { "" };
        let mut footer = render_footer(message.unwrap_or(hint));
        footer.drain(..footer.len().saturating_sub(window.height));
        lines.truncate(window.height - footer.len());
        Frame { board_line_count: lines.len(), lines: [lines, footer].concat(), layout }
    }

    pub fn lines(&self) -> &[String] {
        &self.lines
    }

    pub fn board_line_count(&self) -> usize {
        self.board_line_count
    }

    pub fn has_covered_rows(&self) -> bool {
        self.board_line_count < self.layout.get_extent().height
    }

    /// Returns the cell that is visible at `position`.
    pub fn find_cell(&self, position: ScreenPosition) -> Option<Cell> {
        self.layout.find_cell(position).filter(|_| position.row <= self.board_line_count)
    }
}

/// Breaks lines at spaces. No word may be longer than `MIN_WINDOW_WIDTH`.
fn wrap_text(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for paragraph in text.lines() {
        for (index, word) in paragraph.split(' ').enumerate() {
            match lines.last_mut() {
                Some(line) if index > 0 && line.len() + word.len() < width => {
                    line.extend([" ", word]);
                }
                _ => lines.push(word.into()),
            }
        }
    }
    lines
}

#[cfg(test)]
mod tests;
