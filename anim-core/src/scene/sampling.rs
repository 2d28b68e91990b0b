//! Finds the points that a function has to be drawn through, and where it must not be drawn at all.
//!
//! It looks at even steps, closes in on each spike among those, and then halves every step that is not
//! straight. A step that stays long however short it is made is a jump.

use kurbo::BezPath;

use super::figure::distance_to;
use super::path_through;
use crate::value::math::lerp;
use crate::value::{Bounds, Vec2};

/// How far a line may stray from the function, in pixels. It is small enough for a camera to magnify 100 times.
pub(super) const TOLERANCE: f64 = 0.003;
/// A jump of fewer pixels is not told from a slope.
const LEAST_JUMP: f64 = 0.05;
/// Where a step is split. Off the middle, so that a jump there is not taken for a slope.
const SPLIT: f64 = 0.47;
/// One in this many steps that look smooth is checked, at a share of it that no fraction is near: the golden section.
const PROBED: usize = 16;
const OFF_THE_BEAT: f64 = 0.381_966_011;
const MOST_SPLITS: u32 = 48;
/// Farther points are brought in to here, so that their differences have digits left.
const FARTHEST: f64 = 1e9;
/// For a step while the function has taken few calls, and while it has taken many.
const CAREFUL: Effort = Effort { calls: 600, tolerance: TOLERANCE };
const THRIFTY: Effort = Effort { calls: 110, tolerance: 0.05 };
/// The calls for each even step, on average, that count as few.
const FEW_CALLS: usize = 12;
/// A run is thinned in pieces of this many points, which bounds the cost of noise.
const THINNED_AT_ONCE: usize = 96;

#[derive(Clone, Copy)]
struct Effort {
    calls: usize,
    tolerance: f64,
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    /// From 0 to 1.
    pub t: f64,
    /// Not finite where the function has no value.
    pub point: Vec2,
    /// No line joins it to the one before.
    is_after_a_jump: bool,
}

pub(super) struct Sampler<'a> {
    pub function: &'a dyn Fn(f64) -> Vec2,
    pub steps: usize,
    /// What lies outside need not be exact.
    pub window: Option<Bounds>,
}

