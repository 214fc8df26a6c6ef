//! Limits on run time and compile time. Both can grow while the output stays correct. An
//! instruction count detects that, and unlike a time it does not depend on the machine's load.

use crate::common::compile::{compile_project_file, find_oldest_rustc};
use crate::common::paths::{get_project_path, get_temp_path};
use crate::common::process::{Limits, run_with_limits};
use crate::common::{naive, stderr::truncate_stderr, workloads::WORKLOADS};
use std::{ffi::OsStr, fs, path::Path, process::Command, time::Duration};

/// Runs `command_line` under cachegrind, and returns its instruction count and stdout.
fn count_instructions(command_line: &[&OsStr], input: &[u8]) -> (u64, Vec<u8>) {
    let name = Path::new(command_line[0]).file_name().unwrap().display();
    let profile_path = get_temp_path(&format!("{name}.cachegrind"));
    let mut valgrind = Command::new("valgrind");
    valgrind.args(["--tool=cachegrind", "--cache-sim=no"]);
    valgrind.arg(format!("--cachegrind-out-file={}", profile_path.display())).args(command_line);
    // The compiler takes about a minute on an idle machine.
    let limits = Limits { timeout: Duration::from_mins(20), ..Limits::DEFAULT };
    let output = run_with_limits(&mut valgrind, input, limits).into_result().unwrap();
    assert!(output.status.success(), "{name} failed: {}", truncate_stderr(&output.stderr));
    let profile = fs::read_to_string(&profile_path).unwrap();
    (profile.rsplit_once("summary:").unwrap().1.trim().parse().unwrap(), output.stdout)
}

/// Each of `limits` is a workload's name, and the most instructions per byte that it may take.
fn check_limits(filter: &Path, limits: &[(&str, f64)]) {
    let mut failures = String::new();
    for &(name, limit) in limits {
        let workload = WORKLOADS.iter().find(|workload| workload.name == name).unwrap();
        let input = workload.generate_input(2_000_000);
        let (count, stdout) = count_instructions(&[filter.as_ref()], &input);
        assert!(stdout == naive::solve_bytes(&input), "wrong stdout on {name}");
        let actual = count as f64 / input.len() as f64;
        let line = format!("{name}: {actual:.2} instructions per byte, limit {limit}\n");
        print!("{line}");
        failures.extend((actual > limit).then_some(line));
    }
    assert!(failures.is_empty(), "{failures}");
}

/// The limits are 10% to 15% above the counts with rustc 1.100, which include process startup.
/// With 32 lanes for every field, `full`, `mixed` and `large` exceed them, as they do without AVX2.
#[test]
#[ignore = "needs valgrind and AVX2"]
fn runs_within_instruction_limits() {
    let limits = [
        ("full", 1.38),
        ("mixed", 1.76),
        ("crlf", 1.8),
        ("large", 1.6),
        ("tiny", 13.0),
        ("narrow", 13.0),
        ("tall", 12.4),
        ("spaced-cells", 10.5),
        ("indented", 1.76),
        ("crlf-last-lf", 1.8),
        ("mixed-line-ends", 3.7),
        ("late-blank-lines", 80.0),
        ("tiny-irregular", 48.0),
        ("worst", 57.0),
    ];
    check_limits(&compile_project_file("counted-filter", "rustc -O", "src/main.rs"), &limits);
}

/// Without the fast path for single rows, `mixed-line-ends` exceeds its limit.
#[test]
#[ignore = "needs valgrind and x86-64"]
fn runs_portable_kernels_within_instruction_limits() {
    let source = "tests/bench/programs/portable.rs";
    let filter = compile_project_file("counted-portable", "rustc -O --edition 2024", source);
    check_limits(&filter, &[("full", 3.15), ("mixed-line-ends", 5.7)]);
}

/// CMS and Hydro allow 10 s of CPU time for compilation, and both can have rustc 1.63.
/// `MAX_INSTRUCTION_COUNT` takes 3 to 4 s on a shared Zen 5.
#[test]
#[ignore = "needs valgrind, and rustc 1.63 at /usr/bin/rustc, as on Debian 12"]
fn compiles_within_judge_limit() {
    const MAX_INSTRUCTION_COUNT: u64 = 12_000_000_000;
    let (source, binary) = (get_project_path("src/main.rs"), get_temp_path("counted-build"));
    let rustc = find_oldest_rustc();
    let command_line =
        [rustc.as_ref(), "-O".as_ref(), source.as_ref(), "-o".as_ref(), binary.as_ref()];
    let (count, _) = count_instructions(&command_line, b"");
    println!("rustc 1.63: {count} instructions");
    assert!(count <= MAX_INSTRUCTION_COUNT, "{count} instructions, over {MAX_INSTRUCTION_COUNT}");
}
