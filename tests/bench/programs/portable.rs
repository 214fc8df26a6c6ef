//! The filter, as it runs on a CPU without AVX2. It is built without Cargo, like a submission.

#[allow(dead_code, unused_imports, clippy::chunks_exact_to_as_chunks)]
#[path = "../../../src/main.rs"]
mod filter;

use std::{io, process::ExitCode};

fn main() -> ExitCode {
    let result =
        filter::solve_stream(io::stdin().lock(), io::stdout().lock(), filter::Solver::PORTABLE);
    filter::cli::report_result("portable", "<stdin>", result)
}
