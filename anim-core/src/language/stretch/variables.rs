//! The story's variables, while a compiled loop has them.

use std::cell::{Cell, RefCell};
use std::ops::{Deref, DerefMut};
use std::rc::Rc;

use super::places::Spot;
use super::with_host;
use crate::Error;
use crate::program::fault::{or_raise, raise};
use crate::program::{Context, Host, Lent, Name, Var};

pub fn can_take<T>(cx: &Context<'_>, var: Var<T>, is_changed: bool) -> bool {
    is_free(cx, var.name, is_changed)
}

fn is_free(cx: &Context<'_>, name: Name, is_changed: bool) -> bool {
    with_host(cx, |host| host.can_take(name, is_changed))
}

/// One that nothing else can look at until the loop ends, by an error too.
pub struct Taken<'c, 'h, T: 'static> {
    value: Option<T>,
    name: Name,
    cx: &'c Context<'h>,
}

impl<'c, 'h, T: Clone + 'static> Taken<'c, 'h, T> {
    #[inline(always)]
    pub fn new(cx: &'c Context<'h>, var: Var<T>) -> Self {
        Self { value: Some(take(cx, var)), name: var.name, cx }
    }

    #[inline(always)]
    pub fn value(&mut self) -> &mut T {
        self.value.as_mut().expect("it is only given back when it is dropped")
    }
}

fn take<T: Clone + 'static>(cx: &Context<'_>, var: Var<T>) -> T {
    let value = cx.shared(var);
    or_raise(cx.host().lend_variable(var.name));
    Rc::unwrap_or_clone(value)
}

impl<T: 'static> Drop for Taken<'_, '_, T> {
    // Inlined, it would make a number outlive each call that can unwind, and so be loaded from the stack in each pass.
    #[inline(never)]
    fn drop(&mut self) {
        if let Some(value) = self.value.take() {
            give_back(self.cx, self.name, value);
        }
    }
}

fn give_back<T: 'static>(cx: &Context<'_>, name: Name, value: T) {
    cx.host().return_variable(name, Rc::new(value));
}

/// One that a bind may read, or that one expression both reads and changes. It works as the run's own
/// do: readers share the value, and a change copies it if they still do.
pub struct Shared<'c, 'h, T> {
    cell: Rc<SharedCell<T>>,
    cx: &'c Context<'h>,
}

struct SharedCell<T> {
    /// `None` in the middle of a change.
    value: RefCell<Option<Rc<T>>>,
    spelling: &'static str,
    /// `None` if the loop declared it.
    outer: Option<Name>,
    /// The run has the value too.
    is_with_host: Cell<bool>,
}

impl<'c, 'h, T: Clone + 'static> Shared<'c, 'h, T> {
    pub fn outer(cx: &'c Context<'h>, var: Var<T>) -> Self {
        Self::new(cx, var.name(), Some(var.name), cx.shared(var))
    }

    pub fn inner(cx: &'c Context<'h>, spelling: &'static str, value: T) -> Self {
        Self::new(cx, spelling, None, Rc::new(value))
    }

    fn new(cx: &'c Context<'h>, spelling: &'static str, outer: Option<Name>, value: Rc<T>) -> Self {
        let (value, is_with_host) = (RefCell::new(Some(value)), outer.is_some().into());
        Self { cell: Rc::new(SharedCell { value, spelling, outer, is_with_host }), cx }
    }

    #[inline]
    pub fn read(&self) -> Rc<T> {
        match &*self.cell.value.borrow() {
            Some(value) => value.clone(),
            None => lent_out(self.cell.spelling),
        }
    }

    #[inline(never)]
    fn take_from_host(&self, name: Name) {
        or_raise(self.cx.host().lend_variable(name));
        self.cell.is_with_host.set(false);
        self.cx.stretch().note_lent(self.cell.clone());
    }
}

#[cold]
fn lent_out(spelling: &str) -> ! {
    raise(Error::program(format!(
        "`{spelling}` is read in the middle of a call that changes it; put the value in a `let` first"
    )))
}

impl<T: 'static> Lent for SharedCell<T> {
    fn give_back(&self, host: &mut dyn Host) -> bool {
        if let (Some(name), Some(value)) = (self.outer, &*self.value.borrow()) {
            host.return_variable(name, value.clone());
            self.is_with_host.set(true);
        }
        self.is_with_host.get()
    }
}

impl<'s, 'c, 'h, T: Clone + 'static> Spot for &'s Shared<'c, 'h, T> {
    type Value = T;
    type Open = OpenShared<'s, 'c, 'h, T>;

    #[inline(always)]
    fn look<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        look(&self.read())
    }

    #[inline(always)]
    fn open(self) -> Self::Open {
        OpenShared { value: self.read(), is_changed: false, shared: self }
    }
}

pub struct OpenShared<'s, 'c, 'h, T> {
    value: Rc<T>,
    is_changed: bool,
    shared: &'s Shared<'c, 'h, T>,
}

impl<T> Deref for OpenShared<'_, '_, '_, T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T: Clone + 'static> DerefMut for OpenShared<'_, '_, '_, T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        let cell = &*self.shared.cell;
        self.is_changed = true;
        cell.value.take();
        if let (true, Some(name)) = (cell.is_with_host.get(), cell.outer) {
            self.shared.take_from_host(name);
        }
        Rc::make_mut(&mut self.value)
    }
}

impl<T> Drop for OpenShared<'_, '_, '_, T> {
    #[inline]
    fn drop(&mut self) {
        if self.is_changed {
            self.shared.cell.value.replace(Some(self.value.clone()));
        }
    }
}
