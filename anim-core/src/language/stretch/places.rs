//! A variable of a compiled loop, or a part of one, as something to change.
//!
//! [`At`] has the methods that a [`Place`] and its [`Via`] have here, since a field of a shape leads
//! from the first to the second, and the macro cannot tell where.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use crate::language::access::{Via, peek};
use crate::language::coercion::Value;
use crate::language::names::{Name, PropertyName};
use crate::program::{Context, Open, Place, Root};
use crate::scene::ShapeRef;

pub trait Spot {
    type Value;
    type Open: DerefMut<Target = Self::Value>;
    fn look<R>(&self, look: impl FnOnce(&Self::Value) -> R) -> R;
    fn open(self) -> Self::Open;
}

impl<T> Spot for &mut T {
    type Value = T;
    type Open = Self;

    #[inline(always)]
    fn look<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        look(self)
    }

    #[inline(always)]
    fn open(self) -> Self {
        self
    }
}

/// From a `W` to a part of it.
pub trait Lens<W> {
    type Part;
    fn get<'w>(&self, whole: &'w W) -> &'w Self::Part;
    fn get_mut<'w>(&self, whole: &'w mut W) -> &'w mut Self::Part;
}

pub struct FieldLens<W, P>(fn(&W) -> &P, fn(&mut W) -> &mut P);

impl<W, P> Lens<W> for FieldLens<W, P> {
    type Part = P;

    #[inline(always)]
    fn get<'w>(&self, whole: &'w W) -> &'w P {
        self.0(whole)
    }

    #[inline(always)]
    fn get_mut<'w>(&self, whole: &'w mut W) -> &'w mut P {
        self.1(whole)
    }
}

pub struct ItemLens<W, I, P>(I, fn(&W, I) -> &P, fn(&mut W, I) -> &mut P);

impl<W, I: Clone, P> Lens<W> for ItemLens<W, I, P> {
    type Part = P;

    #[inline(always)]
    fn get<'w>(&self, whole: &'w W) -> &'w P {
        self.1(whole, self.0.clone())
    }

    #[inline(always)]
    fn get_mut<'w>(&self, whole: &'w mut W) -> &'w mut P {
        self.2(whole, self.0.clone())
    }
}

/// Of a [`Spot`], or of one that is open.
pub struct PartOf<S, L>(S, L);

impl<S: Spot, L: Lens<S::Value>> Spot for PartOf<S, L> {
    type Value = L::Part;
    type Open = PartOf<S::Open, L>;

    #[inline(always)]
    fn look<R>(&self, look: impl FnOnce(&L::Part) -> R) -> R {
        self.0.look(
            #[inline(always)]
            |whole| look(self.1.get(whole)),
        )
    }

    #[inline(always)]
    fn open(self) -> Self::Open {
        PartOf(self.0.open(), self.1)
    }
}

impl<O: Deref<Target: Sized>, L: Lens<O::Target>> Deref for PartOf<O, L> {
    type Target = L::Part;

    #[inline(always)]
    fn deref(&self) -> &L::Part {
        self.1.get(&self.0)
    }
}

impl<O: DerefMut<Target: Sized>, L: Lens<O::Target>> DerefMut for PartOf<O, L> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut L::Part {
        self.1.get_mut(&mut self.0)
    }
}

/// It names the `T` of its spot, for methods to be chosen by.
pub struct At<S, T>(S, PhantomData<fn() -> T>);

#[inline(always)]
pub fn at<S: Spot<Value = T>, T>(spot: S) -> At<S, T> {
    At(spot, PhantomData)
}

impl<S: Spot<Value = T>, T> At<S, T> {
    #[inline(always)]
    pub fn __via(self) -> Self {
        self
    }

    #[inline(always)]
    pub fn __part<P>(
        self,
        _: &'static str,
        get: fn(&T) -> &P,
        get_mut: fn(&mut T) -> &mut P,
    ) -> At<PartOf<S, FieldLens<T, P>>, P> {
        At(PartOf(self.0, FieldLens(get, get_mut)), PhantomData)
    }

    #[inline(always)]
    pub fn __item<I: Clone, P>(
        self,
        index: I,
        get: fn(&T, I) -> &P,
        get_mut: fn(&mut T, I) -> &mut P,
    ) -> At<PartOf<S, ItemLens<T, I, P>>, P> {
        At(PartOf(self.0, ItemLens(index, get, get_mut)), PhantomData)
    }

    #[inline(always)]
    pub fn __peek(&self, _: &Context<'_>) -> T
    where
        T: Clone,
    {
        self.0.look(T::clone)
    }

    #[inline(always)]
    pub fn __assign(self, _: &Context<'_>, value: T) {
        *self.0.open() = value;
    }

    #[inline(always)]
    pub fn __open(self, _: &Context<'_>) -> Opened<S::Open> {
        Opened(self.0.open())
    }
}

impl<S: Spot<Value = ShapeRef>> At<S, ShapeRef> {
    #[inline(always)]
    pub fn __field<N: PropertyName, P: 'static>(
        self,
        cx: &Context<'_>,
        _: Name<N>,
        _: &'static str,
        _: fn(&N::Holder) -> &P,
        _: fn(&mut N::Holder) -> &mut P,
    ) -> Place<P> {
        Place::at(Root::Property(self.__peek(cx), N::property().prop.into()))
    }

    #[inline(always)]
    pub fn __property<N: PropertyName>(self, cx: &Context<'_>, _: Name<N>) -> Place<N::Value> {
        Place::at(Root::Property(self.__peek(cx), N::property().prop.into()))
    }
}

pub trait AnyAt<S, T> {
    fn __field<N, P>(
        self,
        cx: &Context<'_>,
        name: N,
        spelling: &'static str,
        get: fn(&T) -> &P,
        get_mut: fn(&mut T) -> &mut P,
    ) -> At<PartOf<S, FieldLens<T, P>>, P>;
}

impl<S: Spot<Value = T>, T> AnyAt<S, T> for At<S, T> {
    #[inline(always)]
    fn __field<N, P>(
        self,
        _: &Context<'_>,
        _: N,
        spelling: &'static str,
        get: fn(&T) -> &P,
        get_mut: fn(&mut T) -> &mut P,
    ) -> At<PartOf<S, FieldLens<T, P>>, P> {
        self.__part(spelling, get, get_mut)
    }
}

#[doc(hidden)]
impl<T: 'static> Place<T> {
    pub fn __via(self) -> Via<T> {
        Via(self)
    }

    pub fn __peek(&self, cx: &Context<'_>) -> T
    where
        T: Clone,
    {
        peek(cx, self)
    }

    pub fn __assign(self, cx: &Context<'_>, value: T) {
        self.assign(cx, value);
    }

    pub fn __open<'c, 'h>(self, cx: &'c Context<'h>) -> Open<'c, 'h, T> {
        self.open(cx)
    }
}

/// What an [`Open`] is to a [`Place`].
pub struct Opened<O>(O);

impl<O: Deref> Deref for Opened<O> {
    type Target = O::Target;

    #[inline(always)]
    fn deref(&self) -> &O::Target {
        &self.0
    }
}

impl<O: DerefMut> DerefMut for Opened<O> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut O::Target {
        &mut self.0
    }
}

impl<O> Value<Opened<O>> {
    #[inline(always)]
    pub fn __behind_a_pointer(self) -> Opened<O> {
        self.into_inner()
    }
}
