//! The lower bound on startup time.

fn main() {}
