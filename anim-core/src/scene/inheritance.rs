//! A shape that has no `fill` or `stroke` of its own takes that of the nearest group that has.
//! Besides groups only lettering passes paint on, for its parts: a label in the colour of its card
//! could not be read.
//!
//! Nothing is copied to members, so a write to a group costs the same whatever its size.

use std::borrow::Cow;

use super::{Node, NodeId, Prop, Scene, SceneView};
use crate::value::Paint;

/// One value for the fill, and one for the stroke.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct PerPaint<T> {
    pub fill: T,
    pub stroke: T,
}

impl PerPaint<bool> {
    pub const BOTH: Self = Self { fill: true, stroke: true };
}

/// What a shape is painted with.
pub(crate) type Paints<'a> = PerPaint<&'a Paint>;

/// What a group passes on to its members.
pub(crate) type GroupPaints<'a> = PerPaint<Option<&'a Paint>>;

impl<'a> GroupPaints<'a> {
    /// What a shape with this parent is given.
    pub fn under(view: &'a impl SceneView, parent: Option<NodeId>) -> Self {
        let givers = givers(view, parent);
        Self {
            fill: givers.fill.map(|id| &view.node(id).fill),
            stroke: givers.stroke.map(|id| &view.node(id).stroke),
        }
    }

    /// What a member passes on in turn.
    pub fn through(self, member: &'a Node) -> Self {
        if member.passes_paints() { self.unless_owned(member) } else { Self::default() }
    }

    #[inline(always)]
    fn unless_owned(self, member: &'a Node) -> Self {
        Self {
            fill: if member.owns.fill { Some(&member.fill) } else { self.fill },
            stroke: if member.owns.stroke { Some(&member.stroke) } else { self.stroke },
        }
    }

    #[inline(always)]
    pub fn of(self, member: &'a Node) -> Paints<'a> {
        let Self { fill, stroke } = self.unless_owned(member);
        Paints { fill: fill.unwrap_or(&member.fill), stroke: stroke.unwrap_or(&member.stroke) }
    }

    /// The member with the paints that it shows. It still does not own those that it was given.
    pub fn applied_to(self, member: &'a Node) -> Cow<'a, Node> {
        if self == Self::default() {
            return Cow::Borrowed(member);
        }
        let Paints { fill, stroke } = self.of(member);
        Cow::Owned(Node { fill: fill.clone(), stroke: stroke.clone(), ..member.clone() })
    }
}

impl Node {
    /// Whether a group's value of this property would count in place of its own.
    #[inline]
    pub fn inherits(&self, prop: Prop) -> bool {
        match prop {
            Prop::Fill => !self.owns.fill,
            Prop::Stroke => !self.owns.stroke,
            _ => false,
        }
    }
}

/// The shape itself or the nearest of its groups, whichever first has the property of its own.
#[inline]
pub(crate) fn owner(view: &impl SceneView, id: NodeId, prop: Prop) -> Option<NodeId> {
    let scene = view.scene();
    let mut reached =
        scene.lineage(id).take_while(|&outer| outer == id || scene[outer].passes_paints());
    reached.find(|&id| !view.node(id).inherits(prop))
}

/// The groups whose paints a shape with this parent is given.
pub(super) fn givers(view: &impl SceneView, parent: Option<NodeId>) -> PerPaint<Option<NodeId>> {
    let parent = parent.filter(|&parent| view.scene()[parent].passes_paints());
    let giver = |prop| owner(view, parent?, prop);
    PerPaint { fill: giver(Prop::Fill), stroke: giver(Prop::Stroke) }
}

/// What the first member shows that would take a group's `fill` or `stroke`, or else the ink.
pub(crate) fn paint_of_members(scene: &Scene, group: NodeId, prop: Prop) -> Paint {
    let heirs =
        scene.family(group).into_iter().map(|id| &scene[id]).filter(|node| node.inherits(prop));
    let mut paints = heirs.map(|node| if prop == Prop::Fill { &node.fill } else { &node.stroke });
    paints.find(|paint| !paint.is_invisible()).cloned().unwrap_or_else(|| scene.ink().into())
}
