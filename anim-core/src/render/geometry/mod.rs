//! Outlines and their strokes as polygons, as fine as the zoom asks.

mod dash;
mod path_spec;
mod polygons;
mod stroke;
mod winding;

pub(super) use path_spec::{PathSpec, Style};
pub(super) use polygons::{Polygons, small_disc};
