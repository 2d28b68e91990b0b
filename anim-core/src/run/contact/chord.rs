//! The straight course that a watched shape is taken to follow for a while.

use crate::collide::{Hull, TOUCH};
use crate::value::{Bounds, Moment, Rate, Tick, Vec2};

/// Two places this close are the same place, reached by different arithmetic.
pub(super) const ROUNDING: f64 = 1e-9;

/// How a shape travels, from the simplest to the least predictable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Course {
    /// By its own constant velocity, if at all.
    Straight,
    /// Accelerated, tweened, or carried by a group. The chord only approximates it.
    Curved,
    /// Bound or pinned to the screen, so it can also leap when something else changes.
    Bound,
}

/// It fits one cache line, and most of a shape's neighbours can be ruled out by it alone.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Chord {
    /// As it is at `since`.
    pub pivot: Vec2,
    /// In pixels a tick.
    pub velocity: Vec2,
    pub since: Moment,
    pub until: Tick,
    /// The shape, with its leap, is no farther than this from the pivot.
    pub reach: f64,
}

/// What travels along a chord.
#[derive(Clone)]
pub(crate) struct Figure {
    pub hull: Hull,
    /// From the pivot to the hull's origin.
    pub offset: Vec2,
    /// How far it has just come in no time.
    pub leap: Vec2,
    pub course: Course,
    /// It is a line whose ends are driven, so its pivot is its middle.
    pub follows_ends: bool,
}

/// As much of a shape's [`Figure`] as is needed all the time.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Form {
    /// It has no chord: it is not watched, or not on the canvas.
    #[default]
    Absent,
    /// A circle about its pivot with no leap, so its chord tells all, and `reach` is its radius.
    Ball,
    Other,
}

impl Figure {
    pub fn form(&self) -> Form {
        let is_ball = self.hull.is_circle() && self.offset == Vec2::ZERO && self.leap == Vec2::ZERO;
        if is_ball { Form::Ball } else { Form::Other }
    }

    pub fn reach(&self) -> f64 {
        let at_most = |step: Vec2| step.x.abs() + step.y.abs();
        self.hull.reach() + at_most(self.offset) + at_most(self.leap)
    }

    /// About the pivot, and back along the leap.
    pub fn bounds(&self) -> Bounds {
        self.hull.bounds().shifted(self.offset).stretched(-self.leap)
    }
}

impl Chord {
    pub fn standing(pivot: Vec2, reach: f64) -> Self {
        Self { pivot, velocity: Vec2::ZERO, since: Moment::default(), until: Rate::NEVER, reach }
    }

    #[inline]
    pub fn pivot_at(&self, time: Moment) -> Vec2 {
        self.pivot + self.velocity * time.ticks_since(self.since)
    }

    /// The time that both have left.
    #[inline]
    pub fn ticks_beside(&self, other: &Self, now: Moment) -> f64 {
        Moment::from(self.until.min(other.until)).ticks_since(now)
    }

    /// Around all that a box about the pivot passes through.
    #[inline]
    pub fn sweep(&self, bounds: Bounds) -> Bounds {
        let travel = self.velocity * Moment::from(self.until).ticks_since(self.since);
        bounds.shifted(self.pivot).grown(TOUCH).stretched(travel)
    }

    /// `self` must stand still, or begin now.
    #[inline]
    pub fn may_meet(&self, other: &Self, now: Moment) -> bool {
        let offset = self.pivot - other.pivot_at(now);
        let travel = (self.velocity - other.velocity) * self.ticks_beside(other, now);
        let share = -offset.dot(travel) / travel.dot(travel);
        // Unlike `clamp`, these make 0 of a NaN, and are one instruction each.
        let share = if share > 0.0 { share } else { 0.0 };
        let share = if share < 1.0 { share } else { 1.0 };
        let (nearest, reach) = (offset + travel * share, self.reach + other.reach + 4.0 * TOUCH);
        nearest.dot(nearest) <= reach * reach + 1e-9 * offset.dot(offset)
    }
}
