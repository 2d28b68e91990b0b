use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::colors::TRANSPARENT;
use super::{Color, ColorSpace, Lerp, Transform, Vec2};

/// The most colours in the blend of two gradients whose own do not line up.
const MAX_SPANS: usize = 256;

/// Colours spread along a line, outward from a point or round it.
///
/// Its points are in the shape's own space, where `(0, 0)` is the shape's `pos`, so it moves and
/// turns with the shape. Neighbouring colours mix in premultiplied sRGB, as in CSS, unless the
/// canvas names a [`ColorSpace`].
///
/// ```
/// # use anim_core::prelude::*;
/// let dusk = Gradient::linear(Vec2::new(0.0, -50.0), Vec2::new(0.0, 50.0), vec![NAVY, ORANGE]);
/// assert_eq!(dusk.color_at(1.0), ORANGE);
/// assert_eq!(dusk.with_stops(vec![0.0, 0.25]).color_at(0.25), ORANGE);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Gradient(Arc<Ramp>);

#[derive(Clone, Debug, PartialEq)]
struct Ramp {
    shape: GradientShape,
    stops: Arc<Stops>,
    spread: Spread,
    /// From the space of its points to the shape's.
    transform: Transform,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum GradientShape {
    Linear {
        from: Vec2,
        to: Vec2,
    },
    /// It starts at the circle of `focal_radius` about `focus`.
    Radial {
        center: Vec2,
        radius: f64,
        focus: Vec2,
        focal_radius: f64,
    },
    Conic {
        center: Vec2,
        angle: f64,
    },
}

/// What lies past the first and the last colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spread {
    Pad,
    Repeat,
    Reflect,
}

/// The colours along a gradient.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Stops {
    /// Always two or more.
    pub colors: Vec<Color>,
    /// `None` if they are spread evenly.
    pub positions: Option<Vec<f64>>,
    /// It counts in place of the canvas's.
    pub space: Option<ColorSpace>,
}

impl Gradient {
    /// From the first colour at `from` to the last at `to`.
    pub fn linear(from: Vec2, to: Vec2, colors: Vec<Color>) -> Self {
        Self::new(GradientShape::Linear { from, to }, colors)
    }

    /// From the first colour at `center` to the last at `radius` from it.
    pub fn radial(center: Vec2, radius: f64, colors: Vec<Color>) -> Self {
        let shape = GradientShape::Radial { center, radius, focus: center, focal_radius: 0.0 };
        Self::new(shape, colors)
    }

    /// Once round `center`, clockwise, from the first colour at `angle`. An angle of 0 points right.
    pub fn conic(center: Vec2, angle: f64, colors: Vec<Color>) -> Self {
        Self::new(GradientShape::Conic { center, angle }, colors)
    }

    fn new(shape: GradientShape, mut colors: Vec<Color>) -> Self {
        if colors.len() < 2 {
            colors.resize(2, colors.first().copied().unwrap_or(TRANSPARENT));
        }
        let stops = Stops { colors, positions: None, space: None };
        Self::from_parts(shape, stops, Spread::Pad, Transform::IDENTITY)
    }

    pub(crate) fn from_parts(
        shape: GradientShape,
        stops: Stops,
        spread: Spread,
        transform: Transform,
    ) -> Self {
        Self(Arc::new(Ramp { shape, stops: Arc::new(stops), spread, transform }))
    }

    /// With a position from 0 to 1 for each colour, in order. Two that are equal make a sharp edge.
    /// A shape that is given any others is an [`Error`](crate::Error).
    #[must_use]
    pub fn with_stops(&self, positions: Vec<f64>) -> Self {
        let stops = Stops { positions: Some(positions), ..Stops::clone(self.stops()) };
        self.with(|ramp| ramp.stops = Arc::new(stops))
    }

    /// One that starts again after its last colour.
    #[must_use]
    pub fn repeating(&self) -> Self {
        self.with(|ramp| ramp.spread = Spread::Repeat)
    }

