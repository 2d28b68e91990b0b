//! The boxes of one cell of the broad phase, in one cache line.
//!
//! A box is four 16-bit numbers in a `u64`, so one subtraction compares all its sides with another's.
//! The numbers wrap, which leaves the sign of each difference right for boxes that are near.

use fearless_simd::{Simd, prelude::*, u32x16, u64x8};

use crate::value::arena_key;

arena_key! {
    /// Names the list of the entries that a bucket has no room for.
    pub(super) struct SpillsId;
}

/// How many boxes a bucket holds.
pub(super) const LANES: usize = 5;
const SIGNS_ACROSS: u64 = 0x8000_0000_8000_0000;
const SIGNS_DOWN: u64 = SIGNS_ACROSS >> 16;

/// A box in whole units of its grid.
#[derive(Clone, Copy)]
pub(super) struct GridBox {
    pub left: u64,
    pub top: u64,
    pub right: u64,
    pub bottom: u64,
}

impl GridBox {
    #[inline]
    pub fn longest(self) -> u64 {
        self.right.saturating_sub(self.left).max(self.bottom.saturating_sub(self.top))
    }
}

#[inline]
fn packed(numbers: [u64; 4]) -> u64 {
    numbers.into_iter().fold(0, |bits, number| bits << 16 | number & 0xffff)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    sides: u64,
    pub id: u32,
}

impl Entry {
    #[inline]
    pub fn new(GridBox { left, top, right, bottom }: GridBox, id: u32) -> Self {
        Self { sides: packed([left, top, right.wrapping_neg(), bottom.wrapping_neg()]), id }
    }
}

/// The box that a search looks for.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    limits: u64,
    /// Without those of an axis on which differences could be too great for their signs to tell anything.
    signs: u64,
}

impl Probe {
    #[inline]
    pub fn new(GridBox { left, top, right, bottom }: GridBox, largest_entry: u64) -> Self {
        // One more, for what a number may borrow from its neighbour.
        let limits = [right + 1, bottom + 1, 1_u64.wrapping_sub(left), 1_u64.wrapping_sub(top)];
        let signs_if_short =
            |from: u64, to: u64, signs| if to + largest_entry < from + 0x7fff { signs } else { 0 };
        let signs =
            signs_if_short(left, right, SIGNS_ACROSS) | signs_if_short(top, bottom, SIGNS_DOWN);
        Self { limits: packed(limits), signs }
    }

    #[inline]
    pub fn may_meet(self, entry: &Entry) -> bool {
        self.limits.wrapping_sub(entry.sides) & self.signs == 0
    }
}

/// One vector: two words for the sides of each lane's box, then the lanes' ids, and then the state.
#[derive(Clone, Debug, Default)]
#[repr(align(64))]
pub(super) struct Bucket([u32; 16]);

impl Bucket {
    const IDS: usize = 2 * LANES;
    /// A bit for each lane in use, then [`Self::SPILLED`], then the number of its list of spills.
    const STATE: usize = 3 * LANES;
    const SPILLED: u32 = 1 << LANES;

    /// By lane. That of a free lane is left over.
    #[inline(always)]
    pub fn ids(&self) -> &[u32] {
        &self.0[Self::IDS..Self::STATE]
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        (0..LANES).filter_map(|lane| self.entry(lane))
    }

    pub fn entry(&self, lane: usize) -> Option<Entry> {
        (self.0[Self::STATE] >> lane & 1 == 1).then(|| {
            let [first, second] = [0, 1].map(|half| self.0[2 * lane + half].to_ne_bytes());
            let sides = std::array::from_fn(|at| if at < 4 { first[at] } else { second[at - 4] });
            Entry { sides: u64::from_ne_bytes(sides), id: self.0[Self::IDS + lane] }
        })
    }

    /// Returns its lane, if one is free.
    #[inline]
    pub fn add(&mut self, entry: Entry) -> Option<usize> {
        let lane =
            Some(self.0[Self::STATE].trailing_ones() as usize).filter(|&lane| lane < LANES)?;
        let [a, b, c, d, e, f, g, h] = entry.sides.to_ne_bytes();
        self.0[2 * lane] = u32::from_ne_bytes([a, b, c, d]);
        self.0[2 * lane + 1] = u32::from_ne_bytes([e, f, g, h]);
        self.0[Self::IDS + lane] = entry.id;
        self.0[Self::STATE] |= 1 << lane;
        Some(lane)
    }

    #[inline]
    pub fn free(&mut self, lane: usize) {
        self.0[Self::STATE] &= !(1 << lane);
    }

    /// Which list holds the entries that it had no room for.
    #[inline]
    pub fn spills(&self) -> Option<SpillsId> {
        let state = self.0[Self::STATE];
        (state & Self::SPILLED != 0).then_some(SpillsId(state >> (LANES + 1)))
    }

    pub fn set_spills(&mut self, list: Option<SpillsId>) {
        let high_bits = list.map_or(0, |list| list.0 << (LANES + 1) | Self::SPILLED);
        self.0[Self::STATE] = (self.0[Self::STATE] % Self::SPILLED) | high_bits;
    }

    /// A bit for each lane whose box may meet the probe's, and one more if there are spills to try.
    #[inline(always)]
    pub fn search<S: Simd>(&self, simd: S, probe: Probe) -> u32 {
        let sides: u64x8<S> = u32x16::from_slice(simd, &self.0).bitcast();
        // The sixth word always passes, and the last two never count.
        let signs = u64x8::from_slice(simd, &[!0, !0, !0, !0, !0, 0, 0, 0]) & probe.signs;
        let met = ((u64x8::splat(simd, probe.limits) - sides) & signs).simd_eq(0).to_bitmask();
        met as u32 & self.0[Self::STATE] & (2 * Self::SPILLED - 1)
    }
}
