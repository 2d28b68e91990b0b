//! Variables form a tree: each `let` adds one that points to the one before it, and a scope is any
//! of them with all its ancestors. Tasks and binds share scopes, so variables count their holders.

mod binds;
mod part_index;
mod taking;
mod tweens;
mod versions;

use std::rc::Rc;

use binds::Binds;
pub(super) use binds::{VariableBind, VariableBindId};
use rustc_hash::FxHashMap;
pub(super) use tweens::path_of;
use tweens::{Path, VariableTweens};

use super::tween::{Ends, Span};
use crate::program::{GoalValue, ListReading, Name, Slot, Step, Stored};
use crate::value::{Arena, ColorSpace, Moment, arena_key};
use crate::{Error, Result};

arena_key! {
    /// The newest variable in sight.
    pub(super) struct Scope;
}

impl Scope {
    pub const EMPTY: Self = Self(u32::MAX);
}

#[derive(Clone)]
struct Variable {
    name: Name,
    /// `None` while it is lent out to be changed. Its tweened parts are as they were last read.
    value: Option<Stored>,
    tweens: Option<Box<VariableTweens>>,
    outer: Scope,
    holders: u32,
    /// Counts up in the order that variables are declared.
    serial: u64,
    /// Counts the assignments to it, and the starts and ends of its tweens.
    writes: u64,
}

/// A variable as others may see it.
pub(super) struct Entry<'a> {
    pub scope: Scope,
    pub name: Name,
    pub value: Option<&'a Stored>,
}

/// The part of a variable that a tween was begun on.
#[derive(Clone)]
pub(super) struct TweenedPart {
    variable: Scope,
    path: Path,
}

#[derive(Clone, Default)]
pub(super) struct Variables {
    slots: Arena<Scope, Variable>,
    binds: Binds,
    revision: u64,
    declared: u64,
}

impl Variables {
    /// Counts the changes to values and to their tweens.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Adds a variable. The caller's hold on `outer` becomes a hold on the new scope.
    #[must_use]
    pub fn declare(&mut self, outer: Scope, name: Name, value: Stored) -> Scope {
        self.declared += 1;
        let (value, serial) = (Some(value), self.declared);
        self.slots.insert(Variable {
            name,
            value,
            tweens: None,
            outer,
            holders: 1,
            serial,
            writes: 0,
        })
    }

    #[inline]
    pub fn hold(&mut self, scope: Scope) -> Scope {
        if let Some(variable) = self.slots.get_mut(scope) {
            variable.holders += 1;
        }
        scope
    }

    pub fn release(&mut self, mut scope: Scope) {
        while let Some(variable) = self.slots.get_mut(scope) {
            variable.holders -= 1;
            if variable.holders > 0 {
                return;
            }
            scope = self.slots.remove(scope).outer;
        }
    }

    /// Moves a hold from one scope to another.
    #[inline]
    pub fn switch(&mut self, held: &mut Scope, to: Scope) {
        if *held != to {
            let to = self.hold(to);
            self.release(std::mem::replace(held, to));
        }
    }

    /// The scope whose newest variable has this name.
    #[inline]
    pub fn find(&self, scope: Scope, name: Name) -> Result<Scope> {
        let found = self.visible_from(scope).find(|entry| entry.name.id == name.id);
        found.map(|entry| entry.scope).ok_or_else(|| {
            let name = name.text;
            Error::program(format!(
                "`{name}` has no value here: what was to name it has not happened"
            ))
        })
    }

    /// A variable's value at a time.
    #[inline]
    pub fn read(&mut self, variable: Scope, at: Moment) -> Result<Stored> {
        let Variable { name, value, tweens, .. } = &mut self.slots[variable];
        let value = value.as_mut().ok_or_else(|| lent_out(*name))?;
        tweens.iter_mut().for_each(|tweens| tweens.evaluate(value, at));
        Ok(value.clone())
    }

    /// The same for a list of which one item at most is wanted.
    pub fn read_item(
        &mut self,
        list: Scope,
        item: Option<usize>,
        at: Moment,
    ) -> Result<ListReading<Stored>> {
        let Variable { name, value, tweens, .. } = &mut self.slots[list];
        let value = value.as_mut().ok_or_else(|| lent_out(*name))?;
        let is_all_current = item.is_some_and(|item| {
            tweens.as_mut().is_none_or(|tweens| tweens.evaluate_item(value, item, at))
        });
        Ok(ListReading { value: value.clone(), is_all_current })
    }

    /// Lets go of a value, so that it can be changed without a copy.
    pub fn lend(&mut self, variable: Scope) {
        self.slots[variable].value = None;
    }

