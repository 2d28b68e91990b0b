use std::fmt;
use std::sync::Arc;

use super::bitmap::Bitmap;
use crate::limits::MAX_SIDE;
use crate::value::Color;

/// A picture that the program works out itself, to be the `source` of an `image`.
///
/// ```
/// use anim_core::prelude::*;
/// let story = animation! {
///     let heat = image { source: Pixels::from_fn(64, 48, |x, y| hsl(4 * x + y, 1, 0.5)), width: 640 };
/// };
/// ```
#[derive(Clone)]
pub struct Pixels(Arc<Bitmap>);

impl Pixels {
    /// Asks for the colour of each column and row, from `(0, 0)` at the top left, row by row.
    ///
    /// # Panics
    ///
    /// Unless each side is from 1 to [`MAX_SIDE`]. In an animation that is an [`Error`](crate::Error).
    #[track_caller]
    pub fn from_fn(
        width: usize,
        height: usize,
        mut color: impl FnMut(usize, usize) -> Color,
    ) -> Self {
        assert!(
            [width, height].iter().all(|side| (1..=MAX_SIDE as usize).contains(side)),
            "these are {width}×{height} pixels, but a side must be from 1 to {MAX_SIDE}"
        );
        let mut bytes = Vec::with_capacity(width * height * 4);
        for y in 0..height {
            for x in 0..width {
                let Color { r, g, b, a } = color(x, y);
                bytes.extend([r, g, b, a]);
            }
        }
        Self(Arc::new(Bitmap::from_rgba(width, height, bytes)))
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.0.width()
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.0.height()
    }

    #[cfg(test)]
    pub(crate) fn picture(&self) -> super::Picture {
        super::Picture::new(self.bitmap(), 0..self.width(), 0..self.height())
    }

    pub(super) fn bitmap(&self) -> Arc<Bitmap> {
        Arc::clone(&self.0)
    }
}

impl PartialEq for Pixels {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.has_the_texels_of(&other.0)
    }
}

impl Eq for Pixels {}

impl fmt::Debug for Pixels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}×{} pixels", self.width(), self.height())
    }
}
