//! Minesweeper (UVa 10189): replace each safe cell with the number of adjacent mines.
//!
//! Store a mine as 1 and a safe cell as 0, and pad the field with a border of zeros. Every cell
//! now has eight neighbors, so the edges need no special case, and a safe cell's count is the
//! sum of the 3 x 3 block around it. Computing that sum at every cell is a stencil pass.
//!
//! ```text
//!   field      padded grid      row sums     output
//!              0 0 0 0 0 0      0 0 0 0
//!   *...       0 1 0 0 0 0      1 1 0 0      *100
//!   ....       0 0 0 0 0 0      0 0 0 0      2210
//!   .*..       0 0 1 0 0 0      1 1 1 0      1*10
//!              0 0 0 0 0 0      0 0 0 0
//! ```
//!
//! The `stencil` module is the whole algorithm. `lanes` supplies its vector operations, and
//! `solver` selects their width for each field; the other modules do the input and output.
//! `solve_stream` runs this pipeline on one chunk of the input at a time:
//!
//! ```text
//!   read -> complete lines -> parse -> padded grid -> stencil -> output buffer -> write
//! ```
//!
//! Judges compile this file alone, so it must build with rustc 1.63, in editions 2015 to 2024.

/// The stencil: a scalar version that defines the result, and a vector version for speed.
mod stencil {
    use super::lanes::{Lanes, iter_strip_offsets};
    use super::lanes::{add_lanes, load_lanes, store_lanes, zip_lanes};

    /// The problem's largest field, 100 x 100, and its border. A smaller field occupies the top
    /// left corner, and the cells beyond its own border are stale: each is 0 or 1.
    pub type Grid = [[u8; 102]; 102];

    /// Returns the output rows for the field in `grid`, whose side is `N`.
    fn apply_scalar_stencil<const N: usize>(grid: &[[u8; N]], size: Size) -> Vec<u8> {
        let mut output = Vec::new();
        for y in 1..=size.row_count {
            for x in 1..=size.column_count {
                let block = grid[y - 1..=y + 1].iter().flat_map(|row| &row[x - 1..=x + 1]);
                output.push(if grid[y][x] == 0 { b'0' + block.sum::<u8>() } else { MINE });
            }
            output.push(b'\n');
        }
        output
    }

    /// Writes the same rows to the start of `output`, which needs `W` spare bytes.
    ///
    /// 1. Row sums. Add each cell to its left and right neighbors first. A block is then three
    ///    vertically adjacent row sums, and each row sum is reused by three blocks.
    /// 2. Strips. Process `W` columns at a time; one AVX2 instruction adds 32 of them. Lanes right
    ///    of a narrower field produce garbage, which the next row overwrites.
    #[inline(always)]
    pub fn apply_vector_stencil<const N: usize, const W: usize>(
        grid: &[[u8; N]],
        size: Size,
        output: &mut [u8],
    ) {
        let select_symbol = |cell: u8, digit: u8| if cell == 0 { digit } else { MINE };
        for left in iter_strip_offsets::<W>(size.column_count) {
            // These checks are hoisted out of the row loop, which leaves one for each row.
            assert!(left <= N - 2 - W && size.column_count <= N - 2);
            let span = (left + W).max(size.column_count + 1);
            let max_offset = output.len().checked_sub(span).unwrap();
            let mut above = sum_row_windows::<W>(&grid[0], left);
            let mut middle = sum_row_windows(&grid[1], left);
            for (y, rows) in grid[1..size.row_count + 2].windows(2).enumerate() {
                let row_offset = y * (size.column_count + 1);
                let below = sum_row_windows(&rows[1], left);
                let digits = add_lanes(add_lanes(above, middle), add_lanes(below, [b'0'; W]));
                let symbols = zip_lanes(load_lanes(&rows[0], left + 1), digits, select_symbol);
                assert!(row_offset <= max_offset);
                let row = &mut output[row_offset..][..span];
                store_lanes(row, left, symbols);
                row[size.column_count] = b'\n';
                (above, middle) = (middle, below);
            }
        }
        debug_assert!(output.starts_with(&apply_scalar_stencil(grid, size)));
    }

    /// Lane `i` of the result is the sum of the three cells from `row[left + i]` on.
    #[inline(always)]
    fn sum_row_windows<const W: usize>(row: &[u8], left: usize) -> Lanes<W> {
        let pair_sums = add_lanes(load_lanes(row, left), load_lanes(row, left + 1));
        add_lanes(pair_sums, load_lanes(row, left + 2))
    }

    /// The problem's own limit, which is the longest side of a field that fits `Grid`.
    pub const MAX_JUDGE_SIDE: usize = 100;
    /// A field beyond the problem's limits runs the same code on a larger grid.
    pub const MAX_FIELD_SIDE: usize = 1000;

    pub const MINE: u8 = b'*';

    #[derive(Clone, Copy, Default)]
    pub struct Size {
        pub row_count: usize,
        pub column_count: usize,
    }
}

