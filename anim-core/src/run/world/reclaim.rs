//! Frees removed shapes that nothing refers to.
//!
//! Handles count themselves. The one cycle is a removed shape whose bind keeps a scope that names
//! the shape, so handles that only such binds can reach are discounted.

use std::any::Any;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Drive, Scope, World};
use crate::scene::{NodeId, ShapeRef};

const LEAST_BATCH: usize = 256;
const FRAMES_BETWEEN_SWEEPS: u32 = 300;

#[derive(Clone, Default)]
pub(super) struct Removed {
    /// Removed by name, not along with a group. Some have been added again.
    shapes: Vec<NodeId>,
    since_last_sweep: usize,
    survivors: usize,
    frames_waited: u32,
}

fn shapes_in(value: &dyn Any) -> &[ShapeRef] {
    let one = value.downcast_ref::<ShapeRef>().map(std::slice::from_ref);
    let maybe = || value.downcast_ref::<Option<ShapeRef>>().map(Option::as_slice);
    one.or_else(maybe)
        .or_else(|| value.downcast_ref::<Vec<ShapeRef>>().map(Vec::as_slice))
        .unwrap_or_default()
}

impl World {
    pub(super) fn note_removal(&mut self, id: NodeId, count: usize) {
        if !std::mem::replace(&mut self.drives[id.index()].is_removed, true) {
            self.removed.shapes.push(id);
        }
        self.removed.since_last_sweep += count;
        if self.removed.since_last_sweep > self.removed.survivors.max(LEAST_BATCH) {
            self.reclaim();
        }
    }

    pub(super) fn reclaim_now_and_then(&mut self) {
        self.removed.frames_waited += 1;
        if self.removed.frames_waited >= FRAMES_BETWEEN_SWEEPS {
            self.reclaim();
        }
    }

    fn reclaim(&mut self) {
        let mut roots = std::mem::take(&mut self.removed.shapes);
        roots.retain(|&id| {
            self.drives[id.index()].is_removed = !self.scene.is_listed(id);
            !self.scene.is_listed(id)
        });
        let candidates: Vec<NodeId> = roots.iter().flat_map(|&id| self.scene.family(id)).collect();
        let reachable = self.reachable(&candidates);
        for &id in candidates.iter().filter(|id| !reachable.contains(id)) {
            let is_enlisted = self.drives[id.index()].is_enlisted;
            let drive = std::mem::replace(
                &mut self.drives[id.index()],
                Drive { is_enlisted, ..Drive::default() },
            );
            drive
                .rare
                .iter()
                .flat_map(|rare| &rare.binds)
                .for_each(|bind| self.variables.release(bind.site.scope));
            self.scene.free(id);
        }
        roots.retain(|id| reachable.contains(id));
        self.removed = Removed { shapes: roots, survivors: reachable.len(), ..Removed::default() };
    }

    fn scopes_of_binds(&self, id: NodeId) -> impl Iterator<Item = Scope> + '_ {
        self.drives[id.index()].rare.iter().flat_map(|rare| &rare.binds).map(|bind| bind.site.scope)
    }

    fn reachable(&self, candidates: &[NodeId]) -> FxHashSet<NodeId> {
        let discounted = self.handles_behind_binds(candidates);
        let is_named =
            |id: &NodeId| self.scene[*id].handle_count() > discounted.get(id).copied().unwrap_or(0);
        let mut unvisited: Vec<NodeId> = candidates.iter().copied().filter(is_named).collect();
        let (mut reachable, mut seen_scopes) = (FxHashSet::default(), FxHashSet::default());
        while let Some(id) = unvisited.pop() {
            if self.scene[id].on_canvas || !reachable.insert(id) {
                continue;
            }
            unvisited.extend(self.scene.members(Some(id)).iter().chain(self.scene[id].parent));
            for mut scope in self.scopes_of_binds(id) {
                while let Some(variable) =
                    self.variables.newest(scope).filter(|_| seen_scopes.insert(scope))
                {
                    let named = variable.value.iter().flat_map(|value| shapes_in(&**value));
                    unvisited.extend(named.filter_map(|shape| self.scene.resolve(shape).ok()));
                    scope = variable.outer;
                }
            }
        }
        reachable
    }

    /// For each shape, its handles in variables that only the binds of the candidates hold.
    fn handles_behind_binds(&self, candidates: &[NodeId]) -> FxHashMap<NodeId, usize> {
        let (mut holds, mut handles) = (FxHashMap::<Scope, u32>::default(), FxHashMap::default());
        for mut scope in candidates.iter().flat_map(|&id| self.scopes_of_binds(id)) {
            while let Some(variable) = self.variables.newest(scope) {
                let counted = holds.entry(scope).or_default();
                *counted += 1;
                if *counted < variable.holders {
                    break;
                }
                let named = variable.value.iter().flat_map(|value| shapes_in(&**value));
                named
                    .filter_map(|shape| self.scene.resolve(shape).ok())
                    .for_each(|id| *handles.entry(id).or_default() += 1);
                scope = variable.outer;
            }
        }
        handles
    }
}
