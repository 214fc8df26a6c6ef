//! The seeded inputs on which speed is measured.

use super::generate::{Layout, Random};
use std::ops::RangeInclusive;

const MINE_PERCENTS: RangeInclusive<usize> = 5..=50;

pub struct Workload {
    pub name: &'static str,
    row_counts: RangeInclusive<usize>,
    column_counts: RangeInclusive<usize>,
    layout: Layout,
    /// Rewrites the text of each field, to make it irregular.
    transform: fn(String, &mut Random) -> String,
    /// Other solutions have fixed arrays and strict readers, so they get only judge input.
    pub is_peer_compatible: bool,
}

pub const MIXED: Workload = Workload {
    name: "mixed",
    row_counts: 1..=100,
    column_counts: 1..=100,
    layout: Layout::STANDARD,
    transform: |text, _| text,
    is_peer_compatible: true,
};
const EXTENDED: Workload = Workload { is_peer_compatible: false, ..MIXED };

pub const WORKLOADS: [Workload; 18] = [
    Workload { name: "full", row_counts: 100..=100, column_counts: 100..=100, ..MIXED },
    MIXED,
    Workload { name: "crlf", layout: Layout::from_line_end("\r\n"), ..MIXED },
    Workload { name: "large", row_counts: 101..=1000, column_counts: 101..=1000, ..EXTENDED },
    Workload { name: "tiny", row_counts: 1..=10, column_counts: 1..=10, ..MIXED },
    Workload { name: "narrow", row_counts: 100..=100, column_counts: 1..=3, ..MIXED },
    Workload { name: "tall", row_counts: 101..=1000, column_counts: 1..=3, ..EXTENDED },
    Workload { name: "1x1", row_counts: 1..=1, column_counts: 1..=1, ..EXTENDED },
    Workload { name: "1x100", row_counts: 1..=1, column_counts: 100..=100, ..EXTENDED },
    Workload { name: "spaced-cells", layout: Layout::SPACED, ..EXTENDED },
    Workload { name: "trailing-blanks", layout: Layout::from_line_end("  \n"), ..EXTENDED },
    Workload { name: "blank-lines", layout: Layout::from_line_end("\n\n"), ..EXTENDED },
    Workload { name: "indented", transform: indent_rows, ..EXTENDED },
    Workload { name: "crlf-last-lf", transform: use_crlf_except_last, ..EXTENDED },
    Workload {
        name: "mixed-line-ends",
        column_counts: 100..=100,
        transform: mix_line_ends,
        ..EXTENDED
    },
    Workload {
        name: "late-blank-lines",
        row_counts: 100..=100,
        column_counts: 1..=1,
        transform: insert_late_blank_lines,
        ..EXTENDED
    },
    Workload {
        name: "tiny-irregular",
        row_counts: 1..=2,
        column_counts: 1..=2,
        transform: randomize_whitespace,
        ..EXTENDED
    },
    Workload {
        name: "worst",
        row_counts: 1000..=1000,
        column_counts: 1..=1,
        transform: randomize_whitespace,
        ..EXTENDED
    },
];

/// Size lines are not indented, so the separator after the last row differs from the others.
fn indent_rows(text: String, _: &mut Random) -> String {
    text.trim_end().replace('\n', "\n  ") + "\n"
}

fn use_crlf_except_last(text: String, _: &mut Random) -> String {
    text.trim_end().replace('\n', "\r\n") + "\n"
}

fn mix_line_ends(text: String, random: &mut Random) -> String {
    random.replace_each(&text, '\n', &["\n", "\r\n"])
}

/// Two blank lines precede the last row, so the fast path fails only at the end of the field.
fn insert_late_blank_lines(mut text: String, _: &mut Random) -> String {
    text.insert_str(text.len() - ".\n".len(), "\n\n");
    text
}

/// On rows of one cell this is the most expensive known valid input: no branch is predictable.
fn randomize_whitespace(text: String, random: &mut Random) -> String {
    let text = random.replace_each(&text, ' ', &[" ", "\t", "  ", " 0", "\t0", "\t 0"]);
    let text = random.replace_each(&text, '.', &[".", ".", ". ", ".\t"]);
    let text =
        random.replace_each(&text, '\n', &["\n", "\n", "\r\n", " \n", "\n ", "\n\n", "\t\n\t"]);
    random.choose_item(&["", "0"]).to_string() + &text
}

pub const TERMINATOR: &[u8] = b"0 0\n";

impl Workload {
    /// Returns complete fields of at least `min_length` bytes in total, and the terminator.
    pub fn generate_input(&self, min_length: usize) -> Vec<u8> {
        let (mut random, mut input) = (Random::new(10189), Vec::new());
        while input.len() < min_length {
            let [row_count, column_count, mine_percent] =
                [&self.row_counts, &self.column_counts, &MINE_PERCENTS]
                    .map(|range| random.next_in_range(range.clone()));
            let text = random.generate_field(row_count, column_count, mine_percent, self.layout);
            input.extend((self.transform)(text, &mut random).bytes());
        }
        input.extend(TERMINATOR);
        input
    }
}
