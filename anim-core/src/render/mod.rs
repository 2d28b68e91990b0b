//! A scene into pixels.
//!
//! [`describe`] says what is painted, in vectors. [`list_builder`] turns that into items in the frame's
//! pixels, with the help of [`geometry`], and sorts them into horizontal bands. A blurred layer is drawn
//! at that point, by [`filter`], and becomes one item. [`damage`] compares
//! each band with the last frame's, and [`raster`] redraws the part that differs.
//!
//! A pixel's value depends only on the items that reach it: not on the part that is redrawn, the
//! thread or the SIMD level.

mod cache;
mod damage;
pub(crate) mod describe;
mod display_list;
mod filter;
mod frame;
mod geometry;
mod item;
mod layers;
mod list_builder;
mod png;
mod raster;
mod region;
mod renderer;
mod scale;
#[cfg(test)]
mod tests;

pub use frame::Frame;
pub(crate) use png::write_png;
#[cfg(feature = "export")]
pub(crate) use png::{Bits, Channels, PngWriter};
pub use region::Region;
pub use renderer::Renderer;
#[cfg(feature = "export")]
pub(crate) use scale::scaled_size;
