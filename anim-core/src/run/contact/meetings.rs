//! Decides which encounters are news.

use rustc_hash::FxHashMap;

use super::queue::News;
use super::sensors::{Round, SensorId};
use super::survey::moment_of_impact;
use super::{Contacts, WatchId};
use crate::collide::{SLOP, TOUCH, Touch};
use crate::value::{Moment, Vec2};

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

/// Those of the two shapes, the lower first.
type Serials = [u64; 2];

#[derive(Clone, Default)]
pub(crate) struct Meetings {
    /// Most lapse at once, and so never get into the table.
    latest: Option<(Serials, Meeting)>,
    by_serials: FxHashMap<Serials, Meeting>,
    len_after_pruning: usize,
}

impl Meetings {
    pub(super) fn get_mut(&mut self, serials: Serials) -> Option<&mut Meeting> {
        match &mut self.latest {
            Some((of_latest, meeting)) if *of_latest == serials => Some(meeting),
            _ => self.by_serials.get_mut(&serials),
        }
    }
}

impl Contacts {
    pub(super) fn note_impact(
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
        self.appoint(pair, moment_of_impact(now, ticks, speed), slack, News::for_all(touch));
    }

    pub(super) fn note_overlap(
        &mut self,
        pair: [SensorId; 2],
        touch: Touch,
        is_inward: bool,
        now: Moment,
    ) {
        let meeting = self.meeting_of(pair);
        let sinks = |meeting: &Meeting| {
            (touch.depth > meeting.depth + TOUCH || is_inward && meeting.at < now)
                && self.needs_another_bounce(meeting, touch)
        };
        if let Some(meeting) = meeting.filter(|meeting| !sinks(meeting)) {
            return self.go_on_meeting(meeting, touch, is_inward, now);
        }
        let witness =
            if is_inward { WatchId::MAX } else { self[pair[0]].witness.max(self[pair[1]].witness) };
        self.appoint(pair, now, 0.0, News { witness, ..News::for_all(touch) });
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
                meeting.pair.iter().all(|&id| self.approach_began(id) < meeting.hit);
            let earlier_hit = if is_same_approach { meeting.hit } else { 0 };
            let news = News { told: meeting.told, earlier_hit, ..News::for_all(touch) };
            self.appoint(meeting.pair, now, 0.0, news);
        }
    }

    fn meeting_of(&mut self, pair: [SensorId; 2]) -> Option<Meeting> {
        let meeting = *self.meetings.get_mut(pair.map(|id| self[id].serial))?;
        let last_look = |id: SensorId| {
            if self.charted(id) == self.round { self[id].charted_before } else { self.charted(id) }
        };
        pair.into_iter().all(|id| meeting.confirmed >= last_look(id)).then_some(meeting)
    }

    #[inline]
    pub(super) fn note_meeting(&mut self, meeting: Meeting) {
        let serials = [self[meeting.pair[0]].serial, self[meeting.pair[1]].serial];
        if let Some((serials, earlier)) = self.meetings.latest {
            self.meetings.by_serials.insert(serials, earlier);
        }
        self.meetings.latest = Some((serials, meeting));
    }

    /// To be called at the end of a round.
    #[inline]
    pub(super) fn prune_meetings(&mut self) {
        let Meetings { latest, by_serials, len_after_pruning } = &mut self.meetings;
        let lasts = |meeting: &Meeting| {
            meeting.pair.iter().all(|id| meeting.confirmed >= self.charted[id.index()])
        };
        if latest.as_ref().is_some_and(|(_, meeting)| !lasts(meeting)) {
            *latest = None;
        }
        if by_serials.len() > 2 * *len_after_pruning + 100 {
            by_serials.retain(|_, meeting| lasts(meeting));
            by_serials.shrink_to(by_serials.len() * 2 + 200);
            *len_after_pruning = by_serials.len();
        }
    }
}
