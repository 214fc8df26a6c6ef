//! The naive solution, for well-formed input. It shares no code with the filter.

use std::io::{self, BufRead, Write};

pub fn solve_bytes(input: &[u8]) -> Vec<u8> {
    let mut output = Vec::new();
    solve_stream(input, &mut output).expect("writing to a Vec cannot fail");
    output
}

pub fn solve_stream(input: impl BufRead, mut output: impl Write) -> io::Result<()> {
    let mut lines = input
        .lines()
        .map(|line| line.expect("the input is readable UTF-8"))
        .filter(|line| !line.trim().is_empty());
    for field_number in 1_u64.. {
        let row_count = lines.next().map_or(0, |size_line| parse_row_count(&size_line));
        if row_count == 0 {
            break;
        }
        let mines: Vec<Vec<bool>> = lines.by_ref().take(row_count).map(parse_row).collect();
        if field_number > 1 {
            writeln!(output)?;
        }
        writeln!(output, "Field #{field_number}:")?;
        for (y, row) in mines.iter().enumerate() {
            let mut line: Vec<u8> = (0..row.len()).map(|x| compute_symbol(&mines, x, y)).collect();
            line.push(b'\n');
            output.write_all(&line)?;
        }
    }
    output.flush()
}

/// Returns `*` for a mine, or else the digit that counts the adjacent mines.
fn compute_symbol(mines: &[Vec<bool>], x: usize, y: usize) -> u8 {
    if mines[y][x] {
        return b'*';
    }
    let mut digit = b'0';
    for row in &mines[y.saturating_sub(1)..mines.len().min(y + 2)] {
        for &is_mine in &row[x.saturating_sub(1)..row.len().min(x + 2)] {
            digit += u8::from(is_mine);
        }
    }
    digit
}

fn parse_row_count(size_line: &str) -> usize {
    let word = size_line.split_whitespace().next();
    word.and_then(|word| word.parse().ok()).expect("size_line starts with a number")
}

fn parse_row(line: String) -> Vec<bool> {
    let cells = line.bytes().filter(|byte| !byte.is_ascii_whitespace());
    cells.map(|cell| cell == b'*').collect()
}
