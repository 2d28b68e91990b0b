//! Finds what belongs to the parts of a value, by their paths.

use rustc_hash::FxHashMap;

use crate::program::StepKey;

/// Only parts that have no parts of their own are entered, so no path leads into another.
#[derive(Clone, Default)]
pub(super) enum PartIndex {
    #[default]
    Empty,
    Part(usize),
    Parts(FxHashMap<StepKey, PartIndex>),
}

impl PartIndex {
    pub fn is_empty(&self) -> bool {
        matches!(self, Self::Empty)
    }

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

    /// Visits those of this part, of its parts, and of what it is a part of.
    pub fn for_each_overlapping(&self, path: &[StepKey], visit: &mut impl FnMut(usize)) {
        match (self, path) {
            (Self::Parts(parts), [key, rest @ ..]) => {
                parts.get(key).into_iter().for_each(|part| part.for_each_overlapping(rest, visit))
            }
            _ => self.for_each(visit),
        }
    }

    pub fn for_each(&self, visit: &mut impl FnMut(usize)) {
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
                let mut parts = FxHashMap::<_, Self>::default();
                parts.entry(key).or_default().set(path, entry);
                *self = Self::Parts(parts);
            }
        }
    }

    /// Takes out those of this part, of its parts, and of what it is a part of.
    pub fn take_overlapping(&mut self, path: &[StepKey], taken: &mut impl Extend<usize>) {
        match (&mut *self, path) {
            (Self::Parts(parts), [key, rest @ ..]) => {
                if let Some(inner) = parts.get_mut(key) {
                    inner.take_overlapping(rest, taken);
                    if inner.is_empty() {
                        parts.remove(key);
                    }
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

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    fn any_key() -> impl Strategy<Value = StepKey> {
        let positions = vec![0, 1, 2, usize::MAX];
        prop_oneof![
            4 => proptest::sample::select(positions).prop_map(StepKey::Position),
            1 => Just(StepKey::Field("x")),
            1 => Just(StepKey::Item(0)),
        ]
    }

    proptest! {
        #[test]
        fn it_agrees_with_a_plain_list_of_paths(changes in vec((vec(any_key(), 1..4), any::<bool>()), 0..60)) {
            let mut index = PartIndex::default();
            let mut listed = Vec::<(usize, Vec<StepKey>)>::new();
            for (entry, (path, is_entered)) in changes.into_iter().enumerate() {
                let (mut taken, mut visited) = (Vec::new(), Vec::new());
                index.for_each_within(path[0], |entry| visited.push(entry));
                visited.sort_unstable();
                let within = listed.iter().filter(|(_, other)| other[0] == path[0]);
                prop_assert_eq!(visited, within.map(|(entry, _)| *entry).collect::<Vec<_>>());

                index.take_overlapping(&path, &mut taken);
                taken.sort_unstable();
                let overlapping = listed.extract_if(.., |(_, other)| other.starts_with(&path) || path.starts_with(other));
                prop_assert_eq!(taken, overlapping.map(|(entry, _)| entry).collect::<Vec<_>>());
                prop_assert_eq!(index.get(&path), None);
                prop_assert_eq!(index.is_empty(), listed.is_empty());

                if is_entered {
                    index.set(path.iter().copied(), entry);
                    listed.push((entry, path));
                }
                for (entry, path) in &listed {
                    prop_assert_eq!(index.get(path), Some(*entry));
                }
            }
        }
    }
}
