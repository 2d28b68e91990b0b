//! The meetings that are to come, by their time.

use std::cmp::Ordering;

use super::sensors::{Round, SensorId};
use super::{Contacts, WatchId};
use crate::collide::Touch;
use crate::run::calendar::{Calendar, Dated, Sieve};
use crate::value::{Moment, Rate, Tick, Vec2, prefetch};

/// When two are to meet. The older comes first, so an edge is second, but balls are put in order only
/// when they are taken.
/// The end of a chord is queued as a meeting of the shape with itself.
#[derive(Clone, Copy)]
pub(super) struct Appointment {
    pub at: Moment,
    pub pair: [SensorId; 2],
    /// It is void if either has been charted since.
    made_in: Round,
    /// Within this many ticks of its time the two are as good as touching.
    slack: f32,
    /// Where its [`News`] is. Most appointments never come about, so two balls leave theirs until then.
    news: u32,
}

const BETWEEN_BALLS: u32 = u32::MAX;

/// How two meet, and who is to hear of it.
#[derive(Clone, Copy)]
pub(super) struct News {
    pub touch: Touch,
    /// For the watches after `told`, up to `witness`.
    pub told: WatchId,
    pub witness: WatchId,
    /// The hit that has already reported this contact to others, or 0.
    pub earlier_hit: u64,
    /// How far into a leap it happens.
    pub in_leap: Option<f64>,
}

impl News {
    #[inline]
    pub fn for_all(touch: Touch) -> Self {
        Self { touch, told: 0, witness: WatchId::MAX, earlier_hit: 0, in_leap: None }
    }
}

/// Two that are meeting now.
#[derive(Clone, Copy)]
pub(super) struct Upcoming {
    pub pair: [SensorId; 2],
    pub news: News,
}

impl Appointment {
    #[inline]
    pub fn is_between_balls(&self) -> bool {
        self.news == BETWEEN_BALLS
    }

    #[inline]
    pub fn is_due(&self, now: Moment) -> bool {
        self.at.ticks_since(now) <= f64::from(self.slack)
    }
}

/// Keeps the appointments that are not void.
struct Unvoided<'a> {
    charted: &'a [Round],
    free_news: &'a mut Vec<u32>,
}

impl Sieve<Appointment> for Unvoided<'_> {
    #[inline]
    fn keeps(&self, Appointment { pair: [a, b], made_in, .. }: &Appointment) -> bool {
        self.charted[a.index()].max(self.charted[b.index()]) <= *made_in
    }

    #[inline]
    fn prefetch(&self, appointment: &Appointment) {
        appointment.pair.iter().for_each(|id| prefetch(self.charted, id.index()));
    }

    #[inline]
    fn discard(&mut self, appointment: &Appointment) {
        if !appointment.is_between_balls() {
            self.free_news.push(appointment.news);
        }
    }
}

/// Of those at one time, the one that is due soonest comes first.
impl Ord for Appointment {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        self.at.cmp(&other.at).then_with(|| other.slack.total_cmp(&self.slack))
    }
}

impl PartialOrd for Appointment {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Appointment {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Appointment {}

impl Dated for Appointment {
    #[inline]
    fn tick(&self) -> Tick {
        self.at.floor()
    }
}

#[derive(Clone, Default)]
pub(crate) struct Queue {
    calendar: Calendar<Appointment>,
    news: Vec<News>,
    free_news: Vec<u32>,
    /// The end of the frame under way, or of the next if one has just ended.
    limit: Tick,
}

impl Queue {
    pub(super) fn len(&self) -> usize {
        self.calendar.len()
    }

    #[inline]
    pub(super) fn ahead(&self, places: usize) -> Option<&Appointment> {
        self.calendar.ahead(places)
    }

    pub(super) fn foresee(&mut self) -> impl Iterator<Item = [SensorId; 2]> {
        self.calendar.foresee().map(|appointment| {
            prefetch(&self.news, appointment.news as usize);
            appointment.pair
        })
    }

    /// For one that was taken, but is not dealt with after all.
    pub(super) fn put_back(&mut self, appointment: Appointment) {
        self.calendar.push(appointment);
    }
}

impl Contacts {
    /// To be called at each frame.
    pub(super) fn open_frame_after(&mut self, now: Moment) {
        self.queue.limit = Rate::frame_after(now.floor());
    }

    #[inline(always)]
    pub(super) fn appoint_balls(&mut self, pair: [SensorId; 2], at: Moment, slack: f64) {
        self.enter(pair, at, slack, BETWEEN_BALLS);
    }

    pub(super) fn appoint(&mut self, pair: [SensorId; 2], at: Moment, slack: f64, news: News) {
        let queue = &mut self.queue;
        let index = queue.free_news.pop().unwrap_or(queue.news.len() as u32);
        match queue.news.get_mut(index as usize) {
            Some(place) => *place = news,
            None => queue.news.push(news),
        }
        self.enter(pair, at, slack, index);
    }

    #[inline(always)]
    fn enter(&mut self, pair: [SensorId; 2], at: Moment, slack: f64, news: u32) {
        let (made_in, slack) = (self.round, slack as f32);
        self.queue.calendar.push(Appointment { at, pair, made_in, slack, news });
    }

    pub(super) fn appoint_chord_end(&mut self, id: SensorId, at: Tick) {
        let touch = Touch::on_surface(Vec2::ZERO, Vec2::ZERO);
        self.appoint([id; 2], at.into(), 0.0, News::for_all(touch));
    }

    /// The earliest that stands, unless that is after this frame.
    #[inline(always)]
    pub(super) fn next_appointment(&mut self) -> Option<&Appointment> {
        let Queue { calendar, free_news, limit, .. } = &mut self.queue;
        let mut sieve = Unvoided { charted: &self.charted, free_news };
        loop {
            calendar.open(*limit, &mut sieve);
            let first = calendar.peek()?;
            if sieve.keeps(first) {
                return calendar.peek();
            }
            sieve.discard(first);
            calendar.pop();
        }
    }

    #[inline]
    pub fn needs_foresight(&self) -> bool {
        self.queue.calendar.needs_foresight()
    }

    pub fn next_time(&mut self) -> Option<Moment> {
        self.next_appointment().map(|appointment| appointment.at)
    }

    #[inline(always)]
    pub fn is_any_due(&mut self, now: Moment) -> bool {
        self.next_appointment().is_some_and(|appointment| appointment.is_due(now))
    }

    /// Takes what [`next_appointment`](Self::next_appointment) gave.
    #[inline(always)]
    pub(super) fn take_appointment(&mut self) -> Option<Appointment> {
        self.queue.calendar.pop()
    }

    #[inline]
    pub(super) fn pop_due(&mut self, now: Moment) -> Option<Upcoming> {
        let appointment = self.is_any_due(now).then(|| self.take_appointment())??;
        let pair = self.oldest_first(appointment.pair);
        let news = if appointment.is_between_balls() {
            News::for_all(self.touch_of_balls(pair, appointment.at))
        } else {
            self.queue.free_news.push(appointment.news);
            self.queue.news[appointment.news as usize]
        };
        Some(Upcoming { pair, news })
    }

    #[inline(always)]
    pub(super) fn touch_of_balls(&self, [a, b]: [SensorId; 2], at: Moment) -> Touch {
        let (a, b) = (self.chord(a), self.chord(b));
        let normal = (a.pivot_at(at) - b.pivot_at(at)).normalize();
        Touch::on_surface(normal, normal * b.reach)
    }
}
