use super::{Ellipse, Form, Inked, Morphing, PlacedOutline};
use crate::collide::{Body, Hull};
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Node, Outline};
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
    fn outline(&self, anchor: Anchor) -> Option<PlacedOutline> {
        self.ellipse().outline(anchor)
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        self.ellipse().contains(node, point)
    }

    #[inline]
    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        let own = self.own_box(anchor)?;
        Some(Body::new(Hull::circle(own.size().x / 2.0 * to_world.scale()), own.center(), to_world))
    }

    #[inline(always)]
    fn paint(&self, outline: &Outline, marks: &mut Marks<'_, impl Painter>) {
        marks.figure(outline);
    }

    fn morphing(&self) -> Morphing {
        Morphing::Figure
    }
}
