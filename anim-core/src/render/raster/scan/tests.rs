//! The rules of the scan in 64-bit numbers, a step at a time. Released frames depend on their last bit.

use fearless_simd::{Level, dispatch};
use proptest::prelude::*;

use super::super::LANES;
use super::super::deltas::{Deltas, Fixed, SHIFT};
use super::Scanner;
use crate::render::Region;
use crate::value::lower_simd_levels;

const ONE: i64 = 1 << SHIFT;

/// Anywhere up to `pixels`, and often on or beside the border of a pixel.
fn coordinate(pixels: std::ops::Range<i32>) -> impl Strategy<Value = i32> {
    (pixels, prop_oneof![0..1 << SHIFT, -2..3, Just(0)]).prop_map(|(at, part)| (at << SHIFT) + part)
}

fn chain(width: i32) -> impl Strategy<Value = Vec<Fixed>> {
    let y = prop_oneof![8 => coordinate(-3..36), 1 => coordinate(-16_000..16_000)];
    let anywhere = (coordinate(0..width), y).prop_map(|(x, y)| Fixed { x, y });
    let nudge = || prop_oneof![-80..80, -1 << SHIFT..1 << SHIFT];
    let near = (anywhere, nudge(), nudge(), any::<bool>()).prop_map(
        |(at, x, y, is_tall): (Fixed, i32, i32, bool)| {
            [
                at,
                Fixed {
                    x: at.x + x,
                    y: at.y + if is_tall { y.rem_euclid(30) << SHIFT } else { y },
                },
            ]
        },
    );
    proptest::collection::vec(near, 1..20).prop_map(|pairs| pairs.concat())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]
    #[test]
    fn eight_steps_at_once_give_what_one_at_a_time_gives(
        (width, chains) in prop_oneof![10 => 1..40, 10 => 90..300, 1 => Just(18_000)]
            .prop_flat_map(|width| (Just(width), proptest::collection::vec(chain(width), 1..4)))
    ) {
        let mut wanted = None;
        for level in lower_simd_levels().into_iter().chain([Level::new()]) {
            let (mut scanner, mut deltas) = (Scanner::default(), Deltas::default());
            deltas.start(Region::new(0..width as usize, 0..32));
            let wanted = wanted.get_or_insert_with(|| Plain::scan(&deltas, &chains));
            chains.iter().for_each(|chain| scanner.push(chain.iter().copied()));
            dispatch!(level, simd => scanner.scan(simd, &mut deltas));
            prop_assert!(deltas.values == *wanted, "at {level:?}");
            for (at, _) in wanted.iter().enumerate().filter(|&(_, &delta)| delta != 0) {
                let (row, x) = (at / deltas.stride, at % deltas.stride);
                prop_assert!(deltas.touched().contains(&x) && deltas.rows().contains(&row));
                prop_assert!(deltas.rows_at(x / LANES * LANES) >> row & 1 == 1);
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Point {
    x: i64,
    y: i64,
}

struct Plain {
    deltas: Vec<i32>,
    stride: usize,
    width: i64,
    height: i64,
}

impl Plain {
    fn scan(like: &Deltas, chains: &[Vec<Fixed>]) -> Vec<i32> {
        let point = |at: Fixed| Point { x: at.x.into(), y: at.y.into() };
        let Point { x: width, y: height } = point(like.size);
        let mut plain = Self { deltas: like.values.clone(), stride: like.stride, width, height };
        for edge in chains.iter().flat_map(|chain| chain.windows(2)) {
            plain.add(point(edge[0]), point(edge[1]));
        }
        plain.deltas
    }

    fn add(&mut self, from: Point, to: Point) {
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
        let top = Point { x: top_x.max(0).min(self.width), y: start };
        let bottom = Point { x: bottom_x.max(0).min(self.width), y: end };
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

    fn add_steep(&mut self, top: Point, bottom: Point, sign: i32) {
        let (dx, dy) = (bottom.x - top.x, bottom.y - top.y);
        let (slope, rise) = (dx * ONE / dy, dy * ONE / dx.abs().max(1));
        let Point { mut x, mut y } = top;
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

    fn add_shallow(&mut self, top: Point, bottom: Point, sign: i32) {
        let (dx, dy) = (bottom.x - top.x, bottom.y - top.y);
        let (slope, rise) = (dx * ONE / dy, dy * ONE * ONE / dx.abs());
        let rightward = i64::from(dx > 0);
        let (first, last) = ((top.x + rightward - 1) >> SHIFT, (bottom.x - rightward) >> SHIFT);
        let (mut column, Point { mut x, mut y }) = (first, top);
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

fn accumulate<const COUNT: usize>(deltas: &mut [i32], areas: [i64; COUNT], sign: i32) {
    for (delta, area) in deltas.iter_mut().zip(areas) {
        *delta = delta.wrapping_add(area as i32 * sign);
    }
}
