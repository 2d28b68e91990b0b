//! Putting edges on whole pixels of the output.

use crate::scene::Figure;
use crate::value::{Transform, Vec2};

/// Two shapes work out the edge that they share with different rounding errors. Edges often lie
/// exactly between two pixels, so the choice is made a little way from there.
pub(crate) const SNAP_BIAS: Vec2 = Vec2::new(0.000_731, 0.000_419);

/// How a snapped shape differs from itself, besides its outline and its place.
#[derive(Clone, Copy)]
pub(super) struct Snapped {
    /// What its box was stretched by.
    pub stretch: Vec2,
    pub is_crisp: bool,
}

fn nearest_corner(point: Vec2) -> Vec2 {
    let point = point - SNAP_BIAS;
    Vec2::new((point.x + 0.5).floor(), (point.y + 0.5).floor())
}

/// An upright box is stretched to the nearest pixels, and other straight sides lose their smoothing.
/// Curves keep it, and only move.
#[cold]
pub(super) fn snap(outline: &mut Figure, place: &mut Transform, is_text: bool) -> Snapped {
    let is_crisp = outline.is_straight() && !is_text;
    let mut stretch = Vec2::new(1.0, 1.0);
    match outline {
        Figure::Rect { reach, corner } if place.is_aligned() && reach.x * reach.y > 0.0 => {
            let half = Vec2::new(reach.x * place.x_axis.x.abs(), reach.y * place.y_axis.y.abs());
            let min = nearest_corner(place.origin - half);
            let max = nearest_corner(place.origin + half).max(min + Vec2::new(1.0, 1.0));
            let ratio =
                Vec2::new((max.x - min.x) / (2.0 * half.x), (max.y - min.y) / (2.0 * half.y));
            if ratio.is_finite() {
                (stretch, place.origin) = (ratio, (min + max) / 2.0);
                *reach = Vec2::new(reach.x * ratio.x, reach.y * ratio.y);
                *corner = corner.min(reach.x).min(reach.y);
            }
        }
        _ if is_crisp => {}
        _ => place.origin = nearest_corner(place.origin),
    }
    Snapped { stretch, is_crisp }
}

/// The outline and the width of a stroke that is a whole number of pixels wide.
#[cold]
pub(super) fn stroke(outline: &Figure, width: f64, place: Transform) -> (Figure, f64) {
    let (pixels, pixel) = ((width * place.scale()).round().max(1.0), 1.0 / place.scale());
    let outline = match *outline {
        // An odd width cannot be shared evenly between the two sides of an edge.
        Figure::Rect { reach, corner } if place.is_aligned() && pixels % 2.0 == 1.0 => {
            Figure::Rect {
                reach: (reach - Vec2::new(pixel, pixel) / 2.0).max(Vec2::ZERO),
                corner: (corner - pixel / 2.0).max(0.0),
            }
        }
        _ => outline.clone(),
    };
    (outline, pixels * pixel)
}
