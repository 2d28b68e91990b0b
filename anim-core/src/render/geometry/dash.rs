//! Cutting lines into dashes, in time that depends only on what can be seen.

use std::ops::Range;

use crate::scene::Polyline;
use crate::value::math::lerp;
use crate::value::{Bounds, Vec2};

/// A pattern that repeats within this many pixels looks like a fainter solid line.
const FINEST: f64 = 0.5;
const MAX_DASHES: f64 = 200_000.0;

pub(super) struct Dashes {
    /// Where each dash lies in one period.
    spans: Vec<Range<f64>>,
    period: f64,
    /// Where in the period each line starts.
    phase: f64,
    window: Option<Bounds>,
}

impl Dashes {
    /// An odd number of lengths goes round twice, as in SVG. No dash is shorter than `shortest`.
    pub fn new(lengths: &[f64], offset: f64, shortest: f64, window: Option<Bounds>) -> Self {
        let mut spans: Vec<Range<f64>> = Vec::new();
        let mut period = 0.0;
        for pair in lengths.repeat(1 + lengths.len() % 2).chunks_exact(2) {
            let length = pair[0].max(shortest.min(pair[1]));
            match spans.last_mut() {
                Some(last) if last.end == period => last.end += length,
                _ if length > 0.0 => spans.push(period..period + length),
                _ => {}
            }
            period = (period + pair[0] + pair[1]).min(f64::MAX);
        }
        Self { spans, period, phase: offset.rem_euclid(period), window }
    }

    /// The share of a line that the dashes cover, if the caps of each add this length.
    pub fn density(&self, caps: f64) -> f64 {
        (self.spans.iter().map(|span| span.end - span.start + caps).sum::<f64>() / self.period)
            .min(1.0)
    }

    /// Whether there are gaps, wide enough and few enough.
    pub fn can_be_drawn(&self, lines: &[Polyline], pixel: f64) -> bool {
        let seen = lines.iter().flat_map(Polyline::steps).filter_map(|[from, to]| {
            let shares = self.seen([from, to])?;
            Some((to - from).length() * (shares.end - shares.start))
        });
        let count = seen.sum::<f64>() / self.period * self.spans.len() as f64;
        self.period >= FINEST * pixel && count <= MAX_DASHES && self.density(0.0) < 1.0
    }

    /// Gives the points of each dash, and whether it goes all the way round.
    pub fn cut(&self, line: &Polyline, mut emit: impl FnMut(&[Vec2], bool)) {
        let mut dashes: Vec<Vec<Vec2>> = Vec::new();
        let mut shortcuts = line.shortcuts.iter().peekable();
        let mut phase = self.phase;
        for (step, [from, to]) in line.steps().enumerate() {
            if let Some(shortcut) = shortcuts.next_if(|shortcut| shortcut.step == step) {
                phase = (phase + shortcut.length()) % self.period;
                continue;
            }
            let length = (to - from).length();
            if let Some(seen) = self.seen([from, to]).filter(|_| length > 0.0) {
                let ends = [seen.start, seen.end].map(|share| lerp(from, to, share));
                self.cut_step(ends, (phase + length * seen.start) % self.period, &mut dashes);
            }
            phase = (phase + length) % self.period;
        }
        let start = line.points.first();
        let round_the_start = line.closed
            && dashes.first().is_some_and(|dash| dash.first() == start)
            && dashes.last().is_some_and(|dash| dash.last() == start);
        if round_the_start && dashes.len() > 1 {
            let first = dashes.swap_remove(0);
            dashes[0].extend(first);
        } else if round_the_start {
            return emit(&dashes[0], true);
        }
        dashes.iter().for_each(|dash| emit(dash, false));
    }

    fn cut_step(&self, [from, to]: [Vec2; 2], phase: f64, dashes: &mut Vec<Vec<Vec2>>) {
        let length = (to - from).length();
        if self.spans.is_empty() || !(length + phase).is_finite() {
            return;
        }
        let passed = self.spans.partition_point(|span| span.end <= phase);
        for index in (passed..).take(2 * MAX_DASHES as usize) {
            let offset = (index / self.spans.len()) as f64 * self.period - phase;
            let span = &self.spans[index % self.spans.len()];
            let (start, end) = (offset + span.start, offset + span.end);
            if start >= length {
                break;
            }
            let [start, end] = [start, end].map(|at| lerp(from, to, (at / length).clamp(0.0, 1.0)));
            match dashes.last_mut() {
                Some(dash) if dash.last() == Some(&start) => dash.push(end),
                _ => dashes.push(vec![start, end]),
            }
        }
    }

    /// The part of a step that is in the window, in shares of its length.
    fn seen(&self, [from, to]: [Vec2; 2]) -> Option<Range<f64>> {
        let mut seen = 0.0_f64..1.0_f64;
        let Some(Bounds { min, max }) = self.window else { return Some(seen) };
        for [from, to, min, max] in [[from.x, to.x, min.x, max.x], [from.y, to.y, min.y, max.y]] {
            if from != to {
                let (low, high) = ((min - from) / (to - from), (max - from) / (to - from));
                seen = seen.start.max(low.min(high))..seen.end.min(low.max(high));
            } else if from < min || from > max {
                return None;
            }
        }
        (seen.start < seen.end).then_some(seen)
    }
}
