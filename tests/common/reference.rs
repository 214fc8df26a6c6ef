//! The reference solver: it validates any input line by line, and counts with the naive solver.
//! It shares no code with the filter.

use super::naive;

const BLANKS: &[char] = &[' ', '\t'];

pub struct ExpectedResult {
    /// The complete fields before the end of the input or the first invalid line.
    pub fields: Vec<Field>,
    pub stdout: Vec<u8>,
    pub error_line_number: Option<u64>,
}

pub struct Field {
    pub rows: Vec<Row>,
}

pub struct Row {
    pub line_number: u64,
    /// Without blanks.
    pub cells: String,
}

impl Field {
    pub fn column_count(&self) -> usize {
        self.rows[0].cells.len()
    }

    pub fn max_side(&self) -> usize {
        self.rows.len().max(self.column_count())
    }
}

/// Returns `fields` in the problem's own format, with the terminator.
pub fn format_judge_input(fields: &[Field]) -> String {
    let format_field = |field: &Field| {
        let size_line = format!("{} {}\n", field.rows.len(), field.column_count());
        field.rows.iter().fold(size_line, |text, row| text + &row.cells + "\n")
    };
    String::from_iter(fields.iter().map(format_field)) + "0 0\n"
}

pub fn compute_expected_result(input: &[u8]) -> ExpectedResult {
    let (fields, error_line_number) = parse_input(input);
    let stdout = naive::solve_bytes(format_judge_input(&fields).as_bytes());
    ExpectedResult { fields, stdout, error_line_number }
}

/// Returns the complete fields, and the number of the first invalid line.
pub fn parse_input(input: &[u8]) -> (Vec<Field>, Option<u64>) {
    let text = String::from_utf8_lossy(input).replace("\r\n", "\n").replace('\r', "\n");
    let mut fields = Vec::new();
    let result = parse_fields(text.strip_prefix('\u{feff}').unwrap_or(&text), &mut fields);
    (fields, result.err())
}

/// Appends each complete field to `fields`. The error is the number of the first invalid line.
fn parse_fields(text: &str, fields: &mut Vec<Field>) -> Result<(), u64> {
    let last_line_number = text.split('\n').count() as u64;
    let lines = text.split('\n').map(|line| line.trim_matches(BLANKS));
    let mut lines = (1..).zip(lines).filter(|(_, line)| !line.is_empty());
    while let Some((line_number, line)) = lines.next() {
        let (row_count, rest) = split_number(line).ok_or(line_number)?;
        let (column_count, rest) = split_number(rest).ok_or(line_number)?;
        match (row_count, column_count, rest) {
            (0, 0, _) => break,
            (1..=1000, 1..=1000, "") => {}
            _ => return Err(line_number),
        }
        let parse_row = |_| {
            let (line_number, line) = lines.next().ok_or(last_line_number)?;
            let cells = line.replace(BLANKS, "");
            let has_only_cells = cells.chars().all(|cell| cell == '*' || cell == '.');
            (has_only_cells && cells.len() as u64 == column_count).ok_or(line_number)?;
            Ok(Row { line_number, cells })
        };
        fields.push(Field { rows: (0..row_count).map(parse_row).collect::<Result<_, u64>>()? });
    }
    Ok(())
}

/// Returns a number of up to 19 digits, and the text after its trailing blanks.
fn split_number(text: &str) -> Option<(u64, &str)> {
    let (digits, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_digit).count());
    let number = digits.parse().ok().filter(|_| digits.len() <= 19)?;
    Some((number, rest.trim_start_matches(BLANKS)))
}
