//! The meetings that are to come, by their time.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::sensors::{Round, SensorId};
use super::{Contacts, WatchId};
use crate::collide::Touch;
use crate::value::{Moment, Vec2, prefetch};

/// Two that are about to meet. The one with the lower serial comes first, so an edge is second.
#[derive(Clone, Copy)]
pub(super) struct Upcoming {
    pub pair: [SensorId; 2],
    pub charted: [Round; 2],
    pub touch: Touch,
    /// For the watches after `told`, up to `witness`.
    pub told: WatchId,
    pub witness: WatchId,
    /// The hit that has already reported this contact to others, or 0.
    pub earlier_hit: u64,
    /// How far into a leap it happens.
    pub in_leap: Option<f64>,
    /// Within this many ticks of its time the two are as good as touching.
    pub slack: f64,
}

/// Holds more than [`MAX_CONTACTS`](crate::limits::MAX_CONTACTS) and one shape's contacts beyond it.
const INDEX_BITS: u32 = 24;

#[derive(Clone, Default)]
pub(crate) struct Queue {
    /// A time whose last bits give way to an index into `upcoming`, which makes one cheap key.
    by_time: BinaryHeap<Reverse<u128>>,
    upcoming: Vec<(Moment, Upcoming)>,
    free: Vec<u32>,
}

fn index_of(Reverse(key): Reverse<u128>) -> u32 {
    key as u32 & ((1 << INDEX_BITS) - 1)
}

impl Queue {
    #[inline]
    pub(super) fn push(&mut self, at: Moment, upcoming: Upcoming) {
        let index = self.free.pop().unwrap_or(self.upcoming.len() as u32);
        match self.upcoming.get_mut(index as usize) {
            Some(place) => *place = (at, upcoming),
            None => self.upcoming.push((at, upcoming)),
        }
        self.by_time.push(Reverse(at.to_bits() >> INDEX_BITS << INDEX_BITS | u128::from(index)));
    }

    pub(super) fn len(&self) -> usize {
        self.by_time.len()
    }

    /// The pairs that are most likely to meet next.
    #[inline]
    pub(super) fn soonest(&self) -> impl Iterator<Item = [SensorId; 2]> {
        let top = self.by_time.as_slice();
        top.iter().take(7).for_each(|&key| prefetch(&self.upcoming, index_of(key) as usize));
        let second = top.get(1).max(top.get(2));
        top.first()
            .into_iter()
            .chain(second)
            .map(|&key| self.upcoming[index_of(key) as usize].1.pair)
    }

    /// The end of a chord is queued as a meeting of the shape with itself.
    pub(super) fn push_chord_end(&mut self, id: SensorId, round: Round, at: Moment) {
        let touch = Touch::on_surface(Vec2::ZERO, Vec2::ZERO);
        self.push(
            at,
            Upcoming {
                pair: [id; 2],
                charted: [round; 2],
                touch,
                told: 0,
                witness: 0,
                earlier_hit: 0,
                in_leap: None,
                slack: 0.0,
            },
        );
    }

    #[inline]
    fn drop_first(&mut self) {
        self.free.extend(self.by_time.pop().map(index_of));
    }
}

impl Contacts {
    /// Drops those whose chords have been replaced.
    #[inline]
    fn next_upcoming(&mut self) -> Option<(Moment, &Upcoming)> {
        loop {
            let index = index_of(*self.queue.by_time.peek()?) as usize;
            let (at, Upcoming { pair, charted, .. }) = self.queue.upcoming[index];
            if self[pair[0]].charted == charted[0] && self[pair[1]].charted == charted[1] {
                return Some((at, &self.queue.upcoming[index].1));
            }
            self.queue.drop_first();
        }
    }

    pub fn next_time(&mut self) -> Option<Moment> {
        self.next_upcoming().map(|(at, _)| at)
    }

    #[inline]
    pub fn is_any_due(&mut self, now: Moment) -> bool {
        self.due(now).is_some()
    }

    #[inline]
    fn due(&mut self, now: Moment) -> Option<&Upcoming> {
        let (at, upcoming) = self.next_upcoming()?;
        (at.ticks_since(now) <= upcoming.slack).then_some(upcoming)
    }

    #[inline]
    pub(super) fn pop_due(&mut self, now: Moment) -> Option<Upcoming> {
        let upcoming = *self.due(now)?;
        self.queue.drop_first();
        Some(upcoming)
    }
}
