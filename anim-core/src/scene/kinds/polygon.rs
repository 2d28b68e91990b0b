use std::sync::Arc;

use super::{Form, Inked, Morphing, PlacedFigure};
use crate::collide::{Body, Hull};
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Contour, Figure, Node, Prop};
use crate::value::{Bounds, Color, Transform, Vec2};

#[derive(Clone, Debug)]
pub(crate) struct Polygon {
    contour: Arc<Contour>,
}

impl Polygon {
    pub fn through(points: Vec<Vec2>) -> Self {
        Self { contour: Arc::new(Contour::through(points, true)) }
    }

    pub fn points(&self) -> &[Vec2] {
        self.contour.points()
    }

    pub fn set_points(&mut self, points: Vec<Vec2>) {
        *self = Self::through(points);
    }

    fn curve(&self) -> Figure {
        Figure::Curve(Arc::clone(self.contour.curve()))
    }
}

impl Form for Polygon {
    const INKED: Inked = Inked::Fill;

    fn new(_: Color) -> Self {
        Self::through(Vec::new())
    }

    fn ignores(&self, prop: Prop) -> Option<&'static str> {
        (prop == Prop::Anchor).then_some("its `pos` is the origin of its points")
    }

    fn own_box(&self, _: Anchor) -> Option<Bounds> {
        self.contour.bounds()
    }

    fn bounds(&self, _: Anchor, transform: Transform) -> Option<Bounds> {
        Bounds::of_points(self.points().iter().map(|&point| transform.point(point)))
    }

    fn outline(&self, _: Anchor) -> Option<PlacedFigure> {
        Some(PlacedFigure { outline: self.curve(), origin: Vec2::ZERO })
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        self.contour.bounds().is_some_and(|own| own.meets(Bounds::around(point, Vec2::ZERO)))
            && self.curve().covers(point, Some(node.fill_rule()), 0.0)
    }

    fn body(&self, _: Anchor, to_world: Transform) -> Option<Body> {
        self.contour.bounds()?;
        Some(Body::new(Hull::turned(self.points(), to_world, 0.0), Vec2::ZERO, to_world))
    }

    fn paint(&self, outline: &Figure, marks: &mut Marks<'_, impl Painter>) {
        marks.figure(outline);
    }

    fn morphing(&self) -> Morphing {
        Morphing::Figure
    }
}
