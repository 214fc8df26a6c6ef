//! Runs the filter or a user's solution on a case.

use super::discovery::{read_expected, read_input};
use super::report::{Expected, ExpectedStderr, check_output, format_limit_exceeded};
use crate::common::process::{Limit, Limits, TIMEOUT, run_with_limits, truncate_stderr};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::time::Duration;

pub enum Program {
    Filter(PathBuf),
    /// A shell command line.
    Solution(String),
}

impl Program {
    fn create_command(&self) -> Command {
        match self {
            Program::Filter(path) => Command::new(path),
            Program::Solution(command_line) => {
                let (shell, flag) = if cfg!(windows) { ("cmd", "/C") } else { ("sh", "-c") };
                let mut command = Command::new(shell);
                command.args([flag, command_line]);
                command
            }
        }
    }

    /// Applies after the first timeout, when the program has already failed.
    fn reduced_timeout(&self) -> Duration {
        match self {
            Program::Filter(_) => Duration::from_millis(750),
            // The problem's own time limit, which allows for an interpreter's startup.
            Program::Solution(_) => Duration::from_secs(3),
        }
    }
}

pub struct Runner<'a> {
    root: &'a Path,
    program: Program,
    pub timeout: Duration,
    has_start_failure: bool,
}

impl<'a> Runner<'a> {
    /// `root` is the program's working directory, and the base of each case path.
    pub fn new(root: &'a Path, program: Program) -> Self {
        Runner { root, program, timeout: TIMEOUT, has_start_failure: false }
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
        let output = self.run_program(&input)?;
        check_output(&input, &Expected { stdout: stdout.as_bytes(), stderr }, &output)
    }

    pub fn run_program(&mut self, input: &[u8]) -> Result<Output, String> {
        let mut command = self.program.create_command();
        let limits = Limits::scale_to_input(input, self.timeout);
        let output =
            run_with_limits(command.current_dir(self.root), input, limits).map_err(|error| {
                if let Limit::Timeout(_) = error.limit {
                    self.timeout = self.timeout.min(self.program.reduced_timeout());
                }
                format_limit_exceeded(&error)
            })?;
        // A POSIX shell's statuses for "not executable" and "not found".
        if let (Program::Solution(command_line), Some(126 | 127)) =
            (&self.program, output.status.code())
        {
            self.has_start_failure = true;
            let stderr = truncate_stderr(&output.stderr);
            return Err(format!("cannot start GOLDEN_COMMAND `{command_line}`\n{stderr}"));
        }
        Ok(output)
    }
}
