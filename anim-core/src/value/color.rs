use std::fmt;
use std::str::FromStr;

use crate::Error;

/// An sRGB colour with straight (not premultiplied) alpha, 8 bits a channel.
///
/// Make one with [`hex`], [`rgb`], [`rgba`] or [`hsl`], or take one from [`colors`](crate::colors).
/// It displays as `#rrggbbaa`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 0 is transparent and 255 opaque.
    pub a: u8,
}

impl Color {
    /// A colour from its four channels.
    pub const fn new(r: u8, g: u8, b: u8, a: u8) -> Self {
        Self { r, g, b, a }
    }

    /// The same colour with an alpha from 0 to 1.
    pub fn with_alpha(self, alpha: f64) -> Self {
        Self { a: channel(alpha * 255.0), ..self }
    }

    pub(crate) fn is_dark(self) -> bool {
        let luma =
            0.299 * f64::from(self.r) + 0.587 * f64::from(self.g) + 0.114 * f64::from(self.b);
        self.a >= 128 && luma < 110.0
    }
}

pub(super) fn channel(value: f64) -> u8 {
    (value + 0.5) as u8
}

/// An opaque colour from channels of 0 to 255.
pub fn rgb(red: f64, green: f64, blue: f64) -> Color {
    rgba(red, green, blue, 1.0)
}

/// A colour from channels of 0 to 255 and an alpha of 0 to 1, as in CSS.
pub fn rgba(red: f64, green: f64, blue: f64, alpha: f64) -> Color {
    Color::new(channel(red), channel(green), channel(blue), channel(alpha * 255.0))
}

/// An opaque colour from a hue in degrees, and a saturation and a lightness of 0 to 1.
pub fn hsl(hue: f64, saturation: f64, lightness: f64) -> Color {
    let lightness = lightness.clamp(0.0, 1.0);
    let swing = saturation.clamp(0.0, 1.0) * lightness.min(1.0 - lightness);
    let primary = |primary_hue: f64| {
        let degrees_away = ((hue - primary_hue + 180.0).rem_euclid(360.0) - 180.0).abs();
        255.0 * (lightness + swing * ((90.0 - degrees_away) / 30.0).clamp(-1.0, 1.0))
    };
    rgb(primary(0.0), primary(120.0), primary(240.0))
}

/// The colour written as `#rgb`, `#rgba`, `#rrggbb` or `#rrggbbaa`. The `#` is optional.
///
/// # Panics
///
/// On any other text. In an animation a bad literal is a compile error, and other bad text is an
/// [`Error`]. To check text yourself, use `text.parse::<Color>()`.
#[track_caller]
pub const fn hex(text: &str) -> Color {
    match parse_hex(text) {
        Some(color) => color,
        None => panic!("`hex` takes 3, 4, 6 or 8 hexadecimal digits, as in \"#ff8800\""),
    }
}

const fn parse_hex(text: &str) -> Option<Color> {
    let digits = match text.as_bytes() {
        [b'#', digits @ ..] => digits,
        digits => digits,
    };
    let width = match digits.len() {
        3 | 4 => 1,
        6 | 8 => 2,
        _ => return None,
    };
    let mut channels = [255; 4];
    let mut index = 0;
    while index * width < digits.len() {
        let high = (digits[index * width] as char).to_digit(16);
        let low = (digits[index * width + width - 1] as char).to_digit(16);
        let (Some(high), Some(low)) = (high, low) else { return None };
        channels[index] = (high * 16 + low) as u8;
        index += 1;
    }
    Some(Color::new(channels[0], channels[1], channels[2], channels[3]))
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        parse_hex(text)
            .ok_or_else(|| Error::program(format!("{text:?} is not a colour like \"#ff8800\"")))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}{:02x}", self.r, self.g, self.b, self.a)
    }
}

impl fmt::Debug for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
