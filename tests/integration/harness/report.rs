//! The report of each kind of difference.

use super::{INPUT, create_case, create_root, run_harness};
use crate::common::generate::{Layout, format_field};
use crate::common::golden::runner::{Program, Runner};
use crate::common::paths::FILTER;

/// Returns the report for the solution `command`, on a case with `input`.
fn report_solution(name: &str, input: &str, command: &str) -> String {
    let root = create_case(name, input);
    let program = Program::Solution(command.into());
    Runner::new(&root, program).check_case("fixtures/a.in".as_ref()).unwrap_err()
}

/// Returns the report for a solution whose stdout is the filter's, edited by `sed_script`.
fn report_edited_output(name: &str, input: &str, sed_script: &str) -> String {
    report_solution(name, input, &format!("'{FILTER}' | sed '{sed_script}'"))
}

const TWO_FIELDS: &str = "1 1\n*\n\n2 3\r\n* . .\r\n\r\n. . .\r\n0 0\n";
const NO_FIELD: &str = "last field printed: none (buffered output may be lost)\n";
const TRAILING_TEXT: &str = "stdout has extra text after the expected output\n";

#[test]
fn shows_small_field_whole() {
    let expected = r#"stdout differs at line 6, column 2: expected "110\n", found "100\n"
in row 2 of field 2 (2 x 3):
  .in line  input  expected  actual
  5         *..    *10       *10
  7         ...    110       100
             ^      ^         ^
the field also fails alone, as a new case:
2 3
*..
...
0 0
"#;
    assert_eq!(report_edited_output("small", TWO_FIELDS, "s/110/100/"), expected);
}

#[test]
fn shows_cells_around_difference_in_large_field() {
    let input = format_field(100, 100, Layout::STANDARD, || false);
    let report = report_edited_output("large", &input, "51s/0/1/96");
    let expected = r#"stdout differs at line 51, column 96: expected "000000000000000\n", found "000000000010000\n"
in row 50 of field 1 (100 x 100), from column 86:
  .in line  input            expected         actual
  49        ...............  000000000000000  000000000000000
  50        ...............  000000000000000  000000000000000
  51        ...............  000000000000000  000000000010000
                      ^                ^                ^
  52        ...............  000000000000000  000000000000000
  53        ...............  000000000000000  000000000000000
the field also fails alone
"#;
    assert_eq!(report, expected);
}

#[test]
fn locates_first_difference_that_is_not_whitespace() {
    for (sed_script, line_number, location) in [
        ("1s/#//", 1, "in the heading of field 1"),
        ("4s/2/1/", 4, "in the heading of field 2"),
        ("2p", 3, "in the heading of field 2"),
        ("3,$d", 4, "in the heading of field 2"),
        ("5,$d", 5, "in row 1 of field 2 (2 x 3):"),
        ("$s/$/0/", 6, "in row 2 of field 2 (2 x 3):"),
        ("3d; 6s/1/2/", 5, "in row 2 of field 2 (2 x 3):"),
        ("6s/1/2/; s/$/ /; G", 11, "in row 2 of field 2 (2 x 3):"),
    ] {
        let report = report_edited_output("location", TWO_FIELDS, sed_script);
        assert!(report.starts_with(&format!("stdout differs at line {line_number},")), "{report}");
        assert_eq!(report.lines().nth(1), Some(location), "{report}");
        assert_eq!(report.contains("alone"), location.contains("row"), "{report}");
    }
}

