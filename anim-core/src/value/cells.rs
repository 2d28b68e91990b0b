use std::fmt;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::lines_of;
use crate::limits::MAX_CELLS;

/// A 2D array of `u8`, for boards and for the `grid` shape. Clones share memory until one changes.
///
/// In an animation a cell is `cells[col, row]`; in Rust it is `cells[(col, row)]`.
///
/// ```
/// use anim_core::Cells;
/// let mut glider = Cells::from_art(
///     ".#.
///      ..#
///      ###",
/// );
/// glider[(0, 0)] = 7;
/// assert_eq!(glider.row(0), [7, 1, 0]);
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Cells {
    cols: usize,
    rows: usize,
    values: Arc<Vec<u8>>,
}

impl Cells {
    /// An array of zeros.
    ///
    /// # Panics
    ///
    /// Above [`MAX_CELLS`]. In an animation that is an [`Error`](crate::Error).
    #[track_caller]
    pub fn new(cols: usize, rows: usize) -> Self {
        assert!(
            cols.max(1).saturating_mul(rows.max(1)) <= MAX_CELLS,
            "{cols}×{rows} cells are too many: the most is {MAX_CELLS}"
        );
        Self { cols, rows, values: Arc::new(vec![0; cols * rows]) }
    }

    /// Reads a picture, a line a row. `.`, `_` and a space are 0, a digit is its value, and any
    /// other character is 1.
    ///
    /// Blank lines at either end and the indentation that the rows share are dropped; a first row
    /// that starts right after the quote has no say in that indentation. Short rows end in zeros.
    pub fn from_art(art: &str) -> Self {
        let lines = lines_of_art(art);
        Self::of_rows(lines.map(|line| line.chars().map(value_of_art).collect()).collect())
    }

    /// Reads a picture as [`from_art`](Self::from_art) does, in which the value of each character is its
    /// place in the legend.
    ///
    /// # Panics
    ///
    /// If a character is not in the legend, or is there twice. In an animation that is an [`Error`](crate::Error).
    #[track_caller]
    pub fn from_legend(art: &str, legend: &str) -> Self {
        let signs = Vec::from_iter(legend.chars());
        assert!(
            signs.len() <= 256,
            "a legend has at most 256 characters, but this has {}",
            signs.len()
        );
        for (at, sign) in signs.iter().enumerate() {
            assert!(!signs[..at].contains(sign), "the legend {legend:?} has {sign:?} twice");
        }
        let mut rows = Vec::new();
        for (row, line) in lines_of_art(art).enumerate() {
            let mut values = Vec::new();
            for (col, sign) in line.chars().enumerate() {
                let Some(value) = signs.iter().position(|&known| known == sign) else {
                    panic!(
                        "column {col}, row {row} has {sign:?}, which is not in the legend {legend:?}"
                    );
                };
                values.push(value as u8);
            }
            rows.push(values);
        }
        Self::of_rows(rows)
    }

    /// Reads the text of a layer as the Tiled editor saves it: 0 for no tile, and the tiles from 1.
    ///
    /// Its exported CSV files have -1 for no tile, and count from 0. So if there is a -1, each value is
    /// taken as one more.
    ///
    /// # Panics
    ///
    /// At what is not such a number, or at rows of different lengths. In an animation that is an
    /// [`Error`](crate::Error).
    #[track_caller]
    pub fn from_csv(text: &str) -> Self {
        match super::tiled::rows_of(text) {
            Ok(rows) => Self::of_rows(rows),
            Err(fault) => panic!("{fault}"),
        }
    }

    /// Short ones end in zeros.
    #[track_caller]
    fn of_rows(rows: Vec<Vec<u8>>) -> Self {
        let mut cells = Self::new(rows.iter().map(Vec::len).max().unwrap_or(0), rows.len());
        for (index, row) in rows.iter().enumerate() {
            cells.row_mut(index)[..row.len()].copy_from_slice(row);
        }
        cells
    }

    /// The number of columns.
    pub fn cols(&self) -> usize {
        self.cols
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The value of a cell, or `None` outside the array.
    pub fn get(&self, col: i64, row: i64) -> Option<u8> {
        let (col, row) = (usize::try_from(col).ok()?, usize::try_from(row).ok()?);
        (col < self.cols && row < self.rows).then(|| self[(col, row)])
    }

    /// One row, left to right.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    #[track_caller]
    pub fn row(&self, row: usize) -> &[u8] {
        &self.values[self.span_of(row)]
    }

    /// One row, to change.
    ///
    /// # Panics
    ///
    /// If there is no such row.
    #[track_caller]
    pub fn row_mut(&mut self, row: usize) -> &mut [u8] {
        let span = self.span_of(row);
        &mut self.as_mut_slice()[span]
    }

    /// Every cell, row after row.
    pub fn as_slice(&self) -> &[u8] {
        &self.values
    }

    /// Every cell, row after row, to change.
    pub fn as_mut_slice(&mut self) -> &mut [u8] {
        Arc::make_mut(&mut self.values).as_mut_slice()
    }

    /// Sets every cell.
    pub fn fill(&mut self, value: u8) {
        self.as_mut_slice().fill(value);
    }

    /// The number of cells that are not 0.
    pub fn count(&self) -> usize {
        self.values.iter().filter(|&&value| value != 0).count()
    }

    #[track_caller]
    fn span_of(&self, row: usize) -> std::ops::Range<usize> {
        assert!(row < self.rows, "row {row} is outside {}×{} cells", self.cols, self.rows);
        row * self.cols..(row + 1) * self.cols
    }

    #[track_caller]
    fn offset_of(&self, col: usize, row: usize) -> usize {
        assert!(
            col < self.cols && row < self.rows,
            "column {col}, row {row} is outside {}×{} cells",
            self.cols,
            self.rows
        );
        row * self.cols + col
    }
}

fn lines_of_art(art: &str) -> impl Iterator<Item = &str> {
    let art = art.trim_start_matches('\u{feff}').trim_end();
    let indent_of = |line: &str| line.chars().take_while(|c| c.is_whitespace()).count();
    let starts_at_quote = !art.starts_with(char::is_whitespace);
    let indented =
        lines_of(art).skip(usize::from(starts_at_quote)).filter(|line| !line.trim().is_empty());
    let indent = indented.map(indent_of).min().unwrap_or(0);
    // Without the indented continuation of a Rust literal, leading spaces are cells.
    let indent = if starts_at_quote && indent < 4 { 0 } else { indent };
    let lines = lines_of(art).map(str::trim_end).skip_while(|line| line.is_empty());
    lines.map(move |line| {
        let start = line.char_indices().nth(indent.min(indent_of(line)));
        start.map_or("", |(start, _)| &line[start..])
    })
}

fn value_of_art(character: char) -> u8 {
    match character {
        '0'..='9' => character as u8 - b'0',
        '.' | '_' => 0,
        other => u8::from(!other.is_whitespace()),
    }
}

impl Index<(usize, usize)> for Cells {
    type Output = u8;

    #[track_caller]
    fn index(&self, (col, row): (usize, usize)) -> &u8 {
        &self.values[self.offset_of(col, row)]
    }
}

impl IndexMut<(usize, usize)> for Cells {
    #[track_caller]
    fn index_mut(&mut self, (col, row): (usize, usize)) -> &mut u8 {
        let offset = self.offset_of(col, row);
        &mut self.as_mut_slice()[offset]
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Cells {}×{}", self.cols, self.rows)?;
        (0..self.rows).try_for_each(|row| write!(f, "\n{:?}", self.row(row)))
    }
}
