//! A round gives a new chord to each shape that needs one, and queues its meetings.

use fearless_simd::{Level, Simd, dispatch};

use super::Contacts;
use crate::limits::MAX_CONTACTS;
use crate::run::world::World;
use crate::scene::NodeId;
use crate::value::{Moment, Rate};
use crate::{Error, Result};

/// Each stage of planning is done for this many shapes before the next, so that what the next stage
/// reads can come into the cache meanwhile.
const BATCH: usize = 8;

impl Contacts {
    #[inline(always)]
    fn end_round(&mut self, now: Moment) -> Result<()> {
        self.examine_put_off(now);
        self.prune_meetings();
        self.check_queue_limit()
    }

    #[inline(always)]
    fn check_queue_limit(&self) -> Result<()> {
        #[cold]
        fn too_many() -> Error {
            Error::limit(format!(
                "more than {MAX_CONTACTS} contacts are due at once; too many watched shapes lie on top of each other"
            ))
        }
        if self.queue.len() > MAX_CONTACTS { Err(too_many()) } else { Ok(()) }
    }
}

impl World {
    #[inline]
    pub fn plan_contacts(&mut self) -> Result<()> {
        self.contacts.take_in_watch_changes(&self.scene);
        if self.contacts.stale.is_empty() {
            Ok(())
        } else {
            dispatch!(Level::new(), simd => self.plan_round(simd))
        }
    }

    /// The same round, for the two balls of a reflex, which are all that is stale.
    #[inline(always)]
    pub(super) fn plan_pair<S: Simd>(&mut self, simd: S, near: &mut Vec<u32>) -> Result<()> {
        let [a, b] = self.contacts.stale[..] else { return self.plan_contacts() };
        self.contacts.round += 1;
        self.contacts.stale.clear();
        self.plan_batch(simd, &[a, b], &[], near)?;
        self.contacts.end_round(self.now)
    }

    #[inline(always)]
    fn plan_round<S: Simd>(&mut self, simd: S) -> Result<()> {
        self.contacts.round += 1;
        let mut stale = std::mem::take(&mut self.contacts.stale);
        let mut near = std::mem::take(&mut self.contacts.near);
        for (index, batch) in stale.chunks(BATCH).enumerate() {
            self.plan_batch(
                simd,
                batch,
                stale.get((index + 1) * BATCH..).unwrap_or_default(),
                &mut near,
            )?;
        }
        stale.clear();
        (self.contacts.stale, self.contacts.near) = (stale, near);
        self.contacts.end_round(self.now)
    }

    #[inline(always)]
    fn plan_batch<S: Simd>(
        &mut self,
        simd: S,
        batch: &[NodeId],
        later: &[NodeId],
        near: &mut Vec<u32>,
    ) -> Result<()> {
        let frame_end = Rate::frame_after(self.now.floor());
        for &id in batch {
            self.chart(id, frame_end)?;
            if batch.len() > 2 {
                self.prefetch_filing_of(id.into());
            }
        }
        let mut ends = [0; BATCH + 1];
        for (index, &id) in batch.iter().enumerate() {
            later.get(2 * BATCH + index).into_iter().for_each(|&later| self.prefetch_state(later));
            self.contacts.file_and_search(simd, id.into(), self.now, near);
            self.contacts.prefetch_chords(near[ends[index]..].as_chunks().0);
            ends[index + 1] = near.len();
        }
        if later.is_empty() {
            self.prefetch_coming_contacts();
        }
        for (index, &id) in batch.iter().enumerate() {
            let near = near[ends[index]..ends[index + 1]].as_chunks().0;
            self.contacts.examine_neighbours(simd, id.into(), near, self.now);
        }
        near.clear();
        self.contacts.check_queue_limit()
    }
}
