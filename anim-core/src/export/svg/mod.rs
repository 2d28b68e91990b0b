//! One frame as vectors. Text becomes outlines, so that it needs no font.

mod elements;
mod gradient;
mod layers;
mod markup;

use std::fmt::Display;
use std::io::{self, Write};

use elements::Embedded;
use gradient::{Painted, paint_server};
use layers::Layers;
use markup::Number;

use super::clip::Clip;
use super::{Sink, Written};
use crate::Run;
use crate::files::TemporaryFile;
use crate::render::describe::{Brush, Layer, Painter, Pen, Placement, describe};
use crate::scene::{Figure, FillRule, Grid, NodeId, Scene, Sprite};
use crate::value::{Bounds, ColorSpace, Escaped, Paint, Transform};

const NAMESPACES: &str =
    r#"xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink""#;

pub(super) struct Svg<'a> {
    file: &'a mut TemporaryFile,
    /// A painter cannot fail, so the first failure waits here.
    outcome: io::Result<()>,
    scale: f64,
    size: [u32; 2],
    gradients: usize,
    layers: Layers,
    color_space: Option<ColorSpace>,
    /// Each is embedded once, however many shapes show it.
    images: Vec<Embedded>,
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
            layers: Layers::new(size),
            color_space: None,
            images: Vec::new(),
        }
    }

    fn line(&mut self, line: impl Display) {
        if self.outcome.is_ok() {
            self.outcome = writeln!(self.file, "{line}");
        }
    }

    fn define(&mut self, element: io::Result<String>) {
        match element {
            Ok(element) => self.line(format_args!("<defs>{element}</defs>")),
            Err(cause) => self.outcome = Err(cause),
        }
    }

    /// The attributes for a `fill` or a `stroke` that stays within `bounds`. It first defines any
    /// gradient that they name.
    fn paint(
        &mut self,
        names: [&str; 2],
        brush: Brush,
        place: Transform,
        bounds: Bounds,
    ) -> String {
        let edges = markup::crisp(brush.is_crisp);
        let gradient = match brush.paint {
            Paint::Color(color) => return markup::color(names, *color, brush.opacity) + edges,
            Paint::Gradient(gradient) => gradient,
        };
        self.gradients += 1;
        let id = format!("gradient{}", self.gradients);
        let space = place.inverse().map_or(Transform::IDENTITY, |back| back.after(brush.space));
        let painted =
            Painted { space, bounds, scale: place.scale(), color_space: self.color_space };
        self.define(paint_server(&id, gradient, &painted));
        format!(r#" {}="url(#{id})"{}{edges}"#, names[0], markup::opacity(names[1], brush.opacity))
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
        self.color_space = scene.color_space;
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
        let text = scene[id].lettering()?;
        scene.lineage(id).all(shows).then(|| text.text())
    };
    let shapes = scene.members(None).iter().flat_map(|id| scene.family(id));
    shapes.filter_map(text).collect::<Vec<_>>().join("\n")
}

impl Painter for Svg<'_> {
    fn fill(&mut self, outline: &Figure, rule: FillRule, place: Transform, brush: Brush) {
        let mut paint = self.paint(
            ["fill", "fill-opacity"],
            brush,
            place,
            outline.bounds().unwrap_or_default(),
        );
        if rule == FillRule::EvenOdd {
            paint += r#" fill-rule="evenodd" clip-rule="evenodd""#;
        }
        let shape = elements::shape(outline, place, false);
        self.line(format_args!("{shape}{}{paint}/>", markup::transform("transform", place)));
    }

    fn stroke(&mut self, outline: &Figure, pen: &Pen, place: Transform, brush: Brush) {
        let bounds = outline.bounds().unwrap_or_default().grown(pen.reach());
        let paint =
            self.paint(["stroke", "stroke-opacity"], brush, place, bounds) + &markup::pen(pen);
        let shape = elements::shape(outline, place, pen.dash.is_some());
        let place = markup::transform("transform", place);
        self.line(format_args!(r#"{shape}{place} fill="none"{paint}/>"#));
    }

    fn image(&mut self, sprite: &Sprite, Placement { place, opacity, .. }: Placement) {
        let Some(picture) = sprite.picture() else { return };
        let (size, opacity) = (sprite.size(), opacity * f64::from(sprite.tint.a) / 255.0);
        let stretch = [size.x / picture.width() as f64, size.y / picture.height() as f64];
        let image = Embedded { picture, smooth: sprite.smooth, tint: sprite.tint.with_alpha(1.0) };
        let known = self.images.iter().position(|known| *known == image);
        let id = format!("image{}", known.unwrap_or(self.images.len()));
        if known.is_none() {
            self.define(elements::image(&id, &image));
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

    fn grid(&mut self, grid: &Grid, placement @ Placement { place, opacity, is_crisp }: Placement) {
        if grid.source().is_some() {
            return self.tiles(grid.mosaic(place, self.layers.visible()), placement);
        }
        let pitch = grid.cell_size + grid.gap;
        if grid.cell_size <= 0.0 || pitch <= 0.0 {
            return;
        }
        let paths = elements::cells(grid);
        // Where two smooth edges meet within a pixel, the background shows between them.
        let has_seams = grid.gap <= 0.0 && paths.len() > 1 && place.is_aligned();
        let edges = markup::crisp(has_seams || is_crisp);
        let cells = place.after(Transform::new(grid.size() / -2.0, 0.0, pitch));
        let (cells, opacity) =
            (markup::transform("transform", cells), markup::opacity("opacity", opacity));
        self.line(format_args!("<g{cells}{opacity}{edges}>{}</g>", paths.concat()));
    }

    fn begin_layer(&mut self, layer: Layer) {
        let markup = self.layers.begin(layer);
        self.line(markup);
    }

    fn end_mask(&mut self) {
        self.line(self.layers.end_mask());
    }

    fn end_layer(&mut self) {
        let markup = self.layers.end();
        self.line(markup);
    }
}
