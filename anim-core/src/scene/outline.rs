use std::borrow::Cow;
use std::f64::consts::{FRAC_PI_2, PI, TAU};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use kurbo::BezPath;

use super::{Curve, Flattening, Geometry, Node, Polyline, path_through, to_point};
use crate::value::{Bounds, Paint, Vec2};

/// The error of the arcs that are measured or cut, as a share of the outline's size.
const FINE: f64 = 1e-9;

/// The edge of a shape. Closed ones run clockwise: an ellipse from its top, a rect from its top left.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Outline {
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

impl Outline {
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

    /// The part from its start to a share of its length.
    pub fn up_to(&self, share: f64) -> Self {
        Self::Curve(Arc::new(self.curve().up_to(share)))
    }

    fn curve(&self) -> Arc<Curve> {
        match self {
            Self::Curve(curve) => Arc::clone(curve),
            _ => Arc::new(Curve::new(self.path(self.extent() * FINE).into_owned())),
        }
    }
}

impl Hash for Outline {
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

impl Node {
    /// Its outline, and where in its own space the outline's origin is. That of an image or a grid
    /// is its box. `None` for a group, and for a shape of negative size.
    #[inline]
    pub fn outline(&self) -> Option<(Outline, Vec2)> {
        let boxed = |size: Vec2, outline: Outline| {
            (size.x >= 0.0 && size.y >= 0.0).then(|| (outline, self.anchor.center_of(size)))
        };
        let rect = |size: Vec2, corner: f64| {
            let reach = size / 2.0;
            boxed(size, Outline::Rect { reach, corner: corner.min(reach.x).min(reach.y).max(0.0) })
        };
        match &self.geometry {
            &Geometry::Circle { radius } => {
                let radii = Vec2::new(radius, radius);
                boxed(radii * 2.0, Outline::Ellipse { radii })
            }
            &Geometry::Ellipse { size } => boxed(size, Outline::Ellipse { radii: size / 2.0 }),
            &Geometry::Rect { size, corner } => rect(size, corner),
            Geometry::Text(text) => boxed(text.size(), text.typeset().outline.clone()),
            Geometry::Image(sprite) => rect(sprite.size(), 0.0),
            Geometry::Grid(grid) => rect(grid.size(), 0.0),
            &Geometry::Line { from, to, .. } => Some((Outline::Line { from, to }, Vec2::ZERO)),
            Geometry::Polygon(contour) | Geometry::Path { contour, .. } => {
                Some((Outline::Curve(Arc::clone(contour.curve())), Vec2::ZERO))
            }
            Geometry::Group(_) | Geometry::Camera => None,
        }
    }

    /// The paint of a line. It has no inside, so with no stroke its fill can only mean its colour.
    pub fn line_paint(&self) -> &Paint {
        if self.stroke.is_invisible() { &self.fill } else { &self.stroke }
    }

    /// Whether a point of its own space is inside it. A text, an image or a grid is its box. A line
    /// is its stroke, and so is a path, with its inside if it is closed or filled.
    pub fn contains(&self, point: Vec2) -> bool {
        let in_box = self.own_box().is_some_and(|own| own.meets(Bounds::around(point, Vec2::ZERO)));
        let Some((outline, origin)) = self.outline() else { return false };
        let point = point - origin;
        let lines = || outline.flatten(Flattening::within(outline.extent() * 1e-5));
        let near = |lines: &[Polyline], reach: f64| {
            lines.iter().flat_map(Polyline::steps).any(|step| distance_to(step, point) <= reach)
        };
        let half_width = self.stroke_width.max(0.0) / 2.0;
        match (&self.geometry, &outline) {
            (Geometry::Line { .. }, _) => near(&lines(), half_width),
            (Geometry::Path { contour, .. }, _) => {
                let (lines, solid) = (lines(), contour.is_closed() || !self.fill.is_invisible());
                (solid && winding(&lines, point) != 0)
                    || near(&lines, if self.stroke.is_invisible() { 0.0 } else { half_width })
            }
            _ if !in_box => false,
            (Geometry::Polygon(_), _) => {
                let lines = lines();
                winding(&lines, point) != 0 || near(&lines, 0.0)
            }
            (_, Outline::Ellipse { radii }) => {
                Vec2::new(point.x / radii.x, point.y / radii.y).length() <= 1.0
            }
            (_, &Outline::Rect { reach, corner }) if corner > 0.0 => {
                let past = Vec2::new(point.x.abs() + corner, point.y.abs() + corner) - reach;
                past.max(Vec2::ZERO).length() <= corner
            }
            _ => true,
        }
    }

    /// The point `t` of the way along its outline by arc length, in its own space.
    pub fn point_at(&self, t: f64) -> Option<Vec2> {
        let (outline, origin) = self.outline()?;
        Some(outline.curve().point_at(t)? + origin)
    }
}

fn distance_to([from, to]: [Vec2; 2], point: Vec2) -> f64 {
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
