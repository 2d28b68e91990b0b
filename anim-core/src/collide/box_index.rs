//! Finds the boxes near a point, at any distance and however they are spread.
//!
//! It is a few k-d trees of doubling sizes (the logarithmic method). A tree is never changed: a box that
//! moves is filed anew, and its old entry is passed over until its tree is merged with a newer one.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::value::{Bounds, Vec2};

const LEAF: usize = 8;
/// Searches reach this much further, so that rounding never hides a box.
const SLACK: f64 = 1.0 + 1e-9;

#[derive(Clone, Copy)]
struct Entry<K> {
    key: K,
    bounds: Bounds,
    /// Tells it from the key's other entries.
    stamp: u64,
}

pub(crate) struct BoxIndex<K> {
    current: FxHashMap<K, Entry<K>>,
    /// Largest first.
    trees: Vec<Tree<K>>,
    /// In no tree yet.
    recent: Vec<Entry<K>>,
    stamps: u64,
}

impl<K> Default for BoxIndex<K> {
    fn default() -> Self {
        Self { current: FxHashMap::default(), trees: Vec::new(), recent: Vec::new(), stamps: 0 }
    }
}

impl<K: Copy + Eq + Hash> BoxIndex<K> {
    pub fn get(&self, key: K) -> Option<Bounds> {
        self.current.get(&key).map(|entry| entry.bounds)
    }

    pub fn len(&self) -> usize {
        self.current.len()
    }

    /// Adds a box, or moves the one with this key.
    pub fn insert(&mut self, key: K, bounds: Bounds) {
        if self.get(key) != Some(bounds) {
            self.stamps += 1;
            let entry = Entry { key, bounds, stamp: self.stamps };
            self.current.insert(key, entry);
            self.recent.push(entry);
        }
    }

    pub fn remove(&mut self, key: K) {
        self.current.remove(&key);
    }

    /// The keys of the boxes that come within `reach` of a point, in no order.
    pub fn near(&mut self, point: Vec2, reach: f64) -> Vec<K> {
        let mut found = Vec::new();
        self.search(point, reach * reach, |entry, _| found.push(entry.key));
        found
    }

    /// The least distance from a point within which some box lies whole.
    pub fn reach_of_nearest(&mut self, point: Vec2) -> f64 {
        let squared = self.search(point, f64::INFINITY, |entry, least| {
            let farthest = (point - entry.bounds.min).max(entry.bounds.max - point);
            *least = least.min(farthest.dot(farthest));
        });
        squared.sqrt()
    }

    /// `visit` may lower the square of the reach. Gives that as it is at the end.
    fn search(
        &mut self,
        point: Vec2,
        mut squared_reach: f64,
        mut visit: impl FnMut(&Entry<K>, &mut f64),
    ) -> f64 {
        self.merge();
        let mut look_at = |entries: &[Entry<K>], squared_reach: &mut f64| {
            for entry in entries {
                if squared_gap(entry.bounds, point) <= *squared_reach * SLACK
                    && self.is_current(entry)
                {
                    visit(entry, squared_reach);
                }
            }
        };
        for tree in &self.trees {
            tree.search(0, &tree.entries, point, &mut squared_reach, &mut look_at);
        }
        look_at(&self.recent, &mut squared_reach);
        squared_reach
    }

    fn is_current(&self, entry: &Entry<K>) -> bool {
        self.current.get(&entry.key).is_some_and(|current| current.stamp == entry.stamp)
    }

    fn merge(&mut self) {
        let stored: usize = self.trees.iter().map(|tree| tree.entries.len()).sum();
        let is_mostly_outdated = stored > 2 * self.len() + LEAF;
        if self.recent.len() <= 2 * LEAF && !is_mostly_outdated {
            return;
        }
        let mut entries = std::mem::take(&mut self.recent);
        while let Some(tree) =
            self.trees.pop_if(|tree| is_mostly_outdated || tree.entries.len() <= 2 * entries.len())
        {
            entries.extend(tree.entries);
        }
        entries.retain(|entry| self.is_current(entry));
        self.trees.extend((!entries.is_empty()).then(|| Tree::new(entries)));
    }

    /// Panics unless each box is stored once, inside all the nodes above it.
    pub fn validate(&self) {
        let stored = self.trees.iter().flat_map(|tree| &tree.entries).chain(&self.recent);
        assert_eq!(stored.filter(|entry| self.is_current(entry)).count(), self.len());
        self.trees.iter().for_each(|tree| tree.validate(0, &tree.entries));
    }
}

