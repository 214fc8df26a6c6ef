//! The golden-file harness: selects the cases, updates their expected files, and checks them.

pub mod discovery;
pub mod report;
pub mod runner;
pub mod settings;
mod transcript;
mod update;

use discovery::{Case, select_cases};
use runner::{Program, Runner};
use settings::Settings;
use std::path::{Path, PathBuf};

/// Runs the cases under `root/fixtures`, and passes the progress text to `log`. The error is the
/// report of every failure. `build_filter` is not called if `settings` has a command.
pub fn run_suite(
    root: &Path,
    settings: &Settings,
    build_filter: impl FnOnce() -> PathBuf,
    mut log: impl FnMut(&str),
) -> Result<(), String> {
    let cases = select_cases(root, settings)?;
    let program = match &settings.command {
        Some(command_line) => Program::Solution(command_line.clone()),
        None => Program::Filter(build_filter()),
    };
    let mut runner = Runner::new(root, program);
    let mut failures = String::new();
    let mut has_filter_failure = false;
    for case in &cases {
        // The game loads fields with the filter, and its build would fail a debug assertion.
        if has_filter_failure && matches!(case, Case::Transcript(_)) {
            log("Skipping the game's transcripts, because a filter case failed.\n");
            break;
        }
        // Log the name first, so that it is visible if the program hangs.
        log(&format!("{} ... ", case.path().display()));
        let mut log_write = |path: &Path| log(&format!("wrote {} ... ", path.display()));
        let result = run_case(case, &mut runner, settings.is_update.then_some(&mut log_write));
        log(if result.is_ok() { "ok\n" } else { "FAILED\n" });
        if let Err(report) = result {
            failures += &format!("\n{}: {}\n", case.path().display(), report.trim_end());
            has_filter_failure |= matches!(case, Case::Input(_));
        }
        if runner.has_start_failure() {
            break;
        }
    }
    failures.is_empty().ok_or(failures)
}

/// With `on_write`, first updates the expected files, and calls it for each one that is written.
fn run_case(
    case: &Case,
    runner: &mut Runner,
    on_write: Option<&mut impl FnMut(&Path)>,
) -> Result<(), String> {
    let root = runner.root();
    if let Some(on_write) = on_write {
        let files = match case {
            Case::Input(path) => update::compute_expected_files(path, runner)?,
            Case::Transcript(path) => Vec::from_iter(transcript::record_if_stale(root, path)?),
        };
        for (path, contents) in files {
            if update::write_if_changed(root, &path, &contents)? {
                on_write(&path);
            }
        }
    }
    match case {
        Case::Input(path) => runner.check_case(path),
        Case::Transcript(path) => transcript::check_transcript(root, path),
    }
}
