//! Locates a difference in stdout among the input's fields, and shows the cells around it.

use crate::common::diff::{find_wrong_line, is_equal_except_whitespace, iter_text_lines};
use crate::common::naive;
use crate::common::reference::{Field, format_judge_input};
use std::slice;

/// A field up to this size on each side is shown whole.
const MAX_SMALL_SIDE: usize = 20;
/// Of a larger field, this many rows and columns are shown on each side of the difference.
const CONTEXT_ROW_COUNT: usize = 2;
const CONTEXT_COLUMN_COUNT: usize = 10;

/// `outputs` are the expected and actual stdout. `text_line_index` omits blank lines.
pub fn format_location(
    fields: &[Field],
    outputs: [&[u8]; 2],
    text_line_index: usize,
    column_index: usize,
    rerun: Option<impl FnOnce(&[u8]) -> Option<Vec<u8>>>,
) -> String {
    let mut heading_index = 0;
    for (number, field) in (1..).zip(fields) {
        match text_line_index - heading_index {
            0 => return format!("in the heading of field {number}\n"),
            row_number if row_number <= field.rows.len() => {
                let lines = outputs.map(|text| {
                    let lines = iter_text_lines(text).skip(heading_index + 1);
                    Vec::from_iter(lines.map(|(_, line)| line.trim_suffix(b"\n")))
                });
                return format_field(field, number, &lines, row_number - 1, column_index)
                    + &rerun.map_or_default(|rerun| diagnose_field(field, number, rerun));
            }
            _ => heading_index += field.rows.len() + 1,
        }
    }
    String::new()
}

/// Runs the program on `field` alone, and offers that input as a case only if its cells are wrong.
fn diagnose_field(
    field: &Field,
    number: usize,
    rerun: impl FnOnce(&[u8]) -> Option<Vec<u8>>,
) -> String {
    let input = format_judge_input(slice::from_ref(field));
    let expected = naive::solve_bytes(input.as_bytes());
    let has_correct_cells = rerun(input.as_bytes()).is_some_and(|actual| {
        is_equal_except_whitespace(&expected, &actual)
            || find_wrong_line(&expected, &actual).is_none()
    });
    let cause = match (has_correct_cells, number) {
        (false, _) if is_small(field) => {
            return format!("the field also fails alone, as a new case:\n{input}");
        }
        (false, _) => return "the field also fails alone\n".into(),
        (true, 1) => "the input after the field",
        (true, _) => "state from an earlier field",
    };
    format!("the field passes alone, so the cause is probably {cause}\n")
}

fn is_small(field: &Field) -> bool {
    field.max_side() <= MAX_SMALL_SIDE
}

/// `outputs` are the expected and actual lines, from the field's first row on.
fn format_field(
    field: &Field,
    number: usize,
    outputs: &[Vec<&[u8]>; 2],
    row_index: usize,
    column_index: usize,
) -> String {
    let (row_count, column_count) = (field.rows.len(), field.column_count());
    let (row_radius, column_radius) = match is_small(field) {
        true => (MAX_SMALL_SIDE, MAX_SMALL_SIDE),
        false => (CONTEXT_ROW_COUNT, CONTEXT_COLUMN_COUNT),
    };
    let rows = row_index.saturating_sub(row_radius)..row_count.min(row_index + row_radius + 1);
    let columns = column_index.saturating_sub(column_radius)..column_index + column_radius + 1;
    let format_cells = |line: &[u8]| {
        let cells = Vec::from_iter(line.iter().copied().take(columns.end).skip(columns.start));
        cells.escape_ascii().to_string()
    };

    let mut table = vec![[".in line", "input", "expected", "actual"].map(String::from)];
    for index in rows {
        let [expected, actual] =
            outputs.each_ref().map(|lines| format_cells(lines.get(index).unwrap_or(&&b""[..])));
        let row = &field.rows[index];
        table.push([
            row.line_number.to_string(),
            format_cells(row.cells.as_bytes()),
            expected,
            actual,
        ]);
        if index == row_index {
            let caret = " ".repeat(column_index - columns.start) + "^";
            table.push([String::new(), caret.clone(), caret.clone(), caret]);
        }
    }
    let location =
        format!("in row {} of field {number} ({row_count} x {column_count})", row_index + 1);
    let table = format_table(&table);
    if is_small(field) {
        format!("{location}:\n{table}")
    } else {
        format!("{location}, from column {}:\n{table}", columns.start + 1)
    }
}

fn format_table(rows: &[[String; 4]]) -> String {
    let get_width = |index: usize| rows.iter().map(|row| row[index].len()).max().unwrap_or(0);
    let format_row = |row: &[String; 4]| {
        let cells = (0..).zip(row).map(|(index, cell)| format!("  {cell:0$}", get_width(index)));
        String::from_iter(cells).trim_end().to_string() + "\n"
    };
    rows.iter().map(format_row).collect()
}
