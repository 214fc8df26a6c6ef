//! Computes and writes expected files, such that a wrong filter cannot store its own result.

use super::discovery::{read_expected, read_input};
use super::runner::Runner;
use crate::common::reference::compute_expected_result;
use crate::common::{process::decode_text, stderr::truncate_stderr};
use std::path::{Path, PathBuf};
use std::{fs, io};

/// Returns the path and contents of each expected file of the case whose `.in` is `path`.
///
/// If the filter and the reference solver disagree on the invalid line, nothing may be written:
/// an `.out` without its `.err` would pass a filter that accepts the invalid input.
pub fn compute_expected_files(
    path: &Path,
    runner: &mut Runner,
) -> Result<Vec<(PathBuf, String)>, String> {
    let input = read_input(runner.root(), path)?;
    let reference = compute_expected_result(&input);
    let mut files = vec![(path.with_extension("out"), decode_text(&reference.stdout))];
    let error_path = path.with_extension("err");
    let has_error_file = runner.root().join(&error_path).exists();
    if let Some(line_number) = reference.error_line_number {
        let output = runner.run_program(&input).into_result()?;
        let message = decode_text(&output.stderr);
        let has_same_line = message.starts_with(&format!("minesweeper: <stdin>:{line_number}: "));
        if output.status.code() != Some(1) || !has_same_line || message.lines().count() != 1 {
            return Err(format!(
                "not updated: the reference solver rejects line {line_number}, \
                 but the filter does not ({})\n{}",
                output.status,
                truncate_stderr(&output.stderr)
            ));
        }
        // Elsewhere an invalid input is probably a typo, and grading skips a case with an `.err`.
        if !has_error_file && !path.starts_with("fixtures/invalid") {
            return Err(format!(
                "not updated: {message}correct the input, or move the case to fixtures/invalid/"
            ));
        }
        files.push((error_path, message));
    } else if has_error_file {
        let name = error_path.display();
        return Err(format!(
            "not updated: the reference solver accepts the input, so delete {name}"
        ));
    }
    Ok(files)
}

/// Returns whether the file was written.
pub fn write_if_changed(root: &Path, path: &Path, contents: &str) -> Result<bool, String> {
    if read_expected(root, path).is_ok_and(|current| current == contents) {
        return Ok(false);
    }
    let result = write_atomically(&root.join(path), contents);
    result.map(|()| true).map_err(|error| format!("cannot write {}: {error}", path.display()))
}

/// A failed write leaves the file intact: a transcript is the only copy of its input lines.
fn write_atomically(path: &Path, contents: &str) -> io::Result<()> {
    // The rename must replace the target of a symbolic link, and not the link.
    let path = fs::canonicalize(path).unwrap_or(path.into());
    let temp_path = path.with_file_name(format!(".{}.tmp", path.file_name().unwrap().display()));
    let result = fs::write(&temp_path, contents).and_then(|()| fs::rename(&temp_path, path));
    result.inspect_err(|_| drop(fs::remove_file(&temp_path)))
}
