//! The polygons that a pen covers along straight steps.
//!
//! Coverage is summed, so a pixel on the edge of two overlapping parts comes out too strong. General
//! strokers overlap on the inside of every corner; this one does so only where a step is too short
//! for the pen.

use super::Polygons;
use crate::render::describe::Pen;
use crate::value::Vec2;

pub(super) struct Stroker {
    half_width: f64,
    /// A shorter step has no direction worth following.
    shortest: f64,
    steps: Vec<Step>,
    left: Vec<Vec2>,
    right: Vec<Vec2>,
}

#[derive(Clone, Copy)]
struct Step {
    from: Vec2,
    direction: Vec2,
    length: f64,
}

impl Stroker {
    pub fn new(width: f64, pixel: f64) -> Self {
        let (steps, left, right) = (Vec::new(), Vec::new(), Vec::new());
        Self { half_width: width / 2.0, shortest: pixel * 1e-6, steps, left, right }
    }

    pub fn add(&mut self, points: &[Vec2], closed: bool, polygons: &mut Polygons) {
        let Some((&start, rest)) = points.split_first() else { return };
        let mut end = start;
        self.steps.clear();
        for &to in rest.iter().chain(closed.then_some(&start)) {
            let length = (to - end).length();
            if length > self.shortest {
                self.steps.push(Step { from: end, direction: (to - end) / length, length });
                end = to;
            }
        }
        let (Some(&first), Some(&last)) = (self.steps.first(), self.steps.last()) else { return };
        self.left.clear();
        self.right.clear();
        if closed {
            self.join(last, first);
        } else {
            self.cut_square(start, first.direction);
        }
        for index in 1..self.steps.len() {
            self.join(self.steps[index - 1], self.steps[index]);
        }
        if closed {
            self.right.reverse();
            polygons.add_loop(&self.right);
        } else {
            self.cut_square(end, last.direction);
            self.left.extend(self.right.iter().rev());
        }
        polygons.add_loop(&self.left);
    }

    fn cut_square(&mut self, at: Vec2, direction: Vec2) {
        let side = direction.perpendicular() * self.half_width;
        self.left.push(at - side);
        self.right.push(at + side);
    }

    fn join(&mut self, before: Step, after: Step) {
        let (sin, cos) =
            (before.direction.cross(after.direction), before.direction.dot(after.direction));
        let (outer, inner, outward) = if sin > 0.0 {
            (&mut self.left, &mut self.right, -self.half_width)
        } else {
            (&mut self.right, &mut self.left, self.half_width)
        };
        let at = after.from;
        let [first, second] = [before, after].map(|step| step.direction.perpendicular() * outward);
        let miter = (first + second) / (1.0 + cos);
        if (1.0 + cos) * Pen::MITER_LIMIT * Pen::MITER_LIMIT >= 2.0 {
            outer.push(at + miter);
        } else {
            outer.extend([at + first, at + second]);
        }
        // The inner sides cross at half_width × tan(turn / 2) along each step.
        let room = before.length.min(after.length) / 2.0;
        if cos > -0.9999 && self.half_width * sin.abs() <= room * (1.0 + cos) {
            inner.push(at - miter);
        } else {
            inner.extend([at - first, at, at - second]);
        }
    }
}