/// Operations on arrays of `W` bytes, which the compiler turns into vector instructions.
mod lanes {
    use std::{convert::TryInto, iter};

    pub type Lanes<const W: usize> = [u8; W];
    pub const MAX_LANE_COUNT: usize = 100;
    /// The number of bytes in an AVX2 vector.
    pub const VECTOR_LENGTH: usize = 32;

    /// Yields the left offsets of the strips that cover `width` columns. The last strip overlaps
    /// the previous one, so only a single strip extends past `width`, and none leaves the grid.
    #[inline(always)]
    pub fn iter_strip_offsets<const W: usize>(width: usize) -> impl Iterator<Item = usize> {
        let last = width.saturating_sub(W);
        iter::successors(Some(0), move |&left| (left < last).then_some(last.min(left + W)))
    }

    /// Applies `operation` to each pair of lanes. This is the loop that the compiler vectorizes.
    #[inline(always)]
    pub fn zip_lanes<const W: usize>(
        mut first: Lanes<W>,
        second: Lanes<W>,
        operation: impl Fn(u8, u8) -> u8,
    ) -> Lanes<W> {
        for (first, &second) in first.iter_mut().zip(&second) {
            *first = operation(*first, second);
        }
        first
    }

    #[inline(always)]
    pub fn add_lanes<const W: usize>(first: Lanes<W>, second: Lanes<W>) -> Lanes<W> {
        zip_lanes(first, second, |first, second| first + second)
    }

    #[inline(always)]
    pub fn load_lanes<const W: usize>(bytes: &[u8], offset: usize) -> Lanes<W> {
        // In a loop this is one comparison, and it eliminates the two bounds checks below.
        assert!(bytes.len() >= W && offset <= bytes.len() - W);
        bytes[offset..][..W].try_into().unwrap()
    }

    #[inline(always)]
    pub fn store_lanes<const W: usize>(bytes: &mut [u8], offset: usize, lanes: Lanes<W>) {
        assert!(bytes.len() >= W && offset <= bytes.len() - W); // As in `load_lanes`.
        bytes[offset..][..W].copy_from_slice(&lanes);
    }

    /// Whether `bits` are all clear in the first `width` lanes.
    #[inline(always)]
    pub fn are_bits_clear<const W: usize>(lanes: Lanes<W>, width: usize, bits: u8) -> bool {
        // Ones, then zeros: one load at the right offset gives a mask of any length.
        const MASKS: [u8; 2 * MAX_LANE_COUNT] = {
            let (mut masks, mut index) = ([0; 2 * MAX_LANE_COUNT], 0);
            while index < MAX_LANE_COUNT {
                masks[index] = u8::MAX;
                index += 1;
            }
            masks
        };
        let mask = load_lanes(&MASKS, MAX_LANE_COUNT.saturating_sub(width));
        zip_lanes(mask, lanes, |mask, lane| lane & mask & bits) == [0; W]
    }
}

/// Reads the input in chunks of complete lines, so that the parser never sees a partial line.
pub mod reader {
    use super::scanner::{is_blank, is_line_end};
    use std::io::{ErrorKind, Read, Result};

    pub const BUFFER_CAPACITY: usize = 128 * 1024;
    const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

    pub struct ChunkReader<R> {
        input: R,
        buffer: Vec<u8>,
        /// `buffer[chunk_end..data_end]` is carried over to the next chunk: a partial line, and
        /// the line end before it. No chunk therefore ends between a CR and its LF.
        chunk_end: usize,
        data_end: usize,
        is_eof: bool,
    }

    impl<R: Read> ChunkReader<R> {
        pub fn new(input: R) -> Self {
            let buffer = vec![0; BUFFER_CAPACITY];
            ChunkReader { input, buffer, chunk_end: 0, data_end: 0, is_eof: false }
        }

        /// Calls `read` once, and returns the lines that it completes, or `None` at end of input.
        pub fn read_chunk(&mut self) -> Result<Option<&[u8]>> {
            if self.is_eof {
                return Ok(None);
            }
            self.buffer.copy_within(self.chunk_end..self.data_end, 0);
            self.data_end -= self.chunk_end;
            if self.data_end == BUFFER_CAPACITY {
                self.compact_long_line();
            }
            let carried = self.data_end;
            debug_assert!(carried < BUFFER_CAPACITY || self.is_eof, "an empty read implies EOF");
            match self.input.read(&mut self.buffer[carried..]) {
                Ok(0) => self.is_eof = true,
                Ok(length) => self.data_end += length,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error),
            }
            let data = &self.buffer[..self.data_end];
            self.chunk_end = match data[carried..].iter().rposition(|&byte| is_line_end(byte)) {
                _ if self.is_eof => self.data_end,
                Some(index) if data[..=carried + index].ends_with(b"\r\n") => carried + index - 1,
                Some(index) => carried + index,
                None => 0,
            };
            debug_assert!(self.is_eof || self.chunk_end == 0 || is_line_end(data[self.chunk_end]));
            // Later chunks start with a line end, so only the start of the input can match.
            let chunk = &data[..self.chunk_end];
            Ok(Some(chunk.strip_prefix(BYTE_ORDER_MARK).unwrap_or(chunk)))
        }

