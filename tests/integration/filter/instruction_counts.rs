//! The fast path and vectorization can both be lost while the output stays correct. An instruction
//! count detects that, and unlike a time it is deterministic.

use crate::common::compile::{compile_project_file, find_oldest_rustc};
use crate::common::process::{run_command, truncate_stderr};
use crate::common::{naive, workloads::WORKLOADS};
use std::{fs, path::Path, process::Command};

fn count_instructions_per_byte(program: &Path, workload_name: &str) -> f64 {
    let workload = WORKLOADS.iter().find(|workload| workload.name == workload_name).unwrap();
    let input = workload.generate_input(2_000_000);
    let profile_path = program.with_extension("cachegrind");
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=cachegrind", "--cache-sim=no"]);
    valgrind.arg(format!("--cachegrind-out-file={}", profile_path.display())).arg(program);
    let output = run_command(&mut valgrind, &input);
    let is_correct = output.stdout == naive::solve_bytes(&input);
    assert!(is_correct, "wrong stdout on {workload_name}: {}", truncate_stderr(&output.stderr));
    let profile = fs::read_to_string(&profile_path).unwrap();
    let total: usize = profile.rsplit_once("summary:").unwrap().1.trim().parse().unwrap();
    total as f64 / input.len() as f64
}

fn assert_within_limits(program: &Path, limits: &[(&str, f64)]) {
    let mut failures = String::new();
    for &(workload_name, limit) in limits {
        let actual = count_instructions_per_byte(program, workload_name);
        let line = format!("{workload_name}: {actual:.2} instructions per byte, limit {limit}\n");
        print!("{line}");
        failures.extend((actual > limit).then_some(line));
    }
    assert!(failures.is_empty(), "{failures}");
}

/// The limits are 10% to 15% above the counts with rustc 1.100, which include process startup.
/// With 32 lanes for every field, `full`, `mixed` and `large` exceed them, as they do without AVX2.
#[test]
#[ignore = "needs valgrind and AVX2"]
fn stays_within_instruction_limits() {
    let limits = [
        ("full", 1.45),
        ("mixed", 1.76),
        ("crlf", 1.9),
        ("large", 1.75),
        ("tiny", 13.0),
        ("narrow", 14.0),
        ("spaced-cells", 11.5),
        ("indented", 1.9),
        ("crlf-last-lf", 1.9),
        ("mixed-line-ends", 3.7),
        ("late-gap", 62.0),
        ("worst", 48.0),
    ];
    let filter = compile_project_file("counted-filter", "rustc -O", "src/main.rs");
    assert_within_limits(&filter, &limits);
}

/// This compiler never changes, so the limits are 20% above its counts.
#[test]
#[ignore = "needs valgrind, AVX2, and rustc 1.63 at /usr/bin/rustc, as on Debian 12"]
fn vectorizes_with_oldest_compiler_at_opt_level_3() {
    let compiler = format!("{} -C opt-level=3", find_oldest_rustc());
    let filter = compile_project_file("counted-oldest", &compiler, "src/main.rs");
    assert_within_limits(
        &filter,
        &[("full", 2.55), ("mixed", 3.4), ("tiny", 27.0), ("narrow", 35.0)],
    );
}
