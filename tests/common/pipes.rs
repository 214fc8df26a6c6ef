//! Runs the filter or the game on pipes, for tests that interact with it while it runs.

use super::process::{Execution, Limit, Limits, MAX_STDERR_BYTES, read_up_to, wait_until};
use std::io::Read;
use std::process::{Child, Command, Output, Stdio};
use std::thread;

/// Spawns `command` with stdin, stdout and stderr piped.
pub fn spawn_piped(command: &mut Command) -> Child {
    let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"))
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
