//! What the rest of the engine asks of a shape about its letters.

use super::{Content, Excerpt, Lettering};
use crate::scene::kinds::{as_kind, as_kind_mut};
use crate::scene::marks::Drawn;
use crate::scene::{Geometry, Kind, Node, Part, Prop, ShapeRef};
use crate::value::{Color, ColorSpace, Paint};

impl Node {
    #[inline]
    pub fn lettering(&self) -> Option<&Lettering<dyn Content>> {
        match &self.geometry {
            Geometry::Text(text) => Some(&**text),
            Geometry::Math(math) => Some(&**math),
            Geometry::Code(code) => Some(&**code),
            _ => None,
        }
    }

    pub fn lettering_mut(&mut self) -> Option<&mut Lettering<dyn Content>> {
        Some(match self.geometry.kind()? {
            Kind::Text => as_kind_mut::text(&mut self.geometry)?,
            Kind::Math => as_kind_mut::math(&mut self.geometry)?,
            _ => as_kind_mut::code(&mut self.geometry)?,
        })
    }

    #[inline]
    pub fn part(&self) -> Option<&Part> {
        as_kind::part(&self.geometry)
    }

    /// What a part was taken from.
    pub fn whole(&self) -> Option<&ShapeRef> {
        self.part()?.whole.as_ref()
    }

    #[inline]
    pub fn has_letters(&self) -> bool {
        self.lettering().is_some() || self.part().is_some()
    }

    /// The glyphs that it draws itself.
    pub fn excerpt(&self) -> Option<Excerpt> {
        let whole = self.lettering().map(|lettering| lettering.excerpt(None, self.anchor));
        whole.or_else(|| self.part()?.excerpt.clone())
    }

    /// How much of it is drawn when this much of its parent is. A part waits for its turn.
    pub fn drawn_within(&self, outer: Drawn) -> Drawn {
        let excerpt = self.part().and_then(|part| part.excerpt.as_ref());
        excerpt.map_or(outer, |it| it.piece.share_of(outer)).narrowed(self.draw_from(), self.draw)
    }

    /// The paint of a glyph that has a colour of its own.
    pub fn recolored(&self, own: Color, fill: &Paint) -> Paint {
        match self.recolor() {
            ..=0.0 => own.into(),
            1.0.. => fill.clone(),
            share => Paint::from(own).mix(fill, share, Some(ColorSpace::Oklab)),
        }
    }

    pub fn copy_line_style(&mut self, from: &Self) {
        use Prop::{Cap, Dash, DashOffset, FillRule, Join, MiterLimit};
        self.stroke_width = from.stroke_width;
        for prop in [Cap, Dash, DashOffset, FillRule, Join, MiterLimit] {
            from.sparse.value(prop).into_iter().for_each(|own| self.sparse.set(prop, own.clone()));
        }
    }
}
