//! The shapes on the canvas now: their properties, their groups and the camera.

mod access;
mod contour;
mod curve;
mod font;
mod geometry;
mod handle;
mod morph;
mod node;
mod outline;
mod picture;
mod polyline;
pub(crate) mod property;
mod space;
mod style;
mod text;
mod tree;

pub(crate) use contour::{Contour, path_through};
pub(crate) use curve::{Curve, arc_length, from_point, to_point};
pub use font::Font;
pub use geometry::Kind;
pub(crate) use geometry::{Geometry, Grid};
pub use handle::ShapeRef;
pub(crate) use morph::Morph;
pub(crate) use node::{Node, NodeId};
pub(crate) use outline::Outline;
pub use picture::ImageSource;
pub(crate) use picture::Sprite;
pub(crate) use polyline::{Flattening, Polyline};
pub(crate) use property::{Prop, Value};
pub use property::{Property, PropertyValue};
pub use style::{Align, Anchor, Arrow};
pub(crate) use text::Text;
pub use tree::Scene;
