//! A line or a path with its arrowheads.

use std::sync::Arc;

use kurbo::BezPath;

use crate::scene::{Arrow, Curve, Outline, path_through};
use crate::value::Vec2;

/// The share of a head that a curved shaft runs into, so that no seam shows between them.
const OVERLAP: f64 = 0.3;

fn head_length(arrow: Arrow, width: f64, whole_length: f64) -> f64 {
    (6.0 + 3.0 * width).min(whole_length / if arrow == Arrow::Both { 2.0 } else { 1.0 })
}

fn head(tip: Vec2, back: Vec2) -> BezPath {
    let wing = back.perpendicular() * 0.45;
    path_through(&[tip, tip + back - wing, tip + back + wing], true)
}

/// Two outlines that do not overlap unless they are opaque, so that a translucent arrow is even.
#[derive(Default)]
pub(crate) struct ArrowParts {
    pub stroked: Option<Outline>,
    pub filled: Option<Outline>,
}

impl ArrowParts {
    /// The heads' tips are at the line's ends. They shrink where the line is too short for them.
    pub fn straight([from, to]: [Vec2; 2], arrow: Arrow, width: f64, dashed: bool) -> Self {
        if from == to || width <= 0.0 {
            return Self::default();
        }
        if arrow == Arrow::None {
            return Self { stroked: Some(Outline::Line { from, to }), filled: None };
        }
        let head_length = head_length(arrow, width, (to - from).length());
        let mut path = BezPath::new();
        let mut head = |tip: Vec2, tail: Vec2| {
            let back = (tail - tip).normalize() * head_length;
            path.extend(head(tip, back));
            tip + back
        };
        let start = if arrow == Arrow::End { from } else { head(from, to) };
        let end = if arrow == Arrow::Start { to } else { head(to, from) };
        // Filled along with the heads, a solid shaft leaves no seam where it meets them.
        if !dashed {
            let side = (to - from).normalize().perpendicular() * (width / 2.0);
            path.extend(path_through(&[start - side, end - side, end + side, start + side], true));
        }
        let stroked = dashed.then_some(Outline::Line { from: start, to: end });
        Self { stroked, filled: Some(Outline::of_path(path)) }
    }

    /// As much of a curve as `draw` says. Each head stands on the point where the shaft ends.
    pub fn curved(curve: &Curve, draw: f64, arrow: Arrow, width: f64, is_opaque: bool) -> Self {
        let length = curve.length();
        if !length.is_normal() || width <= 0.0 {
            return Self::default();
        }
        let head_share = head_length(arrow, width, length * draw) / length;
        let mut path = BezPath::new();
        let mut head = |tip: f64, back: f64| {
            if let Some((tip, base)) = curve.point_at(tip).zip(curve.point_at(tip + back)) {
                path.extend(head(tip, base - tip));
            }
            tip + back * if is_opaque { 1.0 - OVERLAP } else { 1.0 }
        };
        let start = if arrow == Arrow::End { 0.0 } else { head(0.0, head_share) };
        let end = if arrow == Arrow::Start { draw } else { head(draw, -head_share) };
        let stroked = (start < end).then(|| Outline::Curve(Arc::new(curve.between(start, end))));
        Self { stroked, filled: Some(Outline::of_path(path)) }
    }
}
