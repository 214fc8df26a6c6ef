//! `GOLDEN_COMMAND`: the verdict on a solution.

use super::{INPUT, OUTPUT, create_root, grade_solution, run_harness};
use crate::common::generate::{Layout, format_field};
use std::fs;

#[test]
fn requires_matching_stdout_and_status_0() {
    let root = create_root("command", &[("a.in", INPUT), ("a.out", OUTPUT)]);
    for (command, expected_report) in [
        ("cat fixtures/a.out", None),
        ("printf 'Field #1:\\n'; sed -n '2s/[.]/1/p'", None),
        ("cat fixtures/a.out; yes | head -c 5000000 >&2", None),
        ("test -f /dev/stdin && test -f /dev/stdout && cat fixtures/a.out", None),
        (r"printf 'Field #1:\r\n*1\r\n'", None),
        (r"printf 'Field #1:\r*1\r'", Some("only in whitespace")),
        (r"printf 'Field #1:\r\r\n*1\n'", Some("only in whitespace")),
        ("cat fixtures/a.out; exit 1", Some("expected exit status 0, found 1\n")),
        ("cat fixtures/a.out; echo; echo debug >&2", Some("found \"\\n\"\nstderr: debug\n")),
        ("sed 2s/1/0/ fixtures/a.out", Some("in row 1 of field 1")),
        ("true", Some("stdout is empty")),
        ("yes", Some("exceeded the stdout limit")),
        ("yes >&2", Some("exceeded the stderr limit")),
        ("trap '' PIPE; while :; do printf %9999s; done", Some("exceeded the stdout limit")),
    ] {
        match (grade_solution(&root, command), expected_report) {
            (Err(report), Some(expected)) => {
                assert!(report.contains(expected), "{command}: {report}")
            }
            (result, expected) => {
                assert!(result.is_ok() && expected.is_none(), "{command}: {result:?}")
            }
        }
    }
}

#[test]
fn gives_solution_judge_input() {
    for input in ["1 2\r\n*.\r\n0 0\r\n", "\u{feff}\n01\t2 \r* .", "1 2\n\n*.\n0 0\nnotes\n"] {
        let root = create_root("judge-input", &[("a.in", input), ("a.out", OUTPUT)]);
        assert!(grade_solution(&root, "cat > stdin; cat fixtures/a.out").is_ok());
        assert_eq!(fs::read_to_string(root.join("stdin")).unwrap(), INPUT, "{input:?}");
        assert!(grade_solution(&root, "true").is_err());
    }
}

#[test]
fn stops_before_grading_if_case_has_no_judge_format() {
    let format_size = |row_count: usize, column_count: usize| {
        "1 1\n*\n".to_string() + &format_field(row_count, column_count, Layout::STANDARD, || false)
    };
    let side_error = "fixtures/b.in: field 2 has a side over 100, the problem's limit; \
                      move the case to fixtures/extended/";
    let invalid_error = "fixtures/b.in:2: the input is invalid, and the case has no .err file; \
                         correct it, or move the case to fixtures/invalid/ and run an update";
    for (input, expected) in [
        (format_size(101, 1), side_error),
        (format_size(1, 101), side_error),
        ("1 2\n*\n".into(), invalid_error),
    ] {
        let largest = format_size(100, 100);
        let files = [("a.in", &*largest), ("a.out", ""), ("b.in", &input), ("b.out", "")];
        let root = create_root("no-judge-format", &files);
        let actual = run_harness(&root, "unused", &[("GOLDEN_COMMAND", "true")]);
        assert_eq!(actual, (Err(expected.into()), String::new()));
    }
}

#[test]
fn names_command_that_cannot_start_once() {
    let root = create_root("start", &[("a.in", ""), ("a.out", ""), ("b.in", ""), ("b.out", "")]);
    for command in ["./missing --fast", "fixtures/a.in"] {
        let report = grade_solution(&root, command).unwrap_err();
        let expected = format!("cannot start GOLDEN_COMMAND `{command}`");
        assert_eq!(report.matches(&expected).count(), 1, "{report}");
        assert!(report.ends_with("\n0 of 2 cases passed (1 skipped)"), "{report}");
    }
}