        /// Frees space when one line fills the buffer, by collapsing each run of blanks to one.
        fn compact_long_line(&mut self) {
            self.buffer.dedup_by(|next, previous| is_blank(*next) && is_blank(*previous));
            self.data_end = self.buffer.len();
            self.buffer.resize(BUFFER_CAPACITY, 0);
            // No row or size line can still be this long. The line is either an error or `0 0`
            // with trailing text, and both end the input, so this is the last chunk.
            self.is_eof = self.data_end > BUFFER_CAPACITY / 2;
        }
    }
}

/// The tokens of the input: cells, whitespace and numbers.
mod scanner {
    use super::stencil::MINE;

    pub const SAFE: u8 = b'.';
    pub const MINE_BIT: u8 = MINE ^ SAFE;
    // `is_cell` and the fast path require `MINE` to be `SAFE` with one bit cleared.
    const _: () = assert!(MINE_BIT.count_ones() == 1 && MINE < SAFE);
    /// Any number with this many digits fits a `u64`.
    const MAX_DIGIT_COUNT: usize = 19;

    /// `*` and `.` differ in one bit. Masking it avoids an unpredictable branch.
    pub fn is_cell(byte: u8) -> bool {
        byte | MINE_BIT == SAFE
    }

    pub fn is_blank(byte: u8) -> bool {
        byte == b' ' || byte == b'\t'
    }

    pub fn is_line_end(byte: u8) -> bool {
        byte == b'\n' || byte == b'\r'
    }

    pub fn is_at_line_end(text: &[u8]) -> bool {
        text.is_empty() || is_line_end(text[0])
    }

    #[inline(always)]
    pub fn skip_blanks(mut text: &[u8]) -> &[u8] {
        while !text.is_empty() && is_blank(text[0]) {
            text = &text[1..];
        }
        text
    }

    /// A run of blanks and line ends.
    pub struct Whitespace {
        pub length: usize,
        pub line_end_count: u64,
    }

    /// Measures the whitespace at the start of `text`.
    #[inline(always)]
    pub fn scan_whitespace(text: &[u8]) -> Whitespace {
        // The common case, a single LF, needs no loop.
        if let [b'\n', b'!'..=u8::MAX, ..] = text {
            return Whitespace { length: 1, line_end_count: 1 };
        }
        let (mut length, mut line_end_count, mut previous) = (0, 0, 0);
        while let Some(&byte @ (b' ' | b'\t' | b'\r' | b'\n')) = text.get(length) {
            // `&` and `|` do not branch, so mixed line ends cause no mispredictions.
            line_end_count += u64::from((byte == b'\r') | ((byte == b'\n') & (previous != b'\r')));
            (length, previous) = (length + 1, byte);
        }
        Whitespace { length, line_end_count }
    }

    /// Returns the two numbers at the start of `text`, and the text after their trailing blanks.
    #[inline(always)]
    pub fn parse_number_pair(text: &[u8]) -> Option<(u64, u64, &[u8])> {
        // A small field spends much of its time here, so single digits skip the loops.
        if let [first @ b'0'..=b'9', b' ', second @ b'0'..=b'9', b'\n', ..] = text {
            return Some((u64::from(first - b'0'), u64::from(second - b'0'), &text[3..]));
        }
        let (first, rest) = parse_number(text)?;
        parse_number(rest).map(|(second, rest)| (first, second, rest))
    }

    #[inline(always)]
    fn parse_number(text: &[u8]) -> Option<(u64, &[u8])> {
        let (mut number, mut rest) = (0_u64, text);
        while let [digit @ b'0'..=b'9', tail @ ..] = rest {
            // A number that overflows has too many digits, and is rejected below.
            (number, rest) = (number.wrapping_mul(10).wrapping_add(u64::from(digit - b'0')), tail);
        }
        let digit_count = text.len() - rest.len();
        (1..=MAX_DIGIT_COUNT).contains(&digit_count).then_some((number, skip_blanks(rest)))
    }
}

/// Parses size lines and rows from a chunk into a padded grid.
///
/// Each `parse_*` method returns `None`, without consuming the line, if `text` does not start with
/// the expected item. That need not be an error: the chunk may be exhausted, or the line be `0 0`.
mod parser {
    use super::lanes::{VECTOR_LENGTH, are_bits_clear, iter_strip_offsets};
    use super::lanes::{load_lanes, store_lanes, zip_lanes};
    use super::scanner::{MINE_BIT, SAFE, is_at_line_end, is_blank, is_cell};
    use super::scanner::{parse_number_pair, scan_whitespace, skip_blanks};
    use super::stencil::{MAX_FIELD_SIDE, MINE, Size};
    use std::mem;

