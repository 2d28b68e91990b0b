//! The exact area that polygons cover in each pixel.
//!
//! An edge adds to each pixel that it crosses how much more is covered there than in the pixel to
//! its left, signed by its direction. The deltas are whole numbers, so their sums along a row are
//! the same in any order and come back to exactly zero.

use std::ops::Range;

use super::LANES;
use crate::render::Region;
use crate::render::item::PlacedPolygons;
use crate::scene::marks::SNAP_BIAS;
use crate::value::Vec2;

/// Places, heights and areas all have this many bits after the point.
const SHIFT: u32 = 16;
const ONE: i64 = 1 << SHIFT;
/// The sum in a pixel that is covered once.
pub(super) const WHOLE: f32 = ONE as f32;
/// A point within this many pixels of the region can be made [`Fixed`].
const NEAR: f64 = 16_384.0;

#[derive(Clone, Copy)]
struct Fixed {
    x: i64,
    y: i64,
}

impl From<Vec2> for Fixed {
    #[inline(always)]
    fn from(point: Vec2) -> Self {
        // Adding this leaves the rounded number in the lowest bits, at less cost than a cast.
        const ALIGN: f64 = (3_u64 << (51 - SHIFT)) as f64;
        let fixed = |value: f64| i64::from((value + ALIGN).to_bits() as i32);
        Self { x: fixed(point.x), y: fixed(point.y) }
    }
}

/// All deltas are zero between one shape and the next.
#[derive(Default)]
pub(super) struct Edges {
    deltas: Vec<i32>,
    stride: usize,
    left: usize,
    top: usize,
    width: i64,
    height: i64,
    /// The least and the greatest x of an edge.
    least: i64,
    greatest: i64,
    /// The same for y.
    highest: i64,
    lowest: i64,
}

impl Edges {
    /// Adds what lies in `region`. What lies to either side of it counts as on its border.
    pub fn add_polygons(&mut self, shape: &PlacedPolygons, region: Region) {
        let (columns, rows) = (region.columns(), region.rows());
        (self.left, self.top, self.stride) = (columns.start, rows.start, columns.len() + 3 + LANES);
        (self.width, self.height) = (columns.len() as i64 * ONE, rows.len() as i64 * ONE);
        (self.least, self.greatest) = (self.width, 0);
        (self.highest, self.lowest) = (self.height, 0);
        self.deltas.resize(self.deltas.len().max(self.stride * (rows.len() + 2)), 0);

        let (mut place, size) = (shape.place, region.bounds().size());
        place.origin -= region.bounds().min;
        let [x_axis, y_axis] = [place.x_axis, place.y_axis].map(|axis| axis.max(-axis));
        for (points, bounds) in shape.polygons.chains() {
            let (center, half) = (place.point(bounds.center()), bounds.size() / 2.0);
            let reach = x_axis * half.x + y_axis * half.y;
            let (min, max) = (center - reach, center + reach);
            let slack = 0.01 + reach.y * 1e-12;
            if max.y < -slack || min.y > size.y + slack {
                continue;
            }
            let mut placed = points.iter().map(|&point| place.point(point));
            let Some(first) = placed.next() else { continue };
            if shape.is_crisp {
                placed.fold(first, |from, to| {
                    self.add_crisp(from, to, size);
                    to
                });
            } else if min.x > -0.001 && max.x < size.x + 0.001 && min.y > -NEAR && max.y < NEAR {
                placed.map(Fixed::from).fold(first.into(), |from, to| {
                    self.add(from, to);
                    to
                });
            } else {
                placed.fold(first, |from, to| {
                    self.clip(from, to, size);
                    to
                });
            }
        }
    }

    /// The columns of the frame in which a delta may not be zero.
    #[inline]
    pub fn touched(&self) -> Range<usize> {
        let column = |x: i64| self.left + (x >> SHIFT) as usize;
        column(self.least.min(self.greatest))..column(self.greatest) + 2
    }

    /// The rows of the frame that an edge is in. A turned shape's box has others too.
    #[inline]
    pub fn rows(&self) -> Range<usize> {
        let row = |y: i64| self.top + (y >> SHIFT) as usize;
        row(self.highest)..row(self.lowest + ONE - 1)
    }

    /// The deltas of a row of the frame from the first touched column, padded to a whole run.
    #[inline(always)]
    pub fn row(&mut self, y: usize) -> &mut [i32] {
        let first = self.touched().start - self.left;
        &mut self.deltas[(y - self.top) * self.stride..][first..self.stride]
    }

    /// Adds, in each row whose middle an edge crosses, the side of the pixel that is nearest.
    fn add_crisp(&mut self, from: Vec2, to: Vec2, size: Vec2) {
        let middle = Vec2::new(0.5, 0.5) + SNAP_BIAS;
        let row_from = |y: f64| (y - middle.y).ceil().clamp(0.0, size.y) as i64;
        for row in row_from(from.y.min(to.y))..row_from(from.y.max(to.y)) {
            let x = from.x + (to.x - from.x) * ((row as f64 + middle.y - from.y) / (to.y - from.y));
            let x = (x - middle.x).ceil().clamp(0.0, size.x) as i64 * ONE;
            let [top, bottom] = [row, row + 1].map(|row| Fixed { x, y: row * ONE });
            if from.y < to.y { self.add(top, bottom) } else { self.add(bottom, top) }
        }
    }

