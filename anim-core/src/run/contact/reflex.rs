//! `on a in balls hits b in balls { bounce a, b; }` without a task for each hit.
//!
//! Such a handler does nothing that another task could notice before the next one wakes. So until
//! then, balls that meet one pair at a time are bounced straight from the queue. The outcome is the
//! same to the last bit as that of running the handler.

use fearless_simd::{Level, Simd, dispatch};

use super::WatchId;
use super::queue::{News, Upcoming};
use super::sensors::SensorId;
use super::watchers::Sides;
use crate::run::world::World;
use crate::scene::NodeId;
use crate::value::Moment;
use crate::{Location, Result};

/// A handler that only bounces the two members that its `hits` names.
#[derive(Clone, Copy)]
pub(crate) struct Reflex {
    /// It is `bounce b, a`.
    pub is_reversed: bool,
    pub location: Location,
}

/// A reflex as it applies to a pair whose older ball comes first.
#[derive(Clone, Copy)]
struct Heard {
    reflex: Reflex,
    /// The older ball is on side `b`.
    is_flipped: bool,
}

/// The groups of two balls, which decide who hears of their meeting if they have no watches of their own.
type Groups = [Option<NodeId>; 2];

/// Holds for as long as no task runs.
type KnownReflexes = smallvec::SmallVec<[(Groups, Heard); 4]>;

const MOST_KNOWN: usize = 16;

impl World {
    /// Goes on until `limit`, or until a contact needs a task. Returns whether time has passed.
    pub fn follow_reflexes(
        &mut self,
        limit: Moment,
        reflex_of: impl Fn(WatchId) -> Option<Reflex>,
    ) -> Result<bool> {
        dispatch!(Level::new(), simd => self.follow_reflexes_with(simd, limit, &reflex_of))
    }

    #[inline(always)]
    fn follow_reflexes_with<S: Simd>(
        &mut self,
        simd: S,
        limit: Moment,
        reflex_of: impl Fn(WatchId) -> Option<Reflex>,
    ) -> Result<bool> {
        let (start, mut known) = (self.now, KnownReflexes::new());
        let mut near = std::mem::take(&mut self.contacts.near);
        while let Some(&appointment) = self.contacts.next_appointment()
            && appointment.is_between_balls()
            && appointment.at < limit
            && !appointment.is_due(self.now)
            && let Some((balls, heard)) = self.reflex_between(
                self.contacts.oldest_first(appointment.pair),
                &mut known,
                &reflex_of,
            )
        {
            self.contacts.take_appointment();
            if self.contacts.is_any_due(appointment.at) {
                self.contacts.queue.put_back(appointment);
                break;
            }
            self.set_time(appointment.at);
            self.site.location = heard.reflex.location;
            self.bounce_by_reflex(balls, heard)?;
            self.plan_pair(simd, &mut near)?;
        }
        self.contacts.near = near;
        Ok(self.now != start)
    }

    #[inline(always)]
    fn reflex_between(
        &self,
        pair: [SensorId; 2],
        known: &mut KnownReflexes,
        reflex_of: impl Fn(WatchId) -> Option<Reflex>,
    ) -> Option<([NodeId; 2], Heard)> {
        let ball = |id: SensorId| {
            let sensor = &self.contacts[id];
            id.shape().filter(|_| sensor.is_plain && sensor.own_sides == Sides::NEITHER)
        };
        let balls = [ball(pair[0])?, ball(pair[1])?];
        let groups = [self.scene[balls[0]].parent, self.scene[balls[1]].parent];
        if let Some(&(_, heard)) = known.iter().find(|(of_known, _)| *of_known == groups) {
            return Some((balls, heard));
        }
        let heard = self.only_reflex_of(pair, reflex_of)?;
        known.truncate(MOST_KNOWN - 1);
        known.push((groups, heard));
        Some((balls, heard))
    }

    #[inline(never)]
    fn only_reflex_of(
        &self,
        pair: [SensorId; 2],
        reflex_of: impl Fn(WatchId) -> Option<Reflex>,
    ) -> Option<Heard> {
        let [hearer] = self.hearers_of(pair, 1..=WatchId::MAX)[..] else { return None };
        let reflex = reflex_of(hearer.watch)?;
        let (in_order, [a, b]) = (pair.map(SensorId::shape), hearer.members());
        let is_flipped = [b, a] == in_order;
        (is_flipped || [a, b] == in_order).then_some(Heard { reflex, is_flipped })
    }

    #[inline(always)]
    fn bounce_by_reflex(&mut self, [a, b]: [NodeId; 2], heard: Heard) -> Result<()> {
        let pair = [a.into(), b.into()];
        let touch = self.contacts.touch_of_balls(pair, self.now);
        let upcoming = Upcoming { pair, news: News::for_all(touch) };
        if self.hold_if_squeezed(pair)? {
            self.begin_meeting(&upcoming, 0, false);
            return Ok(());
        }
        let point = self.contacts.chord(pair[1]).pivot_at(self.now) + touch.point;
        let (balls, normal) = if heard.reflex.is_reversed != heard.is_flipped {
            ([b, a], -touch.normal)
        } else {
            ([a, b], touch.normal)
        };
        let hit =
            self.count_hit(point, if heard.is_flipped { -touch.normal } else { touch.normal });
        self.renew_chords(pair, false);
        self.begin_meeting(&upcoming, hit, true);
        self.bounce_plain_pair(balls, normal)
    }
}
