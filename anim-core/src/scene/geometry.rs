use std::fmt;
use std::sync::Arc;

use super::tree::Members;
use super::{Arrow, Contour, Sprite, Text};
use crate::value::colors::TRANSPARENT;
use crate::value::{Cells, Color, Vec2};

/// What sort of shape something is. It displays as the word that declares it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Has `radius`.
    Circle,
    /// Has `size`, `width` and `height`.
    Ellipse,
    /// Has `size`, `width`, `height` and `corner`.
    Rect,
    /// Has `text`, `font_size`, `font`, `align` and `wrap`.
    Text,
    /// Has `source`, `size`, `sheet`, `frame` and `smooth`.
    Image,
    /// Has `cells`, `cell_size`, `gap` and `palette`.
    Grid,
    /// Has `from`, `to` and `arrow`.
    Line,
    /// Has `points`, and is closed.
    Polygon,
    /// Has `points` or `svg`, and `arrow`. It may be open.
    Path,
    /// Has the shapes that name it as their `parent`.
    Group,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{self:?}").to_lowercase())
    }
}

/// The properties that belong to one kind of shape.
#[derive(Clone, Debug)]
pub(crate) enum Geometry {
    Circle { radius: f64 },
    Ellipse { size: Vec2 },
    Rect { size: Vec2, corner: f64 },
    Text(Box<Text>),
    Image(Box<Sprite>),
    Grid(Box<Grid>),
    Line { from: Vec2, to: Vec2, arrow: Arrow },
    Polygon(Arc<Contour>),
    Path { contour: Arc<Contour>, arrow: Arrow },
    Group(Members),
    Camera,
}

impl Geometry {
    pub(super) fn new(kind: Kind, ink: Color) -> Self {
        match kind {
            Kind::Circle => Self::Circle { radius: 10.0 },
            Kind::Ellipse => Self::Ellipse { size: Vec2::new(40.0, 20.0) },
            Kind::Rect => Self::Rect { size: Vec2::new(20.0, 20.0), corner: 0.0 },
            Kind::Text => Self::Text(Box::default()),
            Kind::Image => Self::Image(Box::default()),
            Kind::Grid => Self::Grid(Box::new(Grid {
                cells: Cells::default(),
                cell_size: 10.0,
                gap: 0.0,
                palette: vec![TRANSPARENT, ink],
            })),
            Kind::Line => Self::Line { from: Vec2::ZERO, to: Vec2::ZERO, arrow: Arrow::None },
            Kind::Polygon => Self::Polygon(Arc::new(Contour::through(Vec::new(), true))),
            Kind::Path => Self::path(Contour::through(Vec::new(), false)),
            Kind::Group => Self::Group(Members::default()),
        }
    }

    pub fn path(contour: Contour) -> Self {
        Self::Path { contour: Arc::new(contour), arrow: Arrow::None }
    }

    pub fn has_arrowhead(&self) -> bool {
        matches!(self, Self::Line { arrow, .. } | Self::Path { arrow, .. } if *arrow != Arrow::None)
    }

    /// `None` for the camera.
    pub fn kind(&self) -> Option<Kind> {
        Some(match self {
            Self::Circle { .. } => Kind::Circle,
            Self::Ellipse { .. } => Kind::Ellipse,
            Self::Rect { .. } => Kind::Rect,
            Self::Text(_) => Kind::Text,
            Self::Image(_) => Kind::Image,
            Self::Grid(_) => Kind::Grid,
            Self::Line { .. } => Kind::Line,
            Self::Polygon(_) => Kind::Polygon,
            Self::Path { .. } => Kind::Path,
            Self::Group(_) => Kind::Group,
            Self::Camera => return None,
        })
    }

    /// "a circle", for messages.
    pub fn describe(&self) -> String {
        match self.kind() {
            None => "the camera".into(),
            Some(kind @ (Kind::Ellipse | Kind::Image)) => format!("an {kind}"),
            Some(kind) => format!("a {kind}"),
        }
    }
}

/// Squares of side `cell_size`, with `gap` between neighbours and none around the whole.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    pub cells: Cells,
    pub cell_size: f64,
    pub gap: f64,
    pub palette: Vec<Color>,
}

impl Grid {
    pub fn size(&self) -> Vec2 {
        let span = |count: usize| (count as f64 * (self.cell_size + self.gap) - self.gap).max(0.0);
        Vec2::new(span(self.cells.cols()), span(self.cells.rows()))
    }

    pub fn color_of(&self, value: u8) -> Color {
        self.palette.get(usize::from(value)).or(self.palette.last()).copied().unwrap_or(TRANSPARENT)
    }
}
