//! Matching the points of two subpaths, so that they travel as little as they can.

use kurbo::BezPath;

use crate::scene::marks::Heads;
use crate::scene::{Polyline, path_through};
use crate::value::math::lerp;
use crate::value::{Bounds, Vec2};

/// The points at which two subpaths are compared.
const SAMPLES: usize = 48;
/// Closed subpaths with the same number of corners, up to this, are matched corner to corner.
const FEW_CORNERS: usize = 64;

/// A subpath whose points are named by their share of its length.
#[derive(Clone)]
pub(super) struct Track {
    /// A closed one ends with its first point again.
    points: Vec<Vec2>,
    shares: Vec<f64>,
    pub closed: bool,
    /// Above zero if it runs clockwise.
    pub area: f64,
    pub bounds: Bounds,
    pub heads: Heads,
}

/// A subpath on its way: where each point starts and ends.
#[derive(Debug)]
pub(super) struct Journey {
    pub points: Vec<[Vec2; 2]>,
    pub closed: bool,
    /// The progress at which it is a single point, if it grows from one or shrinks to one.
    pub vanishes_at: Option<f64>,
    /// Its arrowheads as it starts and as it ends.
    pub heads: [Heads; 2],
}

impl Journey {
    pub fn backward(mut self) -> Self {
        self.points.iter_mut().for_each(|ends| ends.reverse());
        self.vanishes_at = self.vanishes_at.map(|progress| 1.0 - progress);
        self.heads.reverse();
        self
    }

    pub fn path_at(&self, t: f64) -> BezPath {
        let points: Vec<Vec2> = self.points.iter().map(|&[from, to]| lerp(from, to, t)).collect();
        path_through(&points, self.closed)
    }

    pub fn has_heads(&self) -> bool {
        self.heads != [Heads::NONE; 2]
    }

    pub fn heads_at(&self, t: f64) -> Heads {
        self.heads[0].blend(self.heads[1], t)
    }
}

impl Track {
    /// `line` has a point at least. A head cuts it open, as it is when drawn.
    pub fn new(line: Polyline, heads: Heads) -> Self {
        let Polyline { mut points, closed, .. } = line;
        points.extend(closed.then_some(points[0]));
        points.dedup();
        let (mut length, mut area, mut shares) = (0.0, 0.0, vec![0.0]);
        for step in points.windows(2) {
            length += (step[1] - step[0]).length();
            area += (step[0] - points[0]).cross(step[1] - points[0]) / 2.0;
            shares.push(length);
        }
        shares[1..].iter_mut().for_each(|share| *share /= length);
        let bounds = Bounds::of_points(points.iter().copied()).unwrap_or_default();
        Self { points, shares, closed: closed && heads == Heads::NONE, area, bounds, heads }
    }

    pub fn reverse(&mut self) {
        self.points.reverse();
        self.shares.reverse();
        self.shares.iter_mut().for_each(|share| *share = 1.0 - *share);
        self.area = -self.area;
        self.heads = self.heads.reversed();
    }

    /// The share at which its tail is, if it has one head.
    fn tail(&self) -> Option<f64> {
        let Heads { start, end } = self.heads;
        ((start > 0.0) != (end > 0.0)).then_some(f64::from(start > 0.0))
    }

    /// What to keep least in choosing which way round it joins another. A tail goes to a tail, or
    /// else to the nearer end.
    fn cost_of_joining(&self, other: &Self, start: f64) -> f64 {
        match (self.tail(), other.tail()) {
            (Some(own), Some(others)) => (own - others).abs(),
            (Some(tail), None) | (None, Some(tail)) if !other.closed => {
                (self.at(tail) - other.at(tail)).length()
            }
            _ => travel(self.samples(0.0), other.samples(start)),
        }
    }

    /// A closed one goes round again past 1.
    fn at(&self, share: f64) -> Vec2 {
        let share = if self.closed { share.rem_euclid(1.0) } else { share };
        let next = self.shares.partition_point(|&passed| passed <= share).max(1);
        let Some(&end) = self.shares.get(next) else { return self.points[next - 1] };
        let start = self.shares[next - 1];
        lerp(self.points[next - 1], self.points[next], (share - start) / (end - start))
    }

