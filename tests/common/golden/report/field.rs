//! Locates a difference in stdout among the input's fields, and shows the cells around it.

use crate::common::diff::Difference;
use crate::common::reference::{Field, compute_expected_result};

/// A field up to this size on each side is shown whole.
const MAX_SMALL_SIDE: usize = 20;
/// Of a larger field, this many rows and columns are shown on each side of the difference.
const CONTEXT_ROW_COUNT: usize = 2;
const CONTEXT_COLUMN_COUNT: usize = 10;

pub fn format_location(
    input: &[u8],
    expected: &[u8],
    actual: &[u8],
    difference: &Difference,
) -> String {
    let fields = compute_expected_result(input).fields;
    let mut heading_index = 0;
    for (number, field) in (1..).zip(&fields) {
        match difference.line_index - heading_index {
            0 => return format!("in the heading of field {number}\n"),
            row_number if row_number <= field.rows.len() => {
                let outputs = [expected, actual].map(|text| {
                    Vec::from_iter(text.split(|&byte| byte == b'\n').skip(heading_index + 1))
                });
                return format_field(
                    field,
                    number,
                    &outputs,
                    row_number - 1,
                    difference.column_index,
                );
            }
            offset if offset == field.rows.len() + 1 && number < fields.len() => {
                return format!("in the blank line between fields {number} and {}\n", number + 1);
            }
            _ => heading_index += field.rows.len() + 2,
        }
    }
    match fields.len() {
        0 => "the input has no complete field\n".into(),
        number => format!("after the last field (field {number})\n"),
    }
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
    let is_small = row_count.max(column_count) <= MAX_SMALL_SIDE;
    let (row_radius, column_radius) = match is_small {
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
    if is_small {
        format!("{location}:\n{table}as a new case:\n{}0 0\n", field.format_input())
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
