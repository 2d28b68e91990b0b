//! The methods of shapes and groups.

use crate::program::Context;
use crate::program::fault::or_raise;
use crate::scene::ShapeRef;
use crate::value::Vec2;

pub struct ShapeMethods<'a, 'h> {
    pub(super) shape: &'a ShapeRef,
    pub(super) cx: &'a Context<'h>,
}

impl ShapeMethods<'_, '_> {
    pub fn len(&self) -> usize {
        or_raise(self.cx.host().member_count(self.shape))
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub fn contains(&self, point: Vec2) -> bool {
        or_raise(self.cx.host().contains(self.shape, point))
    }

    pub fn point_at(&self, t: f64) -> Vec2 {
        or_raise(self.cx.host().point_at(self.shape, t))
    }
}
