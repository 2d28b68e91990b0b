use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::Pixels;
use super::asset::{Library, Origin};
use super::bitmap::Bitmap;
use super::drawing::Drawing;
use crate::Result;

/// Anything that can be loaded: an image, an SVG picture or a font. Its format is told by its content.
///
/// It is decoded when a shape first takes it, once for all the shapes that do. One that cannot be
/// is an [`Error`](crate::Error) then.
#[derive(Clone, PartialEq, Eq)]
pub struct Source(pub(super) Origin);

/// Another name for [`Source`].
pub type ImageSource = Source;

impl Source {
    /// What is in a file. A relative path starts at the working directory.
    pub fn from_path(path: impl Into<PathBuf>) -> Self {
        Self(Origin::path(path.into()))
    }

    /// The same for the bytes of a file.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self(Origin::bytes(bytes.into()))
    }

    /// For messages.
    pub(crate) fn name(&self) -> String {
        match &self.0 {
            Origin::Path(_) => format!("{:?}", self.0),
            origin => format!("the file of {origin:?}"),
        }
    }

    /// Also gives the first of the equal sources, so that the bytes of later ones can be dropped.
    pub(super) fn load_image(&self) -> Result<(Self, Arc<Bitmap>)> {
        static LOADED: Library<Bitmap> = Library::new();
        if let Origin::Pixels(pixels) = &self.0 {
            return Ok((self.clone(), pixels.bitmap()));
        }
        LOADED.load(&self.0).map(|(origin, bitmap)| (Self(origin), bitmap))
    }

    pub(super) fn load_drawing(&self) -> Result<(Self, Arc<Drawing>)> {
        static LOADED: Library<Drawing> = Library::new();
        LOADED.load(&self.0).map(|(origin, drawing)| (Self(origin), drawing))
    }
}

impl From<Pixels> for Source {
    fn from(pixels: Pixels) -> Self {
        Self(Origin::Pixels(pixels))
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Source({:?})", self.0)
    }
}
