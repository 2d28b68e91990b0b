use std::ops::{Index, IndexMut};
use std::sync::Arc;

use super::handle::Identity;
use super::{Geometry, Kind, Node, NodeId, ShapeRef};
use crate::limits::{MAX_NESTING, MAX_SHAPES};
use crate::value::colors::{BLACK, WHITE};
use crate::value::{Color, LongVec, Vec2, prefetch, prefetch_at, prefetch_counted};
use crate::{Error, Result};

/// Everything on the canvas at one moment: what a [`Renderer`](crate::Renderer) draws.
#[derive(Clone, Debug)]
pub struct Scene {
    width: u32,
    height: u32,
    background: Color,
    nodes: LongVec<Node>,
    free: Vec<NodeId>,
    top_level: Members,
    next_serial: u64,
    shapes_on_canvas: usize,
    groups_on_canvas: usize,
}

/// The members of a group, oldest first. Leaving makes a hole, so that it takes constant time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Members {
    places: Vec<Option<NodeId>>,
    len: usize,
}

impl Members {
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = NodeId> + '_ {
        self.places.iter().flatten().copied()
    }

    pub fn len(&self) -> usize {
        self.len
    }
}

static NO_MEMBERS: Members = Members { places: Vec::new(), len: 0 };

impl Scene {
    pub(crate) fn new(width: u32, height: u32, background: Color) -> Self {
        let mut camera = Node::new(Geometry::Camera, 0);
        camera.pos = Vec2::from((width, height)) / 2.0;
        camera.on_canvas = true;
        Self {
            width,
            height,
            background,
            nodes: LongVec::from_iter([camera]),
            free: Vec::new(),
            top_level: Members::default(),
            next_serial: 1,
            shapes_on_canvas: 0,
            groups_on_canvas: 0,
        }
    }

    /// The canvas's width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The canvas's height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The canvas's background.
    pub fn background(&self) -> Color {
        self.background
    }

    /// The number of shapes on the canvas, groups aside.
    pub fn shape_count(&self) -> usize {
        self.shapes_on_canvas
    }

    pub(crate) fn size(&self) -> Vec2 {
        Vec2::from((self.width, self.height))
    }

    /// The colour of a shape that names none.
    pub(crate) fn ink(&self) -> Color {
        if self.background.is_dark() { WHITE } else { BLACK }
    }

    #[inline]
    pub(crate) fn prefetch_physics(&self, id: NodeId) {
        self.nodes.get(id.index()).into_iter().for_each(|node| prefetch_at(&node.velocity.x));
    }

    #[inline]
    pub(crate) fn prefetch(&self, id: NodeId) {
        prefetch(&self.nodes, id.index());
    }

    #[inline]
    pub(crate) fn prefetch_handle(&self, id: NodeId) {
        prefetch_counted(self[id].handle.as_ptr());
    }

    /// By slot, for a pass over many.
    #[inline]
    pub(crate) fn nodes_mut(&mut self) -> &mut [Node] {
        &mut self.nodes
    }

    pub(crate) fn slot_count(&self) -> usize {
        self.nodes.len()
    }

    pub(crate) fn slots_in_use(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    /// The members of a group, or with `None` the shapes that have no parent.
    pub(crate) fn members(&self, group: Option<NodeId>) -> &Members {
        match group.map(|group| &self[group].geometry) {
            None => &self.top_level,
            Some(Geometry::Group(members)) => members,
            Some(_) => &NO_MEMBERS,
        }
    }

    fn members_mut(&mut self, group: Option<NodeId>) -> &mut Members {
        match group.map(|group| &mut self.nodes[group.index()].geometry) {
            Some(Geometry::Group(members)) => members,
            _ => &mut self.top_level,
        }
    }

    /// A shape, then the groups that it is in, from the inside out.
    #[inline]
    pub(crate) fn lineage(&self, id: NodeId) -> impl Iterator<Item = NodeId> + '_ {
        std::iter::successors(Some(id), |&id| self[id].parent)
    }

    /// A shape and all that is in it, each group before its members.
    pub(crate) fn family(&self, id: NodeId) -> smallvec::SmallVec<[NodeId; 4]> {
        let mut family = smallvec::smallvec![id];
        let mut next = 0;
        while let Some(&id) = family.get(next) {
            family.extend(self.members(Some(id)).iter());
            next += 1;
        }
        family
    }

