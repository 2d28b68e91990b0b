//! What is drawn for colour blends, path data and image files.

mod blends;
mod jpeg;
mod paths;
