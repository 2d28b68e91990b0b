use super::Texture;
use super::gradient::PlacedGradient;

/// Colour that differs from pixel to pixel.
#[derive(PartialEq)]
pub(in crate::render) enum Shader {
    Gradient(PlacedGradient),
    Texture(Texture),
}
