//! What contacts know of each edge and each shape: its sweep, and its place in the broad phase.

use std::ops::Index;

use fearless_simd::Simd;

use super::expiry::Expiry;
use super::squeeze::Tally;
use super::sweep::{Figure, Sweep};
use super::watchers::Sides;
use crate::collide::{Body, BroadPhase, Hull};
use crate::program::Edge;
use crate::run::hit::{Collider, HitSerial, WatchId, body_of_edge};
use crate::scene::{NodeId, Scene};
use crate::value::{Bounds, Moment, Rate, Tick, Vec2};

/// Numbers the rounds in which sweeps are planned.
pub(super) type Round = u64;

/// What each new sweep and each hit needs to know of a collider, in one cache line.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(super) struct Proxy {
    /// It is watched and on the canvas.
    pub has_sweep: bool,
    /// The shape's serial. Those of the edges are the highest.
    pub serial: u64,
    planned_before: Round,
    /// The newest watch for which an overlap found now is news.
    pub witness: WatchId,
    newest_watch_when_planned: WatchId,
    tally: Tally,
    /// The sides of its own watches, as its members' sweeps last took them in.
    pub own_sides: Sides,
    /// The broad phase that it is filed in: its own sides and its groups'.
    pub sides: Sides,
    /// It glides in the world's own space, and nothing but its velocity has changed since its figure
    /// was made.
    pub is_plain: bool,
    pub has_jumped: bool,
    /// It is moving, on the course that a `bounce` gave it or one of its groups.
    pub is_rebounding: bool,
}

const _: () = assert!(size_of::<Proxy>() == 64);

#[derive(Clone)]
struct Detail {
    figure: Figure,
    /// The newest hit when a `move` last began on it. Hits up to that one do not stand for its new approach.
    approach_began: HitSerial,
    /// It is watched and has no outline, but a tween or a bind may give it one at any frame.
    awaits_outline: bool,
}

impl Default for Detail {
    fn default() -> Self {
        Self { figure: Figure::still(Hull::circle(0.0)), awaits_outline: false, approach_began: 0 }
    }
}

/// All that a new sweep of a shape is made of.
pub(super) struct Plan {
    pub sweep: Sweep,
    pub figure: Figure,
    pub is_plain: bool,
    pub is_rebounding: bool,
}

#[derive(Clone, Default)]
pub(super) struct Proxies {
    /// These four are by collider. A sweep and a figure are left over from earlier if it has none.
    proxies: Vec<Proxy>,
    sweeps: Vec<Sweep>,
    planned: Vec<Round>,
    details: Vec<Detail>,
    /// One for each of side `a` only, side `b` only and both, so that shapes which cannot meet never
    /// look at each other.
    broad: [BroadPhase; 3],
    round: Round,
    /// Those that wait for a new sweep.
    stale: Vec<NodeId>,
    expiry: Expiry,
}

impl Proxies {
    pub fn new(canvas: Vec2) -> Self {
        let mut all = Self::default();
        all.make_room_for(NodeId::CAMERA);
        for edge in Edge::ALL {
            let (index, Body { hull, pivot, .. }) =
                (Collider::from(edge).index(), body_of_edge(edge, canvas));
            all.proxies[index] =
                Proxy { has_sweep: true, serial: u64::MAX - 4 + edge as u64, ..Proxy::default() };
            all.details[index].figure = Figure::still(hull);
            all.sweeps[index] = Sweep::standing(pivot, &all.details[index].figure);
        }
        all
    }

    fn make_room_for(&mut self, id: NodeId) {
        let len = self.proxies.len().max(Collider::from(id).index() + 1);
        self.proxies.resize_with(len, Proxy::default);
        self.sweeps.resize_with(len, Sweep::default);
        self.planned.resize(len, 0);
        self.details.resize_with(len, Detail::default);
    }

    #[inline]
    fn proxy_mut(&mut self, id: NodeId) -> &mut Proxy {
        &mut self.proxies[Collider::from(id).index()]
    }

    #[inline]
    pub fn broad_phases(&self) -> &[BroadPhase] {
        &self.broad
    }

    #[inline]
    pub fn round(&self) -> Round {
        self.round
    }

    #[inline]
    pub fn sweep(&self, collider: Collider) -> &Sweep {
        &self.sweeps[collider.index()]
    }

    #[inline]
    pub fn figure(&self, collider: Collider) -> &Figure {
        &self.details[collider.index()].figure
    }

    #[inline]
    pub fn sweep_and_figure(&self, collider: Collider) -> Option<(&Sweep, &Figure)> {
        self[collider].has_sweep.then(|| (self.sweep(collider), self.figure(collider)))
    }