    /// The state that carries over from one chunk to the next.
    #[derive(Clone, Copy, Default)]
    pub struct ParserState {
        pub line_end_count: u64,
        /// This and the fields below describe the field of the most recent size line.
        pub field_number: u64,
        pub size: Size,
        pub remaining_row_count: usize,
    }

    pub struct Parser<'a> {
        /// The unparsed part of the chunk. It never starts with whitespace.
        pub text: &'a [u8],
        pub state: ParserState,
    }

    impl<'a> Parser<'a> {
        pub fn new(chunk: &'a [u8], state: ParserState) -> Self {
            let mut parser = Parser { text: chunk, state };
            parser.advance_to(chunk);
            parser
        }

        /// Returns the size of the incomplete field if there is one, or else parses a size line.
        #[inline(always)]
        pub fn parse_size(&mut self) -> Option<Size> {
            debug_assert!(scan_whitespace(self.text).length == 0);
            if self.state.remaining_row_count == 0 {
                let (height, width, rest) = parse_number_pair(self.text)?;
                let is_valid_side = |side: u64| (1..=MAX_FIELD_SIDE as u64).contains(&side);
                if !is_valid_side(height) || !is_valid_side(width) || !is_at_line_end(rest) {
                    return None;
                }
                self.state.size = Size { row_count: height as usize, column_count: width as usize };
                self.state.remaining_row_count = self.state.size.row_count;
                self.state.field_number += 1;
                self.advance_to(rest);
            }
            Some(self.state.size)
        }

        /// Parses rows into `grid`. Returns `Some` once the field and its border are complete.
        #[inline(always)]
        pub fn parse_rows<const N: usize, const W: usize>(
            &mut self,
            grid: &mut [[u8; N]],
        ) -> Option<()> {
            let Size { row_count, column_count } = self.state.size;
            let end = row_count + 1;
            // Try the whole batch only once: a retry after each row would take quadratic time.
            self.parse_strided_rows::<N, W>(&mut grid[end - self.state.remaining_row_count..end]);
            // Parse the remaining rows one at a time. The fast path pays off only on a wide row.
            while self.state.remaining_row_count > 0 {
                let rows = &mut grid[end - self.state.remaining_row_count..][..1];
                if column_count < VECTOR_LENGTH || self.parse_strided_rows::<N, W>(rows).is_none() {
                    self.parse_scalar_row(&mut rows[0])?;
                }
            }
            grid[end] = [0; N];
            debug_assert!(grid[..end].iter().all(|row| row[0] == 0 && row[column_count + 1] == 0));
            Some(())
        }

        /// The fast path. Rows with identical separators are a fixed stride apart, so the text can
        /// be processed in strips too. Parses as many rows of `batch` as `text` contains, or none
        /// if one of them is irregular.
        ///
        /// ```text
        ///   |<--------- stride --------->|
        ///   |<- column_count ->|separator|
        ///    * . . . * . . . .  CR LF      row 0 starts at offset 0
        ///    . . * . . . . . .  CR LF      row 1 starts at `stride`, and has the same separator
        ///    . . . . . . * . .  LF         the last row's separator only needs a line end
        /// ```
        #[inline(always)]
        fn parse_strided_rows<const N: usize, const W: usize>(
            &mut self,
            batch: &mut [[u8; N]],
        ) -> Option<()> {
            let (text, column_count) = (self.text, self.state.size.column_count);
            // A separator has at most 8 bytes, so it is compared as a `u64`.
            let load_separator = |line: &[u8]| u64::from_le_bytes(load_lanes(line, column_count));
            // The loads of a row cover `span` bytes, and must not pass the end of `text`.
            let span = W.max(column_count + 8);
            let max_offset = text.len().checked_sub(span)?;
            let separator = scan_whitespace(&text[column_count..][..8]);
            if separator.line_end_count == 0 {
                return None;
            }
            let (stride, first_separator) = (column_count + separator.length, load_separator(text));
            // Skip the division in the common case, where `text` contains all `batch.len()` rows.
            let has_all_rows = batch.len() * stride <= max_offset + stride;
            let row_count = if has_all_rows { batch.len() } else { max_offset / stride + 1 };
            // The extra column is the separator's first byte: not a mine, so it clears the field's
            // right border. The grid's own border is never written.
            for left in iter_strip_offsets::<W>((column_count + 1).min(N - 2)) {
                // Accumulate the bits that differ from `SAFE` and from `first_separator`.
                let (mut cell_bits, mut separator_bits, mut delayed_bits) = ([0; W], 0, 0);
                let mut offset = 0;
                for row in batch.iter_mut() {
                    // A `row_count` bound would unroll this loop, which costs tiny fields 9%.
                    if offset > max_offset {
                        break;
                    }
                    let line = &text[offset..][..span];
                    let bytes = load_lanes(line, left);
                    let mines = zip_lanes(bytes, [MINE; W], |byte, mine| u8::from(byte == mine));
                    store_lanes(row, left + 1, mines);
                    cell_bits = zip_lanes(cell_bits, bytes, |bits, byte| bits | (byte ^ SAFE));
                    // The delay of one row excludes the last separator.
                    separator_bits |=
                        mem::replace(&mut delayed_bits, load_separator(line) ^ first_separator);
                    offset += stride;
                }
                // The shift discards the bytes after the separator.
                let is_regular = separator_bits << (64 - 8 * separator.length) == 0;
                if !is_regular || !are_bits_clear(cell_bits, column_count - left, !MINE_BIT) {
                    return None;
                }
            }
            let rest = &text[(row_count - 1) * stride + column_count..];
            let last_separator = scan_whitespace(rest);
            if last_separator.line_end_count == 0 {
                return None;
            }
            self.state.remaining_row_count -= row_count;
            // `advance_to` would rescan the last separator, which costs 6% on single rows.
            self.state.line_end_count +=
                (row_count as u64 - 1) * separator.line_end_count + last_separator.line_end_count;
            self.text = &rest[last_separator.length..];
            Some(())
        }

        /// The scalar path: parses one row, a cell at a time.
        #[inline(never)]
        fn parse_scalar_row(&mut self, row: &mut [u8]) -> Option<()> {
            let column_count = self.state.size.column_count;
            let (cells, mut parsed_count) = (&mut row[1..column_count + 1], 0);
            // The common case, one blank after a cell, needs no inner loop.
            for (cell, pair) in cells.iter_mut().zip(self.text.chunks_exact(2)) {
                if !is_blank(pair[1]) || !is_cell(pair[0]) {
                    break;
                }
                (*cell, parsed_count) = (u8::from(pair[0] == MINE), parsed_count + 1);
            }
            let mut rest = &self.text[2 * parsed_count..];
            for cell in &mut cells[parsed_count..] {
                let (&byte, tail) = skip_blanks(rest).split_first()?;
                (*cell, rest) = (is_cell(byte).then_some(u8::from(byte == MINE))?, tail);
            }
            rest = skip_blanks(rest);
            if !is_at_line_end(rest) {
                return None;
            }
            row[column_count + 1] = 0;
            self.state.remaining_row_count -= 1;
            self.advance_to(rest);
            Some(())
        }

        /// Sets `text` to `rest`, without its leading whitespace.
        #[inline(always)]
        fn advance_to(&mut self, rest: &'a [u8]) {
            let whitespace = scan_whitespace(rest);
            self.text = &rest[whitespace.length..];
            self.state.line_end_count += whitespace.line_end_count;
        }
    }
}

