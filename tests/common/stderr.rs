//! Shortens a program's stderr for a report.

/// Enough for a sanitizer's report up to the variable's name.
const HEAD_LINE_COUNT: usize = 30;
/// Enough for the end of a traceback that follows debug output.
const TAIL_LINE_COUNT: usize = 15;
const MAX_LINE_LENGTH: usize = 500;
/// AddressSanitizer's memory dump and legend follow this. They would fill the retained tail.
const MEMORY_DUMP_HEADING: &str = "Shadow bytes around the buggy address:";

/// Omits lines from the middle, since the cause of a crash may be at either end.
pub fn truncate_stderr(stderr: &[u8]) -> String {
    let text = String::from_utf8_lossy(stderr);
    let text = text.split_once(MEMORY_DUMP_HEADING).map_or(&*text, |(report, _)| report);
    let mut lines = text.split_inclusive('\n');
    let mut result = String::from_iter(lines.by_ref().take(HEAD_LINE_COUNT).map(truncate_line));
    let tail = Vec::from_iter(lines.by_ref().rev().take(TAIL_LINE_COUNT).map(truncate_line));
    if let omitted_count @ 1.. = lines.count() {
        result += &format!("[lines omitted: {omitted_count}]\n");
    }
    result.extend(tail.into_iter().rev());
    result
}

fn truncate_line(line: &str) -> String {
    if line.len() <= MAX_LINE_LENGTH {
        return line.into();
    }
    format!("{}...\n", &line[..line.floor_char_boundary(MAX_LINE_LENGTH)])
}

/// Returns the truncated `stderr` with a label, or nothing if it is empty.
pub fn format_stderr(stderr: &[u8]) -> String {
    if stderr.is_empty() {
        String::new()
    } else {
        label_lines("stderr: ", &truncate_stderr(stderr))
    }
}

/// Aligns each line of `text` after `label`. Only otherwise invisible differences are marked.
pub fn label_lines(label: &str, text: &str) -> String {
    let text = match text.strip_suffix('\n') {
        Some(lines) => lines.to_string(),
        None if text.is_empty() => "(empty)".into(),
        None => format!("{text} (no final newline)"),
    };
    let line_break = format!("\n{}", " ".repeat(label.len()));
    format!("{label}{}\n", text.replace('\r', "\\r").replace('\n', &line_break))
}
