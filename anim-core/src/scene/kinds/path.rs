use super::boxed::box_body;
use std::sync::Arc;

use super::{Form, Inked, Morphing, PlacedFigure};
use crate::Result;
use crate::collide::Body;
use crate::scene::marks::{ArrowParts, Heads, Marks, Painter};
use crate::scene::{Anchor, Arrow, Contour, Figure, Node, Outline, Prop};
use crate::value::{Bounds, Color, Transform, Vec2};

/// It is measured by its box, and collides by that too.
#[derive(Clone, Debug)]
pub(crate) struct Path {
    contour: Arc<Contour>,
    pub arrow: Arrow,
    /// The heads of a morph's blend, whose sizes do not follow from its stroke.
    blended_heads: Heads,
}

impl Path {
    pub fn along(contour: Contour) -> Self {
        Self::blended(contour, Heads::NONE)
    }

    pub fn blended(contour: Contour, heads: Heads) -> Self {
        Self { contour: Arc::new(contour), arrow: Arrow::None, blended_heads: heads }
    }

    pub fn svg(&self) -> String {
        self.contour.svg()
    }

    pub fn set_svg(&mut self, data: &str) -> Result<()> {
        self.contour = Arc::new(Contour::from_svg(data)?);
        Ok(())
    }

    pub fn points(&self) -> &[Vec2] {
        self.contour.points()
    }

    pub fn set_points(&mut self, points: Vec<Vec2>) {
        self.contour = Arc::new(Contour::through(points, false));
    }

    pub fn set_outline(&mut self, outline: &Outline) {
        // A bind sets it every frame.
        if self.contour.curve() != outline.curve() {
            self.contour = Arc::new(Contour::of_curve(Arc::clone(outline.curve())));
        }
    }

    fn curve(&self) -> Figure {
        Figure::Curve(Arc::clone(self.contour.curve()))
    }
}

impl Form for Path {
    const INKED: Inked = Inked::Stroke;

    fn new(_: Color) -> Self {
        Self::along(Contour::through(Vec::new(), false))
    }

    fn ignores(&self, prop: Prop) -> Option<&'static str> {
        (prop == Prop::Anchor).then_some("its `pos` is the origin of its points")
    }

    fn own_box(&self, _: Anchor) -> Option<Bounds> {
        self.contour.bounds()
    }

    fn bounds(&self, _: Anchor, transform: Transform) -> Option<Bounds> {
        Bounds::of_points(self.contour.bounds()?.corners().map(|corner| transform.point(corner)))
    }

    fn outline(&self, _: Anchor) -> Option<PlacedFigure> {
        Some(PlacedFigure { outline: self.curve(), origin: Vec2::ZERO })
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        let is_solid = self.contour.is_closed() || !node.fill.is_invisible();
        let width = if node.stroke.is_invisible() { 0.0 } else { node.stroke_width.max(0.0) };
        self.curve().covers(point, is_solid.then(|| node.fill_rule()), width / 2.0)
    }

    fn body(&self, _: Anchor, to_world: Transform) -> Option<Body> {
        Some(box_body(self.contour.bounds()?, 0.0, to_world))
    }

    fn paint(&self, outline: &Figure, marks: &mut Marks<'_, impl Painter>) {
        let heads = self.heads(marks.node().stroke_width);
        if heads == Heads::NONE {
            return marks.figure(outline);
        }
        let (node, drawn, stroke) = (marks.node(), marks.drawn(), marks.paints().stroke);
        let (curve, is_opaque) = (self.contour.curve(), stroke.color().a == u8::MAX);
        marks.as_one_picture(true, |marks| {
            marks.inside(outline, node.stroke_width, drawn);
            if marks.is_stroked() {
                marks.arrow(stroke, || ArrowParts::curved(curve, drawn, heads, is_opaque));
            }
        });
    }

    fn heads(&self, width: f64) -> Heads {
        if self.arrow == Arrow::None { self.blended_heads } else { Heads::of(self.arrow, width) }
    }

    fn morphing(&self) -> Morphing {
        Morphing::Figure
    }
}
