//! Codes bits by odds that adapt, and tells what bits would cost.

use std::sync::LazyLock;

use super::symbols::{CONTEXTS, Coder};

/// A chance is a share of this.
const CERTAIN: u16 = 1 << 11;
/// It moves by one part in this many towards each bit that is coded.
const INERTIA: u16 = 32;
/// The price of a bit at even odds.
const ONE_BIT: u32 = 64;

static PRICES: LazyLock<[u16; CERTAIN as usize]> = LazyLock::new(|| {
    let bits = |chance: usize| libm::log2(f64::from(CERTAIN) / chance.max(1) as f64);
    std::array::from_fn(|chance| (bits(chance) * f64::from(ONE_BIT)).round() as u16)
});

/// In each context, the chance of a 0.
pub struct Odds([u16; CONTEXTS]);

impl Odds {
    pub fn price(&self, write: impl FnOnce(&mut Till<'_>)) -> u32 {
        let mut till = Till { odds: self, prices: &PRICES, total: 0 };
        write(&mut till);
        till.total
    }
}

pub struct Till<'a> {
    odds: &'a Odds,
    prices: &'a [u16; CERTAIN as usize],
    total: u32,
}

impl Coder for Till<'_> {
    #[inline]
    fn bit(&mut self, context: usize, bit: bool) {
        let of_zero = self.odds.0[context];
        self.total +=
            u32::from(self.prices[usize::from(if bit { CERTAIN - of_zero } else { of_zero })]);
    }

    fn even_bits(&mut self, _: u32, count: u32) {
        self.total += count * ONE_BIT;
    }
}

/// What is written, and then `low`, are the digits of a number. Each bit narrows the `range` above that.
pub struct RangeEncoder {
    odds: Odds,
    written: Vec<u8>,
    low: u32,
    range: u32,
}

impl RangeEncoder {
    pub fn new() -> Self {
        Self { odds: Odds([CERTAIN / 2; CONTEXTS]), written: vec![0], low: 0, range: u32::MAX }
    }

    pub fn odds(&self) -> &Odds {
        &self.odds
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.written.extend(self.low.to_be_bytes());
        self.written
    }

    fn narrow(&mut self, skipped: u32, range: u32) {
        let (low, mut carries) = self.low.overflowing_add(skipped);
        (self.low, self.range) = (low, range);
        let mut digits = self.written.iter_mut().rev();
        while let (true, Some(digit)) = (carries, digits.next()) {
            (*digit, carries) = digit.overflowing_add(1);
        }
        if self.range < 1 << 24 {
            self.written.push((self.low >> 24) as u8);
            (self.low, self.range) = (self.low << 8, self.range << 8);
        }
    }
}

impl Coder for RangeEncoder {
    fn bit(&mut self, context: usize, bit: bool) {
        let of_zero = &mut self.odds.0[context];
        let split = self.range / u32::from(CERTAIN) * u32::from(*of_zero);
        if bit {
            *of_zero -= *of_zero / INERTIA;
            self.narrow(split, self.range - split);
        } else {
            *of_zero += (CERTAIN - *of_zero) / INERTIA;
            self.narrow(0, split);
        }
    }

    fn even_bits(&mut self, value: u32, count: u32) {
        for place in (0..count).rev() {
            let half = self.range / 2;
            self.narrow(half * (value >> place & 1), half);
        }
    }
}
