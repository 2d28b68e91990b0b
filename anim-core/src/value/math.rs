//! Maths that gives the same bits on every platform, which the methods of `f64` do not promise.

use super::{Color, ColorSpace, Vec2};

pub use std::f64::consts::{PI, TAU};

macro_rules! functions {
    ($($(#[$doc:meta])* $name:ident($($argument:ident),+) = $function:path;)*) => {
        $(
            $(#[$doc])*
            pub fn $name($($argument: f64),+) -> f64 {
                $function($($argument),+)
            }
        )*
    };
}

// Those of `f64` have one exact answer, and unlike `libm` are optimised in users' debug builds.
functions! {
    /// The sine of an angle in radians.
    sin(angle) = libm::sin;
    /// The cosine of an angle in radians.
    cos(angle) = libm::cos;
    /// The tangent of an angle in radians.
    tan(angle) = libm::tan;
    /// The angle from -π/2 to π/2 whose sine is `x`.
    asin(x) = libm::asin;
    /// The angle from 0 to π whose cosine is `x`.
    acos(x) = libm::acos;
    /// The direction of `(x, y)` in radians. Note that `y` comes first.
    atan2(y, x) = libm::atan2;
    /// The square root.
    sqrt(x) = f64::sqrt;
    /// The number without its sign.
    abs(x) = f64::abs;
    /// The nearest whole number that is not greater.
    floor(x) = f64::floor;
    /// The nearest whole number that is not less.
    ceil(x) = f64::ceil;
    /// The nearest whole number; halves go away from zero.
    round(x) = f64::round;
    /// The smaller of two numbers.
    min(a, b) = libm::fmin;
    /// The greater of two numbers.
    max(a, b) = libm::fmax;
    /// `base` raised to `exponent`.
    pow(base, exponent) = libm::pow;
    /// *e* raised to `x`.
    exp(x) = libm::exp;
    /// The natural logarithm.
    ln(x) = libm::log;
    /// The logarithm to base 2.
    log2(x) = libm::log2;
    /// The logarithm to base 10.
    log10(x) = libm::log10;
}

/// -1 below zero, 1 above it, and 0 for zero.
pub fn sign(x: f64) -> f64 {
    if x == 0.0 { 0.0 } else { x.signum() }
}

/// The number that lies between `to_lo` and `to_hi` as `x` does between `from_lo` and `from_hi`, or
/// as far outside. If those two are equal it is `to_lo`.
pub fn remap(x: f64, from_lo: f64, from_hi: f64, to_lo: f64, to_hi: f64) -> f64 {
    if from_lo == from_hi {
        return to_lo;
    }
    lerp(to_lo, to_hi, (x - from_lo) / (from_hi - from_lo))
}

/// `x`, kept from `low` to `high`. If the two cross, `high` wins.
pub fn clamp(x: f64, low: f64, high: f64) -> f64 {
    if x.is_nan() { x } else { x.max(low).min(high) }
}

/// The distance between two points.
pub fn distance(a: Vec2, b: Vec2) -> f64 {
    (a - b).length()
}

/// The number, vector or colour that is `t` of the way from `from` (0) to `to` (1).
pub fn lerp<T: Lerp>(from: T, to: T, t: f64) -> T {
    from.lerp(&to, t)
}

/// A value that has others between any two. Colours blend in Oklch, so the middle is never muddy.
pub trait Lerp {
    /// The value `t` of the way to `to`: exactly `self` at 0 and exactly `to` at 1.
    fn lerp(&self, to: &Self, t: f64) -> Self;
}

impl Lerp for f64 {
    #[inline]
    fn lerp(&self, to: &Self, t: f64) -> Self {
        if t == 1.0 { *to } else { self + (to - self) * t }
    }
}

impl Lerp for Vec2 {
    fn lerp(&self, to: &Self, t: f64) -> Self {
        Self::new(Lerp::lerp(&self.x, &to.x, t), Lerp::lerp(&self.y, &to.y, t))
    }
}

impl Lerp for Color {
    fn lerp(&self, to: &Self, t: f64) -> Self {
        ColorSpace::Oklch.mix(*self, *to, t)
    }
}
