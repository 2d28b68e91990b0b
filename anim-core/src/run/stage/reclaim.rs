//! Frees removed shapes that nothing refers to.
//!
//! Handles count themselves. A removed shape can be in a cycle: through a property such as `clip`, or
//! through a bind whose scope or closure has it. So the handles that only removed shapes have are discounted.

use std::any::Any;
use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::{Captures, Claim};
use crate::run::drivers::Drivers;
use crate::run::variables::{Scope, Variables};
use crate::scene::tally::{Tallied, handles_in};
use crate::scene::{NodeId, Scene};

const LEAST_BATCH: usize = 256;
const FRAMES_BETWEEN_COLLECTIONS: u32 = 300;

#[derive(Clone, Default)]
pub(super) struct Reclaimer {
    /// Removed by name, not along with a group. Some have been added again, and some are here twice.
    removed: Vec<NodeId>,
    /// How many of those, at the start, have outlived a collection.
    old: usize,
    since_collection: usize,
    survivors: usize,
    frames_waited: u32,
}

impl Reclaimer {
    /// Notes a removal that took this many shapes off the canvas.
    pub fn is_due_after_removal(&mut self, id: NodeId, count: usize) -> bool {
        self.removed.push(id);
        self.since_collection += count;
        self.since_collection > self.survivors.max(LEAST_BATCH)
    }

    pub fn is_due_after_frame(&mut self) -> bool {
        self.frames_waited += 1;
        self.frames_waited >= FRAMES_BETWEEN_COLLECTIONS
    }

    pub fn collect(&mut self, scene: &mut Scene, drivers: &mut Drivers, variables: &mut Variables) {
        let (mut roots, mut seen) = (std::mem::take(&mut self.removed), FxHashSet::default());
        // To look into a value takes as long as it is large, so the old ones wait for their frame.
        let is_full = self.frames_waited >= FRAMES_BETWEEN_COLLECTIONS;
        let mut young = roots.split_off(if is_full { 0 } else { self.old });
        for some in [&mut roots, &mut young] {
            some.retain(|&id| !scene.is_listed(id) && seen.insert(id));
        }
        let family = |&id: &NodeId| scene.family(id);
        let mut candidates: Vec<NodeId> = young.iter().flat_map(family).collect();
        let references = References::of(&candidates, scene, drivers, variables);
        candidates.extend(roots.iter().flat_map(family));
        roots.extend(young);
        let reachable = references.reachable(&candidates);
        for &id in candidates.iter().filter(|id| !reachable.contains(id)) {
            drivers.clear(id, variables);
            scene.free(id);
        }
        roots.retain(|id| reachable.contains(id));
        variables.end_unreachable_binds();
        let survivors = reachable.len() + variables.bind_count();
        let frames_waited = if is_full { 0 } else { self.frames_waited };
        *self = Self {
            old: roots.len(),
            removed: roots,
            since_collection: 0,
            survivors,
            frames_waited,
        };
    }
}

/// Something that has handles, and that only removed shapes can reach.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder {
    Shape(NodeId),
    /// Of variables, which may share one.
    Value(*const ()),
    Captures(*const Captures),
}

struct References<'a> {
    scene: &'a Scene,
    drivers: &'a Drivers,
    variables: &'a Variables,
    /// A shape is here once for each handle.
    handles: FxHashMap<Holder, Vec<NodeId>>,
}

impl<'a> References<'a> {
    fn of(
        candidates: &[NodeId],
        scene: &'a Scene,
        drivers: &'a Drivers,
        variables: &'a Variables,
    ) -> Self {
        let mut all = Self { scene, drivers, variables, handles: FxHashMap::default() };
        for &id in candidates {
            let links = scene[id].links().filter_map(|shape| scene.resolve(shape).ok());
            let own_links = scene[id].own_links().filter_map(|handle| handle.shape_in(scene));
            all.add(Holder::Shape(id), links.chain(own_links).collect());
        }
        let holds = candidates.iter().flat_map(|&id| all.scopes_of_binds(id));
        let scopes = variables.held_only_by(holds).into_iter();
        let values = scopes.filter_map(|scope| variables.visible_from(scope).next()?.value);
        let shapes = |handles: &[Tallied]| {
            Vec::from_iter(handles.iter().filter_map(|handle| handle.shape_in(scene)))
        };
        let mut claims = Vec::new();
        for value in values {
            match value.downcast_ref() {
                Some(claim) => claims.push(claim),
                None => all.add(holder_of(&**value), shapes(&handles_in(&**value))),
            }
        }
        for captures in only_claimed_by(&claims) {
            all.add(Holder::Captures(Rc::as_ptr(&captures)), shapes(&captures.handles()));
        }
        all
    }

    fn add(&mut self, holder: Holder, shapes: Vec<NodeId>) {
        if !shapes.is_empty() {
            self.handles.insert(holder, shapes);
        }
    }

    fn scopes_of_binds(&self, id: NodeId) -> impl Iterator<Item = Scope> + use<'a> {
        let drivers = self.drivers;
        drivers[id].binds().iter().map(|&bind| drivers.bind(bind).site.scope)
    }

    fn reachable(mut self, candidates: &[NodeId]) -> FxHashSet<NodeId> {
        let mut discounted = FxHashMap::<NodeId, usize>::default();
        for &held in self.handles.values().flatten() {
            *discounted.entry(held).or_default() += 1;
        }
        let is_named =
            |id: &NodeId| self.scene[*id].handle_count() > discounted.get(id).copied().unwrap_or(0);
        let mut unvisited: Vec<NodeId> = candidates.iter().copied().filter(is_named).collect();
        let (mut reachable, mut seen_scopes) = (FxHashSet::default(), FxHashSet::default());
        while let Some(id) = unvisited.pop() {
            if self.scene[id].on_canvas || !reachable.insert(id) {
                continue;
            }
            unvisited.extend(self.scene.members(Some(id)).iter().chain(self.scene[id].parent));
            unvisited.extend(self.handles.remove(&Holder::Shape(id)).unwrap_or_default());
            let mut scopes: Vec<Scope> = self.scopes_of_binds(id).collect();
            while let Some(scope) = scopes.pop() {
                let unseen = self
                    .variables
                    .visible_from(scope)
                    .take_while(|entry| seen_scopes.insert(entry.scope));
                for variable in unseen {
                    scopes.extend(self.variables.scopes_of_binds_on(variable.scope));
                    let holder = variable.value.map(|value| holder_of(&**value));
                    let held = holder.and_then(|holder| self.handles.remove(&holder));
                    unvisited.extend(held.unwrap_or_default());
                }
            }
        }
        reachable
    }
}

fn holder_of(value: &dyn Any) -> Holder {
    match value.downcast_ref() {
        Some(Claim(captures)) => Holder::Captures(captures.as_ptr()),
        None => Holder::Value(std::ptr::from_ref(value).cast()),
    }
}

/// The captures that no command can reach, and no bind but those with these claims.
fn only_claimed_by(claims: &[&Claim]) -> Vec<Rc<Captures>> {
    let (mut binds, mut expressions) = (FxHashMap::default(), FxHashMap::default());
    let is_last = |count: &mut usize, of: usize| {
        *count += 1;
        *count == of
    };
    let all = claims.iter().map(|claim| &claim.0);
    let all =
        all.filter(|it| is_last(binds.entry(Rc::as_ptr(it)).or_default(), Rc::strong_count(it)));
    let all =
        all.filter(|it| is_last(expressions.entry(it.as_ptr()).or_default(), it.strong_count()));
    all.filter_map(|captures| captures.upgrade()).collect()
}
