//! Compiles `src/main.rs` alone, as online judges do.

use crate::common::compile::{compile_file, find_oldest_rustc};
use crate::common::golden::discovery::find_inputs;
use crate::common::golden::runner::{Program, Runner};
use crate::common::paths::{create_temp_directory, get_project_path};
use crate::common::process::{expect_success, run_command};
use std::{env, process::Command};

const SOURCE: &str = include_str!("../../../src/main.rs");

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Compiler {
    Current,
    Oldest,
}

/// With the current compiler, DOMjudge's `-C opt-level=3` is the same as `-O`.
const BUILDS: [(Compiler, &str); 8] = [
    (Compiler::Current, "-O"), // CMS, Hydro and DOMjudge
    (Compiler::Current, "-O --edition 2021 --cfg ONLINE_JUDGE"), // Codeforces and Kattis
    (Compiler::Current, "-C opt-level=2 --edition 2024"), // Luogu
    (Compiler::Current, "--edition 2018"), // Debug assertions and overflow checks
    (Compiler::Oldest, "-O"),
    (Compiler::Oldest, "-C opt-level=3"),
    (Compiler::Oldest, "-O --edition 2021"),
    (Compiler::Oldest, "--edition 2018"),
];

/// Compiles an isolated copy of the file for each build of `compiler`, and runs the golden cases.
fn check_builds(compiler: Compiler, rustc: &str) {
    let directory = create_temp_directory(&format!("judge-{compiler:?}"), &[("main.rs", SOURCE)]);
    let source = directory.join("main.rs");
    let binary = source.with_extension(env::consts::EXE_EXTENSION);
    let root = get_project_path("");
    let cases = find_inputs(&root);
    assert!(!cases.is_empty(), "fixtures/ has no case");
    for (_, flags) in BUILDS.iter().filter(|build| build.0 == compiler) {
        compile_file(&format!("{rustc} {flags}"), &source, &binary);
        let mut runner = Runner::new(&root, Program::Filter(binary.clone()));
        // The golden test lists every failure. The first one identifies a build-specific fault.
        for case in &cases {
            if let Err(report) = runner.check_case(case) {
                panic!("{rustc} {flags}: {}: {report}", case.display());
            }
        }
        let version = expect_success(run_command(Command::new(&binary).arg("--version"), b""));
        assert_eq!(version, format!("minesweeper {}\n", env!("CARGO_PKG_VERSION")));
    }
}

/// The smallest known limit, on Codeforces, is 64 KB.
#[test]
fn fits_source_size_limit() {
    assert!(SOURCE.len() <= 64_000, "src/main.rs has {} bytes, over 64,000", SOURCE.len());
}

#[test]
fn builds_with_current_compiler() {
    check_builds(Compiler::Current, "rustc");
}

#[test]
#[ignore = "needs rustc 1.63 at /usr/bin/rustc, as on Debian 12"]
fn builds_with_oldest_compiler() {
    check_builds(Compiler::Oldest, find_oldest_rustc());
}
