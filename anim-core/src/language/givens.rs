//! The given names that a user's Rust variable may hide, and which keep its meaning exactly.

use std::rc::Rc;

use super::access::Of;
use crate::program::{Context, Expr};
use crate::scene::ShapeRef;

impl<F: Fn() -> Expr<ShapeRef>> Of<'_, Rc<F>> {
    pub fn __given(self, cx: &Context<'_>) -> Rc<ShapeRef> {
        Rc::new(cx.eval(&self.0()))
    }

    pub fn __given_to_keep(self, cx: &Context<'_>) -> Rc<ShapeRef> {
        self.__given(cx)
    }
}

pub trait AnyCaptured<'a, T> {
    fn __given(self, cx: &Context<'_>) -> &'a T;
    fn __given_to_keep(self, cx: &Context<'_>) -> Rc<T>;
}

impl<'a, T> AnyCaptured<'a, T> for Of<'a, Rc<T>> {
    fn __given(self, _: &Context<'_>) -> &'a T {
        self.0
    }

    fn __given_to_keep(self, _: &Context<'_>) -> Rc<T> {
        self.0.clone()
    }
}
