//! The start of the element for each kind of mark, which its paint and place then complete.

use std::collections::BTreeMap;
use std::io;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{Rgba, RgbaImage};

use super::markup::{self, Number, PathData, numbers};
use crate::render::write_png;
use crate::scene::{Figure, Grid, Picture};
use crate::value::{Color, Transform, Vec2};

/// How far a path may stray from an arc, in pixels.
const TOLERANCE: f64 = 0.01;

/// SVG's own shapes start their dashes elsewhere, and are not drawn at all with a side of zero.
pub(super) fn shape(outline: &Figure, place: Transform, dashed: bool) -> String {
    let suits = |reach: Vec2| !dashed && reach.x > 0.0 && reach.y > 0.0;
    match *outline {
        Figure::Ellipse { radii } if suits(radii) && radii.x == radii.y => {
            format!("<circle{}", markup::number("r", radii.x))
        }
        Figure::Ellipse { radii } if suits(radii) => {
            format!("<ellipse{}", numbers(["rx", "ry"], [radii.x, radii.y]))
        }
        Figure::Rect { reach, corner } if suits(reach) => {
            let corner = if corner > 0.0 { markup::number("rx", corner) } else { String::new() };
            let sides = [-reach.x, -reach.y, 2.0 * reach.x, 2.0 * reach.y];
            format!("<rect{}{corner}", numbers(["x", "y", "width", "height"], sides))
        }
        Figure::Line { from, to } => {
            format!("<line{}", numbers(["x1", "y1", "x2", "y2"], [from.x, from.y, to.x, to.y]))
        }
        _ => format!(r#"<path d="{}""#, PathData(&outline.path(TOLERANCE / place.scale()))),
    }
}

/// A picture as it is embedded.
#[derive(PartialEq)]
pub(super) struct Embedded {
    pub picture: Picture,
    pub smooth: bool,
    /// Its alpha is left out.
    pub tint: Color,
}

/// A whole element, in which a pixel of the picture is a unit square.
pub(super) fn image(id: &str, Embedded { picture, smooth, tint }: &Embedded) -> io::Result<String> {
    let (width, height) = (picture.width() as u32, picture.height() as u32);
    let straight = RgbaImage::from_fn(width, height, |x, y| {
        let [color @ .., alpha] = picture.row(y as usize)[x as usize].map(u32::from);
        let [r, g, b] =
            color.map(|value| (value * 255 + alpha / 2).checked_div(alpha).unwrap_or(0));
        let tinted = |(value, by): (u32, u8)| ((value.min(255) * u32::from(by) + 127) / 255) as u8;
        Rgba([(r, tint.r), (g, tint.g), (b, tint.b), (alpha, u8::MAX)].map(tinted))
    });
    let link = link_to(&straight)?;
    // Browsers know the second spelling, and other viewers the first.
    let square = r#" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
    let sampling = if *smooth { "" } else { square };
    Ok(format!(r#"<image id="{id}" width="{width}" height="{height}"{sampling}{link}/>"#))
}

/// The attribute that holds an image.
pub(super) fn link_to(image: &RgbaImage) -> io::Result<String> {
    let mut png = Vec::new();
    write_png(image, &mut png)?;
    Ok(format!(r#" xlink:href="data:image/png;base64,{}""#, BASE64_STANDARD.encode(png)))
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
