//! A pixel is `0xTTRRGGBB`: premultiplied colour under its transparency, which is 255 less its
//! alpha. An opaque picture is therefore `0RGB` as it is drawn.

use crate::value::Color;

pub const CLEAR: u32 = 0xff00_0000;

/// The colour as if it were opaque.
#[inline]
pub fn rgb(color: Color) -> u32 {
    u32::from_be_bytes([0, color.r, color.g, color.b])
}

pub fn from_color(color: Color) -> u32 {
    let faded = |channel: u8| ((u32::from(channel) * u32::from(color.a) + 127) / 255) as u8;
    u32::from_be_bytes([!color.a, faded(color.r), faded(color.g), faded(color.b)])
}

#[inline]
pub fn to_color(pixel: u32) -> Color {
    let [transparency, r, g, b] = pixel.to_be_bytes();
    if transparency == 0 {
        return Color::new(r, g, b, u8::MAX);
    }
    let alpha = u32::from(!transparency);
    let straight = |channel: u8| {
        (u32::from(channel) * 255 + alpha / 2).checked_div(alpha).unwrap_or(0).min(255) as u8
    };
    Color::new(straight(r), straight(g), straight(b), !transparency)
}

#[inline]
pub fn over_white(pixel: u32) -> u32 {
    let [white, r, g, b] = pixel.to_be_bytes();
    u32::from_be_bytes([
        0,
        r.saturating_add(white),
        g.saturating_add(white),
        b.saturating_add(white),
    ])
}

#[inline]
pub fn tinted(pixel: u32, [red, green, blue]: [u8; 3]) -> u32 {
    let channel =
        |shift: u32, by: u8| (((pixel >> shift & 0xff) * u32::from(by) + 127) / 255) << shift;
    pixel & CLEAR | channel(16, red) | channel(8, green) | channel(0, blue)
}
