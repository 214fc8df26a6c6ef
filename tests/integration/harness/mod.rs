//! The golden-file harness, on temp directories of cases. Shell commands replace the programs.
#![cfg(unix)]

mod command;
mod report;
mod selection;
mod update;

use crate::common::golden::{run_suite, settings::Settings};
use crate::common::paths::create_temp_directory;
use std::path::{Path, PathBuf};

const INPUT: &str = "1 2\n*.\n0 0\n";
const OUTPUT: &str = "Field #1:\n*1\n";

/// Creates a root directory with `files` under its `fixtures/`.
fn create_root(name: &str, files: &[(&str, &str)]) -> PathBuf {
    let files = files.iter().map(|(path, contents)| (format!("fixtures/{path}"), contents));
    create_temp_directory(&format!("harness-{name}"), &Vec::from_iter(files))
}

/// Returns the result and the progress log.
fn run_harness(
    root: &Path,
    filter: &str,
    variables: &[(&str, &str)],
) -> (Result<(), String>, String) {
    let get_variable = |name: &str| Some(variables.iter().find(|item| item.0 == name)?.1.into());
    let mut log = String::new();
    let result = Settings::parse(get_variable)
        .and_then(|settings| run_suite(root, &settings, || filter.into(), |text| log += text));
    (result, log)
}
