//! Many expressions in one closure. `expand/batch.rs` in the macros says why.

use std::any::Any;
use std::cell::OnceCell;
use std::marker::PhantomData;
use std::rc::Rc;

use crate::program::{Captures, Claim, Context};
use crate::run::Command;
use crate::scene::tally::register_holder;

type Evaluate = Box<dyn Fn(&Context<'_>, Request<'_>)>;

/// The closure that some expressions share. It is given after them, once their variables exist.
#[derive(Clone, Default)]
pub struct Batch {
    evaluate: Rc<OnceCell<Evaluate>>,
    captures: Rc<Captures>,
}

/// Ties one expression's place in the program to its arm in the closure: it uses the variables `V`,
/// and gives a `T`.
pub struct Arm<V, T>(PhantomData<fn(V) -> T>);

impl<V, T> Clone for Arm<V, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<V, T> Copy for Arm<V, T> {}

pub fn arm<V, T>() -> Arm<V, T> {
    Arm(PhantomData)
}

pub fn apart<T>(build: impl FnOnce() -> T) -> T {
    build()
}

pub struct Request<'a> {
    pub arm: usize,
    variables: &'a dyn Any,
    result: &'a mut dyn Any,
}

/// A struct and not a call, so that rustc's error for a wrong type points at no function of ours.
pub struct Answer<V, T> {
    pub arm: Arm<V, T>,
    pub value: T,
}

impl Batch {
    pub fn expression<V: 'static, T: 'static>(
        &self,
        _: Arm<V, T>,
        arm: usize,
        variables: V,
    ) -> impl Fn(&Context<'_>) -> T + use<V, T> {
        let batch = self.clone();
        move |cx| {
            let mut result = None::<T>;
            batch.evaluate(cx, Request { arm, variables: &variables, result: &mut result });
            result.unwrap_or_else(|| mismatch())
        }
    }

    pub fn captured<T: Clone + 'static>(&self, value: Rc<T>) -> Rc<T> {
        if std::mem::needs_drop::<T>() {
            register_holder::<T>();
            self.captures.note(Rc::<T>::downgrade(&value));
        }
        value
    }

    /// For a `bind` whose value is one of its expressions.
    pub fn claimed_by(&self, bind: Command) -> Command {
        bind.with_claim(Claim(Rc::new(Rc::downgrade(&self.captures))))
    }

    pub fn fill(self, evaluate: impl Fn(&Context<'_>, Request<'_>) + 'static) {
        self.evaluate.get_or_init(|| Box::new(evaluate));
    }

    #[inline]
    fn evaluate(&self, cx: &Context<'_>, request: Request<'_>) {
        self.evaluate.get().unwrap_or_else(|| mismatch())(cx, request);
    }
}

impl<V: Copy + 'static, T> Arm<V, T> {
    #[inline]
    pub fn variables(self, request: &Request<'_>) -> V {
        *request.variables.downcast_ref().unwrap_or_else(|| mismatch())
    }
}

impl<V, T: 'static> Answer<V, T> {
    #[inline]
    pub fn to(self, request: Request<'_>) {
        *request.result.downcast_mut().unwrap_or_else(|| mismatch()) = Some(self.value);
    }
}

#[cold]
fn mismatch() -> ! {
    unreachable!("the macro gives each expression of a batch its own arm")
}
