//! The form that `text`, `math` and `code` share: a box with glyphs in it.

use super::boxed::box_body;
use super::{Form, Inked, Morphing, PlacedFigure};
use crate::collide::Body;
use crate::scene::lettering::{Content, Lettering};
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Figure, Node, Prop};
use crate::value::{Bounds, Color, Transform, Vec2};

impl<C: Content + Default> Form for Lettering<C> {
    const INKED: Inked = Inked::Fill;

    fn new(_: Color) -> Self {
        Self::default()
    }

    fn ignores(&self, prop: Prop) -> Option<&'static str> {
        (prop == Prop::FontWeight && !self.has_weights())
            .then_some("its font has one weight, so give it a variable font or a `Font::family`")
    }

    fn own_box(&self, anchor: Anchor) -> Option<Bounds> {
        Some(Bounds::around(self.middle(anchor), self.size() / 2.0))
    }

    fn bounds(&self, anchor: Anchor, transform: Transform) -> Option<Bounds> {
        Bounds::of_points(self.own_box(anchor)?.corners().map(|corner| transform.point(corner)))
    }

    fn outline(&self, anchor: Anchor) -> Option<PlacedFigure> {
        let outline = self.division().piece(None).outline().clone();
        Some(PlacedFigure { outline, origin: self.middle(anchor) })
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        self.own_box(node.anchor).is_some_and(|own| own.meets(Bounds::around(point, Vec2::ZERO)))
    }

    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        Some(box_body(self.own_box(anchor)?, 0.0, to_world))
    }

    fn paint(&self, _: &Figure, marks: &mut Marks<'_, impl Painter>) {
        self.division().piece(None).paint(self.content().focus(), marks);
    }

    fn morphing(&self) -> Morphing {
        Morphing::Figure
    }
}
