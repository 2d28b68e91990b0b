use super::{Bounds, Lerp, Vec2};

/// A linear map, then a shift.
///
/// Most only turn and scale evenly. Products and inverses of those do so exactly, so
/// [`keeps_circles`](Self::keeps_circles) needs no tolerance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    /// Where `(1, 0)` goes, before the shift.
    pub x_axis: Vec2,
    /// Where `(0, 1)` goes.
    pub y_axis: Vec2,
    pub origin: Vec2,
}

impl Transform {
    pub const IDENTITY: Self = Self::stretch(Vec2::new(1.0, 1.0), Vec2::ZERO);

    #[inline]
    pub fn new(origin: Vec2, rotation: f64, scale: f64) -> Self {
        let along_x = Vec2::new(scale, 0.0);
        Self::along(if rotation == 0.0 { along_x } else { along_x.rotate(rotation) }, origin)
    }

    /// The turn and the even scaling that take `(1, 0)` to `x_axis`.
    #[inline]
    pub fn along(x_axis: Vec2, origin: Vec2) -> Self {
        Self { x_axis, y_axis: x_axis.perpendicular(), origin }
    }

    pub const fn stretch(factors: Vec2, origin: Vec2) -> Self {
        Self { x_axis: Vec2::new(factors.x, 0.0), y_axis: Vec2::new(0.0, factors.y), origin }
    }

    pub const fn shift(by: Vec2) -> Self {
        Self { origin: by, ..Self::IDENTITY }
    }

    #[inline]
    pub fn vector(self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.y_axis * vector.y
    }

    #[inline]
    pub fn point(self, point: Vec2) -> Vec2 {
        self.origin + self.vector(point)
    }

    /// The upright box around a box under it.
    #[inline]
    pub fn bounds(self, bounds: Bounds) -> Bounds {
        let (left, right) = (self.x_axis * bounds.min.x, self.x_axis * bounds.max.x);
        let (top, bottom) = (self.y_axis * bounds.min.y, self.y_axis * bounds.max.y);
        let corner = |pick: fn(Vec2, Vec2) -> Vec2| pick(left, right) + pick(top, bottom);
        Bounds { min: corner(Vec2::min), max: corner(Vec2::max) }.shifted(self.origin)
    }

    /// `inner` first, then `self`.
    #[inline(always)]
    pub fn after(self, inner: Self) -> Self {
        Self {
            x_axis: self.vector(inner.x_axis),
            y_axis: self.vector(inner.y_axis),
            origin: self.point(inner.origin),
        }
    }

    #[inline]
    pub fn only_shifts(self) -> bool {
        (self.x_axis, self.y_axis) == (Self::IDENTITY.x_axis, Self::IDENTITY.y_axis)
    }

    /// Whether it only turns, mirrors and scales evenly.
    #[inline]
    pub fn keeps_circles(self) -> bool {
        let across = self.x_axis.perpendicular();
        self.y_axis == across || self.y_axis == -across
    }

    /// Whether each axis stays on its line.
    #[inline]
    pub fn is_aligned(self) -> bool {
        self.x_axis.y == 0.0 && self.y_axis.x == 0.0
    }

    #[inline]
    pub fn determinant(self) -> f64 {
        self.x_axis.cross(self.y_axis)
    }

    pub fn mirrors(self) -> bool {
        self.determinant() < 0.0
    }

    /// Whether its axes are finite, and an area stays an area.
    #[inline]
    pub fn is_regular(self) -> bool {
        self.x_axis.is_finite()
            && if self.keeps_circles() {
                self.x_axis != Vec2::ZERO
            } else {
                self.y_axis.is_finite() && self.determinant() != 0.0
            }
    }

    /// The most that it lengthens anything by.
    #[inline]
    pub fn scale(self) -> f64 {
        let Self { x_axis, y_axis, .. } = self;
        if !self.keeps_circles() {
            let across = y_axis.perpendicular();
            ((x_axis - across).length() + (x_axis + across).length()) / 2.0
        } else if x_axis.y == 0.0 {
            x_axis.x.abs()
        } else {
            x_axis.length()
        }
    }

    /// How far the unit circle reaches under it, along x and along y.
    pub fn reach(self) -> Vec2 {
        let Self { x_axis, y_axis, .. } = self.transposed();
        Vec2::new(x_axis.length(), y_axis.length())
    }

    /// It takes a normal from the outer space to the inner one.
    pub fn transposed(self) -> Self {
        let Self { x_axis, y_axis, .. } = self;
        Self {
            x_axis: Vec2::new(x_axis.x, y_axis.x),
            y_axis: Vec2::new(x_axis.y, y_axis.y),
            origin: Vec2::ZERO,
        }
    }

    /// `None` if it flattens the plane.
    pub fn inverse(self) -> Option<Self> {
        let Self { x_axis, y_axis, origin } = self;
        let linear = Self {
            x_axis: Vec2::new(y_axis.y, -x_axis.y) / self.determinant(),
            y_axis: Vec2::new(-y_axis.x, x_axis.x) / self.determinant(),
            origin: Vec2::ZERO,
        };
        (linear.x_axis.is_finite() && linear.y_axis.is_finite())
            .then(|| Self { origin: -linear.vector(origin), ..linear })
    }
}

impl Lerp for Transform {
    fn lerp(&self, to: &Self, t: f64) -> Self {
        Self {
            x_axis: self.x_axis.lerp(&to.x_axis, t),
            y_axis: self.y_axis.lerp(&to.y_axis, t),
            origin: self.origin.lerp(&to.origin, t),
        }
    }
}
