//! Brings into the cache what the next few hits will read. Nothing here changes a result.

use smallvec::SmallVec;

use super::WatchId;
use super::sensors::SensorId;
use super::watchers::Sides;
use crate::run::calendar::FORESEEN;
use crate::run::world::World;
use crate::scene::NodeId;
use crate::value::{Bounds, Vec2, prefetch, prefetch_at, prefetch_first_line};

/// With fewer, the broad phase stays in a core's own cache.
const MANY_SHAPES: usize = 16_000;

impl World {
    /// All that a plain ball's new chord needs.
    #[inline]
    pub(super) fn prefetch_state(&self, id: NodeId) {
        prefetch_first_line(&self.drives, id.index());
        self.contacts.prefetch(id.into());
    }

    /// What filing a shape's box and searching around it will read.
    #[inline]
    pub(super) fn prefetch_surroundings(&self, id: SensorId, swept: impl Fn() -> Bounds) {
        if self.drives.len() < MANY_SHAPES {
            return;
        }
        for (broad, side) in
            self.contacts.broad.iter().zip(&Sides::FILED).filter(|(broad, _)| !broad.is_empty())
        {
            if side.faces(self.contacts[id].sides) {
                broad.prefetch_query(swept());
            } else {
                broad.prefetch_bucket(id.0);
            }
        }
    }

    /// To be called between one contact and the next. It takes two steps, since a shape's chord tells
    /// where its surroundings are.
    #[inline(always)]
    pub(super) fn prefetch_coming_contacts(&self) {
        if let Some(near) = self.contacts.queue.ahead(1) {
            self.prefetch_surroundings(near.pair[0], || {
                let [a, b] = near.pair.map(|id| self.contacts.chord(id));
                let other = if b.reach < 4.0 * a.reach { b } else { a };
                let middle = (a.pivot_at(near.at) + other.pivot_at(near.at)) * 0.5;
                Bounds::around(middle, Vec2::ZERO).grown(3.0 * a.reach)
            });
        }
        if let Some(far) = self.contacts.queue.ahead(3) {
            for id in far.pair.into_iter().filter_map(SensorId::shape) {
                self.prefetch_state(id);
                self.scene.prefetch_physics(id);
            }
        }
    }

    /// What handlers need, for a batch of hits. Returns the watches that are likely to hear of them.
    pub fn prefetch_coming_hits(&mut self) -> SmallVec<[WatchId; 2 * FORESEEN]> {
        let pairs: SmallVec<[[SensorId; 2]; FORESEEN]> = self.contacts.queue.foresee().collect();
        let shapes = || pairs.as_flattened().iter().filter_map(|id| id.shape());
        for id in shapes() {
            self.scene.prefetch(id);
            prefetch(&self.drives, id.index());
            self.contacts.prefetch_dossier(id.into());
        }
        for id in shapes() {
            self.scene.prefetch_handle(id);
            self.contacts.watchers(id.into()).into_iter().for_each(|own| prefetch_at(own));
            self.drives[id.index()].rare.iter().for_each(|rare| prefetch_at(&rare.rebound));
        }
        let mut watches = SmallVec::new();
        for [own, other] in pairs.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            let Some(watch) = self.contacts.watchers(own).and_then(|own| own.oldest_quiet()) else {
                continue;
            };
            watches.push(watch);
            for (watchers, _) in self.contacts.watched_lineage(&self.scene, other) {
                watchers.prefetch_busy(watch);
            }
        }
        watches
    }
}
