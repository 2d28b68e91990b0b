//! A Gaussian blur whose cost does not grow with its radius.
//!
//! A wide blur leaves no fine detail. So blocks of pixels are averaged until the deviation is a few
//! blocks, those are blurred, and the result is interpolated. Rows stream through, so that it needs
//! little memory besides its source and its result.

use std::ops::Range;

use fearless_simd::{Level, dispatch};

use super::Raster;
use crate::render::Region;
use crate::value::Color;

/// In blocks. Half of it is enough for interpolation not to show.
const MAX_DEVIATION: f64 = 4.0;
/// In pixels. For a wider blur the layer is drawn smaller, which bounds what is drawn outside the frame.
const MAX_SOURCE_DEVIATION: f64 = 64.0;
/// The kernel ends this many deviations out.
const EXTENT: f64 = 3.0;

/// How a blur goes along x or along y.
#[derive(PartialEq)]
pub(in crate::render) struct BlurAxis {
    /// A place in the result, times this and less `origin`, is one in the source.
    pub scale: f64,
    pub origin: f64,
    /// The pixels of the source, and how many of them lie to each side of those that show.
    pub length: usize,
    pub margin: f64,
    /// The side of a block is 2 to this power.
    shift: u32,
    /// From the middle outward.
    weights: Vec<f32>,
}

impl BlurAxis {
    /// `seen` are the pixels of the result that can show.
    pub fn new(deviation: f64, seen: Range<usize>, max_margin: f64) -> Self {
        let halvings = |deviation: f64, most: f64| ((2.0 * deviation / most) as u32).max(1).ilog2();
        let scale = 1.0 / f64::from(1 << halvings(deviation, MAX_SOURCE_DEVIATION));
        let shift = halvings(deviation * scale, MAX_DEVIATION);
        let block = f64::from(1 << shift);
        // Averaging and interpolating each blur a little themselves.
        let their_variance = if shift == 0 { 0.0 } else { (3.0 - 1.0 / (block * block)) / 12.0 };
        let in_blocks = deviation * scale / block;
        let weights = gaussian((in_blocks * in_blocks - their_variance).sqrt());
        let margin = (weights.len() as f64 * block).min(max_margin);
        let origin = ((seen.start as f64 * scale - margin) / block).floor() * block;
        let length = (seen.end as f64 * scale + margin - origin).ceil() as usize;
        Self { scale, origin, length, margin, shift, weights }
    }

    /// Where in the result some pixels of the source end up.
    pub fn spread(&self, source: Range<usize>) -> Range<f64> {
        let blocks = if self.is_one_to_one() { self.radius() } else { self.radius() + 2 };
        let reach = (blocks << self.shift) as f64;
        (source.start as f64 - reach + self.origin) / self.scale
            ..(source.end as f64 + reach + self.origin) / self.scale
    }

    fn radius(&self) -> usize {
        self.weights.len() - 1
    }

    fn is_one_to_one(&self) -> bool {
        self.shift == 0
    }

    /// The block at or before the middle of a pixel of the result, and the share of the next.
    fn locate(&self, pixel: usize) -> (i64, f32) {
        let at =
            ((pixel as f64 + 0.5) * self.scale - self.origin) / f64::from(1 << self.shift) - 0.5;
        (at.floor() as i64, (at - at.floor()) as f32)
    }

    /// Those of some pixels of the source that are in some blocks.
    fn within(&self, blocks: Range<i64>, pixels: Range<usize>) -> Range<usize> {
        let pixel =
            |block: i64| ((block.max(0) as usize) << self.shift).clamp(pixels.start, pixels.end);
        pixel(blocks.start)..pixel(blocks.end)
    }
}

fn gaussian(deviation: f64) -> Vec<f32> {
    let height = |at: u32| libm::exp(-0.5 * libm::pow(f64::from(at) / deviation, 2.0));
    let outer = (1..=(EXTENT * deviation).ceil() as u32).map(height).take_while(|&own| own > 1e-6);
    let heights: Vec<f64> = std::iter::once(1.0).chain(outer).collect();
    let total = 2.0 * heights.iter().sum::<f64>() - 1.0;
    heights.iter().map(|height| (height / total) as f32).collect()
}

/// With `flood`, only the source's alpha counts, and the result has that colour.
pub(in crate::render) fn blur(
    level: Level,
    source: &Raster,
    axes: &[BlurAxis; 2],
    flood: Option<Color>,
    region: Region,
) -> Raster {
    let mut result = Raster::new(region);
    match flood {
        None => {
            let channels = |pixel: u32| (pixel ^ 0xff00_0000).to_le_bytes().map(f32::from);
            dispatch!(level, _ => convolve(source, axes, &mut result, channels, pack));
        }
        Some(Color { r, g, b, a }) => {
            let tint =
                [b, g, r, 255].map(|channel| f32::from(channel) * f32::from(a) / (255.0 * 255.0));
            let alpha = |pixel: u32| [(!pixel >> 24) as i32 as f32];
            let flooded = |[alpha]: [f32; 1]| pack(tint.map(|channel| channel * alpha));
            dispatch!(level, _ => convolve(source, axes, &mut result, alpha, flooded));
        }
    }
    result
}

/// From blue, green, red and alpha.
#[inline(always)]
fn pack(channels: [f32; 4]) -> u32 {
    // Adding 2²³ leaves the rounded number in the lowest bits.
    let byte = |index: usize| ((channels[index] + 8_388_608.0).to_bits() & 0xff) << (8 * index);
    (byte(0) | byte(1) | byte(2) | byte(3)) ^ 0xff00_0000
}

