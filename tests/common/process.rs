//! Runs child processes with limits on their time and output.

use super::process_group::ProcessGroup;
use std::io::{Read, Write};
use std::process::{Child, Command, Output, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};
use std::{fmt, mem};

pub const MEGABYTE: usize = 1_000_000;

/// The time limit for a small input, which a correct filter solves in milliseconds.
pub const TIMEOUT: Duration = Duration::from_secs(20);
/// How long to wait for end of file on the pipes, which an escaped descendant may keep open.
const EOF_TIMEOUT: Duration = Duration::from_secs(2);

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

/// Only bounds the test's memory, since a correct solution may print any debug output.
const MAX_STDERR_BYTES: usize = 100 * MEGABYTE;

#[derive(Debug, PartialEq, Eq)]
pub enum Limit {
    Timeout(Duration),
    StdoutBytes(usize),
    StderrBytes(usize),
}

/// Why a process was killed, and its truncated stderr.
#[derive(Debug, PartialEq, Eq)]
pub struct LimitExceeded {
    pub limit: Limit,
    pub stderr: String,
}

impl fmt::Display for LimitExceeded {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let limit = match self.limit {
            Limit::Timeout(timeout) => format!("the timeout ({timeout:?})"),
            Limit::StdoutBytes(length) => format!("the stdout limit ({length} bytes)"),
            Limit::StderrBytes(length) => format!("the stderr limit ({length} bytes)"),
        };
        write!(formatter, "exceeded {limit}; process killed")
    }
}

/// Spawns `command` with stdin, stdout and stderr piped.
pub fn spawn_piped(command: &mut Command) -> Child {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"))
}

#[track_caller]
pub fn run_command(command: &mut Command, input: &[u8]) -> Output {
    let result = run_with_limits(command, input, Limits::DEFAULT);
    result.unwrap_or_else(|error| panic!("{command:?}: {error}"))
}

pub fn run_with_limits(
    command: &mut Command,
    input: &[u8],
    limits: Limits,
) -> Result<Output, LimitExceeded> {
    let group = ProcessGroup::create_for(command);
    let mut child = spawn_piped(command);
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_vec());
    // The child may stop reading, so this thread is never joined and its result is ignored.
    thread::spawn(move || stdin.write_all(&input));
    collect_output(child, group, limits)
}

/// Collects the output of `child`, while `interact` uses any pipes that were taken from it.
pub fn supervise_child<T: Send>(
    child: Child,
    limits: Limits,
    interact: impl FnOnce() -> T + Send,
) -> (Result<Output, LimitExceeded>, T) {
    thread::scope(|scope| {
        let interaction = scope.spawn(interact);
        (collect_output(child, None, limits), interaction.join().unwrap())
    })
}

fn collect_output(
    mut child: Child,
    group: Option<ProcessGroup>,
    Limits { timeout, max_stdout_bytes }: Limits,
) -> Result<Output, LimitExceeded> {
    let stdout = PipeCapture::new(child.stdout.take(), max_stdout_bytes);
    let stderr = PipeCapture::new(child.stderr.take(), MAX_STDERR_BYTES);
    let find_exceeded_limit = || {
        let stdout_limit = stdout.is_over_limit().then_some(Limit::StdoutBytes(max_stdout_bytes));
        stdout_limit.or(stderr.is_over_limit().then_some(Limit::StderrBytes(MAX_STDERR_BYTES)))
    };
    let is_in_time = wait_until(timeout, || {
        child.try_wait().unwrap().is_some() || find_exceeded_limit().is_some()
    });
    let _ = child.kill(); // The child has usually exited.
    drop(group);
    let status = child.wait().unwrap();
    wait_until(EOF_TIMEOUT, || stdout.thread.is_finished() && stderr.thread.is_finished());
    match find_exceeded_limit().or((!is_in_time).then_some(Limit::Timeout(timeout))) {
        Some(limit) => Err(LimitExceeded { limit, stderr: truncate_stderr(&stderr.into_bytes()) }),
        None => Ok(Output { status, stdout: stdout.into_bytes(), stderr: stderr.into_bytes() }),
    }
}

/// Reads a pipe on a thread, until end of file or until it has more than `limit` bytes.
struct PipeCapture {
    bytes: Arc<Mutex<Vec<u8>>>,
    limit: usize,
    thread: JoinHandle<()>,
}

impl PipeCapture {
    fn new(pipe: Option<impl Read + Send + 'static>, limit: usize) -> Self {
        let bytes = Arc::new(Mutex::new(Vec::new()));
        let shared_bytes = Arc::clone(&bytes);
        let thread = thread::spawn(move || {
            let Some(pipe) = pipe else { return };
            let (mut pipe, mut chunk) = (pipe.take(limit as u64 + 1), [0; 64 * 1024]);
            while let Ok(length @ 1..) = pipe.read(&mut chunk) {
                shared_bytes.lock().unwrap().extend(&chunk[..length]);
            }
        });
        PipeCapture { bytes, limit, thread }
    }

    fn is_over_limit(&self) -> bool {
        self.bytes.lock().unwrap().len() > self.limit
    }

    fn into_bytes(self) -> Vec<u8> {
        mem::take(&mut self.bytes.lock().unwrap())
    }
}

/// Polls `condition`, and returns whether it became true within `timeout`.
pub fn wait_until(timeout: Duration, mut condition: impl FnMut() -> bool) -> bool {
    let deadline = Instant::now() + timeout;
    while !condition() {
        if Instant::now() >= deadline {
            return false;
        }
        thread::sleep(Duration::from_millis(1));
    }
    true
}

/// Reads `length` bytes, or fewer at end of file.
pub fn read_up_to(pipe: impl Read, length: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    pipe.take(length as u64).read_to_end(&mut bytes).unwrap();
    bytes
}

/// Asserts exit status 0 and an empty stderr, and returns stdout.
#[track_caller]
pub fn expect_success(output: Output) -> String {
    let Output { status, stdout, stderr } = output;
    let stderr = truncate_stderr(&stderr);
    assert!(status.success() && stderr.is_empty(), "expected success, found {status}\n{stderr}");
    decode_text(&stdout)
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

/// Omits the middle of a long stderr, since a panic message may be at either end.
pub fn truncate_stderr(stderr: &[u8]) -> String {
    const RETAINED_LENGTH: usize = 1000;
    match stderr.len().saturating_sub(2 * RETAINED_LENGTH) {
        0 => decode_text(stderr),
        omitted_length => format!(
            "{}[{omitted_length} bytes omitted]{}",
            decode_text(&stderr[..RETAINED_LENGTH]),
            decode_text(&stderr[RETAINED_LENGTH + omitted_length..])
        ),
    }
}

pub fn decode_text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}
