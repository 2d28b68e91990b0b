//! What the kinds that have a size and an anchor share.

use super::PlacedOutline;
use crate::collide::{Body, Hull};
use crate::scene::{Anchor, Outline};
use crate::value::{Bounds, Transform, Vec2};

#[derive(Clone, Copy)]
pub(super) struct Boxed {
    /// A tween that overshoots may take it below zero, where the shape is empty.
    pub size: Vec2,
    pub anchor: Anchor,
}

impl Boxed {
    #[inline]
    pub fn own_box(self) -> Bounds {
        let size = self.size.max(Vec2::ZERO);
        Bounds::around(self.anchor.center_of(size), size / 2.0)
    }

    pub fn bounds(self, transform: Transform) -> Option<Bounds> {
        Bounds::of_points(self.own_box().corners().map(|corner| transform.point(corner)))
    }

    #[inline]
    fn exists(self) -> bool {
        self.size.x >= 0.0 && self.size.y >= 0.0
    }

    /// Places an outline that is about the middle of the box.
    #[inline]
    pub fn around(self, outline: Outline) -> Option<PlacedOutline> {
        self.exists().then(|| PlacedOutline { outline, origin: self.anchor.center_of(self.size) })
    }

    #[inline]
    pub fn outline(self, corner: f64) -> Option<PlacedOutline> {
        let reach = self.size / 2.0;
        self.around(Outline::Rect { reach, corner: fitted(corner, reach) })
    }

    /// The point as seen from the middle of the box, if it is inside.
    pub fn locate(self, point: Vec2) -> Option<Vec2> {
        (self.exists() && self.own_box().meets(Bounds::around(point, Vec2::ZERO)))
            .then(|| point - self.anchor.center_of(self.size))
    }

    #[inline]
    pub fn body(self, corner: f64, to_world: Transform) -> Body {
        box_body(self.own_box(), corner, to_world)
    }
}

#[inline]
pub(super) fn box_body(own: Bounds, corner: f64, to_world: Transform) -> Body {
    let (corner, scale) = (fitted(corner, own.size() / 2.0), to_world.scale());
    let core = own.size() / 2.0 - Vec2::new(corner, corner);
    // Mirrored, its corners are listed from the opposite one, as they are once it turns.
    let hull = if to_world.x_axis.y == 0.0 && to_world.x_axis.x >= 0.0 {
        Hull::upright_box(core * scale, corner * scale)
    } else {
        Hull::turned(&Bounds::around(Vec2::ZERO, core).corners(), to_world, corner * scale)
    };
    Body::new(hull, own.center(), to_world)
}

/// The radius that the corners of a box of these half sides really have.
#[inline]
pub(super) fn fitted(corner: f64, reach: Vec2) -> f64 {
    corner.min(reach.x).min(reach.y).max(0.0)
}
