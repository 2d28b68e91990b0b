//! The shapes on the canvas now: their properties, their groups and the camera.

mod access;
mod asset;
mod bitmap;
mod channel;
mod contour;
mod curve;
mod face;
mod font;
mod handle;
mod hollow;
mod image_source;
mod inheritance;
mod jpeg;
mod kinds;
pub(crate) mod marks;
mod morph;
mod node;
mod outline;
pub(crate) mod own;
mod picking;
mod polyline;
pub(crate) mod property;
mod schema;
mod style;
mod svg_data;
mod tree;
mod typeset;
mod value;
mod view;

pub(crate) use bitmap::{Picture, Texel};
pub(crate) use channel::{Aspects, Axes, Channel};
pub(crate) use contour::{Contour, path_through};
pub(crate) use curve::{Curve, arc_length, from_point, to_point};
pub use font::Font;
pub use handle::{ShapeQueries, ShapeRef};
pub use image_source::ImageSource;
pub(crate) use inheritance::{GroupPaints, Paints, PerPaint, owner};
pub use kinds::Kind;
pub(crate) use kinds::{
    Circle, Geometry, Grid, Group, Inked, Line, Path, Polygon, Rect, Sprite, Text,
};
pub(crate) use morph::Morph;
pub(crate) use node::{Node, NodeId};
pub(crate) use outline::Outline;
pub(crate) use picking::{Picked, Pointer, topmost_at};
pub(crate) use polyline::{Flattening, Polyline};
pub(crate) use property::Prop;
pub use property::Property;
pub use style::{Align, Anchor, Arrow};
pub(crate) use tree::Members;
pub use tree::Scene;
pub(crate) use typeset::Typeset;
pub use value::PropertyValue;
pub(crate) use value::Value;
pub(crate) use view::SceneView;
