//! The watches that name one shape, group or edge.

use smallvec::SmallVec;

use crate::run::hit::WatchId;

/// Which sides of `a hits b` something is on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Sides(u8);

impl Sides {
    pub const NEITHER: Self = Self(0);
    pub const A: Self = Self(1);
    pub const B: Self = Self(2);
    pub const BOTH: Self = Self(3);
    /// Those that have a broad phase, by their [`index`](Self::index).
    pub const FILED: [Self; 3] = [Self::A, Self::B, Self::BOTH];

    #[inline]
    pub fn with(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether something on these sides can meet something on the others.
    #[inline]
    pub fn faces(self, other: Self) -> bool {
        (self.has(Self::A) && other.has(Self::B)) || (self.has(Self::B) && other.has(Self::A))
    }

    /// From 0 to 2, for any but [`Sides::NEITHER`].
    #[inline]
    pub fn index(self) -> usize {
        usize::from(self.0) - 1
    }
}

/// The two sides of a watch, by how many other watches their targets had when it began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Traffic {
    Quiet,
    Busy,
}

/// With a watch for each of many shapes, the groups and edges on the other side get long lists. Two
/// targets of one watch are on its quiet and its busy side, so those lists need never be compared.
#[derive(Clone, Default)]
pub(super) struct Watchers {
    quiet: WatchList,
    busy: WatchList,
    on_side_a: u32,
    on_side_b: u32,
}

impl Watchers {
    pub fn sides(&self) -> Sides {
        Sides(u8::from(self.on_side_a > 0) | u8::from(self.on_side_b > 0) << 1)
    }

    pub(super) fn count(&self) -> u32 {
        self.on_side_a + self.on_side_b
    }

    /// `watch` must be the newest there is, and `side` one of the two.
    pub(super) fn add(&mut self, watch: WatchId, side: Sides, traffic: Traffic) {
        let list = if traffic == Traffic::Quiet { &mut self.quiet } else { &mut self.busy };
        if list.add(watch, side) {
            *self.count_on(side) += 1;
        }
    }

    pub fn remove(&mut self, watch: WatchId) {
        for side in [self.quiet.remove(watch), self.busy.remove(watch)].into_iter().flatten() {
            *self.count_on(side) -= 1;
        }
    }

    /// Each watch with the side that this is on, after a check of the counts.
    pub fn validated(&self) -> impl Iterator<Item = (WatchId, Sides)> {
        let entries = || [&self.quiet, &self.busy].into_iter().flat_map(|list| &list.entries);
        let count = |side| entries().filter(|entry| entry.1 == side).count();
        assert_eq!(
            [count(Sides::A), count(Sides::B)],
            [self.on_side_a, self.on_side_b].map(|n| n as usize)
        );
        assert_eq!(count(Sides::NEITHER), self.quiet.holes + self.busy.holes);
        assert!(
            [&self.quiet, &self.busy]
                .iter()
                .all(|list| list.entries.is_sorted_by_key(|entry| entry.0))
        );
        entries().copied().filter(|entry| entry.1 != Sides::NEITHER)
    }

    fn count_on(&mut self, side: Sides) -> &mut u32 {
        if side == Sides::A { &mut self.on_side_a } else { &mut self.on_side_b }
    }

    /// Visits once each watch that names the two on opposite sides, with whether `self` can be side `a`.
    #[inline]
    pub fn for_each_shared(&self, other: &Self, mut visit: impl FnMut(WatchId, bool)) {
        let (one_way, other_way) = ([&self.quiet, &other.busy], [&self.busy, &other.quiet]);
        for ([own, others], reversed) in [(one_way, other_way), (other_way, one_way)] {
            own.for_each_shared(others, |watch, own_side| {
                // If it also names them the other way round, it is visited for the way that is in order.
                if own_side == Sides::A || !reversed.iter().all(|list| list.has(watch)) {
                    visit(watch, own_side == Sides::A);
                }
            });
        }
    }
}

