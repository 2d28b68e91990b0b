//! `bind a.b = …`, where `a` may be a shape or the value of a variable.

use super::coercion::take;
use super::messages::Bindable;
use crate::program::{Expr, Place};
use crate::run::Command;

/// A place, and the value that it is to follow.
pub struct Bound<T>(Option<(Expr<Place<T>>, Expr<T>)>);

pub fn bound<T>(place: Expr<Place<T>>, value: Expr<T>) -> Bound<T> {
    Bound(Some((place, value)))
}

pub fn bind_variable<T: Clone + 'static>(place: Expr<Place<T>>, value: Expr<T>) -> Command {
    Command::bind_variable::<T>(place, value)
}

impl<T: Bindable> Bound<T> {
    pub fn __command(mut self) -> Command {
        let (place, value) = take(&mut self.0);
        T::bind(place, value)
    }
}

/// No property has such a type.
pub trait AnyBound {
    fn __command(&mut self) -> Command;
}

impl<T: Clone + 'static> AnyBound for Bound<T> {
    fn __command(&mut self) -> Command {
        let (place, value) = take(&mut self.0);
        Command::bind_variable::<T>(place, value)
    }
}
