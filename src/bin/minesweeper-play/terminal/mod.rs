//! Terminal I/O: raw mode, signals, escape sequences and stdout.

pub mod decoder;
pub mod output;

cfg_select! {
    // The systems for which `unix` has the C constants.
    all(
        not(no_terminal),
        any(
            all(target_os = "linux", any(target_arch = "x86", target_arch = "x86_64")),
            all(target_os = "linux", any(target_arch = "arm", target_arch = "aarch64")),
            target_os = "macos",
            target_os = "freebsd",
            target_os = "netbsd",
            target_os = "openbsd",
        )
    ) => {
        mod unix;
        pub use unix::*;
    }
    _ => {
        mod unsupported;
        pub use unsupported::*;
    }
}

/// Why `wait_for_event` returned.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Event {
    Input,
    Resize,
    /// A deferred signal is pending, or the process has continued after a stop.
    #[allow(dead_code)] // `unsupported` has no signals.
    Signal,
}

/// The dimensions of a window, or of an area in it, in characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WindowSize {
    pub width: usize,
    pub height: usize,
}

/// A 1-based position in the window. A coordinate of 0 is outside it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ScreenPosition {
    pub column: usize,
    pub row: usize,
}
