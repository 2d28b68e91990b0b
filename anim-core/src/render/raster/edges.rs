//! The edges of polygons, placed in a region and cut to it.

use fearless_simd::prelude::*;

use super::blend::out_of_line;
use super::deltas::{Deltas, Fixed, ONE, SHIFT};
use super::scan::Scanner;
use crate::render::Region;
use crate::render::item::PlacedPolygons;
use crate::scene::marks::SNAP_BIAS;
use crate::value::Vec2;

/// A point within this many pixels of the region can be made [`Fixed`].
const NEAR: f64 = 16_384.0;

impl From<Vec2> for Fixed {
    #[inline(always)]
    fn from(point: Vec2) -> Self {
        // Adding this leaves the rounded number in the lowest bits, at less cost than a cast.
        const ALIGN: f64 = (3_u64 << (51 - SHIFT)) as f64;
        let fixed = |value: f64| (value + ALIGN).to_bits() as i32;
        Self { x: fixed(point.x), y: fixed(point.y) }
    }
}

#[derive(Default)]
pub(super) struct Edges {
    scanner: Scanner,
    pub deltas: Deltas,
}

impl Edges {
    /// Adds what lies in `region`. What lies to either side of it counts as on its border.
    #[inline(always)]
    pub fn add_polygons(&mut self, simd: impl Simd, shape: &PlacedPolygons, region: Region) {
        self.deltas.start(region);
        self.place(shape, region);
        out_of_line!(simd, self.scanner.scan(simd, &mut self.deltas));
    }

    #[inline(never)]
    fn place(&mut self, shape: &PlacedPolygons, region: Region) {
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
            let placed = points.iter().map(move |&point| place.point(point));
            let sides = placed.clone().zip(placed.clone().skip(1));
            if shape.is_crisp {
                sides.for_each(|(from, to)| self.add_crisp(from, to, size));
            } else if min.x > -0.001 && max.x < size.x + 0.001 && min.y > -NEAR && max.y < NEAR {
                self.scanner.push(placed.map(Fixed::from));
            } else {
                sides.for_each(|(from, to)| self.clip(from, to, size));
            }
        }
    }

    /// Adds, in each row whose middle an edge crosses, the side of the pixel that is nearest.
    fn add_crisp(&mut self, from: Vec2, to: Vec2, size: Vec2) {
        let middle = Vec2::new(0.5, 0.5) + SNAP_BIAS;
        let row_from = |y: f64| (y - middle.y).ceil().clamp(0.0, size.y) as i32;
        for row in row_from(from.y.min(to.y))..row_from(from.y.max(to.y)) {
            let x =
                from.x + (to.x - from.x) * ((f64::from(row) + middle.y - from.y) / (to.y - from.y));
            let x = (x - middle.x).ceil().clamp(0.0, size.x) as i32 * ONE;
            let [top, bottom] = [row, row + 1].map(|row| Fixed { x, y: row * ONE });
            self.scanner
                .push(if from.y < to.y { [top, bottom] } else { [bottom, top] }.into_iter());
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
        self.scanner.push([start, enters, leaves, end].map(Fixed::from).into_iter());
    }
}
