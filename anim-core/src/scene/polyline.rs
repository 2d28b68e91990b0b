//! Curves as runs of straight steps.

use kurbo::{BezPath, CubicBez, ParamCurve, PathEl, PathSeg, QuadBez};

use super::{arc_length, from_point, to_point};
use crate::value::{Bounds, Vec2};

/// A curve that needs more steps than this is halved, so that each half can be left out or stepped
/// through as its own bend asks.
const MAX_STEPS: f64 = 24.0;
const MAX_HALVINGS: u32 = 48;

/// One subpath. A closed one does not repeat its first point.
#[derive(Clone, Debug, Default)]
pub(crate) struct Polyline {
    pub points: Vec<Vec2>,
    pub closed: bool,
    /// The steps that stand for a curve out of sight, in order.
    pub shortcuts: Vec<Shortcut>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut {
    pub step: usize,
    pub curve: CubicBez,
}

impl Shortcut {
    pub fn length(&self) -> f64 {
        arc_length(PathSeg::Cubic(self.curve))
    }
}

impl Polyline {
    /// The two ends of each step, the closing one included.
    pub fn steps(&self) -> impl Iterator<Item = [Vec2; 2]> + '_ {
        let ends = self.points.iter().skip(1).chain(self.points.first().filter(|_| self.closed));
        self.points.iter().zip(ends).map(|(&from, &to)| [from, to])
    }
}

/// How closely steps follow a curve.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flattening {
    /// The furthest that a step may stray from the curve.
    pub tolerance: f64,
    /// The tolerance also holds this far to either side of the curve, as a stroke needs.
    pub offset: f64,
    /// Outside this box a curve may be replaced by any line that also stays outside.
    pub window: Option<Bounds>,
}

impl Flattening {
    pub fn within(tolerance: f64) -> Self {
        Self { tolerance, offset: 0.0, window: None }
    }

    pub fn apply(&self, path: &BezPath) -> Vec<Polyline> {
        let mut lines = Vec::new();
        let mut line = Polyline::default();
        let mut last = kurbo::Point::ZERO;
        for &element in path.elements() {
            if line.closed || matches!(element, PathEl::MoveTo(_)) {
                lines.extend((!line.points.is_empty()).then(|| std::mem::take(&mut line)));
            }
            if let PathEl::MoveTo(start) = element {
                last = start;
            }
            if line.points.is_empty() {
                line.points.push(from_point(last));
            }
            match element {
                PathEl::MoveTo(_) => {}
                PathEl::LineTo(end) => line.points.push(from_point(end)),
                PathEl::QuadTo(control, end) => {
                    self.follow(QuadBez::new(last, control, end).raise(), 0, &mut line);
                }
                PathEl::CurveTo(first, second, end) => {
                    self.follow(CubicBez::new(last, first, second, end), 0, &mut line);
                }
                PathEl::ClosePath => line.closed = true,
            }
            last = element.end_point().unwrap_or(to_point(line.points[0]));
        }
        lines.extend((!line.points.is_empty()).then_some(line));
        lines
    }

    fn follow(&self, curve: CubicBez, halvings: u32, line: &mut Polyline) {
        let [a, b, c, d] = [curve.p0, curve.p1, curve.p2, curve.p3].map(from_point);
        let hull = Bounds { min: a.min(b).min(c.min(d)), max: a.max(b).max(c.max(d)) };
        if self.window.is_some_and(|window| !window.meets(hull)) {
            line.shortcuts.push(Shortcut { step: line.points.len() - 1, curve });
            return line.points.push(d);
        }
        // Wang's bound on the distance between a cubic and its chords.
        let bend = ((a - b) - (b - c)).length().max(((b - c) - (c - d)).length());
        let widening = 1.0 + (2.0 * self.offset / hull.size().length()).min(1e4);
        // Finer than this, rounding alone would look like a bend.
        let tolerance = self.tolerance.max(a.length() * 2e-14);
        let steps = (0.75 * bend * widening / tolerance).sqrt().ceil();
        if steps > MAX_STEPS && steps.is_finite() && halvings < MAX_HALVINGS {
            let (first, second) = curve.subdivide();
            self.follow(first, halvings + 1, line);
            return self.follow(second, halvings + 1, line);
        }
        let steps = steps.min(MAX_STEPS);
        let inner = (1..steps as u32).map(|step| from_point(curve.eval(f64::from(step) / steps)));
        line.points.extend(inner.chain([d]));
    }
}
