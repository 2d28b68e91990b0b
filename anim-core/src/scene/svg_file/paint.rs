//! usvg's values as ours.

use kurbo::{BezPath, Point};
use usvg::tiny_skia_path::{self, PathSegment};
use usvg::{BaseGradient, BlendMode, ColorInterpolation, SpreadMethod};

use crate::scene::Blend;
use crate::value::{
    Bounds, Color, ColorSpace, Gradient, GradientShape, Lerp, Paint, Spread, Stops, Transform, Vec2,
};

/// SVG does not premultiply, so a change of both colour and alpha is followed in this many steps.
const STEPS_OF_A_BLEND: usize = 16;

pub(super) fn transform(usvg::Transform { sx, ky, kx, sy, tx, ty }: usvg::Transform) -> Transform {
    Transform { x_axis: (sx, ky).into(), y_axis: (kx, sy).into(), origin: (tx, ty).into() }
}

pub(super) fn bounds(rect: usvg::Rect) -> Bounds {
    Bounds { min: (rect.left(), rect.top()).into(), max: (rect.right(), rect.bottom()).into() }
}

/// As seen from `origin`.
pub(super) fn path(data: &tiny_skia_path::Path, origin: Vec2) -> BezPath {
    let point = |at: tiny_skia_path::Point| {
        Point::new(f64::from(at.x) - origin.x, f64::from(at.y) - origin.y)
    };
    let mut path = BezPath::new();
    for segment in data.segments() {
        match segment {
            PathSegment::MoveTo(to) => path.move_to(point(to)),
            PathSegment::LineTo(to) => path.line_to(point(to)),
            PathSegment::QuadTo(a, to) => path.quad_to(point(a), point(to)),
            PathSegment::CubicTo(a, b, to) => path.curve_to(point(a), point(b), point(to)),
            PathSegment::Close => path.close_path(),
        }
    }
    path
}

fn color(usvg::Color { red, green, blue }: usvg::Color, opacity: f32) -> Color {
    Color::new(red, green, blue, u8::MAX).with_alpha(opacity.into())
}

/// As seen from `origin`. `None` for a pattern.
pub(super) fn paint(paint: &usvg::Paint, opacity: f32, origin: Vec2) -> Option<Paint> {
    let (shape, base): (_, &BaseGradient) = match paint {
        usvg::Paint::Color(plain) => return Some(color(*plain, opacity).into()),
        usvg::Paint::Pattern(_) => return None,
        usvg::Paint::LinearGradient(own) => (
            GradientShape::Linear {
                from: (own.x1(), own.y1()).into(),
                to: (own.x2(), own.y2()).into(),
            },
            own,
        ),
        usvg::Paint::RadialGradient(own) => {
            let (center, focus) = ((own.cx(), own.cy()).into(), (own.fx(), own.fy()).into());
            let (radius, focal_radius) = (own.r().get().into(), own.fr().get().into());
            (GradientShape::Radial { center, radius, focus, focal_radius }, own)
        }
    };
    let spread = match base.spread_method() {
        SpreadMethod::Pad => Spread::Pad,
        SpreadMethod::Repeat => Spread::Repeat,
        SpreadMethod::Reflect => Spread::Reflect,
    };
    let place = Transform::shift(-origin).after(transform(base.transform()));
    Some(Gradient::from_parts(shape, stops(base, opacity), spread, place).into())
}

/// usvg makes a colour of a gradient with fewer than two.
fn stops(gradient: &BaseGradient, opacity: f32) -> Stops {
    let space = match gradient.color_interpolation() {
        ColorInterpolation::SRGB => ColorSpace::Srgb,
        ColorInterpolation::LinearRGB => ColorSpace::LinearRgb,
    };
    let (mut colors, mut positions) = (Vec::new(), Vec::new());
    let befores = gradient.stops().iter().take(1).chain(gradient.stops());
    for (before, stop) in befores.zip(gradient.stops()) {
        let is_plain = before.color() == stop.color() || before.opacity() == stop.opacity();
        let steps = if is_plain { 1 } else { STEPS_OF_A_BLEND };
        for share in (1..=steps).map(|step| step as f64 / steps as f64) {
            let between =
                |of: fn(&usvg::Stop) -> f32| f64::from(of(before)).lerp(&of(stop).into(), share);
            let opaque = space.mix(color(before.color(), 1.0), color(stop.color(), 1.0), share);
            colors.push(opaque.with_alpha(between(|own| own.opacity().get()) * f64::from(opacity)));
            positions.push(
                between(|own| own.offset().get()).max(positions.last().copied().unwrap_or(0.0)),
            );
        }
    }
    Stops { colors, positions: Some(positions), space: Some(space) }
}

pub(super) fn blend(mode: BlendMode) -> Blend {
    match mode {
        BlendMode::Normal => Blend::Normal,
        BlendMode::PlusLighter => Blend::Add,
        BlendMode::Multiply => Blend::Multiply,
        BlendMode::Screen => Blend::Screen,
        BlendMode::Overlay => Blend::Overlay,
        BlendMode::Darken => Blend::Darken,
        BlendMode::Lighten => Blend::Lighten,
        BlendMode::ColorDodge => Blend::ColorDodge,
        BlendMode::ColorBurn => Blend::ColorBurn,
        BlendMode::HardLight => Blend::HardLight,
        BlendMode::SoftLight => Blend::SoftLight,
        BlendMode::Difference => Blend::Difference,
        BlendMode::Exclusion => Blend::Exclusion,
        BlendMode::Hue => Blend::Hue,
        BlendMode::Saturation => Blend::Saturation,
        BlendMode::Color => Blend::Color,
        BlendMode::Luminosity => Blend::Luminosity,
    }
}
