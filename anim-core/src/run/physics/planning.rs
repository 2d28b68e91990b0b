//! A round gives a new sweep to each shape that needs one, and queues its contacts.

use fearless_simd::{Level, Simd, dispatch};

use super::narrow::NarrowPhase;
use super::watchers::Sides;
use super::{Physics, fast_path, poses};
use crate::limits::MAX_CONTACTS;
use crate::program::Edge;
use crate::run::hit::Collider;
use crate::run::stage::Stage;
use crate::scene::NodeId;
use crate::value::{Bounds, bits};
use crate::{Error, Result};

/// Lists that are empty between rounds, and kept for their capacity.
#[derive(Clone, Default)]
pub(super) struct Scratch {
    stale: Vec<NodeId>,
    near: Vec<u32>,
}

#[cold]
fn too_many_contacts() -> Error {
    Error::limit(format!(
        "more than {MAX_CONTACTS} contacts are due at once; too many watched shapes lie on top of each other"
    ))
}

impl Physics {
    /// Takes in all that has changed, so that the queue holds the contacts that are to come.
    #[inline]
    pub fn plan(&mut self, stage: &mut Stage) -> Result<()> {
        self.react(stage)?;
        // A watch that ends and begins again at one instant leaves its big group untouched.
        while let Some(id) = self.watches.take_changed() {
            if self.proxies.set_own_sides(id, self.watches.sides_of(id.into())) {
                self.proxies.invalidate(id, None, stage.scene());
            }
        }
        if self.proxies.has_stale() {
            dispatch!(Level::new(), simd => self.plan_round(simd, stage))
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    pub(super) fn plan_round<S: Simd>(&mut self, simd: S, stage: &mut Stage) -> Result<()> {
        self.proxies.begin_round(&mut self.scratch.stale);
        for index in 0..self.scratch.stale.len() {
            let id = self.scratch.stale[index];
            if !fast_path::redirect_plain(id, &mut self.proxies, stage)? {
                self.replace_sweep(id, stage)?;
            }
            let frame_end = stage.clock().frame_end();
            let until = self.proxies.note_planned(id, self.watches.newest(), frame_end);
            if until < frame_end {
                self.impacts.add_end_of_sweep(id.into(), until, self.proxies.round());
            }
            if self.proxies[id].has_sweep {
                self.examine_neighbours(simd, id.into(), stage);
            }
            self.proxies.note_examined(id.into());
            if self.impacts.len() > MAX_CONTACTS {
                return Err(too_many_contacts());
            }
        }
        self.scratch.stale.clear();
        self.pairs.prune(&self.proxies);
        Ok(())
    }

    /// Those of its own watches and of its groups'.
    pub(super) fn sides_of(&self, id: NodeId, stage: &Stage) -> Sides {
        stage
            .scene()
            .lineage(id)
            .fold(Sides::NEITHER, |sides, id| sides.with(self.proxies[id].own_sides))
    }

    #[inline(never)]
    fn replace_sweep(&mut self, id: NodeId, stage: &mut Stage) -> Result<()> {
        let sides = self.sides_of(id, stage);
        let is_watched = sides != Sides::NEITHER && stage.scene()[id].on_canvas;
        let plan =
            if is_watched { poses::plan(id, stage, &self.proxies, &self.rebounds)? } else { None };
        self.proxies.replace(id, sides, plan);
        Ok(())
    }

    /// A neighbour that is still stale is left to find this one in its own turn.
    #[inline(always)]
    fn examine_neighbours<S: Simd>(&mut self, simd: S, own: Collider, stage: &Stage) {
        let Self { proxies, pairs, impacts, watches, scratch: Scratch { near, .. }, .. } = self;
        let Bounds { min, max } = proxies.file_and_search(simd, own, near);
        let (now, canvas) = (stage.now(), stage.scene().size());
        let mut narrow =
            NarrowPhase { proxies, pairs, impacts, newest_watch: watches.newest(), now };
        let crossed = [min.x <= 0.0, max.x >= canvas.x, min.y <= 0.0, max.y >= canvas.y];
        if crossed != [false; 4] {
            let edges = Edge::ALL.into_iter().zip(crossed).filter(|(_, is_crossed)| *is_crossed);
            let watched = edges
                .map(|(edge, _)| edge.into())
                .filter(|&edge| watches.sides_of(edge) != Sides::NEITHER);
            watched.for_each(|edge| narrow.examine([own, edge]));
        }
        // They are filtered in fours. Being stale, the shape itself is passed over.
        let len = near.len().next_multiple_of(4);
        near.extend_from_slice(&[own.0; 4]);
        for fours in near[..len].as_chunks::<4>().0.chunks(16) {
            let mut kept = 0;
            for (index, four) in fours.iter().enumerate() {
                let sweep = |lane: usize| proxies.sweep(Collider(four[lane]));
                let others = [sweep(0), sweep(1), sweep(2), sweep(3)];
                kept |= proxies.sweep(own).may_meet(simd, others, now) << (4 * index);
            }
            for index in bits(kept) {
                narrow.examine([own, Collider(fours.as_flattened()[index])]);
            }
        }
        near.clear();
    }
}
