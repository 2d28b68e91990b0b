//! Bézier paths that are measured by arc length and compared by content.

use std::hash::{Hash, Hasher};
use std::sync::OnceLock;

use kurbo::{
    Affine, BezPath, ParamCurve, ParamCurveArclen, ParamCurveDeriv, ParamCurveExtrema, PathEl,
    PathSeg, Point,
};
use rustc_hash::FxHasher;

use crate::value::{Bounds, Transform, Vec2};

/// The error of a measured length, as a share of the length.
const ACCURACY: f64 = 1e-9;

pub(crate) fn to_point(vector: Vec2) -> Point {
    Point::new(vector.x, vector.y)
}

pub(crate) fn from_point(point: Point) -> Vec2 {
    Vec2::new(point.x, point.y)
}

pub(crate) fn transformed(mut path: BezPath, transform: Transform) -> BezPath {
    path.apply_affine(to_affine(transform));
    path
}

/// The box around the path itself, and not its control points. `None` if it has no segments.
pub(super) fn tight_bounds(path: BezPath, transform: Transform) -> Option<Bounds> {
    let path = transformed(path, transform);
    let boxes = path.segments().map(|segment| segment.bounding_box());
    Bounds::of_points(boxes.flat_map(|it| [Vec2::new(it.x0, it.y0), Vec2::new(it.x1, it.y1)]))
}

pub(super) fn to_affine(Transform { x_axis, y_axis, origin }: Transform) -> Affine {
    Affine::new([x_axis.x, x_axis.y, y_axis.x, y_axis.y, origin.x, origin.y])
}

/// A path that never changes, so that what is worked out from it can be kept.
#[derive(Debug)]
pub(crate) struct Curve {
    path: BezPath,
    bounds: Option<Bounds>,
    fingerprint: u64,
    stretches: OnceLock<Vec<Stretch>>,
}

/// A segment of some length, and where it lies along the path.
#[derive(Debug)]
struct Stretch {
    segment: PathSeg,
    element: usize,
    start: f64,
    end: f64,
}

impl Curve {
    pub fn new(path: BezPath) -> Self {
        let points = || path.elements().iter().flat_map(control_points);
        let mut hasher = FxHasher::default();
        points().for_each(|at| hasher.write_u64(at.x.to_bits().rotate_left(32) ^ at.y.to_bits()));
        let bounds = Bounds::of_points(points());
        Self { path, bounds, fingerprint: hasher.finish(), stretches: OnceLock::new() }
    }

    pub fn path(&self) -> &BezPath {
        &self.path
    }

    /// The box around its control points.
    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// The point at a share of its length. Moves between subpaths have no length.
    pub fn point_at(&self, share: f64) -> Option<Vec2> {
        match self.locate(share) {
            Some((stretch, t)) => Some(from_point(stretch.segment.eval(t))),
            None => self.path.elements().first()?.end_point().map(from_point),
        }
    }

    /// The direction in which it runs at a share of its length. `None` if it has no length.
    pub fn direction_at(&self, share: f64) -> Option<Vec2> {
        let (stretch, t) = self.locate(share)?;
        if let PathSeg::Line(line) = stretch.segment {
            return Some(from_point(line.p1) - from_point(line.p0));
        }
        // At an end that lies on its control point the derivative is zero.
        let speed = stretch.segment.to_cubic().deriv();
        let tried = [t, t.clamp(1e-6, 1.0 - 1e-6)].map(|t| from_point(speed.eval(t)));
        tried.into_iter().find(|direction| *direction != Vec2::ZERO)
    }

    pub fn is_straight(&self) -> bool {
        !self.path.iter().any(|step| matches!(step, PathEl::QuadTo(..) | PathEl::CurveTo(..)))
    }

    /// The part from its start to a share of its length.
    pub fn up_to(&self, share: f64) -> Self {
        let mut path = BezPath::new();
        if let Some((stretch, t)) = self.locate(share) {
            path.extend(self.path.elements()[..stretch.element].iter().copied());
            path.push(stretch.segment.subsegment(0.0..t).as_path_el());
        }
        Self::new(path)
    }

