//! The filter as a process: arguments, pipes, failures and memory.

use crate::common::golden::discovery::read_expected;
use crate::common::paths::{FILTER, get_project_path};
use crate::common::pipes::{spawn_piped, supervise_child};
use crate::common::process::{Limits, TIMEOUT, read_up_to, run_with_limits};
use crate::common::process::{decode_text, expect_error, expect_success};
use std::process::{Child, Command, Output};
use std::{io::Write, path::Path};

const SAMPLE: &[u8] = include_bytes!("../../../fixtures/01-sample.in");

fn read_sample_output() -> String {
    read_expected(&get_project_path(""), "fixtures/01-sample.out".as_ref()).unwrap()
}

fn get_limits() -> Limits {
    Limits::scale_to_input(SAMPLE, TIMEOUT)
}

fn run_filter(arguments: &[&str], input: &[u8]) -> Output {
    let mut command = Command::new(FILTER);
    run_with_limits(command.args(arguments).current_dir(get_project_path("")), input, get_limits())
        .into_result()
        .unwrap()
}

/// Writes `prefix`, and then `repeated` until the filter closes its stdin.
fn write_until_closed(mut child: Child, prefix: &str, repeated: &str) -> Output {
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(prefix.as_bytes()).unwrap();
    supervise_child(
        child,
        get_limits(),
        move || while stdin.write_all(repeated.as_bytes()).is_ok() {},
    )
    .0
    .unwrap()
}

#[test]
fn reads_stdin_or_file() {
    assert_eq!(expect_success(run_filter(&[], SAMPLE)), read_sample_output());
    assert_eq!(expect_success(run_filter(&["-"], SAMPLE)), read_sample_output());
    assert_eq!(expect_success(run_filter(&["fixtures/01-sample.in"], b"")), read_sample_output());
}

#[test]
fn names_file_in_error() {
    let path = "fixtures/invalid/01-short-row.in";
    let message = read_expected(&get_project_path(""), &Path::new(path).with_extension("err"))
        .unwrap()
        .replace("<stdin>", path);
    assert_eq!(expect_error(run_filter(&[path], b""), 1), message.trim_end());
}

#[test]
fn shows_format_and_example_in_help() {
    for arguments in [&["-h"][..], &["--help"], &["a.in", "--help"]] {
        let help = expect_success(run_filter(arguments, b""));
        assert!(help.starts_with("Usage: minesweeper [FILE]\n"), "{help}");
        assert!(help.contains("ROWS COLUMNS") && help.contains("Field #1:"), "{help}");
    }
}

#[test]
fn states_actual_side_limit_in_help() {
    let help = expect_success(run_filter(&["--help"], b""));
    let limit = help.split("(1 to ").nth(1).and_then(|rest| rest.split(' ').next()?.parse().ok());
    let limit: usize = limit.expect("the help text contains a side limit");
    let run_with_width =
        |side| run_filter(&[], format!("1 {side}\n{}", ".".repeat(side)).as_bytes()).status;
    assert!(
        run_with_width(limit).success() && !run_with_width(limit + 1).success(),
        "the limit is not {limit}"
    );
}

#[test]
fn prints_package_version() {
    for option in ["-V", "--version"] {
        let expected = format!("minesweeper {}\n", env!("CARGO_PKG_VERSION"));
        assert_eq!(expect_success(run_filter(&[option], b"")), expected);
    }
}

#[test]
fn exits_2_on_usage_error() {
    for (arguments, message) in [
        (&["--fast"][..], "unknown option \"--fast\""),
        (&["--check", "a.in"], "unknown option \"--check\""),
        (&["-o", "x", "a.in"], "unknown option \"-o\""),
        (&["a.in", "b.in", "-o"], "unknown option \"-o\""),
        (&["a.in", "b.in"], "unexpected second argument \"b.in\""),
        (&["a.in", "--", "-h"], "unexpected second argument \"-h\""),
    ] {
        let expected = format!("minesweeper: {message}; try 'minesweeper --help'");
        assert_eq!(expect_error(run_filter(arguments, SAMPLE), 2), expected);
    }
}

