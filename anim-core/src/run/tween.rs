//! What tweens of properties and of variables share. A vector is tweened as two numbers, so that
//! either can be taken over alone.

use std::any::Any;

use crate::program::{Blend, Slot};
use crate::value::{Color, Ease, Moment, Paint, Tick};
use crate::{Error, Location, Result};

/// One `tween` or `morph` command. All that it drives share one, and are known by that.
pub(super) struct Span {
    pub timing: Timing,
    pub location: Location,
}

/// Each tween has a copy, so that a frame reads them in a row.
#[derive(Clone)]
pub(super) struct Timing {
    pub start: Moment,
    pub end: Tick,
    pub ease: Ease,
    /// It gets no further than this: when it was paused, or else never.
    pub halt: Tick,
}

impl Timing {
    pub fn new(start: Moment, end: Tick, ease: Ease) -> Self {
        Self { start, end, ease, halt: Tick::MAX }
    }

    pub fn paused(&self, now: Tick) -> Self {
        Self { halt: now, ..self.clone() }
    }

    /// For one that is paused.
    pub fn resumed(&self, now: Tick) -> Self {
        let delay = now - self.halt;
        Self::new(self.start.delayed_by(delay), self.end + delay, self.ease)
    }

    #[inline]
    fn own_time(&self, at: Moment) -> Moment {
        if at.floor() < self.halt { at } else { self.halt.into() }
    }

    #[inline]
    pub fn progress(&self, at: Moment) -> f64 {
        let at = self.own_time(at);
        if self.is_over(at) {
            return 1.0;
        }
        self.ease.apply(at.ticks_since(self.start) / Moment::from(self.end).ticks_since(self.start))
    }

    #[inline]
    pub fn is_over(&self, at: Moment) -> bool {
        self.own_time(at).round() >= self.end
    }
}

/// Where a tween starts and where it ends.
#[derive(Clone)]
pub(super) enum Ends {
    Numbers(f64, f64),
    Paints(Box<[Paint; 2]>),
}

impl Ends {
    pub fn new(slot: &Slot, from: &dyn Any, to: Blend) -> Result<Self> {
        let color = || from.downcast_ref::<Color>().map(|&color| color.into());
        let ends = match to {
            Blend::Number(to) if !to.is_finite() => {
                return Err(Error::program(format!("`{}` cannot be tweened to {to}", slot.name())));
            }
            Blend::Number(to) => from.downcast_ref().map(|&from| Self::Numbers(from, to)),
            Blend::Paint(to) => {
                let from = from.downcast_ref::<Paint>().cloned().or_else(color);
                from.map(|from| Self::Paints(Box::new([from, to])))
            }
            Blend::Vector(_) => None,
        };
        ends.ok_or_else(|| Error::program(format!("`{}` cannot be tweened", slot.name())))
    }
}
