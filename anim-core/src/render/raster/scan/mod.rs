//! The exact area that edges cover in each pixel, as [`Deltas`].
//!
//! An edge is walked in steps of one row if it is steep, and of one column if not, so that each
//! step is in at most two pixels. Every step follows from the edge's ends alone, so eight are
//! worked out at once, and nothing branches on them. `tests.rs` has the same rules a step at a time.

#[cfg(test)]
mod tests;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, mask32x8};

use super::LANES;
use super::deltas::{Deltas, Fixed, ONE, Rows, SHIFT, rows};

/// The edges or the steps that are taken at once.
const BATCH: usize = 8;
const STEPS: [i32; BATCH] = [0, 1, 2, 3, 4, 5, 6, 7];
const FRACTION: i32 = ONE - 1;
/// So many additions wait until they are made in one loop.
const BACKLOG: usize = 256;

type Lanes<S> = i32x8<S>;

/// Collects chains of edges, which must be within the region's columns.
pub(super) struct Scanner {
    xs: Vec<i32>,
    ys: Vec<i32>,
    /// -1 if an edge leads from the point to the next, and else 0.
    leads_on: Vec<i32>,
    backlog: Box<Backlog>,
}

/// Where two neighbouring deltas are, and what is to be added to each.
struct Backlog {
    places: [i32; BACKLOG],
    lefts: [i32; BACKLOG],
    rights: [i32; BACKLOG],
}

impl Default for Scanner {
    fn default() -> Self {
        let (xs, ys, leads_on) = Default::default();
        let [places, lefts, rights] = [[0; BACKLOG]; 3];
        Self { xs, ys, leads_on, backlog: Box::new(Backlog { places, lefts, rights }) }
    }
}

impl Scanner {
    #[inline(always)]
    pub fn push(&mut self, chain: impl Iterator<Item = Fixed> + Clone) {
        self.xs.extend(chain.clone().map(|point| point.x));
        self.ys.extend(chain.map(|point| point.y));
        self.leads_on.resize(self.xs.len(), -1);
        if let Some(last) = self.leads_on.last_mut() {
            *last = 0;
        }
    }

    /// Adds all that was pushed, and forgets it.
    #[inline(always)]
    pub fn scan<S: Simd>(&mut self, simd: S, deltas: &mut Deltas) {
        let count = self.xs.len().saturating_sub(1);
        for column in [&mut self.xs, &mut self.ys, &mut self.leads_on] {
            column.extend([0; BATCH]);
        }
        let Deltas { size, stride, values, tiles, .. } = deltas;
        let (size, stride, backlog) = (*size, *stride as i32, &mut *self.backlog);
        let mut walker = Walker { simd, stride, values, backlog, waiting: 0 };
        let [zero, width, height] = [0, size.x, size.y].map(|value| Lanes::splat(simd, value));
        let (mut least, mut greatest) = ([width, height], [zero; 2]);
        for first in (0..count).step_by(BATCH) {
            let Some(batch) = Batch::cut(simd, [&self.xs, &self.ys, &self.leads_on], first, size)
            else {
                continue;
            };
            let Batch { top_x, top_y, bottom_x, bottom_y, is_there, .. } = batch;
            least[0] = least[0].min(is_there.select(top_x.min(bottom_x), width));
            least[1] = least[1].min(is_there.select(top_y, height));
            greatest[0] = greatest[0].max(is_there.select(top_x.max(bottom_x), zero));
            greatest[1] = greatest[1].max(is_there.select(bottom_y, zero));
            if !tiles.is_empty() {
                lanes_of(is_there).for_each(|lane| batch.edge(lane).mark(tiles));
            }
            walker.add(&batch);
        }
        walker.catch_up();
        deltas.least = Fixed { x: least[0].reduce_min(), y: least[1].reduce_min() };
        deltas.greatest = Fixed { x: greatest[0].reduce_max(), y: greatest[1].reduce_max() };
        for column in [&mut self.xs, &mut self.ys, &mut self.leads_on] {
            column.clear();
        }
    }
}

