use super::{Ellipse, Form, Inked, Morphing, PlacedFigure};
use crate::collide::{Body, Hull};
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Figure, Node};
use crate::value::{Bounds, Color, Transform, Vec2};

#[derive(Clone, Debug)]
pub(crate) struct Circle {
    pub radius: f64,
}

impl Circle {
    #[inline]
    fn ellipse(&self) -> Ellipse {
        Ellipse { size: Vec2::new(self.radius, self.radius) * 2.0 }
    }
}

impl Form for Circle {
    const INKED: Inked = Inked::Fill;

    fn new(_: Color) -> Self {
        Self { radius: 10.0 }
    }

    fn own_box(&self, anchor: Anchor) -> Option<Bounds> {
        self.ellipse().own_box(anchor)
    }

    fn bounds(&self, anchor: Anchor, transform: Transform) -> Option<Bounds> {
        self.ellipse().bounds(anchor, transform)
    }

    #[inline(always)]
    fn outline(&self, anchor: Anchor) -> Option<PlacedFigure> {
        self.ellipse().outline(anchor)
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        self.ellipse().contains(node, point)
    }

    #[inline]
    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        let own = self.own_box(anchor)?;
        let radius = own.size().x / 2.0;
        let hull = if to_world.keeps_circles() {
            Hull::circle(radius * to_world.scale())
        } else {
            Hull::stretched(&[Vec2::ZERO; 4], radius, to_world)
        };
        Some(Body::new(hull, own.center(), to_world))
    }

    #[inline(always)]
    fn paint(&self, outline: &Figure, marks: &mut Marks<'_, impl Painter>) {
        marks.figure(outline);
    }

    fn morphing(&self) -> Morphing {
        Morphing::Figure
    }
}
