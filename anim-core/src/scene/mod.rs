//! The shapes on the canvas now: their properties, their groups and the camera.

mod access;
mod asset;
mod bitmap;
mod channel;
mod checks;
mod contour;
mod curve;
mod drawing;
mod face;
mod figure;
mod font;
mod handle;
mod hollow;
mod image_file;
mod inheritance;
mod jpeg;
mod kinds;
pub(crate) mod marks;
mod morph;
mod node;
mod outline;
pub(crate) mod own;
mod picking;
mod pixels;
mod polyline;
pub(crate) mod property;
mod schema;
mod source;
mod style;
mod svg_data;
#[cfg(feature = "svg")]
mod svg_file;
mod tree;
mod typeset;
mod value;
mod view;

pub(crate) use bitmap::{Picture, Texel};
pub(crate) use channel::{Aspects, Axes, Channel};
pub(crate) use contour::{Contour, path_through};
pub(crate) use curve::{Curve, arc_length, from_point, to_point, transformed};
pub(crate) use drawing::Part;
pub(crate) use figure::Figure;
pub use font::Font;
pub use handle::{ShapeQueries, ShapeRef};
pub(crate) use inheritance::{GroupPaints, Paints, PerPaint, owner, paint_of_members};
pub use kinds::Kind;
pub(crate) use kinds::{
    Artwork, Circle, Geometry, Grid, Group, Inked, Line, Path, Polygon, Rect, Sprite, Text,
    Viewport,
};
pub(crate) use morph::{Morph, OutlineBlend};
pub(crate) use node::{Node, NodeId};
pub use outline::Outline;
use outline::outline_of;
pub(crate) use outline::placed_outline_of;
pub(crate) use picking::{Picked, Pointer, topmost_at};
pub use pixels::Pixels;
pub(crate) use polyline::{Flattening, Polyline};
pub(crate) use property::Prop;
pub use property::Property;
pub use source::{ImageSource, Source};
pub use style::{Align, Anchor, Arrow, Blend, Cap, FillRule, Join, MaskMode};
pub(crate) use tree::Members;
pub use tree::Scene;
pub(crate) use typeset::Typeset;
pub use value::PropertyValue;
pub(crate) use value::Value;
pub(crate) use view::SceneView;