/// Buffers the headings and rows that one chunk produces.
mod writer {
    use super::lanes::{Lanes, MAX_LANE_COUNT, VECTOR_LENGTH, store_lanes};
    use super::stencil::Size;
    use std::io::{Result, Write};

    #[derive(Default)]
    pub struct OutputBuffer {
        /// `buffer[..length]` is the pending output.
        buffer: Vec<u8>,
        length: usize,
        /// The next field's heading. The longest fits one vector, so one store copies it.
        heading: Lanes<VECTOR_LENGTH>,
        heading_length: usize,
    }

    impl OutputBuffer {
        /// Appends the heading of field `number`, and returns the space for its rows.
        #[inline(always)]
        pub fn push_field(&mut self, number: u64, size: Size) -> &mut [u8] {
            // Only the first heading has no blank line before it.
            if number <= 2 {
                self.format_heading(number);
            }
            let (offset, rows_offset) = (self.length, self.length + self.heading_length);
            self.length = rows_offset + size.row_count * (size.column_count + 1);
            // The last store may extend past `length`.
            if self.buffer.len() < self.length + MAX_LANE_COUNT {
                self.buffer.resize(self.length + MAX_LANE_COUNT, 0);
            }
            store_lanes(&mut self.buffer, offset, self.heading);
            self.increment_heading(number);
            &mut self.buffer[rows_offset..]
        }

        /// Formatting costs more than solving a small field, so this increments the digits in the
        /// heading of field `number`, and formats the next one only if it needs another digit.
        #[inline(always)]
        fn increment_heading(&mut self, number: u64) {
            for digit in self.heading[..self.heading_length - ":\n".len()].iter_mut().rev() {
                match *digit {
                    b'0'..=b'8' => {
                        *digit += 1;
                        return;
                    }
                    b'9' => *digit = b'0',
                    _ => break,
                }
            }
            self.format_heading(number + 1);
        }

        #[cold]
        fn format_heading(&mut self, number: u64) {
            let blank_line = if number == 1 { "" } else { "\n" };
            let heading = format!("{blank_line}Field #{number}:\n");
            self.heading[..heading.len()].copy_from_slice(heading.as_bytes());
            self.heading_length = heading.len();
        }

        pub fn flush_to(&mut self, output: &mut impl Write) -> Result<()> {
            output.write_all(&self.buffer[..self.length])?;
            self.length = 0;
            output.flush()
        }
    }
}

