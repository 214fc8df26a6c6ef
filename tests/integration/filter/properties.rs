//! Seeded inputs, solved in memory by the filter, with each set of kernels, and by the reference.

use crate::common::diff::compare_text;
use crate::common::generate::{Layout, Random, format_field};
use crate::common::reference::{ExpectedResult, compute_expected_result};
use minesweeper::filter::{self, Error, Solver, reader::BUFFER_CAPACITY};
use std::io::{self, ErrorKind, Read};

const LINE_ENDS: [&str; 9] =
    ["\n", "\r\n", "\r", "\n\n", "\r\r\n", " \n", "\t\r\n  ", "       \r\n", "\n\n\n\n\n\n\n\n\n"];
const UNCHUNKED: usize = usize::MAX;
/// The column counts at which the strip width or the number of strips changes.
const STRIP_BOUNDARIES: [usize; 7] = [16, 32, 64, 96, 100, 128, 192];
/// The shortest field that needs the large grid at every column count.
const LARGE_ROW_COUNT: usize = 101;

fn iter_boundary_widths() -> impl Iterator<Item = usize> {
    let widths = STRIP_BOUNDARIES.into_iter().flat_map(|boundary| boundary - 2..=boundary + 1);
    [1, 8, 9].into_iter().chain(widths)
}

/// Returns at most `chunk_size` bytes per read, and `ErrorKind::Interrupted` before each chunk.
struct ChunkedReader<'a> {
    bytes: &'a [u8],
    chunk_size: usize,
    was_interrupted: bool,
    is_eof: bool,
}

impl Read for ChunkedReader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(!self.is_eof, "read after end of input, which would block on a terminal");
        self.was_interrupted = !self.was_interrupted;
        if self.was_interrupted {
            return Err(ErrorKind::Interrupted.into());
        }
        self.is_eof = self.bytes.is_empty();
        Read::take(&mut self.bytes, self.chunk_size as u64).read(buffer)
    }
}

/// Compares both solvers with the reference, and returns the line number that all three reject.
fn check_input(name: &str, bytes: &[u8], chunk_size: usize) -> Option<u64> {
    let ExpectedResult { stdout: expected, error_line_number, .. } = compute_expected_result(bytes);
    for (solver_name, solver) in
        [("detected", Solver::detect_cpu()), ("portable", Solver::PORTABLE)]
    {
        let name = format!("{name} ({solver_name} solver, chunk_size {chunk_size})");
        let (input, mut output) =
            (ChunkedReader { bytes, chunk_size, was_interrupted: false, is_eof: false }, vec![]);
        let result = filter::solve_stream(input, &mut output, solver);
        compare_text(&expected, &output)
            .unwrap_or_else(|difference| panic!("{name}: {difference}"));
        match result {
            Err(Error::Input { line_number, message }) => {
                assert_eq!(Some(line_number), error_line_number, "{name}: {message}")
            }
            other => assert!(other.is_ok() && error_line_number.is_none(), "{name}: {other:?}"),
        }
    }
    error_line_number
}

fn check_valid_input(name: &str, input: &str) {
    assert_eq!(check_input(name, input.as_bytes(), UNCHUNKED), None, "{name}");
}

/// Returns up to four valid fields, each with its own layout.
fn generate_irregular_file(random: &mut Random) -> String {
    let mut text = String::from(random.choose_item(&["", "\u{feff}", "\n \n"]));
    for _ in 0..random.next_in_range(1..=4) {
        let line_end = random.choose_item(&LINE_ENDS);
        let layout =
            Layout { cell_separator: random.choose_item(&["", "", "", " ", "\t"]), line_end };
        let mut choose_side = || {
            let max_side = random.choose_item(&[3, 10, 40, 120]);
            random.next_in_range(1..=max_side)
        };
        let (row_count, column_count) = (choose_side(), choose_side());
        let field = random.generate_field(row_count, column_count, 30, layout);
        let line_ends =
            ["\n", "\n", "\n", random.choose_item(&["\n", "\r\n", "\r", "\n\n", " \n"])];
        text += &random.replace_each(&field, '\n', &line_ends);
    }
    text + random.choose_item(&["", "0 0", "0 0\n", "0  0\r\nthe end"])
}

#[test]
fn solves_every_mine_layout_up_to_4_by_4() {
    for row_count in 1..=4 {
        for column_count in 1..=4 {
            let format_layout = |bits: u32| {
                let mut mines = (0..).map(|cell| bits >> cell & 1 == 1);
                format_field(row_count, column_count, Layout::STANDARD, || mines.next().unwrap())
            };
            let input: String = (0..1 << (row_count * column_count)).map(format_layout).collect();
            check_valid_input(&format!("{row_count} x {column_count}"), &input);
        }
    }
}

