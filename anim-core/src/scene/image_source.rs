use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::asset::{Library, Origin};
use super::bitmap::Bitmap;
use crate::Result;

/// Where an `image` comes from: a PNG or a JPEG, told apart by content.
///
/// It is decoded when a shape first takes it, once for all the shapes that do. One that cannot be
/// is an [`Error`](crate::Error) then.
#[derive(Clone, PartialEq, Eq)]
pub struct ImageSource(Origin);

impl ImageSource {
    /// The PNG or JPEG in a file. A relative path starts at the working directory.
    pub fn from_path(path: impl Into<PathBuf>) -> Self {
        Self(Origin::path(path.into()))
    }

    /// The PNG or JPEG in these bytes.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self(Origin::bytes(bytes.into()))
    }

    /// Also gives the first of the equal sources, so that the bytes of later ones can be dropped.
    pub(super) fn load(&self) -> Result<(Self, Arc<Bitmap>)> {
        static LOADED: Library<Bitmap> = Library::new();
        LOADED.load(&self.0).map(|(origin, bitmap)| (Self(origin), bitmap))
    }
}

impl fmt::Debug for ImageSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ImageSource({:?})", self.0)
    }
}
