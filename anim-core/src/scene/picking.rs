//! Which shape shows at a point of the picture.

use std::sync::OnceLock;

use super::kinds::PlacedFigure;
use super::{GroupPaints, Node, NodeId, Scene, SceneView};
use crate::value::{Bounds, Transform, Vec2};

/// The shape that was found at a point of the picture. It may have been freed since.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Picked {
    id: NodeId,
    serial: u64,
}

impl Picked {
    pub fn new(scene: &Scene, id: NodeId) -> Self {
        Self { id, serial: scene[id].serial }
    }

    /// Whether it is this shape or in it, and still on the canvas.
    pub fn is_part_of(self, scene: &Scene, shape: NodeId) -> bool {
        let node = &scene[self.id];
        node.serial == self.serial && node.on_canvas && scene.lineage(self.id).any(|id| id == shape)
    }
}

/// The pointer over a finished frame. What is under it is worked out only if someone asks.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pointer {
    pub at: Vec2,
    pub over: OnceLock<Option<Picked>>,
}

impl Pointer {
    pub(super) fn is_over(&self, scene: &Scene, shape: NodeId) -> bool {
        let pick = || scene.topmost_at(self.at).map(|id| Picked::new(scene, id));
        self.over.get_or_init(pick).is_some_and(|picked| picked.is_part_of(scene, shape))
    }
}

impl Scene {
    /// The last shape to be drawn of those that show and contain a point of the picture.
    pub(crate) fn topmost_at(&self, point: Vec2) -> Option<NodeId> {
        topmost_at(self, point)
    }
}

/// From a parent's space to the picture.
#[derive(Clone, Copy)]
struct Spaces {
    viewed: Transform,
    /// For a member that is `fixed`.
    pinned: Transform,
}

/// [`Scene::topmost_at`], for any view.
pub(crate) fn topmost_at(view: &impl SceneView, point: Vec2) -> Option<NodeId> {
    let top = Spaces { viewed: view.view(), pinned: Transform::IDENTITY };
    let mut levels = vec![(None, view.back_to_front(None), top)];
    while let Some((parent, members, spaces)) = levels.last_mut() {
        let Some(id) = members.pop() else {
            if parent.is_some_and(|id| covers(view, id, spaces.viewed, point)) {
                return *parent;
            }
            levels.pop();
            continue;
        };
        let node = view.node(id);
        if !shows(node) || is_clipped_away(view, node, point) {
            continue;
        }
        let own = node.transform();
        let viewed = if node.fixed { spaces.pinned } else { spaces.viewed }.after(own);
        if node.has_members {
            let spaces = Spaces { viewed, pinned: spaces.pinned.after(own) };
            levels.push((Some(id), view.back_to_front(Some(id)), spaces));
        } else if covers(view, id, viewed, point) {
            return Some(id);
        }
    }
    None
}

fn shows(node: &Node) -> bool {
    node.visible && node.opacity > 0.0 && node.draw > node.draw_from().max(0.0)
}

fn is_clipped_away(view: &impl SceneView, node: &Node, point: Vec2) -> bool {
    let Some(clip) = node.clip().and_then(|clip| view.scene().resolve(&clip).ok()) else {
        return false;
    };
    let (point, mut unvisited) = (view.unview().point(point), vec![clip]);
    while let Some(id) = unvisited.pop() {
        let node = view.node(id);
        if node.is_group() {
            unvisited
                .extend(view.scene().members(Some(id)).iter().filter(|&id| view.node(id).visible));
        } else if let Some(PlacedFigure { outline, origin }) = node.geometry.outline(node.anchor)
            && let Some(to_own) = view.to_world(id).inverse()
            && outline.covers(to_own.point(point) - origin, Some(node.fill_rule()), 0.0)
        {
            return false;
        }
    }
    true
}

/// Whether a shape itself contains a point of the space that `placed` takes it to.
pub(super) fn covers(view: &impl SceneView, id: NodeId, placed: Transform, point: Vec2) -> bool {
    let node = view.node(id);
    let (Some(own), Some(inverse)) = (node.own_box(), placed.inverse()) else { return false };
    let (point, reach) = (inverse.point(point), node.stroke_width.max(0.0));
    own.meets(Bounds::around(point, Vec2::new(reach, reach))) && {
        let node = GroupPaints::under(view, node.parent).applied_to(node);
        node.geometry.contains(&node, point)
    }
}
