//! The baseline: the tests' naive solver, with buffered I/O.

#[allow(dead_code)]
#[path = "../../common/naive.rs"]
mod naive;

use std::io::{self, BufWriter};

fn main() -> io::Result<()> {
    naive::solve_stream(
        io::stdin().lock(),
        BufWriter::with_capacity(64 * 1024, io::stdout().lock()),
    )
}
