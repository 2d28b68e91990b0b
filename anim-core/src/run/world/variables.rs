//! Variables form a tree: each `let` adds one that points to the one before it, and a scope is any
//! of them with all its ancestors. Tasks and binds share scopes, so variables count their holders.

use super::variable_tweens::VariableTweens;
use crate::program::{Name, Stored};
use crate::value::LongVec;
use crate::{Error, Result};

/// The newest variable in sight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Scope(u32);

impl Scope {
    pub const EMPTY: Self = Self(u32::MAX);
}

#[derive(Clone)]
pub(crate) struct Variable {
    pub name: Name,
    /// `None` while it is lent out to be changed.
    pub value: Option<Stored>,
    pub tweens: Option<Box<VariableTweens>>,
    pub outer: Scope,
    pub holders: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Variables {
    slots: LongVec<Variable>,
    free: Vec<Scope>,
}

impl Variables {
    /// Adds a variable. The caller's hold on `outer` becomes a hold on the new scope.
    #[must_use]
    pub fn declare(&mut self, outer: Scope, name: Name, value: Stored) -> Scope {
        let variable = Variable { name, value: Some(value), tweens: None, outer, holders: 1 };
        if let Some(scope) = self.free.pop() {
            self.slots[scope.0 as usize] = variable;
            return scope;
        }
        self.slots.push(variable);
        Scope(self.slots.len() as u32 - 1)
    }

    #[inline]
    pub fn hold(&mut self, scope: Scope) -> Scope {
        if let Some(variable) = self.newest_mut(scope) {
            variable.holders += 1;
        }
        scope
    }

    pub fn release(&mut self, mut scope: Scope) {
        while let Some(variable) = self.slots.get_mut(scope.0 as usize) {
            variable.holders -= 1;
            if variable.holders > 0 {
                return;
            }
            (variable.value, variable.tweens) = (None, None);
            self.free.push(scope);
            scope = variable.outer;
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

    #[inline]
    pub fn newest(&self, scope: Scope) -> Option<&Variable> {
        self.slots.get(scope.0 as usize)
    }

    #[inline]
    pub fn newest_mut(&mut self, scope: Scope) -> Option<&mut Variable> {
        self.slots.get_mut(scope.0 as usize)
    }

    /// The scope whose newest variable has this name.
    #[inline]
    pub fn find(&self, mut scope: Scope, name: Name) -> Result<Scope> {
        while let Some(variable) = self.newest(scope) {
            if variable.name.id == name.id {
                return Ok(scope);
            }
            scope = variable.outer;
        }
        Err(Error::program(format!(
            "`{}` has no value here: what was to name it has not happened",
            name.text
        )))
    }

    #[inline]
    pub fn value(&self, scope: Scope, name: Name) -> Result<&Stored> {
        self.newest(scope).and_then(|variable| variable.value.as_ref()).ok_or_else(|| {
            Error::program(format!(
                "`{}` is read in the middle of a call that changes it; put the value in a `let` first",
                name.text
            ))
        })
    }

    /// Newest first.
    pub fn visible_from(&self, scope: Scope) -> impl Iterator<Item = (Name, &Stored)> {
        let variables =
            std::iter::successors(self.newest(scope), |variable| self.newest(variable.outer));
        variables.filter_map(|variable| Some((variable.name, variable.value.as_ref()?)))
    }

    pub fn values(&self) -> impl Iterator<Item = &Stored> {
        self.slots.iter().filter_map(|variable| variable.value.as_ref())
    }
}
