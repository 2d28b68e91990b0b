//! What pixels and SVG are both drawn through.

use std::sync::Arc;

use crate::scene::{Grid, Outline, Sprite};
use crate::value::{Paint, Transform};

/// Takes the marks of a picture. Each `place` maps the mark's own space to the output's pixels, is
/// finite, and has a scale above zero. Each opacity is above 0 and at most 1.
pub(crate) trait Painter {
    /// Paints the inside by the non-zero rule, taking open subpaths as closed.
    fn fill(&mut self, outline: &Outline, place: Transform, brush: Brush);

    /// Paints a band that is centred on the outline.
    fn stroke(&mut self, outline: &Outline, pen: &Pen, place: Transform, brush: Brush);

    /// Paints the sprite's current picture over a box of its size about the origin.
    fn image(&mut self, sprite: &Sprite, place: Transform, opacity: f64);

    /// Paints the cells over a box of the grid's size about the origin.
    fn grid(&mut self, grid: &Grid, place: Transform, opacity: f64);

    /// What follows, up to the matching [`Painter::end_layer`], fades as one picture.
    fn begin_layer(&mut self, opacity: f64);

    fn end_layer(&mut self);
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Brush<'a> {
    pub paint: &'a Paint,
    /// From the space that a gradient's points are in to the output's pixels.
    pub space: Transform,
    pub opacity: f64,
}

/// How an outline is stroked, in its own space. As by default in SVG, ends are cut square and
/// corners are mitred, or bevelled past [`Pen::MITER_LIMIT`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Pen {
    /// Above zero.
    pub width: f64,
    /// As SVG's `stroke-dasharray`.
    pub dash: Option<Arc<Vec<f64>>>,
}

impl Pen {
    /// The longest mitre, in widths.
    pub const MITER_LIMIT: f64 = 4.0;
}