/// Node `n` has half of its entries in node `2n + 1`, and the rest in the next.
struct Tree<K> {
    entries: Vec<Entry<K>>,
    nodes: Vec<Bounds>,
}

impl<K> Tree<K> {
    fn new(mut entries: Vec<Entry<K>>) -> Self {
        let leaves = entries.len().div_ceil(LEAF).next_power_of_two();
        let mut nodes = vec![Bounds::default(); 2 * leaves];
        split(0, &mut entries, &mut nodes);
        Self { entries, nodes }
    }

    fn search(
        &self,
        node: usize,
        entries: &[Entry<K>],
        point: Vec2,
        squared_reach: &mut f64,
        look_at: &mut impl FnMut(&[Entry<K>], &mut f64),
    ) {
        let Some(halves) = halves(node, entries) else { return look_at(entries, squared_reach) };
        let gaps = halves.map(|(node, _)| squared_gap(self.nodes[node], point));
        for side in if gaps[0] <= gaps[1] { [0, 1] } else { [1, 0] } {
            if gaps[side] <= *squared_reach * SLACK {
                self.search(halves[side].0, halves[side].1, point, squared_reach, look_at);
            }
        }
    }

    fn validate(&self, node: usize, entries: &[Entry<K>]) {
        assert_eq!(self.nodes[node], around(entries));
        let halves = halves(node, entries).into_iter().flatten();
        halves.for_each(|(node, entries)| self.validate(node, entries));
    }
}

/// A node, and its entries.
type Branch<'a, K> = (usize, &'a [Entry<K>]);

/// `None` for a leaf.
fn halves<K>(node: usize, entries: &[Entry<K>]) -> Option<[Branch<'_, K>; 2]> {
    let (low, high) = entries.split_at(entries.len() / 2);
    (entries.len() > LEAF).then_some([(2 * node + 1, low), (2 * node + 2, high)])
}

fn split<K>(node: usize, entries: &mut [Entry<K>], nodes: &mut [Bounds]) {
    nodes[node] = around(entries);
    if entries.len() > LEAF {
        let (size, middle) = (nodes[node].size(), entries.len() / 2);
        let along = |Entry { bounds, .. }: &Entry<K>| match size.x >= size.y {
            true => bounds.min.x + bounds.max.x,
            false => bounds.min.y + bounds.max.y,
        };
        entries.select_nth_unstable_by(middle, |a, b| along(a).total_cmp(&along(b)));
        let (low, high) = entries.split_at_mut(middle);
        split(2 * node + 1, low, nodes);
        split(2 * node + 2, high, nodes);
    }
}

fn around<K>(entries: &[Entry<K>]) -> Bounds {
    entries.iter().map(|entry| entry.bounds).reduce(Bounds::union).unwrap_or_default()
}

#[inline]
fn squared_gap(bounds: Bounds, point: Vec2) -> f64 {
    let gap = (bounds.min - point).max(point - bounds.max).max(Vec2::ZERO);
    gap.dot(gap)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;

    use super::*;

    fn point() -> impl Strategy<Value = Vec2> {
        (-40..40, -40..40).prop_map(Vec2::from)
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(24))]

        #[test]
        fn it_agrees_with_a_look_at_every_point(
            steps in prop::collection::vec((0..120_u8, prop::option::weighted(0.8, point()), point(), 0..30_i32), 0..400),
        ) {
            let (mut index, mut points) = (BoxIndex::default(), BTreeMap::new());
            for (key, place, asked, reach) in steps {
                if let Some(place) = place {
                    index.insert(key, Bounds::around(place, Vec2::ZERO));
                    points.insert(key, place);
                } else {
                    index.remove(key);
                    points.remove(&key);
                }
                let squared = |point: &Vec2| (*point - asked).dot(*point - asked);
                let near = points.iter().filter(|(_, point)| squared(point) <= f64::from(reach * reach));
                let mut found = index.near(asked, reach.into());
                found.sort_unstable();
                prop_assert_eq!(found, near.map(|(key, _)| *key).collect::<Vec<_>>());
                let least = points.values().map(squared).fold(f64::INFINITY, f64::min);
                prop_assert_eq!(index.reach_of_nearest(asked), least.sqrt());
                index.validate();
            }
        }
    }
}
