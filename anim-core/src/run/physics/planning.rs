//! A round gives a new sweep to each shape that needs one, and queues its contacts.

use fearless_simd::{Level, Simd, dispatch};

use super::narrow::{Exemptions, NarrowPhase};
use super::response::Response;
use super::watchers::Sides;
use super::{Physics, fast_path, poses};
use crate::limits::MAX_CONTACTS;
use crate::program::Edge;
use crate::run::hit::Collider;
use crate::run::stage::Stage;
use crate::scene::{Aspects, NodeId};
use crate::value::{Bounds, bits};
use crate::{Error, Result};

/// Each stage of a round is done for this many shapes before the next, so that their waits for
/// memory overlap.
const BATCH: usize = 8;

/// As high as a stack on a lift can be. Those above it fall and land in each frame.
const MOST_ROUNDS_OF_RIDERS: usize = 100;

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
        stage.follow_bound_collides()?;
        self.react(stage)?;
        if self.guided.is_due(stage) {
            self.lead(stage)?;
        }
        self.plan_sweeps(stage)?;
        if self.heap.is_due(stage) {
            Response::new(self, stage).step_heap()?;
            self.plan_sweeps(stage)?;
            self.heap.finish_step();
        }
        Ok(())
    }

    #[inline]
    fn plan_sweeps(&mut self, stage: &mut Stage) -> Result<()> {
        self.react(stage)?;
        // A watch that ends and begins again at one instant leaves its big group untouched.
        while let Some(id) = self.watches.take_changed() {
            if self.proxies.set_own_sides(id, self.watches.sides_of(id.into())) {
                self.proxies.invalidate(id, None, stage.scene());
            }
        }
        // What rests on a surface goes on with its new sweep, and may carry others in turn.
        for _ in 0..MOST_ROUNDS_OF_RIDERS {
            if self.proxies.has_stale() {
                dispatch!(Level::new(), simd => self.plan_round(simd, stage))?;
            }
            if !self.rebounds.has_unsettled_riders() {
                return Ok(());
            }
            self.respond(stage).carry_riders()?;
            self.react(stage)?;
        }
        dispatch!(Level::new(), simd => self.plan_round(simd, stage))
    }

    #[inline(always)]
    pub(super) fn plan_round<S: Simd>(&mut self, simd: S, stage: &mut Stage) -> Result<()> {
        self.proxies.begin_round(&mut self.scratch.stale);
        let (stale, mut near) =
            (std::mem::take(&mut self.scratch.stale), std::mem::take(&mut self.scratch.near));
        for (first, batch) in (0..).step_by(BATCH).zip(stale.chunks(BATCH)) {
            for &id in batch {
                self.plan_sweep(id, stage)?;
            }
            let mut ends = [0; BATCH + 1];
            for (index, &id) in batch.iter().enumerate() {
                if let Some(&later) = stale.get(first + 2 * BATCH + index) {
                    fast_path::prefetch_course(later, &self.proxies, stage);
                }
                self.find_neighbours(simd, id.into(), &mut near, stage);
                fast_path::prefetch_sweeps(&near[ends[index]..], &self.proxies);
                ends[index + 1] = near.len();
            }
            if first + BATCH >= stale.len() {
                self.prefetch_a_coming_hit(stage);
            }
            for (index, &id) in batch.iter().enumerate() {
                self.examine_neighbours(
                    simd,
                    id.into(),
                    &near[ends[index]..ends[index + 1]],
                    stage,
                );
            }
            near.clear();
            if self.impacts.len() > MAX_CONTACTS {
                return Err(too_many_contacts());
            }
        }
        self.scratch = Scratch { stale, near };
        self.scratch.stale.clear();
        self.pairs.prune(&self.proxies);
        Ok(())
    }

    #[inline(always)]
    fn plan_sweep(&mut self, id: NodeId, stage: &mut Stage) -> Result<()> {
        if !fast_path::redirect_plain(id, &mut self.proxies, stage)? {
            self.replace_sweep(id, stage)?;
        }
        self.rebounds.note_new_sweep(id);
        self.heap.note_new_sweep(id, &self.proxies);
        let frame_end = stage.clock().frame_end();
        let until = self.proxies.note_planned(id, self.watches.newest(), frame_end);
        if until < frame_end {
            self.impacts.add_end_of_sweep(id.into(), until, self.proxies.round());
        }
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
        let is_watched = sides != Sides::NEITHER
            && stage.scene()[id].on_canvas
            && stage.drivers().collides(id, stage.scene());
        let plan =
            if is_watched { poses::plan(id, stage, &self.proxies, &self.rebounds)? } else { None };
        let is_driven = |id: NodeId| stage.drivers()[id].driven().meets(Aspects::GEOMETRY);
        let lacks_outline = is_watched && plan.is_none() && !stage.scene()[id].is_group();
        self.proxies
            .set_awaits_outline(id, lacks_outline && stage.scene().lineage(id).any(is_driven));
        self.proxies.replace(id, sides, plan);
        Ok(())
    }

    #[inline(always)]
    fn narrow_phase<'a>(&'a mut self, stage: &'a Stage) -> NarrowPhase<'a> {
        let Self { proxies, pairs, impacts, watches, heap, .. } = self;
        let exemptions = (!heap.is_empty() || !stage.guidances().is_empty())
            .then_some(Exemptions { heap, stage });
        NarrowPhase {
            proxies,
            pairs,
            impacts,
            exemptions,
            newest_watch: watches.newest(),
            now: stage.now(),
        }
    }

    /// Appends the shapes near a new sweep, in whole fours, and examines the edges that it crosses.
    #[inline(always)]
    fn find_neighbours<S: Simd>(
        &mut self,
        simd: S,
        own: Collider,
        near: &mut Vec<u32>,
        stage: &Stage,
    ) {
        if !self.proxies[own].has_sweep {
            return;
        }
        let Bounds { min, max } = self.proxies.file_and_search(simd, own, near);
        // The shape itself fills the last four. Being stale, it is passed over.
        let len = near.len().next_multiple_of(4);
        near.extend_from_slice(&[own.0; 4]);
        near.truncate(len);
        let canvas = stage.scene().size();
        let crossed = [min.x <= 0.0, max.x >= canvas.x, min.y <= 0.0, max.y >= canvas.y];
        if crossed != [false; 4] {
            self.examine_edges(own, crossed, stage);
        }
    }

    #[inline(never)]
    fn examine_edges(&mut self, own: Collider, crossed: [bool; 4], stage: &Stage) {
        for (edge, is_crossed) in Edge::ALL.map(Collider::from).into_iter().zip(crossed) {
            if is_crossed && self.watches.sides_of(edge) != Sides::NEITHER {
                self.narrow_phase(stage).examine([own, edge]);
            }
        }
    }

    /// A neighbour that is still stale is left to find this one in its own turn.
    #[inline(always)]
    fn examine_neighbours<S: Simd>(&mut self, simd: S, own: Collider, near: &[u32], stage: &Stage) {
        let mut narrow = self.narrow_phase(stage);
        let (proxies, now) = (narrow.proxies, narrow.now);
        for fours in near.as_chunks::<4>().0.chunks(16) {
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
        self.proxies.note_examined(own);
    }
}
