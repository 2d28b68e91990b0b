//! What `axes` are made of: two scales, their ticks and labels, and the outlines that are plotted on them.

mod fading;
mod level_curves;
mod numerals;
mod picture;
mod plan;
mod plane;
mod scale;
mod ticks;

pub(super) use picture::Picture;
pub(super) use plan::{Label, Mark, Plan, Sheet};
pub(crate) use plane::Plane;
pub(super) use scale::Scale;

use crate::value::Vec2;

/// What an axis is labelled with. In an animation each is written as what it holds, and the first two as `true` and `false`.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Labels {
    /// The number of each tick that has room for it.
    #[default]
    Numbers,
    /// Nothing.
    None,
    /// Only these numbers.
    At(Vec<f64>),
    /// These texts, one for each step from the start of the range. With no step they go by ones.
    InOrder(Vec<String>),
    /// Each text at its number.
    Named(Vec<(f64, String)>),
}

/// The properties of one axis.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Axis {
    /// `None` if there is no such axis.
    pub range: Option<Vec2>,
    pub title: String,
    /// 0 for round steps that suit the range.
    pub step: f64,
    pub is_log: bool,
    pub labels: Labels,
    pub label_offset: Vec2,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Direction {
    X,
    Y,
}

impl Direction {
    pub const BOTH: [Self; 2] = [Self::X, Self::Y];

    pub fn other(self) -> Self {
        if self == Self::X { Self::Y } else { Self::X }
    }

    pub fn letter(self) -> char {
        if self == Self::X { 'x' } else { 'y' }
    }

    fn of(self, vector: Vec2) -> f64 {
        if self == Self::X { vector.x } else { vector.y }
    }

    fn vector(self, along: f64, across: f64) -> Vec2 {
        if self == Self::X { Vec2::new(along, across) } else { Vec2::new(across, along) }
    }
}

impl Labels {
    pub(super) fn texts(&self) -> Vec<&str> {
        match self {
            Self::InOrder(texts) => texts.iter().map(String::as_str).collect(),
            Self::Named(pairs) => pairs.iter().map(|(_, text)| text.as_str()).collect(),
            Self::Numbers | Self::None | Self::At(_) => Vec::new(),
        }
    }
}
