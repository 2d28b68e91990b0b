//! The boxes of one cell of the broad phase, in one cache line.
//!
//! A box is four 16-bit numbers, so four subtractions compare all of a bucket's with another box.
//! The numbers wrap, which leaves the sign of each difference right for boxes that are near.

use fearless_simd::{Simd, i16x8, prelude::*};

/// How many boxes a bucket holds.
pub(super) const LANES: usize = 5;

/// A box in whole units of its grid.
#[derive(Clone, Copy)]
pub(super) struct Sides {
    pub left: u64,
    pub top: u64,
    pub right: u64,
    pub bottom: u64,
}

impl Sides {
    #[inline]
    pub fn longest(self) -> u64 {
        self.right.saturating_sub(self.left).max(self.bottom.saturating_sub(self.top))
    }

    #[inline]
    fn wrapped(self) -> [i16; 4] {
        [self.left as i16, self.top as i16, self.right as i16, self.bottom as i16]
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    sides: [i16; 4],
    pub id: u32,
}

impl Entry {
    #[inline]
    pub fn new(sides: Sides, id: u32) -> Self {
        Self { sides: sides.wrapped(), id }
    }
}

/// The box that a search looks for.
#[derive(Clone, Copy)]
pub(super) struct Probe([i16; 4]);

impl Probe {
    /// `None` if differences could be too great for their signs to tell anything.
    #[inline]
    pub fn new(wanted: Sides, largest_entry: u64) -> Option<Self> {
        (wanted.longest() + largest_entry < 0x7fff).then(|| Self(wanted.wrapped()))
    }

    #[inline]
    pub fn may_meet(self, entry: &Entry) -> bool {
        let ([left, top, right, bottom], sides) = (self.0, entry.sides);
        (right.wrapping_sub(sides[0])
            | bottom.wrapping_sub(sides[1])
            | sides[2].wrapping_sub(left)
            | sides[3].wrapping_sub(top))
            >= 0
    }
}

/// Its methods take the list of the entries that it has no room for.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Bucket {
    /// All the left sides, then the tops, the rights and the bottoms.
    sides: [i16; 4 * LANES],
    pub ids: [u32; LANES],
    /// A bit for each lane in use, and one more if any entry has spilled.
    used: u32,
}

impl Bucket {
    pub const SPILLED: u32 = 1 << LANES;

    #[inline]
    fn len(&self, spilled: &[Entry]) -> usize {
        if self.used < Self::SPILLED {
            self.used.trailing_ones() as usize
        } else {
            LANES + spilled.len()
        }
    }

    pub fn entries<'a>(&'a self, spilled: &'a [Entry]) -> impl Iterator<Item = Entry> + 'a {
        (0..LANES.min(self.len(spilled)))
            .map(|lane| self.entry(lane))
            .chain(spilled.iter().copied())
    }

    #[inline]
    fn entry(&self, lane: usize) -> Entry {
        Entry {
            sides: std::array::from_fn(|side| self.sides[side * LANES + lane]),
            id: self.ids[lane],
        }
    }

    #[inline]
    pub fn set(&mut self, place: u32, entry: Entry, spilled: &mut Vec<Entry>) {
        match place as usize {
            lane @ ..LANES => {
                (0..4).for_each(|side| self.sides[side * LANES + lane] = entry.sides[side]);
                self.ids[lane] = entry.id;
            }
            place if place - LANES < spilled.len() => spilled[place - LANES] = entry,
            _ => spilled.push(entry),
        }
    }

    /// Returns its place.
    #[inline]
    pub fn push(&mut self, entry: Entry, spilled: &mut Vec<Entry>) -> u32 {
        let place = self.len(spilled) as u32;
        self.set(place, entry, spilled);
        self.used = (self.used << 1 | 1) % (2 * Self::SPILLED);
        place
    }

    /// The last entry takes the place. Returns its id.
    #[inline]
    pub fn swap_remove(&mut self, place: u32, spilled: &mut Vec<Entry>) -> u32 {
        let last_place = self.len(spilled) - 1;
        let last = match last_place {
            lane @ ..LANES => self.entry(lane),
            place => spilled[place - LANES],
        };
        self.set(place, last, spilled);
        if last_place >= LANES {
            spilled.pop();
        }
        if last_place <= LANES {
            self.used >>= 1;
        }
        last.id
    }

    /// A bit for each lane whose box may meet the probe's, and [`Self::SPILLED`] if there are more to try.
    #[inline(always)]
    pub fn search<S: Simd>(&self, simd: S, Probe([left, top, right, bottom]): Probe) -> u32 {
        let from = |start: usize| i16x8::from_slice(simd, &self.sides[start..start + 8]);
        let bottoms = from(4 * LANES - 8).shift_elements_left::<{ 8 - LANES }>(0);
        let gaps = (i16x8::splat(simd, right) - from(0))
            | (i16x8::splat(simd, bottom) - from(LANES))
            | (from(2 * LANES) - left)
            | (bottoms - top);
        (!gaps.simd_lt(0).to_bitmask() as u32 | Self::SPILLED) & self.used
    }
}
