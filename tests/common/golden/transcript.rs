//! Checks and records the game's transcripts. A transcript starts with its command; after that,
//! each line that starts with `>` is input, and every other line is expected output.

#[path = "../../../src/bin/minesweeper-play/input/limits.rs"]
mod limits;

use super::discovery::read_expected;
use crate::common::diff::compare_text;
use crate::common::process::{Limits, check_success, decode_text, run_isolated};
use std::process::{Command, Output};
use std::{path::Path, time::Duration};

const COMMAND_PREFIX: &str = "$ minesweeper-play";

struct Transcript {
    arguments: String,
    script: String,
    expected_stdout: String,
    /// The index in the file of each line of `expected_stdout`, and then of the file's end.
    line_indexes: Vec<usize>,
}

impl Transcript {
    fn read(root: &Path, path: &Path) -> Result<Self, String> {
        let text = read_expected(root, path)?;
        let mut lines = text.lines();
        let arguments = lines.next().and_then(|line| line.strip_prefix(COMMAND_PREFIX));
        let arguments = arguments.ok_or(format!("line 1 must start with `{COMMAND_PREFIX}`"))?;
        let (mut script, mut expected_stdout, mut line_indexes) =
            (String::new(), String::new(), Vec::new());
        for (index, line) in (1..).zip(lines) {
            if let Some(input_line) = line.strip_prefix('>') {
                script.extend([input_line, "\n"]);
            } else {
                expected_stdout.extend([line, "\n"]);
                line_indexes.push(index);
            }
        }
        line_indexes.push(text.lines().count());
        Ok(Transcript { arguments: arguments.into(), script, expected_stdout, line_indexes })
    }

    /// Returns the name and text of each form of the script. All have the same number of lines,
    /// so an empty last line keeps its newline, and an empty script gets no byte order mark.
    fn list_input_forms(&self) -> [(&str, String); 4] {
        let script = &self.script;
        let has_empty_last_line = script.lines().last() == Some("");
        let unterminated = if has_empty_last_line { script } else { script.trim_end_matches('\n') };
        let byte_order_mark = if script.is_empty() { "" } else { "\u{feff}" };
        let irregular = script.to_uppercase().replace(' ', " \t ").replace('\n', " \r\n");
        [
            ("as written", script.clone()),
            ("without its final newline", unterminated.into()),
            (
                "in uppercase, with blanks, CRLF and a byte order mark",
                [byte_order_mark, &irregular].concat(),
            ),
            ("with CR line ends", script.replace('\n', "\r")),
        ]
    }
}

pub struct TranscriptRunner<'a> {
    /// The game's working directory, and the base of each transcript's path.
    pub root: &'a Path,
    pub game: &'a Path,
    pub timeout: Duration,
}

impl TranscriptRunner<'_> {
    pub fn check_transcript(&self, path: &Path) -> Result<(), String> {
        let transcript = Transcript::read(self.root, path)?;
        for (form, input) in transcript.list_input_forms() {
            let result = self.check_input(&transcript, &input);
            result.map_err(|report| format!("input {form}: {report}"))?;
        }
        Ok(())
    }

    fn check_input(&self, transcript: &Transcript, input: &str) -> Result<(), String> {
        let actual = check_success(self.run_game(transcript, input)?)?;
        let result = compare_text(transcript.expected_stdout.as_bytes(), &actual);
        result.map_err(|mut difference| {
            difference.line_index = transcript.line_indexes[difference.line_index];
            format!("the transcript differs at {difference}")
        })
    }

    /// Returns the transcript's new contents, unless the game's output already matches.
    pub fn record_if_stale(&self, path: &Path) -> Result<Option<String>, String> {
        let transcript = Transcript::read(self.root, path)?;
        let stdout = decode_text(&check_success(self.run_game(&transcript, &transcript.script)?)?);
        if stdout == transcript.expected_stdout {
            return Ok(None);
        }
        // An overlong line makes the game exit without further output. Sending it in place of an
        // input line therefore shows how much the game prints before it reads that line.
        let overlong_line = "x".repeat(limits::MAX_LINE_LENGTH + 1);
        let mut contents = format!("{COMMAND_PREFIX}{}\n", transcript.arguments);
        let (mut script_prefix, mut recorded_length) = (String::new(), 0);
        for input_line in transcript.script.split_inclusive('\n') {
            let input = format!("{script_prefix}{overlong_line}");
            let stdout_prefix = self.run_game(&transcript, &input)?.stdout;
            let new_output = stdout.get(recorded_length..stdout_prefix.len());
            let new_output = new_output.filter(|_| stdout.as_bytes().starts_with(&stdout_prefix));
            let new_output = new_output.ok_or("the output varies between runs; add --seed")?;
            contents.extend([new_output, ">", input_line]);
            recorded_length = stdout_prefix.len();
            script_prefix += input_line;
        }
        Ok(Some(contents + &stdout[recorded_length..]))
    }

    fn run_game(&self, transcript: &Transcript, input: &str) -> Result<Output, String> {
        let mut command = Command::new(self.game);
        command.args(transcript.arguments.split_whitespace()).current_dir(self.root);
        let limits = Limits { timeout: self.timeout, ..Limits::DEFAULT };
        run_isolated(command, input.as_bytes(), limits).into_result()
    }
}