#[test]
fn solves_every_size_up_to_100_by_100() {
    let mut random = Random::new(1);
    for row_count in (1..=100).rev() {
        let widths = (1..=100).rev();
        let input: String = widths
            .map(|column_count| {
                random.generate_field(row_count, column_count, 40, Layout::STANDARD)
            })
            .collect();
        check_valid_input(&format!("{row_count} rows"), &input);
    }
}

#[test]
fn solves_sizes_around_strip_and_grid_boundaries() {
    let mut random = Random::new(2);
    let widths =
        Vec::from_iter([1000, 999, 961, 960, 959].into_iter().chain(iter_boundary_widths()));
    for row_count in [1000, 999, 102, 101, 100, 99, 1] {
        for layout in [Layout::STANDARD, Layout::from_line_end("\r\n"), Layout::SPACED] {
            let fields =
                widths.iter().map(|&width| random.generate_field(row_count, width, 50, layout));
            check_valid_input(&format!("{row_count} rows"), &String::from_iter(fields));
        }
    }
}

/// The kernel that loops must lose no field when it returns.
#[test]
fn switches_between_every_pair_of_kernels() {
    let mut random = Random::new(8);
    let sizes =
        [2, LARGE_ROW_COUNT].map(|row_count| [15, 16, 32, 64, 101].map(|width| (row_count, width)));
    for first in sizes.concat() {
        for second in sizes.concat() {
            let fields = [first, first, second, second, first].map(|(row_count, column_count)| {
                random.generate_field(row_count, column_count, 50, Layout::STANDARD)
            });
            check_valid_input(&format!("{first:?} and {second:?}"), &fields.concat());
        }
    }
}

#[test]
fn clears_stale_cells_after_large_field() {
    let all_mines =
        [210, 100].map(|side| format_field(side, side, Layout::STANDARD, || true)).concat();
    for row_count in [1, 2, 99, 100, 101, 200] {
        for width in iter_boundary_widths() {
            for layout in [Layout::STANDARD, Layout::SPACED] {
                let input = all_mines.clone() + &format_field(row_count, width, layout, || false);
                check_valid_input(&format!("{row_count} x {width}"), &input);
            }
        }
    }
}

#[test]
fn solves_each_strip_width_across_chunk_boundaries() {
    let mut random = Random::new(7);
    for width in iter_boundary_widths() {
        for (row_count, line_end) in [(9, "\n"), (9, "\r\n"), (LARGE_ROW_COUNT, "\n")] {
            let field =
                random.generate_field(row_count, width, 50, Layout::from_line_end(line_end));
            let input = field.repeat(2) + "invalid";
            // The first chunk ends at each offset in a row, and is long enough for the fast path.
            for chunk_size in 2 * width + 20..3 * width + 24 {
                let actual =
                    check_input(&format!("{row_count} x {width}"), input.as_bytes(), chunk_size);
                assert_eq!(actual, Some(2 * row_count as u64 + 3));
            }
        }
    }
}

#[test]
fn rejects_invalid_byte_in_every_column_of_each_strip_width() {
    for width in iter_boundary_widths() {
        for row_count in [3, LARGE_ROW_COUNT] {
            // The second field keeps the first one's last row on the fast path.
            let input = format_field(row_count, width, Layout::STANDARD, || false)
                + &format_field(2, 100, Layout::STANDARD, || false);
            let first_row_offset = input.find('\n').unwrap() + 1;
            for y in [0, 1, row_count - 1] {
                // The last `x` replaces the newline.
                for x in 0..=width {
                    let mut bytes = input.clone().into_bytes();
                    bytes[first_row_offset + y * (width + 1) + x] = b"x,+\0\xae"[x % 5];
                    let name = format!("{row_count} x {width}, row {y}, column {x}");
                    assert_eq!(check_input(&name, &bytes, UNCHUNKED), Some(y as u64 + 2), "{name}");
                }
            }
        }
    }
}

#[test]
fn accepts_any_chunk_size() {
    let mut random = Random::new(3);
    for chunk_size in (1..=300).chain([4096, UNCHUNKED]) {
        for _ in 0..5 {
            assert_eq!(
                check_input(
                    "an irregular file",
                    generate_irregular_file(&mut random).as_bytes(),
                    chunk_size
                ),
                None
            );
        }
    }
}

#[test]
fn parses_field_across_buffer_boundary() {
    let mut random = Random::new(4);
    for (column_count, line_end) in [(5, "\r\n"), (1000, "\n"), (1000, "\t\r\n  ")] {
        let rest =
            random.generate_field(2, column_count, 50, Layout::from_line_end(line_end)) + "bad";
        for distance in 0..=rest.len() {
            let input = " ".repeat(BUFFER_CAPACITY - distance) + &rest;
            assert_eq!(
                check_input(
                    &format!("{distance} bytes before the boundary"),
                    input.as_bytes(),
                    UNCHUNKED
                ),
                Some(4)
            );
        }
    }
}

