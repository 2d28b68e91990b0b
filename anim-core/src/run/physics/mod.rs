//! Finds when watched shapes meet, and bounces them.
//!
//! Poses and watches come in, and hits go out. Each watched shape is given a sweep: a straight course
//! from now to the end of a frame or a few. Sweeps are tested against their neighbours', and each impact
//! goes into a queue by its exact time. A change in the stage's log gives the shape a new sweep, which
//! cancels what was queued for the old one.
//!
//! Characters, rigid bodies and heaps are stepped. Each step gives them straight courses, which are swept as
//! any other, but not against what the step itself keeps them out of.

mod expiry;
mod fast_path;
mod filter;
mod guided;
mod heap;
mod hits;
mod impacts;
mod mass;
mod narrow;
mod pairs;
mod planning;
mod poses;
mod proxies;
mod response;
#[cfg(feature = "physics")]
mod rigid;
mod squeeze;
mod sweep;
mod swings;
mod walking;
mod watch_index;
mod watchers;

pub(super) use fast_path::PairBounce;
use guided::Guided;
use heap::Heap;
use hits::History;
pub(super) use hits::{DueHit, Interest};
use impacts::ImpactQueue;
pub(super) use mass::apply_impulse;
use pairs::ContactPairs;
use planning::Scratch;
use proxies::Proxies;
use response::{Rebounds, Response};
use sweep::Course;
pub(super) use watch_index::Listener;
use watch_index::WatchIndex;
use watchers::Sides;

use super::hit::{Collider, PastContact, WatchId};
use super::stage::{Change, ChangeKind, Stage};
use crate::Result;
use crate::program::Targets;
use crate::scene::{NodeId, SceneView};
use crate::value::{Moment, Vec2};

#[derive(Clone, Default)]
pub(super) struct Physics {
    watches: WatchIndex,
    proxies: Proxies,
    impacts: ImpactQueue,
    pairs: ContactPairs,
    rebounds: Rebounds,
    history: History,
    heap: Heap,
    guided: Guided,
    /// Resting shapes that have been assigned a new place or outline.
    displaced: Vec<NodeId>,
    scratch: Scratch,
}

impl Physics {
    pub fn new(canvas: Vec2) -> Self {
        Self { proxies: Proxies::new(canvas), ..Self::default() }
    }

    /// Reads the stage's log, and lets go the resting shapes that it has taken off their surfaces.
    #[inline(always)]
    pub fn react(&mut self, stage: &mut Stage) -> Result<()> {
        let is_quiet =
            stage.changes().is_empty() && self.displaced.is_empty() && !self.guided.is_stirred();
        if is_quiet { Ok(()) } else { self.react_to_changes(stage) }
    }

    fn react_to_changes(&mut self, stage: &mut Stage) -> Result<()> {
        self.read_changes(stage);
        while let Some(id) = self.displaced.pop() {
            Response::new(self, stage).review_rests(id, false)?;
            self.read_changes(stage);
        }
        while self.guided.is_stirred() {
            self.guided.follow_stirs(stage)?;
            self.read_changes(stage);
        }
        Ok(())
    }

    #[inline(always)]
    fn read_changes(&mut self, stage: &mut Stage) {
        if stage.changes().is_empty() {
            return;
        }
        if !stage.guidances().is_empty() {
            self.guided.read_changes(stage);
        }
        for change in stage.changes() {
            match change.kind {
                ChangeKind::Deflected if self.proxies[change.shape].is_plain => {
                    self.proxies.renew(change.shape)
                }
                _ => self.read_change(change, stage),
            }
        }
        stage.forget_changes();
    }

    #[inline(never)]
    fn read_change(&mut self, &Change { shape: id, kind, .. }: &Change, stage: &Stage) {
        match kind {
            ChangeKind::Created => {
                self.proxies.create(id, stage.scene()[id].serial);
                self.rebounds.forget(id);
            }
            ChangeKind::Departed => self.proxies.withdraw(id),
            ChangeKind::Launched => self.proxies.begin_approach(id, self.history.newest()),
            ChangeKind::Shifted | ChangeKind::Restyled => {}
            ChangeKind::Deflected
            | ChangeKind::Redirected
            | ChangeKind::Jumped
            | ChangeKind::Placed => {
                let is_jump = matches!(kind, ChangeKind::Jumped | ChangeKind::Placed);
                if !self.watches.is_idle() {
                    self.proxies.invalidate(
                        id,
                        is_jump.then(|| self.watches.newest()),
                        stage.scene(),
                    );
                }
                if kind == ChangeKind::Placed && !stage.drivers()[id].rests().is_empty() {
                    self.displaced.push(id);
                }
            }
        }
    }

