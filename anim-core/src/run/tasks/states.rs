//! The watches that wait for a state, which are looked at in each frame.

use std::collections::BTreeMap;

use super::Machine;
use super::foresight::POLLS_FORESEEN;
use super::watches::Turn;
use crate::Result;
use crate::program::{Expr, Targets};
use crate::run::contact::WatchId;
use crate::run::world::{Site, World};
use crate::value::prefetch;

/// With fewer, all that they read stays in a core's own cache.
const MANY_STATES: usize = 2000;

#[derive(Clone)]
pub(super) enum Test {
    Holds(Expr<bool>),
    Touches(Expr<Targets>, Expr<Targets>),
}

#[derive(Clone)]
pub(super) struct WatchedState {
    test: Test,
    guards: Vec<Expr<bool>>,
    held_before: bool,
}

impl WatchedState {
    pub fn new(test: Test, guards: Vec<Expr<bool>>, world: &mut World) -> Result<Self> {
        let mut state = Self { test, guards, held_before: false };
        state.has_come_true(world)?;
        Ok(state)
    }

    pub fn held_when_last_looked_at(&self) -> bool {
        self.held_before
    }

    #[inline]
    fn has_come_true(&mut self, world: &mut World) -> Result<bool> {
        let passes = match &self.test {
            Test::Holds(state) => world.eval(state),
            Test::Touches(a, b) => {
                let (a, b) = (world.eval(a), world.eval(b));
                world.any_touch(&a, &b)?
            }
        };
        let holds = passes && self.guards.iter().all(|guard| world.eval(guard));
        Ok(!std::mem::replace(&mut self.held_before, holds) && holds)
    }
}

/// A state's turn, and the slot that it is in.
#[derive(Clone, Copy)]
pub(super) struct Listed {
    pub turn: Turn,
    slot: usize,
}

/// Kept out of the watches' hash table, in slots, so that those begun in a row lie side by side.
#[derive(Clone, Default)]
pub(super) struct States {
    slot_of: BTreeMap<Turn, usize>,
    slots: Vec<Option<(WatchId, WatchedState)>>,
    free: Vec<usize>,
    /// What `slot_of` holds, or empty if that has changed.
    listed: Vec<Listed>,
}

impl States {
    pub fn insert(&mut self, turn: Turn, state: WatchedState) {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() - 1
        });
        self.slots[slot] = Some((turn.watch, state));
        self.slot_of.insert(turn, slot);
        self.listed.clear();
    }

    pub fn remove(&mut self, turn: Turn) {
        if let Some(slot) = self.slot_of.remove(&turn) {
            self.slots[slot] = None;
            self.free.push(slot);
            self.listed.clear();
        }
    }

    fn in_turn(&mut self) -> Vec<Listed> {
        if self.listed.is_empty() {
            self.listed.extend(self.slot_of.iter().map(|(&turn, &slot)| Listed { turn, slot }));
        }
        self.listed.clone()
    }

    /// `None` if its watch has ended, whether or not another has its slot.
    fn get_mut(&mut self, Listed { turn, slot }: Listed) -> Option<&mut WatchedState> {
        let (watch, state) = self.slots[slot].as_mut()?;
        (*watch == turn.watch).then_some(state)
    }
}

impl Machine {
    /// Each state fires at most once a frame. When one has, the others are looked at again, so that
    /// what its task changed is never seen a frame late.
    pub(super) fn poll_states(&mut self) -> Result<()> {
        let mut unfired = self.watches.states.in_turn();
        loop {
            let mut kept = 0;
            for position in 0..unfired.len() {
                if unfired.len() >= MANY_STATES
                    && let Some(coming) = unfired[position..].first_chunk()
                {
                    self.foresee_polls(coming);
                    prefetch(&self.watches.states.slots, coming[POLLS_FORESEEN - 1].slot);
                }
                if self.has_ended || !self.poll_state(unfired[position])? {
                    unfired[kept] = unfired[position];
                    kept += 1;
                }
            }
            if kept == unfired.len() {
                return Ok(());
            }
            unfired.truncate(kept);
        }
    }

    /// Returns whether it fired.
    fn poll_state(&mut self, listed: Listed) -> Result<bool> {
        let Some(state) = self.watches.states.get_mut(listed) else { return Ok(false) };
        let task = &self.tasks[listed.turn.task.id];
        self.world.site =
            Site { location: task.location, scope: task.scope, hit: task.hit.clone() };
        if !state.has_come_true(&mut self.world)? {
            return Ok(false);
        }
        self.pulse += 1;
        let scope = self.world.variables.hold(task.scope);
        self.fire(listed.turn, scope, None)?;
        self.settle()?;
        Ok(true)
    }
}
