//! One generation, 64 cells a word: the counts are added bit by bit, as a circuit would.
//!
//! All of it is inlined into `dispatch!`, which compiles the loop for each SIMD level.

use fearless_simd::{Level, dispatch};

use super::Rule;

/// Writes into `next` what follows the words between the two border lines of `now`.
pub fn step(rule: Rule, stride: usize, now: &[u64], next: &mut [u64]) {
    if rule == Rule::CONWAY {
        dispatch!(Level::new(), _ => sweep(&Conway, stride, now, next));
    } else {
        let table = Table::new(rule);
        dispatch!(Level::new(), _ => sweep(&table, stride, now, next));
    }
}

#[inline(always)]
fn sweep(circuit: &impl Circuit, stride: usize, now: &[u64], next: &mut [u64]) {
    let len = next.len();
    let above = Line::new(now, len);
    let level = Line::new(&now[stride..], len);
    let below = Line::new(&now[2 * stride..], len);
    #[expect(clippy::needless_range_loop, reason = "one index for ten slices of one length")]
    for i in 0..len {
        let (a, b, c) = (above.count(i), level.count(i), below.count(i));
        let ones = add(a.low, b.low, c.low);
        let twos = add(a.high, b.high, c.high);
        next[i] = circuit.next(level.words[i], ones, twos);
    }
}

/// For each of 64 cells, a number from 0 to 3.
#[derive(Clone, Copy)]
struct Sum {
    low: u64,
    high: u64,
}

#[inline(always)]
fn add(a: u64, b: u64, c: u64) -> Sum {
    Sum { low: a ^ b ^ c, high: a & b | (a ^ b) & c }
}

/// Words and those on either side, in slices of one length so that no index needs a check.
struct Line<'a> {
    before: &'a [u64],
    words: &'a [u64],
    after: &'a [u64],
}

impl<'a> Line<'a> {
    #[inline(always)]
    fn new(words: &'a [u64], len: usize) -> Self {
        Self { before: &words[..len], words: &words[1..][..len], after: &words[2..][..len] }
    }

    /// Each cell plus the two beside it.
    #[inline(always)]
    fn count(&self, i: usize) -> Sum {
        let word = self.words[i];
        add(word << 1 | self.before[i] >> 63, word, word >> 1 | self.after[i] << 63)
    }
}

trait Circuit {
    /// Each cell's 3×3 block, itself included, holds `ones + 2 × twos` live cells.
    fn next(&self, alive: u64, ones: Sum, twos: Sum) -> u64;
}

struct Conway;

impl Circuit for Conway {
    /// A block of three gives a live cell, and a block of four leaves it as it is.
    #[inline(always)]
    fn next(&self, alive: u64, ones: Sum, twos: Sum) -> u64 {
        let two = ones.high ^ twos.low;
        let four = twos.high ^ (ones.high & twos.low);
        select(ones.low, two & !four, alive & !two & four)
    }
}

/// Any rule: by the number of live cells in the block, all ones where the cell will be alive.
struct Table {
    if_alive: [u64; 10],
    if_dead: [u64; 10],
}

impl Table {
    fn new(rule: Rule) -> Self {
        let mask = |lives| if lives { u64::MAX } else { 0 };
        Self {
            if_alive: std::array::from_fn(|block| mask(block > 0 && rule.next(true, block - 1))),
            if_dead: std::array::from_fn(|block| mask(rule.next(false, block))),
        }
    }

    /// The outcome for a block of `even` cells, or of one more where `odd` is set.
    #[inline(always)]
    fn pair(&self, even: usize, odd: u64, alive: u64) -> u64 {
        select(
            odd,
            select(alive, self.if_alive[even + 1], self.if_dead[even + 1]),
            select(alive, self.if_alive[even], self.if_dead[even]),
        )
    }
}

impl Circuit for Table {
    #[inline(always)]
    fn next(&self, alive: u64, ones: Sum, twos: Sum) -> u64 {
        let (odd, two, carry) = (ones.low, ones.high ^ twos.low, ones.high & twos.low);
        let (four, eight) = (twos.high ^ carry, twos.high & carry);
        let from_zero = select(two, self.pair(2, odd, alive), self.pair(0, odd, alive));
        let from_four = select(two, self.pair(6, odd, alive), self.pair(4, odd, alive));
        select(eight, self.pair(8, odd, alive), select(four, from_four, from_zero))
    }
}

#[inline(always)]
fn select(mask: u64, if_set: u64, if_clear: u64) -> u64 {
    if_clear ^ (if_clear ^ if_set) & mask
}
