//! Seeded generation of minefields. Users store replay lines, so its results must never change.

use super::minefield::Minefield;
use crate::grid::{Cell, Size};

/// Together with the first opened cell, this determines a random game.
#[derive(Clone, Copy)]
pub struct GameConfig {
    pub size: Size,
    /// At most `size.cell_count()`.
    pub mine_count: usize,
    pub seed: u64,
}

/// Excludes the neighborhood of `first_open` if there are enough safe cells, or else that cell.
pub fn generate_minefield(config: GameConfig, first_open: Cell) -> Minefield {
    let GameConfig { size, mine_count, seed } = config;
    let neighborhood = Vec::from_iter(size.iter_neighborhood(first_open));
    let excluded = match size.cell_count() - mine_count {
        0 => Vec::new(),
        safe_count if safe_count < neighborhood.len() => vec![first_open],
        _ => neighborhood,
    };
    let mut candidates = Vec::from_iter(size.iter_cells().filter(|cell| !excluded.contains(cell)));
    let (mut random, mut mines) = (SplitMix64(seed), vec![false; size.cell_count()]);
    for _ in 0..mine_count {
        let cell = candidates.swap_remove(random.next_below(candidates.len()));
        mines[size.get_index(cell)] = true;
    }
    Minefield::new(size, mines)
}

/// Steele, Lea and Flood's generator. Unlike a `std` hasher, it is stable across Rust releases.
pub struct SplitMix64(pub u64);

impl SplitMix64 {
    /// For a `bound` up to the largest cell count, the modulo bias is under one part in 10^15.
    pub fn next_below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        ((bits ^ (bits >> 31)) % bound as u64) as usize
    }
}

#[cfg(test)]
mod tests;
