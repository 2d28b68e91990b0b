//! The binds of variables and of their parts. The stage evaluates them, since they can read anything.
//!
//! A bind holds its scope, in which is its own variable. So holds alone never free a bound variable,
//! and those that nothing else can reach are looked for from time to time.

use std::any::TypeId;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::part_index::PartIndex;
use super::tweens::{Path, path_of};
use super::{Scope, Variables, lent_out};
use crate::program::{Expr, PartType, Slot, Step, StepKey, Stored};
use crate::run::hit::Hit;
use crate::scene::Axes;
use crate::value::{Arena, Moment, Vec2, arena_key};
use crate::{Location, Result};

const LEAST_BATCH: usize = 64;

arena_key! {
    pub(in crate::run) struct VariableBindId;
}

pub(in crate::run) type VariableBindIds = SmallVec<[VariableBindId; 2]>;

#[derive(Clone)]
pub(in crate::run) struct VariableBind {
    pub variable: Scope,
    pub slot: Slot,
    pub value: Expr<Stored>,
    pub part_type: PartType,
    pub location: Location,
    /// It holds this.
    pub scope: Scope,
    pub hit: Option<Rc<Hit>>,
    /// The time and the stage's revision for which the variable has its value.
    pub held_for: Option<(Moment, u64)>,
}

impl VariableBind {
    /// The other half, if it is of a vector and `taken` leads to one half of that.
    fn without(self, taken: &[StepKey]) -> Option<Self> {
        fn half<const IS_X: bool>(vector: Stored) -> Stored {
            let vector = vector.downcast_ref::<Vec2>().copied().unwrap_or_default();
            Rc::new(if IS_X { vector.x } else { vector.y })
        }
        let (axis, value) = match taken.get(self.slot.path.len()..)? {
            _ if self.part_type.id != TypeId::of::<Vec2>() => return None,
            [StepKey::Field("x")] => (Axes::Y, self.value.map(half::<false>)),
            [StepKey::Field("y")] => (Axes::X, self.value.map(half::<true>)),
            _ => return None,
        };
        Some(Self { slot: self.slot.half(axis), value, part_type: PartType::of::<f64>(), ..self })
    }
}

#[derive(Clone, Default)]
pub(super) struct Binds {
    all: Arena<VariableBindId, VariableBind>,
    by_variable: FxHashMap<Scope, Bound>,
    /// How many the last collection left.
    survivors: usize,
}

#[derive(Clone, Default)]
struct Bound {
    by_path: PartIndex,
    /// The part that an assignment is about to write.
    assigned: Option<Path>,
}

impl Variables {
    #[inline]
    pub fn has_binds(&self) -> bool {
        self.binds.all.len() > 0
    }

    pub fn bind_count(&self) -> usize {
        self.binds.all.len()
    }

    /// Whether it is bound, or a part of it.
    #[inline]
    pub fn is_bound(&self, variable: Scope) -> bool {
        self.has_binds() && self.binds.by_variable.contains_key(&variable)
    }

    pub fn bind(&self, id: VariableBindId) -> &VariableBind {
        &self.binds.all[id]
    }

    pub fn bind_of_whole(&self, variable: Scope) -> Option<VariableBindId> {
        let entry = self.binds.by_variable.get(&variable)?.by_path.get(&[])?;
        Some(VariableBindId(entry as u32))
    }

    /// Those of this part, of its parts, and of what it is a part of.
    pub fn binds_overlapping(&self, variable: Scope, path: &[StepKey]) -> VariableBindIds {
        let mut found = VariableBindIds::new();
        if let Some(Bound { by_path, .. }) = self.binds.by_variable.get(&variable) {
            by_path
                .for_each_overlapping(path, &mut |entry| found.push(VariableBindId(entry as u32)));
        }
        found
    }

    /// The scopes that the binds of a variable hold.
    pub fn scopes_of_binds_on(&self, variable: Scope) -> impl Iterator<Item = Scope> {
        self.binds_overlapping(variable, &[]).into_iter().map(|id| self.binds.all[id].scope)
    }

    /// Takes over from the tweens and binds that overlap it, and takes a hold on its scope.
    pub fn start_bind(&mut self, bind: VariableBind, now: Moment) -> VariableBindId {
        self.hold(bind.scope);
        self.take_over(bind.variable, &bind.slot.path, now);
        let id = self.insert_bind(bind);
        if self.bind_count() > 2 * self.binds.survivors + LEAST_BATCH {
            self.end_unreachable_binds();
        }
        id
    }

