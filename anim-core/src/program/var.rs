use std::any::Any;
use std::fmt;
use std::marker::PhantomData;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use super::{Expr, Place};
use crate::scene::tally::register_holder;
use crate::scene::{Property, PropertyValue, ShapeRef};

/// A variable's value. Clones of a run share it until one of them changes it.
pub(crate) type Stored = Rc<dyn Any>;

/// For a value that is to be a variable's. No command shares it, so its handles are the variable's alone.
pub(crate) fn stored<T: Clone + 'static>(value: Expr<T>) -> Expr<Stored> {
    register_holder::<T>();
    value.map_anew(|value| Rc::new(value) as Stored)
}

#[derive(Clone, Copy)]
pub(crate) struct Name {
    pub id: u64,
    /// Empty for a variable that the macro made for its own use.
    pub text: &'static str,
}

impl Name {
    /// Holds the group of the `scene` that a scope is in.
    pub const CHAPTER: Self = Self { id: u64::MAX, text: "" };
    /// Holds the [`Claim`](super::Claim) of the bind whose scope it ends.
    pub const CLAIM: Self = Self { id: u64::MAX - 1, text: "" };
}

impl fmt::Debug for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text)
    }
}

/// The name of a variable that holds a `T`: what a `let` declares.
///
/// It holds no value itself. Each time the `let` is reached the run makes a new variable, which the
/// rest of that block sees. A `Var` converts into an [`Expr`] that reads it, or into its [`Place`].
pub struct Var<T> {
    pub(crate) name: Name,
    value_type: PhantomData<fn() -> T>,
}

impl<T> Var<T> {
    /// A name unlike any other, even one that is spelled the same. Traces and tests know a variable
    /// of the top block by its spelling.
    pub fn new(name: &'static str) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(0);
        Self {
            name: Name { id: NEXT_ID.fetch_add(1, Ordering::Relaxed), text: name },
            value_type: PhantomData,
        }
    }

    /// Its spelling.
    pub fn name(self) -> &'static str {
        self.name.text
    }
}

impl Var<ShapeRef> {
    /// One property of the shape, to assign, tween or bind.
    pub fn property<T: PropertyValue>(self, property: Property<T>) -> Expr<Place<T>> {
        Expr::new(property.name(), move |cx| Place::property(cx.get(self), property))
    }
}

impl<T> Clone for Var<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Var<T> {}

impl<T> fmt::Debug for Var<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.name.fmt(f)
    }
}
