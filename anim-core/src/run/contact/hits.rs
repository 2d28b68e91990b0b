//! Turns the meetings that are due into hits, each with the watches that are to hear of it.

use std::ops::RangeInclusive;
use std::rc::Rc;

use smallvec::SmallVec;

use super::WatchId;
use super::chord::{Course, ROUNDING};
use super::meetings::Meeting;
use super::queue::Upcoming;
use super::sensors::SensorId;
use crate::program::given::Contact;
use crate::run::inspect::PastContact;
use crate::run::world::{Mask, World};
use crate::scene::NodeId;
use crate::value::{Moment, Vec2};
use crate::{Error, Result};

const PAST_CONTACTS_KEPT: usize = 32;

/// A contact as a task remembers it. `ends[0]` is on side `a`.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    /// Counts up from 1.
    pub serial: u64,
    pub contact: Contact,
    pub(super) at: Moment,
    /// How far the two overlap.
    pub(super) depth: f64,
    pub(super) ends: [End; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct End {
    pub id: SensorId,
    pub serial: u64,
    /// In the world, in pixels a second.
    pub velocity: Vec2,
    /// How far its leap went on past the contact.
    pub overshoot: Vec2,
}

impl Hit {
    pub(super) fn seen_from_b(&self) -> Self {
        let contact = Contact { normal: -self.contact.normal, ..self.contact };
        Self { contact, ends: [self.ends[1], self.ends[0]], ..*self }
    }
}

pub(crate) struct DueHit {
    hit: Rc<Hit>,
    pub hearers: SmallVec<[Hearer; 2]>,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Hearer {
    pub watch: WatchId,
    /// What was hit on sides `a` and `b`: a member of the group that is watched, or the shape itself.
    members: [SensorId; 2],
    is_flipped: bool,
}

impl Hearer {
    /// `None` for an edge.
    pub fn members(&self) -> [Option<NodeId>; 2] {
        self.members.map(SensorId::shape)
    }
}

impl DueHit {
    pub fn as_heard_by(&self, hearer: &Hearer) -> Rc<Hit> {
        if hearer.is_flipped { Rc::new(self.hit.seen_from_b()) } else { self.hit.clone() }
    }
}

/// What decides whether a watch is to hear of a contact.
#[derive(Clone, Copy, Default)]
pub(crate) struct Interest {
    /// The last hit that its task had been told of when the watch began.
    pub heard: u64,
    /// Side `a` is one shape or group and names no member, so all of it hits as one.
    pub a_is_one_body: bool,
}

impl World {
    /// Takes all that is due now, before any handler can change it.
    pub fn take_due_hits(
        &mut self,
        interest: impl Fn(WatchId) -> Interest,
        hits: &mut SmallVec<[DueHit; 2]>,
    ) -> Result<()> {
        let mut due: SmallVec<[Upcoming; 2]> = SmallVec::new();
        while let Some(upcoming) = self.contacts.pop_due(self.now) {
            due.push(upcoming);
        }
        let order = |upcoming: &Upcoming| {
            (
                upcoming.news.in_leap.map(f64::to_bits),
                upcoming.pair.map(|id| self.contacts[id].serial),
            )
        };
        if due.len() > 1 {
            due.sort_unstable_by_key(order);
        }
        // The parts of one member make one hit between them.
        let mut heard_of_members = rustc_hash::FxHashSet::default();
        for upcoming in &due {
            let [a, b] = upcoming.pair;
            if a == b || upcoming.news.in_leap.is_some() {
                self.renew_chords(upcoming.pair, a == b);
            }
            if a == b {
                continue;
            }
            let mut hearers =
                self.hearers_of(upcoming.pair, upcoming.news.told + 1..=upcoming.news.witness);
            if upcoming.news.earlier_hit != 0 {
                hearers.retain(|hearer| interest(hearer.watch).heard < upcoming.news.earlier_hit);
            }
            if due.len() > 1 {
                hearers.retain(|&mut Hearer { watch, members: [a, b], .. }| {
                    heard_of_members.insert((
                        watch,
                        (!interest(watch).a_is_one_body).then_some(a.0),
                        b.0,
                    ))
                });
            }
            let mut hit = upcoming.news.earlier_hit;
            if !hearers.is_empty() && !self.hold_if_squeezed(upcoming.pair)? {
                let hit_made = self.make_hit(upcoming, hearers[0].is_flipped)?;
                hits.push(DueHit { hit: Rc::new(hit_made), hearers });
                self.renew_chords(upcoming.pair, false);
                hit = self.contacts.newest_hit;
            }
            self.begin_meeting(upcoming, hit, false);
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn begin_meeting(&mut self, upcoming: &Upcoming, hit: u64, bounced: bool) {
        self.contacts.note_meeting(Meeting {
            pair: upcoming.pair,
            at: self.now,
            normal: upcoming.news.touch.normal,
            confirmed: self.contacts.round,
            told: upcoming.news.witness.min(self.contacts.newest_watch),
            hit,
            depth: upcoming.news.touch.depth,
            bounced,
        });
    }

    /// Whether neither shape has been removed since the hit was taken.
    pub fn still_stands(&self, due: &DueHit) -> bool {
        due.hit.ends.iter().all(|end| self.is_current(end) && self.contacts[end.id].has_chord)
    }

    pub(super) fn is_current(&self, end: &End) -> bool {
        end.id.shape().is_none_or(|id| self.scene[id].serial == end.serial)
    }

    pub fn last_hit(&self, needed_by: &str) -> Result<&Rc<Hit>> {
        self.site.hit.as_ref().ok_or_else(|| {
            Error::program(format!("{needed_by} needs a contact, and this task has had none; use it in `on a hits b {{ … }}` or after `until a hits b`"))
        })
    }

    #[inline(always)]
    pub(super) fn renew_chords(&mut self, pair: [SensorId; 2], even_if_standing: bool) {
        for id in pair.into_iter().filter_map(SensorId::shape) {
            if even_if_standing || self.travels(id.into()) {
                self.contacts.renew(id);
            }
        }
    }

    #[inline]
    pub(super) fn travels(&self, id: SensorId) -> bool {
        let chord = self.contacts.chord(id);
        let leaps = || !chord.is_of_a_ball() && self.contacts.figure(id).leap != Vec2::ZERO;
        self.contacts[id].has_chord && (!chord.velocity.is_zero() || leaps())
    }

    pub(super) fn hearers_of(
        &self,
        pair: [SensorId; 2],
        among: RangeInclusive<WatchId>,
    ) -> SmallVec<[Hearer; 2]> {
        let mut hearers = SmallVec::<[Hearer; 2]>::new();
        self.for_each_watch_of(pair, |hearer| {
            if among.contains(&hearer.watch) {
                hearers.push(hearer);
            }
        });
        if hearers.len() > 1 {
            hearers.sort_by_key(|hearer| hearer.watch);
            hearers.dedup_by_key(|hearer| hearer.watch);
        }
        hearers
    }

    pub(super) fn for_each_watch_of(&self, [a, b]: [SensorId; 2], mut visit: impl FnMut(Hearer)) {
        for (of_a, member_a) in self.contacts.watched_lineage(&self.scene, a) {
            for (of_b, member_b) in self
                .contacts
                .watched_lineage(&self.scene, b)
                .filter(|&(_, member)| member != member_a)
            {
                of_a.for_each_shared(of_b, |watch, in_order| {
                    let members =
                        if in_order { [member_a, member_b] } else { [member_b, member_a] };
                    visit(Hearer { watch, members, is_flipped: !in_order });
                });
            }
        }
    }

    fn make_hit(&mut self, upcoming: &Upcoming, is_heard_flipped: bool) -> Result<Hit> {
        let [a, b] = upcoming.pair;
        let origin_of_b =
            self.contacts.chord(b).pivot_at(self.now) + self.contacts.figure(b).offset;
        let contact = Contact {
            point: origin_of_b + upcoming.news.touch.point,
            normal: upcoming.news.touch.normal,
        };
        let ends = [
            self.end_of(a, upcoming, contact.point, -contact.normal)?,
            self.end_of(b, upcoming, contact.point, contact.normal)?,
        ];
        let normal = if is_heard_flipped { -contact.normal } else { contact.normal };
        let serial = self.count_hit(contact.point, normal);
        Ok(Hit { serial, contact, at: self.now, depth: upcoming.news.touch.depth, ends })
    }

    /// Notes it for the inspector, and returns its serial.
    #[inline(always)]
    pub(super) fn count_hit(&mut self, point: Vec2, normal: Vec2) -> u64 {
        if self.contacts.past.len() == PAST_CONTACTS_KEPT {
            self.contacts.past.pop_front();
        }
        self.contacts.past.push_back(PastContact { seconds: self.seconds(), point, normal });
        self.contacts.newest_hit += 1;
        self.contacts.newest_hit
    }

    fn end_of(
        &mut self,
        id: SensorId,
        upcoming: &Upcoming,
        point: Vec2,
        outward: Vec2,
    ) -> Result<End> {
        let sensor = &self.contacts[id];
        let mut end =
            End { id, serial: sensor.serial, velocity: Vec2::ZERO, overshoot: Vec2::ZERO };
        let (Some(shape), Some((chord, figure))) = (id.shape(), self.contacts.chord_and_figure(id))
        else {
            return Ok(end);
        };
        end.velocity = chord.velocity * self.rate.ticks_per_second();
        if let Some(fraction) = upcoming.news.in_leap {
            end.overshoot = figure.leap * (1.0 - fraction);
            end.velocity += figure.leap * f64::from(self.rate.fps());
        } else if figure.course != Course::Straight {
            self.put_on_chord(shape)?;
            let drive = &self.drives[shape.index()];
            if drive.motion.is_some_and(|motion| motion.is_accelerated())
                && !drive.driven().meets(Mask::POSITION)
            {
                end.velocity = self.frame_of_reference(shape)?.to_world(self.scene[shape].velocity);
            }
            end.velocity += outward * self.swing_of(shape, point)?.dot(outward).max(0.0);
        }
        Ok(end)
    }

    /// The velocity that turning and scaling give to a point of a shape.
    fn swing_of(&mut self, shape: NodeId, point: Vec2) -> Result<Vec2> {
        let axes =
            |world: &mut Self| world.freshen_geometry(shape).map(|()| world.scene.to_world(shape));
        let (soon, before) = (self.soon(), axes(self)?);
        let (after, arm) = (self.look_ahead(soon, axes)?, point - before.origin);
        let swung = before
            .inverse()
            .filter(|_| after.x_axis != before.x_axis)
            .map_or(arm, |inverse| after.vector(inverse.vector(arm)));
        Ok((swung - arm) / self.rate.seconds_between(self.now, soon))
    }

    /// Shifts whichever of a shape and its groups curves, so that the shape is just touching.
    pub(super) fn put_on_chord(&mut self, shape: NodeId) -> Result<()> {
        let Some(on_chord) =
            self.contacts.chord_and_figure(shape.into()).map(|(chord, _)| chord.pivot_at(self.now))
        else {
            return Ok(());
        };
        let shift = on_chord - self.pivot_of(shape)?;
        let curves = |id: &NodeId| {
            let drive = &self.drives[id.index()];
            drive.driven().meets(Mask::POSITION)
                || drive.motion.is_some_and(|motion| motion.is_accelerated())
        };
        let curving = self.scene.lineage(shape).find(curves);
        if shift.length() > ROUNDING * 1e-3
            && let Some(id) = curving
            && let Some(to_parent) = self.scene.parent_to_world(id).inverse()
        {
            self.nudge(id, to_parent.vector(shift));
        }
        Ok(())
    }
}
