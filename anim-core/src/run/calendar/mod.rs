//! Things that are due at a time, earliest first.
//!
//! Only those that come next are in order. The rest lie in wheels of 64 slots, each wheel 64 times
//! coarser than the last, so adding one takes constant time. Unlike a heap, it can tell what comes a
//! little later, which lets the caller bring that into the cache.

mod agenda;
mod chains;
mod sieve;

pub(super) use agenda::Agenda;
use chains::{Chain, Chains};
pub(super) use sieve::Sieve;

use crate::value::Tick;

const SLOT_BITS: u32 = 6;
const SLOTS: usize = 1 << SLOT_BITS;
/// As many as this are kept in order, if so many are due.
pub(super) const FORESEEN: usize = 16;
/// A slot with more is spread over a finer wheel.
const MOST_SORTED_AT_ONCE: usize = 192;

/// One long sifting is quicker than many short ones. A slot with less than one in this many of all items
/// is over so soon that few of its own will lapse after it is sifted.
const SOON_SHARE: usize = 16;

/// Its order must agree with that of its ticks.
pub(super) trait Dated: Copy + Ord {
    fn tick(&self) -> Tick;
}

#[derive(Clone)]
struct Wheel {
    /// A bit for each slot that is not empty.
    filled: u64,
    slots: [Chain; SLOTS],
}

#[derive(Clone)]
pub(super) struct Calendar<T> {
    /// All that is due up to and at `horizon`.
    near: Agenda<T>,
    horizon: Tick,
    /// An item is in the wheel of the highest digit in which its tick differs from `horizon`.
    wheels: Vec<Wheel>,
    chains: Chains<T>,
    /// Nothing in the wheels is due before this.
    wheels_begin: Tick,
    /// The end of the last slot that was sifted. The finer slots that it was spread over are not sifted again.
    sifted_until: Tick,
    /// How many of the first items [`foresee`](Self::foresee) has given.
    foreseen: usize,
    /// Kept only for its capacity.
    batch: Vec<T>,
}

impl<T> Default for Calendar<T> {
    fn default() -> Self {
        Self {
            near: Agenda::default(),
            horizon: 0,
            wheels: Vec::new(),
            chains: Chains::default(),
            wheels_begin: Tick::MAX,
            sifted_until: 0,
            foreseen: 0,
            batch: Vec::new(),
        }
    }
}

impl<T: Dated> Calendar<T> {
    pub fn len(&self) -> usize {
        self.near.len() + self.chains.len()
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if item.tick() <= self.horizon { self.near.push(item) } else { self.file(item) }
    }

    #[inline(always)]
    fn file(&mut self, item: T) {
        let level = (item.tick() ^ self.horizon).ilog2() / SLOT_BITS;
        let slot = (item.tick() >> (level * SLOT_BITS)) as usize % SLOTS;
        if self.wheels.len() <= level as usize {
            self.add_wheels(level as usize + 1);
        }
        let wheel = &mut self.wheels[level as usize];
        wheel.filled |= 1 << slot;
        self.chains.push(&mut wheel.slots[slot], item);
        self.wheels_begin = self.wheels_begin.min(item.tick());
    }

    #[cold]
    fn add_wheels(&mut self, count: usize) {
        self.wheels.resize(count, Wheel { filled: 0, slots: [Chain::EMPTY; SLOTS] });
    }

    /// Makes sure that [`peek`](Self::peek) gives the earliest item, if that is due by `limit`.
    /// It may drop any that the sieve refuses.
    #[inline]
    pub fn open(&mut self, limit: Tick, sieve: &mut impl Sieve<T>) {
        while self.near.len() < FORESEEN && self.wheels_begin <= limit {
            self.open_slot(limit, sieve);
        }
    }

