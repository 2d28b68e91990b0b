use std::sync::{Arc, Weak};

use super::handle::Identity;
use super::{Anchor, Geometry, Morph};
use crate::value::colors::TRANSPARENT;
use crate::value::{Bounds, Paint, Transform, Vec2};

/// A slot of the scene. Slots are reused in an order that can differ between clones of a run, so
/// nothing that users can see may depend on it: order by [`Node::serial`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct NodeId(pub u32);

impl NodeId {
    pub const CAMERA: Self = Self(0);

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// One shape with all its properties, each in its parent's space.
///
/// The fields keep this order so that moving, drawing and bouncing a plain shape touch few cache lines.
#[derive(Clone, Debug)]
#[repr(C, align(64))]
pub(crate) struct Node {
    pub pos: Vec2,
    pub geometry: Geometry,
    pub z: f64,
    pub rotation: f64,
    /// The camera's `zoom`.
    pub scale: f64,
    pub opacity: f64,
    pub draw: f64,
    pub fill: Paint,
    pub stroke: Paint,
    /// Drawn in place of the shape's own outline and style.
    pub morph: Option<Box<Morph>>,
    pub anchor: Anchor,
    pub visible: bool,
    pub fixed: bool,
    pub on_canvas: bool,
    pub stroke_width: f64,
    /// Lengths of dashes and gaps in turn; none is negative, and some are not zero.
    pub dash: Option<Arc<Vec<f64>>>,
    pub value: f64,
    /// Where its parent lists it, unless it was itself removed.
    pub(super) place: Option<u32>,
    pub(super) handle: Weak<Identity>,
    pub(super) physics: [CacheLine; 0],
    pub velocity: Vec2,
    pub acceleration: Vec2,
    pub restitution: f64,
    pub mass: f64,
    /// Counts up in the order that shapes are declared, and is never reused.
    pub serial: u64,
    pub parent: Option<NodeId>,
}

/// An empty array of these aligns the next field to a cache line.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub(super) struct CacheLine;

impl Node {
    pub(super) fn new(geometry: Geometry, serial: u64) -> Self {
        Self {
            geometry,
            pos: Vec2::ZERO,
            rotation: 0.0,
            scale: 1.0,
            opacity: 1.0,
            z: 0.0,
            fill: TRANSPARENT.into(),
            stroke: TRANSPARENT.into(),
            stroke_width: 2.0,
            dash: None,
            draw: 1.0,
            anchor: Anchor::Center,
            visible: true,
            fixed: false,
            morph: None,
            physics: [],
            velocity: Vec2::ZERO,
            acceleration: Vec2::ZERO,
            restitution: 1.0,
            mass: 1.0,
            value: 0.0,
            serial,
            on_canvas: false,
            parent: None,
            place: None,
            handle: Weak::new(),
        }
    }

    /// From its own space to its parent's.
    #[inline]
    pub fn transform(&self) -> Transform {
        Transform::new(self.pos, self.rotation, self.scale)
    }

    /// Its box in its own space, anchor applied and stroke left out. `None` for a group, and for a
    /// polygon or path with no points.
    #[inline]
    pub fn own_box(&self) -> Option<Bounds> {
        let size = match &self.geometry {
            Geometry::Circle { radius } => Vec2::new(*radius, *radius) * 2.0,
            Geometry::Ellipse { size } | Geometry::Rect { size, .. } => *size,
            Geometry::Text(text) => text.size(),
            Geometry::Image(sprite) => sprite.size(),
            Geometry::Grid(grid) => grid.size(),
            Geometry::Line { from, to, .. } => return Bounds::of_points([*from, *to]),
            Geometry::Polygon(contour) | Geometry::Path { contour, .. } => return contour.bounds(),
            Geometry::Group(_) | Geometry::Camera => return None,
        };
        // A tween that overshoots may take a size below zero, where the shape is empty.
        let size = size.max(Vec2::ZERO);
        Some(Bounds::around(self.anchor.center_of(size), size / 2.0))
    }

    pub fn is_group(&self) -> bool {
        matches!(self.geometry, Geometry::Group(_))
    }

    /// How many [`ShapeRef`](super::ShapeRef)s refer to it.
    pub fn handle_count(&self) -> usize {
        self.handle.strong_count()
    }
}