    /// One that goes back and forth between its first and its last colour.
    #[must_use]
    pub fn reflecting(&self) -> Self {
        self.with(|ramp| ramp.spread = Spread::Reflect)
    }

    /// A radial gradient whose first colour is at this point, as the highlight of a ball is. The
    /// other kinds have no focus, and stay as they are.
    #[must_use]
    pub fn with_focus(&self, point: Vec2) -> Self {
        self.with(|ramp| {
            if let GradientShape::Radial { focus, .. } = &mut ramp.shape {
                *focus = point;
            }
        })
    }

    fn with(&self, change: impl FnOnce(&mut Ramp)) -> Self {
        let mut changed = self.clone();
        change(Arc::make_mut(&mut changed.0));
        changed
    }

    /// The colour at `t`, from 0 (the start) to 1 (the end).
    pub fn color_at(&self, t: f64) -> Color {
        self.stops().color_at(t, None)
    }

    pub(crate) fn shape(&self) -> GradientShape {
        self.0.shape
    }

    pub(crate) fn stops(&self) -> &Arc<Stops> {
        &self.0.stops
    }

    pub(crate) fn spread(&self) -> Spread {
        self.0.spread
    }

    pub(crate) fn transform(&self) -> Transform {
        self.0.transform
    }

    /// As it looks from the space that `place` leads to. Its points move if they can, as a blend
    /// takes those straight to their goals.
    pub(crate) fn placed(&self, place: Transform) -> Self {
        use GradientShape::{Conic, Linear, Radial};
        if !place.keeps_circles() || place.mirrors() || self.transform() != Transform::IDENTITY {
            return self.with(|ramp| ramp.transform = place.after(ramp.transform));
        }
        let shape = match self.shape() {
            Linear { from, to } => Linear { from: place.point(from), to: place.point(to) },
            Radial { center, radius, focus, focal_radius } => Radial {
                center: place.point(center),
                radius: radius * place.scale(),
                focus: place.point(focus),
                focal_radius: focal_radius * place.scale(),
            },
            Conic { center, angle } => {
                Conic { center: place.point(center), angle: angle + place.x_axis.angle() }
            }
        };
        self.with(|ramp| ramp.shape = shape)
    }

    pub(super) fn recolored(&self, recolor: impl Fn(Color) -> Color) -> Self {
        self.with(|ramp| {
            Arc::make_mut(&mut ramp.stops).colors.iter_mut().for_each(|own| *own = recolor(*own));
        })
    }

    pub(super) fn mix(&self, other: &Self, t: f64, chosen: Option<ColorSpace>) -> Self {
        let (space, nearer) =
            (chosen.unwrap_or(ColorSpace::Oklch), if t < 0.5 { self } else { other });
        let Some(shape) = self.shape().toward(other.shape(), t) else {
            // No shape lies between two kinds, so they swap while the paint is one flat colour.
            let [own, others] = [self, other].map(|end| end.stops().color_at(0.5, chosen));
            let flat = space.mix(own, others, 0.5);
            return nearer.recolored(|color| space.mix(flat, color, (2.0 * t - 1.0).abs()));
        };
        let stops = self.stops().toward(other.stops(), t, chosen);
        Self::from_parts(
            shape,
            stops,
            nearer.spread(),
            self.transform().lerp(&other.transform(), t),
        )
    }
}

impl GradientShape {
    /// `None` between two kinds.
    fn toward(self, other: Self, t: f64) -> Option<Self> {
        Some(match (self, other) {
            (Self::Linear { from, to }, Self::Linear { from: end_from, to: end_to }) => {
                Self::Linear { from: from.lerp(&end_from, t), to: to.lerp(&end_to, t) }
            }
            (
                Self::Radial { center, radius, focus, focal_radius },
                Self::Radial { center: c, radius: r, focus: f, focal_radius: fr },
            ) => Self::Radial {
                center: center.lerp(&c, t),
                radius: radius.lerp(&r, t),
                focus: focus.lerp(&f, t),
                focal_radius: focal_radius.lerp(&fr, t),
            },
            (Self::Conic { center, angle }, Self::Conic { center: end_center, angle: end }) => {
                Self::Conic { center: center.lerp(&end_center, t), angle: angle.lerp(&end, t) }
            }
            _ => return None,
        })
    }
}

