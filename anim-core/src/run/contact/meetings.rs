//! Decides which encounters are news.

use rustc_hash::FxHashMap;

use super::chords::LOOK_AHEAD;
use super::queue::Upcoming;
use super::sensors::{Round, Sensor, SensorId};
use super::watchers::Sides;
use super::{Contacts, WatchId};
use crate::collide::{Encounter, Found, Impact, SLOP, TOUCH, Touch, encounter};
use crate::limits::MAX_CONTACTS;
use crate::program::Edge;
use crate::scene::NodeId;
use crate::value::{Bounds, Moment, Vec2, prefetch};
use crate::{Error, Result};

/// A contact this few pixels from a whole tick is put on it, so that round times stay round.
const SNAP: f64 = 1e-11;

/// Two that have met and not yet parted. It lapses when either gets a chord that does not confirm it.
#[derive(Clone, Copy)]
pub(super) struct Meeting {
    pub pair: [SensorId; 2],
    pub at: Moment,
    pub normal: Vec2,
    pub confirmed: Round,
    /// Watches up to this one have had their chance to hear of it.
    pub told: WatchId,
    /// The hit that reported it, or 0.
    pub hit: u64,
    pub depth: f64,
    pub bounced: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Meetings {
    pub(super) by_serials: FxHashMap<[u64; 2], Meeting>,
    len_after_pruning: usize,
}

impl Contacts {
    /// Sweeps each of these new chords against its neighbours.
    pub(super) fn survey(&mut self, shapes: &[NodeId], now: Moment, canvas: Vec2) -> Result<()> {
        // Each shape's neighbours are found a turn early, and come into the cache meanwhile.
        let [mut near, mut near_next] = std::mem::take(&mut self.near);
        shapes.first().into_iter().for_each(|&first| self.find_neighbours(first, &mut near));
        for (index, &id) in shapes.iter().enumerate() {
            if self.queue.len() > MAX_CONTACTS {
                return Err(Error::limit(format!(
                    "more than {MAX_CONTACTS} contacts are due at once; too many watched shapes lie on top of each other"
                )));
            }
            shapes.get(index + LOOK_AHEAD).into_iter().for_each(|&later| self.prefetch(later));
            if let Some(&next) = shapes.get(index + 1) {
                self.find_neighbours(next, &mut near_next);
            }
            self.examine_neighbours(id, near.take(), now);
            self.examine_edges(id, now, canvas);
            std::mem::swap(&mut near, &mut near_next);
        }
        self.near = [near, near_next];
        self.prune_meetings();
        Ok(())
    }

    #[inline(never)]
    fn find_neighbours(&self, id: NodeId, near: &mut Found) {
        let sensor = &self[id];
        if sensor.chord.is_none() {
            return;
        }
        for other in [Sides::A, Sides::B, Sides::BOTH] {
            if other.faces(sensor.sides) {
                self.broad[other.index()].query(sensor.swept, near);
            }
        }
        near.ids().iter().for_each(|&other| prefetch(&self.bubbles, other as usize));
    }

    #[inline]
    fn examine_neighbours(&mut self, id: NodeId, near: &mut [u32], now: Moment) {
        self[id].surveyed = self.round;
        let (bubble, mut kept) = (self.bubbles[id.index()], 0);
        for index in 0..near.len() {
            let other = near[index];
            near[kept] = other;
            kept += usize::from((other != id.0) & bubble.may_meet(&self.bubbles[other as usize]));
        }
        near[..kept].iter().for_each(|&other| self.prefetch(NodeId(other)));
        for other in near[..kept].iter().copied().map(NodeId) {
            if self[other].surveyed != self.round {
                self.examine(id.into(), other.into(), now);
            }
        }
    }

    #[inline]
    fn examine_edges(&mut self, id: NodeId, now: Moment, canvas: Vec2) {
        let Bounds { min, max } = self[id].swept;
        let crossed = [min.x <= 0.0, max.x >= canvas.x, min.y <= 0.0, max.y >= canvas.y];
        if crossed == [false; 4] {
            return;
        }
        for (edge, is_crossed) in Edge::ALL.map(SensorId::of_edge).into_iter().zip(crossed) {
            let watchers = self[edge].watchers.as_ref();
            if is_crossed && watchers.is_some_and(|watchers| watchers.sides() != Sides::NEITHER) {
                self.examine(id.into(), edge, now);
            }
        }
    }

