//! What a `hollow` shape collides by: its outline, as a wall with nothing inside.

use std::f64::consts::{FRAC_PI_2, PI, TAU};

use super::kinds::PlacedFigure;
use super::{Figure, Flattening, Node};
use crate::collide::{Body, Chain, Hull};
use crate::value::{Bounds, Transform, Vec2};

/// The same at any size, so that the corners of a growing shape correspond.
const STEPS_IN_A_TURN: usize = 256;
/// How far the wall of a path may stray from it, as a share of its size.
const FLATNESS: f64 = 2e-5;

/// `None` for a shape with no points.
#[inline(never)]
pub(super) fn body(node: &Node, to_world: Transform) -> Option<Body> {
    let solid = node.geometry.body(node.anchor, to_world)?;
    let Some(PlacedFigure { outline, origin }) = node.geometry.outline(node.anchor) else {
        return Some(solid);
    };
    let direction = |angle: f64| Vec2::new(1.0, 0.0).rotate(angle);
    let closed = |points: Vec<Vec2>| vec![Chain { points, is_closed: true }];
    let mut chains = match outline {
        Figure::Ellipse { radii } if solid.hull.is_circle() => {
            return Some(Body::new(Hull::ring(radii.x * to_world.scale()), origin, to_world));
        }
        Figure::Ellipse { radii } => {
            // Half a step round, so that a side and not a corner lies on each axis.
            let steps = (0..STEPS_IN_A_TURN)
                .map(|step| direction((step as f64 + 0.5) * TAU / STEPS_IN_A_TURN as f64));
            closed(steps.map(|unit| Vec2::new(unit.x * radii.x, unit.y * radii.y)).collect())
        }
        Figure::Rect { reach, corner } => {
            let steps = if corner > 0.0 { STEPS_IN_A_TURN / 4 } else { 0 };
            let centers = Bounds::around(Vec2::ZERO, reach - Vec2::new(corner, corner)).corners();
            let arc = |(quarter, center): (usize, Vec2)| {
                let angle = move |step| {
                    PI + FRAC_PI_2 * (quarter as f64 + step as f64 / steps.max(1) as f64)
                };
                (0..=steps).map(move |step| center + direction(angle(step)) * corner)
            };
            closed(centers.into_iter().enumerate().flat_map(arc).collect())
        }
        Figure::Line { .. } | Figure::Curve(_) => {
            let lines = outline.flatten(Flattening::within(outline.extent() * FLATNESS));
            lines
                .into_iter()
                .map(|line| Chain { points: line.points, is_closed: line.closed })
                .collect()
        }
    };
    chains
        .iter_mut()
        .flat_map(|chain| &mut chain.points)
        .for_each(|point| *point = to_world.vector(*point));
    Some(Body::new(Hull::walls(&chains)?, origin, to_world))
}
