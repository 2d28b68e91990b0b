//! Unions and the like of closed runs of points. This is all that knows of i_overlay.

pub(crate) use i_overlay::core::fill_rule::FillRule as Winding;
pub(super) use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::single::SingleFloatOverlay;

use crate::value::{Bounds, Vec2};

pub(crate) type Loop = Vec<[f64; 2]>;

/// As a share of the size of all.
const MARGIN: f64 = 1e-6;

pub(super) fn overlay(
    own: &[Loop],
    others: &[Loop],
    rule: OverlayRule,
    winding: Winding,
) -> Vec<Loop> {
    // The library rounds crossings, and in a debug build panics at one that ends up outside the box of
    // all points. Two lone points, which enclose nothing, make that box larger.
    let points = own.iter().chain(others).flatten().map(|&[x, y]| Vec2::new(x, y));
    let room = Bounds::of_points(points).map(|all| all.grown(all.size().length() * MARGIN));
    let corners = room.into_iter().flat_map(|room| [room.min, room.max]);
    let others = Vec::from_iter(others.iter().cloned().chain(corners.map(|at| vec![[at.x, at.y]])));
    own.overlay_as::<i64>(&others, rule, winding).into_iter().flatten().collect()
}

/// Loops that do not cross, with the holes against the direction of the rest.
pub(crate) fn simplified(loops: &[Loop], winding: Winding) -> Vec<Loop> {
    overlay(loops, &[], OverlayRule::Subject, winding)
}
