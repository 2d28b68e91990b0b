//! Types that a story learns from outside, or late: that of a script's result, a property or a variable.

use std::fmt::Debug;
use std::marker::PhantomData;

use crate::program::{Expr, Var};
use crate::run::{Command, Script};

/// The type that a value is to have. If nothing else has settled it, it becomes the value's own.
pub struct Wanted<T>(PhantomData<fn() -> T>);

impl<T> Clone for Wanted<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Wanted<T> {}

pub fn wanted<T>() -> Wanted<T> {
    Wanted(PhantomData)
}

impl<T> Wanted<T> {
    /// Stands in a branch that is never taken, where rustc learns `T` from the function's return type.
    pub fn expected_script(self) -> Script<T> {
        super::never()
    }

    pub fn script(self, body: Command) -> Script<T> {
        Script::new(body)
    }

    pub fn held_by(self, _: Var<T>) {}

    pub fn filled(self, value: T) -> T {
        value
    }
}

impl<T> Wanted<Vec<T>> {
    pub fn list<const N: usize>(self, items: [T; N]) -> Vec<T> {
        items.into()
    }
}

/// Called once all of a story has been read, since to ask earlier would make an open type `Debug`.
impl<T: Debug + 'static> Wanted<T> {
    pub fn __note_debug(self) {
        crate::value::register_debug::<T>();
    }
}

impl Wanted<String> {
    pub fn __text(self, literal: &'static str) -> String {
        literal.into()
    }
}

pub trait AnyWanted: Sized {
    fn __note_debug(self) {}

    fn __text(self, literal: &'static str) -> &'static str {
        literal
    }
}

impl<T> AnyWanted for Wanted<T> {}

pub struct Offer<V, T>(V, PhantomData<T>);

pub fn offered<V, T>(_: Wanted<T>, value: V) -> Offer<V, T> {
    Offer(value, PhantomData)
}

/// To choose this method, rustc makes the two types one if it still can.
impl<T> Offer<T, T> {
    pub fn __considered(self) -> T {
        self.0
    }
}

pub trait AnyOffer<V> {
    fn __considered(self) -> V;
}

impl<V, T> AnyOffer<V> for Offer<V, T> {
    fn __considered(self) -> V {
        self.0
    }
}

pub fn name_for_result<T>(_: &Expr<Script<T>>) -> Var<T> {
    Var::new("")
}

/// For a script whose `return`s give nothing, so that it stays a `Command`.
pub fn returning_nothing(body: Command) -> Command {
    Script::<()>::new(body).into()
}

pub fn give_back<T: Clone + 'static>(value: Expr<T>) -> Command {
    Command::give_back::<T>(value)
}

pub fn play_as<T: 'static>(name: Var<T>, script: Expr<Script<T>>) -> Command {
    Command::play_as(name, script)
}
