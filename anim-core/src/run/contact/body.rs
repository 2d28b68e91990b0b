//! The outline that each kind of shape collides by.

use crate::collide::{Hull, TOUCH, Touch, touching};
use crate::program::Edge;
use crate::scene::{Geometry, NodeId, Scene};
use crate::value::{Bounds, Vec2};

/// A hull in the world.
#[derive(Clone)]
pub(crate) struct Body {
    pub hull: Hull,
    /// The shape's `pos`.
    pub pivot: Vec2,
    /// From the pivot to the hull's origin.
    pub offset: Vec2,
}

impl Body {
    pub(super) fn of_edge(edge: Edge, canvas: Vec2) -> Self {
        let (pivot, normal) = match edge {
            Edge::Left => (Vec2::ZERO, Vec2::new(1.0, 0.0)),
            Edge::Right => (canvas, Vec2::new(-1.0, 0.0)),
            Edge::Top => (Vec2::ZERO, Vec2::new(0.0, 1.0)),
            Edge::Bottom => (canvas, Vec2::new(0.0, -1.0)),
        };
        Self { hull: Hull::half_plane(normal), pivot, offset: Vec2::ZERO }
    }

    #[inline]
    pub fn origin(&self) -> Vec2 {
        self.pivot + self.offset
    }

    #[inline]
    pub(super) fn bounds(&self) -> Bounds {
        self.hull.bounds().shifted(self.origin()).grown(TOUCH)
    }

    /// `self` must not be an edge.
    pub(super) fn touching(&self, other: &Self) -> Option<Touch> {
        touching(&self.hull, &other.hull, self.origin() - other.origin())
    }
}

/// `None` for a group, and for a polygon or path with no points.
#[inline]
pub(crate) fn body_of(scene: &Scene, id: NodeId) -> Option<Body> {
    let (node, to_world) = (&scene[id], scene.to_world(id));
    let own_box = node.own_box()?;
    let (half_size, scale) = (own_box.size() / 2.0, to_world.scale());
    let turned = |points: &[Vec2], radius| {
        Hull::polygon(points.iter().map(|&point| to_world.vector(point)).collect(), radius)
    };
    let rounded_box = |corner: f64| {
        let corner = corner.min(half_size.x).min(half_size.y).max(0.0);
        let core = half_size - Vec2::new(corner, corner);
        if to_world.x_axis.y == 0.0 {
            Hull::upright_box(core * scale, corner * scale)
        } else {
            turned(&Bounds::around(Vec2::ZERO, core).corners(), corner * scale)
        }
    };
    let (hull, center) = match &node.geometry {
        Geometry::Circle { .. } => (Hull::circle(half_size.x * scale), own_box.center()),
        Geometry::Line { from, to, .. } => (turned(&[*from, *to], 0.0), Vec2::ZERO),
        Geometry::Polygon(contour) => (turned(contour.points(), 0.0), Vec2::ZERO),
        Geometry::Rect { corner, .. } => (rounded_box(*corner), own_box.center()),
        _ => (rounded_box(0.0), own_box.center()),
    };
    Some(Body { hull, pivot: to_world.origin, offset: to_world.vector(center) })
}