    fn insert_bind(&mut self, bind: VariableBind) -> VariableBindId {
        let (variable, path) = (bind.variable, path_of(&bind.slot.path));
        let id = self.binds.all.insert(bind);
        let bound = self.binds.by_variable.entry(variable).or_default();
        bound.by_path.set(path.into_iter(), id.index());
        id
    }

    /// Stores what a bind gives. That is no change that other binds need to be told of.
    pub fn store_bound(
        &mut self,
        id: VariableBindId,
        new: Stored,
        when: (Moment, u64),
    ) -> Result<()> {
        let bind = &mut self.binds.all[id];
        let variable = &mut self.slots[bind.variable];
        let value = variable.value.as_mut().ok_or_else(|| lent_out(variable.name))?;
        if bind.slot.path.is_empty() {
            *value = new;
        } else {
            (bind.part_type.store)(bind.slot.part_mut(value), new);
        }
        bind.held_for = Some(when);
        Ok(())
    }

    /// Ends those that overlap a part, which keep the values that they last stored.
    pub fn end_binds(&mut self, variable: Scope, path: &[StepKey]) {
        let Some(bound) = self.binds.by_variable.get_mut(&variable) else { return };
        let mut ended = SmallVec::<[usize; 2]>::new();
        bound.by_path.take_overlapping(path, &mut ended);
        if bound.by_path.is_empty() {
            self.binds.by_variable.remove(&variable);
        }
        self.revision += 1;
        for entry in ended {
            let bind = self.binds.all.remove(VariableBindId(entry as u32));
            let scope = bind.scope;
            match bind.without(path) {
                Some(half) => drop(self.insert_bind(half)),
                None => self.release(scope),
            }
        }
    }

    /// A bind of more than the part lasts until the write, since the rest is to keep its present value.
    #[inline(never)]
    pub(super) fn before_assignment(&mut self, variable: Scope, steps: &[Step]) {
        let path = path_of(steps);
        let is_wider = |id| self.binds.all[id].slot.path.len() < path.len();
        if !self.binds_overlapping(variable, &path).into_iter().any(is_wider) {
            self.end_binds(variable, &path);
        }
        if let Some(bound) = self.binds.by_variable.get_mut(&variable) {
            bound.assigned = Some(path);
        }
    }

    /// A call may have changed any part, and ends only a bind of the whole.
    #[inline(never)]
    pub(super) fn after_write(&mut self, variable: Scope) {
        let assigned = self.binds.by_variable.get_mut(&variable).and_then(|it| it.assigned.take());
        if let Some(path) = assigned.or_else(|| self.bind_of_whole(variable).map(|_| Path::new())) {
            self.end_binds(variable, &path);
        }
    }

    pub fn end_unreachable_binds(&mut self) {
        for variable in self.held_only_by(std::iter::empty()) {
            self.end_binds(variable, &[]);
        }
        self.binds.survivors = self.bind_count();
    }

    /// The variables that would be out of reach without these holds, in no order.
    pub fn held_only_by(&self, holds: impl Iterator<Item = Scope>) -> Vec<Scope> {
        let mut explained = FxHashMap::<Scope, u32>::default();
        for scope in holds.chain(self.scopes_of_binds()) {
            for variable in self.visible_from(scope) {
                let count = explained.entry(variable.scope).or_default();
                *count += 1;
                if *count > 1 {
                    break;
                }
            }
        }
        let held = explained.iter().filter(|&(&scope, &count)| self.slots[scope].holders > count);
        let mut reached: Vec<Scope> = held.map(|(&scope, _)| scope).collect();
        while let Some(scope) = reached.pop() {
            if explained.remove(&scope).is_some() {
                reached.extend(self.scopes_of_binds_on(scope).chain([self.slots[scope].outer]));
            }
        }
        explained.into_keys().collect()
    }

    pub(super) fn scopes_of_binds(&self) -> impl Iterator<Item = Scope> {
        self.binds.all.values().map(|bind| bind.scope)
    }

    /// Panics unless the index names each bind, and no other.
    pub(super) fn validate_binds(&self) {
        let Binds { all, by_variable, .. } = &self.binds;
        let counts = || by_variable.keys().map(|&it| self.binds_overlapping(it, &[]).len());
        assert!(counts().all(|count| count > 0) && counts().sum::<usize>() == all.len());
        for (id, bind) in all.iter() {
            let path = path_of(&bind.slot.path);
            assert_eq!(self.binds_overlapping(bind.variable, &path).as_slice(), [id]);
            assert!(self.visible_from(bind.scope).any(|entry| entry.scope == bind.variable));
        }
    }
}
