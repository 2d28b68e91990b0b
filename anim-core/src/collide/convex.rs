//! Sharp hulls are apart exactly when the shadows of their convex pieces are apart on some axis.

use super::hull::{Interval, Placed, front_of, sides};
use super::rounded::{Closest, closest};
use super::{Impact, SLOP, Touch, earliest};
use crate::value::Vec2;

fn axes<'a>(a: &'a [Vec2], b: &'a [Vec2]) -> impl Iterator<Item = Vec2> + 'a {
    let of_piece = |piece: &'a [Vec2]| {
        let directions = sides(piece)
            .map(|[from, to]| (to - from).normalize())
            .filter(|&along| along != Vec2::ZERO);
        // A line also has its ends, and a point is a box of no size.
        let ends = (piece.len() == 2).then(|| (piece[1] - piece[0]).normalize());
        let upright = (piece[0] == piece[piece.len() / 2])
            .then_some([Vec2::new(1.0, 0.0), Vec2::new(0.0, 1.0)]);
        directions.map(Vec2::perpendicular).chain(ends).chain(upright.into_iter().flatten())
    };
    of_piece(a).chain(of_piece(b))
}

/// The middle of the stretch over which two pieces face each other.
fn touch_of(a: &[Vec2], shift_of_a: Vec2, b: &[Vec2], normal: Vec2) -> Touch {
    let sideways = normal.perpendicular();
    let (_, front_of_a) = front_of(a, -normal);
    let (reach, front_of_b) = front_of(b, normal);
    let shift = shift_of_a.dot(sideways);
    let front_of_a = Interval { low: shift - front_of_a.high, high: shift - front_of_a.low };
    Touch::on_surface(
        normal,
        normal * reach + sideways * front_of_a.shared_with(front_of_b).middle(),
    )
}

/// The shortest way out of `b` for `a`: its length, negative if they are apart, and its direction.
fn way_out(a: &[Vec2], b: &[Vec2], at_least: f64) -> Option<(f64, Vec2)> {
    let mut best = (f64::INFINITY, Vec2::ZERO);
    for axis in axes(a, b) {
        let (of_a, of_b) = (Interval::shadow(a, axis), Interval::shadow(b, axis));
        for way in [(of_b.high - of_a.low, axis), (of_a.high - of_b.low, -axis)] {
            if way.0 <= at_least {
                return None;
            }
            if way.0 < best.0 {
                best = way;
            }
        }
    }
    Some(best)
}

pub(super) fn cores_nearer_than(gap: f64, a: &Placed, b: &Placed) -> Option<Touch> {
    let mut deepest: Option<Touch> = None;
    for piece_of_a in a.convex_pieces() {
        for piece_of_b in b.convex_pieces() {
            if let Some((depth, normal)) = way_out(&piece_of_a, &piece_of_b, -gap)
                && deepest.is_none_or(|deepest| depth > deepest.depth)
            {
                deepest =
                    Some(Touch { depth, ..touch_of(&piece_of_a, Vec2::ZERO, &piece_of_b, normal) });
            }
        }
    }
    deepest.or_else(|| enclosed(a, b))
}

/// One lies inside a concave other without crossing any of its sides.
fn enclosed(a: &Placed, b: &Placed) -> Option<Touch> {
    let holds = |outer: &Placed, inner: &Placed| {
        let well_inside = |&corner: &Vec2| {
            outer.encloses(corner)
                && sides(&outer.corners)
                    .all(|side| (super::rounded::nearest_on(side, corner) - corner).length() > SLOP)
        };
        !outer.convex
            && (inner.corners.iter().any(well_inside)
                || (inner.convex && well_inside(&middle_of(inner))))
    };
    (holds(a, b) || holds(b, a)).then(|| {
        let Closest { on_a, on_b } = closest(a, b);
        let normal = if on_a == on_b { Vec2::new(0.0, -1.0) } else { (on_b - on_a).normalize() };
        Touch { normal, point: on_b, depth: (on_b - on_a).length() }
    })
}

fn middle_of(hull: &Placed) -> Vec2 {
    hull.corners.iter().fold(Vec2::ZERO, |sum, &corner| sum + corner) / hull.corners.len() as f64
}

pub(super) fn sweep(a: &Placed, b: &Placed, travel: Vec2) -> Option<Impact> {
    earliest(a.convex_pieces().flat_map(|of_a| {
        b.convex_pieces().filter_map(move |of_b| sweep_pieces(&of_a, &of_b, travel))
    }))
}

fn sweep_pieces(a: &[Vec2], b: &[Vec2], travel: Vec2) -> Option<Impact> {
    let (mut enter, mut leave) = (f64::NEG_INFINITY, f64::INFINITY);
    let (mut normal, mut entering_speed) = (Vec2::ZERO, 0.0);
    for axis in axes(a, b) {
        let axis = if travel.dot(axis) > 0.0 { -axis } else { axis };
        let speed = -travel.dot(axis);
        let (of_a, of_b) = (Interval::shadow(a, axis), Interval::shadow(b, axis));
        let (near_gap, far_gap) = (of_a.low - of_b.high, of_a.high - of_b.low);
        if speed <= SLOP {
            if near_gap >= -SLOP || far_gap <= SLOP {
                return None;
            }
            continue;
        }
        if near_gap / speed > enter {
            (enter, normal, entering_speed) = (near_gap / speed, axis, speed);
        }
        // Leaving a little early makes a graze a miss, but parallel lines must still meet.
        leave = leave.min((far_gap - SLOP).max(near_gap) / speed);
    }
    let gap = enter * entering_speed;
    (enter <= leave && gap >= -SLOP && gap - entering_speed < -SLOP).then(|| {
        let fraction = enter.max(0.0);
        Impact { fraction, touch: touch_of(a, travel * fraction, b, normal) }
    })
}
