//! Compares a program's result with the expected one, and formats the differences.

mod field;

use crate::common::diff::compare_text;
use crate::common::process::{LimitExceeded, truncate_stderr};
use std::process::Output;

pub struct Expected<'a> {
    pub stdout: &'a [u8],
    pub stderr: ExpectedStderr,
}

/// The expected exit status is 1 for `Error`, and otherwise 0.
pub enum ExpectedStderr {
    Empty,
    Error(String),
    /// Shown only if something else differs.
    Ignored,
}

pub fn check_output(input: &[u8], expected: &Expected, actual: &Output) -> Result<(), String> {
    let (expected_status, expected_stderr) = match &expected.stderr {
        ExpectedStderr::Empty => (0, Some("")),
        ExpectedStderr::Error(message) => (1, Some(message.as_str())),
        ExpectedStderr::Ignored => (0, None),
    };
    let actual_stderr = truncate_stderr(&actual.stderr);
    let mut report = String::new();
    if actual.status.code() != Some(expected_status) {
        let status =
            actual.status.code().map_or(actual.status.to_string(), |code| code.to_string());
        report += &format!("expected exit status {expected_status}, found {status}\n");
    }
    // A crash truncates stdout, so a difference there is only a symptom.
    if !matches!(actual.status.code(), Some(0 | 1)) {
        return Err(report + &format_unchecked_stderr(&actual_stderr));
    }
    if let Err(difference) = compare_text(expected.stdout, &actual.stdout) {
        report += &format!("stdout differs at {difference}\n");
        report += &field::format_location(input, expected.stdout, &actual.stdout, &difference);
    }
    match expected_stderr {
        Some(expected_stderr) if expected_stderr.as_bytes() != actual.stderr => {
            report += "stderr differs\n";
            report += &format_stderr("  expected: ", expected_stderr);
            report += &format_stderr("  actual:   ", &actual_stderr);
        }
        None if !report.is_empty() => report += &format_unchecked_stderr(&actual_stderr),
        _ => {}
    }
    report.is_empty().ok_or(report)
}

pub fn format_limit_exceeded(error: &LimitExceeded) -> String {
    format!("{error}\n{}", format_unchecked_stderr(&error.stderr))
}

fn format_unchecked_stderr(stderr: &str) -> String {
    if stderr.is_empty() { String::new() } else { format_stderr("stderr: ", stderr) }
}

/// Aligns each line of `text` after `label`. Only otherwise invisible differences are marked.
fn format_stderr(label: &str, text: &str) -> String {
    let text = match text.strip_suffix('\n') {
        Some(lines) => lines.to_string(),
        None if text.is_empty() => "(empty)".into(),
        None => format!("{text} (no final newline)"),
    };
    let line_break = format!("\n{}", " ".repeat(label.len()));
    format!("{label}{}\n", text.replace('\r', "\\r").replace('\n', &line_break))
}
