use std::ops::Range;

use crate::value::{Bounds, Vec2};

/// A rectangle of whole pixels in a [`Frame`](crate::Frame). It is never empty.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Region {
    left: u16,
    top: u16,
    right: u16,
    bottom: u16,
}

impl Region {
    pub(crate) fn new(columns: Range<usize>, rows: Range<usize>) -> Self {
        let (left, right) = (columns.start as u16, columns.end as u16);
        Self { left, top: rows.start as u16, right, bottom: rows.end as u16 }
    }

    /// The first column.
    pub fn x(self) -> u32 {
        self.left.into()
    }

    /// The first row.
    pub fn y(self) -> u32 {
        self.top.into()
    }

    /// The number of columns.
    pub fn width(self) -> u32 {
        (self.right - self.left).into()
    }

    /// The number of rows.
    pub fn height(self) -> u32 {
        (self.bottom - self.top).into()
    }

    /// The smallest region that holds both.
    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    #[inline]
    pub(crate) fn columns(self) -> Range<usize> {
        self.left.into()..self.right.into()
    }

    #[inline]
    pub(crate) fn rows(self) -> Range<usize> {
        self.top.into()..self.bottom.into()
    }

    #[inline]
    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let (left, right) = (self.left.max(other.left), self.right.min(other.right));
        let (top, bottom) = (self.top.max(other.top), self.bottom.min(other.bottom));
        (left < right && top < bottom).then_some(Self { left, top, right, bottom })
    }

    /// Those of its pixels that a box reaches into.
    #[inline]
    pub(super) fn reached_by(self, bounds: Bounds) -> Option<Self> {
        // Casts saturate, and unlike `floor` and `ceil` they need no call on plain x86-64.
        let up = |edge: f64| (edge + 0.9999) as u16;
        let (min, max) = (bounds.min, bounds.max);
        self.intersection(Self {
            left: min.x as u16,
            top: min.y as u16,
            right: up(max.x),
            bottom: up(max.y),
        })
    }

    #[inline]
    pub(super) fn bounds(self) -> Bounds {
        Bounds {
            min: Vec2::from((self.left, self.top)),
            max: Vec2::from((self.right, self.bottom)),
        }
    }
}