    fn samples(&self, start: f64) -> [Vec2; SAMPLES] {
        std::array::from_fn(|index| self.at(start + (index as f64 + 0.5) / SAMPLES as f64))
    }

    pub fn point_nearest(&self, target: Vec2) -> Vec2 {
        least_by(self.samples(0.0), |&point| (point - target).length()).unwrap_or(target)
    }

    pub fn growing_from(&self, seed: Vec2) -> Journey {
        Journey {
            points: self.points.iter().map(|&point| [seed, point]).collect(),
            closed: self.closed,
            vanishes_at: Some(0.0),
            heads: [Heads::NONE, self.heads],
        }
    }

    /// Closed tracks keep their direction, which says whether they are holes.
    pub fn journey_to(&self, other: &Self) -> Journey {
        if self.closed && !other.closed {
            return other.journey_to(self).backward();
        }
        let mut ways = vec![self.clone(); if self.closed { 1 } else { 2 }];
        ways[1..].iter_mut().for_each(Self::reverse);
        let options = ways.iter().map(|way| (way, way.best_start_on(other)));
        let (way, start) = least_by(options, |(way, start)| way.cost_of_joining(other, *start))
            .unwrap_or((self, 0.0));
        let points = way.corner_to_corner(other).unwrap_or_else(|| way.by_length(other, start));
        Journey { points, closed: self.closed, vanishes_at: None, heads: [way.heads, other.heads] }
    }

    fn best_start_on(&self, other: &Self) -> f64 {
        if !other.closed {
            return 0.0;
        }
        let (own, others, step) = (self.samples(0.0), other.samples(0.0), 1.0 / SAMPLES as f64);
        let rough = best_turn(&own, &others) as f64 * step;
        let near = (-4..=4).map(|eighths| rough + f64::from(eighths) * step / 8.0);
        least_by(near, |&start| travel(own, other.samples(start))).unwrap_or(rough)
    }

    fn corner_to_corner(&self, other: &Self) -> Option<Vec<[Vec2; 2]>> {
        let alike = (self.closed, self.points.len()) == (other.closed, other.points.len());
        if !alike || (self.closed && self.points.len() > FEW_CORNERS + 1) {
            return None;
        }
        let repeated = usize::from(self.closed);
        let (own, others) = (&self.points[repeated..], &other.points[repeated..]);
        let turn = if self.closed { best_turn(own, others) } else { 0 };
        Some(own.iter().zip(others.iter().cycle().skip(turn)).map(|(&a, &b)| [a, b]).collect())
    }

    /// Has a point for every corner of either, so both ends are exact.
    fn by_length(&self, other: &Self, start: f64) -> Vec<[Vec2; 2]> {
        let others = other.shares.iter().map(|share| (share - start).rem_euclid(1.0));
        let mut shares: Vec<f64> = self.shares.iter().copied().chain(others).collect();
        shares.extend([0.0, 1.0]);
        shares.sort_by(f64::total_cmp);
        shares.dedup_by(|next, kept| *next - *kept < 1e-9);
        shares.into_iter().map(|share| [self.at(share), other.at(share + start)]).collect()
    }
}

/// How many places to skip in `others` to bring them nearest to `own`.
fn best_turn(own: &[Vec2], others: &[Vec2]) -> usize {
    let turned = |turn: usize| others[turn..].iter().chain(&others[..turn]).copied();
    least_by(0..others.len(), |&turn| travel(own.iter().copied(), turned(turn))).unwrap_or(0)
}

fn travel(from: impl IntoIterator<Item = Vec2>, to: impl IntoIterator<Item = Vec2>) -> f64 {
    from.into_iter().zip(to).map(|(from, to)| (to - from).dot(to - from)).sum()
}

pub(super) fn least_by<T>(
    items: impl IntoIterator<Item = T>,
    cost: impl Fn(&T) -> f64,
) -> Option<T> {
    let costed = items.into_iter().map(|item| (cost(&item), item));
    costed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
