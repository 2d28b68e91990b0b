use super::{Form, Inked, Morphing, PlacedFigure};
use crate::collide::{Body, Hull};
use crate::scene::marks::{ArrowParts, Heads, Marks, Painter};
use crate::scene::{Anchor, Arrow, Figure, Node, Paints, Prop};
use crate::value::math::lerp;
use crate::value::{Bounds, Color, Paint, Transform, Vec2};

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub from: Vec2,
    pub to: Vec2,
    pub arrow: Arrow,
}

impl Line {
    /// It has no inside, so with no stroke its fill can only mean its colour.
    pub fn paint_of(paints: Paints<'_>) -> &Paint {
        if paints.stroke.is_invisible() { paints.fill } else { paints.stroke }
    }
}

impl Form for Line {
    const INKED: Inked = Inked::Stroke;

    fn new(_: Color) -> Self {
        Self { from: Vec2::ZERO, to: Vec2::ZERO, arrow: Arrow::None }
    }

    fn ignores(&self, prop: Prop) -> Option<&'static str> {
        (prop == Prop::Anchor).then_some("its `pos` is the origin of its points")
    }

    fn own_box(&self, _: Anchor) -> Option<Bounds> {
        Bounds::of_points([self.from, self.to])
    }

    fn bounds(&self, _: Anchor, transform: Transform) -> Option<Bounds> {
        Bounds::of_points([self.from, self.to].map(|end| transform.point(end)))
    }

    fn outline(&self, _: Anchor) -> Option<PlacedFigure> {
        Some(PlacedFigure {
            outline: Figure::Line { from: self.from, to: self.to },
            origin: Vec2::ZERO,
        })
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        let reach = node.stroke_width.max(0.0) / 2.0;
        Figure::Line { from: self.from, to: self.to }.covers(point, None, reach)
    }

    fn body(&self, _: Anchor, to_world: Transform) -> Option<Body> {
        Some(Body::new(Hull::turned(&[self.from, self.to], to_world, 0.0), Vec2::ZERO, to_world))
    }

    fn paint(&self, _: &Figure, marks: &mut Marks<'_, impl Painter>) {
        let (node, is_dashed) = (marks.node(), marks.is_dashed());
        let drawn = marks.drawn();
        let ends = [drawn.from, drawn.to].map(|share| lerp(self.from, self.to, share));
        let skipped = (ends[0] - self.from).length();
        let heads = self.heads(node.stroke_width);
        marks.as_one_picture(is_dashed || marks.may_overlap(), |marks| {
            let parts = || ArrowParts {
                skipped,
                ..ArrowParts::straight(ends, heads, node.stroke_width, node.cap(), is_dashed)
            };
            marks.arrow(Self::paint_of(marks.paints()), parts);
        });
    }

    fn heads(&self, width: f64) -> Heads {
        Heads::of(self.arrow, width)
    }

    fn morphing(&self) -> Morphing {
        Morphing::Line
    }
}
