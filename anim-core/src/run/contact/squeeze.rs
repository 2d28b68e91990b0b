//! A shape with no room would bounce without end. It is held still for the rest of the frame.

use smallvec::SmallVec;

use super::sensors::SensorId;
use crate::Result;
use crate::run::world::{Mask, World};
use crate::scene::NodeId;
use crate::value::{Moment, Rate, Tick};

const MAX_ROUNDS_AT_AN_INSTANT: u32 = 100;
const MAX_ROUNDS_IN_A_FRAME: u32 = 10_000;

/// Counts a shape's rounds of contacts.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    round: u64,
    at: Moment,
    at_this_instant: u32,
    in_this_frame: u32,
}

impl Tally {
    fn is_over_after(&mut self, round: u64, now: Moment, travels: bool) -> bool {
        if std::mem::replace(&mut self.round, round) != round {
            let frame_of = |time: Moment| -> Tick { Rate::frame_after(time.floor()) };
            self.in_this_frame =
                if frame_of(self.at) == frame_of(now) { self.in_this_frame } else { 0 }
                    + u32::from(travels);
            self.at_this_instant =
                if now.ticks_since(self.at) < 1e-9 { self.at_this_instant } else { 0 } + 1;
            self.at = now;
        }
        self.at_this_instant > MAX_ROUNDS_AT_AN_INSTANT
            || self.in_this_frame > MAX_ROUNDS_IN_A_FRAME
    }
}

impl World {
    pub(super) fn hold_if_squeezed(&mut self, pair: [SensorId; 2]) -> Result<bool> {
        let travels = pair.map(|id| self.travels(id));
        let mut is_squeezed = false;
        for (id, own_travel) in pair.into_iter().zip(travels) {
            let (round, now) = (self.contacts.round, self.now);
            // A wall is not to blame for what runs into it.
            let Some(id) = id.shape().filter(|_| own_travel || travels == [false; 2]) else {
                continue;
            };
            if self.contacts[id].tally.is_over_after(round, now, own_travel) {
                is_squeezed = true;
                if !std::mem::replace(&mut self.contacts[id].is_squeezed, true) {
                    self.put_on_chord(id)?;
                    self.undo_pushes(id)?;
                    self.hold_still(id)?;
                }
            }
        }
        Ok(is_squeezed)
    }

    /// Suspends the motion of a shape and of the groups that carry it, until the frame ends.
    fn hold_still(&mut self, shape: NodeId) -> Result<()> {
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
