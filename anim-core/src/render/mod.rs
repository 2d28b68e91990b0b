//! A scene into pixels.
//!
//! [`describe`] says what is painted, in vectors. [`list`] turns that into items in the frame's
//! pixels, with the help of [`geometry`], and sorts them into horizontal bands. [`damage`] compares
//! each band with the last frame's, and [`raster`] redraws the part that differs.
//!
//! A pixel's value depends only on the items that reach it: not on the part that is redrawn, the
//! thread or the SIMD level.

mod cache;
mod damage;
pub(crate) mod describe;
mod frame;
mod geometry;
mod item;
mod list;
mod raster;
mod region;
mod renderer;
#[cfg(test)]
mod tests;

pub use frame::Frame;
pub use region::Region;
pub use renderer::Renderer;
