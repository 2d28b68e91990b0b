//! The straight course that a watched shape is taken to follow for a while.

use fearless_simd::{Simd, f64x4, i64x4, prelude::*};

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
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(64))]
pub(crate) struct Chord {
    /// As it is at `since`.
    pub pivot: Vec2,
    /// In pixels a tick.
    pub velocity: Vec2,
    pub since: Moment,
    /// The tick at which it ends, which never needs the top two bits. They hold the marks.
    until_and_marks: u64,
    /// The shape, with its leap, is no farther than this from the pivot.
    pub reach: f64,
}

const _: () = assert!(size_of::<Chord>() == 64);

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

impl Figure {
    pub fn still(hull: Hull) -> Self {
        let (offset, leap) = (Vec2::ZERO, Vec2::ZERO);
        Self { hull, offset, leap, course: Course::Straight, follows_ends: false }
    }

    fn is_ball(&self) -> bool {
        self.hull.is_circle() && self.offset == Vec2::ZERO && self.leap == Vec2::ZERO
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
    const STALE: u64 = 1 << 63;
    const BALL: u64 = 1 << 62;
    const MARKS: u64 = Self::STALE | Self::BALL;

    pub fn standing(pivot: Vec2, figure: &Figure) -> Self {
        let until_and_marks = Rate::NEVER | if figure.is_ball() { Self::BALL } else { 0 };
        let (velocity, since) = (Vec2::ZERO, Moment::default());
        Self { pivot, velocity, since, until_and_marks, reach: figure.reach() }
    }

    #[inline]
    pub fn until(&self) -> Tick {
        self.until_and_marks & !Self::MARKS
    }

    #[inline]
    pub fn set_out(&mut self, since: Moment, until: Tick, velocity: Vec2) {
        (self.since, self.velocity) = (since, velocity);
        self.until_and_marks = self.until_and_marks & Self::MARKS | until;
    }

    /// The shape is a circle about its pivot with no leap, so the chord tells all, and `reach` is its radius.
    #[inline]
    pub fn is_of_a_ball(&self) -> bool {
        self.until_and_marks & Self::BALL != 0
    }

    /// The shape waits for a new chord, or for this one to be swept against its neighbours'.
    #[inline]
    pub fn is_stale(&self) -> bool {
        self.until_and_marks & Self::STALE != 0
    }

    #[inline]
    pub fn set_stale(&mut self, is_stale: bool) {
        self.until_and_marks =
            self.until_and_marks & !Self::STALE | if is_stale { Self::STALE } else { 0 };
    }

    #[inline]
    pub fn pivot_at(&self, time: Moment) -> Vec2 {
        self.pivot + self.velocity * time.ticks_since(self.since)
    }

    /// The time that both have left.
    #[inline]
    pub fn ticks_beside(&self, other: &Self, now: Moment) -> f64 {
        Moment::from(self.until().min(other.until())).ticks_since(now)
    }

    /// Around all that a box about the pivot passes through.
    #[inline]
    pub fn sweep(&self, bounds: Bounds) -> Bounds {
        let travel = self.velocity * Moment::from(self.until()).ticks_since(self.since);
        bounds.shifted(self.pivot).grown(TOUCH).stretched(travel)
    }

    /// A bit for each of the others that is not stale, and comes near enough that the two may meet.
    /// `self` must stand still, or begin now.
    #[inline(always)]
    pub fn may_meet<S: Simd>(&self, simd: S, others: [&Self; 4], now: Moment) -> u64 {
        let [x, y, velocity_x, velocity_y] = columns(
            simd,
            others.map(|other| [other.pivot.x, other.pivot.y, other.velocity.x, other.velocity.y]),
        );
        let [since, since_fraction, until_and_marks, reach] = columns(
            simd,
            others.map(|other| {
                let since = f64::from_bits(other.since.floor());
                [since, other.since.fraction(), f64::from_bits(other.until_and_marks), other.reach]
            }),
        );
        let (since, until_and_marks): (i64x4<S>, i64x4<S>) =
            (since.bitcast(), until_and_marks.bitcast());
        let until = (until_and_marks & !Self::MARKS as i64).min(self.until() as i64);
        let ticks_from_now = |ticks: i64x4<S>| (ticks - now.floor() as i64).to_float::<f64x4<S>>();
        let began = ticks_from_now(since) + (since_fraction - now.fraction());
        let left = ticks_from_now(until) - now.fraction();

        let gap = [x - velocity_x * began - self.pivot.x, y - velocity_y * began - self.pivot.y];
        let closing =
            [(-velocity_x + self.velocity.x) * left, (-velocity_y + self.velocity.y) * left];
        let dot = |a: [f64x4<S>; 2], b: [f64x4<S>; 2]| a[0] * b[0] + a[1] * b[1];
        let (end, sideways) =
            ([gap[0] - closing[0], gap[1] - closing[1]], gap[0] * closing[1] - gap[1] * closing[0]);
        let (apart, approach, travel) = (dot(gap, gap), dot(gap, closing), dot(closing, closing));
        let reach = reach + (self.reach + 4.0 * TOUCH);
        let near = reach * reach + apart * 1e-9;
        let passes_near = (sideways * sideways).simd_le(near * travel);
        let gets_there = approach.simd_lt(travel) | dot(end, end).simd_le(near);
        // The travel can be too small to square, so what is near already must not depend on it.
        let is_near = apart.simd_le(near) | (approach.simd_gt(0.0) & passes_near & gets_there);
        (is_near & until_and_marks.simd_ge(0)).to_bitmask()
    }
}

#[inline(always)]
fn columns<S: Simd>(simd: S, [a, b, c, d]: [[f64; 4]; 4]) -> [f64x4<S>; 4] {
    let row = |row| f64x4::load_array(simd, row);
    let ((front_ac, back_ac), (front_bd, back_bd)) =
        (row(a).interleave(row(c)), row(b).interleave(row(d)));
    let ((first, second), (third, fourth)) =
        (front_ac.interleave(front_bd), back_ac.interleave(back_bd));
    [first, second, third, fourth]
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;
    use crate::value::lower_simd_levels;

    const NOW: Tick = 1 << 55;

    /// One that is at a point now, and began some ticks ago.
    fn chord(age: std::ops::Range<Tick>) -> impl Strategy<Value = Chord> {
        let pair = |reach: f64| (-reach..reach, -reach..reach).prop_map(Vec2::from);
        let pace = prop_oneof![4 => Just(1.0), 1 => Just(0.0), 1 => (-170..-150).prop_map(|power| 10_f64.powi(power))];
        (pair(20.0), pair(0.04), pace, 0.0..9.0, age, 1..1000_u64).prop_map(
            |(at, velocity, pace, radius, age, left)| {
                let (velocity, figure) = (velocity * pace, Figure::still(Hull::circle(radius)));
                let mut chord = Chord::standing(at - velocity * age as f64, &figure);
                chord.set_out((NOW - age).into(), NOW + left, velocity);
                chord
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

        #[test]
        fn the_neighbours_that_may_meet_are_those_that_tiny_steps_bring_near(
            own in chord(0..1),
            others in prop::array::uniform4(chord(0..1000)),
        ) {
            for level in lower_simd_levels().into_iter().chain([Level::new()]) {
                let kept = dispatch!(level, simd => own.may_meet(simd, others.each_ref(), NOW.into()));
                for (lane, other) in others.iter().enumerate() {
                    let apart = |tick: Tick| (own.pivot_at(tick.into()) - other.pivot_at(tick.into())).length();
                    let least = (NOW..=own.until().min(other.until())).map(apart).fold(f64::MAX, f64::min);
                    let gap = least - own.reach - other.reach;
                    prop_assert!(if kept >> lane & 1 == 1 { gap < 0.1 } else { gap > 0.0 }, "gap {gap}");
                }
            }
        }
    }
}
