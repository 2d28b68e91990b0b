//! `a.b`, `a[i]` and `a.f()`, where `a` may be a shape or any Rust value.

use std::any::{Any, TypeId};
use std::hash::{BuildHasher, Hash};
use std::marker::PhantomData;
use std::ops::Deref;
use std::rc::Rc;

use super::canvas::background_of;
use super::names::{Name, PropertyName};
use super::shape_methods::ShapeMethods;
use crate::program::{Context, Open, Place, Root, Step, StepKey, Var};
use crate::scene::{Axes, Channel, Prop, ShapeRef, Value};
use crate::value::Vec2;

pub trait AsShape {
    fn as_shape(&self) -> &ShapeRef;
}

impl AsShape for ShapeRef {
    #[inline(always)]
    fn as_shape(&self) -> &ShapeRef {
        self
    }
}

impl<S: AsShape> AsShape for &S {
    fn as_shape(&self) -> &ShapeRef {
        S::as_shape(self)
    }
}

#[inline]
pub fn read<T: 'static>(cx: &Context<'_>, var: Var<T>) -> Rc<T> {
    cx.shared(var)
}

/// A value whose field or method is wanted.
pub struct Of<'a, T: ?Sized>(pub(super) &'a T);

pub trait Look {
    #[inline(always)]
    fn __of(&self) -> Of<'_, Self> {
        Of(self)
    }

    #[inline(always)]
    fn __copied(&self) -> Self::Owned
    where
        Self: ToOwned,
    {
        self.to_owned()
    }
}

impl<T: ?Sized> Look for T {}

impl<'a, S: AsShape> Of<'a, S> {
    #[inline(always)]
    pub fn __field<N: PropertyName>(self, cx: &Context<'_>, _: Name<N>) -> N::Holder {
        N::read(cx, self.0.as_shape())
    }

    /// Reads only `x` or `y` of a vector, so that a bind of the other half can use it.
    pub fn __half_of_field<N: PropertyName>(
        self,
        cx: &Context<'_>,
        _: Name<N>,
        half: usize,
    ) -> N::Holder {
        N::hold(half_of_property(cx, self.0.as_shape(), N::property().prop, half))
    }

    pub fn __methods<'h>(self, cx: &'a Context<'h>) -> ShapeMethods<'a, 'h> {
        ShapeMethods { shape: self.0.as_shape(), cx }
    }
}

fn half_of_property(cx: &Context<'_>, shape: &ShapeRef, prop: Prop, half: usize) -> Value {
    let whole = Channel::from(prop);
    let axis = whole.half([Axes::X, Axes::Y][half]);
    match cx.untyped_property(shape, axis.unwrap_or(whole)) {
        Value::Number(number) if axis.is_some() => Vec2::new(number, number).into(),
        whole => whole,
    }
}

