//! Converts a case's input to the problem's own format, which is all that a solution must accept.

use super::discovery::read_input;
use crate::common::reference::{compute_expected_result, format_judge_input};
use std::path::Path;

const MAX_JUDGE_SIDE: usize = 100;

/// `path` is the case's `.in` file. An error is the case's own, and names the remedy.
pub fn read_judge_input(root: &Path, path: &Path) -> Result<String, String> {
    let (result, name) = (compute_expected_result(&read_input(root, path)?), path.display());
    if let Some(line_number) = result.error_line_number {
        return Err(format!(
            "{name}:{line_number}: the input is invalid, and the case has no .err file; \
             correct it, or move the case to fixtures/invalid/ and run an update"
        ));
    }
    if let Some(index) = result.fields.iter().position(|field| field.max_side() > MAX_JUDGE_SIDE) {
        return Err(format!(
            "{name}: field {} has a side over {MAX_JUDGE_SIDE}, the problem's limit; \
             move the case to fixtures/extended/",
            index + 1
        ));
    }
    Ok(format_judge_input(&result.fields))
}
