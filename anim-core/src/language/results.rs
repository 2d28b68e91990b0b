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

impl<N: Number + Clone + 'static> Value<Choice<N>> {
    pub fn __value(self, cx: &Context<'_>) -> f64 {
        <Self as Computed<N>>::__value(self, cx).to_f64()
    }
}

impl<X: Number + Clone + 'static, Y: Number + Clone + 'static> Value<Choice<(X, Y)>> {
    pub fn __value(self, cx: &Context<'_>) -> Vec2 {
        let (x, y) = Computed::__value(self, cx);
        Vec2::new(x.to_f64(), y.to_f64())
    }
}

impl Value<Choice<&'static str>> {
    pub fn __value(self, cx: &Context<'_>) -> String {
        Computed::__value(self, cx).to_owned()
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
