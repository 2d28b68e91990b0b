use super::Node;
use crate::value::{Bounds, Vec2};

impl Node {
    /// Whether a point of its own space is inside it.
    pub fn contains(&self, point: Vec2) -> bool {
        self.own_box().is_some_and(|own| own.meets(Bounds::around(point, Vec2::ZERO)))
    }

    /// The point `t` of the way along its outline by arc length, in its own space.
    pub fn point_at(&self, _t: f64) -> Option<Vec2> {
        None
    }
}
