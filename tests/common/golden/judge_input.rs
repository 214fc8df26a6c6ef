//! Converts a case's input to the problem's own format, which is all that a solution must accept.

use crate::common::reference::{format_judge_input, parse_input};
use std::path::Path;

const MAX_JUDGE_SIDE: usize = 100;

/// `input` is the contents of `path`. An error is the case's own, and names the remedy.
pub fn convert_to_judge_input(path: &Path, input: &[u8]) -> Result<String, String> {
    let (fields, error_line_number) = parse_input(input);
    let name = path.display();
    if let Some(line_number) = error_line_number {
        return Err(format!(
            "{name}:{line_number}: the input is invalid, and the case has no .err file; \
             correct it, or move the case to fixtures/invalid/ and run an update"
        ));
    }
    if let Some(index) = fields.iter().position(|field| field.max_side() > MAX_JUDGE_SIDE) {
        return Err(format!(
            "{name}: field {} has a side over {MAX_JUDGE_SIDE}, the problem's limit; \
             move the case to fixtures/extended/",
            index + 1
        ));
    }
    Ok(format_judge_input(&fields))
}
