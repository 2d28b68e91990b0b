//! Finds what belongs to the parts of a value, by their paths.

use rustc_hash::FxHashMap;

use crate::program::StepKey;

/// Only parts that have no parts of their own are entered, so no path leads into another.
#[derive(Clone, Default)]
pub(super) enum PartIndex {
    #[default]
    Empty,
    Part(usize),
    Parts(Box<FxHashMap<StepKey, PartIndex>>),
}

impl PartIndex {
    pub fn get(&self, path: &[StepKey]) -> Option<usize> {
        match (self, path) {
            (Self::Part(entry), []) => Some(*entry),
            (Self::Parts(parts), [key, rest @ ..]) => parts.get(key)?.get(rest),
            _ => None,
        }
    }

    /// Visits those of one part and of its parts.
    pub fn for_each_within(&self, key: StepKey, mut visit: impl FnMut(usize)) {
        if let Self::Parts(parts) = self {
            parts.get(&key).into_iter().for_each(|part| part.for_each(&mut visit));
        }
    }

    fn for_each(&self, visit: &mut impl FnMut(usize)) {
        match self {
            Self::Empty => {}
            Self::Part(entry) => visit(*entry),
            Self::Parts(parts) => parts.values().for_each(|inner| inner.for_each(visit)),
        }
    }

    pub fn set(&mut self, mut path: impl Iterator<Item = StepKey>, entry: usize) {
        match (path.next(), &mut *self) {
            (None, _) => *self = Self::Part(entry),
            (Some(key), Self::Parts(parts)) => parts.entry(key).or_default().set(path, entry),
            (Some(key), _) => {
                let mut inner = Self::Empty;
                inner.set(path, entry);
                *self = Self::Parts(Box::new(FxHashMap::from_iter([(key, inner)])));
            }
        }
    }

    /// Takes out those of this part, of its parts, and of what it is a part of.
    pub fn take_meeting(&mut self, path: &[StepKey], taken: &mut impl Extend<usize>) {
        match (&mut *self, path) {
            (Self::Parts(parts), [key, rest @ ..]) => {
                let Some(inner) = parts.get_mut(key) else { return };
                inner.take_meeting(rest, taken);
                if matches!(inner, Self::Empty) {
                    parts.remove(key);
                }
                if !parts.is_empty() {
                    return;
                }
            }
            _ => self.for_each(&mut |entry| taken.extend([entry])),
        }
        *self = Self::Empty;
    }
}
