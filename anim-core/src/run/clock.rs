//! The time of a run.

use crate::value::{Moment, Rate, Tick};
use crate::{Error, Result};

#[derive(Clone)]
pub(super) struct Clock {
    rate: Rate,
    now: Moment,
    epoch: u64,
}

impl Clock {
    pub fn new(rate: Rate) -> Self {
        Self { rate, now: Moment::default(), epoch: 1 }
    }

    #[inline]
    pub fn rate(&self) -> Rate {
        self.rate
    }

    #[inline]
    pub fn now(&self) -> Moment {
        self.now
    }

    /// Counts each setting of the clock, from 1. What was evaluated in an earlier epoch is out of date.
    #[inline]
    pub fn epoch(&self) -> u64 {
        self.epoch
    }

    #[inline]
    pub fn set(&mut self, now: Moment) {
        debug_assert!(now >= self.now, "time never goes back");
        (self.now, self.epoch) = (now, self.epoch + 1);
    }

    #[inline]
    pub fn seconds(&self) -> f64 {
        self.rate.seconds_between(Moment::default(), self.now)
    }

    /// The end of the frame under way, or of the next if one has just ended.
    #[inline]
    pub fn frame_end(&self) -> Tick {
        Rate::frame_after(self.now.floor())
    }

    pub fn after(&self, seconds: f64) -> Result<Tick> {
        if seconds.is_nan() {
            return Err(Error::program("this duration is NaN"));
        }
        Ok(self.now.round() + self.rate.ticks(seconds))
    }

    #[inline]
    pub fn has_reached(&self, tick: Tick) -> bool {
        tick <= self.now.round()
    }
}