/// Parses and counts each field with the kernel that suits its size and the CPU.
///
/// A kernel is an instantiation of `solve_field` for a grid side `N` and a strip width `W`. Each
/// grid has one portable kernel, for any field. The specialized kernels are faster: their strips
/// match the field's width, and on x86 they use AVX2.
mod solver {
    use super::stencil::{Grid, MAX_FIELD_SIDE, MAX_JUDGE_SIDE, Size, apply_vector_stencil};
    use super::{parser::Parser, parser::ParserState, writer::OutputBuffer};

    /// The sides of the two grids, with their borders.
    const GRID_SIDE: usize = MAX_JUDGE_SIDE + 2;
    const LARGE_GRID_SIDE: usize = MAX_FIELD_SIDE + 2;

    /// Whether rustc is older than 1.66. Judges allow 10 s for compilation, and 1.63 would need
    /// most of that with the specialized kernels; this makes them dead code, which costs no time.
    /// Rust has no stable `cfg(version)`, but `std` moved from Unicode 14 to 15 in 1.66.
    const IS_OLD_RUSTC: bool = char::UNICODE_VERSION.0 < 15;

    pub struct Solver {
        grid: Grid,
        /// This takes a megabyte, so it is allocated on first use.
        large_grid: Vec<[u8; LARGE_GRID_SIDE]>,
        is_portable: bool,
    }

    impl Solver {
        /// Uses only the portable kernels, as on an x86 CPU without AVX2.
        pub const PORTABLE: Solver =
            Solver { grid: [[0; GRID_SIDE]; GRID_SIDE], large_grid: Vec::new(), is_portable: true };

        /// Uses the specialized kernels if the CPU can run them.
        pub fn detect_cpu() -> Self {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            if !is_x86_feature_detected!("avx2") {
                return Solver::PORTABLE;
            }
            Solver { is_portable: false, ..Solver::PORTABLE }
        }

        /// Solves at least one field, or returns `None` when the parser does.
        pub fn run_kernel(&mut self, parser: &mut Parser, output: &mut OutputBuffer) -> Option<()> {
            let Size { row_count, column_count } = parser.parse_size()?;
            if row_count.max(column_count) <= MAX_JUDGE_SIDE {
                return dispatch_kernel(parser, &mut self.grid, output, self.is_portable);
            }
            self.large_grid.resize(LARGE_GRID_SIDE, [0; LARGE_GRID_SIDE]);
            dispatch_kernel(parser, &mut self.large_grid, output, self.is_portable)
        }
    }

    /// Selects the strip width. Every kernel is correct for every field that fits `grid`.
    #[inline(always)]
    fn dispatch_kernel<const N: usize>(
        parser: &mut Parser,
        grid: &mut [[u8; N]],
        output: &mut OutputBuffer,
        is_portable: bool,
    ) -> Option<()> {
        let kernel = match parser.state.size.column_count {
            _ if is_portable || IS_OLD_RUSTC => return solve_field::<N, 32>(parser, grid, output),
            0..=15 => run_specialized::<N, 16>,
            16..=31 => run_specialized::<N, 32>,
            64.. if N == GRID_SIDE => run_specialized::<N, 100>,
            _ => run_specialized::<N, 64>,
        };
        // SAFETY: `kernel` needs AVX2 on x86, where `is_portable` is false only if the CPU has it.
        unsafe { kernel(parser, grid, output) }
    }

    /// Only inlined code is compiled for AVX2, so each kernel has its own fast path and stencil.
    #[cfg_attr(any(target_arch = "x86", target_arch = "x86_64"), target_feature(enable = "avx2"))]
    #[inline(never)]
    unsafe fn run_specialized<const N: usize, const W: usize>(
        parser: &mut Parser,
        grid: &mut [[u8; N]],
        output: &mut OutputBuffer,
    ) -> Option<()> {
        solve_field::<N, W>(parser, grid, output)?;
        // A call per field would slow down the smallest fields, so their kernel loops over them.
        let fits_strip = |size: Size| size.column_count < W && size.row_count <= N - 2;
        while (N, W) == (GRID_SIDE, 16) && fits_strip(parser.parse_size()?) {
            solve_field::<N, W>(parser, grid, output)?;
        }
        Some(())
    }

    #[inline(always)]
    fn solve_field<const N: usize, const W: usize>(
        parser: &mut Parser,
        grid: &mut [[u8; N]],
        output: &mut OutputBuffer,
    ) -> Option<()> {
        parser.parse_rows::<N, W>(grid)?;
        let ParserState { field_number, size, .. } = parser.state;
        apply_vector_stencil::<N, W>(grid, size, output.push_field(field_number, size));
        Some(())
    }
}

pub use self::{error::Error, error::Result, solver::Solver, stencil::MAX_FIELD_SIDE};
use self::{parser::Parser, parser::ParserState, reader::ChunkReader, writer::OutputBuffer};
use std::io::{Read, Write};

