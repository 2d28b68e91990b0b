//! The colour of an image at each pixel.

use fearless_simd::prelude::*;

use super::footprints::{self, PIXELS};
use super::{LANES, pixel};
use crate::scene::{Picture, Sprite, Texel};
use crate::value::{Color, Transform, Vec2};

/// Places in a picture are counted in these parts of a texel.
const FINE: f64 = (1_u64 << 32) as f64;

#[derive(PartialEq)]
pub(in crate::render) struct Texture {
    pub(super) picture: Picture,
    pub(super) across: Axis,
    pub(super) down: Axis,
    /// The most texels that a pixel has a share of, each way.
    taps: usize,
    /// Red, green and blue. Its alpha is part of the item's opacity.
    tint: [u8; 3],
}

/// Where each pixel lies along one side of the picture.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Axis {
    /// The start of the first pixel's footprint, and how it moves with the column and the row.
    start: i64,
    pub per_column: i64,
    per_row: i64,
    /// The share of 256 that a whole texel has in a footprint, which is 1 to 2 texels long.
    pub share: i32,
    pub last: i32,
}

impl Texture {
    /// `place` is that of the image's centre.
    pub fn new(sprite: &Sprite, place: Transform) -> Option<Self> {
        let (mut picture, size, smooth) = (sprite.picture()?, sprite.size(), sprite.smooth);
        let to_box = place.after(Transform::new(size / -2.0, 0.0, 1.0)).inverse()?;
        let pixel = to_box.reach();
        if smooth {
            let halvings = |part: fn(Vec2) -> f64, count: usize| {
                ((count as f64 / part(size) * part(pixel)) as u32).max(1).ilog2()
            };
            picture = picture.halved([
                halvings(|at| at.x, picture.width()),
                halvings(|at| at.y, picture.height()),
            ]);
        }
        let axis = |part: fn(Vec2) -> f64, count: usize| {
            let density = count as f64 / part(size);
            let footprint = if smooth { (density * part(pixel)).clamp(1.0, 2.0) } else { 0.0 };
            let middle = part(to_box.point(Vec2::new(0.5, 0.5))) * density;
            // Half of the last bit that a share uses makes that bit round to the nearest.
            let rounding = if smooth { 0.5 / 256.0 } else { 0.0 };
            Axis {
                start: ((middle - footprint / 2.0 + rounding) * FINE) as i64,
                per_column: (part(to_box.x_axis) * density * FINE) as i64,
                per_row: (part(to_box.y_axis) * density * FINE) as i64,
                share: (256.0 / footprint.max(1.0)).round() as i32,
                last: count as i32 - 1,
            }
        };
        let (across, down) = (axis(|at| at.x, picture.width()), axis(|at| at.y, picture.height()));
        let Color { r, g, b, .. } = sprite.tint;
        let taps = match (across.share, down.share) {
            _ if !smooth || across.is_on_texels() && down.is_on_texels() => 1,
            (256, 256) => 2,
            _ => 3,
        };
        Some(Self { picture, across, down, taps, tint: [r, g, b] })
    }

    /// A half of the run that is not `wanted` may be left out.
    #[inline(always)]
    pub(super) fn shade<S: Simd>(
        &self,
        simd: S,
        x: usize,
        y: usize,
        wanted: [bool; 2],
        run: &mut [u32; LANES],
    ) {
        if self.taps == 1 || self.taps > self.picture.width().min(self.picture.height()) {
            self.shade_one_by_one(x, y, run);
        } else {
            for half in usize::from(!wanted[0])..1 + usize::from(wanted[1]) {
                let colors = match self.taps {
                    2 => footprints::average::<S, 2>(simd, self, x + half * PIXELS, y),
                    _ => footprints::average::<S, 3>(simd, self, x + half * PIXELS, y),
                };
                colors.store_slice(&mut run[half * PIXELS..][..PIXELS]);
            }
        }
        if self.tint != [u8::MAX; 3] {
            run.iter_mut().for_each(|own| *own = pixel::tinted(*own, self.tint));
        }
    }

    #[inline(never)]
    fn shade_one_by_one(&self, x: usize, y: usize, run: &mut [u32; LANES]) {
        match self.taps {
            1 => self.shade_with::<1>(x, y, run),
            2 => self.shade_with::<2>(x, y, run),
            _ => self.shade_with::<3>(x, y, run),
        }
    }

