//! Where Rust's iterators need help with the language's numbers.

use std::marker::PhantomData;

use super::coercion::{AsItIs, take};
use crate::Error;
use crate::program::fault::raise;

/// `(from..to).step_by(step)`, for any numbers.
///
/// Each is worked out from the first, so errors do not add up. One that misses `to` only by rounding
/// counts as `to`, so `(0..0.9).step_by(0.3)` has three and `(0..=0.3).step_by(0.1)` four.
pub fn steps(
    from: f64,
    to: f64,
    is_inclusive: bool,
    step: f64,
) -> impl DoubleEndedIterator<Item = f64> + ExactSizeIterator + Clone {
    if !(step > 0.0 && step.is_finite()) {
        raise(Error::program(format!(
            "`step_by` needs a step above 0, and this is {step}; to count down, add `.rev()`"
        )));
    }
    if !from.is_finite() || to.is_nan() {
        raise(Error::program(format!("there is no counting from {from} to {to}")));
    }
    let strides = (to - from) / step;
    let rounding = 4.0 * f64::EPSILON * from.abs().max(to.abs()) / step;
    let is_whole = [from, to, step].iter().all(|number| number.fract() == 0.0);
    let lands_on_the_end = !is_whole && (strides - strides.round()).abs() <= rounding;
    let strides = if lands_on_the_end { strides.round() } else { strides };
    let count = if is_inclusive { strides.floor() + 1.0 } else { strides.ceil() };
    (0..count as usize).map(move |index| match index as f64 {
        index if lands_on_the_end && index == strides => to,
        index => from + index * step,
    })
}

/// An item on its way into the collection `C`.
pub struct Collected<C, T>(Option<T>, PhantomData<C>);

/// Names the type that an item is to have.
pub struct Slot<T>(PhantomData<T>);

impl<T> Slot<T> {
    #[inline]
    pub fn filled(self, item: T) -> T {
        item
    }
}

#[inline]
pub fn collected<C, T>(item: T) -> Collected<C, T> {
    Collected(Some(item), PhantomData)
}

impl<C: FromIterator<T>, T> Collected<C, T> {
    #[inline]
    pub fn __with_slot(mut self) -> (AsItIs<T>, Slot<T>) {
        (AsItIs(take(&mut self.0)), Slot(PhantomData))
    }
}

pub trait ToConvert<T, U> {
    fn __with_slot(self) -> (T, Slot<U>);
}

impl<C: IntoIterator, T> ToConvert<T, C::Item> for Collected<C, T> {
    fn __with_slot(mut self) -> (T, Slot<C::Item>) {
        (take(&mut self.0), Slot(PhantomData))
    }
}

pub trait AnyCollected<T> {
    fn __with_slot(&mut self) -> (AsItIs<T>, Slot<T>);
}

impl<C, T> AnyCollected<T> for Collected<C, T> {
    fn __with_slot(&mut self) -> (AsItIs<T>, Slot<T>) {
        (AsItIs(take(&mut self.0)), Slot(PhantomData))
    }
}
