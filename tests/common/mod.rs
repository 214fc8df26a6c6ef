//! Helpers shared by the tests and the benchmark.

// Each of those crates uses only a subset.
#![allow(dead_code)]

pub mod compile;
pub mod diff;
pub mod generate;
pub mod golden;
pub mod memory;
pub mod naive;
pub mod paths;
pub mod pipes;
pub mod process;
pub mod reference;
#[cfg(unix)]
mod session;
pub mod stderr;
pub mod workloads;
