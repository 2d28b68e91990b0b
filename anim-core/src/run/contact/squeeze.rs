//! A shape with no room would bounce without end. It is held still for the rest of the frame.

use smallvec::SmallVec;

use super::sensors::SensorId;
use crate::Result;
use crate::run::world::{Mask, World};
use crate::scene::NodeId;
use crate::value::{Moment, Rate, Tick};

const MAX_ROUNDS_AT_AN_INSTANT: u16 = 100;
const MAX_ROUNDS_IN_A_FRAME: u16 = 10_000;

/// Counts a shape's rounds of contacts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    /// Its low bits.
    round: u32,
    at: Moment,
    at_this_instant: u16,
    in_this_frame: u16,
}

impl Tally {
    #[inline]
    fn is_over_after(&mut self, round: u64, now: Moment, travels: bool) -> bool {
        if std::mem::replace(&mut self.round, round as u32) != round as u32 {
            let frame_of = |time: Moment| -> Tick { Rate::frame_after(time.floor()) };
            let in_this_frame = self.in_this_frame * u16::from(frame_of(self.at) == frame_of(now));
            let at_this_instant = self.at_this_instant * u16::from(now.ticks_since(self.at) < 1e-9);
            self.in_this_frame = in_this_frame.saturating_add(travels.into());
            self.at_this_instant = at_this_instant.saturating_add(1);
            self.at = now;
        }
        self.at_this_instant > MAX_ROUNDS_AT_AN_INSTANT
            || self.in_this_frame > MAX_ROUNDS_IN_A_FRAME
    }
}

impl World {
    #[inline(always)]
    pub(super) fn hold_if_squeezed(&mut self, pair: [SensorId; 2]) -> Result<bool> {
        let travels = [self.travels(pair[0]), self.travels(pair[1])];
        let mut is_squeezed = false;
        for (id, own_travel) in pair.into_iter().zip(travels) {
            let (round, now) = (self.contacts.round, self.now);
            // A wall is not to blame for what runs into it.
            let Some(id) = id.shape().filter(|_| own_travel || travels == [false; 2]) else {
                continue;
            };
            if self.contacts[id].tally.is_over_after(round, now, own_travel) {
                is_squeezed = true;
                self.hold_still(id)?;
            }
        }
        Ok(is_squeezed)
    }

    /// Suspends the motion of a shape and of the groups that carry it, until the frame ends.
    #[cold]
    fn hold_still(&mut self, shape: NodeId) -> Result<()> {
        if std::mem::replace(&mut self.contacts[shape].is_squeezed, true) {
            return Ok(());
        }
        self.put_on_chord(shape)?;
        self.undo_pushes(shape)?;
        let carries = |&id: &NodeId| id == shape || self.drives[id.index()].is_lively();
        let held: SmallVec<[NodeId; 4]> = self.scene.lineage(shape).filter(carries).collect();
        self.contacts.held.extend(&held);
        held.into_iter().try_for_each(|id| self.set_held(id, true))
    }

    pub(super) fn set_held(&mut self, id: NodeId, is_held: bool) -> Result<()> {
        self.sync(id)?;
        self.drives[id.index()].is_held = is_held;
        self.after_change(id, Mask::VELOCITY, false);
        Ok(())
    }
}
