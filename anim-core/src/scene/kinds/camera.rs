use super::{Form, Inked, Morphing, PlacedFigure};
use crate::collide::Body;
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Figure, Node};
use crate::value::colors::WHITE;
use crate::value::{Bounds, Color, Transform, Vec2};

/// The view. It has a node so that it can be moved, tweened and bound, but cannot be declared.
#[derive(Clone, Debug)]
pub(crate) struct Camera {
    pub zoom: f64,
    pub background: Color,
}

impl Form for Camera {
    const INKED: Inked = Inked::Neither;

    fn new(_: Color) -> Self {
        Self { zoom: 1.0, background: WHITE }
    }

    fn own_box(&self, _: Anchor) -> Option<Bounds> {
        None
    }

    fn bounds(&self, _: Anchor, _: Transform) -> Option<Bounds> {
        None
    }

    fn outline(&self, _: Anchor) -> Option<PlacedFigure> {
        None
    }

    fn contains(&self, _: &Node, _: Vec2) -> bool {
        false
    }

    fn body(&self, _: Anchor, _: Transform) -> Option<Body> {
        None
    }

    fn paint(&self, _: &Figure, _: &mut Marks<'_, impl Painter>) {}

    fn morphing(&self) -> Morphing {
        Morphing::Fade
    }
}