impl Sampler<'_> {
    /// In the order of `t`.
    pub fn samples(&self) -> Vec<Sample> {
        let even = self.even([0.0, 1.0], self.steps);
        let bends = differences(&even, &[1.0, -2.0, 1.0]);
        let looks_smooth = |at: usize| bends[at - 1] <= TOLERANCE && bends[at] <= TOLERANCE;
        // A wave whose period divides the step looks flat at every step.
        let is_aliased = (1..even.len()).step_by(PROBED).filter(|&at| looks_smooth(at)).any(|at| {
            let between = self.at(lerp(even[at - 1].t, even[at].t, OFF_THE_BEAT));
            distance_to([even[at - 1].point, even[at].point], between.point) > LEAST_JUMP
        });
        let mut closer = Vec::from_iter(
            spikes(&even).flat_map(|at| self.close_in([even[at - 1], even[at + 1]])),
        );
        closer.sort_by(|a, b| a.t.total_cmp(&b.t));
        let mut closer = closer.into_iter().peekable();
        let mut all = vec![even[0]];
        for (at, &end) in even.iter().enumerate().skip(1) {
            let inner = Vec::from_iter(std::iter::from_fn(|| closer.next_if(|it| it.t < end.t)));
            if inner.is_empty() && looks_smooth(at) && !is_aliased {
                all.push(end);
                continue;
            }
            let is_within_means = all.len() < FEW_CALLS * at + 20 * CAREFUL.calls;
            let mut effort = if is_within_means { CAREFUL } else { THRIFTY };
            effort.calls += 4 * inner.len();
            for next in inner.into_iter().chain([end]) {
                self.refine(next, MOST_SPLITS, &mut effort, &mut all);
            }
        }
        all
    }

    fn at(&self, t: f64) -> Sample {
        let (point, far) = ((self.function)(t), Vec2::new(FARTHEST, FARTHEST));
        let point = if point.is_finite() { point.max(-far).min(far) } else { point };
        Sample { t, point, is_after_a_jump: false }
    }

    fn even(&self, [from, to]: [f64; 2], steps: usize) -> Vec<Sample> {
        (0..=steps).map(|step| self.at(lerp(from, to, step as f64 / steps as f64))).collect()
    }

    /// Looks ever closer at what lies farthest from the line between two samples.
    fn close_in(&self, mut ends: [Sample; 2]) -> Vec<Sample> {
        const STEPS: usize = 12;
        let mut found = Vec::new();
        for _ in 0..4 {
            let even = self.even(ends.map(|end| end.t), STEPS);
            let on_the_line =
                |at: usize| lerp(ends[0].point, ends[1].point, at as f64 / STEPS as f64);
            let height = |&at: &usize| (even[at].point - on_the_line(at)).length();
            let top = (1..STEPS).max_by(|a, b| height(a).total_cmp(&height(b))).unwrap_or(1);
            ends = [even[top - 1], even[top + 1]];
            found.extend_from_slice(&even[1..STEPS]);
        }
        found
    }

    /// Goes on from the last of `all` to `end`.
    fn refine(&self, end: Sample, splits: u32, effort: &mut Effort, all: &mut Vec<Sample>) {
        let start = all[all.len() - 1];
        let t = lerp(start.t, end.t, SPLIT);
        if effort.calls == 0 || !start.point.is_finite() && !end.point.is_finite() {
            return all.push(end);
        }
        if splits == 0 || t <= start.t || t >= end.t {
            return all.push(Sample {
                is_after_a_jump: (end.point - start.point).length() > LEAST_JUMP,
                ..end
            });
        }
        effort.calls -= 1;
        let middle = self.at(t);
        if self.is_straight([start.point, middle.point, end.point], effort.tolerance) {
            return all.extend([middle, end]);
        }
        self.refine(middle, splits - 1, effort, all);
        self.refine(end, splits - 1, effort, all);
    }

    fn is_straight(&self, points @ [start, middle, end]: [Vec2; 3], tolerance: f64) -> bool {
        if !points.iter().all(|point| point.is_finite()) {
            return false;
        }
        if self
            .window
            .zip(Bounds::of_points(points))
            .is_some_and(|(window, own)| !window.meets(own))
        {
            return true;
        }
        let (length, longer_half) =
            ((end - start).length(), (middle - start).length().max((end - middle).length()));
        distance_to([start, end], middle) <= tolerance
            && (length <= LEAST_JUMP || longer_half <= 0.8 * length)
    }
}

/// The length of a weighted sum about each sample. NaN near the ends, and near a gap.
fn differences(samples: &[Sample], weights: &[f64]) -> Vec<f64> {
    let sum = |near: &[Sample]| {
        near.iter().zip(weights).fold(Vec2::ZERO, |sum, (it, &weight)| sum + it.point * weight)
    };
    let mut lengths = vec![f64::NAN; samples.len()];
    for (length, near) in
        lengths.iter_mut().skip(weights.len() / 2).zip(samples.windows(weights.len()))
    {
        *length = sum(near).length();
    }
    lengths
}

/// The samples that are far rougher than those around them, as one on the foot of a narrow peak is.
fn spikes(even: &[Sample]) -> impl Iterator<Item = usize> {
    const ROUNDING: f64 = 1e-10;
    let roughness = differences(even, &[1.0, -4.0, 6.0, -4.0, 1.0]);
    (4..even.len().saturating_sub(4)).filter(move |&at| {
        let own = roughness[at];
        own >= roughness[at - 1].max(roughness[at + 1])
            && own > 8.0 * roughness[at - 4].max(roughness[at + 4]).max(ROUNDING)
    })
}

/// The stretches that can be drawn without lifting the pen. A value that is missing at one point alone does not lift it.
pub(super) fn runs(samples: &[Sample]) -> Vec<Vec<Vec2>> {
    let goes_on =
        |a: &Sample, b: &Sample| a.point.is_finite() && b.point.is_finite() && !b.is_after_a_jump;
    let runs = samples.chunk_by(goes_on).map(|run| Vec::from_iter(run.iter().map(|it| it.point)));
    joined(runs.filter(|run| {
        Bounds::of_points(run.iter().copied()).is_some_and(|it| it.size().length() > 1e-9)
    }))
}

