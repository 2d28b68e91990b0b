use std::sync::Arc;

use smallvec::SmallVec;

use super::{LANES, Shader, pixel};
use crate::render::cache::Cache;
use crate::value::{Color, Gradient, GradientShape, Transform, Vec2};

/// With this many pixels from one colour to the next, no 8-bit value is skipped.
const STEPS_BETWEEN_COLORS: usize = 256;
const MAX_STEPS: usize = 4096;

/// The pixels along gradients, by their colours.
#[derive(Default)]
pub(in crate::render) struct Ramps(Cache<SmallVec<[Color; 6]>, [u32]>);

impl Ramps {
    /// `space` maps the gradient's points to the frame.
    pub fn shader(&mut self, gradient: &Gradient, space: Transform) -> Shader {
        let ramp = self.0.get(gradient.colors().into(), |colors| {
            let steps = ((colors.len() - 1) * STEPS_BETWEEN_COLORS).min(MAX_STEPS);
            let colors = (0..=steps).map(|step| gradient.color_at(step as f64 / steps as f64));
            colors.map(pixel::from_color).collect()
        });
        let (origin, x_axis, radial) = match gradient.shape() {
            GradientShape::Linear { from, to } => (from, to - from, false),
            GradientShape::Radial { center, radius } => {
                (center, Vec2::new(radius.max(0.0), 0.0), true)
            }
        };
        let steps = (ramp.len() - 1) as f64;
        // As in SVG, a gradient of no length is all its last colour.
        let at_the_end = Transform { x_axis: Vec2::ZERO, origin: Vec2::new(steps, 0.0) };
        let to_ramp = space.after(Transform { x_axis: x_axis / steps, origin }).inverse();
        Shader::Gradient(PlacedGradient { ramp, to_ramp: to_ramp.unwrap_or(at_the_end), radial })
    }

    pub fn end_frame(&mut self) {
        self.0.end_frame();
    }
}

#[derive(PartialEq)]
pub(in crate::render) struct PlacedGradient {
    ramp: Arc<[u32]>,
    /// From the frame to a space in which x, or the distance from the origin, indexes the ramp.
    to_ramp: Transform,
    radial: bool,
}

impl PlacedGradient {
    pub(super) fn shade(&self, x: usize, y: usize, run: &mut [u32; LANES]) {
        let row_start = self.to_ramp.point(Vec2::new(0.5, y as f64 + 0.5));
        let at = |lane: usize| row_start + self.to_ramp.x_axis * f64::from((x + lane) as i32);
        let along: [f32; LANES] = if self.radial {
            std::array::from_fn(|lane| (at(lane).dot(at(lane)) as f32).sqrt())
        } else {
            std::array::from_fn(|lane| at(lane).x as f32)
        };
        let last = self.ramp.len() - 1;
        for (pixel, along) in run.iter_mut().zip(along) {
            *pixel = self.ramp[usize::from((along + 0.5) as u16).min(last)];
        }
    }
}
