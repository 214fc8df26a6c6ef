//! Runs the cases in `fixtures/`. The README describes the `GOLDEN_*` environment variables.

mod common;

use common::golden::{run_suite, settings::Settings};
use common::{compile::compile_project_file, paths::GAME, paths::get_project_path};
use std::io::{Write, stdout};
use std::{env, path::PathBuf, process::ExitCode};

#[test]
fn matches_golden_files() -> ExitCode {
    let get_variable = |name: &str| Some(env::var_os(name)?.to_string_lossy().into_owned());
    let result = Settings::parse(get_variable).and_then(|settings| {
        run_suite(&get_project_path(""), &settings, build_filter, GAME.as_ref(), print_uncaptured)
    });
    let (Ok(report) | Err(report)) = &result;
    print_uncaptured(&format!("{report}\n"));
    // A panic would add a backtrace of the harness to the report.
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Cargo's test build would report a wrong count as a debug assertion, not as a difference.
fn build_filter() -> PathBuf {
    compile_project_file("golden-filter", "rustc -O -A warnings --edition 2024", "src/main.rs")
}

/// Unlike `print!`, this bypasses the test harness's output capture.
fn print_uncaptured(text: &str) {
    stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()).unwrap();
}
