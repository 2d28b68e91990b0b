//! A hierarchical timer wheel.
//!
//! Only the items that come next are in order. The rest lie in wheels of 64 slots, each wheel 64 times
//! coarser than the last, so adding one takes constant time. Most contacts are cancelled before they
//! are due, and so are never sorted.

use super::SortedQueue;
use crate::value::Tick;

const SLOT_BITS: u32 = 6;
const SLOTS: usize = 1 << SLOT_BITS;
/// So that [`TimerWheel::ahead`] has something to tell.
const LEAST_IN_ORDER: usize = 8;
/// A slot with more is spread over a finer wheel.
const MOST_SORTED_AT_ONCE: usize = 192;
/// An emptied slot with room for more gives its memory back.
const MOST_ROOM_KEPT: usize = 1024;

/// Its order must agree with that of its ticks.
pub(in crate::run) trait Timed: Copy + Ord {
    fn tick(&self) -> Tick;
}

#[derive(Clone)]
struct Wheel<T> {
    /// A bit for each slot that may hold something.
    filled: u64,
    slots: [Vec<T>; SLOTS],
}

#[derive(Clone)]
pub(in crate::run) struct TimerWheel<T> {
    /// All that is due up to and at `horizon`.
    near: SortedQueue<T>,
    horizon: Tick,
    /// An item is in the wheel of the highest digit in which its tick differs from `horizon`.
    wheels: Vec<Wheel<T>>,
    in_wheels: usize,
    /// Nothing in the wheels is due before this.
    wheels_begin: Tick,
}

impl<T: Ord> Default for TimerWheel<T> {
    fn default() -> Self {
        let (near, wheels) = (SortedQueue::default(), Vec::new());
        Self { near, horizon: 0, wheels, in_wheels: 0, wheels_begin: Tick::MAX }
    }
}

impl<T: Timed> TimerWheel<T> {
    #[inline]
    pub fn len(&self) -> usize {
        self.near.len() + self.in_wheels
    }

    #[inline(always)]
    pub fn push(&mut self, item: T) {
        if item.tick() <= self.horizon { self.near.push(item) } else { self.file(item) }
    }

    /// The wheel and the slot for a tick after the horizon.
    #[inline(always)]
    fn place_of(&self, tick: Tick) -> [usize; 2] {
        let level = (tick ^ self.horizon).ilog2() / SLOT_BITS;
        [level as usize, (tick >> (level * SLOT_BITS)) as usize % SLOTS]
    }

    #[inline(always)]
    fn file(&mut self, item: T) {
        let [level, slot] = self.place_of(item.tick());
        if self.wheels.len() <= level {
            self.add_wheels(level + 1);
        }
        let wheel = &mut self.wheels[level];
        wheel.filled |= 1 << slot;
        wheel.slots[slot].push(item);
        self.in_wheels += 1;
        self.wheels_begin = self.wheels_begin.min(item.tick());
    }

    #[cold]
    fn add_wheels(&mut self, count: usize) {
        self.wheels.resize(count, Wheel { filled: 0, slots: [const { Vec::new() }; SLOTS] });
    }

    /// Makes sure that [`peek`](Self::peek) gives the earliest item, if that is due by `limit`.
    /// It may drop any that `keep` refuses.
    #[inline]
    pub fn open(&mut self, limit: Tick, mut keep: impl FnMut(&T) -> bool) {
        while self.near.len() < LEAST_IN_ORDER && self.wheels_begin <= limit {
            self.open_slot(limit, &mut keep);
        }
    }

    #[inline(never)]
    fn open_slot(&mut self, limit: Tick, keep: &mut impl FnMut(&T) -> bool) {
        let Some(level) = self.wheels.iter().position(|wheel| wheel.filled != 0) else {
            self.wheels_begin = Tick::MAX;
            return;
        };
        let wheel = &mut self.wheels[level];
        let (slot, shift) = (wheel.filled.trailing_zeros(), level as u32 * SLOT_BITS);
        let start = (self.horizon >> shift >> SLOT_BITS << SLOT_BITS | Tick::from(slot)) << shift;
        self.wheels_begin = start;
        if start > limit {
            return;
        }
        wheel.filled &= !(1 << slot);
        let mut batch = std::mem::take(&mut wheel.slots[slot as usize]);
        self.in_wheels -= batch.len();
        // Which are kept cannot be predicted, so this does not branch on it.
        let mut kept = 0;
        for index in 0..batch.len() {
            batch[kept] = batch[index];
            kept += usize::from(keep(&batch[kept]));
        }
        batch.truncate(kept);
        let end = (start | ((1 << shift) - 1)).min(limit);
        let is_spread = batch.len() > MOST_SORTED_AT_ONCE;
        self.horizon = if is_spread { batch.iter().map(T::tick).fold(end, Tick::min) } else { end };
        batch.retain(|&item| {
            let is_near = item.tick() <= self.horizon;
            if !is_near {
                self.file(item);
            }
            is_near
        });
        batch.sort_unstable();
        self.near.append(&mut batch);
        // What was filed again went to finer wheels, so the slot is still empty.
        if batch.capacity() <= MOST_ROOM_KEPT {
            self.wheels[level].slots[slot as usize] = batch;
        }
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

    #[inline]
    pub fn pop(&mut self) -> Option<T> {
        self.near.pop()
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.near.retain(&mut keep);
        self.in_wheels = 0;
        for slot in self.wheels.iter_mut().flat_map(|wheel| &mut wheel.slots) {
            slot.retain(&mut keep);
            self.in_wheels += slot.len();
        }
    }

    /// In no order.
    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.near.iter().chain(self.wheels.iter().flat_map(|wheel| &wheel.slots).flatten())
    }

    /// Panics unless each item is where its tick says.
    pub fn validate(&self) {
        assert!(self.near.iter().all(|item| item.tick() <= self.horizon));
        assert_eq!(self.iter().count(), self.len());
        for (level, wheel) in self.wheels.iter().enumerate() {
            for (slot, items) in wheel.slots.iter().enumerate() {
                for tick in items.iter().map(T::tick) {
                    assert!(tick > self.horizon && tick >= self.wheels_begin);
                    assert!(self.place_of(tick) == [level, slot] && wheel.filled >> slot & 1 == 1);
                }
            }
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

    impl Timed for Item {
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
            let (mut wheel, mut sorted) = (TimerWheel::default(), BTreeSet::new());
            let (mut now, mut serial) = (0, 0);
            let is_kept = |item: &Item| !item.serial.is_multiple_of(5);
            for (delays, span, takes) in turns {
                for delay in delays {
                    serial += 1;
                    let item = Item { tick: now + delay, serial };
                    wheel.push(item);
                    sorted.extend(Some(item).filter(is_kept));
                }
                if takes % 3 == 0 {
                    wheel.retain(is_kept);
                    prop_assert_eq!(wheel.len(), sorted.len());
                }
                wheel.validate();
                let limit = now + span;
                for _ in 0..takes {
                    wheel.open(limit, is_kept);
                    let due = |item: &&Item| item.tick <= limit;
                    let Some(&first) = wheel.peek().filter(due) else {
                        prop_assert_eq!(sorted.first().filter(due), None);
                        break;
                    };
                    prop_assert_eq!(wheel.pop(), Some(first));
                    if is_kept(&first) {
                        prop_assert_eq!(sorted.pop_first(), Some(first));
                        now = first.tick;
                    }
                }
            }
        }
    }
}