/// Oldest first. Ending a watch leaves a hole, which is on neither side.
#[derive(Clone, Default)]
struct WatchList {
    entries: SmallVec<[(WatchId, Sides); 1]>,
    holes: usize,
}

impl WatchList {
    /// Returns whether it is new here.
    fn add(&mut self, watch: WatchId, side: Sides) -> bool {
        let is_new = self.entries.last().is_none_or(|last| last.0 != watch);
        if is_new {
            self.entries.push((watch, side));
        }
        is_new
    }

    fn remove(&mut self, watch: WatchId) -> Option<Sides> {
        let index = self.find(watch)?;
        let side = std::mem::take(&mut self.entries[index].1);
        self.holes += 1;
        if 2 * self.holes > self.entries.len() {
            self.entries.retain(|entry| entry.1 != Sides::NEITHER);
            self.holes = 0;
        }
        Some(side)
    }

    #[inline]
    fn has(&self, watch: WatchId) -> bool {
        self.find(watch).is_some()
    }

    #[inline]
    fn find(&self, watch: WatchId) -> Option<usize> {
        let index = self.entries.binary_search_by_key(&watch, |entry| entry.0).ok();
        index.filter(|&index| self.entries[index].1 != Sides::NEITHER)
    }

    /// Visits the watches that are in both, each with its side in `self`.
    #[inline]
    fn for_each_shared(&self, other: &Self, mut visit: impl FnMut(WatchId, Sides)) {
        let own_is_shorter = self.entries.len() <= other.entries.len();
        let (shorter, longer) = if own_is_shorter { (self, other) } else { (other, self) };
        for &(watch, side) in shorter.entries.iter().filter(|entry| entry.1 != Sides::NEITHER) {
            if let Some(index) = longer.find(watch) {
                visit(watch, if own_is_shorter { side } else { longer.entries[index].1 });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[derive(Clone, Debug)]
    struct Watch {
        a: Vec<usize>,
        b: Vec<usize>,
        a_is_quiet: bool,
        has_ended: bool,
    }

    fn watch() -> impl Strategy<Value = Watch> {
        let targets = || prop::collection::vec(0..3_usize, 1..4);
        (targets(), targets(), any::<bool>(), any::<bool>())
            .prop_map(|(a, b, a_is_quiet, has_ended)| Watch { a, b, a_is_quiet, has_ended })
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn shared_watches_are_those_that_a_look_at_every_watch_finds(
            watches in prop::collection::vec(watch(), 0..30),
        ) {
            let mut all = vec![Watchers::default(); 3];
            let numbered = || (1..).map(|count: WatchId| count * count / 3 + count).zip(&watches);
            for (id, Watch { a, b, a_is_quiet, .. }) in numbered() {
                let traffic = |is_quiet| if is_quiet { Traffic::Quiet } else { Traffic::Busy };
                a.iter().for_each(|&one| all[one].add(id, Sides::A, traffic(*a_is_quiet)));
                b.iter().for_each(|&one| all[one].add(id, Sides::B, traffic(!a_is_quiet)));
            }
            for (id, Watch { a, b, .. }) in numbered().filter(|(_, watch)| watch.has_ended) {
                a.iter().chain(b).for_each(|&one| all[one].remove(id));
            }
            let live = || numbered().filter(|(_, watch)| !watch.has_ended);
            for (one, other) in [(0, 0), (0, 1), (1, 0), (1, 2)] {
                let mut found = Vec::new();
                all[one].for_each_shared(&all[other], |id, in_order| found.push((id, in_order)));
                found.sort_unstable();
                let expected = live().filter_map(|(id, Watch { a, b, .. })| {
                    let in_order = a.contains(&one) && b.contains(&other);
                    (in_order || a.contains(&other) && b.contains(&one)).then_some((id, in_order))
                });
                prop_assert_eq!(found, expected.collect::<Vec<_>>());
                let sides = all[one].sides();
                prop_assert_eq!(sides.has(Sides::A), live().any(|(_, watch)| watch.a.contains(&one)));
                prop_assert_eq!(sides.has(Sides::B), live().any(|(_, watch)| watch.b.contains(&one)));
            }
        }
    }
}
