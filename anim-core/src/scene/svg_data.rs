//! Reading SVG path data.

use kurbo::{Arc, BezPath, PathEl, Point, SvgArc, Vec2};
use svgtypes::{PathParser, PathSegment};

use crate::{Error, Result};

/// An arc takes more curves the larger it is, without bound.
const LARGEST: f64 = 1e9;

/// How far the curves of an arc may stray from it.
const ARC_TOLERANCE: f64 = 0.1;

pub(super) fn parse(data: &str) -> Result<BezPath> {
    let refuse = |cause: &dyn std::fmt::Display| {
        let start: String = data.chars().take(40).collect();
        let more = if start.len() < data.len() { "…" } else { "" };
        Error::program(format!(
            "{start:?}{more} is not SVG path data like \"M 0 0 L 10 20\": {cause}"
        ))
    };
    let mut builder = Builder::default();
    for segment in PathParser::from(&*normalized(data)) {
        let segment = segment.map_err(|cause| refuse(&cause))?;
        if numbers(segment).iter().any(|number| number.abs() > LARGEST) {
            return Err(refuse(&format!("it has a number past {LARGEST}")));
        }
        builder.add(segment);
    }
    if !builder.path.is_finite() {
        return Err(refuse(&"it has an arc that cannot be drawn"));
    }
    Ok(builder.path)
}

/// svgtypes refuses a form feed, and a space between an arc's flag and its comma, which SVG allows.
/// Every other character keeps its place, for the messages.
fn normalized(data: &str) -> String {
    let comma_first = |part: &str| match part.strip_suffix(',') {
        Some(before) => {
            format!("{},{}", before.trim_ascii_end(), &before[before.trim_ascii_end().len()..])
        }
        None => part.to_owned(),
    };
    data.replace('\x0c', " ").split_inclusive(',').map(comma_first).collect()
}

fn is_absolute(segment: PathSegment) -> bool {
    use PathSegment::*;
    match segment {
        MoveTo { abs, .. }
        | LineTo { abs, .. }
        | HorizontalLineTo { abs, .. }
        | VerticalLineTo { abs, .. }
        | CurveTo { abs, .. }
        | SmoothCurveTo { abs, .. }
        | Quadratic { abs, .. }
        | SmoothQuadratic { abs, .. }
        | EllipticalArc { abs, .. }
        | ClosePath { abs } => abs,
    }
}

/// svgtypes has its own, which goes on from an arc's rounded end in place of the one given.
#[derive(Default)]
struct Builder {
    path: BezPath,
    start: Point,
    current: Point,
    /// The last control point, if the last segment was a curve of that kind.
    cubic_control: Option<Point>,
    quadratic_control: Option<Point>,
}

impl Builder {
    fn add(&mut self, segment: PathSegment) {
        use PathSegment::*;
        let from = self.current;
        let at =
            |x, y| if is_absolute(segment) { Point::new(x, y) } else { from + Vec2::new(x, y) };
        let [after_cubic, after_quadratic] =
            [self.cubic_control.take(), self.quadratic_control.take()].map(|control| {
                control.map_or(from, |own| (2.0 * from.to_vec2() - own.to_vec2()).to_point())
            });
        if self.path.elements().last() == Some(&PathEl::ClosePath)
            && !matches!(segment, MoveTo { .. })
        {
            self.path.move_to(from);
        }
        match segment {
            MoveTo { x, y, .. } => {
                (self.start, self.current) = (at(x, y), at(x, y));
                self.path.move_to(self.start);
            }
            LineTo { x, y, .. } => self.line(at(x, y)),
            HorizontalLineTo { x, .. } => self.line(Point::new(at(x, 0.0).x, from.y)),
            VerticalLineTo { y, .. } => self.line(Point::new(from.x, at(0.0, y).y)),
            Quadratic { x1, y1, x, y, .. } => self.quadratic(at(x1, y1), at(x, y)),
            SmoothQuadratic { x, y, .. } => self.quadratic(after_quadratic, at(x, y)),
            CurveTo { x1, y1, x2, y2, x, y, .. } => self.cubic(at(x1, y1), at(x2, y2), at(x, y)),
            SmoothCurveTo { x2, y2, x, y, .. } => self.cubic(after_cubic, at(x2, y2), at(x, y)),
            EllipticalArc { rx, ry, x_axis_rotation, large_arc, sweep, x, y, .. } => {
                let (radii, x_rotation) = (Vec2::new(rx, ry), x_axis_rotation.to_radians());
                self.arc(SvgArc { from, to: at(x, y), radii, x_rotation, large_arc, sweep });
            }
            ClosePath { .. } => {
                self.path.close_path();
                self.current = self.start;
            }
        }
    }

    fn line(&mut self, to: Point) {
        self.path.line_to(to);
        self.current = to;
    }

    fn quadratic(&mut self, control: Point, to: Point) {
        self.path.quad_to(control, to);
        (self.quadratic_control, self.current) = (Some(control), to);
    }

    fn cubic(&mut self, first: Point, second: Point, to: Point) {
        self.path.curve_to(first, second, to);
        (self.cubic_control, self.current) = (Some(second), to);
    }

    fn arc(&mut self, given: SvgArc) {
        let Some(arc) = Arc::from_svg_arc(&given) else { return self.line(given.to) };
        self.path.extend(arc.append_iter(ARC_TOLERANCE));
        self.current = given.to;
    }
}

fn numbers(segment: PathSegment) -> Vec<f64> {
    use PathSegment::*;
    match segment {
        ClosePath { .. } => vec![],
        HorizontalLineTo { x: at, .. } | VerticalLineTo { y: at, .. } => vec![at],
        MoveTo { x, y, .. } | LineTo { x, y, .. } | SmoothQuadratic { x, y, .. } => vec![x, y],
        Quadratic { x1, y1, x, y, .. } => vec![x1, y1, x, y],
        SmoothCurveTo { x2, y2, x, y, .. } => vec![x2, y2, x, y],
        CurveTo { x1, y1, x2, y2, x, y, .. } => vec![x1, y1, x2, y2, x, y],
        EllipticalArc { rx, ry, x_axis_rotation, x, y, .. } => vec![rx, ry, x_axis_rotation, x, y],
    }
}
