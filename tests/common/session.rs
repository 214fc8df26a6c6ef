//! Bounds the files that a command writes, and kills its descendants unless they call `setsid`.

use super::process::spawn_child;
use std::io::{self, PipeWriter, Write};
use std::os::unix::process::CommandExt;
use std::process::{self, Child, Command, Stdio};
use std::{ffi::c_int, os::fd::AsFd};

const RLIMIT_FSIZE: c_int = 1;

unsafe extern "C" {
    safe fn setsid() -> c_int;
    safe fn setrlimit(resource: c_int, soft_and_hard_limits: &[u64; 2]) -> c_int;
}

/// GNU `timeout` leaves the process group, but not the session. `pkill` finds it, if that is
/// installed and has `-s`, which it lacks on macOS.
const WATCHDOG_SCRIPT: &str = "read id || exit; read line; kill -KILL -$id; pkill -KILL -s $id";

/// A POSIX session. It has no controlling terminal, so opening `/dev/tty` fails and cannot block.
pub struct Session {
    /// Kills the session when its own stdin closes: on drop, and also when the test dies, as the
    /// terminal's Ctrl-C reaches neither of them.
    watchdog: Child,
}

impl Session {
    /// Spawns `command` as the leader of a new session, and consumes it: a second spawn would call
    /// `setsid` twice. The kernel enforces `max_file_bytes`, also while the test is stopped, and on
    /// a descendant that leaves the session.
    pub fn spawn_leader(command: Command, max_file_bytes: usize) -> (Child, Session) {
        let mut shell = Command::new("sh");
        shell.args(["-c", WATCHDOG_SCRIPT]).process_group(0);
        let session =
            Session { watchdog: spawn_child(shell.stdin(Stdio::piped()).stderr(Stdio::null())) };
        let pipe = session.watchdog.stdin.as_ref().unwrap().as_fd().try_clone_to_owned();
        let mut pipe = PipeWriter::from(pipe.unwrap());
        let enter_session = move || {
            // This fails if the inherited limit is already lower.
            setrlimit(RLIMIT_FSIZE, &[max_file_bytes as u64; 2]);
            (setsid() >= 0).ok_or_else(io::Error::last_os_error)?;
            // The child sends its own ID, as the test may die immediately after the fork.
            writeln!(pipe, "{}", process::id())
        };
        // On a panic, this closes `pipe` before `session` waits for the watchdog.
        let mut command = command;
        // SAFETY: the closure makes system calls, and neither allocates nor takes a lock.
        (spawn_child(unsafe { command.pre_exec(enter_session) }), session)
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // `wait` closes the watchdog's stdin first.
        let _ = self.watchdog.wait();
    }
}
