//! The colour of an image at each pixel.

use super::LANES;
use crate::scene::{Picture, Sprite, Texel};
use crate::value::{Transform, Vec2};

#[derive(PartialEq)]
pub(in crate::render) struct Texture {
    picture: Picture,
    /// From the frame to the image's box, with its top left corner at the origin.
    to_box: Transform,
    texels_per_unit: Vec2,
    /// The sides of the box of texels that a pixel is the mean of, from 1 to 2. `None` for the
    /// nearest texel alone.
    footprint: Option<Vec2>,
}

impl Texture {
    /// `place` is that of the image's centre.
    pub fn new(sprite: &Sprite, place: Transform) -> Option<Self> {
        let (mut picture, size) = (sprite.picture()?, sprite.size());
        let to_box = place.after(Transform::new(size / -2.0, 0.0, 1.0)).inverse()?;
        let density = |picture: &Picture| {
            Vec2::new(picture.width() as f64 / size.x, picture.height() as f64 / size.y)
        };
        let footprint = sprite.smooth.then(|| {
            let texels = density(&picture) * to_box.scale();
            picture =
                picture.halved([texels.x, texels.y].map(|count| (count as u32).max(1).ilog2()));
            (density(&picture) * to_box.scale()).max(Vec2::new(1.0, 1.0)).min(Vec2::new(2.0, 2.0))
        });
        Some(Self { texels_per_unit: density(&picture), picture, to_box, footprint })
    }

    pub(super) fn shade(&self, x: usize, y: usize, run: &mut [u32; LANES]) {
        let row_start = self.to_box.point(Vec2::new(0.5, y as f64 + 0.5));
        let places = (x as i32..).map(|x| {
            let at = row_start + self.to_box.x_axis * f64::from(x);
            Vec2::new(at.x * self.texels_per_unit.x, at.y * self.texels_per_unit.y)
        });
        let pixels = run.iter_mut().zip(places);
        match self.footprint {
            None => pixels.for_each(|(pixel, at)| *pixel = to_pixel(self.nearest(at))),
            // A turn alone makes the footprint differ from 1 by rounding.
            Some(sides) if sides.x.max(sides.y) < 1.001 => {
                pixels.for_each(|(pixel, at)| {
                    *pixel = to_pixel(self.mean::<2>(at, Vec2::new(1.0, 1.0)))
                });
            }
            Some(sides) => {
                pixels.for_each(|(pixel, at)| *pixel = to_pixel(self.mean::<3>(at, sides)))
            }
        }
    }

    #[inline(always)]
    fn nearest(&self, at: Vec2) -> Texel {
        let row = self.picture.row((at.y as u32 as usize).min(self.picture.height() - 1));
        row[(at.x as u32 as usize).min(row.len() - 1)]
    }

    #[inline(always)]
    fn mean<const TAPS: usize>(&self, at: Vec2, sides: Vec2) -> Texel {
        const LOW_BYTES: u64 = 0x00ff_00ff_00ff_00ff;
        // The four channels of a texel lie 16 bits apart, so one product scales them all.
        let widen = |texel: Texel| {
            let texel = u64::from(u32::from_le_bytes(texel));
            (texel | texel << 24) & LOW_BYTES
        };
        let settle = |sum: u64| ((sum + 0x0080_0080_0080_0080) >> 8) & LOW_BYTES;
        let across = taps::<TAPS>(at.x, sides.x, self.picture.width());
        let mut total = 0;
        for (row, share) in taps::<TAPS>(at.y, sides.y, self.picture.height()) {
            let row = self.picture.row(row);
            total += settle(across.iter().map(|&(x, share)| widen(row[x]) * share).sum()) * share;
        }
        let mean = settle(total);
        ((mean | mean >> 24) as u32).to_le_bytes()
    }
}

/// The texels under a stretch `side` long about `middle`, and their shares of 256. Past its border
/// a picture repeats its outermost texels, so the neighbours in a sheet never show.
#[inline(always)]
fn taps<const TAPS: usize>(middle: f64, side: f64, count: usize) -> [(usize, u64); TAPS] {
    // In 256ths of a texel, shifted by two texels to stay above zero.
    let start = ((middle - side / 2.0) * 256.0 + 512.5) as u32;
    let (first, within) = ((start >> 8) as usize, start & 0xff);
    let per_side = (65_536.0 / side) as u32;
    let mut given = 0;
    std::array::from_fn(|tap| {
        let reached = (((tap as u32 + 1) * 256 - within) * per_side) >> 16;
        let reached = if tap + 1 == TAPS { 256 } else { reached.min(256) };
        let share = reached - std::mem::replace(&mut given, reached);
        ((first + tap).saturating_sub(2).min(count - 1), u64::from(share))
    })
}

#[inline(always)]
fn to_pixel([r, g, b, a]: Texel) -> u32 {
    u32::from_be_bytes([!a, r, g, b])
}