    fn shade_with<const TAPS: usize>(&self, x: usize, y: usize, run: &mut [u32; LANES]) {
        const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        // The four channels of a texel lie 16 bits apart, so one product scales them all.
        let widen = |texel: Texel| {
            let texel = u64::from(u32::from_le_bytes(texel));
            (texel | texel << 24) & LOW_BYTES
        };
        let round = |sum: u64| ((sum + 0x0080_0080_0080_0080) >> 8) & LOW_BYTES;
        let (texels, stride) = self.picture.texels();
        let mut down = self.down.taps::<TAPS>(x, y);
        for (pixel, x) in run.iter_mut().zip(x..) {
            if self.down.per_column != 0 {
                down = self.down.taps(x, y);
            }
            let across = self.across.taps::<TAPS>(x, y);
            let rgba = if TAPS == 1 {
                u32::from_le_bytes(texels[down[0].0 * stride + across[0].0])
            } else {
                let mut total = 0;
                for (row, row_share) in down {
                    let part = |&(column, share): &(usize, u64)| {
                        widen(texels[row * stride + column]) * share
                    };
                    total += round(across.iter().map(part).sum()) * row_share;
                }
                (round(total) | round(total) >> 24) as u32
            };
            *pixel = rgba.swap_bytes().rotate_right(8) ^ 0xff00_0000;
        }
    }
}

impl Axis {
    /// Whether every footprint is exactly one texel.
    fn is_on_texels(&self) -> bool {
        self.share == 256
            && (self.start >> 24) as u8 == 0
            && (self.per_column | self.per_row) as u32 == 0
    }

    #[inline(always)]
    pub fn start_at(&self, x: usize, y: usize) -> i64 {
        let (along, down) =
            (self.per_column.wrapping_mul(x as i64), self.per_row.wrapping_mul(y as i64));
        self.start.wrapping_add(along).wrapping_add(down)
    }

    /// The texels under a pixel, and their shares of 256. Past its border a picture repeats its
    /// outermost texels, so the neighbours in a sheet never show.
    #[inline(always)]
    fn taps<const TAPS: usize>(&self, x: usize, y: usize) -> [(usize, u64); TAPS] {
        let start = self.start_at(x, y);
        let (first, within) = (start >> 32, i32::from((start >> 24) as u8));
        let mut taps = [(0, 0); TAPS];
        let mut given = 0;
        for (tap, (texel, share)) in (0..).zip(&mut taps) {
            let reached = (((tap + 1) * 256 - within) * self.share) >> 8;
            let reached = if tap + 1 == TAPS as i32 { 256 } else { reached.min(256) };
            *texel = (first + i64::from(tap)).max(0).min(self.last.into()) as usize;
            (*share, given) = ((reached - given) as u64, reached);
        }
        taps
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};
    use proptest::prelude::*;

    use super::*;
    use crate::value::lower_simd_levels;

    proptest! {
        #[test]
        fn eight_pixels_at_once_give_what_one_at_a_time_gives(
            sides in [2..9_usize, 2..9_usize],
            seed in any::<u32>(),
            shares in [prop_oneof![Just(256), 128..256], prop_oneof![Just(256), 128..256]],
            starts in [-6.0..12.0, -6.0..12.0],
            steps in [-2.0..2.0, -2.0..2.0],
        ) {
            let pixels = crate::Pixels::from_fn(sides[0], sides[1], |x, y| {
                let [r, g, b, a] = seed.wrapping_mul((1 + x + 9 * y) as u32).to_le_bytes();
                Color::new(r, g, b, a)
            });
            let [across, down] = [0, 1].map(|own| Axis {
                start: (starts[own] * FINE) as i64,
                per_column: (steps[own] * FINE) as i64,
                per_row: 0,
                share: shares[own],
                last: sides[own] as i32 - 1,
            });
            let taps = if shares == [256; 2] { 2 } else { 3 };
            let texture = Texture { picture: pixels.picture(), across, down, taps, tint: [255; 3] };
            let (mut wanted, mut run) = ([0; LANES], [0; LANES]);
            texture.shade_one_by_one(0, 0, &mut wanted);
            for level in lower_simd_levels().into_iter().chain([Level::new()]) {
                dispatch!(level, simd => texture.shade(simd, 0, 0, [true; 2], &mut run));
                prop_assert_eq!(run, wanted);
            }
        }
    }
}
