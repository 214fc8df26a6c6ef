//! Kills every process that a command starts.

use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};

/// GNU `timeout` leaves the process group, but not the session, so `pkill` finds it.
const WATCHDOG_SCRIPT: &str = "read id || exit; read line; kill -KILL -$id; pkill -KILL -s $id";

/// A POSIX session. It has no controlling terminal, so opening `/dev/tty` fails and cannot block.
pub struct Session {
    /// Kills the session when its own stdin closes: on drop, and also when the test dies, as the
    /// terminal's Ctrl-C reaches neither of them.
    watchdog: Child,
}

impl Session {
    /// Spawns `command` as the leader of a new session.
    pub fn spawn_leader(command: &mut Command) -> io::Result<(Child, Session)> {
        unsafe extern "C" {
            safe fn setsid() -> i32;
        }
        let mut shell = Command::new("sh");
        shell.args(["-c", WATCHDOG_SCRIPT]).process_group(0);
        let session =
            Session { watchdog: shell.stdin(Stdio::piped()).stderr(Stdio::null()).spawn()? };
        // SAFETY: the closure only calls `setsid` and reads `errno`, which is async-signal-safe.
        unsafe { command.pre_exec(|| (setsid() >= 0).ok_or_else(io::Error::last_os_error)) };
        let child = command.spawn()?;
        writeln!(session.watchdog.stdin.as_ref().unwrap(), "{}", child.id())?;
        Ok((child, session))
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        // `wait` closes the watchdog's stdin first.
        let _ = self.watchdog.wait();
    }
}
