//! Raw mode and signals, through the C library. All of the game's `unsafe` code is here.
//!
//! The signal handler only sets a bit in `PENDING_SIGNALS`. `wait_for_event` reports it, the game
//! drops its `RawModeGuard`, and the drop restores the terminal and raises the signal again.

use super::{Event, WindowSize, decoder::JobControlKey, output::write_and_flush};
use std::ffi::{self, c_int, c_short, c_ushort};
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::{Duration, Instant};
use std::{fs::File, mem::ManuallyDrop, os::fd::FromRawFd, panic, sync::LazyLock, thread};

const IS_LINUX: bool = cfg!(target_os = "linux");
const TIOCGWINSZ: IoctlRequest = if IS_LINUX { 0x5413 } else { 0x4008_7468 };
const TCIFLUSH: c_int = if IS_LINUX { 0 } else { 1 };
const SIGHUP: c_int = 1;
const SIGINT: c_int = 2;
const SIGQUIT: c_int = 3;
const SIGABRT: c_int = 6;
const SIGALRM: c_int = 14;
const SIGTERM: c_int = 15;
const SIGTSTP: c_int = if IS_LINUX { 20 } else { 18 };
const SIGCONT: c_int = if IS_LINUX { 18 } else { 19 };
const SIGWINCH: c_int = 28;
const TCSANOW: c_int = 0;
const OPOST: TermiosFlags = 1;
const ONLCR: TermiosFlags = if IS_LINUX { 4 } else { 2 };
const POLLIN: c_short = 1;
const POLLNVAL: c_short = 0x20;
const STDIN: c_int = 0;
const STDOUT: c_int = 1;

/// Deferred until raw mode ends. `SIGTSTP` is last, so that the stop delays no other signal.
const DEFERRED_SIGNALS: [c_int; 7] = [SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGALRM, SIGTERM, SIGTSTP];
const POLL_TIMEOUT: Duration = Duration::from_millis(100);
const DISCARD_TIMEOUT: Duration = Duration::from_secs(5);

const ALTERNATE_SCREEN: &str = "\x1b[?1049h";
/// GNU screen has no alternate screen, but a full clear moves the user's lines to its scrollback.
const CLEAR_SCREEN: &str = "\x1b[H\x1b[2J";
/// No origin mode or side margins, which another program can leave set and which would move the
/// board; no autowrap; and SGR reports of clicks and drags.
const SET_MODES: &str = "\x1b[?6l\x1b[?69l\x1b[?7l\x1b[?1000h\x1b[?1002h\x1b[?1006h";
const DISABLE_MOUSE: &str = "\x1b[?1006l\x1b[?1002l\x1b[?1000l";
/// Resets the scroll region and the other modes. For GNU screen it also erases the frame, in two
/// parts: a full clear would add the frame to the scrollback.
const LEAVE_SCREEN: &str = "\x1b[r\x1b[?7h\x1b[0m\x1b[2H\x1b[J\x1b[H\x1b[K\x1b[?1049l";

/// `tcflag_t`
type TermiosFlags = cfg_select! {
    target_os = "macos" => ffi::c_ulong,
    _ => ffi::c_uint,
};
/// A function's address, `SIG_DFL` or `SIG_IGN`.
type SignalHandler = usize;
/// `nfds_t`
type PollFdCount = cfg_select! {
    target_os = "linux" => ffi::c_ulong,
    _ => ffi::c_uint,
};
type IoctlRequest = cfg_select! {
    target_env = "musl" => c_int,
    _ => ffi::c_ulong,
};

#[derive(Clone, Copy, Default)]
#[repr(C)]
struct Termios {
    input_flags: TermiosFlags,
    output_flags: TermiosFlags,
    /// Opaque storage that is large enough for the rest of any system's `struct termios`.
    other_fields: [u64; 32],
}

#[repr(C)]
struct PollFd {
    fd: c_int,
    events: c_short,
    revents: c_short,
}

