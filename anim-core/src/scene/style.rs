use crate::value::{Bounds, Vec2};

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
    /// The left end of the first line's baseline. A shape with no letters stands on its bottom side.
    BaselineLeft,
    /// The middle of the first line's baseline.
    Baseline,
    /// The right end of the first line's baseline.
    BaselineRight,
    /// The origin of its own space, where a group has it by default. For a shape with a size, its centre.
    Origin,
}

impl Anchor {
    /// Where the centre of a box of this size is, seen from the anchor.
    #[inline]
    pub(crate) fn center_of(self, size: Vec2) -> Vec2 {
        let [col, row] = self.cell();
        Vec2::new(size.x * (1.0 - f64::from(col)), size.y * (1.0 - f64::from(row))) / 2.0
    }

    pub(crate) fn point_of(self, bounds: Bounds) -> Vec2 {
        let [col, row] = self.cell().map(usize::from);
        let points = [bounds.min, bounds.center(), bounds.max];
        Vec2::new(points[col].x, points[row].y)
    }

    /// Its column and its row, each from 0 to 2.
    #[inline]
    fn cell(self) -> [u8; 2] {
        let number = if self == Self::Origin { Self::Center } else { self } as u8;
        [number % 3, (number / 3).min(2)]
    }

    pub(crate) fn is_on_the_baseline(self) -> bool {
        matches!(self, Self::BaselineLeft | Self::Baseline | Self::BaselineRight)
    }
}

/// How the lines of a `text` or the members of a layout line up with each other.
///
/// In a row or a column, `Left` and `Top` both mean the start, and `Right` and `Bottom` the end.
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
    /// By their tops, in a layout.
    Top,
    /// By their bottoms, in a layout.
    Bottom,
    /// By their first baselines, in a row or a grid. A shape with no letters stands on its bottom side.
    Baseline,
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

/// How a stroke and each of its dashes end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cap {
    /// Cut off at the end.
    #[default]
    Butt,
    /// With half a disc past the end.
    Round,
    /// With half a square past the end.
    Square,
}

/// How a stroke goes round a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// To a point, unless that is longer than `miter_limit`.
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// Cut straight across.
    Bevel,
}

/// Which parts of an outline that crosses itself, or has loops in loops, are inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum FillRule {
    /// Those that it goes round more often one way than the other.
    #[default]
    NonZero,
    /// Those that it goes round an odd number of times.
    EvenOdd,
}

impl FillRule {
    pub(crate) fn includes(self, winding: i64) -> bool {
        match self {
            Self::NonZero => winding != 0,
            Self::EvenOdd => winding % 2 != 0,
        }
    }
}

/// What of a `mask` lets a shape show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MaskMode {
    /// How opaque it is.
    #[default]
    Alpha,
    /// How opaque and how light it is, so that black cuts holes in white.
    Luminance,
}

/// How a shape's colours combine with those behind it. These are the modes of CSS's `mix-blend-mode`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Blend {
    /// It covers them.
    #[default]
    Normal,
    /// The sum, as of two lights. CSS calls it `plus-lighter`.
    Add,
    /// The product, as of two inks.
    Multiply,
    /// The opposite of `Multiply`: it only lightens.
    Screen,
    /// `Multiply` over dark colours, and `Screen` over light ones.
    Overlay,
    /// The darker, in each channel.
    Darken,
    /// The lighter, in each channel.
    Lighten,
    /// It brightens what is behind.
    ColorDodge,
    /// It darkens what is behind.
    ColorBurn,
    /// `Multiply` where it is dark, and `Screen` where it is light.
    HardLight,
    /// A gentler `HardLight`.
    SoftLight,
    /// The lighter less the darker.
    Difference,
    /// A gentler `Difference`.
    Exclusion,
    /// It gives only its hue.
    Hue,
    /// It gives only its saturation.
    Saturation,
    /// It gives its hue and its saturation.
    Color,
    /// It gives only its lightness.
    Luminosity,
}

/// How a `joint` holds its two bodies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Link {
    /// They share a point, and turn freely about it.
    #[default]
    Pin,
    /// A point of each stays `length` from the other.
    Rod,
    /// A rod that gives, and swings `frequency` times a second.
    Spring,
    /// They move as one.
    Weld,
    /// A pin about which one is turned at the joint's `spin`.
    Motor,
}

impl Link {
    pub(crate) fn has_length(self) -> bool {
        matches!(self, Self::Rod | Self::Spring)
    }
}
