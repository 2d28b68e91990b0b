use super::{Hull, TOUCH, Touch, touching};
use crate::value::{Bounds, Transform, Vec2};

/// A hull in the world.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Body {
    pub hull: Hull,
    /// The point that it turns about.
    pub pivot: Vec2,
    /// From the pivot to the hull's origin.
    pub offset: Vec2,
}

impl Body {
    /// For a hull that is already turned and scaled, about `center` of the shape's own space.
    #[inline]
    pub fn new(hull: Hull, center: Vec2, to_world: Transform) -> Self {
        Self { hull, pivot: to_world.origin, offset: to_world.vector(center) }
    }

    #[inline]
    pub fn origin(&self) -> Vec2 {
        self.pivot + self.offset
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        self.hull.bounds().shifted(self.origin()).grown(TOUCH)
    }

    /// `self` must not be a half plane.
    pub fn touching(&self, other: &Self) -> Option<Touch> {
        touching(&self.hull, &other.hull, self.origin() - other.origin())
    }
}
