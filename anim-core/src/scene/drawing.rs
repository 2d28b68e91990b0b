//! A file's picture as shapes that are ready to be copied into a scene.

use super::Node;
use super::asset::{Asset, Bytes, Origin};
use crate::Result;
use crate::value::Vec2;

#[derive(Debug)]
pub(crate) struct Drawing {
    /// Above zero.
    pub size: Vec2,
    /// A group, with its origin in the middle of the picture.
    pub page: Part,
    /// Each thing in the file that is not drawn as the file says.
    pub shortfalls: Vec<String>,
    pub(super) memory: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub node: Node,
    /// Empty if it has none.
    pub id: String,
    pub members: Vec<Part>,
    /// These two are in its own space, as its members are.
    pub clip: Option<Box<Part>>,
    pub mask: Option<Box<Part>>,
}

impl Asset for Drawing {
    const NAME: &str = "an SVG picture";

    #[cfg(feature = "svg")]
    fn decode(bytes: Bytes, origin: &Origin) -> Result<Self> {
        super::svg_file::read(&bytes, origin.folder())
    }

    #[cfg(not(feature = "svg"))]
    fn decode(_: Bytes, _: &Origin) -> Result<Self> {
        Err(crate::Error::program("that takes `features = [\"svg\"]` for anim-core in Cargo.toml"))
    }

    fn memory(&self) -> usize {
        self.memory
    }
}
