//! Parses the command line.

use crate::game::GameConfig;
use crate::grid::{MAX_BOARD_SIDE, Size};
use std::hash::{BuildHasher, RandomState};
use std::{ffi::OsString, ops::RangeInclusive, path::PathBuf};

pub const MIN_BOARD_SIDE: usize = 3;
const VERSION: &str = concat!("minesweeper-play ", env!("CARGO_PKG_VERSION"));
const HELP: &str = "\
Usage: minesweeper-play [--size N|WxH [--mines K]] [--seed S]
       minesweeper-play --field FILE

Plays Minesweeper with the mouse or typed commands. Prompts for a missing size
or mine count.

  --size N|WxH   N by N cells, or W columns by H rows (3 to 100 a side)
  --mines K      the mine count, from 1 to the number of cells
  --seed S       an unsigned integer; the same size, mine count, seed and
                 first open give the same board
  --field FILE   play the first field of a file in the format of 'minesweeper'
  -h, --help     print this help
  -V, --version  print the version

A left click opens a cell, and a right click sets or removes a mark. If your
terminal does not report right clicks, use Alt-click, or Shift-click in iTerm2.
A left click on a digit with that many adjacent marks opens its other neighbors.
Commands: open X Y, mark X Y, unmark X Y, chord X Y, help and quit. X is the
column. Each command except help can be abbreviated to its first letter.";

pub enum Request {
    Print(&'static str),
    Prompt { size: Option<Size>, seed: u64 },
    Random(GameConfig),
    FieldFile(PathBuf),
}

pub fn parse_arguments(mut arguments: impl Iterator<Item = OsString>) -> Result<Request, String> {
    let (mut size, mut mines, mut seed, mut field) = (None, None, None, None);
    while let Some(argument) = arguments.next() {
        let text = argument.to_str().unwrap_or_default();
        let (name, inline_value) = text.split_once('=').unzip();
        let name = name.unwrap_or(text);
        let destination = match name {
            "-h" | "--help" => return Ok(Request::Print(HELP)),
            "-V" | "--version" => return Ok(Request::Print(VERSION)),
            "--size" => &mut size,
            "--mines" => &mut mines,
            "--seed" => &mut seed,
            "--field" => &mut field,
            _ => return Err(format!("unknown option {argument:?}")),
        };
        let value = inline_value.map(OsString::from).or_else(|| arguments.next());
        *destination = Some(value.ok_or(format!("{name:?} needs a value"))?);
    }
    let [size, mines, seed] =
        [size, mines, seed].map(|value| Some(value?.to_string_lossy().into_owned()));
    match (field, size, mines) {
        (Some(path), None, None) if seed.is_none() => Ok(Request::FieldFile(path.into())),
        (Some(_), ..) => Err("--field cannot be combined with other options".into()),
        (None, size, None) => {
            let size = size.as_deref().map(parse_size).transpose()?;
            Ok(Request::Prompt { size, seed: parse_or_generate_seed(seed)? })
        }
        (None, Some(size), Some(mines)) => {
            let size = parse_size(&size)?;
            let mine_count = parse_mine_count(&mines, size)?;
            Ok(Request::Random(GameConfig {
                size,
                mine_count,
                seed: parse_or_generate_seed(seed)?,
            }))
        }
        (None, None, Some(_)) => Err("--mines needs --size".into()),
    }
}

fn parse_size(text: &str) -> Result<Size, String> {
    let (width, height) = text.split_once(['x', 'X']).unwrap_or((text, text));
    let parse_side = |side: &str| {
        parse_number_in_range(side, &(MIN_BOARD_SIDE..=MAX_BOARD_SIDE)).ok_or(format!(
            "--size takes N or WxH, {MIN_BOARD_SIDE} to {MAX_BOARD_SIDE} a side, not {text:?}"
        ))
    };
    Ok(Size { width: parse_side(width)?, height: parse_side(height)? })
}

fn parse_mine_count(text: &str, size: Size) -> Result<usize, String> {
    let message = format!("--mines takes 1 to {} on this board, not {text:?}", size.cell_count());
    parse_number_in_range(text, &(1..=size.cell_count())).ok_or(message)
}

fn parse_or_generate_seed(text: Option<String>) -> Result<u64, String> {
    match text {
        Some(text) => text.parse().or(Err(format!("--seed takes 0 to {}, not {text:?}", u64::MAX))),
        // Stable `std` exposes the system's randomness only as the keys of a hasher.
        None => Ok(RandomState::new().hash_one(())),
    }
}

pub fn parse_number_in_range(text: &str, range: &RangeInclusive<usize>) -> Option<usize> {
    text.parse().ok().filter(|number| range.contains(number))
}
