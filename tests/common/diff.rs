//! Finds the first difference between two texts.

use std::fmt;

pub struct Difference {
    pub line_index: usize,
    pub column_index: usize,
    expected_excerpt: String,
    actual_excerpt: String,
}

pub fn compare_text(expected: &[u8], actual: &[u8]) -> Result<(), Difference> {
    if expected == actual {
        return Ok(());
    }
    let offset = expected.iter().zip(actual).take_while(|(a, b)| a == b).count();
    let line_index = expected[..offset].iter().filter(|&&byte| byte == b'\n').count();
    let column_index = expected[..offset].iter().rev().take_while(|&&byte| byte != b'\n').count();
    let [expected_excerpt, actual_excerpt] = [expected, actual].map(|text| {
        let mut lines =
            text[offset - column_index.min(10)..].split_inclusive(|&byte| byte == b'\n');
        lines.next().map_or("the end of the output".into(), format_excerpt)
    });
    Err(Difference { line_index, column_index, expected_excerpt, actual_excerpt })
}

pub fn is_equal_except_whitespace(first: &[u8], second: &[u8]) -> bool {
    let is_text = |byte: &&u8| !byte.is_ascii_whitespace();
    first.iter().filter(is_text).eq(second.iter().filter(is_text))
}

/// Yields each line that is not blank, with its index and its line end.
pub fn iter_text_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').enumerate();
    lines.filter(|(_, line)| !line.trim_ascii().is_empty())
}

/// Finds the first line of `expected` that is missing from `actual`, or differs in more than
/// whitespace. Returns its index among the lines that are not blank, and the difference.
pub fn find_wrong_line(expected: &[u8], actual: &[u8]) -> Option<(usize, Difference)> {
    let mut actual_lines = iter_text_lines(actual);
    iter_text_lines(expected).enumerate().find_map(|(index, (line_index, expected))| {
        let (line_index, actual) = actual_lines.next().unwrap_or((line_index, b""));
        let difference = Difference { line_index, ..compare_text(expected, actual).err()? };
        (!is_equal_except_whitespace(expected, actual)).then_some((index, difference))
    })
}

/// Quotes and escapes the start of `line`.
pub fn format_excerpt(line: &[u8]) -> String {
    format!("\"{}\"", line[..line.len().min(50)].escape_ascii())
}

impl fmt::Display for Difference {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let Difference { expected_excerpt, actual_excerpt, .. } = self;
        write!(formatter, "line {}, column {}: ", self.line_index + 1, self.column_index + 1)?;
        write!(formatter, "expected {expected_excerpt}, found {actual_excerpt}")
    }
}