/// Edges within the region, each from its top down.
#[derive(Clone, Copy)]
struct Batch<S: Simd> {
    top_x: Lanes<S>,
    top_y: Lanes<S>,
    bottom_x: Lanes<S>,
    bottom_y: Lanes<S>,
    /// 1 for one that led down, and -1 for one that led up.
    sign: Lanes<S>,
    is_there: mask32x8<S>,
}

impl<S: Simd> Batch<S> {
    /// `None` if none of them is in the region's rows.
    #[inline(always)]
    fn cut(simd: S, [xs, ys, leads_on]: [&[i32]; 3], first: usize, size: Fixed) -> Option<Self> {
        let (xs, ys) = (&xs[first..=first + BATCH], &ys[first..=first + BATCH]);
        let (from_y, to_y) =
            (Lanes::from_slice(simd, &ys[..BATCH]), Lanes::from_slice(simd, &ys[1..]));
        let (high, low) = (from_y.min(to_y), from_y.max(to_y));
        let (top_y, bottom_y) = (high.max(0), low.min(size.y));
        let leads_on = mask32x8::from_slice(simd, &leads_on[first..first + BATCH]);
        let is_there = leads_on & top_y.simd_lt(bottom_y);
        if is_there.all_false() {
            return None;
        }
        let (from_x, to_x) =
            (Lanes::from_slice(simd, &xs[..BATCH]), Lanes::from_slice(simd, &xs[1..]));
        let descends = from_y.simd_lt(to_y);
        let (high_x, low_x) = (descends.select(from_x, to_x), descends.select(to_x, from_x));
        let mut ends = [high_x, low_x];
        for (x, (y, uncut)) in ends.iter_mut().zip([(top_y, high), (bottom_y, low)]) {
            for lane in lanes_of(is_there & y.simd_ne(uncut)) {
                let from =
                    |start: Lanes<S>, end: Lanes<S>| i64::from(end[lane]) - i64::from(start[lane]);
                let cut =
                    high_x[lane] + (from(high_x, low_x) * from(high, y) / from(high, low)) as i32;
                let is_it = Lanes::load_array(simd, STEPS).simd_eq(lane as i32);
                *x = is_it.select(Lanes::splat(simd, cut), *x);
            }
            *x = x.max(0).min(size.x);
        }
        let sign = descends.select(Lanes::splat(simd, 1), Lanes::splat(simd, -1));
        Some(Self { top_x: ends[0], top_y, bottom_x: ends[1], bottom_y, sign, is_there })
    }

    #[inline(always)]
    fn edge(&self, lane: usize) -> Edge {
        Edge {
            top: Fixed { x: self.top_x[lane], y: self.top_y[lane] },
            bottom: Fixed { x: self.bottom_x[lane], y: self.bottom_y[lane] },
            sign: self.sign[lane],
        }
    }
}

#[derive(Clone, Copy)]
struct Edge {
    top: Fixed,
    bottom: Fixed,
    sign: i32,
}

impl Edge {
    #[inline(always)]
    fn mark(self, tiles: &mut [Rows]) {
        let Self { top, bottom, .. } = self;
        let tile = |x: i32| (x >> SHIFT) as usize / LANES;
        let (first, last) = (tile(top.x.min(bottom.x)), tile(top.x.max(bottom.x) + ONE));
        let own = rows(top.y, bottom.y);
        tiles[first] |= own;
        tiles[last] |= own;
        if last > first + 1 {
            tiles[first + 1..last].iter_mut().for_each(|tile| *tile |= own);
        }
    }
}

struct Walker<'a, S> {
    simd: S,
    stride: i32,
    values: &'a mut [i32],
    backlog: &'a mut Backlog,
    waiting: usize,
}

