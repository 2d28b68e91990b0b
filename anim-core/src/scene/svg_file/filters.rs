//! Recognises the filters that come to a blur and a shadow. Each editor spells those as another
//! chain of steps, so the chain is followed with descriptions in place of pictures.

use usvg::filter::Filter;
use usvg::filtra_types::{
    self, BlendMode, ColorInterpolation, ColorMatrix, CompositeOperator, Input, Primitive,
};

use crate::value::colors::{BLACK, WHITE};
use crate::value::{Color, ColorSpace, Vec2, rgba};

/// The filtered shape over its shadow. Either may be missing.
#[derive(Clone, Copy, Default)]
pub(super) struct Look {
    /// The shape's blur.
    pub shape: Option<f64>,
    pub shadow: Option<Shadow>,
    /// How far the shape has been moved, which only its silhouette may stay.
    shift: Vec2,
}

#[derive(Clone, Copy)]
pub(super) struct Shadow {
    pub color: Color,
    pub offset: Vec2,
    pub blur: f64,
}

#[derive(Clone, Copy)]
enum Picture {
    Flood(Color),
    Of(Look),
}

impl Look {
    pub const PLAIN: Self = Self { shape: Some(0.0), shadow: None, shift: Vec2::ZERO };

    /// Its alpha in one colour, if it has only one layer.
    fn silhouette(self, color: Color) -> Option<Self> {
        let shadow = match (self.shape, self.shadow) {
            (Some(blur), None) => Shadow { color, offset: self.shift, blur },
            (None, Some(own)) => {
                let alpha = f64::from(color.a) * f64::from(own.color.a) / (255.0 * 255.0);
                Shadow { color: color.with_alpha(alpha), ..own }
            }
            _ => return None,
        };
        Some(Self { shadow: Some(shadow), ..Self::default() })
    }

    /// `None` unless it is the same both ways.
    fn blurred(self, x: f32, y: f32) -> Option<Self> {
        let more = |blur: f64| Vec2::new(blur, x.into()).length();
        let shadow = self.shadow.map(|own| Shadow { blur: more(own.blur), ..own });
        ((x - y).abs() <= 0.01 * x).then_some(Self { shape: self.shape.map(more), shadow, ..self })
    }

    fn shifted(self, by: Vec2) -> Self {
        let shadow = self.shadow.map(|own| Shadow { offset: own.offset + by, ..own });
        Self { shadow, shift: self.shift + by, ..self }
    }

    fn over(self, below: Self) -> Option<Self> {
        match (self, below) {
            (Self { shape: None, shadow: None, .. }, only)
            | (only, Self { shape: None, shadow: None, .. }) => Some(only),
            (Self { shadow: None, .. }, Self { shape: None, shadow, .. }) => {
                Some(Self { shadow, ..self })
            }
            _ => None,
        }
    }
}

impl Picture {
    fn look(self) -> Option<Look> {
        match self {
            Self::Of(look) => Some(look),
            Self::Flood(color) => (color.a == 0).then(Look::default),
        }
    }
}

/// What a filter makes of `source`, or the name of the step that is more than a blur or a shadow.
pub(super) fn follow(filter: &Filter, source: Look) -> Result<Look, &'static str> {
    let mut results = vec![];
    for step in filter.nodes() {
        let input = |input: &Input| match input {
            Input::SourceGraphic => Some(Picture::Of(source)),
            Input::SourceAlpha => source.silhouette(BLACK).map(Picture::Of),
            Input::Result(index) => results.get(*index).copied(),
        };
        let inputs: Option<Vec<Picture>> = step.inputs.iter().map(input).collect();
        results.push(inputs.and_then(|inputs| apply(step, &inputs)).ok_or(name(&step.primitive))?);
    }
    match results.last().and_then(|last| last.look()) {
        Some(look @ Look { shape: Some(_), shift: Vec2::ZERO, .. }) => Ok(look),
        Some(Look { shape: Some(_), .. }) => Err("an <feOffset> of its shape"),
        _ => Err("a shadow without its shape"),
    }
}

