//! The shapes that change with time, which are all that a frame has to visit.

use super::motion::Glide;
use super::{Mask, World};
use crate::Result;
use crate::scene::NodeId;
use crate::value::{prefetch, prefetch_at};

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
            if let Some(glide) = glide {
                self.scene[id].pos = glide.pos_at(self.now, self.rate)?;
                place += 1;
                continue;
            }
            self.prefetch_after(place);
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

    /// In two steps, since a shape's drive tells where its tweens are.
    #[inline]
    fn prefetch_after(&self, place: usize) {
        if let Some(far) = self.lively.get(place + 16) {
            prefetch(&self.drives, far.id.index());
        }
        if let Some(near) = self.lively.get(place + 8) {
            let tweens = &self.drives[near.id.index()].tweens;
            (0..tweens.len()).for_each(|index| prefetch(tweens, index));
            prefetch_at(&self.scene[near.id].pos);
        }
    }

    fn delist(&mut self, place: usize) {
        let gone = self.lively.swap_remove(place);
        self.drives[gone.id.index()].place_among_lively = None;
        if let Some(moved) = self.lively.get(place) {
            self.drives[moved.id.index()].place_among_lively = Some(place as u32);
        }
    }
}
