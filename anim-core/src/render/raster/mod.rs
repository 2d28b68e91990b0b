//! Items into pixels, a band at a time.
//!
//! The SIMD code uses only operations that IEEE 754 defines exactly, and no fused multiply-add, so
//! every level gives the same bytes.

mod band;
mod blend;
mod crew;
mod edges;
mod forms;
mod gradient;
mod grid;
pub(super) mod pixel;
mod shader;
mod surface;
mod texture;

pub(super) use band::Band;
pub(super) use crew::Crew;
pub(super) use gradient::Ramps;
pub(super) use grid::PlacedGrid;
pub(super) use shader::Shader;
pub(super) use texture::Texture;

/// The rows in a band.
pub(super) const BAND_HEIGHT: usize = 32;
/// The pixels that are blended at once.
const LANES: usize = 16;
