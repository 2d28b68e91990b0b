//! Where evaluated values are kept: in the scene for the present, and apart from it for a forecast.

use rustc_hash::FxHashSet;

use super::changes::ChangeLog;
use super::touches::{TouchCache, Version};
use crate::run::drivers::BindId;
use crate::scene::{Node, NodeId, Scene, SceneView, ShapeRef};

pub(in crate::run) trait Memo: SceneView {
    /// Whether the shape's motion and tweens are still to be applied. The caller then does that.
    fn claim(&mut self, id: NodeId) -> bool;

    fn node_mut(&mut self, id: NodeId) -> &mut Node;

    /// Whether the node holds the bind's value.
    fn holds(&self, bind: BindId) -> bool;

    fn note_held(&mut self, bind: BindId);

    /// Changes with anything that an expression can read, but for the time of a forecast.
    fn revision(&self) -> u64;

    fn handle(&mut self, id: NodeId) -> ShapeRef;

    /// With nothing in it that is out of date.
    fn touches(&mut self) -> &mut TouchCache;
}

/// When the values in the scene were evaluated.
#[derive(Clone, Default)]
pub(super) struct Stamps {
    /// The clock's epoch, by slot of the scene.
    nodes: Vec<u64>,
    /// The revision, by bind.
    binds: Vec<u64>,
}

#[inline]
fn stamp(stamps: &mut Vec<u64>, index: usize) -> &mut u64 {
    if stamps.len() <= index {
        stamps.resize(index + 1, 0);
    }
    &mut stamps[index]
}

impl Stamps {
    /// Notes that a node is evaluated in this epoch, and returns whether that is new.
    #[inline]
    pub fn claim(&mut self, id: NodeId, epoch: u64) -> bool {
        std::mem::replace(stamp(&mut self.nodes, id.index()), epoch) != epoch
    }
}

/// Keeps values in the scene itself.
pub(in crate::run) struct Present<'a> {
    pub(super) scene: &'a mut Scene,
    pub(super) stamps: &'a mut Stamps,
    pub(super) touches: &'a mut TouchCache,
    pub(super) changes: &'a ChangeLog,
    pub(super) version: Version,
}

impl SceneView for Present<'_> {
    #[inline]
    fn scene(&self) -> &Scene {
        self.scene
    }

    #[inline]
    fn node(&self, id: NodeId) -> &Node {
        &self.scene[id]
    }
}

impl Memo for Present<'_> {
    #[inline]
    fn claim(&mut self, id: NodeId) -> bool {
        self.stamps.claim(id, self.version.epoch)
    }

    #[inline]
    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.scene[id]
    }

    #[inline]
    fn holds(&self, bind: BindId) -> bool {
        self.stamps.binds.get(bind.index()) == Some(&self.version.revision)
    }

    fn note_held(&mut self, bind: BindId) {
        *stamp(&mut self.stamps.binds, bind.index()) = self.version.revision;
    }

    fn revision(&self) -> u64 {
        self.version.revision
    }

    fn handle(&mut self, id: NodeId) -> ShapeRef {
        self.scene.handle(id)
    }

    fn touches(&mut self) -> &mut TouchCache {
        self.touches.read(self.changes, self.scene);
        self.touches.expire(self.version);
        self.touches
    }
}

/// Copies of the nodes that one forecast has evaluated. It is used again for its capacity.
#[derive(Default)]
pub(super) struct Overlay {
    /// By slot of the scene, a place in `nodes` that counts only if it holds that shape.
    places: Vec<u32>,
    nodes: Vec<Copied>,
    binds: FxHashSet<BindId>,
}

struct Copied {
    id: NodeId,
    node: Node,
}

impl Overlay {
    #[inline]
    fn place_of(&self, id: NodeId) -> Option<usize> {
        let place = *self.places.get(id.index())? as usize;
        (self.nodes.get(place)?.id == id).then_some(place)
    }
}

impl Clone for Overlay {
    fn clone(&self) -> Self {
        Self::default()
    }
}

/// Cannot write to the scene, so looking ahead changes nothing.
pub(in crate::run) struct Forecast<'a> {
    scene: &'a Scene,
    overlay: &'a mut Overlay,
    present_touches: &'a TouchCache,
    touches: Option<TouchCache>,
    revision: u64,
}

impl<'a> Forecast<'a> {
    /// The cache must have read the log.
    pub(super) fn new(
        scene: &'a Scene,
        overlay: &'a mut Overlay,
        present_touches: &'a TouchCache,
        revision: u64,
    ) -> Self {
        Self { scene, overlay, present_touches, touches: None, revision }
    }
}

/// The copies share the data of texts and groups, which would then be copied when next written.
impl Drop for Forecast<'_> {
    fn drop(&mut self) {
        self.overlay.nodes.clear();
        if !self.overlay.binds.is_empty() {
            self.overlay.binds = FxHashSet::default();
        }
    }
}

impl SceneView for Forecast<'_> {
    #[inline]
    fn scene(&self) -> &Scene {
        self.scene
    }

    #[inline]
    fn node(&self, id: NodeId) -> &Node {
        self.overlay.place_of(id).map_or(&self.scene[id], |place| &self.overlay.nodes[place].node)
    }
}

impl Memo for Forecast<'_> {
    #[inline]
    fn claim(&mut self, id: NodeId) -> bool {
        self.overlay.place_of(id).is_none()
    }

    fn node_mut(&mut self, id: NodeId) -> &mut Node {
        let place = self.overlay.place_of(id).unwrap_or_else(|| {
            let Overlay { places, nodes, .. } = self.overlay;
            places.resize(places.len().max(id.index() + 1), 0);
            places[id.index()] = nodes.len() as u32;
            nodes.push(Copied { id, node: self.scene[id].clone() });
            nodes.len() - 1
        });
        &mut self.overlay.nodes[place].node
    }

    fn holds(&self, bind: BindId) -> bool {
        self.overlay.binds.contains(&bind)
    }

    fn note_held(&mut self, bind: BindId) {
        self.overlay.binds.insert(bind);
    }

    fn revision(&self) -> u64 {
        self.revision
    }

    fn handle(&mut self, id: NodeId) -> ShapeRef {
        self.scene.passing_handle(id)
    }

    fn touches(&mut self) -> &mut TouchCache {
        self.touches.get_or_insert_with(|| self.present_touches.timeless())
    }
}