    /// The part between two shares of its length, with no subpath closed.
    pub fn between(&self, from: f64, to: f64) -> Self {
        let mut path = BezPath::new();
        if let Some(((first, start), (last, end))) = self.locate(from).zip(self.locate(to)) {
            let is_within = |own: &&Stretch| (first.element..=last.element).contains(&own.element);
            let mut reached = None;
            for own in self.stretches().iter().filter(is_within) {
                let or_whole =
                    |cut: &Stretch, t, whole| if own.element == cut.element { t } else { whole };
                let part =
                    own.segment.subsegment(or_whole(first, start, 0.0)..or_whole(last, end, 1.0));
                if reached.replace(own.segment.end()) != Some(own.segment.start()) {
                    path.move_to(part.start());
                }
                path.push(part.as_path_el());
            }
        }
        Self::new(path)
    }

    pub fn length(&self) -> f64 {
        self.stretches().last().map_or(0.0, |last| last.end)
    }

    fn stretches(&self) -> &[Stretch] {
        self.stretches.get_or_init(|| measure(&self.path))
    }

    fn locate(&self, share: f64) -> Option<(&Stretch, f64)> {
        let stretches = self.stretches();
        let along = stretches.last()?.end * share.clamp(0.0, 1.0);
        let stretch = stretches.get(stretches.partition_point(|stretch| stretch.end < along))?;
        let (within, length) = (along - stretch.start, stretch.end - stretch.start);
        let t = if within >= length {
            1.0
        } else if (length * length).is_normal() {
            stretch.segment.inv_arclen(within, length * ACCURACY)
        } else {
            within / length
        };
        Some((stretch, t))
    }
}

impl PartialEq for Curve {
    fn eq(&self, other: &Self) -> bool {
        self.fingerprint == other.fingerprint && self.path == other.path
    }
}

// With `Eq`, two `Arc`s of one curve compare without a look at the path.
impl Eq for Curve {}

impl Hash for Curve {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.fingerprint);
    }
}

fn control_points(element: &PathEl) -> impl Iterator<Item = Vec2> + use<> {
    let (points, count) = match *element {
        PathEl::MoveTo(end) | PathEl::LineTo(end) => ([end; 3], 1),
        PathEl::QuadTo(control, end) => ([control, end, end], 2),
        PathEl::CurveTo(first, second, end) => ([first, second, end], 3),
        PathEl::ClosePath => ([Point::ZERO; 3], 0),
    };
    points.into_iter().take(count).map(from_point)
}

/// Takes bounded time, also where the square of the length has no `f64`.
pub(crate) fn arc_length(segment: PathSeg) -> f64 {
    let distance = |from: Point, to: Point| (from_point(to) - from_point(from)).length();
    if let PathSeg::Line(line) = segment {
        return distance(line.p0, line.p1);
    }
    let cubic = segment.to_cubic();
    let hull =
        distance(cubic.p0, cubic.p1) + distance(cubic.p1, cubic.p2) + distance(cubic.p2, cubic.p3);
    if (1e-100..1e100).contains(&hull) { cubic.arclen(hull * ACCURACY) } else { hull }
}

fn measure(path: &BezPath) -> Vec<Stretch> {
    let mut stretches = Vec::new();
    let (mut first, mut last, mut start) = (Point::ZERO, Point::ZERO, 0.0);
    for (element, &step) in path.elements().iter().enumerate() {
        let segment = match step {
            PathEl::MoveTo(point) => {
                (first, last) = (point, point);
                continue;
            }
            PathEl::LineTo(end) => PathSeg::Line(kurbo::Line::new(last, end)),
            PathEl::QuadTo(control, end) => PathSeg::Quad(kurbo::QuadBez::new(last, control, end)),
            PathEl::CurveTo(a, b, end) => PathSeg::Cubic(kurbo::CubicBez::new(last, a, b, end)),
            PathEl::ClosePath => PathSeg::Line(kurbo::Line::new(last, first)),
        };
        let end = start + arc_length(segment);
        if end > start {
            stretches.push(Stretch { segment, element, start, end });
            start = end;
        }
        last = segment.end();
    }
    stretches
}
