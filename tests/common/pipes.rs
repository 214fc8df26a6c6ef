//! Runs the filter or the game on pipes, for tests that interact with it while it runs.

use super::process::{Execution, Limit, Limits, MAX_STDERR_BYTES};
use super::process::{read_up_to, spawn_child, wait_until};
use std::io::Read;
use std::process::{Child, Command, Output, Stdio};
use std::thread;

/// Spawns `command` with stdin, stdout and stderr piped.
pub fn spawn_piped(command: &mut Command) -> Child {
    spawn_child(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()))
}

/// Collects the output of `child`, while `interact` uses any pipes that were taken from it. A pipe
/// is closed when it reaches its limit.
pub fn supervise_child<T: Send>(
    mut child: Child,
    limits: Limits,
    interact: impl FnOnce() -> T + Send,
) -> (Result<Output, String>, T) {
    let (stdout, stderr) = (child.stdout.take(), child.stderr.take());
    thread::scope(|scope| {
        let stdout = scope.spawn(move || read_pipe(stdout, limits.max_stdout_bytes));
        let stderr = scope.spawn(move || read_pipe(stderr, MAX_STDERR_BYTES));
        let interaction = scope.spawn(interact);
        let is_in_time = wait_until(limits.timeout, || child.try_wait().unwrap().is_some());
        let _ = child.kill(); // The child has usually exited.
        let [stdout, stderr] = [stdout, stderr].map(|reader| reader.join().unwrap());
        let output = Output { status: child.wait().unwrap(), stdout, stderr };
        let exceeded_limit = (!is_in_time).then_some(Limit::Timeout(limits.timeout));
        (Execution { output, exceeded_limit }.into_result(), interaction.join().unwrap())
    })
}

fn read_pipe(pipe: Option<impl Read>, max_length: usize) -> Vec<u8> {
    pipe.map_or_default(|pipe| read_up_to(pipe, max_length))
}
