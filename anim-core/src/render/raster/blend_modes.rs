//! The blend modes of the W3C's Compositing and Blending, on runs of pixels.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u32x16};

use crate::scene::Blend;

type Rgb<S> = [f32x16<S>; 3];

/// Divisors are kept above it. SIMD levels differ in what they make of a NaN.
const TINY: f32 = 1e-6;

/// `opacity` is from 0 to 1 for each pixel of `above`.
#[inline(always)]
pub(super) fn blend<S: Simd>(
    simd: S,
    mode: Blend,
    above: &[u32],
    below: &mut [u32],
    opacity: f32x16<S>,
) {
    let (source, source_alpha) = unpack(u32x16::from_slice(simd, above));
    if (source_alpha * opacity).simd_eq(0.0).all_true() {
        return;
    }
    let (backdrop, alpha) = unpack(u32x16::from_slice(simd, below));
    let (one, cover) = (f32x16::splat(simd, 1.0), source_alpha * opacity);
    let (mut color, mut new_alpha) = (backdrop, alpha + cover);
    if mode == Blend::Add {
        for channel in 0..3 {
            color[channel] += source[channel] * opacity;
        }
    } else {
        let mixed = mix(mode, straight(backdrop, alpha), straight(source, source_alpha), one);
        for channel in 0..3 {
            color[channel] = source[channel] * opacity * (one - alpha)
                + backdrop[channel] * (one - cover)
                + mixed[channel] * (cover * alpha);
        }
        new_alpha -= cover * alpha;
    }
    let new_alpha = new_alpha.min(1.0);
    let [r, g, b] = color;
    let pixels = (byte(new_alpha) ^ 0xff) << 24
        | byte(r.min(new_alpha)) << 16
        | byte(g.min(new_alpha)) << 8
        | byte(b.min(new_alpha));
    pixels.store_slice(below);
}

#[inline(always)]
fn byte<S: Simd>(share: f32x16<S>) -> u32x16<S> {
    (share.max(0.0) * 255.0 + 0.5).to_int::<i32x16<S>>().bitcast()
}

#[inline(always)]
fn share<S: Simd>(bytes: u32x16<S>) -> f32x16<S> {
    (bytes & 0xff).bitcast::<i32x16<S>>().to_float::<f32x16<S>>() / 255.0
}

/// The premultiplied colour and the alpha, from 0 to 1.
#[inline(always)]
pub(super) fn unpack<S: Simd>(pixels: u32x16<S>) -> (Rgb<S>, f32x16<S>) {
    ([share(pixels >> 16), share(pixels >> 8), share(pixels)], share((pixels >> 24) ^ 0xff))
}

#[inline(always)]
fn straight<S: Simd>([r, g, b]: Rgb<S>, alpha: f32x16<S>) -> Rgb<S> {
    let alpha = alpha.max(TINY);
    [(r / alpha).min(1.0), (g / alpha).min(1.0), (b / alpha).min(1.0)]
}

#[inline(always)]
fn mix<S: Simd>(mode: Blend, mut backdrop: Rgb<S>, source: Rgb<S>, one: f32x16<S>) -> Rgb<S> {
    let (color, lightness) = match mode {
        Blend::Hue => (with_saturation(source, saturation(backdrop)), luminosity(backdrop)),
        Blend::Saturation => (with_saturation(backdrop, saturation(source)), luminosity(backdrop)),
        Blend::Color => (source, luminosity(backdrop)),
        Blend::Luminosity => (backdrop, luminosity(source)),
        _ => {
            for (own, source) in backdrop.iter_mut().zip(source) {
                *own = mix_channel(mode, *own, source, one);
            }
            return backdrop;
        }
    };
    with_luminosity(color, lightness, one)
}

#[inline(always)]
fn mix_channel<S: Simd>(
    mode: Blend,
    back: f32x16<S>,
    source: f32x16<S>,
    one: f32x16<S>,
) -> f32x16<S> {
    match mode {
        Blend::Multiply => back * source,
        Blend::Screen => back + source - back * source,
        Blend::Overlay => hard_light(source, back, one),
        Blend::Darken => back.min(source),
        Blend::Lighten => back.max(source),
        Blend::ColorDodge => (back / (one - source).max(TINY)).min(1.0),
        Blend::ColorBurn => one - ((one - back) / source.max(TINY)).min(1.0),
        Blend::HardLight => hard_light(back, source, one),
        Blend::SoftLight => {
            let lifted =
                back.simd_le(0.25).select(((back * 16.0 - 12.0) * back + 4.0) * back, back.sqrt());
            back + (source * 2.0 - 1.0)
                * source.simd_le(0.5).select(back * (one - back), lifted - back)
        }
        Blend::Difference => (back - source).abs(),
        Blend::Exclusion => back + source - back * source * 2.0,
        Blend::Normal
        | Blend::Add
        | Blend::Hue
        | Blend::Saturation
        | Blend::Color
        | Blend::Luminosity => source,
    }
}

#[inline(always)]
fn hard_light<S: Simd>(back: f32x16<S>, source: f32x16<S>, one: f32x16<S>) -> f32x16<S> {
    source.simd_le(0.5).select(back * source * 2.0, one - (one - back) * (one - source) * 2.0)
}

#[inline(always)]
fn luminosity<S: Simd>([r, g, b]: Rgb<S>) -> f32x16<S> {
    r * 0.3 + g * 0.59 + b * 0.11
}

#[inline(always)]
fn saturation<S: Simd>([r, g, b]: Rgb<S>) -> f32x16<S> {
    r.max(g).max(b) - r.min(g).min(b)
}

#[inline(always)]
fn with_saturation<S: Simd>(color @ [r, g, b]: Rgb<S>, wanted: f32x16<S>) -> Rgb<S> {
    let (least, factor) = (r.min(g).min(b), wanted / saturation(color).max(TINY));
    [(r - least) * factor, (g - least) * factor, (b - least) * factor]
}

/// Where that would take a channel out of range, the colour gives up saturation.
#[inline(always)]
fn with_luminosity<S: Simd>(
    color @ [r, g, b]: Rgb<S>,
    wanted: f32x16<S>,
    one: f32x16<S>,
) -> Rgb<S> {
    let own = luminosity(color);
    let [r, g, b] = [r - own, g - own, b - own];
    let room_below = wanted / (-r.min(g).min(b)).max(TINY);
    let room_above = (one - wanted) / r.max(g).max(b).max(TINY);
    let kept = room_below.min(room_above).min(1.0);
    [wanted + r * kept, wanted + g * kept, wanted + b * kept]
}