impl<S: Simd> Walker<'_, S> {
    #[inline(always)]
    fn add(&mut self, batch: &Batch<S>) {
        let Batch { top_x, top_y, bottom_x, bottom_y, sign, is_there } = *batch;
        let height = bottom_y - top_y;
        let is_in_one_pixel = ((top_x ^ bottom_x) | (top_y ^ (bottom_y - 1))).simd_lt(ONE);
        let beyond = product(height, (top_x & FRACTION) + (bottom_x & FRACTION)) >> 1;
        let place = (top_y >> SHIFT) * self.stride + (top_x >> SHIFT);
        self.note_where(is_there & is_in_one_pixel, place, height * sign, beyond * sign);

        let (is_longer, is_steep) =
            (is_there & !is_in_one_pixel, (bottom_x - top_x).abs().simd_le(height));
        for lane in lanes_of(is_longer & is_steep) {
            self.add_steep(batch.edge(lane));
        }
        for lane in lanes_of(is_longer & !is_steep) {
            self.add_shallow(batch.edge(lane));
        }
    }

    #[inline(always)]
    fn add_steep(&mut self, Edge { top, bottom, sign }: Edge) {
        let (simd, dx, dy) = (self.simd, bottom.x - top.x, i64::from(bottom.y - top.y));
        let across = i64::from(dx.abs());
        let slope = Lanes::splat(simd, ((across << SHIFT) / dy) as i32);
        // With a greater rise, no step gets far enough into a second pixel to cover any of it.
        let rise = Lanes::splat(simd, ((dy << SHIFT) / across.max(1)).min(i32::MAX.into()) as i32);
        let (mut row, last) = (top.y >> SHIFT, (bottom.y - 1) >> SHIFT);
        let mut last_x = Lanes::splat(simd, top.x);
        loop {
            let rows = Lanes::load_array(simd, STEPS) + row;
            let (y, next_y) = ((rows << SHIFT).max(top.y), ((rows + 1) << SHIFT).min(bottom.y));
            let next_x = product(slope, next_y - top.y) * dx.signum() + top.x;
            let (x, height) = (last_x.slide::<7>(next_x), next_y - y);
            let column = x.min(next_x) >> SHIFT;
            let border = (column + 1) << SHIFT;
            let past = (x.max(next_x) - border).max(0);
            let corner = small_product(product(past, rise).min(height), past) >> 1;
            let first = (product(height, (border - x) + (border - next_x)) >> 1) + corner;
            let place = rows * self.stride + column;
            self.note(place, height * sign, (height - first) * sign, last - row + 1);
            let has_corner = rows.simd_le(last) & corner.simd_gt(0);
            self.note_where(has_corner, place + 1, Lanes::splat(simd, 0), corner * sign);
            (row, last_x) = (row + BATCH as i32, next_x);
            if row > last {
                break;
            }
        }
    }

    /// Within a column, it goes from the top down.
    #[inline(always)]
    fn add_shallow(&mut self, Edge { top, bottom, sign }: Edge) {
        let (simd, dx, dy) = (self.simd, bottom.x - top.x, i64::from(bottom.y - top.y));
        let slope = (i64::from(dx) << SHIFT) / dy;
        let rise = (dy << (2 * SHIFT)) / i64::from(dx.abs());
        let rightward = i32::from(dx > 0);
        let (first, last) = ((top.x + rightward - 1) >> SHIFT, (bottom.x - rightward) >> SHIFT);
        let to_first_border = (((first + rightward) << SHIFT) - top.x).abs();
        let first_drop = Split::new(simd, (i64::from(to_first_border) * rise) >> SHIFT);
        let (slope, rise) = (Split::new(simd, slope), Split::new(simd, rise));
        let (mut step, last_step) = (0, (last - first).abs());
        let mut last_y = Lanes::splat(simd, top.y);
        loop {
            let steps = Lanes::load_array(simd, STEPS) + step;
            let drop = first_drop.whole
                + steps * rise.whole
                + ((first_drop.fraction + steps * rise.fraction) >> SHIFT);
            let is_not_last = steps.simd_lt(last_step);
            let next_y = is_not_last.select(drop + top.y, Lanes::splat(simd, bottom.y));
            let y = last_y.slide::<7>(next_y);
            // From here on, x is counted from the left of its column.
            let column = steps * dx.signum() + first;
            let x = (Lanes::splat(simd, top.x) - (column << SHIFT)).max(0).min(ONE);
            let next_x = (Lanes::splat(simd, bottom.x) - (column << SHIFT)).max(0).min(ONE);
            let middle_y = next_y.min((y | FRACTION) + 1);
            let (upper, lower) = (middle_y - y, next_y - middle_y);
            let middle_x = (x + slope.times(upper)).max(x.min(next_x)).min(x.max(next_x));
            let place = (y >> SHIFT) * self.stride + column;
            let beyond = product(upper, x + middle_x) >> 1;
            self.note(place, upper * sign, beyond * sign, last_step - step + 1);
            let beyond = product(lower, middle_x + next_x) >> 1;
            self.note_where(lower.simd_gt(0), place + self.stride, lower * sign, beyond * sign);
            (step, last_y) = (step + BATCH as i32, next_y);
            if step > last_step {
                break;
            }
        }
    }

    /// The first `count` lanes each add `height` to two deltas, of which the second gets `beyond`.
    #[inline(always)]
    fn note(&mut self, place: Lanes<S>, height: Lanes<S>, beyond: Lanes<S>, count: i32) {
        if self.waiting > BACKLOG - BATCH {
            self.catch_up();
        }
        let (Backlog { places, lefts, rights }, at) = (&mut *self.backlog, self.waiting);
        place.store_slice(&mut places[at..at + BATCH]);
        (height - beyond).store_slice(&mut lefts[at..at + BATCH]);
        beyond.store_slice(&mut rights[at..at + BATCH]);
        self.waiting += BATCH.min(count as usize);
    }

    #[inline(always)]
    fn note_where(
        &mut self,
        mask: mask32x8<S>,
        place: Lanes<S>,
        height: Lanes<S>,
        beyond: Lanes<S>,
    ) {
        let count = mask.to_bitmask().count_ones() as i32;
        self.note(place.compress(mask), height.compress(mask), beyond.compress(mask), count);
    }

    #[inline(always)]
    fn catch_up(&mut self) {
        self.backlog.add_to(self.values, std::mem::take(&mut self.waiting));
    }
}

