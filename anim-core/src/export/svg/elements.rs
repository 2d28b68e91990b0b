//! The start of the element for each kind of mark, which its paint and place then complete.

use std::collections::BTreeMap;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgba, RgbaImage};

use super::markup::{self, Number, PathData, numbers};
use crate::render::write_png;
use crate::scene::{Grid, Outline, Picture};
use crate::value::{Color, Gradient, GradientShape, Transform, Vec2};

/// How far a path may stray from an arc, in pixels.
const TOLERANCE: f64 = 0.01;
/// SVG does not premultiply, so a change of alpha is followed in this many steps.
const STEPS_OF_ALPHA: usize = 32;

/// SVG's own shapes start their dashes elsewhere, and are not drawn at all with a side of zero.
pub(super) fn shape(outline: &Outline, place: Transform, dashed: bool) -> String {
    let suits = |reach: Vec2| !dashed && reach.x > 0.0 && reach.y > 0.0;
    match *outline {
        Outline::Ellipse { radii } if suits(radii) && radii.x == radii.y => {
            format!("<circle{}", markup::number("r", radii.x))
        }
        Outline::Ellipse { radii } if suits(radii) => {
            format!("<ellipse{}", numbers(["rx", "ry"], [radii.x, radii.y]))
        }
        Outline::Rect { reach, corner } if suits(reach) => {
            let corner = if corner > 0.0 { markup::number("rx", corner) } else { String::new() };
            let sides = [-reach.x, -reach.y, 2.0 * reach.x, 2.0 * reach.y];
            format!("<rect{}{corner}", numbers(["x", "y", "width", "height"], sides))
        }
        Outline::Line { from, to } => {
            format!("<line{}", numbers(["x1", "y1", "x2", "y2"], [from.x, from.y, to.x, to.y]))
        }
        _ => format!(r#"<path d="{}""#, PathData(&outline.path(TOLERANCE / place.scale()))),
    }
}

/// A whole element. `space` maps the gradient's points to the space of the shape that it paints.
pub(super) fn gradient(id: &str, gradient: &Gradient, space: Transform) -> String {
    let (kind, extent) = match gradient.shape() {
        GradientShape::Linear { from, to } => {
            ("linearGradient", numbers(["x1", "y1", "x2", "y2"], [from.x, from.y, to.x, to.y]))
        }
        GradientShape::Radial { center, radius } => {
            ("radialGradient", numbers(["cx", "cy", "r"], [center.x, center.y, radius.max(0.0)]))
        }
    };
    let colors = gradient.colors();
    let steps = if colors.iter().all(|color| color.a == colors[0].a) { 1 } else { STEPS_OF_ALPHA };
    let last = ((colors.len() - 1) * steps) as f64;
    let stop = |offset: f64, color: Color| {
        let color = markup::color(["stop-color", "stop-opacity"], color, 1.0);
        format!("<stop{}{color}/>", markup::number("offset", offset))
    };
    let stops_at = |offset: f64| match gradient.color_at(offset) {
        // Its hue has no weight, so on each side it takes that of its neighbour.
        Color { a: 0, .. } => [-0.5, 0.5]
            .map(|side| stop(offset, gradient.color_at(offset + side / last).with_alpha(0.0)))
            .concat(),
        color => stop(offset, color),
    };
    let stops: String = (0..=last as usize).map(|step| stops_at(step as f64 / last)).collect();
    let space = markup::transform("gradientTransform", space);
    format!(r#"<{kind} id="{id}" gradientUnits="userSpaceOnUse"{extent}{space}>{stops}</{kind}>"#)
}

/// A whole element, in which a pixel of the picture is a unit square.
pub(super) fn image(id: &str, picture: &Picture, smooth: bool) -> io::Result<String> {
    let (width, height) = (picture.width() as u32, picture.height() as u32);
    let straight = RgbaImage::from_fn(width, height, |x, y| {
        let [color @ .., alpha] = picture.row(y as usize)[x as usize].map(u32::from);
        let [r, g, b] =
            color.map(|value| (value * 255 + alpha / 2).checked_div(alpha).unwrap_or(0));
        Rgba([r, g, b, alpha].map(|value| value.min(255) as u8))
    });
    let mut png = Vec::new();
    write_png(&straight, &mut png)?;
    let data = BASE64_STANDARD.encode(png);
    // Browsers know the second spelling, and other viewers the first.
    let square = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
    let sampling = if smooth { "" } else { square };
    Ok(format!(
        r#"<image id="{id}" width="{width}" height="{height}"{sampling} xlink:href="data:image/png;base64,{data}"/>"#
    ))
}

/// A whole path for each colour, in a space where cell `(col, row)` starts at that point.
pub(super) fn cells(grid: &Grid) -> Vec<String> {
    let side = (grid.cell_size / (grid.cell_size + grid.gap)).min(1.0);
    let entry = |value: &u8| usize::from(*value).min(grid.palette.len().saturating_sub(1)) as u8;
    let mut paths = BTreeMap::<u8, String>::new();
    for row in 0..grid.cells.rows() {
        let mut col = 0;
        for run in
            grid.cells.row(row).chunk_by(|one, next| side == 1.0 && entry(one) == entry(next))
        {
            if grid.color_of(run[0]).a > 0 {
                let (across, down) = (Number(side * run.len() as f64), Number(side));
                let path = paths.entry(entry(&run[0])).or_default();
                path.push_str(&format!("M{col} {row}h{across}v{down}h-{across}z"));
            }
            col += run.len();
        }
    }
    let path = |(value, data): (u8, String)| {
        let fill = markup::color(["fill", "fill-opacity"], grid.color_of(value), 1.0);
        format!(r#"<path d="{data}"{fill}/>"#)
    };
    paths.into_iter().map(path).collect()
}
