//! The marks of one shape.

use super::arrow::ArrowParts;
use super::{Brush, Painter, Pen};
use crate::scene::{Arrow, Geometry, Node, Outline, Text};
use crate::value::{Paint, Transform, Vec2};

/// The `draw` at which the fill starts to show.
const FILL_STARTS: f64 = 0.7;
const GLYPHS_AT_ONCE: f64 = 3.0;
/// The width of the line that traces a glyph with no stroke.
const TRACE_IN_EMS: f64 = 0.025;

/// A shape's own values, combined with what its groups pass on.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    /// From its own space to the output.
    pub space: Transform,
    pub opacity: f64,
    pub draw: f64,
}

#[inline(always)]
pub(super) fn paint_shape(node: &Node, setting: Setting, painter: &mut impl Painter) {
    let Setting { space, opacity, draw } = setting;
    if !(opacity > 0.0 && draw > 0.0 && space.x_axis.is_finite() && space.x_axis != Vec2::ZERO) {
        return;
    }
    let placed = |origin: Vec2| {
        Some(Transform { origin: space.point(origin), ..space }).filter(|at| at.origin.is_finite())
    };
    let stroked = node.stroke_width > 0.0 && !node.stroke.is_invisible();
    let only_filled = !stroked && draw >= 1.0 && !node.fill.is_invisible();
    let brush = Brush { paint: &node.fill, space, opacity };
    // The commonest shapes come by the ten thousand, so each has a way that is compiled for it alone.
    match node.geometry {
        Geometry::Circle { radius } if only_filled && radius > 0.0 => {
            let radii = Vec2::new(radius, radius);
            let Some(place) = placed(node.anchor.center_of(radii * 2.0)) else { return };
            painter.fill(&Outline::Ellipse { radii }, place, brush);
        }
        Geometry::Rect { size, corner: 0.0 } if only_filled && size.x > 0.0 && size.y > 0.0 => {
            let Some(place) = placed(node.anchor.center_of(size)) else { return };
            painter.fill(&Outline::Rect { reach: size / 2.0, corner: 0.0 }, place, brush);
        }
        _ => {
            let Some((outline, origin)) = node.outline() else { return };
            let Some(place) = placed(origin) else { return };
            Marks { node, space, place, stroked, painter }.paint(&outline, opacity, draw);
        }
    }
}

struct Marks<'a, P> {
    node: &'a Node,
    space: Transform,
    place: Transform,
    stroked: bool,
    painter: &'a mut P,
}

impl<'a, P: Painter> Marks<'a, P> {
    #[inline(never)]
    fn paint(&mut self, outline: &Outline, opacity: f64, draw: f64) {
        let node = self.node;
        let has_inside = match node.geometry {
            Geometry::Image(_) | Geometry::Grid(_) => true,
            _ => !node.fill.is_invisible(),
        };
        let overlaps = draw < 1.0 || (self.stroked && has_inside) || node.dash.is_some();
        let is_curved_arrow =
            matches!(node.geometry, Geometry::Path { arrow, .. } if arrow != Arrow::None);
        let layered = (overlaps || is_curved_arrow) && opacity < 1.0;
        if layered {
            self.painter.begin_layer(opacity);
        }
        let opacity = if layered { 1.0 } else { opacity };
        match &node.geometry {
            &Geometry::Line { from, to, arrow } => self.line([from, to], arrow, opacity, draw),
            Geometry::Image(sprite) => {
                self.painter.image(sprite, self.place, opacity * draw);
                self.border(outline, opacity, draw);
            }
            Geometry::Grid(grid) => {
                self.painter.grid(grid, self.place, opacity * draw);
                self.border(outline, opacity, draw);
            }
            Geometry::Text(text) if draw < 1.0 => self.write(text, opacity, draw),
            _ => self.figure(outline, node.stroke_width, opacity, draw),
        }
        if layered {
            self.painter.end_layer();
        }
    }

    fn brush(&self, paint: &'a Paint, opacity: f64) -> Option<Brush<'a>> {
        let brush = Brush { paint, space: self.space, opacity };
        (opacity > 0.0 && !paint.is_invisible()).then_some(brush)
    }

    fn figure(&mut self, outline: &Outline, trace_width: f64, opacity: f64, draw: f64) {
        let filled = (1.0 - (1.0 - draw) / (1.0 - FILL_STARTS)).max(0.0);
        if let Some(brush) = self.brush(&self.node.fill, opacity * filled) {
            self.painter.fill(outline, self.place, brush);
        }
        if self.stroked {
            self.border(outline, opacity, draw);
        } else if let Some(brush) = self.brush(&self.node.fill, opacity * (1.0 - filled * filled)) {
            // The trace has gone by the end, where the shape has no stroke.
            self.stroke(outline, trace_width, brush, draw);
        }
    }

    /// Each glyph is drawn as a figure of its own, a little after the one before.
    fn write(&mut self, text: &Text, opacity: f64, draw: f64) {
        let (typeset, trace_width) = (text.typeset(), text.font_size() * TRACE_IN_EMS);
        let count = typeset.glyph_count();
        let pen_at = draw * (count as f64 - 1.0 + GLYPHS_AT_ONCE);
        let finished = ((pen_at - GLYPHS_AT_ONCE + 1.0) as usize).min(count);
        self.figure(&typeset.glyphs(0..finished), trace_width, opacity, 1.0);
        for index in finished..(pen_at.ceil() as usize).min(count) {
            let draw = ((pen_at - index as f64) / GLYPHS_AT_ONCE).min(1.0);
            self.figure(&typeset.glyphs(index..index + 1), trace_width, opacity, draw);
        }
    }

    fn border(&mut self, outline: &Outline, opacity: f64, draw: f64) {
        let node = self.node;
        let Some(brush) = self.brush(&node.stroke, opacity) else { return };
        match &node.geometry {
            &Geometry::Path { ref contour, arrow } if arrow != Arrow::None => {
                let (curve, is_opaque) = (contour.curve(), node.stroke.color().a == u8::MAX);
                let draw = draw.min(1.0);
                self.arrow(
                    &ArrowParts::curved(curve, draw, arrow, node.stroke_width, is_opaque),
                    brush,
                );
            }
            _ => self.stroke(outline, node.stroke_width, brush, draw),
        }
    }

    fn stroke(&mut self, outline: &Outline, width: f64, brush: Brush, draw: f64) {
        let pen = Pen { width, dash: self.node.dash.clone() };
        if width > 0.0 && draw < 1.0 {
            self.painter.stroke(&outline.up_to(draw), &pen, self.place, brush);
        } else if width > 0.0 {
            self.painter.stroke(outline, &pen, self.place, brush);
        }
    }

    fn line(&mut self, [from, to]: [Vec2; 2], arrow: Arrow, opacity: f64, draw: f64) {
        let node = self.node;
        let Some(brush) = self.brush(node.line_paint(), opacity) else { return };
        let tip = crate::value::math::lerp(from, to, draw);
        let parts =
            ArrowParts::straight([from, tip], arrow, node.stroke_width, node.dash.is_some());
        self.arrow(&parts, brush);
    }

    fn arrow(&mut self, parts: &ArrowParts, brush: Brush) {
        if let Some(shaft) = &parts.stroked {
            self.stroke(shaft, self.node.stroke_width, brush, 1.0);
        }
        if let Some(heads) = &parts.filled {
            self.painter.fill(heads, self.place, brush);
        }
    }
}
