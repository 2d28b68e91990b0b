//! Lists of points for a `polygon` or a `path`, around the origin.

use std::f64::consts::TAU;

use super::{Lerp, Vec2};

const MAX_CORNERS: usize = 1_000_000;
const PLOT_STEPS: usize = 256;

fn ring(count: usize, radius_of: impl Fn(usize) -> f64) -> Vec<Vec2> {
    assert!(count <= MAX_CORNERS, "{count} corners are too many: the most is {MAX_CORNERS}");
    (0..count)
        .map(|index| Vec2::new(0.0, -radius_of(index)).rotate(TAU * index as f64 / count as f64))
        .collect()
}

/// The corners of a regular polygon, clockwise from the top.
///
/// # Panics
///
/// Above a million corners.
pub fn regular_polygon(sides: usize, radius: f64) -> Vec<Vec2> {
    ring(sides, |_| radius)
}

/// The corners of a star, clockwise from the tip at the top.
///
/// # Panics
///
/// Above a million corners.
pub fn star(tips: usize, outer_radius: f64, inner_radius: f64) -> Vec<Vec2> {
    ring(tips.saturating_mul(2), |index| if index % 2 == 0 { outer_radius } else { inner_radius })
}

/// Points on a circle from one angle to another, in radians clockwise from the x axis, at most a
/// degree apart.
pub fn arc(radius: f64, from: f64, to: f64) -> Vec<Vec2> {
    let steps = ((to - from).abs().to_degrees().ceil() as usize).clamp(1, MAX_CORNERS);
    (0..=steps)
        .map(|step| Vec2::new(radius, 0.0).rotate(from.lerp(&to, step as f64 / steps as f64)))
        .collect()
}

/// The graph of a function between two values of x, with y pointing up. `unit` is the size in
/// pixels of one unit on each axis. Points where the function has no finite value are left out, and a
/// `path` draws no line there, nor across a pole. For that, the point on each side of a gap comes twice.
///
/// ```
/// # use anim_core::prelude::*;
/// let parabola = plot(|x| x * x, 0.0, 2.0, Vec2::new(50.0, 10.0));
/// assert_eq!(parabola.last(), Some(&Vec2::new(100.0, -40.0)));
/// ```
pub fn plot(function: impl Fn(f64) -> f64, from: f64, to: f64, unit: Vec2) -> Vec<Vec2> {
    let xs = (0..=PLOT_STEPS).map(|step| from.lerp(&to, step as f64 / PLOT_STEPS as f64));
    let samples = Vec::from_iter(xs.map(|x| Vec2::new(x * unit.x, -function(x) * unit.y)));
    let mut points: Vec<Vec2> = Vec::new();
    for (at, &point) in samples.iter().enumerate().filter(|(_, point)| point.is_finite()) {
        if let Some(&last) = points.last()
            && (!samples[at - 1].is_finite() || is_after_a_pole(&samples, at))
        {
            points.extend([twin(last), twin(point)]);
        }
        points.push(point);
    }
    points
}

/// Whether the graph runs off ever faster toward this step from both sides, and the step goes the other way.
/// It goes by the samples alone, as more calls could change what a function of chance gives later.
fn is_after_a_pole(samples: &[Vec2], at: usize) -> bool {
    let rise = |to: usize| {
        Some(samples.get(to)?.y - samples[to.checked_sub(1)?].y).filter(|rise| rise.is_finite())
    };
    let leap = rise(at).unwrap_or_default();
    [-1, 1].into_iter().all(|side| {
        let steps = (1..=3).map_while(|away| rise(at.checked_add_signed(side * away)?));
        let mut nearer = None;
        steps
            .map(|rise| -rise * leap.signum())
            .all(|rise| rise > 0.0 && nearer.replace(rise).is_none_or(|nearer| nearer > 1.2 * rise))
    })
}

/// The same point but for a pattern in its last digits. Gaps are marked so, and not by NaN, because
/// programs use the points of a plot as places.
fn twin(point: Vec2) -> Vec2 {
    Vec2::new(f64::from_bits(point.x.to_bits() ^ 0x5a7), f64::from_bits(point.y.to_bits() ^ 0xb39))
}

/// The stretches between the gaps that [`plot`] has marked, without the marks.
pub(crate) fn stretches(mut rest: &[Vec2]) -> impl Iterator<Item = &[Vec2]> {
    std::iter::from_fn(move || {
        let gap =
            rest.windows(4).position(|near| near[1] == twin(near[0]) && near[2] == twin(near[3]));
        let stretch = &rest[..gap.map_or(rest.len(), |last| last + 1)];
        rest = gap.map_or(&[], |last| &rest[last + 3..]);
        (!stretch.is_empty()).then_some(stretch)
    })
}
