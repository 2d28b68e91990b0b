//! Brings into the cache what the next few hits will read. Nothing here changes a result.

use smallvec::SmallVec;

use super::queue::Appointment;
use super::sensors::SensorId;
use super::watchers::Sides;
use super::{Contacts, WatchId};
use crate::run::calendar::FORESEEN;
use crate::run::world::World;
use crate::scene::NodeId;
use crate::value::{Bounds, Vec2, prefetch, prefetch_at, prefetch_first_line};

/// With fewer, the broad phase stays in a core's own cache.
const MANY_SHAPES: usize = 16_000;

/// Where a contact is about to happen, and the sides that one of its shapes is on.
#[derive(Clone, Copy, Default)]
pub(super) struct Spot {
    center: Vec2,
    sides: Sides,
}

impl Contacts {
    #[inline(always)]
    fn prefetch_buckets(&self, id: SensorId, swept: Bounds) {
        let sides = self[id].sides;
        for (broad, side) in self.filled_broad_phases() {
            if side.faces(sides) {
                broad.prefetch_query(swept.center());
            } else if side == sides {
                broad.prefetch_move(id.0, swept.min);
            }
        }
    }

    #[inline(always)]
    fn prefetch_next_spot(&mut self) {
        let Some(&Appointment { pair, at, .. }) = self.queue.ahead(1) else {
            self.next_spot = Spot::default();
            return;
        };
        let [a, b] = [self.chord(pair[0]), self.chord(pair[1])];
        let other = if b.reach < 4.0 * a.reach { b } else { a };
        let center = (a.pivot_at(at) + other.pivot_at(at)) * 0.5;
        self.prefetch_buckets(pair[0], Bounds::around(center, Vec2::ZERO).grown(a.reach));
        self.next_spot = Spot { center, sides: self[pair[0]].sides };
    }

    /// At the spot whose buckets the last [`prefetch_next_spot`](Self::prefetch_next_spot) asked for.
    #[inline(always)]
    fn prefetch_neighbours(&self) {
        for (broad, side) in self.filled_broad_phases() {
            if side.faces(self.next_spot.sides) {
                broad.prefetch_items_near(self.next_spot.center, &self.chords);
            }
        }
    }
}

impl World {
    /// All that a plain ball's new chord needs.
    #[inline]
    pub(super) fn prefetch_state(&self, id: NodeId) {
        prefetch_first_line(&self.drives, id.index());
        self.contacts.prefetch(id);
    }

    #[inline]
    fn has_many_shapes(&self) -> bool {
        self.drives.len() >= MANY_SHAPES
    }

    /// What filing a shape's new chord and searching around it will read.
    #[inline(always)]
    pub(super) fn prefetch_filing_of(&self, id: SensorId) {
        if self.has_many_shapes() {
            self.contacts.prefetch_buckets(id, self.contacts.swept_bounds(id));
        }
    }

    /// To be called between one contact and the next. A shape's chord tells which buckets it is near, and
    /// those tell its neighbours. Each call takes one step along that chain for each of three contacts.
    #[inline(always)]
    pub(super) fn prefetch_coming_contacts(&mut self) {
        if self.has_many_shapes() {
            self.contacts.prefetch_neighbours();
            self.contacts.prefetch_next_spot();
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
