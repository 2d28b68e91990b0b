//! What a compiled `for` goes over. Each has a method `next`, and gives what the interpreter would.

use std::vec::IntoIter;

use crate::language::access::Of;
use crate::language::build::{check_item_count, collect};
use crate::language::coercion::{AnyValue, Value};
use crate::program::Items;
use crate::scene::ShapeRef;

pub struct Numbers {
    next: f64,
    end: f64,
}

impl Numbers {
    #[inline(always)]
    pub fn below(next: f64, end: f64) -> Self {
        if !next.is_finite() || end.is_nan() {
            Items::refuse_to_count(next, end);
        }
        Self { next, end }
    }

    #[inline(always)]
    pub fn through(next: f64, last: f64) -> Self {
        Self::below(next, last.next_up())
    }

    #[inline(always)]
    pub fn next_item(&mut self) -> Option<f64> {
        let number = self.next;
        self.next += 1.0;
        if number < self.end { Some(number) } else { None }
    }
}

/// A list that the loop does not change, and so need not copy.
pub struct Listed<'a, T>(&'a [T]);

impl<'a, T> Of<'a, Vec<T>> {
    #[inline(always)]
    pub fn __listed(self) -> Listed<'a, T> {
        Listed(self.0)
    }
}

pub trait AnyListed<T> {
    fn __listed(self) -> T;
}

impl<T: Clone> AnyListed<T> for Of<'_, T> {
    #[inline]
    fn __listed(self) -> T {
        self.0.clone()
    }
}

impl<T: Clone> Listed<'_, T> {
    #[inline(always)]
    pub fn next_item(&mut self) -> Option<T> {
        let [first, rest @ ..] = self.0 else { return None };
        self.0 = rest;
        Some(first.clone())
    }
}

impl<'a, T> Value<Listed<'a, T>> {
    #[inline(always)]
    pub fn __passes(self) -> Listed<'a, T> {
        let listed = self.into_inner();
        check_item_count(listed.0.len());
        listed
    }
}

pub struct CopiedItems<T>(IntoIter<T>);

impl<T> CopiedItems<T> {
    #[inline(always)]
    pub fn next_item(&mut self) -> Option<T> {
        self.0.next()
    }
}

/// It is not generic, so that it is optimised along with the engine.
pub struct Shapes(IntoIter<ShapeRef>);

impl Shapes {
    pub fn next_item(&mut self) -> Option<ShapeRef> {
        self.0.next()
    }
}

impl Value<Vec<ShapeRef>> {
    pub fn __passes(self) -> Shapes {
        Shapes(OfAList::__passes(self).0)
    }
}

pub trait OfAList<T> {
    fn __passes(self) -> CopiedItems<T>;
}

impl<T> OfAList<T> for Value<Vec<T>> {
    #[inline]
    fn __passes(self) -> CopiedItems<T> {
        let list = self.into_inner();
        check_item_count(list.len());
        CopiedItems(list.into_iter())
    }
}

pub trait AnyPasses<T> {
    fn __passes(&mut self) -> CopiedItems<T::Item>
    where
        T: IntoIterator;
}

impl<T> AnyPasses<T> for Value<T> {
    fn __passes(&mut self) -> CopiedItems<T::Item>
    where
        T: IntoIterator,
    {
        CopiedItems(collect(self.__inner().into_iter()).into_iter())
    }
}
