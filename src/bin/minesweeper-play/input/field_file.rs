//! Loads `--field` files through the filter, so that both programs report the same errors.

use crate::game::Minefield;
use crate::grid::{MAX_BOARD_SIDE, Size};
use minesweeper::filter::{self, MAX_FIELD_SIDE, Solver};
use std::io::{self, Write};
use std::{fs::File, path::Path};

/// The length of the filter's output for the largest first field.
const MAX_PREFIX_LENGTH: usize = "Field #1:\n".len() + MAX_FIELD_SIDE * (MAX_FIELD_SIDE + 1);

pub enum LoadError {
    Filter(filter::Error),
    Empty,
    TooLarge(Size),
}

/// Validates the whole file, and returns its first field.
pub fn load_minefield(path: &Path) -> Result<Minefield, LoadError> {
    let mut output = PrefixWriter(Vec::new());
    let file = File::open(path).map_err(filter::Error::Read);
    let result =
        file.and_then(|file| filter::solve_stream(file, &mut output, Solver::detect_cpu()));
    result.map_err(LoadError::Filter)?;
    let lines_after_heading = output.0.split(|&byte| byte == b'\n').skip(1);
    let rows = Vec::from_iter(lines_after_heading.take_while(|row| !row.is_empty()));
    let size = Size { width: rows.first().ok_or(LoadError::Empty)?.len(), height: rows.len() };
    if size.width.max(size.height) > MAX_BOARD_SIDE {
        return Err(LoadError::TooLarge(size));
    }
    Ok(Minefield::new(size, rows.concat().iter().map(|&symbol| symbol == b'*').collect()))
}

/// Stores only the first `MAX_PREFIX_LENGTH` bytes, so that memory use is bounded for any file.
struct PrefixWriter(Vec<u8>);

impl Write for PrefixWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.extend(bytes.iter().take(MAX_PREFIX_LENGTH - self.0.len()));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
