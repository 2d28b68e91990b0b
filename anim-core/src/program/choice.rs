//! Choosing from a list by chance.

use std::ops::{Range, RangeInclusive};

use super::fault::{or_raise, raise};
use super::{Context, Expr};
use crate::Error;
use crate::limits::MAX_CELLS;
use crate::scene::ShapeRef;

/// What [`pick`] and [`shuffled`] take: a list, a range of whole numbers, or a parent for its members.
#[diagnostic::on_unimplemented(
    message = "`pick` and `shuffled` take a list, a range or a group, but this is `{Self}`",
    label = "if this is an iterator, add `.collect()`"
)]
pub trait Choices {
    /// What is chosen.
    type Item: Clone + 'static;

    #[doc(hidden)]
    fn items(self) -> Expr<Vec<Self::Item>>;
}

macro_rules! lists {
    ($([$($generics:tt)*] $list:ty, |$it:ident| $items:expr;)*) => {
        $(#[diagnostic::do_not_recommend]
        impl<T: Clone + 'static, $($generics)*> Choices for $list {
            type Item = T;

            fn items(self) -> Expr<Vec<T>> {
                let $it = self;
                Expr::constant("<list>", $items)
            }
        })*
    };
}

lists! {
    [] Vec<T>, |list| list;
    [] &Vec<T>, |list| list.clone();
    [] &[T], |list| list.to_vec();
    [] std::vec::IntoIter<T>, |items| items.collect();
    [const N: usize] [T; N], |array| array.into();
    [const N: usize] &[T; N], |array| array.to_vec();
}

#[diagnostic::do_not_recommend]
impl Choices for Range<i64> {
    type Item = f64;

    fn items(self) -> Expr<Vec<f64>> {
        Expr::new("<range>", move |_| {
            if self.size_hint().0 > MAX_CELLS {
                raise(Error::limit(format!(
                    "there are more than {MAX_CELLS} items to choose from"
                )));
            }
            self.clone().map(|number| number as f64).collect()
        })
    }
}

#[diagnostic::do_not_recommend]
impl Choices for RangeInclusive<i64> {
    type Item = f64;

    fn items(self) -> Expr<Vec<f64>> {
        (*self.start()..self.end().saturating_add(1)).items()
    }
}

#[diagnostic::do_not_recommend]
impl Choices for ShapeRef {
    type Item = Self;

    fn items(self) -> Expr<Vec<Self>> {
        Expr::new("<members>", move |cx| or_raise(cx.host().members(&self)))
    }
}

/// What [`pick`] gives. Inside `animation!` it stands for the item, converted as when a list is read;
/// elsewhere, turn it `into` an [`Expr`].
#[derive(Clone, Debug)]
pub struct Choice<T>(Expr<T>);

impl<T> From<Choice<T>> for Expr<T> {
    fn from(choice: Choice<T>) -> Self {
        choice.0
    }
}

/// All the items, in an order that is as likely as any other.
pub fn shuffled<T: Clone + 'static>(list: impl Choices<Item = T>) -> Expr<Vec<T>> {
    let items = list.items();
    Expr::new("shuffled(…)", move |cx| {
        let mut items = items.eval(cx);
        for last in (0..items.len()).rev() {
            items.swap(last, any_below(last + 1, cx));
        }
        items
    })
}

/// Any one of the items, of which there must be some.
pub fn pick<T: Clone + 'static>(list: impl Choices<Item = T>) -> Choice<T> {
    let items = list.items();
    Choice(Expr::new("pick(…)", move |cx| {
        let one_of = |items: &Vec<T>| {
            if items.is_empty() {
                raise(Error::program("`pick` has nothing to choose from: this list is empty"));
            }
            items[any_below(items.len(), cx)].clone()
        };
        items.as_constant().map_or_else(|| one_of(&items.eval(cx)), one_of)
    }))
}

fn any_below(count: usize, cx: &Context<'_>) -> usize {
    ((count as f64 * or_raise(cx.host().chance())) as usize).min(count - 1)
}
