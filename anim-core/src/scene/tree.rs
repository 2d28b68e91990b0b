use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::handle::Identity;
use super::kinds::{Camera, Chart, as_kind, as_kind_mut};
use super::{
    Arrangement, Channel, Font, Geometry, Group, Kind, Node, NodeId, Pointer, Prop, ShapeRef, Value,
};
use crate::limits::{MAX_NESTING, MAX_SHAPES};
use crate::value::colors::{BLACK, TRANSPARENT, WHITE};
use crate::value::{Arena, Color, ColorSpace, Vec2};
use crate::{Error, Result};

/// Everything on the canvas at one moment: what a [`Renderer`](crate::Renderer) draws.
#[derive(Clone, Debug)]
pub struct Scene {
    width: u32,
    height: u32,
    /// It goes by the declared background, so that a fade changes no new shape's colour.
    ink: Color,
    nodes: Arena<NodeId, Node>,
    /// What a freed slot reads as, so that a list of ids may outlive some of its shapes.
    freed: Box<Node>,
    top_level: Members,
    /// By parent, and never empty. They are kept here so that a shape with none pays nothing.
    members: FxHashMap<NodeId, Members>,
    /// Those of the user's that the program has named so far, and those declared with them.
    own_properties: Arc<Vec<Prop>>,
    next_serial: u64,
    shapes_on_canvas: usize,
    groups_on_canvas: usize,
    pub(crate) pointer: Pointer,
    /// `None` unless the canvas names one.
    pub(crate) color_space: Option<ColorSpace>,
    pub(crate) font: Option<Font>,
}