// A `safe` function takes only integers, and references to a `Termios`.
unsafe extern "C" {
    fn ioctl(fd: c_int, request: IoctlRequest, ...) -> c_int;
    fn poll(fds: *mut PollFd, count: PollFdCount, timeout_ms: c_int) -> c_int;
    fn signal(number: c_int, handler: SignalHandler) -> SignalHandler;
    safe fn tcdrain(fd: c_int) -> c_int;
    safe fn tcflush(fd: c_int, queue: c_int) -> c_int;
    safe fn tcgetattr(fd: c_int, termios: &mut Termios) -> c_int;
    safe fn tcsetattr(fd: c_int, when: c_int, termios: &Termios) -> c_int;
    safe fn cfmakeraw(termios: &mut Termios);
    safe fn raise(number: c_int) -> c_int;
    safe fn kill(pid: c_int, number: c_int) -> c_int;
}

/// Enables raw mode, mouse reports and the alternate screen until it is dropped.
pub struct RawModeGuard {
    saved_termios: Termios,
    saved_handlers: [(c_int, SignalHandler); DEFERRED_SIGNALS.len()],
}

impl RawModeGuard {
    pub fn new() -> Self {
        // In a background job this stops the process until `fg`, so that the saved `Termios` is
        // not that of the shell's line editor.
        retry_on_eintr(|| tcdrain(STDIN));
        take_pending_signal(SIGCONT); // Only a later stop invalidates the frame.
        let saved_handlers =
            DEFERRED_SIGNALS.map(|number| (number, install_signal_handler(number)));
        let mut saved_termios = Termios::default();
        tcgetattr(STDIN, &mut saved_termios);
        enable_raw_mode(saved_termios);
        // The panic message is printed before `drop` runs, so on the alternate screen.
        panic::set_hook(Box::new(|info| {
            leave_screen();
            eprintln!("{info}");
        }));
        let _ = write_and_flush(&format!("{ALTERNATE_SCREEN}{CLEAR_SCREEN}{SET_MODES}"));
        RawModeGuard { saved_termios, saved_handlers }
    }

    /// Sets the modes again, for a terminal that was reset or reattached. Some terminals erase the
    /// screen on this, so the frame must be redrawn.
    pub fn reapply_modes(&self) {
        enable_raw_mode(self.saved_termios);
        let _ = write_and_flush(&format!("{ALTERNATE_SCREEN}{SET_MODES}"));
    }

    /// Discards the clicks and keys in transit first, as the restored terminal would echo them.
    pub fn discard_input_and_restore(self) {
        let _ = write_and_flush(DISABLE_MOUSE);
        discard_input();
    }
}

impl Drop for RawModeGuard {
    fn drop(&mut self) {
        if !thread::panicking() {
            drop(panic::take_hook());
            leave_screen();
        }
        retry_on_eintr(|| tcsetattr(STDIN, TCSANOW, &self.saved_termios));
        for (number, handler) in self.saved_handlers {
            // SAFETY: `signal` returned `handler` for this `number`.
            unsafe { signal(number, handler) };
            if take_pending_signal(number) {
                raise(number);
            }
        }
    }
}

fn enable_raw_mode(mut termios: Termios) {
    cfmakeraw(&mut termios);
    // These flags apply to every process that writes to the terminal. Keep converting LF to CRLF.
    termios.output_flags = OPOST | ONLCR;
    retry_on_eintr(|| tcsetattr(STDIN, TCSANOW, &termios));
}

fn leave_screen() {
    let _ = write_and_flush(&format!("{DISABLE_MOUSE}{LEAVE_SCREEN}"));
}

/// One bit for each signal that has been received and not yet handled.
static PENDING_SIGNALS: AtomicU32 = AtomicU32::new(0);

/// Records signal `number` in `PENDING_SIGNALS` from now on, and returns the previous handler.
fn install_signal_handler(number: c_int) -> SignalHandler {
    extern "C" fn record_signal(number: c_int) {
        PENDING_SIGNALS.fetch_or(1 << number, SeqCst);
    }
    // SAFETY: the handler only updates an atomic, which is async-signal-safe.
    unsafe { signal(number, record_signal as extern "C" fn(c_int) as SignalHandler) }
}

