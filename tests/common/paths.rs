//! The paths of the project, its binaries and the tests' temp files.

use std::fs;
use std::path::{Path, PathBuf};

pub const FILTER: &str = env!("CARGO_BIN_EXE_minesweeper");
pub const GAME: &str = env!("CARGO_BIN_EXE_minesweeper-play");

pub fn get_project_path(relative_path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative_path)
}

pub fn get_temp_path(name: &str) -> PathBuf {
    let directory = Path::new(env!("CARGO_TARGET_TMPDIR"));
    fs::create_dir_all(directory).unwrap();
    directory.join(name)
}

/// Recreates the temp directory `name` with exactly `files`, given as relative path and contents.
pub fn create_temp_directory(
    name: &str,
    files: &[(impl AsRef<Path>, impl AsRef<[u8]>)],
) -> PathBuf {
    let directory = get_temp_path(name);
    let _ = fs::remove_dir_all(&directory);
    for (relative_path, contents) in files {
        let path = directory.join(relative_path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }
    directory
}
