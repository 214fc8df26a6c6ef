//! `GOLDEN_UPDATE`.

use super::{INPUT, OUTPUT, create_root, run_harness};
use crate::common::golden::discovery::read_expected;
use crate::common::paths::{FILTER, get_project_path};
use std::{fs, os::unix::fs::symlink, path::Path};

const UPDATE: &[(&str, &str)] = &[("GOLDEN_UPDATE", "1")];
const INVALID_INPUT: &str = "1 2\n*.\n1 2\n*\n";
const ERROR: &str =
    "minesweeper: <stdin>:4: row 1 of field 2 has 1 cell, but its size line says 2\n";

fn read_fixture(root: &Path, name: &str) -> Option<String> {
    fs::read_to_string(root.join("fixtures").join(name)).ok()
}

#[test]
fn writes_and_lists_only_missing_or_stale_files() {
    let windows_output = "\u{feff}Field #1:\r\n*1\r\n";
    let inputs = [("a.in", INPUT), ("b.in", INPUT), ("c.in", INPUT), ("d.in", INVALID_INPUT)];
    let outputs = [("b.out", "stale"), ("c.out", windows_output), ("d.err", "stale")];
    let root = create_root("update", &[&inputs[..], &outputs].concat());
    let (result, log) = run_harness(&root, FILTER, UPDATE);
    assert_eq!(result, Ok("4 of 4 cases passed".into()));
    let written =
        Vec::from_iter(log.split(" ... ").filter_map(|text| text.strip_prefix("wrote fixtures/")));
    assert_eq!(written, ["a.out", "b.out", "d.out", "d.err"]);
    let outputs = [
        ("a.out", OUTPUT),
        ("b.out", OUTPUT),
        ("c.out", windows_output),
        ("d.out", OUTPUT),
        ("d.err", ERROR),
    ];
    for (name, expected) in inputs.into_iter().chain(outputs) {
        assert_eq!(read_fixture(&root, name).as_deref(), Some(expected), "{name}");
    }
}

#[test]
fn creates_error_file_only_in_invalid_directory() {
    for (name, is_written) in [
        ("a", false),
        ("extended/a", false),
        ("invalid-2/a", false),
        ("invalid/a", true),
        ("invalid/b/a", true),
    ] {
        let [input, output, error] =
            ["in", "out", "err"].map(|extension| format!("{name}.{extension}"));
        let root = create_root("typo", &[(&input, INVALID_INPUT), (&output, "previous")]);
        let (result, log) = run_harness(&root, FILTER, UPDATE);
        assert_eq!(result.is_ok(), is_written, "{log}");
        assert_eq!(log.ends_with(&format!("FAILED: not updated: {ERROR}")), !is_written, "{log}");
        let expected = if is_written { OUTPUT } else { "previous" };
        assert_eq!(read_fixture(&root, &output).as_deref(), Some(expected));
        assert_eq!(read_fixture(&root, &error).as_deref(), is_written.then_some(ERROR));
    }
}

#[test]
fn writes_nothing_for_other_value_or_with_command() {
    let root = create_root("no-update", &[("a.in", INPUT)]);
    for (value, expected) in [
        ("", "fixtures/a.out is missing"),
        ("0", "fixtures/a.out is missing"),
        ("true", "GOLDEN_UPDATE must be 0 or 1, but is \"true\""),
        ("11", "GOLDEN_UPDATE must be 0 or 1, but is \"11\""),
    ] {
        let report = run_harness(&root, FILTER, &[("GOLDEN_UPDATE", value)]).0.unwrap_err();
        assert!(report.contains(expected), "{report}");
    }
    let report = run_harness(&root, FILTER, &[UPDATE[0], ("GOLDEN_COMMAND", "cat")]).0.unwrap_err();
    assert!(
        report.starts_with("GOLDEN_UPDATE=1 cannot be combined with GOLDEN_COMMAND"),
        "{report}"
    );
    assert_eq!(read_fixture(&root, "a.out"), None);
}

/// With `sh` as the filter, the input is a script, which the reference solver rejects at line 1.
#[test]
fn fails_wrong_filter_during_and_after_update() {
    for (filter, input, expected_stdout) in [
        ("cat", INPUT, Some(OUTPUT)),
        ("false", INPUT, Some(OUTPUT)),
        ("true", "invalid", None),
        ("sh", "echo 'minesweeper: <stdin>:11: wrong line' >&2; exit 1", None),
        ("sh", "echo 'minesweeper: <stdin>:1: wrong status' >&2", None),
    ] {
        let root = create_root("wrong-filter", &[("invalid/a.in", input)]);
        for variables in [UPDATE, &[]] {
            assert!(run_harness(&root, filter, variables).0.is_err(), "{filter} on {input:?}");
        }
        assert_eq!(read_fixture(&root, "invalid/a.out").as_deref(), expected_stdout);
        assert_eq!(read_fixture(&root, "invalid/a.err"), None);
    }
}

#[test]
fn reports_error_file_of_valid_input() {
    let root = create_root("stale-error", &[("a.in", INPUT), ("a.err", "stale")]);
    let report = run_harness(&root, FILTER, UPDATE).0.unwrap_err();
    assert!(report.contains("accepts the input, so delete fixtures/a.err"), "{report}");
}

#[test]
fn records_transcript_from_its_input_lines() {
    let path = "fixtures/game/01-questions.txt";
    let expected = read_expected(&get_project_path(""), path.as_ref()).unwrap();
    let input_lines = expected.split_inclusive('\n').filter(|line| line.starts_with(['$', '>']));
    let root = create_root("transcript", &[("game/a.txt", &String::from_iter(input_lines))]);
    assert!(run_harness(&root, FILTER, &[]).0.is_err());
    let log = "fixtures/game/a.txt ... wrote fixtures/game/a.txt ... ok\n";
    assert_eq!(run_harness(&root, FILTER, UPDATE), (Ok("1 of 1 cases passed".into()), log.into()));
    assert_eq!(read_fixture(&root, "game/a.txt"), Some(expected));
    assert_eq!(run_harness(&root, FILTER, UPDATE).1, "fixtures/game/a.txt ... ok\n");
}

#[test]
#[cfg(target_os = "linux")]
fn keeps_transcript_on_failed_write() {
    let transcript = "$ minesweeper-play\n> quit\n";
    let root = create_root("failed-write", &[("game/a.txt", transcript)]);
    let temp_path = root.join("fixtures/game/.a.txt.tmp");
    symlink("/dev/full", &temp_path).unwrap();
    let report = run_harness(&root, FILTER, UPDATE).0.unwrap_err();
    assert!(report.contains("cannot write fixtures/game/a.txt: No space"), "{report}");
    assert_eq!(read_fixture(&root, "game/a.txt").as_deref(), Some(transcript));
    assert!(!temp_path.exists());
}

#[test]
fn writes_through_symbolic_link() {
    let root = create_root("link", &[("a.in", INPUT), ("target", "stale")]);
    symlink("target", root.join("fixtures/a.out")).unwrap();
    run_harness(&root, FILTER, UPDATE).0.unwrap();
    assert_eq!(read_fixture(&root, "target").as_deref(), Some(OUTPUT));
}