    #[inline(never)]
    fn open_slot(&mut self, limit: Tick, sieve: &mut impl Sieve<T>) {
        let Some((level, wheel)) = (0..).zip(&mut self.wheels).find(|(_, wheel)| wheel.filled != 0)
        else {
            self.wheels_begin = Tick::MAX;
            return;
        };
        let (slot, shift) = (wheel.filled.trailing_zeros(), level * SLOT_BITS);
        let start = (self.horizon >> shift >> SLOT_BITS << SLOT_BITS | Tick::from(slot)) << shift;
        self.wheels_begin = start;
        if start > limit {
            return;
        }
        wheel.filled &= !(1 << slot);
        let mut batch = std::mem::take(&mut self.batch);
        self.chains.drain(&mut wheel.slots[slot as usize], &mut batch);
        let end = (start | ((1 << shift) - 1)).min(limit);
        let is_spread = batch.len() > MOST_SORTED_AT_ONCE;
        self.horizon = if is_spread { batch.iter().map(T::tick).fold(end, Tick::min) } else { end };
        let is_soon = self.horizon == end || batch.len() < self.len() / SOON_SHARE;
        if is_soon && end > self.sifted_until {
            self.sifted_until = end;
            sieve.sift(&mut batch);
        }
        batch.retain(|&item| {
            let is_near = item.tick() <= self.horizon;
            if !is_near {
                self.file(item);
            }
            is_near
        });
        batch.sort_unstable();
        self.near.append(&mut batch);
        self.batch = batch;
    }

    #[inline]
    pub fn peek(&self) -> Option<&T> {
        self.near.peek()
    }

    /// About the item that is this many places after the first.
    #[inline]
    pub fn ahead(&self, places: usize) -> Option<&T> {
        self.near.ahead(places)
    }

    /// Whether a new batch has come to the front since [`foresee`](Self::foresee) was called.
    #[inline]
    pub fn needs_foresight(&self) -> bool {
        self.foreseen == 0 && self.ahead(1).is_some()
    }

    /// The first few.
    pub fn foresee(&mut self) -> impl Iterator<Item = &T> {
        self.foreseen = self.near.len().min(FORESEEN);
        (0..self.foreseen).map_while(|places| self.near.ahead(places))
    }

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.foreseen = self.foreseen.saturating_sub(1);
        self.near.pop()
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.near.retain(&mut keep);
        for chain in self.wheels.iter_mut().flat_map(|wheel| &mut wheel.slots) {
            self.chains.drain(chain, &mut self.batch);
            self.batch.drain(..).filter(&mut keep).for_each(|item| self.chains.push(chain, item));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
    struct Item {
        tick: Tick,
        serial: u32,
    }

    impl Dated for Item {
        fn tick(&self) -> Tick {
            self.tick
        }
    }

    /// Some items are added within a span from now, and then some that are due within another are taken.
    fn turn() -> impl Strategy<Value = (Vec<Tick>, Tick, usize)> {
        let span = || (0..56_u32).prop_map(|bits| 1_u64 << bits);
        let delays = span().prop_flat_map(|span| prop::collection::vec(0..span, 0..300));
        (delays, span(), 0..400_usize)
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn it_gives_what_a_sorted_set_gives(turns in prop::collection::vec(turn(), 1..12)) {
            let (mut calendar, mut sorted) = (Calendar::default(), BTreeSet::new());
            let (mut now, mut serial) = (0, 0);
            let is_kept = |item: &Item| !item.serial.is_multiple_of(5);
            for (delays, span, takes) in turns {
                for delay in delays {
                    serial += 1;
                    let item = Item { tick: now + delay, serial };
                    calendar.push(item);
                    sorted.extend(Some(item).filter(is_kept));
                }
                if takes % 3 == 0 {
                    calendar.retain(is_kept);
                    prop_assert_eq!(calendar.len(), sorted.len());
                }
                let limit = now + span;
                for _ in 0..takes {
                    calendar.open(limit, &mut { is_kept });
                    let due = |item: &&Item| item.tick <= limit;
                    let Some(&first) = calendar.peek().filter(due) else {
                        prop_assert_eq!(sorted.first().filter(due), None);
                        break;
                    };
                    prop_assert_eq!(calendar.pop(), Some(first));
                    if is_kept(&first) {
                        prop_assert_eq!(sorted.pop_first(), Some(first));
                        now = first.tick;
                    }
                }
            }
        }
    }
}
