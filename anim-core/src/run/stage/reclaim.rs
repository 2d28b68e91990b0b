//! Frees removed shapes that nothing refers to.
//!
//! Handles count themselves. A removed shape can be in a cycle, through a bind that keeps a scope that
//! names it or through a property such as `clip`. So the handles that only removed shapes have are discounted.

use std::any::Any;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::run::drivers::Drivers;
use crate::run::variables::{Entry, Scope, Variables};
use crate::scene::{NodeId, Scene, ShapeRef};

const LEAST_BATCH: usize = 256;
const FRAMES_BETWEEN_COLLECTIONS: u32 = 300;

#[derive(Clone, Default)]
pub(super) struct Reclaimer {
    /// Removed by name, not along with a group. Some have been added again, and some are here twice.
    removed: Vec<NodeId>,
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
        roots.retain(|&id| !scene.is_listed(id) && seen.insert(id));
        let candidates: Vec<NodeId> = roots.iter().flat_map(|&id| scene.family(id)).collect();
        let reachable = References { scene, drivers, variables }.reachable(&candidates);
        for &id in candidates.iter().filter(|id| !reachable.contains(id)) {
            drivers.clear(id, variables);
            scene.free(id);
        }
        roots.retain(|id| reachable.contains(id));
        variables.end_unreachable_binds();
        let survivors = reachable.len() + variables.bind_count();
        *self = Self { removed: roots, survivors, ..Self::default() };
    }
}

fn shapes_in(value: &dyn Any) -> &[ShapeRef] {
    let one = value.downcast_ref::<ShapeRef>().map(std::slice::from_ref);
    let maybe = || value.downcast_ref::<Option<ShapeRef>>().map(Option::as_slice);
    one.or_else(maybe)
        .or_else(|| value.downcast_ref::<Vec<ShapeRef>>().map(Vec::as_slice))
        .unwrap_or_default()
}

struct References<'a> {
    scene: &'a Scene,
    drivers: &'a Drivers,
    variables: &'a Variables,
}

impl References<'_> {
    fn scopes_of_binds(&self, id: NodeId) -> impl Iterator<Item = Scope> {
        self.drivers[id].binds().iter().map(|&bind| self.drivers.bind(bind).site.scope)
    }

    fn linked_from(&self, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.scene[id].links().filter_map(|shape| self.scene.resolve(shape).ok())
    }

    fn named_by(&self, variable: Entry<'_>) -> impl Iterator<Item = NodeId> {
        let named = variable.value.into_iter().flat_map(|value| shapes_in(&**value));
        named.filter_map(|shape| self.scene.resolve(shape).ok())
    }

    fn reachable(&self, candidates: &[NodeId]) -> FxHashSet<NodeId> {
        let mut discounted = self.handles_behind_binds(candidates);
        for linked in candidates.iter().flat_map(|&id| self.linked_from(id)) {
            *discounted.entry(linked).or_default() += 1;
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
            unvisited.extend(self.linked_from(id));
            let mut scopes: Vec<Scope> = self.scopes_of_binds(id).collect();
            while let Some(scope) = scopes.pop() {
                let unseen = self
                    .variables
                    .visible_from(scope)
                    .take_while(|entry| seen_scopes.insert(entry.scope));
                for variable in unseen {
                    scopes.extend(self.variables.scopes_of_binds_on(variable.scope));
                    unvisited.extend(self.named_by(variable));
                }
            }
        }
        reachable
    }

    /// For each shape, its handles in variables that only the binds of the candidates hold.
    fn handles_behind_binds(&self, candidates: &[NodeId]) -> FxHashMap<NodeId, usize> {
        let mut handles = FxHashMap::default();
        let holds = candidates.iter().flat_map(|&id| self.scopes_of_binds(id));
        for scope in self.variables.held_only_by(holds) {
            let named = self.variables.visible_from(scope).take(1).flat_map(|it| self.named_by(it));
            named.for_each(|id| *handles.entry(id).or_default() += 1);
        }
        handles
    }
}