#[test]
fn ends_options_at_double_dash() {
    assert_eq!(expect_success(run_filter(&["--"], SAMPLE)), read_sample_output());
    assert_eq!(
        expect_success(run_filter(&["--", "fixtures/01-sample.in"], b"")),
        read_sample_output()
    );
    let message = expect_error(run_filter(&["--", "--help"], b""), 1);
    assert!(message.starts_with("minesweeper: --help: cannot read: "), "{message}");
}

#[test]
fn exits_1_on_unreadable_file() {
    for (path, escaped) in [("missing.in", "missing.in"), ("src", "src"), ("a\nb", "a\\nb")] {
        let message = expect_error(run_filter(&[path], b""), 1);
        assert!(
            message.starts_with(&format!("minesweeper: {escaped}: cannot read: ")),
            "{message}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn exits_1_on_full_disk() {
    for argument in ["--help".into(), "--version".into(), get_project_path("fixtures/01-sample.in")]
    {
        let full_device = std::fs::File::create("/dev/full").unwrap();
        let mut command = Command::new(FILTER);
        command.arg(argument).stdout(full_device).stderr(std::process::Stdio::piped());
        let output = supervise_child(command.spawn().unwrap(), get_limits(), || ()).0.unwrap();
        assert!(
            expect_error(output, 1).starts_with("minesweeper: cannot write the output: No space")
        );
    }
}

#[test]
fn exits_0_on_broken_pipe() {
    let mut child = spawn_piped(&mut Command::new(FILTER));
    drop(child.stdout.take());
    assert_eq!(expect_success(write_until_closed(child, "", "1 1\n*\n")), "");
}

#[test]
fn flushes_each_field_and_stops_at_terminator() {
    let steps = [
        ("1 2\n*.\n", "Field #1:\n*1\n"),
        ("2 2\n. .\n. *\n", "\nField #2:\n11\n1*\n"),
        ("0 0\n", ""),
    ];
    for line_end in ["\n", "\r\n", "\r"] {
        let mut child = spawn_piped(&mut Command::new(FILTER));
        // Both pipes stay open until the filter exits, as a terminal would.
        let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let mut read_stdout = |length: usize| decode_text(&read_up_to(&mut stdout, length));
        let (result, actual) = supervise_child(child, get_limits(), || {
            steps.map(|(input, expected)| {
                let _ = stdin.write_all(input.replace('\n', line_end).as_bytes());
                read_stdout(expected.len())
            })
        });
        let remaining_output = result.map(expect_success);
        assert_eq!(actual, steps.map(|(_, expected)| expected), "stdout differs after a flush");
        assert_eq!(remaining_output.map(|_| read_stdout(100)), Ok("".into()));
    }
}

#[test]
fn rejects_unbounded_row_or_number() {
    let format_size_error = |line: &str| {
        let example = "such as \"3 5\" (rows and columns, 1 to 1000 each)";
        format!("1: expected a size line {example}, but found \"{line}\"...")
    };
    for (prefix, repeated, message) in [
        ("1 3\n", ".", "2: row 1 of field 1 has over 1000 cells, but its size line says 3"),
        ("1 3\n", ".  ", "2: row 1 of field 1 has over 1000 cells, but its size line says 3"),
        ("", "9", &format_size_error(&"9".repeat(30))),
        ("1 ", "0", &format_size_error(&format!("1 {}", "0".repeat(28)))),
    ] {
        let output = write_until_closed(spawn_piped(&mut Command::new(FILTER)), prefix, repeated);
        assert_eq!(expect_error(output, 1), format!("minesweeper: <stdin>:{message}"));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn stays_within_memory_limits() {
    use crate::common::generate::{Layout, Random};
    for (side, field_count, limit_kib) in
        [(1, 1_000_000, 4096), (100, 2000, 4096), (1000, 20, 8192)]
    {
        let input =
            Random::new(1).generate_field(side, side, 20, Layout::STANDARD).repeat(field_count);
        let expected = crate::common::naive::solve_bytes(input.as_bytes());
        let peak_kib =
            crate::common::memory::measure_peak_kib(FILTER.as_ref(), input.as_bytes(), &expected)
                .unwrap_or_else(|message| panic!("fields of {side} x {side}: {message}"));
        assert!(peak_kib <= limit_kib, "{peak_kib} KiB for fields of {side} x {side}");
    }
}
