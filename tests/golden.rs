//! Runs the cases in `fixtures/`. The README describes the `GOLDEN_*` environment variables.

mod common;

use common::golden::{run_suite, settings::Settings};
use common::{compile::compile_project_file, paths::GAME, paths::get_project_path};
use std::io::{Write, stdout};
use std::process::{self, ExitCode};
use std::{env, fs, path::PathBuf};

#[test]
fn matches_golden_files() -> ExitCode {
    let get_variable = |name: &str| Some(env::var_os(name)?.to_string_lossy().into_owned());
    let mut filter = None;
    let result = Settings::parse(get_variable).and_then(|settings| {
        let build_filter = || filter.insert(compile_filter()).clone();
        run_suite(&get_project_path(""), &settings, build_filter, GAME.as_ref(), print_uncaptured)
    });
    let _ = filter.map(fs::remove_file);
    let (Ok(report) | Err(report)) = &result;
    print_uncaptured(&format!("{report}\n"));
    // A panic would add a backtrace of the harness to the report.
    if result.is_ok() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

/// Cargo's test build would report a wrong count as a debug assertion, not as a difference.
fn compile_filter() -> PathBuf {
    // Simultaneous runs must not link the same file.
    let name = format!("golden-filter-{}", process::id());
    compile_project_file(&name, "rustc -O -A warnings --edition 2024", "src/main.rs")
}

/// Unlike `print!`, this bypasses the test harness's output capture.
fn print_uncaptured(text: &str) {
    stdout().write_all(text.as_bytes()).and_then(|()| stdout().flush()).unwrap();
}
