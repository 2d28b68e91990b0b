use std::fmt;
use std::ops::Mul;

use super::{Lerp, Transform, Vec2};

/// A linear map of the plane, which takes `(x, y)` to `(a·x + b·y, c·x + d·y)`.
///
/// A tween moves each entry straight to its goal, so every point travels in a straight line.
///
/// ```
/// use anim_core::{Matrix, Vec2};
/// let shear = Matrix::new(1.0, 2.0, 0.0, 1.0);
/// assert_eq!(shear * Vec2::new(0.0, 1.0), Vec2::new(2.0, 1.0));
/// assert_eq!(shear * shear.inverse().unwrap(), Matrix::IDENTITY);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Matrix {
    /// What x adds to x.
    pub a: f64,
    /// What y adds to x.
    pub b: f64,
    /// What x adds to y.
    pub c: f64,
    /// What y adds to y.
    pub d: f64,
}

impl Matrix {
    /// It leaves every point where it is.
    pub const IDENTITY: Self = Self::new(1.0, 0.0, 0.0, 1.0);

    /// Row by row, as it is written on paper.
    pub const fn new(a: f64, b: f64, c: f64, d: f64) -> Self {
        Self { a, b, c, d }
    }

    /// How many times larger it makes an area. It is negative if the matrix mirrors.
    pub fn determinant(self) -> f64 {
        Transform::from(self).determinant()
    }

    /// The matrix that undoes it, unless it flattens the plane.
    pub fn inverse(self) -> Option<Self> {
        Transform::from(self).inverse().map(Self::of)
    }

    /// All but the shift.
    pub(crate) fn of(Transform { x_axis, y_axis, .. }: Transform) -> Self {
        Self::new(x_axis.x, y_axis.x, x_axis.y, y_axis.y)
    }

    pub(crate) fn entries(self) -> [f64; 4] {
        [self.a, self.b, self.c, self.d]
    }
}

impl Default for Matrix {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl From<Matrix> for Transform {
    fn from(Matrix { a, b, c, d }: Matrix) -> Self {
        Self { x_axis: Vec2::new(a, c), y_axis: Vec2::new(b, d), origin: Vec2::ZERO }
    }
}

impl Mul<Vec2> for Matrix {
    type Output = Vec2;

    fn mul(self, vector: Vec2) -> Vec2 {
        Transform::from(self).vector(vector)
    }
}

/// The one on the right acts first.
impl Mul for Matrix {
    type Output = Self;

    fn mul(self, first: Self) -> Self {
        Self::of(Transform::from(self).after(first.into()))
    }
}

impl Lerp for Matrix {
    fn lerp(&self, to: &Self, t: f64) -> Self {
        Self::of(Transform::from(*self).lerp(&(*to).into(), t))
    }
}

impl fmt::Display for Matrix {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (before, entry) in ["[[", ", ", "], [", ", "].into_iter().zip(self.entries()) {
            f.write_str(before)?;
            entry.fmt(f)?;
        }
        f.write_str("]]")
    }
}
