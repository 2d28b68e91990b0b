use super::LANES;
use super::gradient::PlacedGradient;
use crate::scene::Sprite;
use crate::value::Transform;

/// Colour that differs from pixel to pixel.
#[derive(PartialEq)]
pub(in crate::render) enum Shader {
    Gradient(PlacedGradient),
}

impl Shader {
    pub fn of_sprite(_sprite: &Sprite, _place: Transform) -> Option<Self> {
        None
    }

    /// The pixels of the run that starts at `(x, y)`.
    pub(super) fn shade(&self, x: usize, y: usize, run: &mut [u32; LANES]) {
        match self {
            Self::Gradient(gradient) => gradient.shade(x, y, run),
        }
    }
}
