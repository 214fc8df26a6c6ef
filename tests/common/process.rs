//! Runs child processes with limits on their time and output.

use super::paths::create_temp_file;
use super::stderr::{format_stderr, truncate_stderr};
use std::io::{Read, Write};
use std::process::{Child, Command, Output};
use std::time::{Duration, Instant};
use std::{fmt, fs::File, thread};

pub const MEGABYTE: usize = 1_000_000;

/// The time limit for a small input, which a correct filter solves in milliseconds.
pub const TIMEOUT: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub struct Limits {
    pub timeout: Duration,
    pub max_stdout_bytes: usize,
}

impl Limits {
    /// Sufficient for a compiler, or for a long game on the largest board.
    pub const DEFAULT: Limits =
        Limits { timeout: Duration::from_mins(5), max_stdout_bytes: 500 * MEGABYTE };

    /// Fields of 1 x 1 are the worst case for both limits: their output is three to four times as
    /// long as `input`, and an unoptimized build takes 0.6 s per megabyte.
    pub fn scale_to_input(input: &[u8], base_timeout: Duration) -> Self {
        let timeout = base_timeout + Duration::from_secs(4 * (input.len() / MEGABYTE) as u64);
        Limits { timeout, max_stdout_bytes: MEGABYTE + 5 * input.len() }
    }
}

/// Only bounds disk and memory use, since a correct solution may print any debug output.
pub const MAX_STDERR_BYTES: usize = 100 * MEGABYTE;

pub enum Limit {
    Timeout(Duration),
    StdoutBytes(usize),
    StderrBytes(usize),
}

impl fmt::Display for Limit {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let limit = match self {
            Limit::Timeout(timeout) => format!("the timeout ({timeout:?})"),
            Limit::StdoutBytes(length) => format!("the stdout limit ({length} bytes)"),
            Limit::StderrBytes(length) => format!("the stderr limit ({length} bytes)"),
        };
        write!(formatter, "exceeded {limit}; process killed")
    }
}

/// The output of a process, up to its exit or until it exceeded a limit.
pub struct Execution {
    pub output: Output,
    pub exceeded_limit: Option<Limit>,
}

impl Execution {
    pub fn into_result(self) -> Result<Output, String> {
        match self.exceeded_limit {
            Some(limit) => Err(format!("{limit}\n{}", format_stderr(&self.output.stderr))),
            None => Ok(self.output),
        }
    }
}

#[track_caller]
pub fn run_command(command: &mut Command, input: &[u8]) -> Output {
    let result = run_with_limits(command, input, Limits::DEFAULT).into_result();
    result.unwrap_or_else(|error| panic!("{command:?}: {error}"))
}

/// For a program that is trusted to leave no descendants, such as a compiler.
pub fn run_with_limits(command: &mut Command, input: &[u8], limits: Limits) -> Execution {
    let output_files = redirect_streams(command, input);
    wait_with_limits(spawn_child(command), output_files, limits)
}

/// For a program under test. On Unix, it runs in its own `Session`.
pub fn run_isolated(mut command: Command, input: &[u8], limits: Limits) -> Execution {
    let output_files = redirect_streams(&mut command, input);
    // The margin lets `wait_with_limits` detect an exceeded limit before the kernel does.
    #[cfg(unix)]
    let max_file_bytes = limits.max_stdout_bytes.max(MAX_STDERR_BYTES) + 20 * MEGABYTE;
    let (child, _session) = cfg_select! {
        unix => super::session::Session::spawn_leader(command, max_file_bytes),
        _ => (spawn_child(&mut command), ()),
    };
    wait_with_limits(child, output_files, limits)
}

pub fn spawn_child(command: &mut Command) -> Child {
    command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"))
}

/// Returns the readers of stdout and stderr. Each stream is a regular file: solutions call `mmap`
/// or `fstat` on stdin, and Node's `process.exit` loses output on a pipe.
fn redirect_streams(command: &mut Command, input: &[u8]) -> [File; 2] {
    let [(stdin, mut stdin_writer), (stdout, stdout_writer), (stderr, stderr_writer)] =
        [(); 3].map(|()| create_temp_file());
    stdin_writer.write_all(input).unwrap();
    command.stdin(stdin).stdout(stdout_writer).stderr(stderr_writer);
    [stdout, stderr]
}

fn wait_with_limits(mut child: Child, [stdout, stderr]: [File; 2], limits: Limits) -> Execution {
    let Limits { timeout, max_stdout_bytes } = limits;
    let is_longer = |file: &File, length: usize| file.metadata().unwrap().len() > length as u64;
    let find_exceeded_limit = || {
        let stdout_limit =
            is_longer(&stdout, max_stdout_bytes).then_some(Limit::StdoutBytes(max_stdout_bytes));
        stdout_limit
            .or(is_longer(&stderr, MAX_STDERR_BYTES)
                .then_some(Limit::StderrBytes(MAX_STDERR_BYTES)))
    };
    let is_in_time = wait_until(timeout, || {
        child.try_wait().unwrap().is_some() || find_exceeded_limit().is_some()
    });
    let _ = child.kill(); // The child has usually exited.
    let output = Output {
        status: child.wait().unwrap(),
        stdout: read_up_to(&stdout, max_stdout_bytes),
        stderr: read_up_to(&stderr, MAX_STDERR_BYTES),
    };
    let exceeded_limit = find_exceeded_limit().or((!is_in_time).then_some(Limit::Timeout(timeout)));
    Execution { output, exceeded_limit }
}

/// Polls `condition`, and returns whether it became true within `timeout`.
pub fn wait_until(timeout: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let start = Instant::now();
    while !condition() {
        if start.elapsed() >= timeout {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    true
}

/// Reads `length` bytes, or fewer at end of file.
pub fn read_up_to(reader: impl Read, length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    reader.take(length as u64).read_to_end(&mut bytes).unwrap();
    bytes
}

/// Returns stdout, if the exit status is 0 and stderr is empty.
pub fn check_success(Output { status, stdout, stderr }: Output) -> Result<Vec<u8>, String> {
    if !status.success() || !stderr.is_empty() {
        let stderr = format_stderr(&stderr);
        return Err(format!("expected success and an empty stderr, found {status}\n{stderr}"));
    }
    Ok(stdout)
}

/// Asserts [`check_success`], and returns stdout.
#[track_caller]
pub fn expect_success(output: Output) -> String {
    match check_success(output) {
        Ok(stdout) => String::from_utf8_lossy_owned(stdout),
        Err(report) => panic!("{report}"),
    }
}

/// Asserts exit status `expected_status` and one line on stderr, and returns that line.
#[track_caller]
pub fn expect_error(output: Output, expected_status: i32) -> String {
    let (status, message) = (output.status, decode_text(&output.stderr));
    assert!(
        status.code() == Some(expected_status) && message.lines().count() == 1,
        "expected exit status {expected_status} and one line on stderr, found {status}\n{}",
        truncate_stderr(&output.stderr)
    );
    message.trim_end().into()
}

pub fn decode_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
