//! What tweens of properties and of variables share. A vector is tweened as two numbers, so that
//! either can be taken over alone.

use std::any::Any;
use std::rc::Rc;

use crate::program::{GoalValue, Slot};
use crate::scene::{Outline, OutlineBlend, Value};
use crate::value::{Color, ColorSpace, Ease, Lerp, Matrix, Moment, Paint, Tick};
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
    /// The value at each progress.
    Values(Rc<dyn Fn(f64) -> Value>),
}

impl Ends {
    /// `chosen` is the canvas's colour space, if it names one.
    pub fn new(
        slot: &Slot,
        from: &dyn Any,
        to: GoalValue,
        chosen: Option<ColorSpace>,
    ) -> Result<Self> {
        fn values<T: Into<Value>>(at: impl Fn(f64) -> T + 'static) -> Ends {
            Ends::Values(Rc::new(move |progress| at(progress).into()))
        }
        let ends = match to {
            GoalValue::Number(to) if !to.is_finite() => {
                return Err(Error::program(format!("`{}` cannot be tweened to {to}", slot.name())));
            }
            GoalValue::Number(to) => from.downcast_ref().map(|&from| Self::Numbers(from, to)),
            GoalValue::Paint(to) => {
                match (from.downcast_ref::<Color>(), from.downcast_ref::<Paint>().cloned()) {
                    (Some(&from), _) => {
                        let blend = Paint::from(from).blend(to, chosen);
                        Some(values(move |t| blend(t).color()))
                    }
                    (None, from) => from.map(|from| values(from.blend(to, chosen))),
                }
            }
            GoalValue::Matrix(to) => {
                from.downcast_ref::<Matrix>().map(|&from| values(move |t| from.lerp(&to, t)))
            }
            GoalValue::Outline(to) => from.downcast_ref::<Outline>().map(|from| {
                let blend = OutlineBlend::new(from.clone(), to);
                values(move |t| blend.at(t))
            }),
            GoalValue::Vector(_) => None,
        };
        ends.ok_or_else(|| Error::program(format!("`{}` cannot be tweened", slot.name())))
    }
}
