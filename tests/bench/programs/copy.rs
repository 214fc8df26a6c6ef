//! The lower bound on I/O time: copies stdin to stdout, 64 KiB at a time.

use std::fs::File;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;

fn main() -> io::Result<()> {
    // Bypass `Stdout`, whose line buffer would split each block into two writes.
    let mut output = File::from(io::stdout().as_fd().try_clone_to_owned()?);
    let mut input = io::stdin().lock();
    let mut block = vec![0; 64 * 1024];
    loop {
        match input.read(&mut block)? {
            0 => return Ok(()),
            length => output.write_all(&block[..length])?,
        }
    }
}
