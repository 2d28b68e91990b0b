//! The time-of-impact events that are to come.

use std::cmp::Ordering;

use super::proxies::{Proxies, Round};
use crate::collide::Touch;
use crate::run::hit::{Collider, HitSerial, WatchId};
use crate::run::queue::{Timed, TimerWheel};
use crate::value::{Arena, Moment, Rate, Tick, Vec2, arena_key};

arena_key! {
    struct ReportId;
}

/// Most events are cancelled, so one between two balls gets its report only when it is due.
const BETWEEN_BALLS: ReportId = ReportId(u32::MAX);

/// When two are to meet. The end of a sweep is queued as an event of the shape with itself.
#[derive(Clone, Copy)]
pub(super) struct Event {
    pub at: Moment,
    pub pair: [Collider; 2],
    /// It is cancelled if either has been planned since.
    made_in: Round,
    /// Within this many ticks of its time the two are as good as touching.
    slack: f32,
    report: ReportId,
}

/// How two meet, and who is to hear of it.
#[derive(Clone, Copy)]
pub(super) struct Report {
    pub touch: Touch,
    /// For the watches after `told`, up to `witness`.
    pub told: WatchId,
    pub witness: WatchId,
    /// The hit that has already reported this contact to others, or 0.
    pub earlier_hit: HitSerial,
    /// How far into a leap it happens.
    pub in_leap: Option<f64>,
}

impl Report {
    #[inline]
    pub fn for_all(touch: Touch) -> Self {
        Self { touch, told: 0, witness: WatchId::MAX, earlier_hit: 0, in_leap: None }
    }

    #[inline(always)]
    pub fn of_balls([a, b]: [Collider; 2], at: Moment, proxies: &Proxies) -> Self {
        let (a, b) = (proxies.sweep(a), proxies.sweep(b));
        let normal = (a.pivot_at(at) - b.pivot_at(at)).normalize();
        Self::for_all(Touch::on_surface(normal, normal * b.reach))
    }
}

/// Two that are meeting now. The older comes first, so an edge is second.
#[derive(Clone, Copy)]
pub(super) struct Impact {
    pub pair: [Collider; 2],
    pub report: Report,
}

impl Event {
    #[inline]
    pub fn is_between_balls(&self) -> bool {
        self.report == BETWEEN_BALLS
    }

    #[inline]
    pub fn is_due(&self, now: Moment) -> bool {
        self.at.ticks_since(now) <= f64::from(self.slack)
    }
}

/// Of those at one time, the one that is due soonest comes first.
impl Ord for Event {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.at.cmp(&other.at).then_with(|| other.slack.total_cmp(&self.slack))
    }
}

impl PartialOrd for Event {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Event {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Event {}

impl Timed for Event {
    #[inline]
    fn tick(&self) -> Tick {
        self.at.floor()
    }
}

/// Whether an event still stands. If not, its report is freed, and it must be dropped.
#[inline(always)]
fn keep(event: &Event, reports: &mut Arena<ReportId, Report>, proxies: &Proxies) -> bool {
    let stands =
        proxies.planned(event.pair[0]).max(proxies.planned(event.pair[1])) <= event.made_in;
    if !event.is_between_balls() && !stands {
        reports.remove(event.report);
    }
    stands
}

#[derive(Clone, Default)]
pub(super) struct ImpactQueue {
    events: TimerWheel<Event>,
    reports: Arena<ReportId, Report>,
    /// The end of the frame under way, or of the next if one has just ended.
    limit: Tick,
}

impl ImpactQueue {
    /// With those that are cancelled.
    #[inline]
    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// About the event that is this many places after the next.
    #[inline]
    pub fn ahead(&self, places: usize) -> Option<&Event> {
        self.events.ahead(places)
    }

    pub fn open_frame_after(&mut self, now: Moment) {
        self.limit = Rate::frame_after(now.floor());
    }

    #[inline(always)]
    pub fn add_balls(&mut self, pair: [Collider; 2], at: Moment, slack: f64, made_in: Round) {
        self.events.push(Event { at, pair, made_in, slack: slack as f32, report: BETWEEN_BALLS });
    }

    pub fn add(&mut self, impact: Impact, at: Moment, slack: f64, made_in: Round) {
        let (pair, report) = (impact.pair, self.reports.insert(impact.report));
        self.events.push(Event { at, pair, made_in, slack: slack as f32, report });
    }

    pub fn add_end_of_sweep(&mut self, collider: Collider, at: Tick, made_in: Round) {
        let report = Report::for_all(Touch::on_surface(Vec2::ZERO, Vec2::ZERO));
        self.add(Impact { pair: [collider; 2], report }, at.into(), 0.0, made_in);
    }

    /// The earliest that is not cancelled, unless that is after this frame.
    #[inline(always)]
    pub fn next(&mut self, proxies: &Proxies) -> Option<Event> {
        let Self { events, reports, limit } = self;
        loop {
            events.open(*limit, |event| keep(event, reports, proxies));
            let first = *events.peek()?;
            if keep(&first, reports, proxies) {
                return Some(first);
            }
            events.pop();
        }
    }

    #[inline(always)]
    pub fn is_any_due(&mut self, now: Moment, proxies: &Proxies) -> bool {
        self.next(proxies).is_some_and(|event| event.is_due(now))
    }

    #[inline]
    pub fn pop_due(&mut self, now: Moment, proxies: &Proxies) -> Option<Impact> {
        let event = self.is_any_due(now, proxies).then(|| self.events.pop())??;
        let pair = proxies.oldest_first(event.pair);
        let report = match event.report {
            BETWEEN_BALLS => Report::of_balls(pair, event.at, proxies),
            report => self.reports.remove(report),
        };
        Some(Impact { pair, report })
    }

    /// Takes what [`next`](Self::next) gave, an event between balls, unless another is due along with it.
    #[inline(always)]
    pub fn pop_if_alone(&mut self, event: Event, proxies: &Proxies) -> bool {
        self.events.pop();
        let is_alone = !self.is_any_due(event.at, proxies);
        if !is_alone {
            self.events.push(event);
        }
        is_alone
    }

    /// Panics unless the events are in place, and have all the reports.
    pub fn validate(&self) {
        self.events.validate();
        let reported = || self.events.iter().filter(|event| !event.is_between_balls());
        assert!(reported().all(|event| self.reports.get(event.report).is_some()));
        assert_eq!(reported().count(), self.reports.len());
    }
}
