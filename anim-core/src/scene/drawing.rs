//! A file's picture as shapes that are ready to be copied into a scene.

use super::Node;
use super::asset::{Asset, Origin};
use crate::Result;
use crate::value::Vec2;

#[derive(Debug)]
pub(crate) struct Drawing {
    /// Above zero.
    pub size: Vec2,
    /// A group, with its origin in the middle of the picture.
    pub page: Element,
    /// Each thing in the file that is not drawn as the file says.
    pub shortfalls: Vec<String>,
    pub(super) memory: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct Element {
    pub node: Node,
    /// Empty if it has none.
    pub id: String,
    pub members: Vec<Element>,
    /// These two are in its own space, as its members are.
    pub clip: Option<Box<Element>>,
    pub mask: Option<Box<Element>>,
}

impl Asset for Drawing {
    const NAME: &str = "an SVG picture";
    const MOST_BYTES: u64 = crate::limits::MAX_SVG_BYTES as u64;

    #[cfg(feature = "svg")]
    fn decode(origin: &Origin) -> Result<Self> {
        super::svg_file::read(&origin.read()?, origin.folder())
    }

    #[cfg(not(feature = "svg"))]
    fn decode(_: &Origin) -> Result<Self> {
        Err(crate::Error::needs_feature("an SVG file", "svg"))
    }

    fn memory(&self) -> usize {
        self.memory
    }
}
