//! The paths of the project, its binaries and the tests' temp files.

use std::fs::{self, File};
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::{env, io::ErrorKind};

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

/// Returns a reader and a writer of a new file, which is unlinked so that no exit leaves it behind.
/// It is outside the checkout, as `fstat` fails on an unlinked file on a Windows drive under WSL2.
pub fn create_temp_file() -> (File, File) {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    loop {
        let path =
            env::temp_dir().join(format!("minesweeper-{:x}", RandomState::new().hash_one(())));
        match options.open(&path) {
            Ok(writer) => {
                let reader = File::open(&path).unwrap();
                fs::remove_file(path).unwrap();
                return (reader, writer);
            }
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            Err(error) => panic!("cannot create {}: {error}", path.display()),
        }
    }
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
