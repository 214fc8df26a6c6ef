//! Checks and records the game's transcripts. A transcript starts with its command; after that,
//! each line that starts with `>` is input, and every other line is expected output.

use super::discovery::read_expected;
use super::report::format_limit_exceeded;
use crate::common::diff::compare_text;
use crate::common::paths::GAME;
use crate::common::process::{Limits, TIMEOUT, decode_text, run_with_limits, truncate_stderr};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

const COMMAND_PREFIX: &str = "$ minesweeper-play";

struct Transcript<'a> {
    root: &'a Path,
    arguments: String,
    script: String,
    expected_stdout: String,
}

impl<'a> Transcript<'a> {
    fn read(root: &'a Path, path: &Path) -> Result<Self, String> {
        let text = read_expected(root, path)?;
        let mut lines = text.lines();
        let arguments = lines.next().and_then(|line| line.strip_prefix(COMMAND_PREFIX));
        let arguments = arguments.ok_or(format!("line 1 must start with `{COMMAND_PREFIX}`"))?;
        let (mut script, mut expected_stdout) = (String::new(), String::new());
        for line in lines {
            match line.strip_prefix('>') {
                Some(input_line) => script.extend([input_line, "\n"]),
                None => expected_stdout.extend([line, "\n"]),
            }
        }
        Ok(Transcript { root, arguments: arguments.into(), script, expected_stdout })
    }

    fn run_game(&self, input: &str) -> Result<Output, String> {
        let mut command = Command::new(GAME);
        command.args(self.arguments.split_whitespace()).current_dir(self.root);
        let limits = Limits { timeout: TIMEOUT, ..Limits::DEFAULT };
        let result = run_with_limits(&mut command, input.as_bytes(), limits);
        result.map_err(|error| format_limit_exceeded(&error))
    }

    /// Returns stdout, if the game exits with status 0 and an empty stderr.
    fn run_to_success(&self, input: &str) -> Result<String, String> {
        let Output { status, stdout, stderr } = self.run_game(input)?;
        if !status.success() || !stderr.is_empty() {
            return Err(format!("the game failed ({status})\n{}", truncate_stderr(&stderr)));
        }
        Ok(decode_text(&stdout))
    }
}

/// The output must not depend on letter case, blanks, line ends or a byte order mark.
pub fn check_transcript(root: &Path, path: &Path) -> Result<(), String> {
    let transcript = Transcript::read(root, path)?;
    let script = &transcript.script;
    let irregular_script = script.to_uppercase().replace(' ', " \t ").replace('\n', " \r\n");
    let irregular_script = format!("\u{feff}{irregular_script}");
    for input in [script, script.trim_end(), &irregular_script, &script.replace('\n', "\r")] {
        let actual = transcript.run_to_success(input)?;
        compare_text(transcript.expected_stdout.as_bytes(), actual.as_bytes())
            .map_err(|difference| format!("stdout differs at {difference}"))?;
    }
    Ok(())
}

/// Returns `path` and its new contents, unless the game's output already matches.
pub fn record_if_stale(root: &Path, path: &Path) -> Result<Option<(PathBuf, String)>, String> {
    let transcript = Transcript::read(root, path)?;
    let stdout = transcript.run_to_success(&transcript.script)?;
    if stdout == transcript.expected_stdout {
        return Ok(None);
    }
    // An overlong line makes the game exit without further output. Sending it in place of an input
    // line therefore shows how much the game prints before it reads that line.
    let overlong_line = "x".repeat(5000);
    let mut contents = format!("{COMMAND_PREFIX}{}\n", transcript.arguments);
    let (mut script_prefix, mut recorded_length) = (String::new(), 0);
    for input_line in transcript.script.split_inclusive('\n') {
        let stdout_prefix = transcript.run_game(&format!("{script_prefix}{overlong_line}"))?.stdout;
        let new_output = stdout.get(recorded_length..stdout_prefix.len());
        let new_output = new_output.filter(|_| stdout.as_bytes().starts_with(&stdout_prefix));
        contents.extend([
            new_output.ok_or("the output varies between runs; add --seed")?,
            ">",
            input_line,
        ]);
        recorded_length = stdout_prefix.len();
        script_prefix += input_line;
    }
    Ok(Some((path.into(), contents + &stdout[recorded_length..])))
}
