//! Which watches want to hear of which contacts.

use std::ops::RangeInclusive;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::watchers::{Sides, Traffic, Watchers};
use crate::program::Targets;
use crate::run::hit::{Collider, WatchId};
use crate::scene::{NodeId, Scene};

/// A watch that a pair of colliders matches.
#[derive(Clone, Copy, PartialEq)]
pub(in crate::run) struct Listener {
    pub watch: WatchId,
    /// What was hit on sides `a` and `b`: a member of the group that is watched, or the shape itself.
    pub members: [Collider; 2],
    /// The first of the pair is on side `b`.
    pub is_flipped: bool,
}

#[derive(Clone, Default)]
pub(super) struct WatchIndex {
    by_collider: Vec<Option<Box<Watchers>>>,
    /// Shapes and groups whose own watches have changed.
    changed: Vec<NodeId>,
    count: usize,
    /// Of any kind, since watches of states and of buttons are numbered too.
    newest: WatchId,
}

fn colliders(targets: &Targets) -> impl Iterator<Item = Collider> {
    targets.0.iter().map(Collider::from)
}

impl WatchIndex {
    #[inline]
    pub fn newest(&self) -> WatchId {
        self.newest
    }

    pub fn next_id(&mut self) -> WatchId {
        self.newest += 1;
        self.newest
    }

    /// Whether no shape can have a sweep.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.count == 0 && self.changed.is_empty()
    }

    #[inline]
    fn watchers(&self, collider: Collider) -> Option<&Watchers> {
        self.by_collider.get(collider.index())?.as_deref()
    }

    /// Those of its own watches, and not of its groups'.
    #[inline]
    pub fn sides_of(&self, collider: Collider) -> Sides {
        self.watchers(collider).map_or(Sides::NEITHER, Watchers::sides)
    }

    /// `watch` must be the newest.
    pub fn add(&mut self, watch: WatchId, [a, b]: &[Targets; 2]) {
        self.count += 1;
        let busiest = |targets| {
            colliders(targets).filter_map(|id| self.watchers(id)).map(Watchers::count).max()
        };
        let quiet_side =
            if busiest(a).unwrap_or(0) <= busiest(b).unwrap_or(0) { Sides::A } else { Sides::B };
        for (targets, side) in [(a, Sides::A), (b, Sides::B)] {
            let traffic = if side == quiet_side { Traffic::Quiet } else { Traffic::Busy };
            for collider in colliders(targets) {
                self.by_collider
                    .resize_with(self.by_collider.len().max(collider.index() + 1), || None);
                self.by_collider[collider.index()]
                    .get_or_insert_default()
                    .add(watch, side, traffic);
                self.changed.extend(collider.shape());
            }
        }
    }

    pub fn remove(&mut self, watch: WatchId, sides: &[Targets; 2]) {
        self.count -= 1;
        for collider in sides.iter().flat_map(colliders) {
            self.by_collider[collider.index()]
                .iter_mut()
                .for_each(|watchers| watchers.remove(watch));
            self.changed.extend(collider.shape());
        }
    }

    #[inline]
    pub fn take_changed(&mut self) -> Option<NodeId> {
        self.changed.pop()
    }

    /// Oldest first, and each watch once.
    pub fn listeners(
        &self,
        pair: [Collider; 2],
        among: RangeInclusive<WatchId>,
        scene: &Scene,
    ) -> SmallVec<[Listener; 2]> {
        let mut listeners = SmallVec::<[Listener; 2]>::new();
        for (of_a, whole_a, member_a) in self.watched_lineage(pair[0], scene) {
            let others =
                self.watched_lineage(pair[1], scene).filter(|&(.., member)| member != member_a);
            for (of_b, whole_b, member_b) in others {
                if let [Some(a), Some(b), Some(c), Some(d)] =
                    [whole_a, whole_b, pair[0], pair[1]].map(Collider::shape)
                    && scene.is_meeting_itself([a, b], [c, d])
                {
                    continue;
                }
                of_a.for_each_shared(of_b, |watch, in_order| {
                    let members =
                        if in_order { [member_a, member_b] } else { [member_b, member_a] };
                    let listener = Listener { watch, members, is_flipped: !in_order };
                    listeners.extend(among.contains(&watch).then_some(listener));
                });
            }
        }
        if listeners.len() > 1 {
            listeners.sort_by_key(|listener| listener.watch);
            listeners.dedup_by_key(|listener| listener.watch);
        }
        listeners
    }

    /// A shape and its groups, or an edge, as far as they have watches: each after its watchers, with the member of it
    /// that leads to the shape.
    fn watched_lineage(
        &self,
        collider: Collider,
        scene: &Scene,
    ) -> impl Iterator<Item = (&Watchers, Collider, Collider)> {
        let outward = |&(inner, _): &(Collider, Collider)| {
            Some((scene[inner.shape()?].parent?.into(), inner))
        };
        std::iter::successors(Some((collider, collider)), outward)
            .filter_map(|(collider, member)| Some((self.watchers(collider)?, collider, member)))
    }

    /// Panics unless it holds just these watches.
    pub fn validate<'a>(&self, watches: impl Iterator<Item = (WatchId, &'a [Targets; 2])>) {
        let (mut expected, mut count) = (FxHashSet::default(), 0);
        for (watch, [a, b]) in watches {
            expected.extend(colliders(a).map(|collider| (collider, watch, Sides::A)));
            expected.extend(colliders(b).map(|collider| (collider, watch, Sides::B)));
            count += 1;
        }
        let mut indexed = FxHashSet::default();
        for (collider, watchers) in (0..).map(Collider).zip(&self.by_collider) {
            let entries = watchers.iter().flat_map(|watchers| watchers.validated());
            indexed.extend(entries.map(|(watch, side)| (collider, watch, side)));
        }
        assert_eq!((indexed, self.count), (expected, count));
    }
}
