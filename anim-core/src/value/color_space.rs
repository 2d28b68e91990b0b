//! Colour blending. Oklch is the polar form of Björn Ottosson's Oklab space.

use std::cell::OnceCell;
use std::f64::consts::{PI, TAU};
use std::sync::LazyLock;

use super::color::channel;
use super::{Color, Lerp, Vec2};

/// A hue counts in full from this chroma on, or from a third of the other end's.
const VIVID: f64 = 0.08;

#[derive(Clone, Copy, Debug)]
struct Oklch {
    lightness: f64,
    chroma: f64,
    hue: f64,
}

/// The way from one colour to another. `canvas { color_space: … }` sets it for a whole animation.
///
/// ```
/// use anim_core::prelude::*;
/// assert_eq!(ColorSpace::Srgb.mix(BLACK, WHITE, 0.5), hex("#808080"));
/// assert_eq!(ColorSpace::LinearRgb.mix(BLACK, WHITE, 0.5), hex("#bcbcbc"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ColorSpace {
    /// Round the hue circle, which keeps the middle as light and as colourful as the ends.
    Oklch,
    /// In steps that look even, and through grey between opposite hues.
    Oklab,
    /// Channel by channel, as SVG and most programs do.
    Srgb,
    /// As light mixes.
    LinearRgb,
}

impl ColorSpace {
    /// The colour `t` of the way from `from` (0) to `to` (1).
    pub fn mix(self, from: Color, to: Color, t: f64) -> Color {
        ColorBlend::new(self, from, to).at(t)
    }

    fn coordinates(self, color: Color) -> [f64; 3] {
        match self {
            Self::Oklch => {
                let Oklch { lightness, chroma, hue } = color.into();
                [lightness, chroma, hue]
            }
            Self::Oklab => oklab(color),
            Self::Srgb => [color.r, color.g, color.b].map(f64::from),
            Self::LinearRgb => light(color),
        }
    }
}

/// The colours between two. The ends are converted once, when they are first needed.
pub(super) struct ColorBlend {
    space: ColorSpace,
    ends: [Color; 2],
    coordinates: OnceCell<[[f64; 3]; 2]>,
}

impl ColorBlend {
    pub fn new(space: ColorSpace, from: Color, to: Color) -> Self {
        Self { space, ends: [from, to], coordinates: OnceCell::new() }
    }

    pub fn at(&self, t: f64) -> Color {
        let Self { space, ends: ends @ [from, to], .. } = *self;
        if t <= 0.0 || from == to {
            return from;
        }
        if t >= 1.0 {
            return to;
        }
        let alpha = f64::from(from.a).lerp(&f64::from(to.a), t);
        // Each end counts by its alpha, so fading from `TRANSPARENT` does not start at black.
        let t = if alpha > 0.0 { f64::from(to.a) * t / alpha } else { t };
        let [from, to] = *self.coordinates.get_or_init(|| ends.map(|end| space.coordinates(end)));
        let straight = || std::array::from_fn(|axis| from[axis].lerp(&to[axis], t));
        let polar = |[lightness, chroma, hue]: [f64; 3]| Oklch { lightness, chroma, hue };
        let [r, g, b] = match space {
            ColorSpace::Oklch => polar(from).toward(polar(to), t).linear_rgb().map(encode),
            ColorSpace::Oklab => light_of_oklab(straight()).map(encode),
            ColorSpace::Srgb => straight().map(channel),
            ColorSpace::LinearRgb => straight().map(encode),
        };
        Color::new(r, g, b, channel(alpha))
    }
}

fn product(matrix: [[f64; 3]; 3], vector: [f64; 3]) -> [f64; 3] {
    matrix.map(|row| row[0] * vector[0] + row[1] * vector[1] + row[2] * vector[2])
}

fn decode(encoded: f64) -> f64 {
    if encoded <= 0.04045 { encoded / 12.92 } else { libm::pow((encoded + 0.055) / 1.055, 2.4) }
}

/// Linear light at every half step of an 8-bit channel.
static LIGHT: LazyLock<[f64; 511]> =
    LazyLock::new(|| std::array::from_fn(|half| decode(half as f64 / 510.0)));

fn encode(light: f64) -> u8 {
    (LIGHT.partition_point(|&step| step <= light) / 2) as u8
}

fn light(color: Color) -> [f64; 3] {
    [color.r, color.g, color.b].map(|channel| LIGHT[2 * usize::from(channel)])
}

fn oklab(color: Color) -> [f64; 3] {
    let cones = product(
        [
            [0.4122214708, 0.5363325363, 0.0514459929],
            [0.2119034982, 0.6806995451, 0.1073969566],
            [0.0883024619, 0.2817188376, 0.6299787005],
        ],
        light(color),
    );
    product(
        [
            [0.2104542553, 0.7936177850, -0.0040720468],
            [1.9779984951, -2.4285922050, 0.4505937099],
            [0.0259040371, 0.7827717662, -0.8086757660],
        ],
        cones.map(libm::cbrt),
    )
}

fn light_of_oklab(oklab: [f64; 3]) -> [f64; 3] {
    let roots = product(
        [
            [1.0, 0.3963377774, 0.2158037573],
            [1.0, -0.1055613458, -0.0638541728],
            [1.0, -0.0894841775, -1.2914855480],
        ],
        oklab,
    );
    product(
        [
            [4.0767416621, -3.3077115913, 0.2309699292],
            [-1.2684380046, 2.6097574011, -0.3413193965],
            [-0.0041960863, -0.7034186147, 1.7076147010],
        ],
        roots.map(|root| root * root * root),
    )
}

impl From<Color> for Oklch {
    fn from(color: Color) -> Self {
        let [lightness, a, b] = oklab(color);
        let tint = Vec2::new(a, b);
        Self { lightness, chroma: tint.length(), hue: tint.angle() }
    }
}

impl Oklch {
    fn toward(self, end: Self, t: f64) -> Self {
        let (own_weight, end_weight) = (self.hue_weight(end) * (1.0 - t), end.hue_weight(self) * t);
        let hue_t = if end_weight > 0.0 { end_weight / (own_weight + end_weight) } else { 0.0 };
        let turn = (end.hue - self.hue + PI).rem_euclid(TAU) - PI;
        Self {
            lightness: self.lightness + (end.lightness - self.lightness) * t,
            chroma: self.chroma + (end.chroma - self.chroma) * t,
            hue: self.hue + turn * hue_t,
        }
    }

    /// Squared, because a colour that looks black, such as `#000001`, still has a chroma of 0.02.
    fn hue_weight(self, other: Self) -> f64 {
        let full = VIVID.min(other.chroma / 3.0);
        if self.chroma >= full { 1.0 } else { (self.chroma / full) * (self.chroma / full) }
    }

    fn linear_rgb(self) -> [f64; 3] {
        let tint = Vec2::new(self.chroma, 0.0).rotate(self.hue);
        light_of_oklab([self.lightness, tint.x, tint.y])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::value::colors::RED;

    #[test]
    fn red_has_the_coordinates_that_css_color_4_gives() {
        let red = Oklch::from(RED);
        assert!((red.lightness - 0.62796).abs() < 1e-4);
        assert!((red.chroma - 0.25768).abs() < 1e-4);
        assert!((red.hue.to_degrees() - 29.234).abs() < 1e-2);
    }

    #[test]
    fn colours_survive_the_round_trip() {
        for n in (0..1u32 << 24).step_by(4099) {
            let [r, g, b, _] = n.to_le_bytes();
            assert_eq!(Oklch::from(Color::new(r, g, b, 255)).linear_rgb().map(encode), [r, g, b]);
        }
    }
}
