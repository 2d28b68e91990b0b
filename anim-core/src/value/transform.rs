use super::Vec2;

/// A rotation and an even scaling, then a shift. Circles stay circles under it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Transform {
    /// Where `(1, 0)` goes, before the shift.
    pub x_axis: Vec2,
    pub origin: Vec2,
}

impl Transform {
    pub const IDENTITY: Self = Self { x_axis: Vec2::new(1.0, 0.0), origin: Vec2::ZERO };

    #[inline]
    pub fn new(origin: Vec2, rotation: f64, scale: f64) -> Self {
        let along_x = Vec2::new(scale, 0.0);
        Self { x_axis: if rotation == 0.0 { along_x } else { along_x.rotate(rotation) }, origin }
    }

    #[inline]
    pub fn vector(self, vector: Vec2) -> Vec2 {
        self.x_axis * vector.x + self.x_axis.perpendicular() * vector.y
    }

    #[inline]
    pub fn point(self, point: Vec2) -> Vec2 {
        self.origin + self.vector(point)
    }

    /// `inner` first, then `self`.
    #[inline]
    pub fn after(self, inner: Self) -> Self {
        Self { x_axis: self.vector(inner.x_axis), origin: self.point(inner.origin) }
    }

    pub fn scale(self) -> f64 {
        if self.x_axis.y == 0.0 { self.x_axis.x.abs() } else { self.x_axis.length() }
    }

    /// `None` at zero scale.
    pub fn inverse(self) -> Option<Self> {
        let x_axis = Vec2::new(self.x_axis.x, -self.x_axis.y) / self.x_axis.dot(self.x_axis);
        let linear = Self { x_axis, origin: Vec2::ZERO };
        x_axis.is_finite().then(|| Self { x_axis, origin: -linear.vector(self.origin) })
    }
}
