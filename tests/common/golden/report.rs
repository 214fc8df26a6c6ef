//! Compares a program's result with the expected one, and formats the differences. The first line
//! of each report is a summary.

mod field;

use crate::common::diff::compare_text;
use crate::common::process::{Execution, Limit};
use crate::common::stderr::{format_stderr, label_lines, truncate_stderr};

pub struct Expected<'a> {
    pub stdout: &'a [u8],
    pub stderr: ExpectedStderr,
}

/// The expected exit status is 1 for `Error`, and otherwise 0.
pub enum ExpectedStderr {
    Empty,
    Error(String),
    /// For a solution: stderr is shown only on a failure, and any other status is a crash.
    Ignored,
}

/// `is_solved` runs the program on another input, and returns whether its result is correct.
pub fn check_execution(
    input: &[u8],
    expected: &Expected,
    Execution { output: actual, exceeded_limit }: &Execution,
    is_solved: impl FnOnce(&[u8]) -> bool,
) -> Result<(), String> {
    let (expected_status, expected_stderr) = match &expected.stderr {
        ExpectedStderr::Empty => (0, Some("")),
        ExpectedStderr::Error(message) => (1, Some(message.as_str())),
        ExpectedStderr::Ignored => (0, None),
    };
    let format_stdout_difference = || match compare_text(expected.stdout, &actual.stdout) {
        Ok(()) => String::new(),
        Err(difference) => {
            let outputs = [expected.stdout, &actual.stdout];
            let location = field::format_location(input, outputs, &difference, is_solved);
            format!("stdout differs at {difference}\n{location}")
        }
    };
    let status = actual.status.code().map_or(actual.status.to_string(), |code| code.to_string());
    let status_report = format!("expected exit status {expected_status}, found {status}\n");
    // A kill or a crash truncates stdout, so a difference there is only a symptom.
    let report = match (exceeded_limit, actual.status.code(), expected_stderr) {
        (Some(limit @ Limit::StdoutBytes(_)), ..) => {
            format!("{limit}\n{}", format_stdout_difference())
        }
        (Some(limit), ..) => format!("{limit}\n"),
        (None, Some(0), None) => format_stdout_difference(),
        (None, Some(code @ (0 | 1)), Some(expected_stderr)) => {
            let mut report = if code == expected_status { String::new() } else { status_report };
            report += &format_stdout_difference();
            report += &format_stderr_difference(expected_stderr, &actual.stderr);
            return report.is_empty().ok_or(report);
        }
        _ => format!("crashed: {status_report}{}", format_last_field(&actual.stdout)),
    };
    report.is_empty().ok_or_else(|| report + &format_stderr(&actual.stderr))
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
    format!("last field printed: {} (a crash can lose buffered output)\n", number.unwrap_or("none"))
}
