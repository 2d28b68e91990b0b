//! The texels under eight pixels at once, averaged. It gives the bytes that [`Texture`] gives one by one.
//!
//! Each pixel reads a square window that lies within the picture, so a row of it is one load. At the
//! border the window stays put, and its outermost texels get the shares of those that are missing.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x16, u16x16, u32x4, u32x8};

use super::texture::{Axis, Texture};
use crate::scene::{SPARE_TEXELS, Texel};

pub(super) const PIXELS: usize = 8;
/// The texels in one load.
const LOAD: usize = 4;
const _: () = assert!(LOAD <= 2 + SPARE_TEXELS);

/// For the pixels from `(x, y)` on. The picture must have `TAPS` texels each way.
#[inline(always)]
pub(super) fn average<S: Simd, const TAPS: usize>(
    simd: S,
    texture: &Texture,
    x: usize,
    y: usize,
) -> u32x8<S> {
    let (texels, stride) = texture.picture.texels();
    let (left, across) = window::<S, TAPS>(simd, &texture.across, x, y);
    let (top, down) = window::<S, TAPS>(simd, &texture.down, x, y);
    let reach = texels.len() - (TAPS - 1) * stride;
    // No corner is past this, but only so does the compiler know that the loads need no checks.
    let last = reach.checked_sub(LOAD).expect("a picture is as large as a window");
    let corners =
        (top * stride as i32 + left).cast_unsigned().to_array().map(|at| last.min(at as usize));
    let half = u16x16::splat(simd, 128);
    let (mut red_blue, mut green_alpha) = (half, half);
    for (row, row_share) in down.into_iter().enumerate() {
        let (mut even, mut odd) = (half, half);
        for (column, share) in
            columns(simd, &texels[row * stride..][..reach], &corners).into_iter().zip(across)
        {
            even += (column & 0xff) * share;
            odd += (column >> 8) * share;
        }
        red_blue += (even >> 8) * row_share;
        green_alpha += (odd >> 8) * row_share;
    }
    let red_blue: u32x8<S> = (red_blue >> 8).bitcast();
    let green_alpha: u32x8<S> = (green_alpha & 0xff00).bitcast();
    ((red_blue << 16) | (red_blue >> 16) | green_alpha) ^ 0xff00_0000
}

/// Where each pixel's window starts along an axis, and the shares of 256 that its texels have.
#[inline(always)]
fn window<S: Simd, const TAPS: usize>(
    simd: S,
    axis: &Axis,
    x: usize,
    y: usize,
) -> (i32x8<S>, [u16x16<S>; TAPS]) {
    // In 256ths of a texel. The bits below those are summed apart, as a lane cannot hold all.
    let (start, steps) = (axis.start_at(x, y), i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]));
    let (coarse, fine) = (|at: i64| (at >> 24) as i32, |at: i64| at as i32 & 0xff_ffff);
    let carried = (steps * fine(axis.per_column) + fine(start)) >> 24;
    let start = steps * coarse(axis.per_column) + coarse(start) + carried;
    let first = (start >> 8).max(0).min(axis.last + 1 - TAPS as i32);
    let mut shares = [u16x16::splat(simd, 256); TAPS];
    for tap in 1..TAPS {
        let before = (((((first + tap as i32) << 8) - start) * axis.share) >> 8).max(0).min(256);
        let before: u16x16<S> = (before | (before << 16)).bitcast();
        shares[tap] -= before;
        shares[tap - 1] -= shares[tap];
    }
    (first, shares)
}

/// The first, second and third texel from each corner on.
#[inline(always)]
fn columns<S: Simd>(simd: S, texels: &[Texel], corners: &[usize; PIXELS]) -> [u16x16<S>; 3] {
    let mut loads = [u32x4::splat(simd, 0); PIXELS];
    for (load, &at) in loads.iter_mut().zip(corners) {
        *load = u8x16::from_slice(simd, texels[at..at + LOAD].as_flattened()).bitcast();
    }
    let [a, b, c, d, e, f, g, h] = loads;
    let (low, high) = (transposed([a, b, c, d]), transposed([e, f, g, h]));
    [
        low[0].combine(high[0]).bitcast(),
        low[1].combine(high[1]).bitcast(),
        low[2].combine(high[2]).bitcast(),
    ]
}

#[inline(always)]
fn transposed<S: Simd>([a, b, c, d]: [u32x4<S>; 4]) -> [u32x4<S>; 3] {
    let (early, late) = (a.interleave(c), b.interleave(d));
    [early.0.zip_low(late.0), early.0.zip_high(late.0), early.1.zip_low(late.1)]
}
