//! Board coordinates and dimensions.

pub const MAX_BOARD_SIDE: usize = 100;

/// A 1-based column and row, as labeled on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub x: usize,
    pub y: usize,
}

/// The dimensions of a board, in cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub fn cell_count(self) -> usize {
        self.width * self.height
    }

    pub fn contains(self, cell: Cell) -> bool {
        (1..=self.width).contains(&cell.x) && (1..=self.height).contains(&cell.y)
    }

    /// Yields every cell, in row-major order.
    pub fn iter_cells(self) -> impl Iterator<Item = Cell> {
        (1..=self.height).flat_map(move |y| (1..=self.width).map(move |x| Cell { x, y }))
    }

    /// Returns the row-major index of `cell`.
    pub fn get_index(self, cell: Cell) -> usize {
        (cell.y - 1) * self.width + cell.x - 1
    }

    /// Yields a cell and its neighbors.
    pub fn iter_neighborhood(self, Cell { x, y }: Cell) -> impl Iterator<Item = Cell> {
        let cells = (y - 1..=y + 1).flat_map(move |y| (x - 1..=x + 1).map(move |x| Cell { x, y }));
        cells.filter(move |&cell| self.contains(cell))
    }
}
