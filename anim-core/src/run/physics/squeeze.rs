//! A shape with no room would bounce without end. Counting its contacts tells when it has none.

use crate::value::{Moment, Rate};

pub(super) const MAX_ROUNDS_AT_AN_INSTANT: u16 = 100;
const MAX_ROUNDS_IN_A_FRAME: u16 = 10_000;

/// Counts a shape's rounds of contacts.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    /// Its low bits.
    round: u32,
    at: Moment,
    at_this_instant: u16,
    in_this_frame: u16,
}

impl Tally {
    #[inline]
    pub fn is_over_after(&mut self, round: u64, now: Moment, travels: bool) -> bool {
        if std::mem::replace(&mut self.round, round as u32) != round as u32 {
            let frame_of = |time: Moment| Rate::frame_after(time.floor());
            let in_this_frame = self.in_this_frame * u16::from(frame_of(self.at) == frame_of(now));
            let at_this_instant = self.at_this_instant * u16::from(now.ticks_since(self.at) < 1e-9);
            self.in_this_frame = in_this_frame.saturating_add(travels.into());
            self.at_this_instant = at_this_instant.saturating_add(1);
            self.at = now;
        }
        self.at_this_instant > MAX_ROUNDS_AT_AN_INSTANT
            || self.in_this_frame > MAX_ROUNDS_IN_A_FRAME
    }
}
