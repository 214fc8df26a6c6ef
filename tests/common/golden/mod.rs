//! The golden-file harness: selects the cases, updates their expected files, and checks them.

pub mod discovery;
mod judge_input;
mod report;
pub mod runner;
pub mod settings;
mod transcript;
mod update;

use super::process::TIMEOUT;
use discovery::{Case, read_input, select_cases};
use judge_input::convert_to_judge_input;
use runner::{Program, Runner, Timeout};
use settings::Settings;
use std::path::{Path, PathBuf};
use transcript::TranscriptRunner;

/// Runs the cases under `root/fixtures`, and passes one line for each to `log`. Returns the final
/// report, as an error if a case failed. `build_filter` is not called if `settings` has a command.
pub fn run_suite(
    root: &Path,
    settings: &Settings,
    build_filter: impl FnOnce() -> PathBuf,
    game: &Path,
    mut log: impl FnMut(&str),
) -> Result<String, String> {
    let cases = select_cases(root, settings)?;
    let program = match &settings.command {
        Some(command_line) => {
            // An unusable case is not the solution's failure, so it stops the run before grading.
            for path in cases.iter().map(Case::path) {
                convert_to_judge_input(path, &read_input(root, path)?)?;
            }
            Program::Solution(command_line.clone())
        }
        None => Program::Filter(build_filter()),
    };
    let mut runner = Runner::new(root, program);
    runner.timeout = settings.timeout.map_or(runner.timeout, Timeout::Exact);
    let transcripts = TranscriptRunner { root, game, timeout: settings.timeout.unwrap_or(TIMEOUT) };
    let (mut failures, mut passed_count) = (Vec::<(&Case, String)>::new(), 0);
    for case in &cases {
        // The game loads fields with the filter, and its build would fail a debug assertion.
        if let (Case::Transcript(_), Some((Case::Input(_), _))) = (case, failures.first()) {
            log("Skipping the game's transcripts, because a filter case failed.\n");
            break;
        }
        // Log the name first, so that it is visible if the program hangs.
        log(&format!("{} ... ", case.path().display()));
        let mut log_write = |path: &Path| log(&format!("wrote {} ... ", path.display()));
        let on_write = settings.is_update.then_some(&mut log_write);
        match run_case(case, &mut runner, &transcripts, on_write) {
            Ok(()) => {
                log("ok\n");
                passed_count += 1;
            }
            Err(report) => {
                log(&format!("FAILED: {}\n", report.lines().next().unwrap_or_default()));
                failures.push((case, report));
            }
        }
        if runner.has_start_failure() {
            break;
        }
    }
    let report = format_final_report(&failures, passed_count, cases.len());
    if failures.is_empty() { Ok(report) } else { Err(report) }
}

/// With `on_write`, first updates the expected files, and calls it for each one that is written.
fn run_case(
    case: &Case,
    runner: &mut Runner,
    transcripts: &TranscriptRunner,
    on_write: Option<&mut impl FnMut(&Path)>,
) -> Result<(), String> {
    if let Some(on_write) = on_write {
        let files = match case {
            Case::Input(path) => update::compute_expected_files(path, runner)?,
            Case::Transcript(path) => {
                Vec::from_iter(transcripts.record_if_stale(path)?.map(|text| (path.clone(), text)))
            }
        };
        for (path, contents) in files {
            if update::write_if_changed(runner.root(), &path, &contents)? {
                on_write(&path);
            }
        }
    }
    match case {
        Case::Input(path) => runner.check_case(path),
        Case::Transcript(path) => transcripts.check_transcript(path),
    }
}

/// Shows only the first failure, which is usually the simplest, so that it stays on the screen.
fn format_final_report(
    failures: &[(&Case, String)],
    passed_count: usize,
    case_count: usize,
) -> String {
    let mut text = String::new();
    if let Some((case, report)) = failures.first() {
        text += &format!("\n{}: {}\n\n", case.path().display(), report.trim_end());
    }
    if let Some((case, _)) = failures.get(1) {
        text += &format!(
            "To see another failure in full, select it: GOLDEN_CASE={}\n",
            case.path().display()
        );
    }
    text += &format!("{passed_count} of {case_count} cases passed");
    match case_count - passed_count - failures.len() {
        0 => text,
        skipped_count => format!("{text} ({skipped_count} skipped)"),
    }
}
