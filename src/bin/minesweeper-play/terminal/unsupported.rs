//! Replaces `unix` on other systems. It reports no terminal, so the game runs in line mode.

use super::{Event, WindowSize, decoder::JobControlKey};
use std::io::{self, Read};
use std::time::Duration;

pub struct RawModeGuard;

impl RawModeGuard {
    pub fn new() -> Self {
        RawModeGuard
    }

    pub fn reapply_modes(&self) {}

    pub fn discard_input_and_restore(self) {}
}

pub fn watch_resize_and_continue_signals() {}

pub fn is_interactive() -> bool {
    false
}

pub fn get_window_size() -> Option<WindowSize> {
    None
}

pub fn wait_for_event() -> Event {
    Event::Input
}

pub fn poll_input(_timeout: Duration) -> bool {
    true
}

pub fn can_poll_input() -> bool {
    false
}

pub fn read_byte() -> io::Result<Option<u8>> {
    io::stdin().lock().bytes().next().transpose()
}

pub fn discard_input() {}

pub fn signal_process_group(_key: JobControlKey) {}