impl Backlog {
    #[inline(never)]
    fn add_to(&self, values: &mut [i32], count: usize) {
        for ((&place, &left), &right) in
            self.places[..count].iter().zip(&self.lefts).zip(&self.rights)
        {
            let place = place as u32 as usize;
            // Added as one word, a pair would wait for the overlapping pair before it to be stored.
            values[place + 1] = values[place + 1].wrapping_add(right);
            values[place] = values[place].wrapping_add(left);
        }
    }
}

/// A number whose products would not fit a lane.
#[derive(Clone, Copy)]
struct Split<S: Simd> {
    whole: Lanes<S>,
    fraction: Lanes<S>,
}

impl<S: Simd> Split<S> {
    #[inline(always)]
    fn new(simd: S, number: i64) -> Self {
        Self {
            whole: Lanes::splat(simd, (number >> SHIFT) as i32),
            fraction: Lanes::splat(simd, number as i32 & FRACTION),
        }
    }

    /// `share` is from 0 to [`ONE`]. The result is rounded down.
    #[inline(always)]
    fn times(self, share: Lanes<S>) -> Lanes<S> {
        share * self.whole + small_product(share, self.fraction)
    }
}

#[inline(always)]
fn product<S: Simd>(share: Lanes<S>, number: Lanes<S>) -> Lanes<S> {
    Split { whole: number >> SHIFT, fraction: number & FRACTION }.times(share)
}

/// `fraction` is from 0 to below [`ONE`].
#[inline(always)]
fn small_product<S: Simd>(share: Lanes<S>, fraction: Lanes<S>) -> Lanes<S> {
    ((share * fraction).cast_unsigned() >> SHIFT).cast_signed()
}

#[inline(always)]
fn lanes_of<S: Simd>(mask: mask32x8<S>) -> impl Iterator<Item = usize> {
    crate::value::bits(mask.to_bitmask()).map(|lane| lane % BATCH)
}
