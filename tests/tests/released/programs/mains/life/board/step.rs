//! One generation, 64 cells a word: the counts are added bit by bit, as a circuit would.
//!
//! All of it is inlined into `dispatch!`, which compiles the loop for each SIMD level.

use fearless_simd::{Level, dispatch};

use super::Rule;

/// Replaces the words between the two border lines with what follows them.
pub fn step(rule: Rule, stride: usize, words: &mut [u64]) {
    if rule == Rule::CONWAY {
        dispatch!(Level::new(), _ => sweep(&Conway, stride, words));
    } else {
        let table = Table::new(rule);
        dispatch!(Level::new(), _ => sweep(&table, stride, words));
    }
}

/// Goes down the board in bands that stay in the cache. Each word is counted once, a line before it
/// is overwritten, and its count serves three lines.
#[inline(always)]
fn sweep(circuit: &impl Circuit, stride: usize, words: &mut [u64]) {
    let (borders, band) = (2 * stride, (8 * stride).max(512));
    let inside = words.len() - borders - 2;
    let [mut lows, mut highs] = [(); 2].map(|()| vec![0; borders + band.min(inside)]);
    count(words, &mut lows[..borders], &mut highs[..borders]);
    for start in (0..inside).step_by(band) {
        let len = band.min(inside - start);
        count(&words[start + borders..], &mut lows[borders..][..len], &mut highs[borders..][..len]);
        let (ones, twos) = (Stack::new(&lows, stride, len), Stack::new(&highs, stride, len));
        let cells = &mut words[1 + stride + start..][..len];
        #[expect(clippy::needless_range_loop, reason = "one index for seven slices of one length")]
        for i in 0..len {
            cells[i] = circuit.next(cells[i], ones.sum(i), twos.sum(i));
        }
        lows.copy_within(len..len + borders, 0);
        highs.copy_within(len..len + borders, 0);
    }
}

/// Each cell plus the two beside it, from the second of these words on.
#[inline(always)]
fn count(words: &[u64], lows: &mut [u64], highs: &mut [u64]) {
    let len = lows.len();
    let (before, own, after) = (&words[..len], &words[1..][..len], &words[2..][..len]);
    let highs = &mut highs[..len];
    for i in 0..len {
        let sum = add(own[i] << 1 | before[i] >> 63, own[i], own[i] >> 1 | after[i] << 63);
        (lows[i], highs[i]) = (sum.low, sum.high);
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

/// Words and those above and below, in slices of one length so that no index needs a check.
struct Stack<'a> {
    above: &'a [u64],
    level: &'a [u64],
    below: &'a [u64],
}

impl<'a> Stack<'a> {
    #[inline(always)]
    fn new(words: &'a [u64], stride: usize, len: usize) -> Self {
        Self {
            above: &words[..len],
            level: &words[stride..][..len],
            below: &words[2 * stride..][..len],
        }
    }

    #[inline(always)]
    fn sum(&self, i: usize) -> Sum {
        add(self.above[i], self.level[i], self.below[i])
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
