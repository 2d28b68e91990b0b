use crate::value::Vec2;

/// The point of a shape's box that sits at its `pos`, and that it turns and scales about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Anchor {
    /// The top left corner.
    TopLeft,
    /// The middle of the top side.
    Top,
    /// The top right corner.
    TopRight,
    /// The middle of the left side.
    Left,
    /// The centre.
    #[default]
    Center,
    /// The middle of the right side.
    Right,
    /// The bottom left corner.
    BottomLeft,
    /// The middle of the bottom side.
    Bottom,
    /// The bottom right corner.
    BottomRight,
}

impl Anchor {
    /// Where the centre of a box of this size is, seen from the anchor.
    #[inline]
    pub(crate) fn center_of(self, size: Vec2) -> Vec2 {
        let (col, row) = (self as u8 % 3, self as u8 / 3);
        Vec2::new(size.x * (1.0 - f64::from(col)), size.y * (1.0 - f64::from(row))) / 2.0
    }
}

/// How the lines of a `text` line up with each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// By their left ends.
    Left,
    /// By their middles.
    #[default]
    Center,
    /// By their right ends.
    Right,
}

/// Which ends of a `line` or a `path` have an arrowhead. `arrow: true` means [`Arrow::End`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Arrow {
    /// Neither.
    #[default]
    None,
    /// The `from` end, or the first point.
    Start,
    /// The `to` end, or the last point.
    End,
    /// Both.
    Both,
}
