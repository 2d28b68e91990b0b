//! Where shapes are: the parent's space, the world's and the screen's.

use super::{Geometry, NodeId, Scene};
use crate::value::{Bounds, Transform, Vec2};

impl Scene {
    /// From the world to the canvas's pixels.
    pub(crate) fn view(&self) -> Transform {
        let camera = &self[NodeId::CAMERA];
        let about_center = Transform::new(self.size() / 2.0, -camera.rotation, camera.scale);
        about_center.after(Transform::new(-camera.pos, 0.0, 1.0))
    }

    /// From the canvas's pixels to the world.
    pub(crate) fn unview(&self) -> Transform {
        self.view().inverse().unwrap_or(Transform::IDENTITY)
    }

    /// From the space that a shape's properties are in to the world.
    #[inline]
    pub(crate) fn parent_to_world(&self, id: NodeId) -> Transform {
        let mut transform = Transform::IDENTITY;
        let mut pinned = self[id].fixed;
        for group in self.lineage(id).skip(1) {
            transform = self[group].transform().after(transform);
            pinned |= self[group].fixed;
        }
        if pinned { self.unview().after(transform) } else { transform }
    }

    /// From a shape's own space to the world.
    #[inline]
    pub(crate) fn to_world(&self, id: NodeId) -> Transform {
        self.parent_to_world(id).after(self[id].transform())
    }

    /// The upright box around a shape in its parent's space, stroke left out.
    pub(crate) fn bounds(&self, id: NodeId) -> Bounds {
        self.bounds_under(id, self[id].transform())
            .unwrap_or(Bounds::around(self[id].pos, Vec2::ZERO))
    }

    fn bounds_under(&self, id: NodeId, transform: Transform) -> Option<Bounds> {
        let node = &self[id];
        let around =
            |points: &[Vec2]| Bounds::of_points(points.iter().map(|&point| transform.point(point)));
        match &node.geometry {
            Geometry::Group(members) => members
                .iter()
                .filter_map(|member| {
                    self.bounds_under(member, transform.after(self[member].transform()))
                })
                .reduce(Bounds::union),
            Geometry::Circle { .. } | Geometry::Ellipse { .. } => {
                let own = node.own_box()?;
                let (radii, axis) = (own.size() / 2.0, transform.x_axis);
                let reach =
                    |along: f64, across: f64| Vec2::new(radii.x * along, radii.y * across).length();
                Some(Bounds::around(
                    transform.point(own.center()),
                    Vec2::new(reach(axis.x, axis.y), reach(axis.y, axis.x)),
                ))
            }
            Geometry::Line { from, to, .. } => around(&[*from, *to]),
            Geometry::Polygon(contour) => around(contour.points()),
            _ => around(&node.own_box()?.corners()),
        }
    }

    /// Whether a point of the world is inside a shape, or inside a member of a group.
    pub(crate) fn contains(&self, id: NodeId, point: Vec2) -> bool {
        self.family(id).into_iter().any(|id| {
            self.to_world(id)
                .inverse()
                .is_some_and(|from_world| self[id].contains(from_world.point(point)))
        })
    }
}
