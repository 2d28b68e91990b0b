//! The shapes that change with time, which are all that a frame has to visit.

use super::motion::Glide;
use super::{Mask, World};
use crate::Result;
use crate::scene::NodeId;
use crate::value::prefetch;

#[derive(Clone, Copy)]
pub(super) struct Lively {
    id: NodeId,
    /// A copy of its motion, if a constant velocity is all that drives it. Most moving shapes then
    /// cost a frame one compact read.
    glide: Option<Glide>,
}

impl World {
    /// To be called whenever a shape's drivers have changed.
    #[inline]
    pub(super) fn enlist(&mut self, id: NodeId) {
        let drive = &mut self.drives[id.index()];
        let glide = drive
            .motion
            .as_ref()
            .filter(|_| drive.driven() == Mask::NONE)
            .and_then(|motion| motion.glide());
        match drive.place_among_lively {
            Some(place) => self.lively[place as usize].glide = glide,
            None if drive.is_lively() => {
                drive.place_among_lively = Some(self.lively.len() as u32);
                self.lively.push(Lively { id, glide });
            }
            None => {}
        }
    }

    /// Brings them all to the present, and drops those that have stopped.
    pub(super) fn present_shapes(&mut self) -> Result<()> {
        let (mut bound, mut place) = (Vec::new(), 0);
        self.steered.clear();
        while let Some(Lively { id, glide }) = self.lively.get(place) {
            let id = *id;
            if let Some(later) = self.lively.get(place + 8).filter(|later| later.glide.is_none()) {
                self.scene.prefetch(later.id);
                prefetch(&self.drives, later.id.index());
            }
            if let Some(glide) = glide {
                self.scene[id].pos = glide.pos_at(self.now, self.rate)?;
                place += 1;
                continue;
            }
            self.unpin(id);
            self.sync(id)?;
            let drive = &self.drives[id.index()];
            if !drive.is_lively() || (drive.bound != Mask::NONE && !self.scene[id].on_canvas) {
                self.delist(place);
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

    fn delist(&mut self, place: usize) {
        let gone = self.lively.swap_remove(place);
        self.drives[gone.id.index()].place_among_lively = None;
        if let Some(moved) = self.lively.get(place) {
            self.drives[moved.id.index()].place_among_lively = Some(place as u32);
        }
    }
}
