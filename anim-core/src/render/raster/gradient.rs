use std::f32::consts::{FRAC_PI_2, PI, TAU};
use std::sync::Arc;

use super::{LANES, Shader, pixel};
use crate::render::cache::Cache;
use crate::value::{ColorSpace, Gradient, GradientShape, Spread, Stops, Transform, Vec2};

/// With this many pixels from one colour to the next, no 8-bit value is skipped.
const STEPS_BETWEEN_COLORS: usize = 256;
const MAX_STEPS: usize = 4096;

/// The pixels along gradients.
#[derive(Default)]
pub(in crate::render) struct Ramps(Cache<(Arc<Stops>, Option<ColorSpace>), [u32]>);

impl Ramps {
    /// `space` maps the shape's own space to the frame. `chosen` is the canvas's colour space.
    pub fn shader(
        &mut self,
        gradient: &Gradient,
        space: Transform,
        chosen: Option<ColorSpace>,
    ) -> Shader {
        let ramp = self.0.get((Arc::clone(gradient.stops()), chosen), |(stops, _)| {
            let steps = match stops.positions {
                None => ((stops.colors.len() - 1) * STEPS_BETWEEN_COLORS).min(MAX_STEPS),
                Some(_) => MAX_STEPS,
            };
            let colors = (0..=steps).map(|step| stops.color_at(step as f64 / steps as f64, chosen));
            colors.map(pixel::from_color).collect()
        });
        let steps = (ramp.len() - 1) as f64;
        let (origin, x_axis, form) = match gradient.shape() {
            GradientShape::Linear { from, to } => (from, to - from, Form::Linear),
            GradientShape::Radial { center, radius, focus, focal_radius } => {
                let (drift, start) = ((center - focus) / radius, focal_radius / radius);
                let is_centered = focus == center && focal_radius == 0.0;
                let form = if is_centered { Form::Radial } else { Form::Focal { drift, start } };
                (focus, Vec2::new(radius.max(0.0), 0.0), form)
            }
            GradientShape::Conic { center, angle } => {
                (center, Vec2::new(1.0, 0.0).rotate(angle), Form::Conic)
            }
        };
        let to_frame =
            space.after(gradient.transform()).after(Transform::along(x_axis / steps, origin));
        Shader::Gradient(match to_frame.inverse() {
            Some(to_ramp) => PlacedGradient { ramp, to_ramp, form, spread: gradient.spread() },
            // As in SVG, a gradient of no length is all its last colour.
            None => {
                let to_ramp = Transform::along(Vec2::ZERO, Vec2::new(steps, 0.0));
                PlacedGradient { ramp, to_ramp, form: Form::Linear, spread: Spread::Pad }
            }
        })
    }

    pub fn end_frame(&mut self) {
        self.0.end_frame();
    }
}

#[derive(PartialEq)]
pub(in crate::render) struct PlacedGradient {
    ramp: Arc<[u32]>,
    /// From the frame to a space whose unit is one step of the ramp.
    to_ramp: Transform,
    form: Form,
    spread: Spread,
}

/// What of a point in that space indexes the ramp.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    /// Its x.
    Linear,
    /// Its distance from the origin.
    Radial,
    /// The last circle through it, of those whose middle goes from the origin to `drift` while their
    /// radius goes from `start` to 1. Both are in lengths of the ramp.
    Focal { drift: Vec2, start: f64 },
    /// Its angle.
    Conic,
}

impl PlacedGradient {
    pub(super) fn shade(&self, x: usize, y: usize, run: &mut [u32; LANES]) {
        let row_start = self.to_ramp.point(Vec2::new(0.5, y as f64 + 0.5));
        let at = |lane: usize| row_start + self.to_ramp.x_axis * f64::from((x + lane) as i32);
        let last = self.ramp.len() - 1;
        let length = last as f32;
        let along: [f32; LANES] = match self.form {
            Form::Linear => std::array::from_fn(|lane| at(lane).x as f32),
            Form::Radial => std::array::from_fn(|lane| (at(lane).dot(at(lane)) as f32).sqrt()),
            Form::Focal { drift, start } => std::array::from_fn(|lane| {
                circle_through(at(lane) / last as f64, drift, start) as f32 * length
            }),
            Form::Conic => std::array::from_fn(|lane| turns(at(lane)) * length),
        };
        let spread = match self.spread {
            Spread::Pad => along,
            Spread::Repeat => along.map(|own| own - (own / length).floor() * length),
            Spread::Reflect => {
                along.map(|own| (own - (own / length / 2.0).round() * 2.0 * length).abs())
            }
        };
        for (pixel, along) in run.iter_mut().zip(spread) {
            *pixel = self.ramp[usize::from((along + 0.5) as u16).min(last)];
        }
        if let Form::Focal { .. } = self.form {
            let outside = run.iter_mut().zip(along).filter(|(_, along)| along.is_nan());
            outside.for_each(|(pixel, _)| *pixel = pixel::CLEAR);
        }
    }
}

/// NaN where no circle passes, which is outside their cone.
fn circle_through(point: Vec2, drift: Vec2, start: f64) -> f64 {
    let growth = 1.0 - start;
    let (a, b) = (drift.dot(drift) - growth * growth, point.dot(drift) + start * growth);
    let c = point.dot(point) - start * start;
    // In this form the root holds also where `a` is zero.
    let sum = b + (b * b - a * c).sqrt().copysign(b);
    let is_a_circle = |t: &f64| t.is_finite() && start + growth * t >= 0.0;
    [sum / a, c / sum].into_iter().filter(is_a_circle).fold(f64::NAN, f64::max)
}

/// The angle of a point, from 0 to 1. It is within a fifth of a step of the longest ramp, and many
/// times quicker than `atan2`.
#[inline]
fn turns(point: Vec2) -> f32 {
    let (x, y) = (point.x as f32, point.y as f32);
    let slope = x.abs().min(y.abs()) / x.abs().max(y.abs()).max(f32::MIN_POSITIVE);
    // Abramowitz and Stegun, 4.4.47.
    let terms = [0.020_835_1, -0.085_133, 0.180_141, -0.330_299_5, 0.999_866];
    let angle = slope * terms.into_iter().fold(0.0, |sum, term| sum * slope * slope + term);
    let angle = if y.abs() > x.abs() { FRAC_PI_2 - angle } else { angle };
    let angle = if x < 0.0 { PI - angle } else { angle };
    (if y < 0.0 { TAU - angle } else { angle }) / TAU
}
