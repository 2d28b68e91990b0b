//! The shapes that change with time, which are all that a frame has to visit.

use super::motion::Motion;
use super::{Drive, Mask, World};
use crate::Result;
use crate::scene::NodeId;
use crate::value::prefetch_first_line;

impl Drive {
    /// Tweens alone need no visit to the shape's drive, since their table serves them all.
    #[inline]
    fn needs_visits(&self) -> bool {
        let moves = |motion: &Motion| !motion.is_still() || self.tweened.meets(Mask::STEERING);
        self.bound != Mask::NONE || self.motion.as_ref().is_some_and(moves)
    }
}

impl World {
    /// To be called whenever a shape's drivers have changed.
    #[inline]
    pub(super) fn enlist(&mut self, id: NodeId) {
        let drive = &mut self.drives[id.index()];
        let glides = |motion: &Motion| !motion.is_accelerated() && !motion.is_still();
        drive.only_glides =
            drive.driven() == Mask::NONE && drive.motion.as_ref().is_some_and(glides);
        if !drive.is_enlisted && drive.needs_visits() {
            drive.is_enlisted = true;
            self.lively.push(id);
        }
    }

    /// Most have nothing but a constant velocity. Returns the place of the first that has more.
    #[inline]
    fn present_gliders_from(&mut self, first: usize) -> Result<usize> {
        let (lively, drives, now, rate) = (&self.lively[..], &self.drives[..], self.now, self.rate);
        let nodes = self.scene.nodes_mut();
        for (place, id) in lively.iter().enumerate().skip(first) {
            if let Some(&later) = lively.get(place + 32) {
                prefetch_first_line(drives, later.index());
                prefetch_first_line(nodes, later.index());
            }
            let drive = &drives[id.index()];
            let Some(motion) = drive.motion.as_ref().filter(|_| drive.only_glides) else {
                return Ok(place);
            };
            nodes[id.index()].pos = motion.glided_to(now, rate)?;
        }
        Ok(lively.len())
    }

    /// Brings them all to the present, and drops those that have stopped.
    pub(super) fn present_shapes(&mut self) -> Result<()> {
        while let Some(id) = self.pinned.pop() {
            self.unpin(id);
        }
        self.tweens.close_up(&mut self.drives);
        self.tweens.apply_all(self.scene.nodes_mut(), self.now)?;
        let (mut bound, mut place) = (Vec::new(), 0);
        self.steered.clear();
        loop {
            place = self.present_gliders_from(place)?;
            let Some(&id) = self.lively.get(place) else { break };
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