/// Solves each field of `input`. On an error, `output` has received every field before it.
pub fn solve_stream(input: impl Read, mut output: impl Write, mut solver: Solver) -> Result<()> {
    let (mut reader, mut buffer) = (ChunkReader::new(input), OutputBuffer::default());
    let mut state = ParserState::default();
    while let Some(chunk) = reader.read_chunk().map_err(Error::Read)? {
        let mut parser = Parser::new(chunk, state);
        while solver.run_kernel(&mut parser, &mut buffer).is_some() {}
        // Flush once per chunk: this batches writes, and emits all output before a read blocks.
        buffer.flush_to(&mut output).map_err(Error::Write)?;
        state = parser.state;
        if !parser.text.is_empty() {
            return check_end_of_input(state, parser.text);
        }
    }
    check_end_of_input(state, b"")
}

/// The parser may stop only between fields, at `0 0` or at the end of the input.
fn check_end_of_input(state: ParserState, unparsed: &[u8]) -> Result<()> {
    match (state.remaining_row_count, unparsed, scanner::parse_number_pair(unparsed)) {
        (0, [], _) | (0, _, Some((0, 0, _))) => Ok(()),
        _ => Err(error::diagnose_input(state, unparsed)),
    }
}

/// The error type, and the messages for invalid input.
mod error {
    use super::scanner::{is_blank, is_cell, is_line_end};
    use super::{parser::ParserState, stencil::MAX_FIELD_SIDE};
    use std::{io, result, str};

    const MAX_QUOTED_LENGTH: usize = 30;

    #[derive(Debug)]
    pub enum Error {
        Input { line_number: u64, message: String },
        Read(io::Error),
        Write(io::Error),
    }

    pub type Result<T> = result::Result<T, Error>;

    /// Returns the error for `text`, which starts at the line that the parser rejected.
    pub fn diagnose_input(state: ParserState, text: &[u8]) -> Error {
        let message = match text {
            // A UTF-16 byte order mark, or ASCII characters that alternate with NUL bytes.
            [0xff, 0xfe, ..]
            | [0xfe, 0xff, ..]
            | [1..=127, 0, 1..=127, 0, ..]
            | [0, 1..=127, 0, 1..=127, ..] => {
                "the input looks like UTF-16; save it as UTF-8".into()
            }
            _ if state.remaining_row_count == 0 => format_size_line_error(state, text),
            _ => format_row_error(state, text),
        };
        Error::Input { line_number: state.line_end_count + 1, message }
    }

    fn format_size_line_error(state: ParserState, text: &[u8]) -> String {
        let line = text.split(|&byte| is_line_end(byte)).next().unwrap_or(text);
        let actual = match line.iter().position(|byte| !byte.is_ascii()) {
            None => quote_text(line),
            Some(0) => describe_character(line).concat(),
            Some(offset) => {
                let character = describe_character(&line[offset..]).concat();
                format!("{} followed by {character}", quote_text(&line[..offset]))
            }
        };
        let example = format!("such as \"3 5\" (rows and columns, 1 to {MAX_FIELD_SIDE} each)");
        let rows = format_count(state.size.row_count, "row");
        match (is_cell(text[0]), state.field_number) {
            (true, 0) => format!("the size line is missing: put one {example} above {actual}"),
            (true, number) => format!("field {number} has more than the {rows} in its size line"),
            (false, _) => format!("expected a size line {example}, but found {actual}"),
        }
    }

    fn format_row_error(state: ParserState, text: &[u8]) -> String {
        let ParserState { field_number, size, remaining_row_count, .. } = state;
        let offsets = (0..text.len()).filter(|&offset| !is_blank(text[offset]));
        let mut offsets = offsets.take(MAX_FIELD_SIDE + 1);
        let cell_count = offsets.clone().take_while(|&offset| is_cell(text[offset])).count();
        let next = offsets.clone().nth(cell_count).map(|offset| text[offset]);
        // The first character that is not a cell, or that is beyond the last column.
        let offset = offsets.nth(cell_count.min(size.column_count)).unwrap_or(text.len());
        let [actual, remedy] = describe_character(&text[offset..]);
        let row_number = size.row_count - remaining_row_count + 1;
        let row = format!("row {row_number} of field {field_number}");
        match next {
            None | Some(b'0'..=b'9') if cell_count == 0 => {
                let rows = format_count(size.row_count, "row");
                format!("expected {row}, whose size line says {rows}, but found {actual}")
            }
            None | Some(b'\r' | b'\n') => {
                let cells = format_count(cell_count, "cell");
                format!("{row} has {cells}, but its size line says {}", size.column_count)
            }
            _ if cell_count < size.column_count => {
                let cell = format!("cell {} in {row}", cell_count + 1);
                format!("expected '*' or '.' as {cell}, but found {actual}{remedy}")
            }
            _ => {
                let cells = format_count(size.column_count, "cell");
                format!("{row} should end after {cells}, but {actual} follows{remedy}")
            }
        }
    }

