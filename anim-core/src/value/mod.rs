//! The small values that everything else is written in.

mod arena;
mod bits;
mod bytes;
mod cells;
mod color;
mod color_space;
pub mod colors;
mod debug;
mod ease;
mod escaped;
mod gradient;
mod key;
mod lines;
pub mod math;
mod matrix;
mod paint;
pub mod points;
pub(crate) mod seed;
#[cfg(test)]
mod simd_levels;
mod tiled;
mod time;
mod transform;
mod vec2;

pub(crate) use arena::{Arena, ArenaKey, arena_key};
pub(crate) use bits::bits;
pub(crate) use bytes::shared_start;
pub use cells::Cells;
pub use color::{Color, hex, hsl, rgb, rgba};
pub use color_space::ColorSpace;
pub(crate) use debug::{as_debug, register_debug};
pub use ease::Ease;
pub(crate) use escaped::Escaped;
pub use gradient::Gradient;
pub(crate) use gradient::{GradientShape, Spread, Stops};
pub use key::{Button, Key, Mouse};
pub(crate) use lines::lines_of;
pub use math::Lerp;
pub use matrix::Matrix;
pub use paint::Paint;
pub use seed::Seed;
#[cfg(test)]
pub(crate) use simd_levels::lower_simd_levels;
pub(crate) use time::{Moment, Rate, Tick, parse_seconds};
pub(crate) use transform::Transform;
pub(crate) use vec2::Bounds;
pub use vec2::Vec2;