#[inline(always)]
fn convolve<const N: usize>(
    source: &Raster,
    axes @ [across, down]: &[BlurAxis; 2],
    result: &mut Raster,
    channels: impl Fn(u32) -> [f32; N],
    to_pixel: impl Fn([f32; N]) -> u32,
) {
    let (columns, rows) = (result.region().columns(), result.region().rows());
    let taps: Vec<(i64, f32)> = columns.map(|x| across.locate(x)).collect();
    let blocks = taps[0].0..taps[taps.len() - 1].0 + 2;
    let mut blurred = BlurredRows::new(source, axes, blocks.clone(), down.locate(rows.start).0);
    let [mut above, mut below, mut between] =
        [(); 3].map(|()| vec![[0.0; N]; blocks.clone().count()]);
    for y in rows {
        let (block, share) = down.locate(y);
        while blurred.next <= block + 1 {
            std::mem::swap(&mut above, &mut below);
            blurred.advance(&mut below, &channels);
        }
        let ends = above.as_flattened().iter().zip(below.as_flattened());
        for (value, (above, below)) in between.as_flattened_mut().iter_mut().zip(ends) {
            *value = above + (below - above) * share;
        }
        if across.is_one_to_one() {
            for (pixel, &value) in result.row_mut(y).iter_mut().zip(&between) {
                *pixel = to_pixel(value);
            }
            continue;
        }
        for (pixel, &(block, share)) in result.row_mut(y).iter_mut().zip(&taps) {
            let at = (block - blocks.start) as usize;
            let (left, right) = (between[at], between[at + 1]);
            *pixel =
                to_pixel(std::array::from_fn(|own| left[own] + (right[own] - left[own]) * share));
        }
    }
}

/// Rows of blocks, blurred both ways, from the top down.
struct BlurredRows<'a, const N: usize> {
    source: &'a Raster,
    axes: &'a [BlurAxis; 2],
    /// The columns of blocks that the wanted ones depend on, and one row of their sums.
    columns: Range<i64>,
    sums: Vec<[f32; N]>,
    /// The latest rows that are blurred across, each at its number modulo their count.
    ring: Vec<Vec<[f32; N]>>,
    next_in_ring: i64,
    next: i64,
}

impl<'a, const N: usize> BlurredRows<'a, N> {
    fn new(source: &'a Raster, axes: &'a [BlurAxis; 2], wanted: Range<i64>, first: i64) -> Self {
        let [across, down] = axes.each_ref().map(BlurAxis::radius);
        let columns = wanted.start - across as i64..wanted.end + across as i64;
        Self {
            source,
            axes,
            sums: vec![[0.0; N]; columns.clone().count()],
            columns,
            ring: vec![vec![[0.0; N]; wanted.count()]; 2 * down + 1],
            next_in_ring: first - down as i64,
            next: first,
        }
    }

    #[inline(always)]
    fn advance(&mut self, row: &mut [[f32; N]], channels: &impl Fn(u32) -> [f32; N]) {
        let [across, down] = self.axes;
        while self.next_in_ring <= self.next + down.radius() as i64 {
            self.blur_across(self.next_in_ring, channels);
            self.next_in_ring += 1;
        }
        let count = self.ring.len() as i64;
        let at =
            |offset: i64| self.ring[(self.next + offset).rem_euclid(count) as usize].as_flattened();
        let per_block = 1.0 / (1_u32 << (across.shift + down.shift)) as f32;
        weigh(row.as_flattened_mut(), &down.weights, per_block, at);
        self.next += 1;
    }

    #[inline(always)]
    fn blur_across(&mut self, row: i64, channels: &impl Fn(u32) -> [f32; N]) {
        let ([across, down], region) = (self.axes, self.source.region());
        let columns = across.within(self.columns.clone(), region.columns());
        let rows = down.within(row..row + 1, region.rows());
        let place = row.rem_euclid(self.ring.len() as i64) as usize;
        if rows.is_empty() || columns.is_empty() {
            return self.ring[place].fill([0.0; N]);
        }
        self.sums.fill([0.0; N]);
        for y in rows {
            for (x, &pixel) in columns.clone().zip(self.source.pixels_from(columns.start, y)) {
                let sum =
                    &mut self.sums[((x >> across.shift) as i64 - self.columns.start) as usize];
                let added = channels(pixel);
                *sum = std::array::from_fn(|channel| sum[channel] + added[channel]);
            }
        }
        let at =
            |offset: i64| self.sums[(across.radius() as i64 + offset) as usize..].as_flattened();
        weigh(self.ring[place].as_flattened_mut(), &across.weights, 1.0, at);
    }
}

/// The sum of the rows at each offset from the middle, each times its weight and a factor.
#[inline(always)]
fn weigh<'a>(sums: &mut [f32], weights: &[f32], factor: f32, row_at: impl Fn(i64) -> &'a [f32]) {
    for (sum, middle) in sums.iter_mut().zip(row_at(0)) {
        *sum = middle * (weights[0] * factor);
    }
    for (offset, weight) in (1..).zip(&weights[1..]) {
        let weight = weight * factor;
        for (sum, (before, after)) in
            sums.iter_mut().zip(row_at(-offset).iter().zip(row_at(offset)))
        {
            *sum += (before + after) * weight;
        }
    }
}