    /// Adds an edge that may be anywhere.
    fn clip(&mut self, from: Vec2, to: Vec2, size: Vec2) {
        if !(from.y.max(to.y) > 0.0 && from.y.min(to.y) < size.y && from.y != to.y) {
            return;
        }
        // The nearer end gives the more exact crossing when the other is very far away.
        let near = if from.y.abs() < to.y.abs() { from } else { to };
        let slope = (to.x - from.x) / (to.y - from.y);
        let [from, to] = [from, to].map(|end| match end.y.max(0.0).min(size.y) {
            y if y == end.y => end,
            y => Vec2::new(near.x + (y - near.y) * slope, y),
        });
        let [(start, enters), (end, leaves)] = [from, to].map(|end| {
            let x = end.x.max(0.0).min(size.x);
            let y = if x == end.x { end.y } else { near.y + (x - near.x) / slope };
            (Vec2::new(x, end.y), Vec2::new(x, y.max(from.y.min(to.y)).min(from.y.max(to.y))))
        });
        for [from, to] in [[start, enters], [enters, leaves], [leaves, end]] {
            self.add(from.into(), to.into());
        }
    }

    /// Adds an edge that is within the region's columns.
    #[inline(always)]
    fn add(&mut self, from: Fixed, to: Fixed) {
        let (top, bottom, sign) = if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        let (start, end) = (top.y.max(0), bottom.y.min(self.height));
        if start >= end {
            return;
        }
        let (mut top_x, mut bottom_x) = (top.x, bottom.x);
        if (start, end) != (top.y, bottom.y) {
            let x_at = |y: i64| top.x + (bottom.x - top.x) * (y - top.y) / (bottom.y - top.y);
            (top_x, bottom_x) = (x_at(start), x_at(end));
        }
        let top = Fixed { x: top_x.max(0).min(self.width), y: start };
        let bottom = Fixed { x: bottom_x.max(0).min(self.width), y: end };
        self.least = self.least.min(top.x.min(bottom.x));
        self.greatest = self.greatest.max(top.x.max(bottom.x));
        (self.highest, self.lowest) = (self.highest.min(start), self.lowest.max(end));
        if ((top.x ^ bottom.x) | (start ^ (end - 1))) < ONE {
            let beyond = ((end - start) * (top.x % ONE + bottom.x % ONE)) >> (SHIFT + 1);
            let at = (start >> SHIFT) as usize * self.stride + (top.x >> SHIFT) as usize;
            accumulate(&mut self.deltas[at..at + 2], [end - start - beyond, beyond], sign);
        } else if (bottom.x - top.x).abs() <= end - start {
            self.add_steep(top, bottom, sign);
        } else {
            self.add_shallow(top, bottom, sign);
        }
    }

    /// Goes row by row. In each the edge is in at most two pixels, so nothing has to branch.
    #[inline(always)]
    fn add_steep(&mut self, top: Fixed, bottom: Fixed, sign: i32) {
        let (dx, dy) = (bottom.x - top.x, bottom.y - top.y);
        let (slope, rise) = (dx * ONE / dy, dy * ONE / dx.abs().max(1));
        let Fixed { mut x, mut y } = top;
        while y < bottom.y {
            let next_y = bottom.y.min((y | (ONE - 1)) + 1);
            let next_x = top.x + (next_y - top.y) * slope / ONE;
            let (column, height) = (x.min(next_x) >> SHIFT, next_y - y);
            let border = (column + 1) << SHIFT;
            let past = (x.max(next_x) - border).max(0);
            let corner = (((past * rise) >> SHIFT).min(height) * past) >> (SHIFT + 1);
            let first = ((height * (2 * border - x - next_x)) >> (SHIFT + 1)) + corner;
            let at = (y >> SHIFT) as usize * self.stride + column as usize;
            accumulate(
                &mut self.deltas[at..at + 3],
                [first, height - corner - first, corner],
                sign,
            );
            (x, y) = (next_x, next_y);
        }
    }

    /// Goes column by column, and from the top down within each, in at most two pixels.
    #[inline(always)]
    fn add_shallow(&mut self, top: Fixed, bottom: Fixed, sign: i32) {
        let (dx, dy) = (bottom.x - top.x, bottom.y - top.y);
        let (slope, rise) = (dx * ONE / dy, dy * ONE * ONE / dx.abs());
        let rightward = i64::from(dx > 0);
        let (first, last) = ((top.x + rightward - 1) >> SHIFT, (bottom.x - rightward) >> SHIFT);
        let (mut column, Fixed { mut x, mut y }) = (first, top);
        loop {
            let (mut next_x, mut next_y) = (bottom.x, bottom.y);
            if column != last {
                next_x = (column + rightward) << SHIFT;
                next_y = top.y + (((next_x - top.x).abs() * rise) >> (2 * SHIFT));
            }
            let middle_y = next_y.min((y | (ONE - 1)) + 1);
            let middle_x =
                (x + (((middle_y - y) * slope) >> SHIFT)).max(x.min(next_x)).min(x.max(next_x));
            let at = (y >> SHIFT) as usize * self.stride + column as usize;
            let parts = [(at, middle_y - y, x), (at + self.stride, next_y - middle_y, next_x)];
            for (at, height, end_x) in parts {
                let beyond = (height * (end_x + middle_x - (column << (SHIFT + 1)))) >> (SHIFT + 1);
                accumulate(&mut self.deltas[at..at + 2], [height - beyond, beyond], sign);
            }
            if column == last {
                break;
            }
            (column, x, y) = (column + 2 * rightward - 1, next_x, next_y);
        }
    }
}

#[inline(always)]
fn accumulate<const COUNT: usize>(deltas: &mut [i32], areas: [i64; COUNT], sign: i32) {
    for (delta, area) in deltas.iter_mut().zip(areas) {
        *delta = delta.wrapping_add(area as i32 * sign);
    }
}
