//! Renders the board, and maps a screen position back to its cell.

use super::messages::format_status;
use crate::game::{CellState, Game};
use crate::grid::{Cell, Size};
use crate::terminal::{ScreenPosition, WindowSize};

#[derive(Clone, Copy)]
pub enum ColorMode {
    Monochrome,
    Color,
}

/// The screen positions of the labels and cells.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    board_size: Size,
    row_label_width: usize,
    cell_width: usize,
    header_height: usize,
}

impl Layout {
    /// For line mode: cells are only as wide as the column labels require.
    pub fn new_compact(board_size: Size, window: Option<WindowSize>) -> Self {
        Self::new(board_size, window, 2)
    }

    /// For the mouse: a space on each side centers the symbol in its cell.
    pub fn new_padded(board_size: Size, window: Option<WindowSize>) -> Self {
        Self::new(board_size, window, 3)
    }

    /// If the board would overflow `window`, cells get width 2 and the column labels are written
    /// vertically. A board of 30 columns then fits a window of 80.
    fn new(board_size: Size, window: Option<WindowSize>, min_cell_width: usize) -> Self {
        let row_label_width = board_size.height.to_string().len();
        let digit_count = board_size.width.to_string().len();
        let cell_width = min_cell_width.max(digit_count + 1);
        let layout = Layout { board_size, row_label_width, cell_width, header_height: 1 };
        if window.is_some_and(|window| layout.get_extent().width > window.width) {
            return Layout { cell_width: 2, header_height: digit_count, ..layout };
        }
        layout
    }

    /// The number of spaces right of a symbol that belong to its cell, as tolerance for clicks.
    fn right_padding(self) -> usize {
        (self.cell_width - 1) / 2
    }

    /// Returns the area that the labels and cells occupy.
    pub fn get_extent(self) -> WindowSize {
        let Size { width, height } = self.board_size;
        WindowSize {
            width: self.row_label_width + width * self.cell_width + self.right_padding(),
            height: self.header_height + height,
        }
    }

    pub fn find_cell(self, ScreenPosition { column, row }: ScreenPosition) -> Option<Cell> {
        let offset = column.checked_sub(self.row_label_width + self.right_padding() + 1)?;
        let cell =
            Cell { x: offset / self.cell_width + 1, y: row.saturating_sub(self.header_height) };
        self.board_size.contains(cell).then_some(cell)
    }

    /// Returns the header lines and the rows.
    pub fn render_board(self, game: &Game, color_mode: ColorMode) -> Vec<String> {
        let header = (0..self.header_height).map(|index| self.render_header_line(index));
        let rows = (1..=self.board_size.height).map(|y| self.render_row(game, y, color_mode));
        header.chain(rows).collect()
    }

    fn render_header_line(self, line_index: usize) -> String {
        let digit_count = self.cell_width - 1;
        let mut line = " ".repeat(self.row_label_width);
        for x in 1..=self.board_size.width {
            let label = format!("{x:>0$}", digit_count.max(self.header_height));
            line.extend([" ", &label[line_index..][..digit_count]]);
        }
        line
    }

    fn render_row(self, game: &Game, y: usize, color_mode: ColorMode) -> String {
        let padding = " ".repeat(self.right_padding());
        let symbol_width = self.cell_width - self.right_padding();
        let render_cell = |cell: Cell| {
            let state = game.get_cell_state(cell)?;
            let text = format!("{:>symbol_width$}{padding}", get_symbol(state));
            Some(match color_mode {
                ColorMode::Monochrome => text,
                ColorMode::Color => colorize_cell(&text, cell, state),
            })
        };
        let cells: String = (1..).map_while(|x| render_cell(Cell { x, y })).collect();
        format!("{y:>0$}{padding}", self.row_label_width) + cells.trim_end()
    }
}

/// Returns the board and the status line.
pub fn render_game(game: &Game, layout: Layout, color_mode: ColorMode) -> String {
    layout.render_board(game, color_mode).join("\n") + "\n" + &format_status(game)
}

fn get_symbol(state: CellState) -> char {
    match state {
        CellState::Closed => '#',
        CellState::Marked => 'F',
        CellState::Open(mine_count) => char::from(b'0' + mine_count),
        CellState::Mine | CellState::Exploded => '*',
        CellState::WrongMark => 'X',
    }
}

/// Also sets the background, so that the classic colors are legible in any terminal theme.
fn colorize_cell(text: &str, Cell { x, y }: Cell, state: CellState) -> String {
    // Indexes in the 256-color palette.
    const BLACK: u8 = 16;
    const RED: u8 = 160;
    const DARK_GRAY: u8 = 239; // The Linux console maps any lighter gray to the color of `SILVER`.
    const SILVER: u8 = 249;
    const LIGHT_SILVER: u8 = 251;
    const LIGHT_GRAY: u8 = 254;
    /// Counts 1 to 6 are blue, green, red, navy, maroon and teal.
    const COUNT_COLORS: [u8; 9] = [SILVER, 21, 28, RED, 18, 88, 30, BLACK, DARK_GRAY];
    // A checkerboard pattern shows the boundaries between closed cells.
    let closed_background = if (x + y).is_multiple_of(2) { SILVER } else { LIGHT_SILVER };
    let (foreground, background) = match state {
        CellState::Closed => (DARK_GRAY, closed_background),
        CellState::Marked | CellState::WrongMark => (RED, closed_background),
        CellState::Open(mine_count) => (COUNT_COLORS[usize::from(mine_count)], LIGHT_GRAY),
        CellState::Mine => (BLACK, closed_background),
        CellState::Exploded => (BLACK, RED),
    };
    format!("\x1b[1;38;5;{foreground};48;5;{background}m{text}\x1b[0m")
}

#[cfg(test)]
mod tests;
