use super::chords::Chord;
use crate::collide::TOUCH;
use crate::value::{Moment, Vec2};

/// A circle that holds a shape all along its chord. It fits one cache line, and most of a shape's
/// neighbours can be ruled out by it alone.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(crate) struct Bubble {
    center: Vec2,
    velocity: Vec2,
    radius: f64,
    /// In ticks, to within a few.
    since: f64,
    until: f64,
}

fn ticks(time: Moment) -> f64 {
    time.ticks_since(Moment::default())
}

impl Bubble {
    #[inline]
    pub(super) fn of(chord: &Chord) -> Self {
        let until = ticks(chord.until);
        let drift = (chord.velocity.x.abs() + chord.velocity.y.abs()) * (until * 1e-15 + 1.0);
        let leap = chord.leap.x.abs() + chord.leap.y.abs();
        let radius = chord.body.hull.reach() + leap + drift + 2.0 * TOUCH;
        Self {
            center: chord.body.origin(),
            velocity: chord.velocity,
            radius,
            since: ticks(chord.since),
            until,
        }
    }

    /// `self` must have just been made.
    #[inline]
    pub(super) fn may_meet(&self, other: &Self) -> bool {
        let offset = self.center - other.center - other.velocity * (self.since - other.since);
        let travel = (self.velocity - other.velocity) * (self.until.min(other.until) - self.since);
        let share =
            (-offset.dot(travel) / travel.dot(travel).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        let (nearest, reach) = (offset + travel * share, self.radius + other.radius);
        nearest.dot(nearest) <= reach * reach + 1e-9 * offset.dot(offset)
    }
}
