//! Sweeps new chords against their neighbours'.

use super::Contacts;
use super::chord::Form;
use super::queue::News;
use super::sensors::SensorId;
use super::watchers::Sides;
use crate::collide::{Encounter, Impact, SLOP, Touch, circle_entry, encounter};
use crate::program::Edge;
use crate::value::{Bounds, Moment, Vec2, prefetch};

/// A contact this few pixels from a whole tick is put on it, so that round times stay round.
const SNAP: f64 = 1e-11;

/// When a contact that is some ticks away happens, at this many pixels a tick.
#[inline]
pub(super) fn moment_of_impact(now: Moment, ticks: f64, speed: f64) -> Moment {
    let at = now.later_by(ticks);
    let whole = Moment::from(at.round());
    if at.ticks_since(whole).abs() * speed < SNAP && whole >= now { whole } else { at }
}

impl Contacts {
    /// Files a new chord in the broad phase, and appends those that are near it.
    #[inline]
    pub(super) fn file_and_search(&mut self, id: SensorId, now: Moment, near: &mut Vec<u32>) {
        let (sensor, chord) = (&self[id], self.chord(id));
        let swept = chord.sweep(match sensor.form {
            Form::Absent => return,
            Form::Ball => Bounds::default().grown(chord.reach),
            Form::Other => self.figure(id).bounds(),
        });
        let sides = sensor.sides;
        for other in [Sides::A, Sides::B, Sides::BOTH] {
            if other.faces(sides) {
                self.broad[other.index()].query(swept, near);
            }
        }
        self.broad[sides.index()].insert(id.0, swept);
        let Bounds { min, max } = swept;
        let crossed = [min.x <= 0.0, max.x >= self.canvas.x, min.y <= 0.0, max.y >= self.canvas.y];
        if crossed != [false; 4] {
            self.examine_edges(id, crossed, now);
        }
    }

    #[inline]
    pub(super) fn prefetch_chords(&self, ids: &[u32]) {
        ids.iter().for_each(|&id| prefetch(&self.chords, id as usize));
    }

    /// A neighbour that still waits for its own turn is left to find this one then.
    #[inline]
    pub(super) fn examine_neighbours(&mut self, id: SensorId, near: &mut [u32], now: Moment) {
        let (chord, mut kept) = (*self.chord(id), 0);
        for index in 0..near.len() {
            let other = near[index];
            near[kept] = other;
            kept += usize::from((other != id.0) & chord.may_meet(self.chord(SensorId(other)), now));
        }
        self[id].is_stale = false;
        for other in near[..kept].iter().copied().map(SensorId) {
            if !self[other].is_stale {
                self.examine(id, other, now);
            }
        }
    }

    #[inline(never)]
    fn examine_edges(&mut self, id: SensorId, crossed: [bool; 4], now: Moment) {
        for (edge, is_crossed) in Edge::ALL.map(SensorId::of_edge).into_iter().zip(crossed) {
            let watchers = self.watchers(edge);
            if is_crossed && watchers.is_some_and(|watchers| watchers.sides() != Sides::NEITHER) {
                self.examine_figures([id, edge], now);
            }
        }
    }

    #[inline]
    fn examine(&mut self, one: SensorId, other: SensorId, now: Moment) {
        let is_older = self[one].serial < self[other].serial;
        let pair = std::hint::select_unpredictable(is_older, [one, other], [other, one]);
        let are_balls = self[one].form == Form::Ball && self[other].form == Form::Ball;
        if !(are_balls && self.examine_balls(pair, now)) {
            self.examine_figures(pair, now);
        }
    }

    /// Returns `false`, and does nothing, if they are in contact already.
    #[inline]
    fn examine_balls(&mut self, pair: [SensorId; 2], now: Moment) -> bool {
        let (a, b) = (self.chord(pair[0]), self.chord(pair[1]));
        let (offset, radius) = (a.pivot_at(now) - b.pivot_at(now), a.reach + b.reach);
        if offset.dot(offset) < (radius - SLOP) * (radius - SLOP) {
            return false;
        }
        let (velocity, ticks) = (a.velocity - b.velocity, a.ticks_beside(b, now));
        let Some(fraction) = circle_entry(offset, velocity * ticks, radius) else { return true };
        let (ticks, speed) = (fraction * ticks, velocity.length());
        let slack = SLOP / speed;
        if ticks > slack {
            self.appoint_balls(pair, moment_of_impact(now, ticks, speed), slack);
        }
        ticks > slack
    }

    #[inline(never)]
    fn examine_figures(&mut self, pair: [SensorId; 2], now: Moment) {
        if pair.iter().any(|&id| self[id].form == Form::Absent) {
            return;
        }
        let [(chord_a, a), (chord_b, b)] = pair.map(|id| (self.chord(id), self.figure(id)));
        let offset = (chord_a.pivot_at(now) + a.offset) - (chord_b.pivot_at(now) + b.offset);
        let (velocity, ticks) =
            (chord_a.velocity - chord_b.velocity, chord_a.ticks_beside(chord_b, now));
        let leap_of =
            |id: SensorId, leap| if self.charted(id) == self.round { leap } else { Vec2::ZERO };
        let leap = leap_of(pair[0], a.leap) - leap_of(pair[1], b.leap);
        if leap != Vec2::ZERO
            && let Encounter::Impact(Impact { fraction, touch }) =
                encounter(&a.hull, &b.hull, offset - leap, leap)
        {
            let point = touch.point - leap_of(pair[1], b.leap) * (1.0 - fraction);
            let news = News { in_leap: Some(fraction), ..News::for_all(Touch { point, ..touch }) };
            return self.appoint(pair, now, 0.0, news);
        }
        match encounter(&a.hull, &b.hull, offset, velocity * ticks) {
            Encounter::Miss => {}
            Encounter::Overlap(touch) => {
                self.note_overlap(pair, touch, (velocity * ticks).dot(touch.normal) < -SLOP, now)
            }
            Encounter::Impact(Impact { fraction, touch }) => {
                self.note_impact(pair, touch, fraction * ticks, velocity.length(), now)
            }
        }
    }
}
