use super::boxed::fitted;
use super::{Boxed, Form, Inked, Morphing, PlacedFigure};
use crate::collide::Body;
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Axes, Figure, Node};
use crate::value::{Bounds, Color, Transform, Vec2};

#[derive(Clone, Debug)]
pub(crate) struct Rect {
    pub size: Vec2,
    pub corner: f64,
}

impl Rect {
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

impl Form for Rect {
    const INKED: Inked = Inked::Fill;

    fn new(_: Color) -> Self {
        Self { size: Vec2::new(20.0, 20.0), corner: 0.0 }
    }

    fn own_box(&self, anchor: Anchor) -> Option<Bounds> {
        Some(self.boxed(anchor).own_box())
    }

    fn bounds(&self, anchor: Anchor, transform: Transform) -> Option<Bounds> {
        self.boxed(anchor).bounds(transform)
    }

    #[inline(always)]
    fn outline(&self, anchor: Anchor) -> Option<PlacedFigure> {
        self.boxed(anchor).outline(self.corner)
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        let (reach, corner) = (self.size / 2.0, fitted(self.corner, self.size / 2.0));
        self.boxed(node.anchor).locate(point).is_some_and(|at| {
            let past = Vec2::new(at.x.abs() + corner, at.y.abs() + corner) - reach;
            corner == 0.0 || past.max(Vec2::ZERO).length() <= corner
        })
    }

    #[inline]
    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        Some(self.boxed(anchor).body(self.corner, to_world))
    }

    #[inline(always)]
    fn paint(&self, outline: &Figure, marks: &mut Marks<'_, impl Painter>) {
        marks.figure(outline);
    }

    fn morphing(&self) -> Morphing {
        Morphing::Figure
    }
}
