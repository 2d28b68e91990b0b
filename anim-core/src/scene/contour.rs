use crate::Result;
use crate::value::{Bounds, Vec2};

/// The outline of a polygon or a path.
#[derive(Debug)]
pub(crate) struct Contour {
    points: Vec<Vec2>,
    closed: bool,
}

impl Contour {
    pub fn through(points: Vec<Vec2>, closed: bool) -> Self {
        Self { points, closed }
    }

    pub fn from_svg(_data: &str) -> Result<Self> {
        Err(crate::Error::program("SVG path data is not supported yet"))
    }

    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    pub fn svg(&self) -> String {
        String::new()
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::of_points(self.points.iter().copied())
    }
}
