//! The report of each kind of difference.

use super::{INPUT, create_root, run_harness};
use crate::common::generate::{Layout, format_field};
use crate::common::golden::runner::{Program, Runner};
use crate::common::{naive, paths::FILTER, process::decode_text};

/// Returns the report for the solution `command`, on a case with `input`.
fn report_solution(name: &str, input: &str, command: &str) -> String {
    let output = decode_text(&naive::solve_bytes(input.as_bytes()));
    let root = create_root(name, &[("a.in", input), ("a.out", &output)]);
    let program = Program::Solution(command.into());
    Runner::new(&root, program).check_case("fixtures/a.in".as_ref()).unwrap_err()
}

/// Returns the report for a solution whose stdout is the filter's, edited by `sed_script`.
fn report_edited_output(name: &str, input: &str, sed_script: &str) -> String {
    report_solution(name, input, &format!("'{FILTER}' | sed '{sed_script}'"))
}

const TWO_FIELDS: &str = "1 1\n*\n\n2 3\r\n* . .\r\n\r\n. . .\r\n0 0\n";
const NO_FIELD: &str = "last field printed: none (a crash can lose buffered output)\n";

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
fn locates_each_kind_of_difference() {
    for (sed_script, expected) in [
        ("1s/#/# /", "in the heading of field 1"),
        ("4s/2/1/", "in the heading of field 2"),
        ("3d", "in the blank line between fields 1 and 2"),
        ("$G", "after the last field (field 2)"),
        ("2s/$/ /", "in row 1 of field 1 (1 x 1):"),
        ("5,$d", "in row 1 of field 2 (2 x 3):"),
    ] {
        let report = report_edited_output("location", TWO_FIELDS, sed_script);
        assert_eq!(report.lines().nth(1), Some(expected), "{report}");
    }
}

#[test]
fn offers_no_case_if_field_passes_alone() {
    let state_cause = "state from an earlier field, or the field's number";
    for (sed_script, cause) in [
        ("6s/11/10/", state_cause),
        ("s/#2/#1/", state_cause),
        ("2{$!s/[*]/0/;}", "whitespace, or the input after the field"),
    ] {
        let report = report_edited_output("alone", TWO_FIELDS, sed_script);
        let expected = format!("\nthe field passes alone, so the cause is probably {cause}\n");
        assert!(report.ends_with(&expected) && !report.contains("new case"), "{report}");
    }
}

#[test]
fn names_wrong_expected_file_as_cause() {
    let root = create_root("wrong-out", &[("a.in", INPUT), ("a.out", "Field #1:\n*2\n")]);
    let report = run_harness(&root, FILTER, &[]).0.unwrap_err();
    assert!(report.contains("\nthe .out file is probably wrong"), "{report}");
}

#[test]
fn reports_crash_of_solution_without_difference() {
    let format_last_field = |number: &str| NO_FIELD.replace("none", number);
    for (line_count, status, last_field) in [(0, 1, "none"), (3, 1, "1"), (5, 139, "2")] {
        let command =
            format!("sed '{},$d' fixtures/a.out; echo trace >&2; exit {status}", line_count + 1);
        let expected = format!(
            "crashed: expected exit status 0, found {status}\n{}stderr: trace\n",
            format_last_field(last_field)
        );
        assert_eq!(report_solution("crash", TWO_FIELDS, &command), expected);
    }
}

#[test]
fn shows_first_difference_after_stdout_limit() {
    let expected = r#"exceeded the stdout limit (1000055 bytes); process killed
stdout differs at line 3, column 1: expected the end of the output, found "Field #2:\n"
after the last field (field 1)
"#;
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
            "stdout differs at line 1, column 2: expected \"a\\n\", found \"a\\r\\n\"\n\
             the input has no complete field\n",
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
            "",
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