    /// The round in which its sweep was planned.
    #[inline]
    pub fn planned(&self, collider: Collider) -> Round {
        self.planned[collider.index()]
    }

    /// The same for all, by collider.
    #[inline]
    pub fn all_planned(&self) -> &[Round] {
        &self.planned
    }

    /// The round in which its sweep was planned, leaving out the round under way.
    pub fn planned_earlier(&self, collider: Collider) -> Round {
        let planned = self.planned(collider);
        if planned == self.round { self[collider].planned_before } else { planned }
    }

    pub fn approach_began(&self, collider: Collider) -> HitSerial {
        self.details[collider.index()].approach_began
    }

    #[inline]
    pub fn oldest_first(&self, [one, other]: [Collider; 2]) -> [Collider; 2] {
        std::hint::select_unpredictable(
            self[one].serial < self[other].serial,
            [one, other],
            [other, one],
        )
    }

    #[inline]
    pub fn travels(&self, collider: Collider) -> bool {
        let sweep = self.sweep(collider);
        let leaps = || !sweep.is_of_a_ball() && self.figure(collider).leaps();
        self[collider].has_sweep && (!sweep.velocity.is_zero() || leaps())
    }

    /// Gives a new shape its proxy.
    pub fn create(&mut self, id: NodeId, serial: u64) {
        self.make_room_for(id);
        self.round += 1;
        let index = Collider::from(id).index();
        self.proxies[index] = Proxy { serial, ..Proxy::default() };
        (self.planned[index], self.details[index]) = (self.round, Detail::default());
    }

    pub fn begin_approach(&mut self, id: NodeId, newest_hit: HitSerial) {
        self.details[Collider::from(id).index()].approach_began = newest_hit;
    }

    /// Returns whether they differ from before.
    pub fn set_own_sides(&mut self, id: NodeId, sides: Sides) -> bool {
        std::mem::replace(&mut self.proxy_mut(id).own_sides, sides) != sides
    }

    /// Counts this round's contacts of a shape, and returns whether it has had too many.
    #[inline]
    pub fn is_squeezed(&mut self, id: NodeId, now: Moment, travels: bool) -> bool {
        let round = self.round;
        self.proxy_mut(id).tally.is_over_after(round, now, travels)
    }

    /// Asks for new sweeps and figures for a shape and its members. After a jump, any overlap is news to
    /// the watches up to the one that is given.
    pub fn invalidate(&mut self, id: NodeId, jump: Option<WatchId>, scene: &Scene) {
        for member in scene.family(id) {
            // A member whose creation is later in the log has an entry of its own there.
            let Some(proxy) = self.proxies.get_mut(Collider::from(member).index()) else {
                continue;
            };
            proxy.is_plain = false;
            if let Some(witness) = jump {
                (proxy.has_jumped, proxy.witness) = (true, witness);
            }
            self.renew(member);
        }
    }

    /// Asks for a new sweep, though the shape's outline and space are as they were.
    #[inline]
    pub fn renew(&mut self, id: NodeId) {
        let sweep = &mut self.sweeps[Collider::from(id).index()];
        if !sweep.is_stale() {
            sweep.set_stale(true);
            self.stale.push(id);
        }
    }

    /// Renews those whose sweeps end at this frame.
    pub fn renew_expired(&mut self, frame: Tick) {
        let mut expired = Vec::new();
        self.expiry.take(frame, &mut expired);
        expired.into_iter().for_each(|id| self.renew(id));
    }

    /// Takes away a shape's sweep, and with it all its contacts, past and queued.
    pub fn withdraw(&mut self, id: NodeId) {
        self.expiry.forget(id);
        self.set_awaits_outline(id, false);
        let (collider, proxy) = (Collider::from(id), self.proxy_mut(id));
        if std::mem::take(&mut proxy.has_sweep) {
            proxy.is_plain = false;
            let sides = proxy.sides;
            self.round += 1;
            self.planned[collider.index()] = self.round;
            self.broad[sides.index()].remove(collider.0);
        }
    }

    #[inline]
    pub fn has_stale(&self) -> bool {
        !self.stale.is_empty()
    }

    /// Begins a round, and swaps an empty list for the shapes that it must plan.
    #[inline]
    pub fn begin_round(&mut self, stale: &mut Vec<NodeId>) {
        self.round += 1;
        std::mem::swap(&mut self.stale, stale);
    }

