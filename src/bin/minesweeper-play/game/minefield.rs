//! The positions of the mines.

use crate::grid::{Cell, Size};

pub struct Minefield {
    size: Size,
    mines: Vec<bool>,
}

impl Minefield {
    /// `mines` has one element for each cell, in row-major order.
    pub fn new(size: Size, mines: Vec<bool>) -> Self {
        Minefield { size, mines }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn is_mine(&self, cell: Cell) -> bool {
        self.mines[self.size.get_index(cell)]
    }

    pub fn count_mines(&self) -> usize {
        self.mines.iter().filter(|&&is_mine| is_mine).count()
    }

    pub fn count_adjacent_mines(&self, safe_cell: Cell) -> u8 {
        self.size.iter_neighborhood(safe_cell).map(|cell| u8::from(self.is_mine(cell))).sum()
    }
}
