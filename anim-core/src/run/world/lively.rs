//! The shapes that change with time, which are all that a frame has to visit.

use super::{Drive, Mask, World};
use crate::Result;
use crate::scene::NodeId;
use crate::value::prefetch;

impl Drive {
    /// Tweens alone need no visit to the shape's drive, since their table serves them all.
    #[inline]
    fn needs_visits(&self) -> bool {
        let moves = |motion: &super::motion::Motion| {
            !motion.is_still() || self.tweened.meets(Mask::STEERING)
        };
        self.bound != Mask::NONE || self.motion.as_ref().is_some_and(moves)
    }
}

impl World {
    /// To be called whenever a shape's drivers have changed.
    #[inline]
    pub(super) fn enlist(&mut self, id: NodeId) {
        let drive = &mut self.drives[id.index()];
        if !drive.is_enlisted && drive.needs_visits() {
            drive.is_enlisted = true;
            self.lively.push(id);
        }
    }

    /// Brings them all to the present, and drops those that have stopped.
    pub(super) fn present_shapes(&mut self) -> Result<()> {
        while let Some(id) = self.pinned.pop() {
            self.unpin(id);
        }
        self.tweens.close_up(&mut self.drives);
        self.tweens.apply_all(&mut self.scene, self.now)?;
        let (mut bound, mut place) = (Vec::new(), 0);
        self.steered.clear();
        while let Some(&id) = self.lively.get(place) {
            if let Some(&later) = self.lively.get(place + 16) {
                prefetch(&self.drives, later.index());
                self.scene.prefetch_pos(later);
            }
            let drive = &self.drives[id.index()];
            if let Some(motion) = &drive.motion
                && drive.driven() == Mask::NONE
                && !motion.is_accelerated()
                && !motion.is_still()
            {
                self.scene[id].pos = motion.glided_to(self.now, self.rate)?;
                place += 1;
                continue;
            }
            self.sync(id)?;
            let drive = &mut self.drives[id.index()];
            if !drive.needs_visits() || (drive.bound != Mask::NONE && !self.scene[id].on_canvas) {
                drive.is_enlisted = false;
                self.lively.swap_remove(place);
                continue;
            }
            if drive.bound != Mask::NONE {
                bound.push(id);
            }
            if drive.motion.is_some() && drive.driven().meets(Mask::STEERING) {
                self.steered.push(id);
            }
            place += 1;
        }
        bound.into_iter().try_for_each(|id| self.follow_binds(id, Mask::ALL))
    }
}
