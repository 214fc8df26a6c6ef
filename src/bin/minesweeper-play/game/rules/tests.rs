use super::CellState::{Closed, Marked, Open};
use super::*;
use crate::game::SplitMix64;

#[test]
fn ignores_rejected_move_for_first_open() {
    let (marked, opened) = (Cell { x: 1, y: 1 }, Cell { x: 4, y: 4 });
    let size = Size { width: 4, height: 4 };
    let mut game = Game::from_config(GameConfig { size, mine_count: 12, seed: 1 });
    game.apply_move(Move::Mark(marked)).unwrap();
    game.apply_move(Move::Open(marked)).unwrap_err();
    game.apply_move(Move::Open(opened)).unwrap();
    assert_eq!((game.get_cell_state(opened), game.first_open()), (Some(Open(0)), Some(opened)));
}

#[test]
fn flood_fills_largest_board() {
    let size = Size { width: 100, height: 100 };
    let mut game = Game::from_minefield(Minefield::new(size, vec![false; 10_000]));
    game.apply_move(Move::Open(Cell { x: 100, y: 1 })).unwrap();
    assert_eq!(game.get_status(), GameStatus::Won);
}

/// A naive, independent implementation of the rules. Each vector is in row-major order.
struct Model {
    cells: Vec<Cell>,
    mines: Vec<bool>,
    states: Vec<CellState>,
}

impl Model {
    fn find_neighborhood(&self, index: usize) -> Vec<usize> {
        let Cell { x, y } = self.cells[index];
        let is_adjacent = |cell: Cell| cell.x.abs_diff(x) <= 1 && cell.y.abs_diff(y) <= 1;
        (0..self.cells.len()).filter(|&other| is_adjacent(self.cells[other])).collect()
    }

    fn find_neighbors_in_state(&self, index: usize, state: CellState) -> Vec<usize> {
        self.find_neighborhood(index).into_iter().filter(|&i| self.states[i] == state).collect()
    }

    /// Opens a safe cell, and recurses into its closed neighbors if its count is 0.
    fn open_cell(&mut self, index: usize) {
        let neighborhood = self.find_neighborhood(index);
        let mine_count = neighborhood.iter().filter(|&&other| self.mines[other]).count();
        self.states[index] = Open(mine_count as u8);
        for other in neighborhood {
            if mine_count == 0 && self.states[other] == Closed {
                self.open_cell(other);
            }
        }
    }

    /// Returns `false`, and changes nothing, if the move is a chord that would open a mine.
    fn try_move(&mut self, player_move: Move, index: usize) -> bool {
        match (player_move, self.states[index]) {
            (Move::Open(_), Closed) => self.open_cell(index),
            (Move::Mark(_), Closed) => self.states[index] = Marked,
            (Move::Unmark(_), Marked) => self.states[index] = Closed,
            (Move::Chord(_), Open(mine_count))
                if self.find_neighbors_in_state(index, Marked).len() == mine_count.into() =>
            {
                let closed = self.find_neighbors_in_state(index, Closed);
                if closed.iter().any(|&other| self.mines[other]) {
                    return false;
                }
                closed.into_iter().for_each(|other| self.open_cell(other));
            }
            _ => {}
        }
        true
    }

    fn get_status(&self) -> GameStatus {
        let cells = self.mines.iter().zip(&self.states);
        let are_all_open =
            cells.clone().all(|(&is_mine, state)| is_mine || matches!(state, Open(_)));
        let are_all_marked = cells.clone().all(|(&is_mine, &state)| !is_mine || state == Marked);
        match (are_all_open, are_all_marked) {
            (true, true) => GameStatus::Won,
            (true, false) => GameStatus::OnlyMarksMissing,
            (false, _) => GameStatus::Playing,
        }
    }
}

#[test]
fn matches_model_during_random_play() {
    let mut random = SplitMix64(2);
    for _ in 0..1000 {
        let size = Size { width: 1 + random.next_below(12), height: 1 + random.next_below(12) };
        let mine_percent = [3, 10, 30, 100][random.next_below(4)];
        let cells = Vec::from_iter(size.iter_cells());
        let mines = Vec::from_iter(cells.iter().map(|_| random.next_below(100) < mine_percent));
        let mut game = Game::from_minefield(Minefield::new(size, mines.clone()));
        let mut model = Model { cells, mines, states: vec![Closed; size.cell_count()] };
        while model.get_status() != GameStatus::Won {
            let index = random.next_below(size.cell_count());
            // Mines are never opened and rarely unmarked, so every game ends in a win.
            let create_move = match (model.mines[index], random.next_below(300)) {
                (true, 0) => Move::Unmark,
                (true, _) => Move::Mark,
                (false, choice) => [Move::Open, Move::Mark, Move::Unmark, Move::Chord][choice % 4],
            };
            let (player_move, old_states) = (create_move(model.cells[index]), model.states.clone());
            if model.try_move(player_move, index) {
                let is_accepted = game.apply_move(player_move).is_ok();
                assert_eq!(is_accepted, model.states != old_states, "{player_move:?}");
                assert_eq!(game.cell_states, model.states);
                assert_eq!(game.get_status(), model.get_status());
            }
        }
    }
}
