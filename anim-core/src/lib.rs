//! A language for 2D animations and small games, embedded in Rust.

#![warn(missing_docs)]

mod error;
pub mod limits;
mod render;
mod scene;
mod value;

pub use error::{Error, ErrorKind, Location, Result};
pub use render::{Frame, Region, Renderer};
pub use scene::property::prop;
pub use scene::{
    Align, Anchor, Arrow, Font, ImageSource, Kind, Property, PropertyValue, Scene, ShapeRef,
};
pub use value::{Button, Cells, Color, Ease, Gradient, Key, Lerp, Mouse, Paint, Seed, Vec2};
pub use value::{colors, hex, hsl, math, points, rgb, rgba};
