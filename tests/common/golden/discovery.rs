//! Finds the golden cases, and reads their files. Case paths are relative to a root directory.

use super::settings::Settings;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io::ErrorKind};

pub enum Case {
    /// The path of the `.in` file, even if only the `.out` or `.err` exists.
    Input(PathBuf),
    Transcript(PathBuf),
}

impl Case {
    pub fn path(&self) -> &Path {
        let (Case::Input(path) | Case::Transcript(path)) = self;
        path
    }
}

/// Returns the cases that `settings` selects, with the transcripts last. Fails if it selects none.
pub fn select_cases(root: &Path, settings: &Settings) -> Result<Vec<Case>, String> {
    let mut inputs = find_inputs(root);
    let mut transcripts = find_files(root, "fixtures".as_ref(), &["txt"]);
    transcripts.retain(|path| settings.command.is_none() && path.starts_with("fixtures/game"));
    if settings.command.is_some() {
        inputs.retain(|path| {
            !path.starts_with("fixtures/extended")
                && !root.join(path).with_extension("err").exists()
        });
    }
    let pattern = settings.case_pattern.as_deref().unwrap_or_default();
    let cases =
        inputs.into_iter().map(Case::Input).chain(transcripts.into_iter().map(Case::Transcript));
    let cases =
        Vec::from_iter(cases.filter(|case| case.path().to_string_lossy().contains(pattern)));
    if cases.is_empty() {
        let scope = if settings.command.is_some() { " that GOLDEN_COMMAND runs" } else { "" };
        return Err(match &settings.case_pattern {
            Some(pattern) => format!("GOLDEN_CASE={pattern} matches no case{scope}"),
            None => format!("fixtures/ has no case{scope}"),
        });
    }
    Ok(cases)
}

/// Returns the path of each `Case::Input`.
pub fn find_inputs(root: &Path) -> BTreeSet<PathBuf> {
    let paths = find_files(root, "fixtures".as_ref(), &["in", "out", "err"]);
    paths.iter().map(|path| path.with_extension("in")).collect()
}

/// Returns the files with one of `extensions` under `directory`, recursively, except hidden ones.
pub fn find_files(root: &Path, directory: &Path, extensions: &[&str]) -> BTreeSet<PathBuf> {
    let mut paths = BTreeSet::new();
    for name in fs::read_dir(root.join(directory)).unwrap().map(|entry| entry.unwrap().file_name())
    {
        if name.to_string_lossy().starts_with('.') {
            continue;
        }
        let path = directory.join(name);
        if root.join(&path).is_dir() {
            paths.extend(find_files(root, &path, extensions));
        } else if extensions.iter().any(|extension| path.extension() == Some(extension.as_ref())) {
            paths.insert(path);
        }
    }
    paths
}

pub fn read_input(root: &Path, path: &Path) -> Result<Vec<u8>, String> {
    fs::read(root.join(path)).map_err(|error| format!("cannot read {}: {error}", path.display()))
}

/// Reads an expected file, without the byte order mark and CRs that Windows may add.
pub fn read_expected(root: &Path, path: &Path) -> Result<String, String> {
    let name = path.display();
    let text = fs::read_to_string(root.join(path)).map_err(|error| match error.kind() {
        ErrorKind::NotFound => {
            format!("{name} is missing; create it with `GOLDEN_UPDATE=1 cargo test --test golden`")
        }
        ErrorKind::InvalidData => format!("{name} is not UTF-8; save it as UTF-8, not UTF-16"),
        _ => format!("cannot read {name}: {error}"),
    })?;
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n"))
}
