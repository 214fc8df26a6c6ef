//! Measures a process's peak resident memory, on Linux.

use super::diff::compare_text;
use super::pipes::{spawn_piped, supervise_child};
use super::process::{Limits, TIMEOUT, check_success};
use std::{fs, io::Write, path::Path, process::Command};

/// Checks the filter's output, and returns its peak memory in KiB. The value is read when at most
/// a pipe buffer of `input` is unread, so `input` must be long, and must not end in `0 0`.
pub fn measure_peak_kib(filter: &Path, input: &[u8], expected: &[u8]) -> Result<usize, String> {
    let mut child = spawn_piped(&mut Command::new(filter));
    let (pid, mut stdin) = (child.id(), child.stdin.take().unwrap());
    let (result, peak_kib) =
        supervise_child(child, Limits::scale_to_input(input, TIMEOUT), move || {
            stdin.write_all(input).ok().and_then(|()| read_peak_kib(pid))
        });
    let stdout = check_success(result?)?;
    compare_text(expected, &stdout)
        .map_err(|difference| format!("stdout differs at {difference}"))?;
    peak_kib.ok_or_else(|| "the process exited before the end of its input".into())
}

/// Returns `None` if the process has exited.
pub fn read_peak_kib(pid: u32) -> Option<usize> {
    let status = fs::read_to_string(format!("/proc/{pid}/status")).ok()?;
    status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1)?.parse().ok()
}
