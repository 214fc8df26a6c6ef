//! Generates seeded fields in various text layouts.

use std::ops::RangeInclusive;

/// Marsaglia's xorshift64, with a multiplication to scramble its output.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u32) -> Self {
        Random(u64::from(seed) << 32 | 0x2545_f491)
    }

    pub fn next_in_range(&mut self, range: RangeInclusive<usize>) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        let fraction = self.0.wrapping_mul(0x2545_f491_4f6c_dd1d) >> 32;
        let value_count = (range.end() - range.start() + 1) as u64;
        range.start() + ((fraction * value_count) >> 32) as usize
    }

    pub fn choose_item<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.next_in_range(0..=items.len() - 1)]
    }

    /// Each cell is a mine with a probability of `mine_percent` in 100.
    pub fn generate_field(
        &mut self,
        row_count: usize,
        column_count: usize,
        mine_percent: usize,
        layout: Layout,
    ) -> String {
        format_field(row_count, column_count, layout, || self.next_in_range(0..=99) < mine_percent)
    }

    /// Replaces each `pattern` in `text` with an independently chosen item of `replacements`.
    pub fn replace_each(&mut self, text: &str, pattern: char, replacements: &[&str]) -> String {
        let mut parts = text.split(pattern);
        let first = parts.next().unwrap().to_string();
        parts.fold(first, |result, part| result + self.choose_item(replacements) + part)
    }
}

#[derive(Clone, Copy)]
pub struct Layout {
    pub cell_separator: &'static str,
    pub line_end: &'static str,
}

impl Layout {
    pub const STANDARD: Layout = Layout::from_line_end("\n");
    pub const SPACED: Layout = Layout { cell_separator: " ", line_end: "\n" };

    pub const fn from_line_end(line_end: &'static str) -> Self {
        Layout { cell_separator: "", line_end }
    }
}

/// Returns a size line and its rows. `is_mine` is called for each cell, in row-major order.
pub fn format_field(
    row_count: usize,
    column_count: usize,
    layout: Layout,
    mut is_mine: impl FnMut() -> bool,
) -> String {
    let mut text = format!("{row_count} {column_count}{}", layout.line_end);
    for _ in 0..row_count {
        for column in 0..column_count {
            if column > 0 {
                text += layout.cell_separator;
            }
            text.push(if is_mine() { '*' } else { '.' });
        }
        text += layout.line_end;
    }
    text
}
