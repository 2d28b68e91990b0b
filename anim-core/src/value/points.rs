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
/// pixels of one unit on each axis. Points where the function has no finite value are left out.
///
/// ```
/// # use anim_core::prelude::*;
/// let parabola = plot(|x| x * x, 0.0, 2.0, Vec2::new(50.0, 10.0));
/// assert_eq!(parabola.last(), Some(&Vec2::new(100.0, -40.0)));
/// ```
pub fn plot(function: impl Fn(f64) -> f64, from: f64, to: f64, unit: Vec2) -> Vec<Vec2> {
    (0..=PLOT_STEPS)
        .map(|step| from.lerp(&to, step as f64 / PLOT_STEPS as f64))
        .map(|x| Vec2::new(x * unit.x, -function(x) * unit.y))
        .filter(|point| point.is_finite())
        .collect()
}
