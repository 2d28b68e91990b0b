//! Finding what two sequences have in common, wherever it has moved to.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashMap;

use super::by_parts::End;

/// An item starts a run only with this many of its equals, which keeps a long text's cost near linear.
const CANDIDATES: usize = 32;

/// For the items of each end, their partners at the other.
pub(super) struct Partners([Vec<Option<usize>>; 2]);

impl Partners {
    pub fn new(lengths: [usize; 2]) -> Self {
        Self(lengths.map(|length| vec![None; length]))
    }

    pub fn of(&self, end: End, index: usize) -> Option<usize> {
        self.0[end as usize].get(index).copied().flatten()
    }

    fn are_single(&self, from: usize, into: usize) -> bool {
        [self.0[0].get(from), self.0[1].get(into)] == [Some(&None); 2]
    }

    /// Unless either has a partner already.
    pub fn join(&mut self, from: usize, into: usize) {
        if self.are_single(from, into) {
            (self.0[0][from], self.0[1][into]) = (Some(into), Some(from));
        }
    }

    pub fn pairs(&self) -> impl Iterator<Item = (usize, usize)> {
        self.0[0].iter().enumerate().filter_map(|(from, into)| Some((from, (*into)?)))
    }

    pub fn singles(&self, end: End) -> impl Iterator<Item = usize> {
        (0..self.0[end as usize].len()).filter(move |&index| self.of(end, index).is_none())
    }

    /// Joins runs of equal keys that are at least `shortest` long: the longest first, and of those the one
    /// whose first items cost least.
    pub fn join_runs<K: Hash + Eq>(
        &mut self,
        keys: [&[K]; 2],
        shortest: usize,
        cost: impl Fn(usize, usize) -> f64,
    ) {
        let run = |from: Range<usize>, into: usize| Run {
            length: from.len(),
            cost: Reverse(cost(from.start, into).abs().to_bits()),
            from: Reverse(from.start),
            into: Reverse(into),
        };
        let mut runs: BinaryHeap<Run> =
            self.common_runs(keys).into_iter().map(|(from, into)| run(from, into)).collect();
        while let Some(Run { length, from: Reverse(from), into: Reverse(into), .. }) = runs.pop() {
            let is_free: Vec<bool> =
                (0..length).map(|at| self.are_single(from + at, into + at)).collect();
            if length < shortest {
                return;
            } else if !is_free.contains(&false) {
                (0..length).for_each(|at| self.join(from + at, into + at));
                continue;
            }
            let mut at = 0;
            for stretch in is_free.chunk_by(bool::eq) {
                runs.extend(
                    stretch[0].then(|| run(from + at..from + at + stretch.len(), into + at)),
                );
                at += stretch.len();
            }
        }
    }

    /// Each as its items at the first end, and where it starts at the second.
    fn common_runs<K: Hash + Eq>(&self, keys: [&[K]; 2]) -> Vec<(Range<usize>, usize)> {
        let mut places: FxHashMap<&K, Vec<usize>> = FxHashMap::default();
        self.singles(End::Into)
            .for_each(|into| places.entry(&keys[1][into]).or_default().push(into));
        let fits = |from: usize, into: usize| {
            self.are_single(from, into) && keys[0][from] == keys[1][into]
        };
        let (mut runs, mut ends_by_shift) = (Vec::new(), FxHashMap::default());
        for from in self.singles(End::From) {
            let Some(places) = places.get(&keys[0][from]) else { continue };
            let level = places.partition_point(|&into| into * keys[0].len() < from * keys[1].len());
            let first =
                level.saturating_sub(CANDIDATES / 2).min(places.len().saturating_sub(CANDIDATES));
            for &into in places.iter().skip(first).take(CANDIDATES) {
                let end: &mut usize = ends_by_shift.entry(into.wrapping_sub(from)).or_default();
                if from >= *end {
                    let before = (1..=from.min(into))
                        .take_while(|back| fits(from - back, into - back))
                        .count();
                    *end =
                        from + (0..).take_while(|ahead| fits(from + ahead, into + ahead)).count();
                    runs.push((from - before..*end, into - before));
                }
            }
        }
        runs
    }

    /// Joins what a diff of two stretches keeps, and gives the stretches that it replaces.
    #[cfg(feature = "code")]
    pub fn join_by_diff<K: Hash + Eq>(
        &mut self,
        keys: [&[K]; 2],
        [from, into]: [Range<usize>; 2],
    ) -> Vec<[Range<usize>; 2]> {
        use similar::{Algorithm, DiffTag};
        let changes = similar::capture_diff(Algorithm::Patience, keys[0], from, keys[1], into);
        let mut replaced = Vec::new();
        for (tag, from, into) in changes.iter().map(|change| change.as_tag_tuple()) {
            match tag {
                DiffTag::Equal => from.zip(into).for_each(|(from, into)| self.join(from, into)),
                DiffTag::Replace => replaced.push([from, into]),
                DiffTag::Delete | DiffTag::Insert => {}
            }
        }
        replaced
    }
}

/// The greatest is the best.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Run {
    length: usize,
    /// The bits of numbers that are not negative sort as those do.
    cost: Reverse<u64>,
    from: Reverse<usize>,
    into: Reverse<usize>,
}