    /// Makes a shape that is not on the canvas yet, and has no paint.
    pub(crate) fn create(&mut self, kind: Kind) -> NodeId {
        let node = Node::new(Geometry::new(kind, self.ink()), self.next_serial);
        self.next_serial += 1;
        if let Some(id) = self.free.pop() {
            self[id] = node;
            return id;
        }
        self.nodes.push(node);
        NodeId(self.nodes.len() as u32 - 1)
    }

    /// Gives up the slot of a removed shape that nothing refers to.
    pub(crate) fn free(&mut self, id: NodeId) {
        self[id] = Node::new(Geometry::Circle { radius: 0.0 }, u64::MAX);
        self.free.push(id);
    }

    pub(crate) fn handle(&mut self, id: NodeId) -> ShapeRef {
        let node = &mut self[id];
        ShapeRef(node.handle.upgrade().unwrap_or_else(|| {
            let identity = Arc::new(Identity { id, serial: node.serial });
            node.handle = Arc::downgrade(&identity);
            identity
        }))
    }

    /// A handle that may not keep a removed shape from being freed.
    pub(crate) fn passing_handle(&self, id: NodeId) -> ShapeRef {
        ShapeRef(
            self[id]
                .handle
                .upgrade()
                .unwrap_or_else(|| Arc::new(Identity { id, serial: self[id].serial })),
        )
    }

    #[inline]
    pub(crate) fn resolve(&self, shape: &ShapeRef) -> Result<NodeId> {
        match self.nodes.get(shape.id().index()) {
            Some(node) if node.serial == shape.0.serial => Ok(shape.id()),
            _ => Err(Error::program("this shape belongs to another run")),
        }
    }

    /// Whether its parent lists it. A listed shape is off the canvas only if its group is.
    pub(crate) fn is_listed(&self, id: NodeId) -> bool {
        self[id].place.is_some()
    }

    /// Lists an unlisted shape above its siblings.
    pub(crate) fn attach(&mut self, id: NodeId) -> Result<()> {
        let parent = self[id].parent;
        let members = self.members_mut(parent);
        members.places.push(Some(id));
        members.len += 1;
        self[id].place = Some(members.places.len() as u32 - 1);
        self.set_on_canvas(id, parent.is_none_or(|parent| self[parent].on_canvas));
        if self.shapes_on_canvas + self.groups_on_canvas > MAX_SHAPES {
            return Err(Error::limit(format!(
                "there are more than {MAX_SHAPES} shapes on the canvas; `remove` those that are done"
            )));
        }
        Ok(())
    }

    pub(crate) fn detach(&mut self, id: NodeId) {
        let Some(place) = self[id].place.take() else { return };
        let parent = self[id].parent;
        let members = self.members_mut(parent);
        members.places[place as usize] = None;
        members.len -= 1;
        if members.len * 2 < members.places.len() {
            let kept: Vec<NodeId> = members.iter().collect();
            members.places = kept.iter().copied().map(Some).collect();
            for (place, member) in (0..).zip(kept) {
                self[member].place = Some(place);
            }
        }
        self.set_on_canvas(id, false);
    }

    fn set_on_canvas(&mut self, id: NodeId, on_canvas: bool) {
        if self[id].on_canvas == on_canvas {
            return;
        }
        for id in self.family(id) {
            self[id].on_canvas = on_canvas;
            let count = if self[id].is_group() {
                &mut self.groups_on_canvas
            } else {
                &mut self.shapes_on_canvas
            };
            *count = if on_canvas { *count + 1 } else { *count - 1 };
        }
    }

    pub(super) fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>) -> Result<()> {
        if let Some(parent) = parent {
            if !self[parent].is_group() {
                return Err(Error::program(format!(
                    "a parent must be a group, but this is {}",
                    self[parent].geometry.describe()
                )));
            }
            if self.lineage(parent).any(|ancestor| ancestor == id) {
                return Err(Error::program("a group cannot be inside itself"));
            }
            if self.lineage(parent).count() + self.levels_of_groups(id) > MAX_NESTING {
                return Err(Error::limit(format!(
                    "groups are nested more than {MAX_NESTING} deep"
                )));
            }
        }
        let relist = self.is_listed(id) && self[id].parent != parent;
        if relist {
            self.detach(id);
        }
        self[id].parent = parent;
        if relist { self.attach(id) } else { Ok(()) }
    }

    fn levels_of_groups(&self, id: NodeId) -> usize {
        let below = self.members(Some(id)).iter().map(|member| self.levels_of_groups(member)).max();
        usize::from(self[id].is_group()) + below.unwrap_or(0)
    }
}

impl Index<NodeId> for Scene {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id.index()]
    }
}

impl IndexMut<NodeId> for Scene {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}
