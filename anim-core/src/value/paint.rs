use std::sync::Arc;

use super::colors::TRANSPARENT;
use super::{Color, Lerp, Vec2};

/// What a `fill` or a `stroke` is painted with. A [`Color`] or a [`Gradient`] converts into it.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Paint {
    /// One colour.
    Color(Color),
    /// Colours that change from place to place.
    Gradient(Gradient),
}

impl Paint {
    /// The colour, or the one in the middle of the gradient.
    pub fn color(&self) -> Color {
        match self {
            Self::Color(color) => *color,
            Self::Gradient(gradient) => gradient.color_at(0.5),
        }
    }

    #[inline]
    pub(crate) fn is_invisible(&self) -> bool {
        matches!(self, Self::Color(Color { a: 0, .. }))
    }
}

impl From<Color> for Paint {
    fn from(color: Color) -> Self {
        Self::Color(color)
    }
}

impl From<Gradient> for Paint {
    fn from(gradient: Gradient) -> Self {
        Self::Gradient(gradient)
    }
}

impl PartialEq<Color> for Paint {
    fn eq(&self, other: &Color) -> bool {
        matches!(self, Self::Color(color) if color == other)
    }
}

impl PartialEq<Paint> for Color {
    fn eq(&self, other: &Paint) -> bool {
        other == self
    }
}

/// Colours spread evenly along a line or outward from a point.
///
/// Its points are in the shape's own space, where `(0, 0)` is the shape's `pos`, so it moves and
/// turns with the shape. Neighbouring colours mix in premultiplied sRGB, as in CSS.
///
/// ```
/// # use anim_core::prelude::*;
/// let dusk = Gradient::linear(Vec2::new(0.0, -50.0), Vec2::new(0.0, 50.0), vec![NAVY, ORANGE]);
/// assert_eq!(dusk.color_at(1.0), ORANGE);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient(Arc<Ramp>);

#[derive(Debug, PartialEq)]
struct Ramp {
    shape: GradientShape,
    colors: Vec<Color>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GradientShape {
    Linear { from: Vec2, to: Vec2 },
    Radial { center: Vec2, radius: f64 },
}

impl Gradient {
    /// From the first colour at `from` to the last at `to`.
    pub fn linear(from: Vec2, to: Vec2, colors: Vec<Color>) -> Self {
        Self::new(GradientShape::Linear { from, to }, colors)
    }

    /// From the first colour at `center` to the last at `radius` from it.
    pub fn radial(center: Vec2, radius: f64, colors: Vec<Color>) -> Self {
        Self::new(GradientShape::Radial { center, radius }, colors)
    }

    fn new(shape: GradientShape, mut colors: Vec<Color>) -> Self {
        if colors.len() < 2 {
            colors.resize(2, colors.first().copied().unwrap_or(TRANSPARENT));
        }
        Self(Arc::new(Ramp { shape, colors }))
    }

    /// The colour at `t`, from 0 (the first) to 1 (the last).
    pub fn color_at(&self, t: f64) -> Color {
        let colors = self.colors();
        let along = t.clamp(0.0, 1.0) * (colors.len() - 1) as f64;
        let index = (along as usize).min(colors.len() - 2);
        let (before, after, t) = (colors[index], colors[index + 1], along - index as f64);
        let alpha = f64::from(before.a).lerp(&f64::from(after.a), t);
        let share = if alpha > 0.0 { f64::from(after.a) * t / alpha } else { t };
        let mix = |before: u8, after: u8| f64::from(before).lerp(&f64::from(after), share);
        super::rgba(
            mix(before.r, after.r),
            mix(before.g, after.g),
            mix(before.b, after.b),
            alpha / 255.0,
        )
    }

    pub(crate) fn shape(&self) -> GradientShape {
        self.0.shape
    }

    /// Always two or more.
    pub(crate) fn colors(&self) -> &[Color] {
        &self.0.colors
    }

    fn recolored(&self, recolor: impl Fn(&Color) -> Color) -> Self {
        Self::new(self.shape(), self.colors().iter().map(recolor).collect())
    }

    fn blend(&self, other: &Self, t: f64) -> Self {
        use GradientShape::{Linear, Radial};
        let shape = match (self.shape(), other.shape()) {
            (Linear { from, to }, Linear { from: end_from, to: end_to }) => {
                Linear { from: from.lerp(&end_from, t), to: to.lerp(&end_to, t) }
            }
            (Radial { center, radius }, Radial { center: end_center, radius: end_radius }) => {
                Radial { center: center.lerp(&end_center, t), radius: radius.lerp(&end_radius, t) }
            }
            // No shape lies between the two kinds, so they swap while the paint is one flat colour.
            _ => {
                let flat = self.color_at(0.5).lerp(&other.color_at(0.5), 0.5);
                let nearer = if t < 0.5 { self } else { other };
                return nearer.recolored(|color| flat.lerp(color, (2.0 * t - 1.0).abs()));
            }
        };
        let (own, others) = (self.colors().len() - 1, other.colors().len() - 1);
        let spans = if own == others { own } else { (own * others).min(256) };
        let stops = (0..=spans).map(|stop| stop as f64 / spans as f64);
        Self::new(shape, stops.map(|at| self.color_at(at).lerp(&other.color_at(at), t)).collect())
    }
}

impl Lerp for Paint {
    fn lerp(&self, to: &Self, t: f64) -> Self {
        match (self, to) {
            _ if t <= 0.0 => self.clone(),
            _ if t >= 1.0 => to.clone(),
            (Self::Color(from), Self::Color(to)) => from.lerp(to, t).into(),
            (Self::Color(from), Self::Gradient(to)) => to.recolored(|to| from.lerp(to, t)).into(),
            (Self::Gradient(from), Self::Color(to)) => {
                from.recolored(|from| from.lerp(to, t)).into()
            }
            (Self::Gradient(from), Self::Gradient(to)) => from.blend(to, t).into(),
        }
    }
}