    /// Numbers a watch of any kind, and with two sides has it hear of their contacts.
    pub fn watch(&mut self, sides: Option<&[Targets; 2]>, stage: &mut Stage) -> WatchId {
        self.read_changes(stage);
        let (watch, scene) = (self.watches.next_id(), stage.scene());
        let Some(sides @ [a, b]) = sides else { return watch };
        self.watches.add(watch, sides);
        // Every pair has one end on each side, so looking again from the smaller side finds them all.
        let size = |targets: &Targets| {
            let of_one = |target| {
                Collider::from(target)
                    .shape()
                    .map_or(usize::MAX, |id| 1 + scene.members(Some(id)).len())
            };
            targets.0.iter().map(of_one).fold(0, usize::saturating_add)
        };
        let (smaller, larger) = if size(a) <= size(b) { (a, b) } else { (b, a) };
        let both_have_edges = size(smaller) == usize::MAX;
        let targets = smaller.0.iter().chain(larger.0.iter().filter(|_| both_have_edges));
        for id in targets.filter_map(|target| Collider::from(target).shape()) {
            self.proxies.invalidate(id, None, scene);
        }
        watch
    }

    pub fn unwatch(&mut self, watch: WatchId, sides: &[Targets; 2]) {
        self.watches.remove(watch, sides);
        self.heap.note_end_of_watch();
    }

    /// The time of the next impact, if that is in this frame. All must have been [planned](Self::plan).
    #[inline]
    pub fn next_time(&mut self) -> Option<Moment> {
        self.impacts.next(&self.proxies).map(|event| event.at)
    }

    /// When a heap, a character or a simulation is next to be taken on. All must have been planned.
    #[inline]
    pub fn next_step(&self) -> Option<Moment> {
        self.guided.next_due().into_iter().chain(self.heap.next_step()).min()
    }

    /// Ends the sweeps and the holds that last until this frame.
    pub fn end_frame(&mut self, stage: &mut Stage) -> Result<()> {
        self.respond(stage).release_holds()?;
        self.impacts.open_frame_after(stage.now());
        self.proxies.renew_expired(stage.now().floor());
        Ok(())
    }

    /// For `bounce`, and all else that changes a shape because of a contact.
    pub fn respond<'a>(&'a mut self, stage: &'a mut Stage) -> Response<'a> {
        self.read_changes(stage);
        Response::new(self, stage)
    }

    /// The latest few, oldest first.
    pub fn past_contacts(&self) -> impl Iterator<Item = PastContact> {
        self.history.past()
    }

    /// Panics unless all that is kept agrees with the stage and with these watches. For the end of a frame.
    pub fn validate<'a>(
        &self,
        stage: &Stage,
        watches: impl Iterator<Item = (WatchId, &'a [Targets; 2])>,
    ) {
        self.watches.validate(watches);
        self.proxies.validate(stage.clock().frame_end());
        self.impacts.validate();
        self.pairs.validate(&self.proxies);
        self.heap.validate(stage);
        self.guided.validate();
        for (id, node) in stage.scene().nodes().iter() {
            let (proxy, sides) = (&self.proxies[id], self.sides_of(id, stage));
            assert_eq!(
                (proxy.serial, proxy.own_sides),
                (node.serial, self.watches.sides_of(id.into()))
            );
            let collides = node.on_canvas && stage.drivers().collides(id, stage.scene());
            let body = stage.scene().body(id).filter(|_| collides && sides != Sides::NEITHER);
            let Some((sweep, figure)) = self.proxies.sweep_and_figure(id.into()) else {
                assert!(body.is_none() || self.proxies.awaits_outline(id), "{id:?} has no sweep");
                continue;
            };
            assert!(collides && proxy.sides == sides && sweep.until() > stage.now().floor());
            assert!(!proxy.is_plain || stage.is_gliding(id));
            if let Some(body) = body.filter(|_| figure.course == Course::Straight) {
                let strayed = (sweep.pivot_at(stage.now()) - body.pivot).length();
                assert!(
                    strayed <= 1e-6 * (1.0 + body.pivot.length()) || !strayed.is_finite(),
                    "{id:?} is {strayed} off"
                );
                assert!(
                    (&figure.hull, figure.offset) == (&body.hull, body.offset)
                        || !sweep.reach.is_finite()
                );
            }
        }
    }
}