#[test]
fn reports_whitespace_without_table_or_rerun() {
    for (sed_script, expected) in [
        ("1s/#/# /", r#"line 1, column 8: expected "Field #1:\n", found "Field # 1:\n""#),
        ("2s/$/ /", r#"line 2, column 2: expected "*\n", found "* \n""#),
        ("3d", r#"line 3, column 1: expected "\n", found "Field #2:\n""#),
        ("5{N;s/\\n//;}", r#"line 5, column 4: expected "*10\n", found "*10110\n""#),
        ("$G", r#"line 7, column 1: expected the end of the output, found "\n""#),
    ] {
        let expected = format!("stdout differs only in whitespace, at {expected}\n");
        assert_eq!(report_edited_output("whitespace", TWO_FIELDS, sed_script), expected);
    }
}

#[test]
fn reports_empty_stdout_and_trailing_text() {
    let format_report = |lines: &str| format!("{TRAILING_TEXT}{lines}");
    for (input, command, expected) in [
        (INPUT, "true", "stdout is empty\n".into()),
        (
            INPUT,
            r"cat fixtures/a.out; printf '\nField #2:\n'",
            format_report("  \"Field #2:\\n\"\n"),
        ),
        (
            TWO_FIELDS,
            "sed 3d fixtures/a.out; printf 'Time: 0.01 s'",
            format_report("  \"Time: 0.01 s\"\n"),
        ),
        (
            "0 0\n",
            "echo 'Field #1:'",
            format_report("  \"Field #1:\\n\"\nno output is expected for this input\n"),
        ),
    ] {
        assert_eq!(report_solution("trailing-text", input, command), expected);
    }
}

#[test]
fn offers_no_case_if_field_passes_alone() {
    let state_cause = "state from an earlier field";
    for (sed_script, cause) in [
        ("6s/11/10/", state_cause),
        ("6s/11/10/; s/$/ /; $G", state_cause),
        ("6s/11/10/; ${p;s/.*/Time/;}", state_cause),
        ("2{$!s/[*]/0/;}", "the input after the field"),
    ] {
        let report = report_edited_output("alone", TWO_FIELDS, sed_script);
        let expected = format!("\nthe field passes alone, so the cause is probably {cause}\n");
        assert!(report.ends_with(&expected) && !report.contains("new case"), "{report}");
    }
}

#[test]
fn names_wrong_expected_file_as_cause() {
    for output in ["Field #1:\n*2\n", "Field #1:\n*1", "Field #1:\n", "Field #1:\n*1\n00\n", ""] {
        let root = create_root("wrong-out", &[("a.in", INPUT), ("a.out", output)]);
        let report = run_harness(&root, FILTER, &[]).0.unwrap_err();
        assert!(report.contains("\nthe .out file is probably wrong"), "{report}");
        assert!(!report.contains("alone"), "{report}");
    }
}

#[test]
fn reports_progress_after_failure_status_or_timeout() {
    let format_last_field = |number: &str| NO_FIELD.replace("none", number);
    for (sed_script, status, progress) in [
        ("d", 1, format_last_field("none")),
        ("4,$d", 1, format_last_field("1")),
        ("6d", 139, format_last_field("2")),
        ("", 3, "stdout is complete and correct\n".into()),
        ("$G", 3, "stdout is complete, but differs in whitespace\n".into()),
    ] {
        let command = format!("sed '{sed_script}' fixtures/a.out; echo trace >&2");
        let prefix = if progress.starts_with("last field") { "crashed: " } else { "" };
        let expected =
            format!("{prefix}expected exit status 0, found {status}\n{progress}stderr: trace\n");
        let actual = report_solution("progress", TWO_FIELDS, &format!("{command}; exit {status}"));
        assert_eq!(actual, expected);

        let root = create_case("progress", TWO_FIELDS);
        let variables =
            [("GOLDEN_COMMAND", &*format!("{command}; sleep 600")), ("GOLDEN_TIMEOUT", "1")];
        let report = run_harness(&root, "unused", &variables).0.unwrap_err();
        assert!(report.contains(&format!("(1s); process killed\n{progress}")), "{report}");
    }
}

#[test]
fn shows_first_difference_after_stdout_limit() {
    let lines = "  \"Field #2:\\n\"\n".repeat(3);
    let expected = format!(
        "exceeded the stdout limit (1000055 bytes); process killed\n{TRAILING_TEXT}{lines}"
    );
    assert_eq!(report_solution("loop", INPUT, "cat fixtures/a.out; yes 'Field #2:'"), expected);
}

#[test]
fn keeps_first_and_last_lines_of_long_stderr() {
    let list_stderr_lines = |script: &str| {
        let report = report_solution("stderr", INPUT, &format!("({script}) >&2; exit 1"));
        Vec::from_iter(report.lines().skip(2).map(|line| line["stderr: ".len()..].to_string()))
    };
    let list_numbers =
        |first: u32, last: u32| Vec::from_iter((first..=last).map(|number| number.to_string()));
    assert_eq!(list_stderr_lines("seq 45"), list_numbers(1, 45));
    let expected =
        [list_numbers(1, 30), vec!["[lines omitted: 955]".into()], list_numbers(986, 1000)];
    assert_eq!(list_stderr_lines("seq 1000"), expected.concat());
    assert_eq!(list_stderr_lines("printf %09999d 0"), ["0".repeat(500) + "..."]);
}

#[test]
#[ignore = "needs a C compiler with AddressSanitizer"]
fn keeps_variable_name_in_sanitizer_report() {
    let source = "int main(int count) { char grid[100][100]; return grid[99][99 + count]; }";
    let build = format!("echo '{source}' | cc -w -g -fsanitize=address -x c - -o solution");
    for debug_line_count in [0, 1000] {
        let command = format!("{build}; seq {debug_line_count} >&2; ./solution");
        let report = report_solution("sanitizer", INPUT, &command);
        assert!(report.contains("'grid'") && !report.contains("legend"), "{report}");
    }
}

#[test]
fn shows_only_first_failure_in_full() {
    let files =
        [("a.in", "true"), ("b.in", "echo b >&2"), ("c.in", "echo c >&2"), ("game/d.txt", "")];
    let root = create_root(
        "summary",
        &[&files[..], &[("a.out", ""), ("b.out", ""), ("c.out", "")]].concat(),
    );
    let expected_log = "\
fixtures/a.in ... ok
fixtures/b.in ... FAILED: stderr differs
fixtures/c.in ... FAILED: stderr differs
Skipping the game's transcripts, because a filter case failed.
";
    let expected_report = "
fixtures/b.in: stderr differs
  expected: (empty)
  actual:   b

To see another failure in full, select it: GOLDEN_CASE=fixtures/c.in
1 of 4 cases passed (1 skipped)";
    assert_eq!(run_harness(&root, "sh", &[]), (Err(expected_report.into()), expected_log.into()));
    let report = run_harness(&root, "sh", &[("GOLDEN_CASE", "fixtures/c.in")]).0.unwrap_err();
    assert!(report.ends_with("  actual:   c\n\n0 of 1 cases passed"), "{report}");
}

/// `sh` replaces the filter, so each input is a script. An empty report is a pass.
#[test]
fn compares_status_stdout_and_stderr_of_filter() {
    let format_stderr_report = |expected: &str, actual: &str| {
        format!("stderr differs\n  expected: {expected}\n  actual:   {actual}\n")
    };
    for (script, stdout, stderr, expected_report) in [
        ("echo a", "a\n", None, ""),
        ("echo a; echo no >&2; exit 1", "\u{feff}a\r\n", Some("\u{feff}no\r\n"), ""),
        ("echo no >&2", "", Some("no\n"), "expected exit status 1, found 0\n"),
        ("exit 1", "", None, "expected exit status 0, found 1\n"),
        ("echo no >&2", "", None, &format_stderr_report("(empty)", "no")),
        (
            r#"echo "'a'" >&2; exit 1"#,
            "",
            Some("\"\\x\"\n"),
            &format_stderr_report(r#""\x""#, "'a'"),
        ),
        (r"printf 'no\r\n' >&2; exit 1", "", Some("no\r\n"), &format_stderr_report("no", r"no\r")),
        (
            "printf no >&2; exit 1",
            "",
            Some("no\n"),
            &format_stderr_report("no", "no (no final newline)"),
        ),
        (
            r"printf 'a\r\n'",
            "a\r\n",
            None,
            "stdout differs only in whitespace, at line 1, column 2: expected \"a\\n\", found \"a\\r\\n\"\n\
             the .out file is probably wrong: the reference solver disagrees\n",
        ),
        (
            r"printf 'panicked:\nreason\n' >&2; exit 101",
            "a\n",
            None,
            &format!(
                "crashed: expected exit status 0, found 101\n{NO_FIELD}stderr: panicked:\n        reason\n"
            ),
        ),
        (
            "kill -KILL $$",
            "a\n",
            None,
            &format!("crashed: expected exit status 0, found signal: 9 (SIGKILL)\n{NO_FIELD}"),
        ),
    ] {
        let mut files = vec![("a.in", script), ("a.out", stdout)];
        files.extend(stderr.map(|stderr| ("a.err", stderr)));
        let root = create_root("filter-report", &files);
        let result =
            Runner::new(&root, Program::Filter("sh".into())).check_case("fixtures/a.in".as_ref());
        assert_eq!(result.err().unwrap_or_default(), expected_report, "{script}");
    }
}
