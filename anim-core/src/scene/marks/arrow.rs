//! A line or a path with its arrowheads.

use std::f64::consts::PI;
use std::sync::Arc;

use kurbo::BezPath;

use super::Drawn;
use crate::scene::{Arrow, Cap, Curve, Figure, path_through};
use crate::value::Vec2;
use crate::value::math::lerp;

/// The share of a head that a curved shaft runs into, so that no seam shows between them.
const OVERLAP: f64 = 0.3;
/// The most points of a curve that are tried as the base of a head.
const MAX_PROBES: usize = 48;
const STEPS_IN_A_CAP: usize = 32;

/// The lengths of the heads at the two ends of a line, each 0 where there is none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Heads {
    pub start: f64,
    pub end: f64,
}

impl Heads {
    pub const NONE: Self = Self { start: 0.0, end: 0.0 };

    /// For a stroke of this width.
    pub fn of(arrow: Arrow, width: f64) -> Self {
        let at = |end| if arrow == end || arrow == Arrow::Both { 6.0 + 3.0 * width } else { 0.0 };
        Self { start: at(Arrow::Start), end: at(Arrow::End) }
    }

    pub fn reversed(self) -> Self {
        Self { start: self.end, end: self.start }
    }

    pub fn scaled(self, scale: f64) -> Self {
        Self { start: self.start * scale, end: self.end * scale }
    }

    /// Shrunk where a line of this length is too short for them.
    pub fn fitted(self, length: f64) -> Self {
        let fit = |head: f64| head.min(length * (head / (self.start + self.end)));
        Self { start: fit(self.start), end: fit(self.end) }
    }

    /// A head that only one of the two has grows from nothing.
    pub fn blend(self, other: Self, t: f64) -> Self {
        let length = |from: f64, to: f64| lerp(from, to, t).max(0.0);
        Self { start: length(self.start, other.start), end: length(self.end, other.end) }
    }
}

fn head(tip: Vec2, back: Vec2) -> BezPath {
    let wing = back.perpendicular() * 0.45;
    path_through(&[tip, tip + back - wing, tip + back + wing], true)
}

/// The corners round one end of a shaft, clockwise. `ahead` points out of it, and is half its width.
fn end_of_shaft(at: Vec2, ahead: Vec2, cap: Cap) -> Vec<Vec2> {
    let side = ahead.perpendicular();
    match cap {
        Cap::Butt => vec![at - side, at + side],
        Cap::Square => vec![at + ahead - side, at + ahead + side],
        Cap::Round => {
            let angles = (0..=STEPS_IN_A_CAP).map(|step| PI * step as f64 / STEPS_IN_A_CAP as f64);
            angles.map(|angle| at - side.rotate(angle)).collect()
        }
    }
}

/// Two outlines that do not overlap unless they are opaque, so that a translucent arrow is even.
#[derive(Default)]
pub(crate) struct ArrowParts {
    pub stroked: Option<Figure>,
    pub filled: Option<Figure>,
    /// The length that `draw_from` leaves out before the shaft.
    pub skipped: f64,
}

impl ArrowParts {
    /// The heads' tips are at the line's ends. They shrink where the line is too short for them.
    pub fn straight(
        [from, to]: [Vec2; 2],
        heads: Heads,
        width: f64,
        cap: Cap,
        dashed: bool,
    ) -> Self {
        if from == to || width <= 0.0 {
            return Self::default();
        }
        if heads == Heads::NONE {
            return Self { stroked: Some(Figure::Line { from, to }), ..Self::default() };
        }
        let heads = heads.fitted((to - from).length());
        let mut path = BezPath::new();
        let mut head = |tip: Vec2, tail: Vec2, length: f64| {
            let back = (tail - tip).normalize() * length;
            path.extend(head(tip, back));
            tip + back
        };
        let start = if heads.start > 0.0 { head(from, to, heads.start) } else { from };
        let end = if heads.end > 0.0 { head(to, from, heads.end) } else { to };
        // Filled along with the heads, a solid shaft leaves no seam where it meets them.
        if !dashed {
            let ahead = (to - from).normalize() * (width / 2.0);
            let cap_unless = |head: f64| if head > 0.0 { Cap::Butt } else { cap };
            let mut corners = end_of_shaft(end, ahead, cap_unless(heads.end));
            corners.extend(end_of_shaft(start, -ahead, cap_unless(heads.start)));
            corners.rotate_right(1);
            path.extend(path_through(&corners, true));
        }
        let stroked = dashed.then_some(Figure::Line { from: start, to: end });
        Self { stroked, filled: Some(Figure::of_path(path)), skipped: 0.0 }
    }

    /// The drawn part of a curve. Each head stands on the point where the shaft ends.
    pub fn curved(curve: &Curve, drawn: Drawn, heads: Heads, is_opaque: bool) -> Self {
        let length = curve.length();
        if !length.is_normal() {
            return Self::default();
        }
        let heads = heads.fitted(length * drawn.share());
        let middle = drawn.from + drawn.share() * heads.start / (heads.start + heads.end);
        let mut path = BezPath::new();
        let mut head = |tip: f64, size: f64| {
            let Some(base) = Base::find(curve, tip, middle, size) else { return tip };
            path.extend(head(base.tip, base.back.normalize() * size));
            let overlap = if is_opaque { OVERLAP * size / length } else { 0.0 };
            base.share + (tip - base.share).clamp(-overlap, overlap)
        };
        let start = if heads.start > 0.0 { head(drawn.from, heads.start) } else { drawn.from };
        let end = if heads.end > 0.0 { head(drawn.to, heads.end) } else { drawn.to };
        let stroked = (start < end).then(|| Figure::Curve(Arc::new(curve.between(start, end))));
        Self { stroked, filled: Some(Figure::of_path(path)), skipped: length * drawn.from }
    }
}

/// Where a head stands on a curve.
struct Base {
    share: f64,
    tip: Vec2,
    /// From the tip to the curve at that share. Never zero.
    back: Vec2,
}

impl Base {
    /// The first point from `tip` toward `limit`, both shares, that is `size` away as the crow flies.
    /// If the subpath has none, the farthest that was tried.
    fn find(curve: &Curve, tip: f64, limit: f64, size: f64) -> Option<Self> {
        let (length, tip_point) = (curve.length(), curve.point_at(tip)?);
        let (mut share, mut point, mut step) = (tip, tip_point, size);
        let mut farthest: Option<Self> = None;
        for _ in 0..MAX_PROBES {
            let next = share + (limit - share).clamp(-step / length, step / length);
            let next_point = curve.point_at(next)?;
            // Only a gap between subpaths is longer than the way along the curve.
            if (next_point - point).length() > step * 1.01 {
                step /= 2.0;
                continue;
            }
            (share, point) = (next, next_point);
            let back = point - tip_point;
            if back.length() > farthest.as_ref().map_or(0.0, |base| base.back.length()) {
                farthest = Some(Self { share, tip: tip_point, back });
            }
            // A step of what is lacking cannot overshoot.
            step = size - back.length();
            if step < size * 1e-4 || share == limit {
                break;
            }
        }
        farthest
    }
}