    /// With no plan, the shape has no sweep from now on.
    pub fn replace(&mut self, id: NodeId, sides: Sides, plan: Option<Plan>) {
        let collider = Collider::from(id);
        let proxy = &mut self.proxies[collider.index()];
        if proxy.has_sweep && (plan.is_none() || proxy.sides != sides) {
            self.broad[proxy.sides.index()].remove(collider.0);
        }
        (proxy.sides, proxy.has_sweep, proxy.is_plain) = (sides, plan.is_some(), false);
        if let Some(Plan { mut sweep, figure, is_plain, is_rebounding }) = plan {
            sweep.set_stale(true);
            (proxy.is_plain, proxy.is_rebounding) = (is_plain, is_rebounding);
            (self.sweeps[collider.index()], self.details[collider.index()].figure) =
                (sweep, figure);
        }
    }

    pub fn awaits_outline(&self, id: NodeId) -> bool {
        self.details[Collider::from(id).index()].awaits_outline
    }

    pub fn set_awaits_outline(&mut self, id: NodeId, awaits: bool) {
        self.details[Collider::from(id).index()].awaits_outline = awaits;
    }

    /// For a new course of the same figure.
    #[inline]
    pub fn redirect(&mut self, id: NodeId, is_rebounding: bool) -> &mut Sweep {
        self.proxy_mut(id).is_rebounding = is_rebounding;
        &mut self.sweeps[Collider::from(id).index()]
    }

    /// Cancels what was queued for a shape's old sweep, and returns when the new one ends.
    #[inline(always)]
    pub fn note_planned(&mut self, id: NodeId, newest_watch: WatchId, frame_end: Tick) -> Tick {
        let index = Collider::from(id).index();
        let proxy = &mut self.proxies[index];
        proxy.planned_before = std::mem::replace(&mut self.planned[index], self.round);
        proxy.has_jumped = false;
        let earlier = std::mem::replace(&mut proxy.newest_watch_when_planned, newest_watch);
        proxy.witness = proxy.witness.max(earlier);
        let until = if proxy.has_sweep { self.sweeps[index].until() } else { Rate::NEVER };
        if until < Rate::NEVER {
            self.expiry.note(id, until.max(frame_end));
        } else if !self.proxies[index].has_sweep && self.awaits_outline(id) {
            self.expiry.note(id, frame_end);
        } else {
            self.expiry.forget(id);
        }
        until
    }

    /// Around all that a shape passes through along its sweep.
    #[inline(always)]
    fn swept_bounds(&self, collider: Collider) -> Bounds {
        let sweep = self.sweep(collider);
        let of_ball = Bounds::default().grown(sweep.reach);
        sweep.swept(if sweep.is_of_a_ball() { of_ball } else { self.figure(collider).bounds() })
    }

    /// Files a new sweep in the broad phase, appends those that are near it, and returns its box.
    #[inline(always)]
    pub fn file_and_search<S: Simd>(
        &mut self,
        simd: S,
        collider: Collider,
        near: &mut Vec<u32>,
    ) -> Bounds {
        let (swept, sides) = (self.swept_bounds(collider), self[collider].sides);
        // Its old box is taken out first, or it would find itself.
        let vacated = self.broad[sides.index()].take_out(collider.0);
        for (broad, other) in self.broad.iter().zip(&Sides::FILED) {
            if !broad.is_empty() && sides.faces(*other) {
                broad.query_with(simd, swept, near);
            }
        }
        self.broad[sides.index()].put_in(vacated, swept);
        swept
    }

    /// From now on its neighbours may look at it.
    #[inline]
    pub fn note_examined(&mut self, collider: Collider) {
        self.sweeps[collider.index()].set_stale(false);
    }

    /// Panics unless the broad phases, the stale list and the expiry agree with the sweeps.
    pub fn validate(&self, frame_end: Tick) {
        let shapes = || (0..self.proxies.len() as u32).filter_map(|index| Collider(index).shape());
        for (broad, sides) in self.broad.iter().zip(Sides::FILED) {
            let filed = shapes()
                .map(Collider::from)
                .filter(|&id| self[id].has_sweep && self[id].sides == sides);
            broad.validate(filed.map(|collider| (collider.0, self.swept_bounds(collider))));
        }
        let is_stale = |id: &NodeId| self.sweep((*id).into()).is_stale();
        assert!(
            self.stale.iter().all(is_stale)
                && shapes().filter(is_stale).count() == self.stale.len()
        );
        for id in shapes().filter(|id| !is_stale(id)) {
            let until = self.sweep_and_figure(id.into()).map(|(sweep, _)| sweep.until());
            let until = until.or(self.awaits_outline(id).then_some(frame_end));
            self.expiry.validate(
                id,
                until.filter(|&until| until < Rate::NEVER).map(|until| until.max(frame_end)),
            );
        }
    }
}

impl<I: Into<Collider>> Index<I> for Proxies {
    type Output = Proxy;

    #[inline]
    fn index(&self, collider: I) -> &Proxy {
        &self.proxies[collider.into().index()]
    }
}
