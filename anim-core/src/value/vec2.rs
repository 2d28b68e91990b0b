use std::fmt;
use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

/// A point, size or velocity in pixels, with y pointing down. In an animation it is written `(x, y)`.
///
/// ```
/// use anim_core::Vec2;
/// assert_eq!((Vec2::new(1.0, 2.0) * 2.0 + Vec2::new(1.0, 0.0)).length(), 5.0);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    /// Rightward.
    pub x: f64,
    /// Downward.
    pub y: f64,
}

impl Vec2 {
    /// `(0, 0)`.
    pub const ZERO: Self = Self::new(0.0, 0.0);

    /// The vector `(x, y)`.
    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// The distance from the origin.
    #[inline]
    pub fn length(self) -> f64 {
        let squared = self.dot(self);
        if squared.is_normal() || self == Self::ZERO {
            squared.sqrt()
        } else {
            libm::hypot(self.x, self.y)
        }
    }

    /// The same direction with length 1. The zero vector stays zero.
    #[inline]
    pub fn normalize(self) -> Self {
        let length = self.length();
        if length == 0.0 { self } else { self / length }
    }

    /// Turned by an angle in radians, clockwise on the screen.
    pub fn rotate(self, angle: f64) -> Self {
        let (sin, cos) = libm::sincos(angle);
        Self::new(self.x * cos - self.y * sin, self.x * sin + self.y * cos)
    }

    /// The direction in radians, clockwise from the x axis.
    pub fn angle(self) -> f64 {
        libm::atan2(self.y, self.x)
    }

    /// The dot product.
    pub fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    pub(crate) fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }

    pub(crate) fn perpendicular(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The same as `== Vec2::ZERO`, with no branch.
    #[inline]
    pub(crate) fn is_zero(self) -> bool {
        (self.x.to_bits() | self.y.to_bits()) << 1 == 0
    }

    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(self.x.min(other.x), self.y.min(other.y))
    }

    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(self.x.max(other.x), self.y.max(other.y))
    }
}

impl<X: Into<f64>, Y: Into<f64>> From<(X, Y)> for Vec2 {
    fn from((x, y): (X, Y)) -> Self {
        Self::new(x.into(), y.into())
    }
}

impl fmt::Display for Vec2 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(")?;
        self.x.fmt(f)?;
        f.write_str(", ")?;
        self.y.fmt(f)?;
        f.write_str(")")
    }
}

macro_rules! operator {
    ($trait:ident $method:ident, $assign_trait:ident $assign:ident, $right:ty, |$a:ident, $b:ident| $result:expr) => {
        impl $trait<$right> for Vec2 {
            type Output = Vec2;
            #[inline]
            fn $method(self, $b: $right) -> Vec2 {
                let $a = self;
                $result
            }
        }
        impl $assign_trait<$right> for Vec2 {
            #[inline]
            fn $assign(&mut self, right: $right) {
                *self = self.$method(right);
            }
        }
    };
}

operator!(Add add, AddAssign add_assign, Vec2, |a, b| Vec2::new(a.x + b.x, a.y + b.y));
operator!(Sub sub, SubAssign sub_assign, Vec2, |a, b| Vec2::new(a.x - b.x, a.y - b.y));
operator!(Mul mul, MulAssign mul_assign, f64, |a, n| Vec2::new(a.x * n, a.y * n));
operator!(Div div, DivAssign div_assign, f64, |a, n| Vec2::new(a.x / n, a.y / n));

impl Mul<Vec2> for f64 {
    type Output = Vec2;
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Neg for Vec2 {
    type Output = Self;
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

/// An upright box.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Bounds {
    pub min: Vec2,
    pub max: Vec2,
}

impl Bounds {
    pub fn around(center: Vec2, reach: Vec2) -> Self {
        Self { min: center - reach, max: center + reach }
    }

    pub fn of_points(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn shifted(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - Vec2::new(by, by), max: self.max + Vec2::new(by, by) }
    }

    /// Around all that it passes through on a step.
    #[inline]
    pub fn stretched(self, step: Vec2) -> Self {
        let part_below_zero = |length: f64| if length < 0.0 { length } else { 0.0 };
        let back = Vec2::new(part_below_zero(step.x), part_below_zero(step.y));
        Self { min: self.min + back, max: self.max + (step - back) }
    }

    /// The shares of its travel between which it meets another.
    pub fn crossing(self, travel: Vec2, other: Self) -> Option<[f64; 2]> {
        let (mut enters, mut leaves) = (0.0_f64, 1.0_f64);
        for of in [|it: Vec2| it.x, |it: Vec2| it.y] {
            let [a, b] =
                [other.min - self.max, other.max - self.min].map(|gap| of(gap) / of(travel));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        (enters <= leaves && travel.is_finite()).then_some([enters, leaves])
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// Clockwise on the screen, from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }
}
