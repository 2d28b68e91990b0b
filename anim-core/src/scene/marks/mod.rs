//! The marks that one shape is painted with: what the kinds draw by.

mod arrow;
mod painter;

use std::sync::Arc;

pub(crate) use arrow::{ArrowParts, Heads};
pub(crate) use painter::{Brush, Painter, Pen};

use super::{Node, Outline, Paints};
use crate::value::{Paint, Transform, Vec2};

/// The `draw` at which the fill starts to show.
const FILL_STARTS: f64 = 0.7;

/// A shape's own values, combined with what its groups pass on.
#[derive(Clone, Copy)]
pub(crate) struct Setting<'a> {
    /// From its own space to the output.
    pub space: Transform,
    pub opacity: f64,
    /// At most 1.
    pub draw: f64,
    pub paints: Paints<'a>,
}

impl Setting<'_> {
    #[inline(always)]
    pub(super) fn shows(self) -> bool {
        let axis = self.space.x_axis;
        self.opacity > 0.0 && self.draw > 0.0 && axis.is_finite() && axis != Vec2::ZERO
    }
}

pub(crate) struct Marks<'a, P> {
    node: &'a Node,
    setting: Setting<'a>,
    /// From the outline's space to the output.
    place: Transform,
    painter: &'a mut P,
}

impl<'a, P: Painter> Marks<'a, P> {
    /// For an outline whose origin is at this point of the shape's own space.
    #[inline(always)]
    pub(super) fn new(
        node: &'a Node,
        setting: Setting<'a>,
        origin: Vec2,
        painter: &'a mut P,
    ) -> Option<Self> {
        let place = Transform { origin: setting.space.point(origin), ..setting.space };
        place.origin.is_finite().then_some(Self { node, setting, place, painter })
    }

    pub fn node(&self) -> &'a Node {
        self.node
    }

    /// To be used in place of the node's own.
    #[inline(always)]
    pub fn paints(&self) -> Paints<'a> {
        self.setting.paints
    }

    pub fn draw(&self) -> f64 {
        self.setting.draw
    }

    #[inline(always)]
    pub fn is_stroked(&self) -> bool {
        self.node.stroke_width > 0.0 && !self.paints().stroke.is_invisible()
    }

    pub fn is_dashed(&self) -> bool {
        !self.node.dash().is_empty()
    }

    /// Whether its fill, its stroke and the trace of `draw` can lie on each other.
    #[inline(always)]
    pub fn may_overlap(&self) -> bool {
        self.setting.draw < 1.0
            || self.is_stroked() && (!self.paints().fill.is_invisible() || self.is_dashed())
    }

    /// Marks that overlap must fade together, or the overlap would show.
    #[inline(always)]
    pub fn as_one_picture(&mut self, overlaps: bool, paint: impl FnOnce(&mut Self)) {
        let is_layered = overlaps && self.setting.opacity < 1.0;
        if is_layered {
            self.painter.begin_layer(std::mem::replace(&mut self.setting.opacity, 1.0));
        }
        paint(self);
        if is_layered {
            self.painter.end_layer();
        }
    }

    /// All that a shape with an inside and an edge shows.
    #[inline(always)]
    pub fn figure(&mut self, outline: &Outline) {
        self.as_one_picture(
            self.may_overlap(),
            #[inline(always)]
            |marks| marks.inside_and_border(outline, marks.node.stroke_width, marks.setting.draw),
        );
    }

    /// The same for one whose inside is a picture, which is given its place and its opacity.
    pub fn picture(&mut self, outline: &Outline, paint: impl FnOnce(&mut P, Transform, f64)) {
        self.as_one_picture(self.setting.draw < 1.0 || self.is_stroked(), |marks| {
            let Setting { opacity, draw, .. } = marks.setting;
            paint(marks.painter, marks.place, opacity * draw);
            marks.border(outline, draw);
        });
    }

    #[inline(always)]
    pub fn inside_and_border(&mut self, outline: &Outline, trace_width: f64, draw: f64) {
        self.inside(outline, trace_width, draw);
        self.border(outline, draw);
    }

    /// The fill. With no stroke to show `draw` by, it is first traced with a line that fades.
    #[inline(always)]
    pub fn inside(&mut self, outline: &Outline, trace_width: f64, draw: f64) {
        let filled = (1.0 - (1.0 - draw) / (1.0 - FILL_STARTS)).max(0.0);
        if let Some(brush) = self.brush(self.paints().fill, filled) {
            self.painter.fill(outline, self.place, brush);
        }
        if let Some(brush) = self.brush(self.paints().fill, 1.0 - filled * filled)
            && !self.is_stroked()
        {
            self.stroke(outline, trace_width, brush, draw);
        }
    }

    #[inline(always)]
    fn border(&mut self, outline: &Outline, draw: f64) {
        if let Some(brush) = self.brush(self.paints().stroke, 1.0) {
            self.stroke(outline, self.node.stroke_width, brush, draw);
        }
    }

    pub fn arrow(&mut self, paint: &'a Paint, parts: impl FnOnce() -> ArrowParts) {
        let Some(brush) = self.brush(paint, 1.0) else { return };
        let parts = parts();
        if let Some(shaft) = &parts.stroked {
            self.stroke(shaft, self.node.stroke_width, brush, 1.0);
        }
        if let Some(heads) = &parts.filled {
            self.painter.fill(heads, self.place, brush);
        }
    }

    #[inline(always)]
    fn brush(&self, paint: &'a Paint, strength: f64) -> Option<Brush<'a>> {
        let brush =
            Brush { paint, space: self.setting.space, opacity: self.setting.opacity * strength };
        (brush.opacity > 0.0 && !paint.is_invisible()).then_some(brush)
    }

    #[inline(never)]
    fn stroke(&mut self, outline: &Outline, width: f64, brush: Brush, draw: f64) {
        let pen = Pen { width, dash: self.is_dashed().then(|| Arc::new(self.node.dash())) };
        if width > 0.0 && draw < 1.0 {
            self.painter.stroke(&outline.up_to(draw), &pen, self.place, brush);
        } else if width > 0.0 {
            self.painter.stroke(outline, &pen, self.place, brush);
        }
    }
}
