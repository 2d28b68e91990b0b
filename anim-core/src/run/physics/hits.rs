//! Turns the impacts that are due into hits, each with the watches that are to hear of it.

use std::collections::VecDeque;
use std::rc::Rc;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::guided::ContactEvent;
use super::impacts::Impact;
use super::pairs::ContactPair;
use super::response::Response;
use super::sweep::Course;
use super::{Listener, Physics};
use crate::Result;
use crate::program::given::Contact;
use crate::run::clock::Clock;
use crate::run::hit::{Collider, End, Hit, HitSerial, PastContact, WatchId, cell_of};
use crate::run::stage::Stage;
use crate::scene::Aspects;
use crate::value::{Moment, Vec2};

const PAST_CONTACTS_KEPT: usize = 32;

pub(in crate::run) struct DueHit {
    hit: Rc<Hit>,
    pub listeners: SmallVec<[Listener; 2]>,
}

impl DueHit {
    pub fn as_heard_by(&self, listener: &Listener) -> Rc<Hit> {
        if listener.is_flipped { Rc::new(self.hit.seen_from_b()) } else { self.hit.clone() }
    }
}

/// What decides whether a watch is to hear of a contact.
#[derive(Clone, Copy, Default)]
pub(in crate::run) struct Interest {
    /// The last hit that its task had been told of when the watch began.
    pub heard: HitSerial,
    /// Side `a` is one shape or group and names no member, so all of it hits as one.
    pub a_is_one_body: bool,
}

/// The same for the hits of one instant that a watch is to hear of as one.
#[derive(PartialEq, Eq, Hash)]
struct Hearing {
    watch: WatchId,
    members: [Option<Collider>; 2],
}

impl Hearing {
    fn of(
        &Listener { watch, members: [a, b], .. }: &Listener,
        interest: impl Fn(WatchId) -> Interest,
    ) -> Self {
        Self { watch, members: [(!interest(watch).a_is_one_body).then_some(a), Some(b)] }
    }
}

/// Numbers the hits, and keeps the latest few for the inspector.
#[derive(Clone, Default)]
pub(super) struct History {
    newest: HitSerial,
    past: VecDeque<PastContact>,
}

impl History {
    pub fn newest(&self) -> HitSerial {
        self.newest
    }

    pub fn past(&self) -> impl Iterator<Item = PastContact> {
        self.past.iter().copied()
    }

    #[inline(always)]
    pub fn add(&mut self, contact: Contact, listener: &Listener, seconds: f64) -> HitSerial {
        let normal = if listener.is_flipped { -contact.normal } else { contact.normal };
        self.note(PastContact { seconds, point: contact.point, normal });
        self.newest += 1;
        self.newest
    }

    #[inline(always)]
    fn note(&mut self, contact: PastContact) {
        if self.past.len() == PAST_CONTACTS_KEPT {
            self.past.pop_front();
        }
        self.past.push_back(contact);
    }
}

impl Physics {
    /// Takes all that is due now, before any handler can change it. `None` if nothing is.
    pub fn take_due_hits(
        &mut self,
        stage: &mut Stage,
        interest: impl Fn(WatchId) -> Interest,
    ) -> Result<Option<SmallVec<[DueHit; 2]>>> {
        let mut due: SmallVec<[Impact; 2]> = SmallVec::new();
        while let Some(impact) = self.impacts.pop_due(stage.now(), &self.proxies) {
            due.push(impact);
        }
        if due.is_empty() {
            return Ok(self
                .guided
                .take_contacts(stage.now())
                .map(|all| self.hits_of_contacts(&all, stage, interest)));
        }
        due.sort_unstable_by_key(|Impact { pair, report }| {
            (report.in_leap.map(f64::to_bits), pair.map(|id| self.proxies[id].serial))
        });
        // The parts of one member make one hit between them.
        let (mut hits, mut heard_of_members) = (SmallVec::new(), FxHashSet::default());
        for impact @ Impact { pair, report } in &due {
            if pair[0] == pair[1] {
                pair[0].shape().into_iter().for_each(|id| self.proxies.renew(id));
                continue;
            }
            if report.in_leap.is_some() {
                self.renew_travellers(*pair);
            }
            let mut listeners =
                self.watches.listeners(*pair, report.told + 1..=report.witness, stage.scene());
            if report.earlier_hit != 0 {
                listeners.retain(|listener| interest(listener.watch).heard < report.earlier_hit);
            }
            if due.len() > 1 {
                listeners
                    .retain(|listener| heard_of_members.insert(Hearing::of(listener, &interest)));
            }
            let mut serial = report.earlier_hit;
            if !listeners.is_empty() && !Response::new(self, stage).hold_if_squeezed(impact)? {
                let hit = self.make_hit(impact, &listeners[0], stage)?;
                serial = hit.serial;
                hits.push(DueHit { hit: Rc::new(hit), listeners });
                self.renew_travellers(*pair);
            }
            self.begin_contact(impact, stage.now(), serial, false);
        }
        Ok(Some(hits))
    }

    fn hits_of_contacts(
        &mut self,
        contacts: &[ContactEvent],
        stage: &Stage,
        interest: impl Fn(WatchId) -> Interest,
    ) -> SmallVec<[DueHit; 2]> {
        let (mut hits, mut heard, clock) = (SmallVec::new(), FxHashSet::default(), stage.clock());
        for &ContactEvent { pair, point, normal, velocities } in contacts {
            let mut listeners = self.watches.listeners(pair, 1..=WatchId::MAX, stage.scene());
            listeners.retain(|listener| heard.insert(Hearing::of(listener, &interest)));
            let Some(oldest) = listeners.first() else {
                self.history.note(PastContact { seconds: clock.seconds(), point, normal });
                continue;
            };
            let contact = self.contact_of(pair, point, normal, clock.now());
            let ends = [0, 1].map(|side| End {
                velocity: velocities[side],
                ..self.surface_at(pair[side], point, clock)
            });
            let serial = self.history.add(contact, oldest, clock.seconds());
            let hit = Hit { serial, contact, at: clock.now(), depth: 0.0, curvature: 0.0, ends };
            hits.push(DueHit { hit: Rc::new(hit), listeners });
        }
        hits
    }

