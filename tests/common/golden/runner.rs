//! Runs the filter or a user's solution on a case.

use super::discovery::{read_expected, read_input};
use super::judge_input::convert_to_judge_input;
use super::report::{Expected, ExpectedStderr, check_execution};
use crate::common::process::{Execution, Limit, Limits, TIMEOUT, run_isolated};
use crate::common::stderr::truncate_stderr;
use std::path::{Path, PathBuf};
use std::{process::Command, time::Duration};

pub enum Program {
    Filter(PathBuf),
    /// A shell command line.
    Solution(String),
}

impl Program {
    fn create_command(&self) -> Command {
        match self {
            Program::Filter(path) => Command::new(path),
            Program::Solution(command_line) => create_shell_command(command_line),
        }
    }

    /// Applies after the first timeout, when the program has already failed.
    fn get_reduced_timeout(&self) -> Duration {
        match self {
            Program::Filter(_) => Duration::from_millis(750),
            // The problem's own time limit, which allows for an interpreter's startup.
            Program::Solution(_) => Duration::from_secs(3),
        }
    }
}

fn create_shell_command(command_line: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    // `cmd` does not undo the escaping of `arg`. With `/S`, it strips only the outer quotes.
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(
        &mut command,
        format!("/S /C \"{command_line}\""),
    );
    #[cfg(not(windows))]
    command.args(["-c", command_line]);
    command
}

#[derive(Clone, Copy)]
pub enum Timeout {
    /// The limit for every run.
    Exact(Duration),
    /// The limit for a small input. It grows with the input, and is reduced after a timeout.
    Adaptive(Duration),
}

pub struct Runner<'a> {
    root: &'a Path,
    program: Program,
    pub timeout: Timeout,
    has_start_failure: bool,
}

impl<'a> Runner<'a> {
    /// `root` is the program's working directory, and the base of each case path.
    pub fn new(root: &'a Path, program: Program) -> Self {
        Runner { root, program, timeout: Timeout::Adaptive(TIMEOUT), has_start_failure: false }
    }

    pub fn root(&self) -> &'a Path {
        self.root
    }

    /// Whether the solution could not start, so that every other case would fail too.
    pub fn has_start_failure(&self) -> bool {
        self.has_start_failure
    }

    /// `path` is the case's `.in` file. The error is a report of every difference.
    pub fn check_case(&mut self, path: &Path) -> Result<(), String> {
        let input = read_input(self.root, path)?;
        let stdout = read_expected(self.root, &path.with_extension("out"))?;
        let error_path = path.with_extension("err");
        let stderr = match self.program {
            Program::Solution(_) => ExpectedStderr::Ignored,
            Program::Filter(_) if self.root.join(&error_path).exists() => {
                ExpectedStderr::Error(read_expected(self.root, &error_path)?)
            }
            Program::Filter(_) => ExpectedStderr::Empty,
        };
        let execution = match self.program {
            Program::Filter(_) => self.run_program(&input),
            Program::Solution(_) => {
                self.run_program(convert_to_judge_input(path, &input)?.as_bytes())
            }
        };
        // A POSIX shell's statuses for "not executable" and "not found".
        if let Program::Solution(command_line) = &self.program
            && let Some(126 | 127) = execution.output.status.code()
        {
            self.has_start_failure = true;
            let stderr = truncate_stderr(&execution.output.stderr);
            return Err(format!("cannot start GOLDEN_COMMAND `{command_line}`\n{stderr}"));
        }
        let expected = Expected { stdout: stdout.as_bytes(), stderr };
        check_execution(&input, &expected, &execution, |input| self.run_for_stdout(input))
    }

    /// Returns `None` unless the program succeeds within its limits.
    fn run_for_stdout(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        let output = self.run_program(input).into_result().ok()?;
        output.status.success().then_some(output.stdout)
    }

    pub fn run_program(&mut self, input: &[u8]) -> Execution {
        let limits = match self.timeout {
            Timeout::Exact(timeout) => Limits { timeout, ..Limits::scale_to_input(input, TIMEOUT) },
            Timeout::Adaptive(timeout) => Limits::scale_to_input(input, timeout),
        };
        let mut command = self.program.create_command();
        command.current_dir(self.root);
        let mut execution = run_isolated(command, input, limits);
        if let Some(Limit::Timeout(_)) = execution.exceeded_limit
            && let Timeout::Adaptive(timeout) = &mut self.timeout
        {
            *timeout = self.program.get_reduced_timeout().min(*timeout);
        }
        // Text-mode stdout writes CRLF on Windows.
        if let Program::Solution(_) = self.program {
            execution.output.stdout = convert_crlf(&execution.output.stdout);
        }
        execution
    }
}

/// Replaces each CRLF with LF.
fn convert_crlf(bytes: &[u8]) -> Vec<u8> {
    let offsets = (0..bytes.len()).filter(|&offset| !bytes[offset..].starts_with(b"\r\n"));
    offsets.map(|offset| bytes[offset]).collect()
}