    /// Returns a name for the first character of `text`, and a remedy if it is not ASCII.
    fn describe_character(text: &[u8]) -> [String; 2] {
        const REPLACE: &str = "; replace it with ASCII";
        // The shortest prefix that is valid UTF-8 is the first character.
        let decoded = (1..=4).find_map(|length| str::from_utf8(text.get(..length)?).ok());
        let (name, remedy) = match (text, decoded.and_then(|decoded| decoded.chars().next())) {
            ([], _) => ("the end of the input".into(), ""),
            ([byte @ 0..=127, ..], _) => (format!("'{}'", byte.escape_ascii()), ""),
            ([byte, ..], None) => (format!("byte {byte:#04X} (not valid UTF-8)"), REPLACE),
            (_, Some('\u{feff}')) => ("U+FEFF (a byte order mark)".into(), "; remove it"),
            (_, Some(character)) => (format!("U+{:04X}", u32::from(character)), REPLACE),
        };
        [name, remedy.into()]
    }

    fn format_count(count: usize, noun: &str) -> String {
        match count {
            1 => format!("1 {noun}"),
            0..=MAX_FIELD_SIDE => format!("{count} {noun}s"),
            _ => format!("over {MAX_FIELD_SIDE} {noun}s"),
        }
    }

    fn quote_text(text: &[u8]) -> String {
        let (prefix, omitted) = text.split_at(text.len().min(MAX_QUOTED_LENGTH));
        format!("\"{}\"{}", prefix.escape_ascii(), if omitted.is_empty() { "" } else { "..." })
    }
}

/// The command line: arguments, error reporting and the exit status.
pub mod cli {
    use super::{Error, Result, Solver, solve_stream};
    use std::io::{self, ErrorKind::BrokenPipe, Read, Write};
    use std::{ffi::OsString, fs::File, process::ExitCode};

    const PROGRAM: &str = "minesweeper";
    const VERSION: &str = "minesweeper 1.4.0\n";
    const HELP: &str = "\
Usage: minesweeper [FILE]

Counts the mines adjacent to each safe cell. With no FILE, or '-', reads stdin.

A field is a line 'ROWS COLUMNS' (1 to 1000 each), then one line for each row:
'*' is a mine and '.' is safe. The line '0 0' ends the input.

  Input    Output
  2 3      Field #1:
  *..      *10
  ...      110
  0 0

Options: -h, --help; -V, --version; -- ends the options.
Exit status: 0 success, 1 invalid input or an I/O error, 2 usage error.
";
    const USAGE_ERROR_STATUS: u8 = 2;

    pub fn run(mut arguments: impl Iterator<Item = OsString>) -> ExitCode {
        let print_text = |text: &str| io::stdout().write_all(text.as_bytes()).map_err(Error::Write);
        let mut paths = Vec::new();
        while let Some(argument) = arguments.next() {
            match &*argument.to_string_lossy() {
                "-h" | "--help" => return report_result(PROGRAM, "", print_text(HELP)),
                "-V" | "--version" => return report_result(PROGRAM, "", print_text(VERSION)),
                "--" => paths.extend(&mut arguments),
                text if text == "-" || !text.starts_with('-') => paths.push(argument),
                _ => return report_usage_error(PROGRAM, &format!("unknown option {argument:?}")),
            }
        }
        let solve_to_stdout =
            |input: &mut dyn Read| solve_stream(input, io::stdout().lock(), Solver::detect_cpu());
        match &paths[..] {
            [_, extra, ..] => {
                report_usage_error(PROGRAM, &format!("unexpected second argument {extra:?}"))
            }
            [path] if path != "-" => {
                let file = File::open(path).map_err(Error::Read);
                let result = file.and_then(|mut file| solve_to_stdout(&mut file));
                report_result(PROGRAM, &path.to_string_lossy(), result)
            }
            _ => report_result(PROGRAM, "<stdin>", solve_to_stdout(&mut io::stdin().lock())),
        }
    }

    /// Prints the error in `result`, if any, and returns the exit status.
    pub fn report_result(program: &str, input_name: &str, result: Result<()>) -> ExitCode {
        let message = match result {
            Ok(()) => return ExitCode::SUCCESS,
            Err(Error::Write(error)) if error.kind() == BrokenPipe => return ExitCode::SUCCESS,
            Err(Error::Write(error)) => format!("cannot write the output: {error}"),
            Err(Error::Read(error)) => format!("{input_name}: cannot read: {error}"),
            Err(Error::Input { line_number, message }) => {
                format!("{input_name}:{line_number}: {message}")
            }
        };
        print_error(program, &message);
        ExitCode::FAILURE
    }

    pub fn report_usage_error(program: &str, message: &str) -> ExitCode {
        print_error(program, &format!("{message}; try '{program} --help'"));
        ExitCode::from(USAGE_ERROR_STATUS)
    }

    pub fn print_error(program: &str, message: &str) {
        // A file name may contain a newline. A failed write to stderr cannot be reported.
        let _ = writeln!(io::stderr(), "{program}: {}", message.replace('\n', "\\n"));
    }
}

fn main() -> std::process::ExitCode {
    cli::run(std::env::args_os().skip(1))
}
