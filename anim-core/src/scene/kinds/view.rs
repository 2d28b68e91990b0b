use super::{Form, Inked, Morphing, PlacedFigure, Rect};
use crate::collide::Body;
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Axes, Figure, Node};
use crate::value::{Bounds, Color, Transform, Vec2};

/// A box that shows the world. It paints only its border: the rest takes the whole scene.
#[derive(Clone, Debug)]
pub(crate) struct Viewport {
    size: Vec2,
    pub corner: f64,
    pub target: Vec2,
    pub zoom: f64,
}

impl Viewport {
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn set_size(&mut self, size: Vec2, axes: Axes) {
        self.size = axes.merge(self.size, size);
    }

    /// From the world to its own space.
    pub fn lens(&self, anchor: Anchor) -> Transform {
        Transform::new(anchor.center_of(self.size), 0.0, self.zoom)
            .after(Transform::shift(-self.target))
    }

    fn rect(&self) -> Rect {
        Rect { size: self.size, corner: self.corner }
    }
}

impl Form for Viewport {
    const INKED: Inked = Inked::Neither;

    fn new(_: Color) -> Self {
        Self { size: Vec2::new(160.0, 120.0), corner: 0.0, target: Vec2::ZERO, zoom: 1.0 }
    }

    fn own_box(&self, anchor: Anchor) -> Option<Bounds> {
        self.rect().own_box(anchor)
    }

    fn bounds(&self, anchor: Anchor, transform: Transform) -> Option<Bounds> {
        self.rect().bounds(anchor, transform)
    }

    fn outline(&self, anchor: Anchor) -> Option<PlacedFigure> {
        self.rect().outline(anchor)
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        self.rect().contains(node, point)
    }

    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        self.rect().body(anchor, to_world)
    }

    fn paint(&self, outline: &Figure, marks: &mut Marks<'_, impl Painter>) {
        marks.border(outline, marks.drawn());
    }

    fn morphing(&self) -> Morphing {
        Morphing::Fade
    }
}
