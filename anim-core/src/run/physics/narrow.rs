//! The narrow phase: when two sweeps meet, and whether that is a new contact.

use super::impacts::{Impact, ImpactQueue, Report};
use super::pairs::{ContactPair, ContactPairs};
use super::proxies::Proxies;
use crate::collide::{self, Encounter, SLOP, TOUCH, Touch, circle_entry, encounter};
use crate::run::hit::{Collider, WatchId};
use crate::value::{Moment, Vec2};

/// A contact this few pixels from a whole tick is put on it, so that round times stay round.
const SNAP: f64 = 1e-11;

pub(super) struct NarrowPhase<'a> {
    pub proxies: &'a Proxies,
    pub pairs: &'a mut ContactPairs,
    pub impacts: &'a mut ImpactQueue,
    pub newest_watch: WatchId,
    pub now: Moment,
}

impl NarrowPhase<'_> {
    /// Queues the first contact of two, if they have one before either sweep ends.
    #[inline(always)]
    pub fn examine(&mut self, pair: [Collider; 2]) {
        let are_balls = pair.iter().all(|&collider| self.proxies.sweep(collider).is_of_a_ball());
        if !(are_balls && self.examine_balls(pair)) {
            self.examine_figures(pair);
        }
    }

    /// Returns `false`, and does nothing, if they are in contact already.
    #[inline(always)]
    fn examine_balls(&mut self, pair: [Collider; 2]) -> bool {
        let (a, b) = (self.proxies.sweep(pair[0]), self.proxies.sweep(pair[1]));
        let (offset, radius) = (a.pivot_at(self.now) - b.pivot_at(self.now), a.reach + b.reach);
        if offset.dot(offset) < (radius - SLOP) * (radius - SLOP) {
            return false;
        }
        let (velocity, ticks) = (a.velocity - b.velocity, a.ticks_beside(b, self.now));
        let Some(fraction) = circle_entry(offset, velocity * ticks, radius) else { return true };
        let (ticks, speed) = (fraction * ticks, velocity.length());
        let slack = SLOP / speed;
        if ticks > slack {
            self.impacts.add_balls(
                pair,
                self.time_of_impact(ticks, speed),
                slack,
                self.proxies.round(),
            );
        }
        ticks > slack
    }

    #[inline(never)]
    fn examine_figures(&mut self, pair: [Collider; 2]) {
        let (proxies, now) = (self.proxies, self.now);
        let pair = proxies.oldest_first(pair);
        let [(sweep_a, a), (sweep_b, b)] = pair.map(|id| (proxies.sweep(id), proxies.figure(id)));
        let offset = (sweep_a.pivot_at(now) + a.offset) - (sweep_b.pivot_at(now) + b.offset);
        let (velocity, ticks) =
            (sweep_a.velocity - sweep_b.velocity, sweep_a.ticks_beside(sweep_b, now));
        let leap_of =
            |id, leap| if proxies.planned(id) == proxies.round() { leap } else { Vec2::ZERO };
        let leap = leap_of(pair[0], a.leap) - leap_of(pair[1], b.leap);
        if leap != Vec2::ZERO
            && let Encounter::Impact(collide::Impact { fraction, touch }) =
                encounter(&a.hull, &b.hull, offset - leap, leap)
        {
            let point = touch.point - leap_of(pair[1], b.leap) * (1.0 - fraction);
            let report =
                Report { in_leap: Some(fraction), ..Report::for_all(Touch { point, ..touch }) };
            return self.report_now(pair, report);
        }
        match encounter(&a.hull, &b.hull, offset, velocity * ticks) {
            Encounter::Miss => {}
            Encounter::Overlap(touch) => {
                self.note_overlap(pair, touch, (velocity * ticks).dot(touch.normal) < -SLOP)
            }
            Encounter::Impact(collide::Impact { fraction, touch }) => {
                self.note_impact(pair, touch, fraction * ticks, velocity.length())
            }
        }
    }

    /// For a contact that is some ticks away, at this many pixels a tick.
    #[inline]
    fn time_of_impact(&self, ticks: f64, speed: f64) -> Moment {
        let at = self.now.later_by(ticks);
        let whole = Moment::from(at.round());
        if at.ticks_since(whole).abs() * speed < SNAP && whole >= self.now { whole } else { at }
    }

    fn report_now(&mut self, pair: [Collider; 2], report: Report) {
        self.impacts.add(Impact { pair, report }, self.now, 0.0, self.proxies.round());
    }

    fn note_impact(&mut self, pair: [Collider; 2], touch: Touch, ticks: f64, speed: f64) {
        let slack = SLOP / speed;
        if ticks <= slack
            && let Some(contact) = self.pairs.get(pair, self.proxies)
            && contact.normal.dot(touch.normal) > 0.999
            && !self.needs_another_bounce(&contact, touch)
        {
            return self.confirm(contact, touch, true);
        }
        let (impact, at) =
            (Impact { pair, report: Report::for_all(touch) }, self.time_of_impact(ticks, speed));
        self.impacts.add(impact, at, slack, self.proxies.round());
    }

    fn note_overlap(&mut self, pair: [Collider; 2], touch: Touch, is_inward: bool) {
        let contact = self.pairs.get(pair, self.proxies);
        let sinks = |contact: &ContactPair| {
            (touch.depth > contact.depth + TOUCH || is_inward && contact.at < self.now)
                && self.needs_another_bounce(contact, touch)
        };
        if let Some(contact) = contact.filter(|contact| !sinks(contact)) {
            return self.confirm(contact, touch, is_inward);
        }
        let [a, b] = pair.map(|collider| self.proxies[collider].witness);
        let witness = if is_inward { WatchId::MAX } else { a.max(b) };
        self.report_now(pair, Report { witness, ..Report::for_all(touch) });
    }

    /// A bounce that has not got the shape clear must be tried again, or it would sink in.
    fn needs_another_bounce(&self, contact: &ContactPair, touch: Touch) -> bool {
        contact.normal.dot(touch.normal) > 0.9
            && contact.bounced
            && contact.pair.iter().any(|&id| self.proxies[id].is_rebounding)
    }

    /// Only watches that have begun since can be told of a contact that lasts.
    fn confirm(&mut self, contact: ContactPair, touch: Touch, is_inward: bool) {
        self.pairs.insert(ContactPair { confirmed: self.proxies.round(), ..contact }, self.proxies);
        if is_inward && contact.told < self.newest_watch {
            let is_same_approach =
                contact.pair.iter().all(|&id| self.proxies.approach_began(id) < contact.hit);
            let earlier_hit = if is_same_approach { contact.hit } else { 0 };
            self.report_now(
                contact.pair,
                Report { told: contact.told, earlier_hit, ..Report::for_all(touch) },
            );
        }
    }
}
