//! Putting colour on runs of [`LANES`] pixels.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16, u8x64, u16x32, u32x16};

use super::{LANES, Shader};

/// Runs SIMD code in a function of its own. Unoptimised, every vector that is inlined takes its own
/// stack space, and all the kernels together would take most of a thread's.
macro_rules! out_of_line {
    ($simd:expr, $work:expr) => {
        $simd.vectorize(
            #[inline(always)]
            || $work,
        )
    };
}
pub(super) use out_of_line;

/// The weight at which new colour replaces the old.
pub(super) const FULL: f32 = 256.0;

/// A weight from 0 to [`FULL`] for each pixel, in both halves of its lane.
#[derive(Clone, Copy)]
pub(super) struct Weights<S: Simd>(u16x32<S>);

impl<S: Simd> Weights<S> {
    #[inline(always)]
    pub fn rounded(weights: f32x16<S>) -> Self {
        Self::truncated(weights + 0.5)
    }

    #[inline(always)]
    pub fn truncated(weights: f32x16<S>) -> Self {
        Self::whole(weights.to_int::<i32x16<S>>().bitcast())
    }

    #[inline(always)]
    fn whole(weights: u32x16<S>) -> Self {
        Self((weights | (weights << 16)).bitcast())
    }
}

/// The channels of pixels, widened to 16 bits.
#[derive(Clone, Copy)]
struct Channels<S: Simd> {
    blue_red: u16x32<S>,
    green_transparency: u16x32<S>,
}

impl<S: Simd> Channels<S> {
    #[inline(always)]
    fn of(pixels: u32x16<S>) -> Self {
        let pairs: u16x32<S> = pixels.bitcast();
        Self { blue_red: pairs & 0xff, green_transparency: pairs >> 8 }
    }

    #[inline(always)]
    fn lerp(self, other: Self, Weights(weights): Weights<S>) -> u32x16<S> {
        let kept = u16x32::splat(weights.token(), FULL as u16) - weights;
        let low = self.blue_red * kept + (other.blue_red * weights + 128);
        let high = self.green_transparency * kept + (other.green_transparency * weights + 128);
        ((low >> 8) | (high & 0xff00)).bitcast()
    }
}

/// Composites premultiplied pixels over others.
#[inline(always)]
pub(super) fn composite<S: Simd>(simd: S, above: &[u32], below: &mut [u32], weights: Weights<S>) {
    let above = u32x16::from_slice(simd, above);
    let old = Channels::of(u32x16::from_slice(simd, below));
    let transparency = above >> 24;
    let nothing = Channels::of(u32x16::splat(simd, 0));
    let through = nothing.lerp(old, Weights::whole(transparency + (transparency >> 7)));
    let color: u8x64<S> = (above & 0x00ff_ffff).bitcast();
    let over = color.saturating_add(through.bitcast::<u8x64<S>>());
    old.lerp(Channels::of(over.bitcast()), weights).store_slice(below);
}

/// What a primitive is painted with.
pub(super) trait Source<S: Simd>: Copy {
    /// Paints the run that starts at `(x, y)`.
    fn paint(self, simd: S, run: &mut [u32], x: usize, y: usize, weights: Weights<S>);
}

#[derive(Clone, Copy)]
pub(super) struct Solid<S: Simd>(Channels<S>);

impl<S: Simd> Solid<S> {
    #[inline(always)]
    pub fn new(simd: S, rgb: u32) -> Self {
        Self(Channels::of(u32x16::splat(simd, rgb)))
    }
}

impl<S: Simd> Source<S> for Solid<S> {
    #[inline(always)]
    fn paint(self, simd: S, run: &mut [u32], _: usize, _: usize, weights: Weights<S>) {
        Channels::of(u32x16::from_slice(simd, run)).lerp(self.0, weights).store_slice(run);
    }
}

impl<S: Simd> Source<S> for &Shader {
    #[inline(always)]
    fn paint(self, simd: S, run: &mut [u32], x: usize, y: usize, weights: Weights<S>) {
        out_of_line!(simd, {
            let (left, right) = weights.0.split();
            let wanted = [left.simd_eq(0).any_false(), right.simd_eq(0).any_false()];
            if wanted != [false; 2] {
                let mut colors = [0; LANES];
                match self {
                    Shader::Gradient(gradient) => gradient.shade(x, y, &mut colors),
                    Shader::Texture(texture) => texture.shade(simd, x, y, wanted, &mut colors),
                }
                composite(simd, &colors, run, weights);
            }
        });
    }
}

/// 0, 1, 2 and so on, added to the first pixel's column.
#[inline(always)]
pub(super) fn columns_from<S: Simd>(simd: S, x: usize) -> f32x16<S> {
    const STEPS: [f32; LANES] =
        [0., 1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15.];
    f32x16::load_array(simd, STEPS) + x as i32 as f32
}

/// `value` in the lanes of the run at `x` that come before column `end`, and 0 in the rest.
#[inline(always)]
pub(super) fn until<S: Simd>(simd: S, value: f32, x: usize, end: usize) -> f32x16<S> {
    let within = columns_from(simd, x).simd_lt(end as i32 as f32);
    within.select(f32x16::splat(simd, value), f32x16::splat(simd, 0.0))
}
