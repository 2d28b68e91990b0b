//! How much more of each pixel is covered than of the one to its left.
//!
//! The deltas are whole numbers, so their sums along a row are the same in any order and come back
//! to exactly zero.

use std::ops::Range;

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::{BAND_HEIGHT, LANES};
use crate::render::Region;
use crate::value::bits;

/// Places, heights and areas all have this many bits after the point.
pub(super) const SHIFT: u32 = 16;
pub(super) const ONE: i32 = 1 << SHIFT;
/// The sum in a pixel that is covered once.
pub(super) const WHOLE: f32 = ONE as f32;
/// In a region of more columns than this, most runs have no edge, so it pays to note which do.
const WIDE: usize = 6 * LANES;

/// From the top left of the region.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Fixed {
    pub x: i32,
    pub y: i32,
}

/// A bit for each row of the region, from the top.
pub(super) type Rows = u32;
const _: () = assert!(BAND_HEIGHT <= Rows::BITS as usize);

/// Those of one shape in one band. All are zero between one shape and the next.
#[derive(Default)]
pub(super) struct Deltas {
    pub values: Vec<i32>,
    pub stride: usize,
    /// The region's first column and row in the frame.
    pub left: usize,
    pub top: usize,
    pub size: Fixed,
    /// The corners of the box around the edges.
    pub least: Fixed,
    pub greatest: Fixed,
    /// For each [`LANES`] columns of a wide region, the rows in which a delta may not be zero.
    pub tiles: Vec<Rows>,
    /// The latest run of each row, summed.
    pub sums: Box<[[i32; LANES]; BAND_HEIGHT]>,
    /// The rows in which that ends inside.
    inside: Rows,
}

impl Deltas {
    pub fn start(&mut self, region: Region) {
        let (columns, rows) = (region.columns(), region.rows());
        (self.left, self.top, self.stride) = (columns.start, rows.start, columns.len() + 3 + LANES);
        self.size = Fixed { x: columns.len() as i32 * ONE, y: rows.len() as i32 * ONE };
        (self.least, self.greatest) = (self.size, Fixed::default());
        self.values.resize(self.values.len().max(self.stride * (rows.len() + 2)), 0);
        self.tiles.clear();
        if columns.len() > WIDE {
            self.tiles.resize(self.stride.div_ceil(LANES) + 1, 0);
        }
    }

    /// The columns of the frame in which a delta may not be zero.
    #[inline]
    pub fn touched(&self) -> Range<usize> {
        let column = |x: i32| (x >> SHIFT) as usize;
        let first = column(self.least.x.min(self.greatest.x));
        let first = if self.tiles.is_empty() { first } else { first / LANES * LANES };
        self.left + first..self.left + column(self.greatest.x) + 2
    }

    /// The rows of the region that an edge is in. A turned shape's box has others too.
    #[inline]
    pub fn rows(&self) -> Range<usize> {
        (self.least.y >> SHIFT) as usize..((self.greatest.y + ONE - 1) >> SHIFT) as usize
    }

    /// The rows in which the run at a column of the frame may have a delta.
    #[inline(always)]
    pub fn rows_at(&self, x: usize) -> Rows {
        if self.tiles.is_empty() {
            return if self.least.y < self.greatest.y {
                rows(self.least.y, self.greatest.y)
            } else {
                0
            };
        }
        self.tiles[(x - self.left) / LANES] | self.tiles[(x - self.left).div_ceil(LANES)]
    }

    /// Starts the sums with what is before a column of the frame, and leaves that zero.
    #[inline(always)]
    pub fn sum_up_to(&mut self, x: usize) {
        let before = self.touched().start - self.left..x - self.left;
        self.inside = 0;
        for row in self.rows() {
            self.sums[row][LANES - 1] = 0;
        }
        if before.is_empty() {
            return;
        }
        for row in self.rows() {
            let own = self.values[row * self.stride..][before.clone()].iter_mut();
            let sum = own.map(std::mem::take).fold(0, i32::wrapping_add);
            self.sums[row][LANES - 1] = sum;
            self.inside |= Rows::from(sum != 0) << row;
        }
    }

    /// Goes on with the runs at a column of the frame, and leaves them zero. Gives the rows in
    /// which any pixel is covered.
    #[inline(always)]
    pub fn sum_runs<S: Simd>(&mut self, simd: S, x: usize) -> Rows {
        let (crossed, zero) = (self.rows_at(x), i32x16::splat(simd, 0));
        let (values, stride) = (&mut self.values[x - self.left..], self.stride);
        let mut inside = self.inside & !crossed;
        for row in bits(inside.into()) {
            self.sums[row] = [self.sums[row][LANES - 1]; LANES];
        }
        let mut covered = inside;
        for row in bits(crossed.into()) {
            let run = &mut values[row * stride..row * stride + LANES];
            let mut sums = i32x16::from_slice(simd, run);
            zero.store_slice(run);
            sums += zero.slide::<15>(sums);
            sums += zero.slide::<14>(sums);
            sums += zero.slide::<12>(sums);
            sums += zero.slide::<8>(sums);
            sums += self.sums[row][LANES - 1];
            sums.store_slice(&mut self.sums[row]);
            let lanes = !sums.simd_eq(zero).to_bitmask() as u16;
            covered |= Rows::from(lanes != 0) << row;
            inside |= Rows::from(lanes >> (LANES - 1)) << row;
        }
        self.inside = inside;
        covered
    }

    /// Zeroes what is left from a column of the frame on.
    #[inline(always)]
    pub fn clear_from(&mut self, x: usize) {
        let rest = x - self.left..self.touched().end - self.left;
        if !rest.is_empty() {
            self.rows().for_each(|row| self.values[row * self.stride..][rest.clone()].fill(0));
        }
    }
}

/// Those that a stretch of some height is in.
#[inline(always)]
pub(super) fn rows(top: i32, bottom: i32) -> Rows {
    (Rows::MAX << (top >> SHIFT)) & (Rows::MAX >> (Rows::BITS as i32 - 1 - ((bottom - 1) >> SHIFT)))
}
