//! Compiles programs without Cargo.

use super::paths::{get_project_path, get_temp_path};
use super::process::{decode_text, expect_success, run_command};
use std::path::{Path, PathBuf};
use std::{env, process::Command};

/// `compiler` is a program and its flags. A warning is an error.
pub fn compile_file(compiler: &str, source: &Path, binary: &Path) {
    let mut words = compiler.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).arg(source).arg("-o").arg(binary).env_remove("CARGO_PKG_VERSION");
    let output = run_command(&mut command, b"");
    let (source, diagnostics) = (source.display(), decode_text(&output.stderr));
    assert!(output.status.success(), "`{compiler} {source}` failed:\n{diagnostics}");
    assert!(diagnostics.is_empty(), "`{compiler} {source}` printed warnings:\n{diagnostics}");
}

/// Compiles `source`, a path in the project, into a temp file, and returns that file's path.
pub fn compile_project_file(binary_name: &str, compiler: &str, source: &str) -> PathBuf {
    let binary = get_temp_path(binary_name).with_extension(env::consts::EXE_EXTENSION);
    compile_file(compiler, &get_project_path(source), &binary);
    binary
}

/// Returns the path of Debian 12's rustc, the oldest that must build the filter.
pub fn find_oldest_rustc() -> &'static str {
    let path = "/usr/bin/rustc";
    let version = expect_success(run_command(Command::new(path).arg("--version"), b""));
    assert!(version.starts_with("rustc 1.63."), "expected rustc 1.63 at {path}, found {version}");
    path
}
