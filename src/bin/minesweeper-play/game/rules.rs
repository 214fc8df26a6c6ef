//! Moves, and their effect on the game's state.

use super::generator::{GameConfig, generate_minefield};
use super::minefield::Minefield;
use crate::grid::{Cell, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    Open(Cell),
    Mark(Cell),
    Unmark(Cell),
    /// Opens the closed neighbors of an open cell whose count equals its adjacent marks.
    Chord(Cell),
}

/// Why a move was rejected. A rejected move changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveError {
    OutOfBounds,
    AlreadyOpen,
    OpenOnMarkedCell,
    MarkOnOpenCell,
    AlreadyMarked,
    NotMarked,
    ChordOnClosedCell,
    ChordMismatch { mine_count: u8, mark_count: usize },
    NoClosedNeighbors,
}

/// The visible state of a cell. The last three occur only after a loss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CellState {
    Closed,
    Marked,
    Open(u8),
    Mine,
    Exploded,
    WrongMark,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameStatus {
    Playing,
    OnlyMarksMissing,
    Won,
    Lost(Cell),
}

enum MinefieldState {
    /// Generation is deferred until the first open, so that it can exclude that cell.
    Pending(GameConfig),
    Generated(Minefield),
}

pub struct Game {
    size: Size,
    mine_count: usize,
    minefield: MinefieldState,
    cell_states: Vec<CellState>,
    first_open: Option<Cell>,
}

impl Game {
    pub fn from_config(config: GameConfig) -> Self {
        Self::new(config.size, config.mine_count, MinefieldState::Pending(config))
    }

    pub fn from_minefield(minefield: Minefield) -> Self {
        Self::new(minefield.size(), minefield.count_mines(), MinefieldState::Generated(minefield))
    }

    fn new(size: Size, mine_count: usize, minefield: MinefieldState) -> Self {
        let cell_states = vec![CellState::Closed; size.cell_count()];
        Game { size, mine_count, minefield, cell_states, first_open: None }
    }

    pub fn apply_move(&mut self, player_move: Move) -> Result<(), MoveError> {
        use {CellState::*, MoveError::*};
        let (Move::Open(cell) | Move::Mark(cell) | Move::Unmark(cell) | Move::Chord(cell)) =
            player_move;
        match (player_move, self.get_cell_state(cell).ok_or(OutOfBounds)?) {
            (Move::Open(_), Closed) => self.open_cell(cell),
            (Move::Open(_), Marked) => return Err(OpenOnMarkedCell),
            (Move::Open(_), _) => return Err(AlreadyOpen),
            (Move::Mark(_), Closed) => self.cell_states[self.size.get_index(cell)] = Marked,
            (Move::Mark(_), Marked) => return Err(AlreadyMarked),
            (Move::Mark(_), _) => return Err(MarkOnOpenCell),
            (Move::Unmark(_), Marked) => self.cell_states[self.size.get_index(cell)] = Closed,
            (Move::Unmark(_), _) => return Err(NotMarked),
            (Move::Chord(_), Open(mine_count)) => return self.chord_cell(cell, mine_count),
            (Move::Chord(_), _) => return Err(ChordOnClosedCell),
        }
        Ok(())
    }

    fn chord_cell(&mut self, cell: Cell, mine_count: u8) -> Result<(), MoveError> {
        let count_neighbors = |state: CellState| {
            let neighbors = self.size.iter_neighborhood(cell);
            neighbors.filter(|&neighbor| self.get_cell_state(neighbor) == Some(state)).count()
        };
        let mark_count = count_neighbors(CellState::Marked);
        if count_neighbors(CellState::Closed) == 0 {
            return Err(MoveError::NoClosedNeighbors);
        }
        if mark_count != mine_count.into() {
            return Err(MoveError::ChordMismatch { mine_count, mark_count });
        }
        for neighbor in self.size.iter_neighborhood(cell) {
            if self.get_cell_state(neighbor) == Some(CellState::Closed) {
                self.open_cell(neighbor);
            }
        }
        Ok(())
    }

    fn open_cell(&mut self, cell: Cell) {
        self.first_open.get_or_insert(cell);
        match &self.minefield {
            MinefieldState::Pending(config) => {
                self.minefield = MinefieldState::Generated(generate_minefield(*config, cell));
                self.open_cell(cell);
            }
            MinefieldState::Generated(minefield) if minefield.is_mine(cell) => {
                reveal_mines(minefield, &mut self.cell_states, cell);
            }
            MinefieldState::Generated(minefield) => {
                flood_fill(minefield, &mut self.cell_states, cell);
            }
        }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn mine_count(&self) -> usize {
        self.mine_count
    }

    pub fn first_open(&self) -> Option<Cell> {
        self.first_open
    }

    /// Returns `None` if `cell` is out of bounds.
    pub fn get_cell_state(&self, cell: Cell) -> Option<CellState> {
        self.size.contains(cell).then(|| self.cell_states[self.size.get_index(cell)])
    }

    pub fn count_marks(&self) -> usize {
        self.cell_states.iter().filter(|&&state| state == CellState::Marked).count()
    }

    pub fn get_status(&self) -> GameStatus {
        let is_open = |state: &&CellState| matches!(state, CellState::Open(_));
        let open_count = self.cell_states.iter().filter(is_open).count();
        let is_exploded = |&cell: &Cell| self.get_cell_state(cell) == Some(CellState::Exploded);
        match self.size.iter_cells().find(is_exploded) {
            Some(cell) => GameStatus::Lost(cell),
            None if open_count + self.mine_count < self.size.cell_count() => GameStatus::Playing,
            // Every safe cell is open, so every mark is on a mine.
            None if self.count_marks() < self.mine_count => GameStatus::OnlyMarksMissing,
            None => GameStatus::Won,
        }
    }

    pub fn is_over(&self) -> bool {
        matches!(self.get_status(), GameStatus::Won | GameStatus::Lost(_))
    }
}

/// Opens the safe cell `start`, and then the closed neighbors of each opened cell with count 0.
fn flood_fill(minefield: &Minefield, cell_states: &mut [CellState], start: Cell) {
    let mut stack = vec![start];
    while let Some(cell) = stack.pop() {
        let state = &mut cell_states[minefield.size().get_index(cell)];
        if *state == CellState::Closed {
            let mine_count = minefield.count_adjacent_mines(cell);
            *state = CellState::Open(mine_count);
            if mine_count == 0 {
                stack.extend(minefield.size().iter_neighborhood(cell));
            }
        }
    }
}

fn reveal_mines(minefield: &Minefield, cell_states: &mut [CellState], exploded: Cell) {
    for (cell, state) in minefield.size().iter_cells().zip(cell_states) {
        *state = match *state {
            _ if cell == exploded => CellState::Exploded,
            _ if minefield.is_mine(cell) => CellState::Mine,
            CellState::Marked => CellState::WrongMark,
            unchanged => unchanged,
        };
    }
}

#[cfg(test)]
mod tests;
