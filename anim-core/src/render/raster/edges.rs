//! The exact area that polygons cover in each pixel.
//!
//! An edge adds to each pixel that it crosses how much more is covered there than in the pixel to
//! its left, signed by its direction. The deltas are whole numbers, so their sums along a row are
//! the same in any order and come back to exactly zero.

use std::ops::Range;

use super::LANES;
use crate::render::Region;
use crate::render::geometry::box_under;
use crate::render::item::PlacedPolygons;
use crate::value::Vec2;

const SHIFT: u32 = 16;
/// The sum in a pixel that is covered once.
pub(super) const WHOLE: f32 = (1 << SHIFT) as f32;

/// All deltas are zero between one shape and the next.
#[derive(Default)]
pub(super) struct Edges {
    deltas: Vec<i32>,
    stride: usize,
    left: usize,
    top: usize,
    size: Vec2,
    /// The least and the greatest x of an edge.
    least: f32,
    greatest: f32,
}

impl Edges {
    /// Adds what lies in `region`. What lies to either side of it counts as on its border.
    pub fn trace(&mut self, shape: &PlacedPolygons, region: Region) {
        let bounds = region.bounds();
        (self.left, self.top) = (region.columns().start, region.rows().start);
        (self.size, self.least, self.greatest) = (bounds.size(), f32::MAX, 0.0);
        self.stride = region.columns().len() + 2 + LANES;
        let size = self.stride * region.rows().len();
        self.deltas.resize(size.max(self.deltas.len()), 0);

        let mut place = shape.place;
        place.origin -= bounds.min;
        for (points, bounds) in shape.polygons.runs() {
            let bounds = box_under(bounds, place);
            if bounds.max.y < -1.0 || bounds.min.y > self.size.y + 1.0 {
                continue;
            }
            let mut from = place.point(points[0]);
            for &point in &points[1..] {
                let to = place.point(point);
                self.clip(from, to);
                from = to;
            }
        }
    }

    /// The columns of the frame in which a delta may not be zero.
    #[inline]
    pub fn touched(&self) -> Range<usize> {
        let end = self.left + self.greatest as usize + 2;
        self.left + self.least.min(self.greatest) as usize..end
    }

    /// The deltas of a row of the frame from the first touched column, with room for a last run.
    #[inline(always)]
    pub fn row(&mut self, y: usize) -> &mut [i32] {
        let first = self.touched().start - self.left;
        &mut self.deltas[(y - self.top) * self.stride..][first..self.stride]
    }

    #[inline]
    fn clip(&mut self, from: Vec2, to: Vec2) {
        let (mut top, mut bottom, sign) =
            if from.y < to.y { (from, to, 1) } else { (to, from, -1) };
        if !(bottom.y > 0.0 && top.y < self.size.y && top.y < bottom.y) {
            return;
        }
        let (upper, lower, slope) = (top, bottom, (bottom.x - top.x) / (bottom.y - top.y));
        // The nearer end gives the more exact crossing when the other is very far away.
        let near = if -upper.y < lower.y { upper } else { lower };
        if top.y < 0.0 {
            top = Vec2::new(near.x - near.y * slope, 0.0);
        }
        if bottom.y > self.size.y {
            bottom = Vec2::new(near.x + (self.size.y - near.y) * slope, self.size.y);
        }
        let columns = 0.0..=self.size.x;
        if columns.contains(&top.x) && columns.contains(&bottom.x) {
            return self.add(top, bottom, sign);
        }
        let inside = |x: f64| if x > 0.0 { x.min(self.size.x) } else { 0.0 };
        let (top_x, bottom_x) = (inside(top.x), inside(bottom.x));
        let y_at = |x: f64, lowest: f64| (top.y + (x - top.x) / slope).max(lowest).min(bottom.y);
        let enters = Vec2::new(top_x, y_at(top_x, top.y));
        let leaves = if bottom_x == bottom.x { bottom.y } else { y_at(bottom_x, enters.y) };
        let leaves = Vec2::new(bottom_x, leaves);
        self.add(Vec2::new(top_x, top.y), enters, sign);
        self.add(enters, leaves, sign);
        self.add(leaves, Vec2::new(bottom_x, bottom.y), sign);
    }

    /// Adds an edge that is inside the region.
    fn add(&mut self, top: Vec2, bottom: Vec2, sign: i32) {
        let [mut y, end] = [top.y, bottom.y].map(|y| (y * f64::from(WHOLE)) as i32);
        if y >= end {
            return;
        }
        let (top_x, bottom_x, top_y) = (top.x as f32, bottom.x as f32, y);
        let (least, greatest) = ordered(top_x, bottom_x);
        (self.least, self.greatest) = (self.least.min(least), self.greatest.max(greatest));
        let slope = (bottom_x - top_x) / (end - y) as f32;
        let mut x = top_x;
        while y < end {
            let row = y >> SHIFT;
            let next_y = end.min((row + 1) << SHIFT);
            let next_x = (top_x + (next_y - top_y) as f32 * slope).clamp(least, greatest);
            let deltas = &mut self.deltas[row as usize * self.stride..];
            spread(deltas, ordered(x, next_x), (next_y - y) * sign);
            (x, y) = (next_x, next_y);
        }
    }
}

#[inline(always)]
fn ordered(a: f32, b: f32) -> (f32, f32) {
    (if a < b { a } else { b }, if a < b { b } else { a })
}

/// Shares the height of an edge within one row among the pixels from `left` to `right`.
#[inline(always)]
fn spread(deltas: &mut [i32], (left, right): (f32, f32), height: i32) {
    let (first, last) = (left as i32, right as i32);
    let mut covered = 0;
    let mut cover = |column: i32, area: i32| {
        let delta = &mut deltas[column as usize];
        *delta = delta.wrapping_add(area - covered);
        covered = area;
    };
    let full = height as f32;
    if first == last {
        cover(first, (full * ((first + 1) as f32 - (left + right) * 0.5)) as i32);
    } else {
        let rise = full / (right - left);
        let (head, tail) = ((first + 1) as f32 - left, right - last as f32);
        cover(first, (0.5 * rise * head * head) as i32);
        for column in first + 1..last {
            cover(column, (rise * (column as f32 + 0.5 - left)) as i32);
        }
        cover(last, (full - 0.5 * rise * tail * tail) as i32);
    }
    cover(last + 1, height);
}
