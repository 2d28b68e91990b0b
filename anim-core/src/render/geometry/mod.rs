//! Outlines and their strokes as polygons, as fine as the zoom asks.

mod dash;
mod path_spec;
mod polygons;
mod stroke;
mod winding;

pub(super) use path_spec::PathSpec;
pub(super) use polygons::{Polygons, small_disc};

use crate::value::{Bounds, Transform, Vec2};

/// The axis-aligned box around a transformed one.
#[inline]
pub(super) fn box_under(bounds: Bounds, transform: Transform) -> Bounds {
    let (along, across) = (transform.x_axis, transform.x_axis.perpendicular());
    let (left, right) = (along * bounds.min.x, along * bounds.max.x);
    let (top, bottom) = (across * bounds.min.y, across * bounds.max.y);
    let corner = |pick: fn(Vec2, Vec2) -> Vec2| pick(left, right) + pick(top, bottom);
    Bounds { min: corner(Vec2::min), max: corner(Vec2::max) }.shifted(transform.origin)
}
