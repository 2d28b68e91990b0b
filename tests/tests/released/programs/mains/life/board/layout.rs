//! Where each cell's bit is.

use std::ops::Range;

use super::Size;

/// Cells lie in lines of whole words, lowest bit first, inside a border that is one cell wide.
///
/// ```text
/// a word | border line | line 0 | line 1 | … | border line | a word
/// ```
///
/// A line ends in two or more spare bits: the first is the border after it, the last the border
/// before the next line. So every word has its neighbours at the same distances, and one loop with
/// no case for the edges steps the whole board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Lines are columns. A tall board of narrow rows would be mostly spare bits.
    pub transposed: bool,
    /// The cells in a line.
    length: usize,
    lines: usize,
    /// The words in a line.
    pub stride: usize,
}

impl Layout {
    pub fn new(size: Size) -> Self {
        let (cols, rows) = (size.cols(), size.rows());
        let transposed = cols < 64 && rows > cols;
        let (length, lines) = if transposed { (rows, cols) } else { (cols, rows) };
        Self { transposed, length, lines, stride: (length + 2).div_ceil(64) }
    }

    pub fn word_count(self) -> usize {
        (self.lines + 2) * self.stride + 2
    }

    /// The words of the lines between the two border lines.
    pub fn inside(self) -> Range<usize> {
        1 + self.stride..1 + (self.lines + 1) * self.stride
    }

    /// The index of a cell's bit, counted through all the words.
    pub fn bit_of(self, col: usize, row: usize) -> usize {
        let (place, line) = if self.transposed { (row, col) } else { (col, row) };
        (1 + (line + 1) * self.stride) * 64 + place
    }

    /// How many bits lie from a cell to the one on its right.
    pub fn col_step(self) -> usize {
        if self.transposed { self.stride * 64 } else { 1 }
    }

    pub fn clear_spare_bits(self, words: &mut [u64]) {
        let last = self.length / 64;
        let cells_of_last = (1 << (self.length % 64)) - 1;
        for line in words[self.inside()].chunks_exact_mut(self.stride) {
            line[last] &= cells_of_last;
            if let Some(spare) = line.get_mut(last + 1) {
                *spare = 0;
            }
        }
    }

    /// Copies the opposite edges into the border. The spare bits must be clear.
    pub fn wrap_border(self, words: &mut [u64]) {
        let Range { start, end } = self.inside();
        let Self { length, stride, .. } = self;
        words.copy_within(end - stride..end, 1);
        words.copy_within(start..start + stride, end);
        words[0] = 0;
        for line in (1..=end).step_by(stride) {
            let first = words[line] & 1;
            let last = words[line + (length - 1) / 64] >> ((length - 1) % 64) & 1;
            words[line - 1] |= last << 63;
            words[line + length / 64] |= first << (length % 64);
        }
    }

    pub fn clear_border_lines(self, words: &mut [u64]) {
        let Range { start, end } = self.inside();
        words[..start].fill(0);
        words[end..].fill(0);
    }
}
