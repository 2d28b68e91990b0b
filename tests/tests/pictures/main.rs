//! What is drawn for arrows, the paint of groups, colour blends, path data and image files.

mod arrows;
mod blends;
mod group_paint;
mod jpeg;
mod kit;
mod paths;