/// Clears the bit of signal `number`, and returns whether it was set.
fn take_pending_signal(number: c_int) -> bool {
    PENDING_SIGNALS.fetch_and(!(1 << number), SeqCst) & (1 << number) != 0
}

fn retry_on_eintr(call: impl Fn() -> c_int) {
    while call() < 0 && io::Error::last_os_error().kind() == ErrorKind::Interrupted {}
}

/// Sends the signal that `key` generates outside raw mode. Drop any `RawModeGuard` first, or the
/// shell could resume while the terminal is still in raw mode.
pub fn signal_process_group(key: JobControlKey) {
    const OWN_PROCESS_GROUP: c_int = 0;
    kill(OWN_PROCESS_GROUP, if key == JobControlKey::Interrupt { SIGINT } else { SIGTSTP });
}

/// Makes `wait_for_event` report resizes, and continuations after a stop.
pub fn watch_resize_and_continue_signals() {
    install_signal_handler(SIGWINCH);
    install_signal_handler(SIGCONT);
}

pub fn is_interactive() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

pub fn get_window_size() -> Option<WindowSize> {
    let mut winsize: [c_ushort; 4] = [0; 4];
    // SAFETY: `winsize` has the layout of a `struct winsize`. A failed call leaves it zeroed.
    unsafe { ioctl(STDOUT, TIOCGWINSZ, winsize.as_mut_ptr()) };
    let [height, width, ..] = winsize.map(usize::from);
    (width > 0 && height > 0).then_some(WindowSize { width, height })
}

pub fn wait_for_event() -> Event {
    let mut is_readable = false;
    loop {
        if take_pending_signal(SIGWINCH) {
            return Event::Resize;
        }
        if take_pending_signal(SIGCONT) || PENDING_SIGNALS.load(SeqCst) & !(1 << SIGWINCH) != 0 {
            return Event::Signal;
        }
        if is_readable {
            return Event::Input;
        }
        // A signal interrupts the poll. The timeout covers one that arrives just before it.
        is_readable = poll_input(POLL_TIMEOUT);
    }
}

/// Returns whether stdin becomes readable within `timeout`, or cannot be polled.
pub fn poll_input(timeout: Duration) -> bool {
    get_poll_events(timeout) != 0
}

/// On macOS, `poll` does not support `/dev/tty`. Every read then has to block.
pub fn can_poll_input() -> bool {
    static CAN_POLL: LazyLock<bool> =
        LazyLock::new(|| get_poll_events(Duration::ZERO) & POLLNVAL == 0);
    *CAN_POLL
}

fn get_poll_events(timeout: Duration) -> c_short {
    let mut poll_fd = PollFd { fd: STDIN, events: POLLIN, revents: 0 };
    // SAFETY: the pointer refers to one `struct pollfd`. A failed call leaves `revents` at 0.
    unsafe { poll(&mut poll_fd, 1, timeout.as_millis() as c_int) };
    poll_fd.revents
}

/// Returns `None` at end of input, and retries on `EINTR`. The read is unbuffered: a buffer would
/// hide input from `poll`, and consume what is typed for the shell after `quit`.
#[expect(clippy::unbuffered_bytes)]
pub fn read_byte() -> io::Result<Option<u8>> {
    // SAFETY: stdin stays open for the life of the process, and this `File` never closes it.
    let stdin = ManuallyDrop::new(unsafe { File::from_raw_fd(STDIN) });
    (&*stdin).bytes().next().transpose()
}

/// Reads until the input is idle, so that no move for a finished game reaches the shell.
pub fn discard_input() {
    if io::stdin().is_terminal() {
        let deadline = Instant::now() + DISCARD_TIMEOUT;
        while can_poll_input()
            && Instant::now() < deadline
            && poll_input(POLL_TIMEOUT)
            && matches!(read_byte(), Ok(Some(_)))
        {}
        tcflush(STDIN, TCIFLUSH); // Discards an unterminated line.
    }
}
