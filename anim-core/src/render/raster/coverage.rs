//! How much of each pixel a primitive covers. Each paints only within `region`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::LANES;
use super::blend::{FULL, Source, Weights, columns_from, until};
use super::deltas::{Deltas, WHOLE};
use super::surface::View;
use crate::render::Region;
use crate::render::item::{AlignedRect, Disc};
use crate::scene::FillRule;
use crate::value::bits;

/// From this radius on, it pays to cull the columns that are outside a disc or inside its hole.
const WIDE_DISC: f32 = 40.0;

pub(super) struct Target<'a, S, I> {
    pub simd: S,
    pub view: View<'a>,
    pub region: Region,
    pub source: I,
    pub opacity: f32,
}

impl<S: Simd, I: Source<S>> Target<'_, S, I> {
    #[inline(always)]
    fn paint(&mut self, x: usize, y: usize, weights: Weights<S>) {
        self.source.paint(self.simd, self.view.run(x, y), x, y, weights);
    }

    /// The weight of a wholly covered pixel, for each of the run at `x`.
    #[inline(always)]
    fn strength(&self, x: usize) -> f32x16<S> {
        until(self.simd, self.opacity * FULL, x, self.region.columns().end)
    }

    /// A pixel at distance d is covered by ½ + (r² − d²) / 2r, clamped. That gives the disc its exact
    /// area, and is the sum of a term for the column and one for the row.
    #[inline(always)]
    pub fn disc(&mut self, disc: Disc) {
        let (simd, rows, columns) = (self.simd, self.region.rows(), self.region.columns());
        let (center_x, center_y) = (disc.x - 0.5, disc.y - 0.5);
        let dy = |y: usize| y as i32 as f32 - center_y;
        let full = self.opacity * FULL;
        let ramp = |radius: f32| (full * 0.5 * (1.0 + radius) + 0.5, full * 0.5 / radius);
        let (peak, slope) = ramp(disc.radius);
        let mut x = columns.start;
        while x < columns.end {
            let dx = columns_from(simd, x) - center_x;
            let (dx_squared, most) = (dx * dx, self.strength(x) + 0.5);
            let across = f32x16::splat(simd, peak) - dx_squared * slope;
            let (near, far) = if disc.radius > WIDE_DISC {
                distances([dx[0], dx[LANES - 1]], [dy(rows.start), dy(rows.end)])
            } else {
                (0.0, f32::MAX)
            };
            if near > disc.radius + 2.0 || far < disc.hole - 2.0 {
                // The whole column is outside.
            } else if disc.hole > 0.0 {
                let (hole_peak, hole_slope) = ramp(disc.hole);
                let across_hole = f32x16::splat(simd, hole_peak) - dx_squared * hole_slope;
                for y in rows.clone() {
                    let outer = (across - dy(y) * dy(y) * slope).max(0.5).min(most);
                    let inner = (across_hole - dy(y) * dy(y) * hole_slope).max(0.5).min(outer);
                    self.paint(x, y, Weights::rounded(outer - inner));
                }
            } else {
                for y in rows.clone() {
                    let weights = (across - dy(y) * dy(y) * slope).max(0.0).min(most);
                    self.paint(x, y, Weights::truncated(weights));
                }
            }
            x += LANES;
        }
    }

    #[inline(always)]
    pub fn aligned_rect(&mut self, rect: AlignedRect) {
        let (simd, rows, columns) = (self.simd, self.region.rows(), self.region.columns());
        let height_in = |y: usize| {
            let y = y as i32 as f32;
            (rect.bottom.min(y + 1.0) - rect.top.max(y)).max(0.0)
        };
        let (first, last) = (rows.start, rows.end - 1);
        let (first_height, last_height) = (height_in(first), height_in(last));
        let mut x = columns.start;
        while x < columns.end {
            let lefts = columns_from(simd, x);
            let widths = ((lefts + 1.0).min(rect.right) - lefts.max(rect.left)).max(0.0);
            let strength = widths * self.strength(x);
            self.paint(x, first, Weights::rounded(strength * first_height));
            if last > first {
                let weights = Weights::rounded(strength);
                for y in first + 1..last {
                    self.paint(x, y, weights);
                }
                self.paint(x, last, Weights::rounded(strength * last_height));
            }
            x += LANES;
        }
    }

    /// Sums the deltas along each row, and leaves them zero. It goes down one column of runs after
    /// another, and visits only those that have an edge or are inside.
    #[inline(always)]
    pub fn polygons(&mut self, deltas: &mut Deltas, rule: FillRule) {
        let (simd, columns, touched) = (self.simd, self.region.columns(), deltas.touched());
        let start = touched.start.max(columns.start).min(touched.end);
        let end = touched.end.min(columns.end);
        let (mut x, top) = (start, deltas.top);
        deltas.sum_up_to(start);
        while x < end {
            let strength = until(simd, self.opacity * FULL / WHOLE, x, end);
            // Summing and painting in one loop would leave the processor waiting on one long chain.
            for row in bits(deltas.sum_runs(simd, x).into()) {
                let mut sums = i32x16::load_array_ref(simd, &deltas.sums[row]);
                if rule == FillRule::EvenOdd {
                    // What is covered twice is covered not at all.
                    sums = ((sums + WHOLE as i32) & (2 * WHOLE as i32 - 1)) - WHOLE as i32;
                }
                let coverage = sums.to_float::<f32x16<S>>().abs().min(WHOLE);
                self.paint(x, top + row, Weights::rounded(coverage * strength));
            }
            x += LANES;
        }
        deltas.clear_from(x);
    }
}

/// The least and the greatest distance from the origin to a box.
#[inline]
fn distances([left, right]: [f32; 2], [top, bottom]: [f32; 2]) -> (f32, f32) {
    let length = |x: f32, y: f32| (x * x + y * y).sqrt();
    let near = length(left.max(-right).max(0.0), top.max(-bottom).max(0.0));
    (near, length(right.max(-left), bottom.max(-top)))
}