fn apply(step: &filtra_types::Node<usvg::Group>, inputs: &[Picture]) -> Option<Picture> {
    let look = |index: usize| inputs.get(index)?.look();
    let color = |filtra_types::Color { r, g, b, a }, opacity: f32| {
        let [r, g, b] = [r, g, b].map(|channel| f64::from(channel) * 255.0);
        rgba(r, g, b, f64::from(a * opacity))
    };
    let look = match &step.primitive {
        Primitive::Flood(flood) => return Some(Picture::Flood(color(flood.color, flood.opacity))),
        Primitive::GaussianBlur(blur) => look(0)?.blurred(blur.std_dev_x, blur.std_dev_y)?,
        Primitive::Offset(offset) => look(0)?.shifted((offset.dx, offset.dy).into()),
        Primitive::DropShadow(own) => {
            let shadow = look(0)?.silhouette(color(own.color, own.opacity))?;
            look(0)?.over(
                shadow.blurred(own.std_dev_x, own.std_dev_y)?.shifted((own.dx, own.dy).into()),
            )?
        }
        Primitive::Merge(_) => {
            inputs.iter().try_fold(Look::default(), |below, own| own.look()?.over(below))?
        }
        Primitive::Blend(blend) if blend.mode == BlendMode::Normal => look(0)?.over(look(1)?)?,
        Primitive::Composite(composite) => match (composite.operator, inputs) {
            (CompositeOperator::Over, _) => look(0)?.over(look(1)?)?,
            (CompositeOperator::In, [Picture::Flood(color), _]) => look(1)?.silhouette(*color)?,
            // Figma cuts the shape out of its shadow, which an opaque shape hides anyway.
            (CompositeOperator::Out, _) if is_the_shapes_own(look(1)?) => {
                Some(look(0)?).filter(|own| own.shape.is_none())?
            }
            _ => return None,
        },
        Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)) => {
            look(0)?.silhouette(flat_color(matrix, step.color_interpolation)?)?
        }
        _ => return None,
    };
    Some(Picture::Of(look))
}

fn is_the_shapes_own(look: Look) -> bool {
    let shadow = look.silhouette(BLACK).and_then(|own| own.shadow);
    shadow.is_some_and(|own| own.blur == 0.0 && own.offset == Vec2::ZERO)
}

/// The colour of a matrix that keeps nothing but the alpha.
fn flat_color(matrix: &[f32; 20], interpolation: ColorInterpolation) -> Option<Color> {
    let is_flat = (0..20).all(|index| matrix[index] == 0.0 || [4, 9, 14, 18].contains(&index));
    let space = if interpolation == ColorInterpolation::LinearRgb {
        ColorSpace::LinearRgb
    } else {
        ColorSpace::Srgb
    };
    let [r, g, b] = [4, 9, 14].map(|index| space.mix(BLACK, WHITE, matrix[index].into()).r);
    is_flat.then(|| Color { r, g, b, ..BLACK }.with_alpha(matrix[18].into()))
}

fn name(primitive: &Primitive<usvg::Group>) -> &'static str {
    match primitive {
        Primitive::Blend(_) => "<feBlend>",
        Primitive::ColorMatrix(_) => "<feColorMatrix>",
        Primitive::ComponentTransfer(_) => "<feComponentTransfer>",
        Primitive::Composite(_) => "<feComposite>",
        Primitive::ConvolveMatrix(_) => "<feConvolveMatrix>",
        Primitive::DiffuseLighting(_) => "<feDiffuseLighting>",
        Primitive::DisplacementMap(_) => "<feDisplacementMap>",
        Primitive::DropShadow(_) => "<feDropShadow>",
        Primitive::Flood(_) => "<feFlood>",
        Primitive::GaussianBlur(_) => "an uneven <feGaussianBlur>",
        Primitive::Image(_) => "<feImage>",
        Primitive::Merge(_) => "<feMerge>",
        Primitive::Morphology(_) => "<feMorphology>",
        Primitive::Offset(_) => "<feOffset>",
        Primitive::SpecularLighting(_) => "<feSpecularLighting>",
        Primitive::Tile(_) => "<feTile>",
        Primitive::Turbulence(_) => "<feTurbulence>",
    }
}
