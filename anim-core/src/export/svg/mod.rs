//! One frame as vectors. Text becomes outlines, so that it needs no font.

mod elements;
mod markup;

use std::fmt::Display;
use std::io::{self, Write};

use markup::{Escaped, Number};

use super::clip::Clip;
use super::{Sink, Written};
use crate::Run;
use crate::files::TemporaryFile;
use crate::render::describe::{Brush, Painter, Pen, describe};
use crate::scene::{Geometry, Grid, NodeId, Outline, Picture, Scene, Sprite};
use crate::value::{Paint, Transform};

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

/// librsvg draws no more than 50 nested layers, and libxml2 reads no more than 256 nested elements.
const MAX_NESTED_GROUPS: usize = 40;

pub(super) struct Svg<'a> {
    file: &'a mut TemporaryFile,
    /// A painter cannot fail, so the first failure waits here.
    outcome: io::Result<()>,
    scale: f64,
    size: [u32; 2],
    gradients: usize,
    /// The opacity of each open layer. From the last one that may nest, it is the product so far.
    layers: Vec<f64>,
    /// Each is embedded once, however many shapes show it.
    images: Vec<(Picture, bool)>,
}

impl<'a> Svg<'a> {
    pub fn new(file: &'a mut TemporaryFile, clip: &Clip) -> Self {
        let (scale, size) = (clip.scale, clip.size);
        Self {
            file,
            outcome: Ok(()),
            scale,
            size,
            gradients: 0,
            layers: Vec::new(),
            images: Vec::new(),
        }
    }

    fn line(&mut self, line: impl Display) {
        if self.outcome.is_ok() {
            self.outcome = writeln!(self.file, "{line}");
        }
    }

    fn open_group(&mut self, opacity: f64) {
        self.line(format_args!("<g{}>", markup::opacity("opacity", opacity)));
    }

    /// The attributes for a `fill` or a `stroke`. It first defines any gradient that they name.
    fn paint(&mut self, names: [&str; 2], brush: Brush, place: Transform) -> String {
        let gradient = match brush.paint {
            Paint::Color(color) => return markup::color(names, *color, brush.opacity),
            Paint::Gradient(gradient) => gradient,
        };
        self.gradients += 1;
        let id = format!("gradient{}", self.gradients);
        let space = place.inverse().map_or(Transform::IDENTITY, |back| back.after(brush.space));
        self.line(format_args!("<defs>{}</defs>", elements::gradient(&id, gradient, space)));
        format!(r#" {}="url(#{id})"{}"#, names[0], markup::opacity(names[1], brush.opacity))
    }
}

impl Sink for Svg<'_> {
    fn add(&mut self, run: &Run) -> io::Result<()> {
        let (scene, [width, height]) = (run.picture(), self.size);
        let size = format!(r#"width="{width}" height="{height}""#);
        self.line(format_args!(r#"<svg {NAMESPACES} {size} viewBox="0 0 {width} {height}">"#));
        self.line(format_args!("<title>{}</title>", Escaped(run.title())));
        let words = words(scene);
        if !words.is_empty() {
            self.line(format_args!("<desc>{}</desc>", Escaped(&words)));
        }
        if scene.background().a > 0 {
            let fill = markup::color(["fill", "fill-opacity"], scene.background(), 1.0);
            self.line(format_args!("<rect {size}{fill}/>"));
        }
        describe(scene, self.scale, self);
        self.line("</svg>");
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<Written> {
        self.outcome.map(|()| Written { frames: 1, size: Some(self.size) })
    }
}

/// What the texts that show say, for searches and screen readers.
fn words(scene: &Scene) -> String {
    let shows = |id: NodeId| scene[id].visible && scene[id].opacity > 0.0 && scene[id].draw > 0.0;
    let text = |id: NodeId| {
        let Geometry::Text(text) = &scene[id].geometry else { return None };
        scene.lineage(id).all(shows).then(|| text.text())
    };
    let shapes = scene.members(None).iter().flat_map(|id| scene.family(id));
    shapes.filter_map(text).collect::<Vec<_>>().join("\n")
}

impl Painter for Svg<'_> {
    fn fill(&mut self, outline: &Outline, place: Transform, brush: Brush) {
        let paint = self.paint(["fill", "fill-opacity"], brush, place);
        let shape = elements::shape(outline, place, false);
        self.line(format_args!("{shape}{}{paint}/>", markup::transform("transform", place)));
    }

    fn stroke(&mut self, outline: &Outline, pen: &Pen, place: Transform, brush: Brush) {
        let mut paint = self.paint(["stroke", "stroke-opacity"], brush, place);
        paint += &markup::number("stroke-width", pen.width);
        if let Some(dash) = &pen.dash {
            let lengths: Vec<String> =
                dash.iter().map(|&length| Number(length).to_string()).collect();
            paint += &format!(r#" stroke-dasharray="{}""#, lengths.join(" "));
        }
        let shape = elements::shape(outline, place, pen.dash.is_some());
        let place = markup::transform("transform", place);
        self.line(format_args!(r#"{shape}{place} fill="none"{paint}/>"#));
    }

    fn image(&mut self, sprite: &Sprite, place: Transform, opacity: f64) {
        let Some(picture) = sprite.picture() else { return };
        let (size, image) = (sprite.size(), (picture, sprite.smooth));
        let stretch = [size.x / image.0.width() as f64, size.y / image.0.height() as f64];
        let known = self.images.iter().position(|known| *known == image);
        let id = format!("image{}", known.unwrap_or(self.images.len()));
        if known.is_none() {
            match elements::image(&id, &image.0, image.1) {
                Ok(element) => self.line(format_args!("<defs>{element}</defs>")),
                Err(cause) => self.outcome = Err(cause),
            }
            self.images.push(image);
        }
        let corner = place.after(Transform::new(size / -2.0, 0.0, 1.0));
        let (corner, [across, down]) =
            (markup::transform("transform", corner), stretch.map(Number));
        let opacity = markup::opacity("opacity", opacity);
        self.line(format_args!(
            r##"<g{corner}{opacity}><use xlink:href="#{id}" transform="scale({across} {down})"/></g>"##
        ));
    }

    fn grid(&mut self, grid: &Grid, place: Transform, opacity: f64) {
        let pitch = grid.cell_size + grid.gap;
        if grid.cell_size <= 0.0 || pitch <= 0.0 {
            return;
        }
        let paths = elements::cells(grid);
        // Where two smooth edges meet within a pixel, the background shows between them.
        let has_seams = grid.gap <= 0.0 && paths.len() > 1 && place.x_axis.y == 0.0;
        let edges = if has_seams { r#" shape-rendering="crispEdges""# } else { "" };
        let cells = place.after(Transform::new(grid.size() / -2.0, 0.0, pitch));
        let (cells, opacity) =
            (markup::transform("transform", cells), markup::opacity("opacity", opacity));
        self.line(format_args!("<g{cells}{opacity}{edges}>{}</g>", paths.concat()));
    }

    /// Past the limit, layers become siblings, each with the opacity of all that it is in.
    fn begin_layer(&mut self, mut opacity: f64) {
        if let [.., outer] = self.layers[..]
            && self.layers.len() >= MAX_NESTED_GROUPS
        {
            opacity *= outer;
            self.line("</g>");
        }
        self.layers.push(opacity);
        self.open_group(opacity);
    }

    fn end_layer(&mut self) {
        self.layers.pop();
        self.line("</g>");
        if let [.., outer] = self.layers[..]
            && self.layers.len() >= MAX_NESTED_GROUPS
        {
            self.open_group(outer);
        }
    }
}
