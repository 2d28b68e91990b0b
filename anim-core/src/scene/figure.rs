use std::borrow::Cow;
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use kurbo::BezPath;

use super::{Curve, FillRule, Flattening, Polyline, path_through, to_point};
use crate::value::{Bounds, Vec2};

/// The error of the arcs that are measured or cut, as a share of the outline's size.
const FINE: f64 = 1e-9;

/// The edge of a shape. Closed ones run clockwise: an ellipse from its top, a rect from its top left.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    /// About the origin.
    Ellipse {
        radii: Vec2,
    },
    /// About the origin. `corner` is at most the smaller half of `reach`.
    Rect {
        reach: Vec2,
        corner: f64,
    },
    Line {
        from: Vec2,
        to: Vec2,
    },
    Curve(Arc<Curve>),
}

impl Figure {
    pub fn of_path(path: BezPath) -> Self {
        Self::Curve(Arc::new(Curve::new(path)))
    }

    /// A box that holds it.
    #[inline]
    pub fn bounds(&self) -> Option<Bounds> {
        match *self {
            Self::Ellipse { radii: reach } | Self::Rect { reach, .. } => {
                Some(Bounds::around(Vec2::ZERO, reach))
            }
            Self::Line { from, to } => Bounds::of_points([from, to]),
            Self::Curve(ref curve) => curve.bounds(),
        }
    }

    /// The diagonal of its box.
    pub fn extent(&self) -> f64 {
        self.bounds().map_or(0.0, |bounds| bounds.size().length())
    }

    /// As Bézier curves that stray from its arcs by at most `tolerance`.
    pub fn path(&self, tolerance: f64) -> Cow<'_, BezPath> {
        let tolerance = tolerance.max(self.extent() * 1e-15).max(f64::MIN_POSITIVE);
        let arc = |center: Vec2, radii: Vec2, start: f64, sweep: f64| {
            kurbo::Arc::new(to_point(center), (radii.x, radii.y), start, sweep, 0.0)
                .append_iter(tolerance)
        };
        let mut path = BezPath::new();
        match *self {
            Self::Curve(ref curve) => return Cow::Borrowed(curve.path()),
            Self::Line { from, to } => return Cow::Owned(path_through(&[from, to], false)),
            _ if !self.extent().is_finite() => return Cow::Owned(path),
            Self::Rect { reach, corner: 0.0 } => {
                return Cow::Owned(path_through(
                    &Bounds::around(Vec2::ZERO, reach).corners(),
                    true,
                ));
            }
            Self::Ellipse { radii } => {
                path.move_to((0.0, -radii.y));
                path.extend(arc(Vec2::ZERO, radii, -FRAC_PI_2, TAU));
            }
            Self::Rect { reach, corner } => {
                let radii = Vec2::new(corner, corner);
                let centers = Bounds::around(Vec2::ZERO, reach - radii).corners();
                let mut outward = Vec2::new(0.0, -corner);
                path.move_to(to_point(centers[0] + outward));
                for turn in 1..=4 {
                    let center = centers[turn % 4];
                    path.line_to(to_point(center + outward));
                    path.extend(arc(center, radii, turn as f64 * FRAC_PI_2 - PI, FRAC_PI_2));
                    outward = outward.perpendicular();
                }
            }
        }
        path.close_path();
        Cow::Owned(path)
    }

    pub fn flatten(&self, flattening: Flattening) -> Vec<Polyline> {
        flattening.apply(&self.path(flattening.tolerance / 8.0))
    }

    /// Whether it has no curves.
    pub fn is_straight(&self) -> bool {
        match self {
            Self::Ellipse { .. } => false,
            Self::Rect { corner, .. } => *corner == 0.0,
            Self::Line { .. } => true,
            Self::Curve(curve) => curve.is_straight(),
        }
    }

    pub fn direction_at(&self, share: f64) -> Option<Vec2> {
        self.curve().direction_at(share)
    }

    /// The point at a share of its length.
    pub fn point_at(&self, share: f64) -> Option<Vec2> {
        self.curve().point_at(share)
    }

    /// Whether a point is within `reach` of it, or inside it by a rule.
    pub fn covers(&self, point: Vec2, inside: Option<FillRule>, reach: f64) -> bool {
        let lines = self.flatten(Flattening::within(self.extent() * 1e-5));
        inside.is_some_and(|rule| rule.includes(winding(&lines, point)))
            || lines.iter().flat_map(Polyline::steps).any(|step| distance_to(step, point) <= reach)
    }

    pub fn curve(&self) -> Arc<Curve> {
        match self {
            Self::Curve(curve) => Arc::clone(curve),
            _ => Arc::new(Curve::new(self.path(self.extent() * FINE).into_owned())),
        }
    }
}

impl Hash for Figure {
    fn hash<H: Hasher>(&self, state: &mut H) {
        let numbers = match self {
            Self::Ellipse { radii } => [radii.x, radii.y, 0.0, 0.0],
            Self::Rect { reach, corner } => [reach.x, reach.y, *corner, 1.0],
            Self::Line { from, to } => [from.x, from.y, to.x, to.y],
            Self::Curve(curve) => return curve.hash(state),
        };
        numbers.map(f64::to_bits).hash(state);
    }
}

#[inline]
pub(super) fn distance_to([from, to]: [Vec2; 2], point: Vec2) -> f64 {
    let (along, toward) = (to - from, point - from);
    match toward.dot(along) {
        ahead if ahead <= 0.0 => toward.length(),
        ahead if ahead >= along.dot(along) => (point - to).length(),
        _ => along.cross(toward).abs() / along.length(),
    }
}

/// How many times the lines, each taken as closed, go round a point.
fn winding(lines: &[Polyline], point: Vec2) -> i64 {
    let sides =
        lines.iter().flat_map(|line| line.points.iter().zip(line.points.iter().cycle().skip(1)));
    sides
        .map(|(&from, &to)| {
            let side = (to - from).cross(point - from);
            i64::from(from.y <= point.y && point.y < to.y && side > 0.0)
                - i64::from(to.y <= point.y && point.y < from.y && side < 0.0)
        })
        .sum()
}