#[test]
fn parses_line_longer_than_buffer() {
    let wide_row = format!("1 1000\r\n{}~\r\n1 1\n*", "* ".repeat(1000));
    // Each `~` expands to a long run of `filler`.
    for (input, filler, error_line_number) in [
        ("~1~2~\r\n~*~.~\r\n~\r\n0~0~", " \t", None),
        ("\u{feff}~1 1\r*~\rx", " ", Some(3)),
        (&wide_row, " ", None),
        ("1 1\n*\n0 0~\nx", "?", None),
        ("1 1\n*\n0 0~\nx", " ?", None),
        ("1 1\n*\n0 ~5\n", "0", Some(3)),
        ("1 1\n*\n1 1~1\n*\n", " ", Some(3)),
        ("1 1\n*\n1 1\n*~.\n", " ", Some(4)),
        ("1 1\n*\n1 1\n~\n", ". ", Some(4)),
    ] {
        for length in (BUFFER_CAPACITY - 4..BUFFER_CAPACITY + 2).chain([3 * BUFFER_CAPACITY]) {
            let expanded_input = input.replace('~', &filler.repeat(length / filler.len()));
            for chunk_size in [1001, UNCHUNKED] {
                assert_eq!(
                    check_input(input, expanded_input.as_bytes(), chunk_size),
                    error_line_number,
                    "{input:?}"
                );
            }
        }
    }
}

#[test]
fn skips_byte_order_mark_only_at_start() {
    for line_end in ["\n", "\r\n", "\r"] {
        let input = "\u{feff}1 1\n*\n\u{feff}1 1\n*\n".replace('\n', line_end);
        for chunk_size in 1..=input.len() {
            assert_eq!(check_input("two byte order marks", input.as_bytes(), chunk_size), Some(3));
        }
    }
}

#[test]
fn accepts_side_of_up_to_19_digits() {
    for (digit_count, error_line_number) in [(19, None), (20, Some(1))] {
        let input = format!("1 {:0digit_count$}\n*\n", 1);
        assert_eq!(check_input(&input, input.as_bytes(), UNCHUNKED), error_line_number);
    }
}

#[test]
fn validates_every_byte_in_every_column() {
    for column in 0..140 {
        for byte in 0..=u8::MAX {
            let mut input = format_field(3, 140, Layout::STANDARD, || false).into_bytes();
            input["3 140\n".len() + 141 + column] = byte;
            let error_line_number =
                check_input(&format!("byte {byte} in column {column}"), &input, UNCHUNKED);
            assert_eq!(error_line_number.is_none(), b"*.".contains(&byte));
        }
    }
}

#[test]
fn accepts_any_separator_with_line_end() {
    let (mut random, long_blanks) = (Random::new(6), " ".repeat(120));
    let invalid_separators = ["", " ", "*\n", ".\n", " *\n", "x\n", &long_blanks];
    for column_count in iter_boundary_widths() {
        let field = random.generate_field(3, column_count, 50, Layout::STANDARD);
        for (separator, other_index) in
            LINE_ENDS.into_iter().flat_map(|end| [1, 2, 3].map(|y| (end, y)))
        {
            for other_separator in LINE_ENDS.into_iter().chain(invalid_separators) {
                let lines = field.lines().enumerate();
                let irregular_lines = lines.flat_map(|(y, line)| {
                    [line, if y == other_index { other_separator } else { separator }]
                });
                // The fast path needs trailing text, and the error there checks the line count.
                let input = irregular_lines.collect::<String>() + &field + &long_blanks + "bad";
                let error_line_number =
                    check_input(&format!("{input:?}"), input.as_bytes(), UNCHUNKED);
                assert!(error_line_number.is_some());
            }
        }
    }
}

#[test]
fn rejects_corrupted_file_at_correct_line() {
    let (mut random, mut rejected_count) = (Random::new(5), 0);
    for case in 0..10_000 {
        let mut input = generate_irregular_file(&mut random).into_bytes();
        let offset_limit = random.choose_item(&[8, input.len()]).min(input.len());
        let (offset, byte) = (
            random.next_in_range(0..=offset_limit - 1),
            random.choose_item(b"*.019 \t\r\n-x\0\xef"),
        );
        match random.choose_item(&["insert", "replace", "remove", "truncate"]) {
            "insert" => input.insert(offset, byte),
            "replace" => input[offset] = byte,
            "remove" => drop(input.remove(offset)),
            _ => input.truncate(offset),
        }
        let chunk_size = random.choose_item(&[1, 7, 100, UNCHUNKED]);
        rejected_count +=
            usize::from(check_input(&format!("case {case}"), &input, chunk_size).is_some());
    }
    assert!(rejected_count > 5_000, "rejected_count ({rejected_count}) is too low");
}
