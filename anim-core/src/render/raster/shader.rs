use super::gradient::PlacedGradient;
use super::{LANES, Texture};

/// Colour that differs from pixel to pixel.
#[derive(PartialEq)]
pub(in crate::render) enum Shader {
    Gradient(PlacedGradient),
    Texture(Texture),
}

impl Shader {
    /// The pixels of the run that starts at `(x, y)`.
    pub(super) fn shade(&self, x: usize, y: usize, run: &mut [u32; LANES]) {
        match self {
            Self::Gradient(gradient) => gradient.shade(x, y, run),
            Self::Texture(texture) => texture.shade(x, y, run),
        }
    }
}