impl Stops {
    /// Why its positions cannot be drawn.
    pub fn fault(&self) -> Option<String> {
        let (positions, count) = (self.positions.as_ref()?, self.colors.len());
        if positions.len() != count {
            let given = positions.len();
            return Some(format!("one position for each of its {count} colours, but has {given}"));
        }
        let is_sound = positions.iter().all(|at| (0.0..=1.0).contains(at)) && positions.is_sorted();
        (!is_sound).then(|| format!("positions from 0 to 1 in rising order, but has {positions:?}"))
    }

    pub fn position(&self, index: usize) -> f64 {
        let given = self.positions.as_ref().and_then(|positions| positions.get(index));
        given.copied().unwrap_or(index as f64 / (self.colors.len() - 1) as f64)
    }

    /// `chosen` is the canvas's colour space, if it names one.
    pub fn space(&self, chosen: Option<ColorSpace>) -> ColorSpace {
        self.space.or(chosen).unwrap_or(ColorSpace::Srgb)
    }

    pub fn color_at(&self, t: f64, chosen: Option<ColorSpace>) -> Color {
        let last = self.colors.len() - 1;
        let (index, share) = match &self.positions {
            None => {
                let along = t.clamp(0.0, 1.0) * last as f64;
                let index = (along as usize).min(last - 1);
                (index, along - index as f64)
            }
            Some(positions) => {
                let index = positions.partition_point(|&at| at <= t).clamp(1, last) - 1;
                let (start, end) = (self.position(index), self.position(index + 1));
                (index, if t >= end { 1.0 } else { (t - start) / (end - start) })
            }
        };
        self.space(chosen).mix(self.colors[index], self.colors[index + 1], share)
    }

    fn toward(&self, other: &Self, t: f64, chosen: Option<ColorSpace>) -> Self {
        let mix = |from, to| chosen.unwrap_or(ColorSpace::Oklch).mix(from, to, t);
        let sample = |at| mix(self.color_at(at, chosen), other.color_at(at, chosen));
        let (own, others) = (self.colors.len() - 1, other.colors.len() - 1);
        let (colors, positions) = if self.positions.is_none() && other.positions.is_none() {
            let spans = if own == others { own } else { (own * others).min(MAX_SPANS) };
            ((0..=spans).map(|stop| sample(stop as f64 / spans as f64)).collect(), None)
        } else if own == others {
            let mut positions: Vec<f64> =
                (0..=own).map(|at| self.position(at).lerp(&other.position(at), t)).collect();
            // Rounding must not put two that meet out of order.
            positions.sort_by(f64::total_cmp);
            let colors = self.colors.iter().zip(&other.colors).map(|(&from, &to)| mix(from, to));
            (colors.collect(), Some(positions))
        } else {
            let all = (0..=own).map(|at| self.position(at));
            let all = all.chain((0..=others).map(|at| other.position(at)));
            // One just before each keeps the sharp edges.
            let mut positions: Vec<f64> = all.flat_map(|at| [(at - 1e-9).max(0.0), at]).collect();
            positions.sort_by(f64::total_cmp);
            positions.dedup();
            (positions.iter().map(|&at| sample(at)).collect(), Some(positions))
        };
        Self { colors, positions, space: if t < 0.5 { self.space } else { other.space } }
    }
}

// A shape refuses positions that are NaN.
impl Eq for Stops {}

impl Hash for Stops {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.colors.hash(state);
        self.positions.iter().flatten().for_each(|at| state.write_u64((at + 0.0).to_bits()));
    }
}