    #[inline]
    fn examine(&mut self, one: SensorId, other: SensorId, now: Moment) {
        let pair = if self[one].serial < self[other].serial { [one, other] } else { [other, one] };
        let (Some(a), Some(b)) = (&self[pair[0]].chord, &self[pair[1]].chord) else { return };
        let offset = a.origin_at(now) - b.origin_at(now);
        let ticks = a.until.min(b.until).ticks_since(now);
        let velocity = a.velocity - b.velocity;
        let leap_of =
            |id: SensorId, leap| if self[id].charted == self.round { leap } else { Vec2::ZERO };
        let leap = leap_of(pair[0], a.leap) - leap_of(pair[1], b.leap);
        if leap != Vec2::ZERO
            && let Encounter::Impact(Impact { fraction, touch }) =
                encounter(&a.body.hull, &b.body.hull, offset - leap, leap)
        {
            let touch =
                Touch { point: touch.point - leap_of(pair[1], b.leap) * (1.0 - fraction), ..touch };
            return self
                .queue
                .push(now, Upcoming { in_leap: Some(fraction), ..self.news(pair, touch) });
        }
        match encounter(&a.body.hull, &b.body.hull, offset, velocity * ticks) {
            Encounter::Miss => {}
            Encounter::Overlap(touch) => {
                self.note_overlap(pair, touch, (velocity * ticks).dot(touch.normal) < -SLOP, now)
            }
            Encounter::Impact(Impact { fraction, touch }) => {
                self.note_impact(pair, touch, fraction * ticks, velocity.length(), now)
            }
        }
    }

    fn news(&self, pair: [SensorId; 2], touch: Touch) -> Upcoming {
        let charted = pair.map(|id| self[id].charted);
        Upcoming {
            pair,
            charted,
            touch,
            told: 0,
            witness: WatchId::MAX,
            earlier_hit: 0,
            in_leap: None,
            slack: 0.0,
        }
    }

    fn note_impact(
        &mut self,
        pair: [SensorId; 2],
        touch: Touch,
        ticks: f64,
        speed: f64,
        now: Moment,
    ) {
        let slack = SLOP / speed;
        if ticks <= slack
            && let Some(meeting) = self.meeting_of(pair)
            && meeting.normal.dot(touch.normal) > 0.999
            && !self.needs_another_bounce(&meeting, touch)
        {
            return self.go_on_meeting(meeting, touch, true, now);
        }
        let at = now.later_by(ticks);
        let whole = Moment::from(at.round());
        let at =
            if whole >= now && at.ticks_since(whole).abs() * speed < SNAP { whole } else { at };
        self.queue.push(at, Upcoming { slack, ..self.news(pair, touch) });
    }

    fn note_overlap(&mut self, pair: [SensorId; 2], touch: Touch, is_inward: bool, now: Moment) {
        let sinks = |meeting: &Meeting| {
            (touch.depth > meeting.depth + TOUCH || is_inward && meeting.at < now)
                && self.needs_another_bounce(meeting, touch)
        };
        if let Some(meeting) = self.meeting_of(pair).filter(|meeting| !sinks(meeting)) {
            return self.go_on_meeting(meeting, touch, is_inward, now);
        }
        let witness =
            if is_inward { WatchId::MAX } else { self[pair[0]].witness.max(self[pair[1]].witness) };
        self.queue.push(now, Upcoming { witness, ..self.news(pair, touch) });
    }

    /// A bounce that has not got the shape clear must be tried again, or it would sink in.
    fn needs_another_bounce(&self, meeting: &Meeting, touch: Touch) -> bool {
        meeting.normal.dot(touch.normal) > 0.9
            && meeting.bounced
            && meeting.pair.iter().any(|&id| self[id].is_rebounding)
    }

    /// Only watches that have begun since can be told of a contact that lasts.
    fn go_on_meeting(&mut self, meeting: Meeting, touch: Touch, is_inward: bool, now: Moment) {
        self.note_meeting(Meeting { confirmed: self.round, ..meeting });
        if is_inward && meeting.told < self.newest_watch {
            let is_same_approach =
                meeting.pair.iter().all(|&id| self[id].approach_began < meeting.hit);
            let earlier_hit = if is_same_approach { meeting.hit } else { 0 };
            self.queue.push(
                now,
                Upcoming { told: meeting.told, earlier_hit, ..self.news(meeting.pair, touch) },
            );
        }
    }

    fn meeting_of(&self, pair: [SensorId; 2]) -> Option<Meeting> {
        let last_look = |sensor: &Sensor| {
            if sensor.charted == self.round { sensor.charted_before } else { sensor.charted }
        };
        let meeting = self.meetings.by_serials.get(&pair.map(|id| self[id].serial))?;
        pair.iter().all(|&id| meeting.confirmed >= last_look(&self[id])).then_some(*meeting)
    }

    pub(super) fn note_meeting(&mut self, meeting: Meeting) {
        self.meetings.by_serials.insert(meeting.pair.map(|id| self[id].serial), meeting);
    }

    fn prune_meetings(&mut self) {
        if self.meetings.by_serials.len() > 2 * self.meetings.len_after_pruning + 100 {
            let mut by_serials = std::mem::take(&mut self.meetings.by_serials);
            by_serials.retain(|_, meeting| {
                meeting.pair.iter().all(|&id| meeting.confirmed >= self[id].charted)
            });
            by_serials.shrink_to(by_serials.len() * 2 + 200);
            self.meetings = Meetings { len_after_pruning: by_serials.len(), by_serials };
        }
    }
}
