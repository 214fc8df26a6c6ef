//! Compares a program's result with the expected one, and formats the differences. The first line
//! of each report is a summary.

mod field;
mod mismatch;

use crate::common::diff::format_excerpt;
use crate::common::process::{Execution, Limit};
use crate::common::reference::compute_expected_result;
use crate::common::stderr::{format_stderr, label_lines, truncate_stderr};
use mismatch::{Mismatch, classify_mismatch};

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
    let mismatch = classify_mismatch(expected.stdout, &actual.stdout);
    let format_stdout_difference = || {
        let outputs = [expected.stdout, &actual.stdout];
        mismatch
            .as_ref()
            .map_or_default(|mismatch| format_mismatch(mismatch, input, outputs, rerun))
    };
    let status = actual.status.code().map_or(actual.status.to_string(), |code| code.to_string());
    let status_report = format!("expected exit status {expected_status}, found {status}\n");
    // A kill or a crash truncates stdout, so a difference there is only a symptom.
    let format_progress = || match &mismatch {
        None => "stdout is complete and correct\n".into(),
        Some(Mismatch::Whitespace(_)) => "stdout is complete, but differs in whitespace\n".into(),
        Some(_) => format_last_field(&actual.stdout),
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
        _ if matches!(mismatch, None | Some(Mismatch::Whitespace(_))) => {
            status_report + &format_progress()
        }
        _ => format!("crashed: {status_report}{}", format_progress()),
    };
    report.is_empty().ok_or_else(|| report + &format_stderr(&actual.stderr))
}

/// `outputs` are the expected and actual stdout.
fn format_mismatch(
    mismatch: &Mismatch,
    input: &[u8],
    outputs: [&[u8]; 2],
    rerun: impl FnOnce(&[u8]) -> Option<Vec<u8>>,
) -> String {
    let reference = compute_expected_result(input);
    let is_expected_valid = outputs[0] == reference.stdout;
    let report = match mismatch {
        Mismatch::Empty => "stdout is empty\n".into(),
        Mismatch::Whitespace(difference) => {
            format!("stdout differs only in whitespace, at {difference}\n")
        }
        Mismatch::TrailingText(lines) => {
            let format_line = |line: &&[u8]| format!("  {}\n", format_excerpt(line));
            let excerpts =
                String::from_iter(lines.iter().take(TRAILING_LINE_COUNT).map(format_line));
            format!("stdout has extra text after the expected output\n{excerpts}")
        }
        Mismatch::Line { text_line_index, difference } => {
            let (fields, rerun) = (&reference.fields, is_expected_valid.then_some(rerun));
            let location = field::format_location(
                fields,
                outputs,
                *text_line_index,
                difference.column_index,
                rerun,
            );
            format!("stdout differs at {difference}\n{location}")
        }
    };
    match (is_expected_valid, outputs[0]) {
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
    format!(
        "last field printed: {} (a crash or a kill can lose buffered output)\n",
        number.unwrap_or("none")
    )
}