    #[inline]
    fn contact_of(&self, [a, b]: [Collider; 2], point: Vec2, normal: Vec2, at: Moment) -> Contact {
        let side = |collider, outward| {
            let figure = self.proxies.figure(collider);
            (
                &figure.hull,
                point - self.proxies.sweep(collider).pivot_at(at) - figure.offset,
                outward,
            )
        };
        Contact { point, normal, cell: cell_of([side(b, normal), side(a, -normal)]) }
    }

    /// Whether neither shape has been removed since the hit was taken.
    pub fn still_stands(&mut self, due: &DueHit, stage: &mut Stage) -> bool {
        self.read_changes(stage);
        due.hit
            .ends
            .iter()
            .all(|end| end.exists(stage.scene()) && self.proxies[end.collider].has_sweep)
    }

    #[inline(always)]
    pub(super) fn begin_contact(
        &mut self,
        impact: &Impact,
        at: Moment,
        hit: HitSerial,
        bounced: bool,
    ) {
        let Impact { pair, report } = *impact;
        let (confirmed, told) = (self.proxies.round(), report.witness.min(self.watches.newest()));
        let (normal, depth) = (report.touch.normal, report.touch.depth);
        self.pairs.insert(
            ContactPair { pair, at, normal, confirmed, told, hit, depth, bounced },
            &self.proxies,
        );
    }

    /// A sweep ends at a hit, whatever the handlers do.
    #[inline(always)]
    pub(super) fn renew_travellers(&mut self, pair: [Collider; 2]) {
        for id in pair.into_iter().filter_map(Collider::shape) {
            if self.proxies.travels(id.into()) {
                self.proxies.renew(id);
            }
        }
    }

    fn make_hit(&mut self, impact: &Impact, oldest: &Listener, stage: &mut Stage) -> Result<Hit> {
        let ([a, b], touch, at) = (impact.pair, impact.report.touch, stage.now());
        let origin_of_b = self.proxies.sweep(b).pivot_at(at) + self.proxies.figure(b).offset;
        let contact = self.contact_of([a, b], origin_of_b + touch.point, touch.normal, at);
        let ends = [
            self.end_of(a, impact, contact.point, stage)?,
            self.end_of(b, impact, contact.point, stage)?,
        ];
        let serial = self.history.add(contact, oldest, stage.clock().seconds());
        Ok(Hit { serial, contact, at, depth: touch.depth, curvature: touch.curvature, ends })
    }

    /// How a collider's surface moves along its sweep, at a point of the world.
    pub(super) fn surface_at(&self, collider: Collider, point: Vec2, clock: &Clock) -> End {
        let (zero, serial) = (Vec2::ZERO, self.proxies[collider].serial);
        let mut end = End {
            collider,
            serial,
            velocity: zero,
            swing: zero,
            pivot: point,
            spin: 0.0,
            overshoot: zero,
            overturn: 0.0,
        };
        let Some((sweep, figure)) = self.proxies.sweep_and_figure(collider) else { return end };
        end.velocity = sweep.velocity * clock.rate().ticks_per_second();
        if let Some(swing) = figure.swing() {
            let (share, per_second) =
                (sweep.share_at(clock.now()), clock.rate().ticks_per_second() / sweep.ticks());
            let surface = swing.surface_motion(share, point);
            (end.velocity, end.spin) = (surface.travel * per_second, surface.turn * per_second);
            end.swing = (surface.travel - swing.pivot_travel(share)) * per_second;
            end.pivot = swing.pivot_at(share);
        }
        end
    }

    fn end_of(
        &mut self,
        collider: Collider,
        impact: &Impact,
        point: Vec2,
        stage: &mut Stage,
    ) -> Result<End> {
        let mut end = self.surface_at(collider, point, stage.clock());
        let (Some(id), Some((_, figure))) =
            (collider.shape(), self.proxies.sweep_and_figure(collider))
        else {
            return Ok(end);
        };
        // A leap counts as having taken a frame.
        let fps = f64::from(stage.clock().rate().fps());
        match (impact.report.in_leap, figure.swing_of_leap()) {
            (Some(fraction), Some(leap)) => {
                let surface = leap.surface_motion(fraction, point);
                (end.overshoot, end.overturn) =
                    (leap.carried_to_end(fraction, point) - point, surface.turn * (1.0 - fraction));
                end.velocity += surface.travel * fps;
                end.swing += (surface.travel - leap.pivot_travel(fraction)) * fps;
            }
            (Some(fraction), None) => {
                end.overshoot = figure.leap * (1.0 - fraction);
                end.velocity += figure.leap * fps;
            }
            (None, _) if figure.course != Course::Straight => {
                let mut response = Response::new(self, stage);
                response.put_on_sweep(id)?;
                let drive = &response.stage.drivers()[id];
                if drive.is_accelerated() && !drive.driven().meets(Aspects::POSITION) {
                    end.velocity =
                        response.frame_of_reference(id)?.to_world(stage.scene()[id].velocity)
                            + end.swing;
                }
            }
            (None, _) => {}
        }
        Ok(end)
    }
}