    pub fn take_back(&mut self, variable: Scope, value: Stored) {
        self.revision += 1;
        if self.is_bound(variable) {
            self.after_write(variable);
        }
        let variable = &mut self.slots[variable];
        variable.value = Some(value);
        variable.writes += 1;
    }

    /// Takes over from the tweens and binds that overlap the slot, which is a part of the variable.
    pub fn start_tween(
        &mut self,
        variable: Scope,
        slot: Slot,
        to: GoalValue,
        color_space: Option<ColorSpace>,
        span: &Rc<Span>,
    ) -> Result<TweenedPart> {
        self.take_over(variable, &slot.path, span.timing.start);
        let Variable { name, value, tweens, .. } = &mut self.slots[variable];
        let from = slot.part(value.as_ref().ok_or_else(|| lent_out(*name))?);
        let (ends, path) = (Ends::new(&slot, from, to, color_space)?, path_of(&slot.path));
        tweens.get_or_insert_default().add(slot, ends, span.clone());
        Ok(TweenedPart { variable, path })
    }

    /// Does nothing if the part has been taken over.
    pub fn stop_tween(&mut self, part: &TweenedPart, span: &Rc<Span>, now: Moment) {
        let tweens = self.slots.get(part.variable).and_then(|variable| variable.tweens.as_ref());
        if tweens.is_some_and(|tweens| tweens.is_driven_by(&part.path, span)) {
            self.end_overlapping(part.variable, || part.path.clone(), now);
        }
    }

    /// Gives the tween of a part another timing.
    pub fn retime_tween(&mut self, part: &TweenedPart, old: &Rc<Span>, new: &Rc<Span>) {
        self.revision += 1;
        let variable = self.slots.get_mut(part.variable);
        if let Some(tweens) = variable.and_then(|variable| variable.tweens.as_mut()) {
            tweens.retime(&part.path, old, new);
        }
    }

    /// Ends the tweens and binds that an assignment to a part of a variable takes over from.
    pub fn end_tweens(&mut self, variable: Scope, steps: &[Step], now: Moment) {
        self.end_overlapping(variable, || path_of(steps), now);
        if self.is_bound(variable) {
            self.before_assignment(variable, steps);
        }
    }

    fn take_over(&mut self, variable: Scope, steps: &[Step], now: Moment) {
        self.end_overlapping(variable, || path_of(steps), now);
        if self.is_bound(variable) {
            self.end_binds(variable, &path_of(steps));
        }
    }

    #[inline]
    fn end_overlapping(&mut self, variable: Scope, path: impl FnOnce() -> Path, now: Moment) {
        self.revision += 1;
        let variable = &mut self.slots[variable];
        variable.writes += 1;
        let Some(tweens) = &mut variable.tweens else { return };
        tweens.end_overlapping(&path(), variable.value.as_mut(), now);
        variable.tweens.take_if(|tweens| tweens.is_empty());
    }

    /// Brings all in a scope to a time, for [`visible_from`](Self::visible_from) to show.
    pub fn evaluate_all(&mut self, mut scope: Scope, at: Moment) {
        while let Some(Variable { value, tweens, outer, .. }) = self.slots.get_mut(scope) {
            if let (Some(tweens), Some(value)) = (tweens, value) {
                tweens.evaluate(value, at);
            }
            scope = *outer;
        }
    }

    /// Newest first.
    #[inline]
    pub fn visible_from(&self, mut scope: Scope) -> impl Iterator<Item = Entry<'_>> {
        std::iter::from_fn(move || {
            let Variable { name, value, outer, .. } = self.slots.get(scope)?;
            let scope = std::mem::replace(&mut scope, *outer);
            Some(Entry { scope, name: *name, value: value.as_ref() })
        })
    }

    pub fn values(&self) -> impl Iterator<Item = &Stored> {
        self.slots.values().filter_map(|variable| variable.value.as_ref())
    }

    /// Panics unless these are all the holds from outside, and each index of tweens is right.
    pub fn validate(&self, holds: impl Iterator<Item = Scope>) {
        let mut counts = FxHashMap::<Scope, u32>::default();
        self.validate_binds();
        let holds = holds.chain(self.scopes_of_binds());
        let all_holds = holds.chain(self.slots.values().map(|variable| variable.outer));
        for scope in all_holds.filter(|&scope| scope != Scope::EMPTY) {
            *counts.entry(scope).or_default() += 1;
        }
        assert_eq!(counts.len(), self.slots.len());
        for (scope, variable) in self.slots.iter() {
            assert_eq!(counts.get(&scope), Some(&variable.holders), "{:?}", variable.name);
            variable.tweens.iter().for_each(|tweens| tweens.validate());
        }
    }
}

#[cold]
fn lent_out(name: Name) -> Error {
    Error::program(format!(
        "`{}` is read in the middle of a call that changes it; put the value in a `let` first",
        name.text
    ))
}
