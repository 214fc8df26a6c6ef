//! Which cases run, and which files they need.

use super::{INPUT, OUTPUT, create_root, run_harness};
use crate::common::paths::FILTER;
use std::fs;

fn list_cases(log: &str) -> Vec<&str> {
    log.lines().filter_map(|line| line.strip_prefix("fixtures/")?.split(' ').next()).collect()
}

#[test]
fn finds_cases_recursively_and_fails_incomplete_ones() {
    let names = "a.err b.in c.out d.in d.out week1/e.1.in notes.txt README.md f.in~ \
                 .g.in __MACOSX/._b.in game/._a.txt .old/h.in";
    let root = create_root("discovery", &Vec::from_iter(names.split(' ').map(|name| (name, ""))));
    let (result, log) = run_harness(&root, "true", &[]);
    let expected_prefixes = [
        "fixtures/a.in ... FAILED: cannot read fixtures/a.in",
        "fixtures/b.in ... FAILED: fixtures/b.out is missing; create it with `GOLDEN_UPDATE=1 ",
        "fixtures/c.in ... FAILED: cannot read fixtures/c.in",
        "fixtures/d.in ... ok",
        "fixtures/week1/e.1.in ... FAILED: fixtures/week1/e.1.out is missing",
    ];
    assert_eq!(log.lines().count(), expected_prefixes.len(), "{log}");
    for (line, expected) in log.lines().zip(expected_prefixes) {
        assert!(line.starts_with(expected), "{log}");
    }
    assert!(result.unwrap_err().ends_with("\n1 of 5 cases passed"));
}

#[test]
fn selects_cases_by_path_and_by_command() {
    let transcript = "$ minesweeper-play\nBoard size N, for N x N cells (3 to 10)?\n";
    let mut files = vec![("game/b.txt", transcript), ("b.err", "")];
    files.extend(["a.in", "b.in", "extended/a.in", "week1/a.in"].map(|path| (path, INPUT)));
    files.extend(["a.out", "b.out", "extended/a.out", "week1/a.out"].map(|path| (path, OUTPUT)));
    let root = create_root("selection", &files);
    for (pattern, command, expected) in [
        ("", "", &["a.in", "b.in", "extended/a.in", "week1/a.in"][..]),
        ("a.in", "", &["a.in", "extended/a.in", "week1/a.in"]),
        ("game/", "", &["game/b.txt"]),
        ("", "true", &["a.in", "week1/a.in"]),
        ("week", "true", &["week1/a.in"]),
    ] {
        let variables = [("GOLDEN_CASE", pattern), ("GOLDEN_COMMAND", command)];
        assert_eq!(
            list_cases(&run_harness(&root, FILTER, &variables).1),
            expected,
            "{variables:?}"
        );
    }
}

#[test]
fn fails_if_no_case_is_selected() {
    let root = create_root("no-match", &[("extended/a.in", INPUT), ("extended/a.out", OUTPUT)]);
    for (variables, expected) in [
        // The pattern does not apply to the root's own path.
        (("GOLDEN_CASE", "no-match"), "GOLDEN_CASE=no-match matches no case"),
        (("GOLDEN_COMMAND", "true"), "fixtures/ has no case that GOLDEN_COMMAND runs"),
    ] {
        assert_eq!(run_harness(&root, FILTER, &[variables]).0, Err(expected.into()));
    }
}

#[test]
fn names_expected_file_that_is_not_utf_8() {
    let root = create_root("utf-16", &[("a.in", "")]);
    fs::write(root.join("fixtures/a.out"), b"\xff\xfe").unwrap();
    let report = run_harness(&root, "true", &[]).0.unwrap_err();
    assert!(
        report.contains("fixtures/a.out is not UTF-8; save it as UTF-8, not UTF-16"),
        "{report}"
    );
}
