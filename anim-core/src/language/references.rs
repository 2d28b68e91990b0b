//! The language has no references, but Rust's iterators and getters hand it some.

use std::marker::PhantomData;
use std::ops::{BitXor, Deref};

use super::coercion::{AsItIs, Number, Value, take};
use crate::scene::ShapeRef;
use crate::value::{Color, Vec2};

/// One of the language's small values, behind any number of references.
pub trait Plain {
    type Value;
    fn plain(&self) -> Self::Value;
}

impl<P: Plain> Plain for &P {
    type Value = P::Value;

    #[inline]
    fn plain(&self) -> P::Value {
        P::plain(self)
    }
}

macro_rules! plain {
    ($($type:ty)*) => {
        $(
            impl Plain for $type {
                type Value = Self;

                #[inline]
                fn plain(&self) -> Self {
                    self.clone()
                }
            }
        )*
    };
}
plain!(f64 bool Vec2 Color ShapeRef);

impl<P: Plain> Value<P> {
    #[inline]
    pub fn __plain(self) -> P::Value {
        self.into_inner().plain()
    }
}

/// The two sides of an operator, or a list and its index.
pub struct Operands<A, B>(pub(super) Option<(A, B)>);

pub trait LeftOperand: Sized {
    #[inline]
    fn __beside<B>(self, right: B) -> Operands<Self, B> {
        Operands(Some((self, right)))
    }
}

impl<A> LeftOperand for A {}

impl<A: Plain, B: Plain> Operands<A, B> {
    #[inline]
    pub fn __for_arithmetic(mut self) -> (A::Value, B::Value) {
        let (left, right) = take(&mut self.0);
        (left.plain(), right.plain())
    }
}

/// What Rust can compare is left alone, so that a `u64` keeps its digits.
impl<A: PartialEq<B>, B> Operands<A, B> {
    #[inline]
    pub fn __for_comparison(mut self) -> (AsItIs<A>, AsItIs<B>) {
        let (left, right) = take(&mut self.0);
        (AsItIs(left), AsItIs(right))
    }
}

/// This and `__pointee` give their result and a value for `Operator` to judge. The fallbacks give a
/// result of a known type too, so that no second error follows.
impl<A: BitXor<B>, B> Operands<A, B> {
    pub fn __xor(mut self) -> (A::Output, ()) {
        let (left, right) = take(&mut self.0);
        (left ^ right, ())
    }
}

impl<'a, P: Deref> Value<&'a P> {
    pub fn __pointee(self) -> (&'a P::Target, ()) {
        (&**self.into_inner(), ())
    }
}

pub trait AnyOperands<A, B> {
    fn __for_arithmetic(&mut self) -> (A, B);

    fn __for_comparison(&mut self) -> (A, B) {
        self.__for_arithmetic()
    }

    fn __xor(&mut self) -> (A, f64) {
        super::never()
    }
}

impl<A, B> AnyOperands<A, B> for Operands<A, B> {
    #[inline]
    fn __for_arithmetic(&mut self) -> (A, B) {
        take(&mut self.0)
    }
}

/// A value as the language would have written it: with `f64`s, `String`s and `Vec`s at any depth.
pub trait Comparable {
    type Value;
    fn comparable(&self) -> Self::Value;
}

macro_rules! comparable {
    ($([$($generics:tt)*] $type:ty => $value:ty, |$it:ident| $convert:expr;)*) => {
        $(
            impl<$($generics)*> Comparable for $type {
                type Value = $value;

                fn comparable(&self) -> $value {
                    let $it = self;
                    $convert
                }
            }
        )*
    };
    ($($number:ty)*) => {
        comparable! { $([] $number => f64, |number| number.to_f64();)* }
    };
}
comparable!(f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
comparable! {
    [] bool => bool, |it| *it;
    [] char => char, |it| *it;
    [] Vec2 => Vec2, |it| *it;
    [] Color => Color, |it| *it;
    [] ShapeRef => ShapeRef, |it| it.clone();
    [] str => String, |text| text.to_owned();
    [] String => String, |text| text.clone();
    [X: Number, Y: Number] (X, Y) => Vec2, |pair| Vec2::new(pair.0.to_f64(), pair.1.to_f64());
    [T: Comparable + ?Sized] &T => T::Value, |it| T::comparable(it);
    [T: Comparable] Option<T> => Option<T::Value>, |it| it.as_ref().map(T::comparable);
    [T: Comparable] [T] => Vec<T::Value>, |items| items.iter().map(T::comparable).collect();
    [T: Comparable] Vec<T> => Vec<T::Value>, |items| items[..].comparable();
    [T: Comparable, const N: usize] [T; N] => Vec<T::Value>, |items| items[..].comparable();
}

impl<C: Comparable> Value<C> {
    pub fn __comparable(self) -> C::Value {
        self.into_inner().comparable()
    }
}

impl<T> Value<AsItIs<T>> {
    #[inline]
    pub fn __comparable(self) -> T {
        self.into_inner().0
    }
}

/// The type of the parameter that an argument is for, which rustc infers from [`Parameter::value`].
pub struct Parameter<P>(PhantomData<P>);

pub fn parameter<P>() -> Parameter<P> {
    Parameter(PhantomData)
}

impl<P> Parameter<P> {
    pub fn value(&self) -> P {
        super::never()
    }

    #[inline]
    pub fn given<A>(&self, argument: A) -> Passed<P, A> {
        Passed(Some(argument), PhantomData)
    }
}

pub struct Passed<P, A>(Option<A>, PhantomData<P>);

/// This also takes a parameter whose type is still open, so a generic one gets the reference.
impl<A> Passed<A, AsItIs<A>> {
    #[inline]
    pub fn __fitted(mut self) -> AsItIs<A> {
        take(&mut self.0)
    }
}

pub trait ByValue<P> {
    fn __fitted(self) -> AsItIs<P>;
}

impl<P: Clone> ByValue<P> for Passed<P, AsItIs<&P>> {
    fn __fitted(mut self) -> AsItIs<P> {
        AsItIs(P::clone(take(&mut self.0).0))
    }
}

impl<P: Clone> ByValue<P> for Passed<P, AsItIs<&&P>> {
    fn __fitted(mut self) -> AsItIs<P> {
        AsItIs(P::clone(take(&mut self.0).0))
    }
}

pub trait AnyPassed<A> {
    fn __fitted(&mut self) -> A;
}

impl<P, A> AnyPassed<A> for Passed<P, A> {
    #[inline]
    fn __fitted(&mut self) -> A {
        take(&mut self.0)
    }
}
