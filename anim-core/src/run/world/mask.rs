use std::ops::BitOr;

use crate::scene::Prop;

/// A set of properties, in which a vector counts as its two halves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mask(u64);

impl Mask {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u64::MAX);
    pub const POSITION: Self = Self::of(Prop::Pos);
    pub const VELOCITY: Self = Self::of(Prop::Velocity);
    pub const ENDS: Self = Self::of_all(&[Prop::From, Prop::To]);
    /// What a `move` reads.
    pub const STEERING: Self = Self::of_all(&[Prop::Velocity, Prop::Acceleration]);
    /// What the size of a text, an image or a grid follows from.
    const CONTENT: Self = {
        use Prop::*;
        Self::of_all(&[Text, FontSize, Font, Wrap, Source, Sheet, Cells, CellSize, Gap])
    };
    /// What a shape's outline in its own space follows from.
    pub const OUTLINE: Self = {
        use Prop::*;
        Self(
            Self::CONTENT.0
                | Self::of_all(&[Anchor, Radius, Size, Corner, From, To, Points, Svg]).0,
        )
    };
    /// What takes a shape's own space to the world.
    pub const PLACEMENT: Self = {
        use Prop::*;
        Self::of_all(&[Pos, Rotation, Scale, Zoom, Parent, Fixed])
    };
    pub const GEOMETRY: Self = Self(Self::OUTLINE.0 | Self::PLACEMENT.0);

    #[inline]
    pub const fn of(prop: Prop) -> Self {
        match prop.axes() {
            Some([x, y]) => Self(1 << x as u8 | 1 << y as u8),
            None => Self(1 << prop as u8),
        }
    }

    const fn of_all(props: &[Prop]) -> Self {
        match props {
            [] => Self::NONE,
            [first, rest @ ..] => Self(Self::of(*first).0 | Self::of_all(rest).0),
        }
    }

    /// What must be up to date before a property is read.
    #[inline]
    pub fn needed_for(prop: Prop) -> Self {
        match prop {
            Prop::Left | Prop::Right => Self::GEOMETRY.without(Self::of(Prop::Y)),
            Prop::Top | Prop::Bottom => Self::GEOMETRY.without(Self::of(Prop::X)),
            Prop::Size | Prop::Width | Prop::Height => Self::of(prop) | Self::CONTENT,
            Prop::Points | Prop::Svg => Self::of_all(&[Prop::Points, Prop::Svg]),
            _ => Self::of(prop),
        }
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    #[inline]
    pub fn has(self, prop: Prop) -> bool {
        self.meets(Self::of(prop))
    }

    #[inline]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl BitOr for Mask {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
