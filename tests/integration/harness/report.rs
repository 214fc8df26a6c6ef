//! The report of each kind of difference.

use super::create_root;
use crate::common::generate::{Layout, format_field};
use crate::common::golden::runner::{Program, Runner};
use crate::common::naive;
use crate::common::process::decode_text;

/// Returns the report for a solution whose stdout is the correct one, edited by `sed_script`.
fn report_edited_output(name: &str, input: &str, sed_script: &str) -> String {
    let output = decode_text(&naive::solve_bytes(input.as_bytes()));
    let root = create_root(name, &[("a.in", input), ("a.out", &output)]);
    let program = Program::Solution(format!("sed '{sed_script}' fixtures/a.out"));
    Runner::new(&root, program).check_case("fixtures/a.in".as_ref()).unwrap_err()
}

const TWO_FIELDS: &str = "1 1\n*\n\n2 3\r\n* . .\r\n\r\n. . .\r\n0 0\n";

#[test]
fn shows_small_field_whole() {
    let expected = r#"stdout differs at line 6, column 2: expected "110\n", found "100\n"
in row 2 of field 2 (2 x 3):
  .in line  input  expected  actual
  5         *..    *10       *10
  7         ...    110       100
             ^      ^         ^
as a new case:
2 3
*..
...
0 0
"#;
    assert_eq!(report_edited_output("small", TWO_FIELDS, "6s/11/10/"), expected);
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
            "expected exit status 0, found 101\nstderr: panicked:\n        reason\n",
        ),
        ("kill -KILL $$", "", None, "expected exit status 0, found signal: 9 (SIGKILL)\n"),
    ] {
        let mut files = vec![("a.in", script), ("a.out", stdout)];
        files.extend(stderr.map(|stderr| ("a.err", stderr)));
        let root = create_root("filter-report", &files);
        let result =
            Runner::new(&root, Program::Filter("sh".into())).check_case("fixtures/a.in".as_ref());
        assert_eq!(result.err().unwrap_or_default(), expected_report, "{script}");
    }
}
