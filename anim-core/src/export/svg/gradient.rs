//! Gradients as SVG's paint servers.

use std::f64::consts::TAU;
use std::io;

use image::{Rgba, RgbaImage};

use super::elements::link_to;
use super::markup::{self, numbers};
use crate::value::{
    Bounds, Color, ColorSpace, Gradient, GradientShape, Spread, Stops, Transform, Vec2,
};

/// SVG mixes only in sRGB and does not premultiply, so any other blend is followed in this many steps.
const STEPS_OF_A_BLEND: usize = 32;
/// The longest side of the picture that stands for a conic gradient.
const MAX_SIDE: f64 = 2048.0;

/// What a gradient paints.
pub(super) struct Painted {
    /// From the shape's own space, which the gradient is in, to that of the outline.
    pub space: Transform,
    /// Around all that is painted, in the outline's space.
    pub bounds: Bounds,
    /// The pixels in a unit of that space.
    pub scale: f64,
    /// The canvas's.
    pub color_space: Option<ColorSpace>,
}

/// A whole element.
pub(super) fn paint_server(id: &str, gradient: &Gradient, painted: &Painted) -> io::Result<String> {
    let space = painted.space.after(gradient.transform());
    let (kind, extent) = match gradient.shape() {
        GradientShape::Linear { from, to } => {
            ("linearGradient", numbers(["x1", "y1", "x2", "y2"], [from.x, from.y, to.x, to.y]))
        }
        GradientShape::Radial { center, radius, focus, focal_radius } => {
            let mut extent = numbers(["cx", "cy", "r"], [center.x, center.y, radius.max(0.0)]);
            if focus != center || focal_radius != 0.0 {
                extent += &numbers(["fx", "fy", "fr"], [focus.x, focus.y, focal_radius]);
            }
            ("radialGradient", extent)
        }
        GradientShape::Conic { center, angle } => {
            return conic(
                id,
                gradient.stops(),
                space.after(Transform::new(center, angle, 1.0)),
                painted,
            );
        }
    };
    let spread = match gradient.spread() {
        Spread::Pad => "",
        Spread::Repeat => r#" spreadMethod="repeat""#,
        Spread::Reflect => r#" spreadMethod="reflect""#,
    };
    let (stops, space) = (
        stops(gradient.stops(), painted.color_space),
        markup::transform("gradientTransform", space),
    );
    Ok(format!(
        r#"<{kind} id="{id}" gradientUnits="userSpaceOnUse"{extent}{spread}{space}>{stops}</{kind}>"#
    ))
}

fn stops(stops: &Stops, chosen: Option<ColorSpace>) -> String {
    let (space, mut written) = (stops.space(chosen), Vec::new());
    for (index, pair) in stops.colors.windows(2).enumerate() {
        let (start, end) = (stops.position(index), stops.position(index + 1));
        let is_plain = pair[0].a == pair[1].a && space == ColorSpace::Srgb || start == end;
        let steps = if is_plain { 1 } else { STEPS_OF_A_BLEND };
        for share in (0..=steps).map(|step| step as f64 / steps as f64) {
            let color = match space.mix(pair[0], pair[1], share) {
                // Its hue has no weight, so it takes that of its neighbour.
                Color { a: 0, .. } => space.mix(pair[0], pair[1], 0.5).with_alpha(0.0),
                color => color,
            };
            let color = markup::color(["stop-color", "stop-opacity"], color, 1.0);
            written.push(format!(
                "<stop{}{color}/>",
                markup::number("offset", start + (end - start) * share)
            ));
        }
    }
    written.dedup();
    written.concat()
}

/// SVG has none, so it is a pattern of one picture. `place` takes its middle and its start to the outline.
fn conic(id: &str, stops: &Stops, place: Transform, painted: &Painted) -> io::Result<String> {
    let pixel = (1.0 / painted.scale).max(painted.bounds.size().length() / MAX_SIDE);
    // The margin keeps a viewer from blending one side of the tile into the other.
    let bounds = painted.bounds.grown(2.0 * pixel);
    let [width, height] =
        [bounds.size().x, bounds.size().y].map(|side| (side / pixel).ceil().max(1.0));
    let (size, to_gradient) =
        (Vec2::new(width, height) * pixel, place.inverse().unwrap_or(Transform::IDENTITY));
    let pixels = Transform::new(bounds.min, 0.0, pixel);
    let picture = RgbaImage::from_fn(width as u32, height as u32, |x, y| {
        let at = to_gradient.after(pixels).point(Vec2::from((x, y)) + Vec2::new(0.5, 0.5));
        let Color { r, g, b, a } =
            stops.color_at(at.angle().rem_euclid(TAU) / TAU, painted.color_space);
        Rgba([r, g, b, a])
    });
    let (corner, size) = (
        numbers(["x", "y"], [bounds.min.x, bounds.min.y]),
        numbers(["width", "height"], [size.x, size.y]),
    );
    let image = format!(r#"<image{size} preserveAspectRatio="none"{}/>"#, link_to(&picture)?);
    Ok(format!(
        r#"<pattern id="{id}" patternUnits="userSpaceOnUse"{corner}{size}>{image}</pattern>"#
    ))
}
