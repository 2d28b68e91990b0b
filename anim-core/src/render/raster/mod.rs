//! Items into pixels, a band at a time.
//!
//! The SIMD code uses only operations that IEEE 754 defines exactly, and no fused multiply-add, so
//! every level gives the same bytes.

mod band;
mod blend;
mod blend_modes;
mod blur;
mod coverage;
mod deltas;
mod edges;
mod footprints;
mod gradient;
mod grid;
mod offscreen;
pub(super) mod pixel;
mod scan;
mod shader;
mod surface;
mod texture;
mod worker_pool;

pub(super) use band::Band;
pub(super) use blur::{BlurAxis, blur};
pub(super) use gradient::Ramps;
pub(super) use grid::PlacedGrid;
pub(super) use offscreen::Raster;
pub(super) use shader::Shader;
pub(super) use texture::Texture;
pub(super) use worker_pool::WorkerPool;

/// The rows in a band.
pub(super) const BAND_HEIGHT: usize = 32;
/// The pixels in a run: those of a row that are blended at once.
const LANES: usize = 16;
