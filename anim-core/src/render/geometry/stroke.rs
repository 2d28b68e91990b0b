//! The polygons that a pen covers along straight steps.
//!
//! Coverage is summed, so a pixel on the edge of two overlapping parts comes out too strong. General
//! strokers overlap on the inside of every corner; this one does so only where a step is too short
//! for the pen.

use std::f64::consts::PI;

use super::Polygons;
use crate::render::describe::Pen;
use crate::scene::{Cap, Join};
use crate::value::Vec2;

/// The finest step of an arc, in radians. It bounds the work of a pen that is far wider than the frame.
const FINEST_TURN: f64 = PI / 512.0;

pub(super) struct Stroker {
    half_width: f64,
    cap: Cap,
    join: Join,
    miter_limit: f64,
    /// The turn of one step of a round cap or join.
    turn_of_a_step: f64,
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
    /// Arcs stray by at most `tolerance`.
    pub fn new(pen: &Pen, pixel: f64, tolerance: f64) -> Self {
        Self {
            half_width: pen.width / 2.0,
            cap: pen.cap,
            join: pen.join,
            miter_limit: pen.miter_limit,
            turn_of_a_step: (8.0 * tolerance / pen.width).sqrt().clamp(FINEST_TURN, PI / 4.0),
            shortest: pixel * 1e-6,
            steps: Vec::new(),
            left: Vec::new(),
            right: Vec::new(),
        }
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
        // As in SVG, a subpath that goes nowhere is a dot of its caps.
        let is_a_dot =
            self.steps.is_empty() && self.cap != Cap::Butt && (closed || !rest.is_empty());
        let dot = Step { from: start, direction: Vec2::new(1.0, 0.0), length: 0.0 };
        self.steps.extend(is_a_dot.then_some(dot));
        let closed = closed && !is_a_dot;
        let (Some(&first), Some(&last)) = (self.steps.first(), self.steps.last()) else { return };
        self.left.clear();
        self.right.clear();
        if closed {
            self.join(last, first);
        } else {
            self.add_cap(start, -first.direction);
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
            self.add_cap(end, last.direction);
            self.left.extend(self.right.iter().rev());
        }
        polygons.add_loop(&self.left);
    }

    fn cut_square(&mut self, at: Vec2, direction: Vec2) {
        let side = direction.perpendicular() * self.half_width;
        self.left.push(at - side);
        self.right.push(at + side);
    }

    /// The points between the two corners of an end, which `outward` points away from.
    fn add_cap(&mut self, at: Vec2, outward: Vec2) {
        let (ahead, side) = (outward * self.half_width, outward.perpendicular() * self.half_width);
        match self.cap {
            Cap::Butt => {}
            Cap::Square => self.left.extend([at + ahead - side, at + ahead + side]),
            Cap::Round => self.left.extend(arc(at, -side, PI, self.turn_of_a_step)),
        }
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
        if self.join == Join::Miter && (1.0 + cos) * self.miter_limit * self.miter_limit >= 2.0 {
            outer.push(at + miter);
        } else {
            outer.push(at + first);
            if self.join == Join::Round {
                let turn = libm::atan2(sin.abs(), cos).copysign(-outward);
                outer.extend(arc(at, first, turn, self.turn_of_a_step));
            }
            outer.push(at + second);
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

/// The points that an arm passes in a turn, without the first and the last.
fn arc(center: Vec2, arm: Vec2, turn: f64, turn_of_a_step: f64) -> impl Iterator<Item = Vec2> {
    let steps = (turn.abs() / turn_of_a_step).ceil();
    (1..steps as u32).map(move |step| center + arm.rotate(turn * f64::from(step) / steps))
}
