//! A board of cells, a bit each, and how it changes.

mod layout;
mod rule;
mod size;
mod step;

use std::fmt;
use std::ops::Range;

use anim_core::Cells;
use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use layout::Layout;
pub use rule::Rule;
pub use size::Size;

/// What lies past the sides of a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edges {
    /// Cells that are always dead.
    Dead,
    /// The opposite side: the board is a torus.
    Wrap,
}

/// A board starts with Conway's rule and dead edges.
#[derive(Clone, PartialEq, Eq)]
pub struct Board {
    pub rule: Rule,
    pub edges: Edges,
    size: Size,
    layout: Layout,
    /// Every bit that is not a cell is 0.
    words: Vec<u64>,
}

impl Board {
    /// A board of dead cells.
    pub fn new(size: Size) -> Self {
        let layout = Layout::new(size);
        let words = vec![0; layout.word_count()];
        Self { rule: Rule::CONWAY, edges: Edges::Dead, size, layout, words }
    }

    /// Each cell is alive with chance 0.25. A seed gives the same board on every platform.
    pub fn random(size: Size, seed: u64) -> Self {
        let mut board = Self::new(size);
        let mut chance = Xoshiro256PlusPlus::seed_from_u64(seed);
        board.words[board.layout.inside()].fill_with(|| chance.next_u64() & chance.next_u64());
        board.layout.clear_spare_bits(&mut board.words);
        board
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether a cell is alive. Those off the board are not.
    pub fn get(&self, col: usize, row: usize) -> bool {
        self.contains(col, row) && self.bit(self.layout.bit_of(col, row))
    }

    /// Does nothing off the board, where a mouse may well be.
    pub fn set(&mut self, col: usize, row: usize, alive: bool) {
        if self.contains(col, row) {
            let bit = self.layout.bit_of(col, row);
            let word = &mut self.words[bit / 64];
            *word = *word & !(1 << (bit % 64)) | u64::from(alive) << (bit % 64);
        }
    }

    /// Brings part of a row to life, as far as it is on the board.
    pub fn fill(&mut self, cols: Range<usize>, row: usize) {
        let mut cols = cols.start..cols.end.min(self.size.cols());
        while !cols.is_empty() && row < self.size.rows() {
            let bit = self.layout.bit_of(cols.start, row);
            let count = if self.layout.transposed { 1 } else { cols.len().min(64 - bit % 64) };
            self.words[bit / 64] |= u64::MAX >> (64 - count) << (bit % 64);
            cols.start += count;
        }
    }

    /// The number of live cells.
    pub fn population(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// 1 for a live cell and 0 for a dead one.
    pub fn to_cells(&self) -> Cells {
        let mut cells = Cells::new(self.size.cols(), self.size.rows());
        self.age(&mut cells);
        cells
    }

    /// Adds 1 to the age of each live cell, up to 255, and sets that of each dead one to 0.
    ///
    /// # Panics
    ///
    /// If `ages` is not the size of the board.
    pub fn age(&self, ages: &mut Cells) {
        let (cols, rows) = (self.size.cols(), self.size.rows());
        assert!((ages.cols(), ages.rows()) == (cols, rows), "the ages are not {}", self.size);
        let col_step = self.layout.col_step();
        for (row, ages) in ages.as_mut_slice().chunks_exact_mut(cols).enumerate() {
            let mut bit = self.layout.bit_of(0, row);
            for age in ages {
                *age = if self.bit(bit) { age.saturating_add(1) } else { 0 };
                bit += col_step;
            }
        }
    }

    /// Goes to the next generation.
    pub fn step(&mut self) {
        self.step_by(1);
    }

    /// Computes each of the next `generations`.
    pub fn step_by(&mut self, generations: u64) {
        let layout = self.layout;
        for _ in 0..generations {
            if self.edges == Edges::Wrap {
                layout.wrap_border(&mut self.words);
            }
            step::step(self.rule, layout.stride, &mut self.words);
            layout.clear_spare_bits(&mut self.words);
        }
        layout.clear_border_lines(&mut self.words);
    }

    /// Ends where [`step_by`](Self::step_by) does, but leaves out the laps once the board repeats.
    pub fn skip(&mut self, generations: u64) {
        // A multiple of the common periods, so that most boards repeat after one stretch.
        const STRETCH: u64 = 60;
        let mut left = generations;
        // Brent's cycle search: compare with a mark that moves up at ever longer intervals.
        let (mut mark, mut since_mark, mut interval) = (self.words.clone(), 0, STRETCH);
        while left >= STRETCH {
            self.step_by(STRETCH);
            left -= STRETCH;
            since_mark += STRETCH;
            if self.words == mark {
                left %= since_mark;
            } else if since_mark == interval {
                mark.clone_from(&self.words);
                (since_mark, interval) = (0, interval.saturating_mul(2));
            }
        }
        self.step_by(left);
    }

    fn contains(&self, col: usize, row: usize) -> bool {
        col < self.size.cols() && row < self.size.rows()
    }

    fn bit(&self, bit: usize) -> bool {
        self.words[bit / 64] >> (bit % 64) & 1 == 1
    }
}

/// The rows in `*` and `.`, each with its line end.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const PIECE: usize = 8192;
        let mut text = String::new();
        for row in 0..self.size.rows() {
            for col in 0..self.size.cols() {
                text.push(if self.bit(self.layout.bit_of(col, row)) { '*' } else { '.' });
                if text.len() >= PIECE {
                    f.write_str(&text)?;
                    text.clear();
                }
            }
            text.push('\n');
        }
        f.write_str(&text)
    }
}

impl fmt::Debug for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Board {} {} {:?}\n{self}", self.size, self.rule, self.edges)
    }
}
