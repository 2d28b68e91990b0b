//! Sweeps new chords against their neighbours'.

use fearless_simd::Simd;

use super::Contacts;
use super::queue::News;
use super::sensors::SensorId;
use super::watchers::Sides;
use crate::collide::{Encounter, Impact, SLOP, Touch, circle_entry, encounter};
use crate::program::Edge;
use crate::value::{Bounds, Moment, Vec2, bits, prefetch};

/// A contact this few pixels from a whole tick is put on it, so that round times stay round.
const SNAP: f64 = 1e-11;

/// Enough to outlast a wait for memory, and few enough that the first is still in the cache.
const MOST_PUT_OFF: usize = 32;

/// When a contact that is some ticks away happens, at this many pixels a tick.
#[inline]
pub(super) fn moment_of_impact(now: Moment, ticks: f64, speed: f64) -> Moment {
    let at = now.later_by(ticks);
    let whole = Moment::from(at.round());
    if at.ticks_since(whole).abs() * speed < SNAP && whole >= now { whole } else { at }
}

impl Contacts {
    /// Around all that a shape passes through along its chord.
    #[inline(always)]
    pub(super) fn swept_bounds(&self, id: SensorId) -> Bounds {
        let chord = self.chord(id);
        let of_ball = Bounds::default().grown(chord.reach);
        chord.sweep(if chord.is_of_a_ball() { of_ball } else { self.figure(id).bounds() })
    }

    /// Files a new chord in the broad phase, and appends those that are near it.
    #[inline(always)]
    pub(super) fn file_and_search<S: Simd>(
        &mut self,
        simd: S,
        id: SensorId,
        now: Moment,
        near: &mut Vec<u32>,
    ) {
        if !self[id].has_chord {
            return;
        }
        let (swept, sides) = (self.swept_bounds(id), self[id].sides);
        // Its old box is taken out first, or it would find itself.
        let vacated = self.broad[sides.index()].take_out(id.0);
        for (broad, other) in self.broad.iter().zip(&Sides::FILED) {
            if !broad.is_empty() && sides.faces(*other) {
                broad.query_with(simd, swept, near);
            }
        }
        self.broad[sides.index()].put_in(vacated, swept);
        // They are looked at in fours. Being stale, the shape itself is passed over.
        let len = near.len().next_multiple_of(4);
        near.extend_from_slice(&[id.0; 4]);
        near.truncate(len);
        let Bounds { min, max } = swept;
        let crossed = [min.x <= 0.0, max.x >= self.canvas.x, min.y <= 0.0, max.y >= self.canvas.y];
        if crossed != [false; 4] {
            self.examine_edges(id, crossed, now);
        }
    }

    #[inline]
    pub(super) fn prefetch_chords(&self, near: &[[u32; 4]]) {
        for four in near {
            four.iter().for_each(|&id| prefetch(&self.chords, id as usize));
        }
    }

    /// A neighbour that still waits for its own turn is left to find this one then.
    #[inline(always)]
    pub(super) fn examine_neighbours<S: Simd>(
        &mut self,
        simd: S,
        id: SensorId,
        near: &[[u32; 4]],
        now: Moment,
    ) {
        for fours in near.chunks(16) {
            let mut kept = 0;
            for (index, four) in fours.iter().enumerate() {
                let chord = |lane: usize| self.chord(SensorId(four[lane]));
                let others = [chord(0), chord(1), chord(2), chord(3)];
                kept |= self.chord(id).may_meet(simd, others, now) << (4 * index);
            }
            for index in bits(kept) {
                self.examine(id, SensorId(fours.as_flattened()[index]), now);
            }
        }
        self.chords[id.index()].set_stale(false);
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

    #[inline(always)]
    fn examine(&mut self, one: SensorId, other: SensorId, now: Moment) {
        let pair = [one, other];
        let are_balls = self.chord(one).is_of_a_ball() && self.chord(other).is_of_a_ball();
        if !(are_balls && self.examine_balls(pair, now)) {
            self.examine_soon(pair, now);
        }
    }

    /// A pair's figures are looked at a little later, when they have come into the cache.
    #[inline(never)]
    fn examine_soon(&mut self, pair: [SensorId; 2], now: Moment) {
        if self.put_off.len() >= MOST_PUT_OFF {
            self.examine_put_off(now);
        }
        pair.into_iter().for_each(|id| self.prefetch_figure(id));
        self.put_off.push(pair);
    }

    #[inline]
    pub(super) fn examine_put_off(&mut self, now: Moment) {
        for index in 0..self.put_off.len() {
            self.examine_figures(self.put_off[index], now);
        }
        self.put_off.clear();
    }

    /// Returns `false`, and does nothing, if they are in contact already.
    #[inline(always)]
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
        let pair = self.oldest_first(pair);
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
