//! How two pictures differ.

use std::fmt;

use image::{Pixel, Rgba, RgbaImage, imageops};

const GAP: u32 = 8;
const MAT: Rgba<u8> = Rgba([96, 96, 96, 255]);
const DIFFERS: Rgba<u8> = Rgba([255, 0, 255, 255]);

pub(super) struct Difference<'a> {
    expected: &'a RgbaImage,
    actual: &'a RgbaImage,
}

impl<'a> Difference<'a> {
    pub fn between(expected: &'a RgbaImage, actual: &'a RgbaImage) -> Option<Self> {
        let difference = Self { expected, actual };
        let same_size = expected.dimensions() == actual.dimensions();
        (!same_size || difference.distances().next().is_some()).then_some(difference)
    }

    /// From left to right: expected, a pale copy with the pixels that differ in magenta, actual.
    pub fn picture(&self) -> RgbaImage {
        let Self { expected, actual } = *self;
        let (width, height) =
            (expected.width().max(actual.width()), expected.height().max(actual.height()));
        let marked = RgbaImage::from_fn(width, height, |x, y| {
            match (expected.get_pixel_checked(x, y), actual.get_pixel_checked(x, y)) {
                (Some(expected), Some(actual)) if distance(expected, actual) == 0 => {
                    let pale = 192 + actual.to_luma()[0] / 4;
                    Rgba([pale, pale, pale, u8::MAX])
                }
                _ => DIFFERS,
            }
        });
        let mut picture = RgbaImage::from_pixel(3 * width + 2 * GAP, height, MAT);
        for (place, panel) in (0..).zip([expected, &marked, actual]) {
            imageops::replace(&mut picture, panel, place * i64::from(width + GAP), 0);
        }
        picture
    }

    /// Of the pixels that differ.
    fn distances(&self) -> impl Iterator<Item = u8> {
        let pairs = self.expected.pixels().zip(self.actual.pixels());
        pairs.map(|(expected, actual)| distance(expected, actual)).filter(|&distance| distance > 0)
    }
}

/// The most that a channel differs. PNG optimisers recolour what is fully transparent.
fn distance(Rgba(one): &Rgba<u8>, Rgba(other): &Rgba<u8>) -> u8 {
    if one[3] == 0 && other[3] == 0 {
        return 0;
    }
    one.iter().zip(other).map(|(one, other)| one.abs_diff(*other)).fold(0, u8::max)
}

impl fmt::Display for Difference<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [expected, actual] = [self.expected, self.actual]
            .map(|image| format!("{}×{}", image.width(), image.height()));
        if expected != actual {
            return write!(f, "it is {actual}, but the reference is {expected}");
        }
        let (count, most) = (self.distances().count(), self.distances().fold(0, u8::max));
        let pixels = self.actual.pixels().len();
        write!(f, "{count} of {pixels} pixels differ from the reference, by up to {most} of 255")
    }
}
