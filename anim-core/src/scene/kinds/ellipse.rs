use super::{Boxed, Form, Inked, Morphing, PlacedFigure};
use crate::collide::Body;
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Axes, Figure, Node};
use crate::value::{Bounds, Color, Transform, Vec2};

/// It collides by its box.
#[derive(Clone, Debug)]
pub(crate) struct Ellipse {
    pub size: Vec2,
}

impl Ellipse {
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn set_size(&mut self, size: Vec2, axes: Axes) {
        self.size = axes.merge(self.size, size);
    }

    #[inline]
    fn boxed(&self, anchor: Anchor) -> Boxed {
        Boxed { size: self.size, anchor }
    }
}

impl Form for Ellipse {
    const INKED: Inked = Inked::Fill;

    fn new(_: Color) -> Self {
        Self { size: Vec2::new(40.0, 20.0) }
    }

    fn own_box(&self, anchor: Anchor) -> Option<Bounds> {
        Some(self.boxed(anchor).own_box())
    }

    fn bounds(&self, anchor: Anchor, transform: Transform) -> Option<Bounds> {
        let own = self.boxed(anchor).own_box();
        let reach = transform.after(Transform::stretch(own.size() / 2.0, Vec2::ZERO)).reach();
        Some(Bounds::around(transform.point(own.center()), reach))
    }

    #[inline(always)]
    fn outline(&self, anchor: Anchor) -> Option<PlacedFigure> {
        self.boxed(anchor).around(Figure::Ellipse { radii: self.size / 2.0 })
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        let radii = self.size / 2.0;
        let is_inside = |at: Vec2| Vec2::new(at.x / radii.x, at.y / radii.y).length() <= 1.0;
        self.boxed(node.anchor).locate(point).is_some_and(is_inside)
    }

    #[inline]
    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        Some(self.boxed(anchor).body(0.0, to_world))
    }

    #[inline(always)]
    fn paint(&self, outline: &Figure, marks: &mut Marks<'_, impl Painter>) {
        marks.figure(outline);
    }

    fn morphing(&self) -> Morphing {
        Morphing::Figure
    }
}