/// With those made one that end where the next begins.
pub(super) fn joined(runs: impl IntoIterator<Item = impl AsRef<[Vec2]>>) -> Vec<Vec<Vec2>> {
    let mut joined: Vec<Vec<Vec2>> = Vec::new();
    for run in runs {
        let run = run.as_ref();
        match joined.last_mut().filter(|last| meet(last.last(), run.first())) {
            Some(last) => last.extend(&run[1..]),
            None => joined.push(run.to_vec()),
        }
    }
    joined
}

fn meet(a: Option<&Vec2>, b: Option<&Vec2>) -> bool {
    a.zip(b).is_some_and(|(&a, &b)| (a - b).length() <= TOLERANCE)
}

/// A graph that swings many times in a pixel, as only the highest and the lowest point in each sliver of one.
pub(super) fn envelope(run: &[Vec2]) -> Vec<Vec2> {
    const SLIVER: f64 = 0.25;
    let extremes = |points: &[Vec2]| {
        let by_height = |&a: &usize, &b: &usize| points[a].y.total_cmp(&points[b].y);
        let inner = [(0..points.len()).min_by(by_height), (0..points.len()).max_by(by_height)];
        let mut kept = Vec::from_iter(inner.into_iter().flatten().chain([0, points.len() - 1]));
        kept.sort_unstable();
        kept.dedup();
        Vec::from_iter(kept.into_iter().map(|at| points[at]))
    };
    run.chunk_by(|a, b| (a.x / SLIVER).floor() == (b.x / SLIVER).floor())
        .flat_map(extremes)
        .collect()
}

/// What is inside a box of a run of finite points.
pub(super) fn clipped(run: &[Vec2], window: Bounds) -> Vec<Vec<Vec2>> {
    // What rounding has put just outside still counts.
    let loose = window.grown(1e-7);
    let inside = |step: &[Vec2]| {
        let [start, end] = [step[0], step[1]].map(|point| Bounds { min: point, max: point });
        if window.meets(start) && window.meets(end) {
            return Some([step[0], step[1]]);
        }
        let [enters, leaves] = start.crossing(step[1] - step[0], loose)?;
        let point = |share| lerp(step[0], step[1], share).max(window.min).min(window.max);
        (enters < leaves).then(|| [point(enters), point(leaves)])
    };
    joined(run.windows(2).filter_map(inside))
}

/// Without the points that lie on the way between others, by the method of Ramer, Douglas and Peucker.
pub(super) fn thinned(run: &[Vec2]) -> Vec<Vec2> {
    fn add(points: &[Vec2], kept: &mut Vec<Vec2>) {
        let last = points.len() - 1;
        let distances =
            (1..last).map(|at| (distance_to([points[0], points[last]], points[at]), at));
        match distances.max_by(|a, b| a.0.total_cmp(&b.0)) {
            Some((distance, at)) if distance > TOLERANCE => {
                add(&points[..=at], kept);
                add(&points[at..], kept);
            }
            _ => kept.push(points[last]),
        }
    }
    let mut kept = Vec::from_iter(run.first().copied());
    for start in (0..run.len().saturating_sub(1)).step_by(THINNED_AT_ONCE) {
        add(&run[start..run.len().min(start + THINNED_AT_ONCE + 1)], &mut kept);
    }
    kept.dedup();
    kept
}

/// A run that ends where it began is closed.
pub(super) fn path_of(runs: impl IntoIterator<Item = Vec<Vec2>>) -> BezPath {
    let subpath = |mut points: Vec<Vec2>| {
        let is_closed = points.len() > 3 && meet(points.first(), points.last());
        points.truncate(points.len() - usize::from(is_closed));
        path_through(&points, is_closed)
    };
    runs.into_iter()
        .map(|run| thinned(&run))
        .filter(|points| points.len() > 1)
        .flat_map(subpath)
        .collect()
}
