//! Rules out most of a sweep's neighbours, four at a time, before the narrow phase looks at them.

use fearless_simd::{Simd, f64x4, i64x4, prelude::*};

use super::sweep::Sweep;
use crate::collide::TOUCH;
use crate::value::Moment;

impl Sweep {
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
    use crate::collide::Hull;
    use crate::run::physics::sweep::Figure;
    use crate::value::{Tick, Vec2, lower_simd_levels};

    const NOW: Tick = 1 << 55;

    /// One that is at a point now, and began some ticks ago.
    fn sweep(age: std::ops::Range<Tick>) -> impl Strategy<Value = Sweep> {
        let pair = |reach: f64| (-reach..reach, -reach..reach).prop_map(Vec2::from);
        let pace = prop_oneof![4 => Just(1.0), 1 => Just(0.0), 1 => (-170..-150).prop_map(|power| 10_f64.powi(power))];
        (pair(20.0), pair(0.04), pace, 0.0..9.0, age, 1..1000_u64).prop_map(
            |(at, velocity, pace, radius, age, left)| {
                let (velocity, figure) = (velocity * pace, Figure::still(Hull::circle(radius)));
                let mut sweep = Sweep::standing(at - velocity * age as f64, &figure);
                sweep.set_out((NOW - age).into(), NOW + left, velocity);
                sweep
            },
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), cases: 2000, ..ProptestConfig::default() })]

        #[test]
        fn the_neighbours_that_may_meet_are_those_that_tiny_steps_bring_near(
            own in sweep(0..1),
            others in prop::array::uniform4(sweep(0..1000)),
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