pub trait AnyBase<'a, T: ?Sized + 'a>: Sized {
    fn __field<N>(self, cx: &Context<'_>, name: N) -> &'a T;
    fn __half_of_field<N>(self, cx: &Context<'_>, name: N, half: usize) -> &'a T;
    fn __methods(self, cx: &Context<'_>) -> &'a T;
}

// Each field of a user's struct is read through these, in unoptimised builds too.
impl<'a, T: ?Sized> AnyBase<'a, T> for Of<'a, T> {
    #[inline(always)]
    fn __field<N>(self, _: &Context<'_>, _: N) -> &'a T {
        self.0
    }

    #[inline(always)]
    fn __half_of_field<N>(self, _: &Context<'_>, _: N, _: usize) -> &'a T {
        self.0
    }

    #[inline(always)]
    fn __methods(self, _: &Context<'_>) -> &'a T {
        self.0
    }
}

/// A place whose field or item is wanted as a place.
pub struct Via<T>(pub Place<T>);

impl Via<ShapeRef> {
    pub fn __field<N: PropertyName, P: 'static>(
        self,
        cx: &Context<'_>,
        _: Name<N>,
        _: &'static str,
        _: fn(&N::Holder) -> &P,
        _: fn(&mut N::Holder) -> &mut P,
    ) -> Place<P> {
        Place::at(Root::Property(peek(cx, &self.0), N::property().prop.into()))
    }

    /// For a base that the macro knows to be a shape.
    pub fn __property<N: PropertyName>(self, cx: &Context<'_>, _: Name<N>) -> Place<N::Value> {
        Place::at(Root::Property(peek(cx, &self.0), N::property().prop.into()))
    }
}

impl<T: 'static> Via<T> {
    pub fn __part<P: 'static>(
        self,
        name: &'static str,
        get: fn(&T) -> &P,
        get_mut: fn(&mut T) -> &mut P,
    ) -> Place<P> {
        self.0.then(Step::new(StepKey::Field(name), get, get_mut))
    }

    pub fn __item<I: Clone + Hash + 'static, P: 'static>(
        self,
        index: I,
        get: fn(&T, I) -> &P,
        get_mut: fn(&mut T, I) -> &mut P,
    ) -> Place<P> {
        let is_list = TypeId::of::<T>() == TypeId::of::<Vec<P>>();
        let key = match (&index as &dyn Any).downcast_ref() {
            Some(&position) if is_list => StepKey::Position(position),
            _ => StepKey::Item(rustc_hash::FxBuildHasher.hash_one(&index)),
        };
        let same_index = index.clone();
        self.0.then(Step::new(
            key,
            move |whole| get(whole, index.clone()),
            move |whole| get_mut(whole, same_index.clone()),
        ))
    }
}

pub trait AnyPlace<T> {
    fn __field<N, P: 'static>(
        self,
        cx: &Context<'_>,
        name: N,
        spelling: &'static str,
        get: fn(&T) -> &P,
        get_mut: fn(&mut T) -> &mut P,
    ) -> Place<P>;
}

impl<T: 'static> AnyPlace<T> for Via<T> {
    fn __field<N, P: 'static>(
        self,
        cx: &Context<'_>,
        _: N,
        spelling: &'static str,
        get: fn(&T) -> &P,
        get_mut: fn(&mut T) -> &mut P,
    ) -> Place<P> {
        background_of(cx, &self.0, spelling).unwrap_or_else(|| self.__part(spelling, get, get_mut))
    }
}

pub fn foreign<T: 'static>(name: &'static str, value: Rc<T>) -> Place<T> {
    Place::at(Root::Foreign(name, value))
}

pub fn open<'c, 'h, T: 'static>(cx: &'c Context<'h>, place: Place<T>) -> Open<'c, 'h, T> {
    place.open(cx)
}

pub fn peek<T: Clone + 'static>(cx: &Context<'_>, place: &Place<T>) -> T {
    place.clone().get(cx)
}

pub fn assign<T: 'static>(cx: &Context<'_>, place: Place<T>, value: T) {
    place.assign(cx, value);
}

/// The result of the stand-in for a method. The stand-in takes `self`, so only a real method that
/// also takes `self` outranks it.
pub struct InPlace;

pub struct Probed<R>(PhantomData<R>);

/// Learns the type that a call would have, without making it.
pub fn probe<G: Deref<Target: Sized>, R>(_: &G, _: fn(G::Target) -> R) -> Probed<R> {
    Probed(PhantomData)
}

impl Probed<InPlace> {
    pub fn __receiver<G>(self, place: G) -> G {
        place
    }
}

pub trait AnyResult {
    /// A method that consumes its receiver gets a copy.
    fn __receiver<G: Deref<Target: Clone>>(self, place: G) -> G::Target;
}

impl<R> AnyResult for Probed<R> {
    fn __receiver<G: Deref<Target: Clone>>(self, place: G) -> G::Target {
        G::Target::clone(&place)
    }
}

/// Only ever stands in code that does not run.
pub fn never<T>() -> T {
    crate::program::fault::raise(crate::Error::program("a shape has no such property"))
}
