//! Hulls with a radius between them meet where a corner of one is that far from a side or a corner
//! of the other.

use super::hull::Placed;
use super::{Impact, SLOP, Touch, earliest, enter_plane};
use crate::value::Vec2;

const UP: Vec2 = Vec2::new(0.0, -1.0);

/// `offset` is a point of `a`'s core, seen from a point of `b`'s.
#[inline]
pub(super) fn near_point(
    offset: Vec2,
    gap: f64,
    radius_of_a: f64,
    radius_of_b: f64,
) -> Option<Touch> {
    let within = radius_of_a + radius_of_b + gap;
    (within > 0.0 && offset.dot(offset) < within * within).then(|| {
        let normal = if offset == Vec2::ZERO { UP } else { offset.normalize() };
        let depth = radius_of_a + radius_of_b - offset.length();
        Touch { depth, ..Touch::on_surface(normal, normal * radius_of_b) }
    })
}

pub(super) fn nearest_on([from, to]: [Vec2; 2], point: Vec2) -> Vec2 {
    let side = to - from;
    let along = (point - from).dot(side);
    if along <= 0.0 {
        from
    } else if along >= side.dot(side) {
        to
    } else {
        // Stepping back along the normal keeps the normal of an upright side exact.
        let normal = side.perpendicular().normalize();
        point - normal * (point - from).dot(normal)
    }
}

/// A point of each core, where they are nearest.
pub(super) struct Closest {
    pub on_a: Vec2,
    pub on_b: Vec2,
}

pub(super) fn closest(a: &Placed, b: &Placed) -> Closest {
    let mut best = Closest { on_a: a.corners[0], on_b: b.corners[0] };
    let mut consider = |on_a: Vec2, on_b: Vec2| {
        let (gap, best_gap) = (on_a - on_b, best.on_a - best.on_b);
        if gap.dot(gap) < best_gap.dot(best_gap) {
            best = Closest { on_a, on_b };
        }
    };
    for side in b.sides() {
        a.corners.iter().for_each(|&corner| consider(corner, nearest_on(side, corner)));
    }
    for side in a.sides() {
        b.corners.iter().for_each(|&corner| consider(nearest_on(side, corner), corner));
    }
    best
}

/// For cores that do not overlap.
pub(super) fn nearer_than(gap: f64, a: &Placed, b: &Placed) -> Option<Touch> {
    let Closest { on_a, on_b } = closest(a, b);
    let touch = near_point(on_a - on_b, gap, a.radius, b.radius)?;
    Some(Touch { point: on_b + touch.point, ..touch })
}

pub(super) fn sweep(a: &Placed, b: &Placed, travel: Vec2) -> Option<Impact> {
    let radius = a.radius + b.radius;
    let corners_of_a = a.corners.iter().flat_map(|&corner| {
        let on_sides = b.sides().filter_map(move |side| enter_side(corner, travel, side, radius));
        let on_corners =
            b.corners.iter().filter_map(move |&other| enter_circle(corner - other, travel, radius));
        on_sides.chain(on_corners).map(move |(fraction, normal)| Impact {
            fraction,
            touch: Touch::on_surface(normal, corner + travel * fraction - normal * a.radius),
        })
    });
    let corners_of_b = b.corners.iter().flat_map(|&corner| {
        a.sides().filter_map(move |side| {
            let (fraction, normal) = enter_side(corner, -travel, side, radius)?;
            Some(Impact { fraction, touch: Touch::on_surface(-normal, corner - normal * b.radius) })
        })
    });
    earliest(corners_of_a.chain(corners_of_b))
}

/// When a moving point comes within `radius` of the flat of a side, and the normal there.
fn enter_side(
    start: Vec2,
    travel: Vec2,
    [from, to]: [Vec2; 2],
    radius: f64,
) -> Option<(f64, Vec2)> {
    let length = (to - from).length();
    let along = (to - from) / length;
    let height = (start - from).dot(along.perpendicular());
    let normal = if height < 0.0 { -along.perpendicular() } else { along.perpendicular() };
    let gap = height.abs() - radius;
    let fraction = enter_plane(gap, -travel.dot(normal)).filter(|_| gap >= -SLOP)?;
    (0.0..=length)
        .contains(&(start + travel * fraction - from).dot(along))
        .then_some((fraction, normal))
}

/// When a moving point enters a circle about the origin, and the normal there.
#[inline]
pub(super) fn enter_circle(start: Vec2, travel: Vec2, radius: f64) -> Option<(f64, Vec2)> {
    let fraction = circle_entry(start, travel, radius)?;
    Some((fraction, (start + travel * fraction).normalize()))
}

/// The share of its travel after which a point enters a circle about the origin.
#[inline]
pub(crate) fn circle_entry(start: Vec2, travel: Vec2, radius: f64) -> Option<f64> {
    let (approach, travel_squared, deep) = (-start.dot(travel), travel.dot(travel), radius - SLOP);
    let sideways = start.cross(travel);
    let end = start + travel;
    let passes_near = sideways * sideways < deep * deep * travel_squared;
    let gets_there = (approach < travel_squared) | (end.dot(end) < deep * deep);
    if !((approach > 0.0) & passes_near & gets_there & (deep > 0.0)) {
        return None;
    }
    // Working from the closest pass stays accurate however long the travel is.
    let half_crossing = (radius * radius * travel_squared - sideways * sideways).sqrt();
    Some(((approach - half_crossing) / travel_squared).max(0.0))
}
