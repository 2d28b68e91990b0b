//! The boxes of one cell of the broad phase, in one cache line.
//!
//! A box is four 16-bit numbers in a `u64`, so one subtraction compares all its sides with another's.
//! The numbers wrap, which leaves the sign of each difference right for boxes that are near.

/// How many boxes a bucket holds, and compares with no branch.
const LANES: usize = 5;
const SIGNS: u64 = 0x8000_8000_8000_8000;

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
}

#[inline]
fn packed(numbers: [u64; 4]) -> u64 {
    numbers.into_iter().fold(0, |bits, number| bits << 16 | number & 0xffff)
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    sides: u64,
    pub id: u32,
}

impl Entry {
    #[inline]
    pub fn new(Sides { left, top, right, bottom }: Sides, id: u32) -> Self {
        Self { sides: packed([left, top, right.wrapping_neg(), bottom.wrapping_neg()]), id }
    }
}

/// The box that a search looks for.
#[derive(Clone, Copy)]
pub(super) struct Probe {
    limits: u64,
    /// None, if differences could be too great for their signs to tell anything.
    signs: u64,
}

impl Probe {
    #[inline]
    pub fn new(wanted: Sides, largest_entry: u64) -> Self {
        let Sides { left, top, right, bottom } = wanted;
        // One more, for what a number may borrow from its neighbour.
        let limits = [right, bottom, left.wrapping_neg(), top.wrapping_neg()]
            .map(|limit| limit.wrapping_add(1));
        let signs = if wanted.longest() + largest_entry < 0x7fff { SIGNS } else { 0 };
        Self { limits: packed(limits), signs }
    }

    #[inline]
    fn may_meet(self, sides: u64) -> bool {
        self.limits.wrapping_sub(sides) & self.signs == 0
    }
}

/// A list of ids that keeps spare room, so that it can be added to with no branch.
#[derive(Clone, Default)]
pub(crate) struct Found {
    ids: Vec<u32>,
    len: usize,
}

impl Found {
    #[inline]
    pub fn ids(&self) -> &[u32] {
        &self.ids[..self.len]
    }

    /// Empties it, and gives what it held.
    #[inline]
    pub fn take(&mut self) -> &mut [u32] {
        &mut self.ids[..std::mem::take(&mut self.len)]
    }

    #[inline]
    fn room(&mut self) -> &mut [u32] {
        if self.ids.len() < self.len + 8 {
            self.ids.resize(2 * self.len + 64, 0);
        }
        &mut self.ids[self.len..][..8]
    }
}

/// Its methods take the list of the entries that it has no room for.
#[derive(Clone, Debug, Default)]
#[repr(C, align(64))]
pub(super) struct Bucket {
    sides: [u64; LANES],
    ids: [u32; LANES],
    /// The spilled count too.
    len: u32,
}

impl Bucket {
    pub fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        (0..LANES.min(self.len as usize)).map(|lane| self.entry(lane))
    }

    #[inline]
    fn entry(&self, lane: usize) -> Entry {
        Entry { sides: self.sides[lane], id: self.ids[lane] }
    }

    #[inline]
    pub fn set(&mut self, place: u32, entry: Entry, spilled: &mut Vec<Entry>) {
        match place as usize {
            lane @ ..LANES => (self.sides[lane], self.ids[lane]) = (entry.sides, entry.id),
            place if place - LANES < spilled.len() => spilled[place - LANES] = entry,
            _ => spilled.push(entry),
        }
    }

    /// Returns its place.
    #[inline]
    pub fn push(&mut self, entry: Entry, spilled: &mut Vec<Entry>) -> u32 {
        self.set(self.len, entry, spilled);
        self.len += 1;
        self.len - 1
    }

    /// The last entry takes the place. Returns its id.
    #[inline]
    pub fn swap_remove(&mut self, place: u32, spilled: &mut Vec<Entry>) -> u32 {
        self.len -= 1;
        let last = match self.len as usize {
            lane @ ..LANES => self.entry(lane),
            last => spilled.remove(last - LANES),
        };
        if place != self.len {
            self.set(place, last, spilled);
        }
        last.id
    }

    #[inline(always)]
    pub fn search<'a>(
        &self,
        probe: Probe,
        spilled: impl FnOnce() -> &'a [Entry],
        found: &mut Found,
    ) {
        let (room, mut count) = (found.room(), 0);
        for lane in 0..LANES {
            room[count % 8] = self.ids[lane];
            count += usize::from(probe.may_meet(self.sides[lane]) & ((lane as u32) < self.len));
        }
        found.len += count;
        if self.len as usize > LANES {
            for entry in spilled() {
                found.room()[0] = entry.id;
                found.len += usize::from(probe.may_meet(entry.sides));
            }
        }
    }
}
