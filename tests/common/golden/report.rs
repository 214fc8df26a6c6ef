//! Compares a program's result with the expected one, and formats the differences. The first line
//! of each report is a summary.

mod field;

use crate::common::diff::{compare_text, find_wrong_line, format_excerpt};
use crate::common::diff::{is_equal_except_whitespace, iter_text_lines};
use crate::common::process::{Execution, Limit};
use crate::common::reference::compute_expected_result;
use crate::common::stderr::{format_stderr, label_lines, truncate_stderr};
use field::format_location;

/// Of the text after a complete output, this many lines are shown.
const TRAILING_LINE_COUNT: usize = 3;

pub struct Expected<'a> {
    pub stdout: &'a [u8],
    pub stderr: ExpectedStderr,
}

/// The expected exit status is 1 for `Error`, and otherwise 0.
pub enum ExpectedStderr {
    Empty,
    Error(String),
    /// For a solution: stderr is shown only on a failure, and any other status is a failure.
    Ignored,
}

/// `rerun` runs the program on another input, and returns its stdout if it succeeds.
pub fn check_execution(
    input: &[u8],
    expected: &Expected,
    Execution { output: actual, exceeded_limit }: &Execution,
    rerun: impl FnOnce(&[u8]) -> Option<Vec<u8>>,
) -> Result<(), String> {
    let (expected_status, expected_stderr) = match &expected.stderr {
        ExpectedStderr::Empty => (0, Some("")),
        ExpectedStderr::Error(message) => (1, Some(message.as_str())),
        ExpectedStderr::Ignored => (0, None),
    };
    let outputs = [expected.stdout, &actual.stdout];
    let format_stdout_difference = || diagnose_stdout(input, outputs, rerun);
    let status = actual.status.code().map_or(actual.status.to_string(), |code| code.to_string());
    let status_report = format!("expected exit status {expected_status}, found {status}\n");
    // A kill or a crash truncates stdout, so a difference there is only a symptom.
    let is_complete = is_equal_except_whitespace(expected.stdout, &actual.stdout);
    let format_progress = || match is_complete {
        true if expected.stdout == actual.stdout => "stdout is complete and correct\n".into(),
        true => "stdout is complete, but differs in whitespace\n".into(),
        false => format_last_field(&actual.stdout),
    };
    let report = match (exceeded_limit, actual.status.code(), expected_stderr) {
        (Some(limit @ Limit::StdoutBytes(_)), ..) => {
            format!("{limit}\n{}", format_stdout_difference())
        }
        (Some(limit), ..) => format!("{limit}\n{}", format_progress()),
        (None, Some(0), None) => format_stdout_difference(),
        (None, Some(code @ (0 | 1)), Some(expected_stderr)) => {
            let mut report = if code == expected_status { String::new() } else { status_report };
            report += &format_stdout_difference();
            report += &format_stderr_difference(expected_stderr, &actual.stderr);
            return report.is_empty().ok_or(report);
        }
        // Such as a C `main` without `return 0`.
        _ if is_complete => status_report + &format_progress(),
        _ => format!("crashed: {status_report}{}", format_progress()),
    };
    report.is_empty().ok_or_else(|| report + &format_stderr(&actual.stderr))
}

/// Determines the kind of difference first, so that no field is blamed for a mistake in the format.
fn diagnose_stdout(
    input: &[u8],
    outputs @ [expected, actual]: [&[u8]; 2],
    rerun: impl FnOnce(&[u8]) -> Option<Vec<u8>>,
) -> String {
    let Err(difference) = compare_text(expected, actual) else { return String::new() };
    let reference = compute_expected_result(input);
    let is_expected_valid = expected == reference.stdout;
    let report = if actual.is_empty() {
        "stdout is empty\n".into()
    } else if is_equal_except_whitespace(expected, actual) {
        format!("stdout differs only in whitespace, at {difference}\n")
    } else if let Some((index, difference)) = find_wrong_line(expected, actual) {
        let (fields, rerun) = (&reference.fields, is_expected_valid.then_some(rerun));
        let location = format_location(fields, outputs, index, difference.column_index, rerun);
        format!("stdout differs at {difference}\n{location}")
    } else {
        let lines = iter_text_lines(actual).skip(iter_text_lines(expected).count());
        let excerpts = lines.map(|(_, line)| format!("  {}\n", format_excerpt(line)));
        let excerpts = String::from_iter(excerpts.take(TRAILING_LINE_COUNT));
        format!("stdout has extra text after the expected output\n{excerpts}")
    };
    match (is_expected_valid, expected) {
        (false, _) => report + "the .out file is probably wrong: the reference solver disagrees\n",
        (true, []) => report + "no output is expected for this input\n",
        (true, _) => report,
    }
}

fn format_stderr_difference(expected: &str, actual: &[u8]) -> String {
    if expected.as_bytes() == actual {
        return String::new();
    }
    let actual = label_lines("  actual:   ", &truncate_stderr(actual));
    format!("stderr differs\n{}{actual}", label_lines("  expected: ", expected))
}

fn format_last_field(stdout: &[u8]) -> String {
    let text = String::from_utf8_lossy(stdout);
    let number =
        text.lines().rev().find_map(|line| line.strip_prefix("Field #")?.strip_suffix(':'));
    format!("last field printed: {} (buffered output may be lost)\n", number.unwrap_or("none"))
}