/// The members of a parent, oldest first. Leaving makes a hole, so that it takes constant time.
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
        let mut camera = Node::new(Geometry::Camera(Camera { zoom: 1.0, background }), 0);
        camera.pos = Vec2::from((width, height)) / 2.0;
        camera.on_canvas = true;
        let mut nodes = Arena::default();
        nodes.insert(camera);
        Self {
            width,
            height,
            ink: if background.is_dark() { WHITE } else { BLACK },
            nodes,
            freed: Box::new(Node::new(Group::default().into(), u64::MAX)),
            top_level: Members::default(),
            members: FxHashMap::default(),
            own_properties: Arc::default(),
            next_serial: 1,
            shapes_on_canvas: 0,
            groups_on_canvas: 0,
            pointer: Pointer::default(),
            color_space: None,
            font: None,
        }
    }

    /// For shapes that are made up to be drawn in another scene. No handle of that one finds a shape here.
    pub(crate) fn for_stand_ins() -> Self {
        Self { next_serial: u64::MAX / 2, ..Self::new(1, 1, TRANSPARENT) }
    }

    /// The canvas's width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The canvas's height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The canvas's background at this moment.
    pub fn background(&self) -> Color {
        as_kind::camera(&self[NodeId::CAMERA].geometry).map_or(WHITE, |camera| camera.background)
    }

    /// The number of shapes on the canvas, groups aside.
    pub fn shape_count(&self) -> usize {
        self.shapes_on_canvas
    }

    pub(crate) fn size(&self) -> Vec2 {
        Vec2::from((self.width, self.height))
    }

    pub(crate) fn note_own_property(&mut self, prop: Prop) {
        if !self.own_properties.contains(&prop) {
            Arc::make_mut(&mut self.own_properties).push(prop);
        }
    }

    /// One for each name: the built-in ones, and then the user's, which hide those.
    pub(crate) fn properties(&self) -> impl Iterator<Item = Prop> {
        let own = &self.own_properties;
        let is_free = |prop: &Prop, taken: &[Prop]| taken.iter().all(|it| it.name() != prop.name());
        let firsts = own.iter().enumerate().filter(move |&(at, prop)| is_free(prop, &own[..at]));
        let built_in = Prop::NAMED.iter().filter(move |prop| is_free(prop, own));
        built_in.chain(firsts.map(|(_, prop)| prop)).copied()
    }

    /// The colour of a shape that names none.
    pub(crate) fn ink(&self) -> Color {
        self.ink
    }

    /// What a new shape has in place of the bundled font, if the canvas names one.
    pub(crate) fn font_for(&self, kind: Kind) -> Option<Font> {
        let font = self.font.as_ref()?;
        let is_text = matches!(kind, Kind::Text | Kind::Math | Kind::Axes);
        is_text.then(|| font.clone()).or_else(|| {
            (cfg!(feature = "code") && kind == Kind::Code).then(|| Font::mono().or(font.clone()))
        })
    }

    /// The shapes that are not freed, removed ones and the camera included.
    pub(crate) fn nodes(&self) -> &Arena<NodeId, Node> {
        &self.nodes
    }

    #[cold]
    #[inline(never)]
    fn freed(&self) -> &Node {
        &self.freed
    }

    /// The members of a shape, or with `None` the shapes that have no parent.
    #[inline]
    pub(crate) fn members(&self, parent: Option<NodeId>) -> &Members {
        let Some(parent) = parent else { return &self.top_level };
        if self[parent].has_members { &self.members[&parent] } else { &NO_MEMBERS }
    }

    fn members_mut(&mut self, parent: Option<NodeId>) -> &mut Members {
        let Some(parent) = parent else { return &mut self.top_level };
        self.nodes[parent].has_members = true;
        self.members.entry(parent).or_default()
    }

    /// Among its siblings, a later one has a higher place. `None` if it was itself removed.
    #[inline]
    pub(crate) fn place(&self, id: NodeId) -> Option<u32> {
        self[id].place
    }

    /// Whether two `parts` only meet because one of the `wholes` that they were found in is a shape with
    /// members, and is in the other whole too: a card and its label, for `card hits cards`.
    pub(crate) fn is_meeting_itself(&self, wholes: [NodeId; 2], parts: [NodeId; 2]) -> bool {
        [(0, 1), (1, 0)].into_iter().any(|(own, other)| {
            let shape = &self[wholes[own]];
            shape.has_members
                && !shape.is_group()
                && self.lineage(wholes[own]).skip(1).any(|id| id == wholes[other])
                && self.lineage(parts[other]).any(|id| id == wholes[own])
        })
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
        let mut node = Node::new(Geometry::new(kind, self.ink()), 0);
        if let Some(viewport) = as_kind_mut::view(&mut node.geometry) {
            viewport.target = self.size() / 2.0;
        }
        self.insert(node)
    }

    /// The same for one that has its properties, and has never been in a scene.
    pub(crate) fn insert(&mut self, mut node: Node) -> NodeId {
        node.serial = self.next_serial;
        self.next_serial += 1;
        self.nodes.insert(node)
    }

    /// Gives up the slot of a removed shape that nothing refers to.
    pub(crate) fn free(&mut self, id: NodeId) {
        if self.nodes.remove(id).has_members {
            self.members.remove(&id);
        }
    }

    pub(crate) fn set(
        &mut self,
        id: NodeId,
        channel: impl Into<Channel>,
        value: Value,
    ) -> Result<()> {
        match (channel.into(), value) {
            (Channel { prop: Prop::Parent, .. }, Value::Parent(parent)) if id != NodeId::CAMERA => {
                let parent = parent.map(|parent| self.resolve(&parent)).transpose()?;
                self.set_parent(id, parent)
            }
            (channel, Value::Parent(Some(shape)))
                if matches!(channel.prop, Prop::Clip | Prop::Mask | Prop::Around) =>
            {
                self.resolve(&shape)?;
                self[id].set(channel, Some(shape).into())
            }
            (channel, value) => self[id].set(channel, value),
        }
    }

    pub(crate) fn handle(&mut self, id: NodeId) -> ShapeRef {
        let node = &mut self[id];
        ShapeRef::new(node.handle.upgrade().unwrap_or_else(|| {
            let identity = Arc::new(Identity { id, serial: node.serial });
            node.handle = Arc::downgrade(&identity);
            identity
        }))
    }

    /// A handle that may not keep a removed shape from being freed.
    pub(crate) fn passing_handle(&self, id: NodeId) -> ShapeRef {
        ShapeRef::new(
            self[id]
                .handle
                .upgrade()
                .unwrap_or_else(|| Arc::new(Identity { id, serial: self[id].serial })),
        )
    }

    /// A handle that never keeps the shape from being freed, for what ends with it.
    pub(crate) fn uncounted_handle(&self, id: NodeId) -> ShapeRef {
        ShapeRef::new(Arc::new(Identity { id, serial: self[id].serial }))
    }

    pub(super) fn parent_handle(&self, id: NodeId) -> Option<ShapeRef> {
        self[id].parent.map(|parent| self.passing_handle(parent))
    }

    #[inline]
    pub(crate) fn resolve(&self, shape: &ShapeRef) -> Result<NodeId> {
        match self.nodes.get(shape.id()) {
            Some(node) if node.serial == shape.serial() => Ok(shape.id()),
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
        if let Some(parent) = parent.filter(|_| members.len == 0) {
            self.members.remove(&parent);
            self[parent].has_members = false;
        } else if members.len * 2 < members.places.len() {
            let kept: Vec<NodeId> = members.iter().collect();
            members.places = kept.iter().copied().map(Some).collect();
            for (place, member) in (0..).zip(kept) {
                self[member].place = Some(place);
            }
        }
        self.set_on_canvas(id, false);
    }

    /// For two listed members of one parent.
    pub(crate) fn swap_places(&mut self, a: NodeId, b: NodeId) {
        let (parent, Some(first), Some(second)) = (self[a].parent, self[a].place, self[b].place)
        else {
            return;
        };
        self.members_mut(parent).places.swap(first as usize, second as usize);
        (self[a].place, self[b].place) = (Some(second), Some(first));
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

    fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>) -> Result<()> {
        if let Some(parent) = parent {
            if parent == NodeId::CAMERA {
                return Err(Error::program(
                    "the camera cannot be a parent; to pin a shape to the screen, write `fixed: true`",
                ));
            }
            if self.lineage(parent).any(|ancestor| ancestor == id) {
                let shape = self[id].geometry.describe();
                return Err(Error::program(format!("{shape} cannot be inside itself")));
            }
            if self.lineage(parent).count() + self.levels_of_parents(id) > MAX_NESTING {
                return Err(Error::limit(format!(
                    "parents are nested more than {MAX_NESTING} deep"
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

    fn levels_of_parents(&self, id: NodeId) -> usize {
        let below =
            self.members(Some(id)).iter().map(|member| self.levels_of_parents(member)).max();
        usize::from(self[id].is_group() || below.is_some()) + below.unwrap_or(0)
    }

    /// Panics unless the lists of members, the counts and the layouts agree with the nodes.
    pub(crate) fn validate(&self) {
        let (mut on_canvas, mut groups, mut listed) = (0, 0, 0);
        let mut in_lists = self.top_level.iter().count();
        assert_eq!(in_lists, self.top_level.len);
        for (id, node) in self.nodes.iter().filter(|(id, _)| *id != NodeId::CAMERA) {
            let members = self.members(Some(id));
            assert_eq!(members.iter().count(), members.len);
            assert_eq!(node.has_members, members.len > 0);
            in_lists += members.len;
            if let Some(place) = node.place {
                assert_eq!(self.members(node.parent).places[place as usize], Some(id));
                listed += 1;
            }
            let is_shown = node.parent.is_none_or(|parent| self[parent].on_canvas);
            assert_eq!(node.on_canvas, node.place.is_some() && is_shown);
            on_canvas += usize::from(node.on_canvas);
            groups += usize::from(node.on_canvas && node.is_group());
            if let Some(lettering) = node.lettering() {
                lettering.validate();
            }
            node.chart().into_iter().for_each(Chart::validate);
            node.arrangement().into_iter().for_each(Arrangement::validate);
        }
        assert_eq!(listed, in_lists);
        assert!(self.members.keys().all(|&parent| self[parent].has_members));
        assert_eq!((self.shapes_on_canvas, self.groups_on_canvas), (on_canvas - groups, groups));
    }
}

impl Index<NodeId> for Scene {
    type Output = Node;

    #[inline]
    fn index(&self, id: NodeId) -> &Node {
        self.nodes.get(id).unwrap_or_else(|| self.freed())
    }
}

impl IndexMut<NodeId> for Scene {
    #[inline]
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        &mut self.nodes[id]
    }
}
