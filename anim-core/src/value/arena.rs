//! Values that come and go, each named by a small number that is used again after it.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

use slab::Slab;

/// Declares a type that names the items of an [`Arena`].
macro_rules! arena_key {
    ($(#[$doc:meta])* $visibility:vis struct $name:ident;) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        $visibility struct $name(pub u32);

        impl $name {
            #[inline]
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl $crate::value::ArenaKey for $name {
            #[inline]
            fn from_slot(slot: usize) -> Self {
                Self(slot as u32)
            }

            #[inline]
            fn slot(self) -> usize {
                self.index()
            }
        }
    };
}
pub(crate) use arena_key;

pub(crate) trait ArenaKey: Copy {
    fn from_slot(slot: usize) -> Self;
    fn slot(self) -> usize;
}

/// A [`Slab`] whose keys have a type. The slot that was freed last is used first.
#[derive(Clone, Debug)]
pub(crate) struct Arena<K, T> {
    slots: Slab<T>,
    key: PhantomData<fn(K)>,
}

impl<K, T> Default for Arena<K, T> {
    fn default() -> Self {
        Self { slots: Slab::new(), key: PhantomData }
    }
}

impl<K: ArenaKey, T> Arena<K, T> {
    #[inline]
    pub fn insert(&mut self, item: T) -> K {
        K::from_slot(self.slots.insert(item))
    }

    /// The item must be there.
    #[inline]
    pub fn remove(&mut self, key: K) -> T {
        self.slots.remove(key.slot())
    }

    #[inline]
    pub fn get(&self, key: K) -> Option<&T> {
        self.slots.get(key.slot())
    }

    #[inline]
    pub fn get_mut(&mut self, key: K) -> Option<&mut T> {
        self.slots.get_mut(key.slot())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = (K, &T)> {
        self.slots.iter().map(|(slot, item)| (K::from_slot(slot), item))
    }

    pub fn values(&self) -> impl Iterator<Item = &T> {
        self.slots.iter().map(|(_, item)| item)
    }
}

impl<K: ArenaKey, T> Index<K> for Arena<K, T> {
    type Output = T;

    #[inline]
    fn index(&self, key: K) -> &T {
        &self.slots[key.slot()]
    }
}

impl<K: ArenaKey, T> IndexMut<K> for Arena<K, T> {
    #[inline]
    fn index_mut(&mut self, key: K) -> &mut T {
        &mut self.slots[key.slot()]
    }
}
