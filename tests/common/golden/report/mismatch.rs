//! Classifies how stdout differs from the expected text, so that no field is blamed for a format.

use crate::common::diff::{Difference, compare_text};

pub enum Mismatch<'a> {
    Empty,
    /// A judge's Presentation Error.
    Whitespace(Difference),
    /// The lines that follow a complete output, which may differ in whitespace.
    TrailingText(Vec<&'a [u8]>),
    /// The first line that differs in more than whitespace. `text_line_index` omits blank lines.
    Line {
        text_line_index: usize,
        difference: Difference,
    },
}

/// Returns `None` if the texts are equal.
pub fn classify_mismatch<'a>(expected: &[u8], actual: &'a [u8]) -> Option<Mismatch<'a>> {
    let difference = compare_text(expected, actual).err()?;
    if actual.is_empty() {
        return Some(Mismatch::Empty);
    }
    if is_equal_except_whitespace(expected, actual) {
        return Some(Mismatch::Whitespace(difference));
    }
    let mut actual_lines = iter_text_lines(actual);
    for (text_line_index, (line_index, expected_line)) in iter_text_lines(expected).enumerate() {
        let (line_index, actual_line) = actual_lines.next().unwrap_or((line_index, b""));
        if !is_equal_except_whitespace(expected_line, actual_line) {
            let mut difference = compare_text(expected_line, actual_line).unwrap_err();
            difference.line_index = line_index;
            return Some(Mismatch::Line { text_line_index, difference });
        }
    }
    Some(Mismatch::TrailingText(actual_lines.map(|(_, line)| line).collect()))
}

/// Yields each line that is not blank, with its index and its line end.
pub fn iter_text_lines(text: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    let lines = text.split_inclusive(|&byte| byte == b'\n').enumerate();
    lines.filter(|(_, line)| !line.trim_ascii().is_empty())
}

fn is_equal_except_whitespace(first: &[u8], second: &[u8]) -> bool {
    let is_text = |byte: &&u8| !byte.is_ascii_whitespace();
    first.iter().filter(is_text).eq(second.iter().filter(is_text))
}
