use super::*;
use crate::game::{CellState, Game, Move};
use std::collections::HashMap;

fn check_first_open(config: GameConfig, first_open: Cell) {
    let GameConfig { size, mine_count, .. } = config;
    assert_eq!(generate_minefield(config, first_open).count_mines(), mine_count);
    let mut game = Game::from_config(config);
    game.apply_move(Move::Open(first_open)).unwrap();
    let is_distant =
        |cell: &Cell| cell.x.abs_diff(first_open.x).max(cell.y.abs_diff(first_open.y)) > 1;
    let distant_count = size.iter_cells().filter(is_distant).count();
    match game.get_cell_state(first_open).unwrap() {
        CellState::Open(count) => assert_eq!(count == 0, mine_count <= distant_count),
        state => assert_eq!((state, mine_count), (CellState::Exploded, size.cell_count())),
    }
}

#[test]
fn protects_first_open_in_every_prompted_config() {
    let mut seeds = 0..;
    for side in 3..=10 {
        let size = Size { width: side, height: side };
        for mine_count in 1..=3 * side {
            for (first_open, seed) in size.iter_cells().zip(&mut seeds) {
                check_first_open(GameConfig { size, mine_count, seed }, first_open);
            }
        }
    }
}

#[test]
fn generates_layouts_uniformly() {
    let size = Size { width: 3, height: 3 };
    // A corner leaves 5 candidate cells, and the center 8: C(5, 2) = 10 and C(8, 3) = 56.
    for (first_open, mine_count, layout_count) in
        [(Cell { x: 1, y: 1 }, 2, 10), (Cell { x: 2, y: 2 }, 3, 56)]
    {
        let mut histogram = HashMap::new();
        for seed in 0..layout_count as u64 * 1000 {
            let minefield = generate_minefield(GameConfig { size, mine_count, seed }, first_open);
            let layout = Vec::from_iter(size.iter_cells().map(|cell| minefield.is_mine(cell)));
            *histogram.entry(layout).or_insert(0) += 1;
        }
        assert_eq!(histogram.len(), layout_count);
        // Four standard deviations.
        assert!(histogram.values().all(|count| (874..=1126).contains(count)), "{histogram:?}");
    }
}
