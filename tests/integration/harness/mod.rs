//! The golden-file harness, on temp directories of cases. It runs the real filter and game, or a
//! shell script where a test needs a faulty program.
#![cfg(unix)]

mod command;
mod isolation;
mod report;
mod selection;
mod timeout;
mod transcript;
mod update;

use crate::common::golden::{run_suite, settings::Settings};
use crate::common::paths::{GAME, create_temp_directory};
use crate::common::{naive, process::decode_text};
use std::path::{Path, PathBuf};

const INPUT: &str = "1 2\n*.\n0 0\n";
const OUTPUT: &str = "Field #1:\n*1\n";

/// Creates a root directory with `files` under its `fixtures/`.
fn create_root(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let files = files.iter().map(|(path, contents)| (format!("fixtures/{path}"), contents));
    create_temp_directory(&format!("harness-{name}"), &Vec::from_iter(files))
}

/// Creates a root directory with one case, whose expected output comes from the naive solver.
fn create_case(name: &str, input: &str) -> PathBuf {
    let output = decode_text(&naive::solve_bytes(input.as_bytes()));
    create_root(name, &[("a.in", input), ("a.out", &output)])
}

/// The final report, and the progress log.
type HarnessOutput = (Result<String, String>, String);

fn run_harness(root: &Path, filter: &str, variables: &[(&str, &str)]) -> HarnessOutput {
    run_harness_with_game(root, filter, GAME, variables)
}

fn run_harness_with_game(
    root: &Path,
    filter: &str,
    game: &str,
    variables: &[(&str, &str)],
) -> HarnessOutput {
    let get_variable = |name: &str| Some(variables.iter().find(|item| item.0 == name)?.1.into());
    let mut log = String::new();
    let result = Settings::parse(get_variable).and_then(|settings| {
        run_suite(root, &settings, || filter.into(), game.as_ref(), |text| log += text)
    });
    (result, log)
}

fn grade_solution(root: &Path, command: &str) -> Result<String, String> {
    run_harness(root, "unused", &[("GOLDEN_COMMAND", command)]).0
}
