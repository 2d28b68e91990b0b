//! What `pick`, `shuffled` and the searches of members give, on its way into the language.

use super::coercion::{Computed, Number, Value};
use crate::program::given::Choice;
use crate::program::{Context, Expr};
use crate::scene::ShapeRef;
use crate::value::Vec2;

impl<T: Clone + 'static> Computed<T> for Value<Choice<T>> {
    fn __value(self, cx: &Context<'_>) -> T {
        cx.eval(&self.into_inner().into())
    }
}

/// An item of Rust's that the language has a type of its own for.
pub trait ForeignItem: Clone + 'static {
    type Own;
    fn into_own(self) -> Self::Own;
}

impl<N: Number + Clone + 'static> ForeignItem for N {
    type Own = f64;
    fn into_own(self) -> f64 {
        self.to_f64()
    }
}

impl<X: Number + Clone + 'static, Y: Number + Clone + 'static> ForeignItem for (X, Y) {
    type Own = Vec2;
    fn into_own(self) -> Vec2 {
        Vec2::new(self.0.to_f64(), self.1.to_f64())
    }
}

impl ForeignItem for &'static str {
    type Own = String;
    fn into_own(self) -> String {
        self.to_owned()
    }
}

impl<T: ForeignItem> Value<Choice<T>> {
    pub fn __value(self, cx: &Context<'_>) -> T::Own {
        Computed::__value(self, cx).into_own()
    }
}

impl<L: IntoIterator + Clone + 'static> Value<Expr<L>> {
    pub fn __items(self, cx: &Context<'_>) -> L {
        Computed::__value(self, cx)
    }
}

impl<L: IntoIterator + Clone + 'static> Value<Choice<L>> {
    pub fn __items(self, cx: &Context<'_>) -> L {
        Computed::__value(self, cx)
    }
}

impl Value<Choice<ShapeRef>> {
    pub fn __items(self, cx: &Context<'_>) -> std::vec::IntoIter<ShapeRef> {
        cx.eval(&Computed::__value(self, cx).iter())
    }
}
