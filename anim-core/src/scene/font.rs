use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::{Arc, LazyLock};

use super::Source;
use super::asset::{Asset, Library, Origin};
use super::face::Face;
use crate::Result;

pub(super) static BUNDLED: &[u8] = include_bytes!("../../fonts/Inter-Regular.otf");

/// The font of a `text`: TrueType or OpenType, from a file or from bytes.
///
/// The default is Inter, which is bundled and has Latin, Greek and Cyrillic. Any other is loaded when
/// a shape first takes it, and one that cannot be is an [`Error`](crate::Error) then.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Font(Option<Origin>);

impl Font {
    /// The font in a file. A relative path starts at the working directory.
    pub fn from_path(path: impl Into<PathBuf>) -> Self {
        Self(Some(Origin::path(path.into())))
    }

    /// The font in these bytes.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self(Some(Origin::bytes(bytes.into())))
    }

    pub(super) fn load(&self) -> Result<(Self, Arc<Face>)> {
        static LOADED: Library<Face> = Library::new();
        let Some(origin) = &self.0 else { return Ok((Self(None), Self::bundled())) };
        LOADED.load(origin).map(|(origin, face)| (Self(Some(origin)), face))
    }

    pub(super) fn bundled() -> Arc<Face> {
        static FACE: LazyLock<Arc<Face>> = LazyLock::new(|| {
            Arc::new(
                Face::decode(Arc::new(BUNDLED.into()), &Origin::bytes(BUNDLED.into()))
                    .expect("the bundled font is whole"),
            )
        });
        Arc::clone(&FACE)
    }
}

impl From<Source> for Font {
    fn from(source: Source) -> Self {
        Self(Some(source.0))
    }
}

impl fmt::Debug for Font {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Some(origin) => write!(f, "Font({origin:?})"),
            None => f.write_str("Font(default)"),
        }
    }
}
