//! What is drawn for arrows, colour blends, path data and image files.

mod arrows;
mod blends;
mod jpeg;
mod kit;
mod paths;
