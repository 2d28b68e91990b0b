use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::{Arc, LazyLock};

use crate::scene::FillRule;
use crate::value::{Bounds, Vec2, math, points};

const EDGES_IN_A_CHAIN: usize = 24;

/// Closed loops, to be filled together by one rule.
pub(in crate::render) struct Polygons {
    points: Vec<Vec2>,
    chains: Vec<Chain>,
    bounds: Option<Bounds>,
    /// Below 1 for a solid stroke that stands for dashes too fine to draw.
    pub density: f64,
    pub rule: FillRule,
}

/// Consecutive edges, which a band can cull together.
struct Chain {
    points: Range<usize>,
    bounds: Bounds,
}

impl Polygons {
    pub fn new() -> Self {
        Self {
            points: Vec::new(),
            chains: Vec::new(),
            bounds: None,
            density: 1.0,
            rule: FillRule::NonZero,
        }
    }

    pub fn add_loop(&mut self, corners: &[Vec2]) {
        if corners.len() < 3 || !corners.iter().all(|corner| corner.is_finite()) {
            return;
        }
        let first = self.points.len();
        self.points.extend(corners);
        self.points.push(corners[0]);
        for start in (first..self.points.len() - 1).step_by(EDGES_IN_A_CHAIN) {
            let points = start..self.points.len().min(start + EDGES_IN_A_CHAIN + 1);
            if let Some(bounds) = Bounds::of_points(self.points[points.clone()].iter().copied()) {
                self.bounds = Some(self.bounds.map_or(bounds, |all| all.union(bounds)));
                self.chains.push(Chain { points, bounds });
            }
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        self.bounds
    }

    /// Chains of points that hold every edge between them, each with its box.
    #[inline]
    pub fn chains(&self) -> impl Iterator<Item = (&[Vec2], Bounds)> {
        self.chains.iter().map(|chain| (&self.points[chain.points.clone()], chain.bounds))
    }
}

/// A polygon with the area of the unit circle, which passes for it up to a radius of a few pixels.
pub(in crate::render) fn small_disc() -> Arc<Polygons> {
    const SIDES: usize = 16;
    static DISC: LazyLock<Arc<Polygons>> = LazyLock::new(|| {
        let angle = TAU / SIDES as f64;
        let mut disc = Polygons::new();
        disc.add_loop(&points::regular_polygon(SIDES, (angle / math::sin(angle)).sqrt()));
        Arc::new(disc)
    });
    Arc::clone(&DISC)
}
