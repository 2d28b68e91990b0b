//! A line with its arrowheads.

use kurbo::BezPath;

use crate::scene::{Arrow, Outline, path_through};
use crate::value::Vec2;

/// Two outlines that do not overlap, so that a translucent arrow is even.
#[derive(Default)]
pub(super) struct ArrowParts {
    pub stroked: Option<Outline>,
    pub filled: Option<Outline>,
}

impl ArrowParts {
    /// The heads' tips are at the line's ends. They shrink where the line is too short for them.
    pub fn new([from, to]: [Vec2; 2], arrow: Arrow, width: f64, dashed: bool) -> Self {
        if from == to || width <= 0.0 {
            return Self::default();
        }
        if arrow == Arrow::None {
            return Self { stroked: Some(Outline::Line { from, to }), filled: None };
        }
        let room = (to - from).length() / if arrow == Arrow::Both { 2.0 } else { 1.0 };
        let head_length = (6.0 + 3.0 * width).min(room);
        let mut path = BezPath::new();
        let mut head = |tip: Vec2, tail: Vec2| {
            let back = (tail - tip).normalize() * head_length;
            let wing = back.perpendicular() * 0.45;
            path.extend(path_through(&[tip, tip + back - wing, tip + back + wing], true));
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
}
