use super::color_space::ColorBlend;
use super::{Color, ColorSpace, Gradient, Lerp};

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
    pub(crate) fn placed(&self, place: super::Transform) -> Self {
        match self {
            Self::Color(_) => self.clone(),
            Self::Gradient(gradient) => gradient.placed(place).into(),
        }
    }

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

    /// `chosen` is the canvas's colour space, if it names one.
    pub(crate) fn mix(&self, to: &Self, t: f64, chosen: Option<ColorSpace>) -> Self {
        let mix = |from: Color, to: Color| space_for_colors(chosen).mix(from, to, t);
        match (self, to) {
            _ if t <= 0.0 => self.clone(),
            _ if t >= 1.0 => to.clone(),
            (&Self::Color(from), &Self::Color(to)) => mix(from, to).into(),
            (&Self::Color(from), Self::Gradient(to)) => to.recolored(|to| mix(from, to)).into(),
            (Self::Gradient(from), &Self::Color(to)) => from.recolored(|from| mix(from, to)).into(),
            (Self::Gradient(from), Self::Gradient(to)) => from.mix(to, t, chosen).into(),
        }
    }

    /// What [`mix`](Self::mix) gives at each `t`. Two colours are converted only once.
    pub(crate) fn blend(self, to: Self, chosen: Option<ColorSpace>) -> impl Fn(f64) -> Self {
        let colors = match (&self, &to) {
            (&Self::Color(from), &Self::Color(to)) => {
                Some(ColorBlend::new(space_for_colors(chosen), from, to))
            }
            _ => None,
        };
        move |t| match &colors {
            Some(colors) => colors.at(t).into(),
            None => self.mix(&to, t, chosen),
        }
    }
}

fn space_for_colors(chosen: Option<ColorSpace>) -> ColorSpace {
    chosen.unwrap_or(ColorSpace::Oklch)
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

impl Lerp for Paint {
    fn lerp(&self, to: &Self, t: f64) -> Self {
        self.mix(to, t, None)
    }
}
