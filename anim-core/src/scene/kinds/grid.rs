use super::{Boxed, Form, Inked, Morphing, PlacedFigure};
use crate::collide::Body;
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Figure, Node, Prop};
use crate::value::colors::TRANSPARENT;
use crate::value::{Bounds, Cells, Color, Transform, Vec2};

/// Squares of side `cell_size`, with `gap` between neighbours and none around the whole.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    pub cells: Cells,
    pub cell_size: f64,
    pub gap: f64,
    pub palette: Vec<Color>,
}

impl Grid {
    pub fn size(&self) -> Vec2 {
        let span = |count: usize| (count as f64 * (self.cell_size + self.gap) - self.gap).max(0.0);
        Vec2::new(span(self.cells.cols()), span(self.cells.rows()))
    }

    pub fn color_of(&self, value: u8) -> Color {
        self.palette.get(usize::from(value)).or(self.palette.last()).copied().unwrap_or(TRANSPARENT)
    }

    #[inline]
    fn boxed(&self, anchor: Anchor) -> Boxed {
        Boxed { size: self.size(), anchor }
    }
}

impl Form for Grid {
    const INKED: Inked = Inked::Neither;

    fn new(ink: Color) -> Self {
        Self { cells: Cells::default(), cell_size: 10.0, gap: 0.0, palette: vec![TRANSPARENT, ink] }
    }

    fn ignores(&self, prop: Prop) -> Option<&'static str> {
        (prop == Prop::Fill).then_some("its colours are those of its `palette`")
    }

    fn own_box(&self, anchor: Anchor) -> Option<Bounds> {
        Some(self.boxed(anchor).own_box())
    }

    fn bounds(&self, anchor: Anchor, transform: Transform) -> Option<Bounds> {
        self.boxed(anchor).bounds(transform)
    }

    fn outline(&self, anchor: Anchor) -> Option<PlacedFigure> {
        self.boxed(anchor).outline(0.0)
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        self.boxed(node.anchor).locate(point).is_some()
    }

    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        Some(self.boxed(anchor).body(0.0, to_world))
    }

    fn paint(&self, outline: &Figure, marks: &mut Marks<'_, impl Painter>) {
        marks.picture(outline, |painter, placement| painter.grid(self, placement));
    }

    fn morphing(&self) -> Morphing {
        Morphing::Fade
    }
}
