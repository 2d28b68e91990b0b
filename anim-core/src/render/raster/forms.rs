//! How much of each pixel a form covers. Each paints only within `region`.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};

use super::LANES;
use super::blend::{FULL, Ink, Weights, columns_from, until};
use super::edges::{Edges, WHOLE};
use super::surface::View;
use crate::render::Region;
use crate::render::item::{Disc, Upright};

/// From this radius on, it pays to look for columns that miss a disc's edge.
const WIDE_DISC: f32 = 40.0;

pub(super) struct Target<'a, S, I> {
    pub simd: S,
    pub view: View<'a>,
    pub region: Region,
    pub ink: I,
    pub opacity: f32,
}

impl<S: Simd, I: Ink<S>> Target<'_, S, I> {
    #[inline(always)]
    fn paint(&mut self, x: usize, y: usize, weights: Weights<S>) {
        self.ink.paint(self.simd, self.view.run(x, y), x, y, weights);
    }

    /// The weight of a wholly covered pixel, for each of the run at `x`.
    #[inline(always)]
    fn strength(&self, x: usize) -> f32x16<S> {
        until(self.simd, self.opacity * FULL, x, self.region.columns().end)
    }

    #[inline(always)]
    pub fn disc(&mut self, disc: Disc) {
        let (simd, rows, columns) = (self.simd, self.region.rows(), self.region.columns());
        let (center_x, center_y) = (disc.x - 0.5, disc.y - 0.5);
        let first_dy = rows.start as i32 as f32 - center_y;
        let last_dy = rows.end as i32 as f32 - center_y;
        let mut x = columns.start;
        while x < columns.end {
            let dx = columns_from(simd, x) - center_x;
            let (dx_squared, strength) = (dx * dx, self.strength(x));
            let (mut missed, mut covered) = (false, false);
            if disc.reach > WIDE_DISC {
                let (left, right) = (dx[0], dx[LANES - 1]);
                let near =
                    left.max(-right).max(0.0).powi(2) + first_dy.max(-last_dy).max(0.0).powi(2);
                let far = right.max(-left).powi(2) + last_dy.max(-first_dy).powi(2);
                (missed, covered) = (near.sqrt() > disc.reach + 1.0, far.sqrt() < disc.reach - 2.0);
            }
            if covered {
                let weights = Weights::rounded(strength);
                for y in rows.clone() {
                    self.paint(x, y, weights);
                }
            } else if !missed {
                let reach = f32x16::splat(simd, disc.reach);
                for y in rows.clone() {
                    let dy = y as i32 as f32 - center_y;
                    let coverage = (reach - (dx_squared + dy * dy).sqrt()).max(0.0).min(1.0);
                    self.paint(x, y, Weights::rounded(coverage * strength));
                }
            }
            x += LANES;
        }
    }

    #[inline(always)]
    pub fn upright(&mut self, rect: Upright) {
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

    /// Sums the edges' deltas along each row, and leaves them zero.
    #[inline(always)]
    pub fn polygons(&mut self, edges: &mut Edges) {
        let (simd, columns) = (self.simd, self.region.columns());
        let touched = edges.touched();
        let start = touched.start.max(columns.start).min(touched.end);
        let end = touched.end.min(columns.end);
        let zero = i32x16::splat(simd, 0);
        for y in self.region.rows() {
            let (before, deltas) = edges.row(y).split_at_mut(start - touched.start);
            let mut carry = before.iter_mut().map(std::mem::take).fold(0, i32::wrapping_add);
            let mut x = start;
            while x < end {
                let run = &mut deltas[x - start..][..LANES];
                let mut sums = i32x16::from_slice(simd, run);
                if carry != 0 || sums.simd_eq(zero).any_false() {
                    zero.store_slice(run);
                    sums += zero.slide::<15>(sums);
                    sums += zero.slide::<14>(sums);
                    sums += zero.slide::<12>(sums);
                    sums += zero.slide::<8>(sums);
                    sums += carry;
                    carry = sums[LANES - 1];
                    let coverage = (sums.to_float::<f32x16<S>>().abs() * (1.0 / WHOLE)).min(1.0);
                    self.paint(x, y, Weights::rounded(coverage * self.strength(x)));
                }
                x += LANES;
            }
            if x < touched.end {
                deltas[x - start..touched.end - start].fill(0);
            }
        }
    }
}
