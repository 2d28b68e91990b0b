use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::Pixels;
use super::asset::{Asset, Library, Origin};
use super::bitmap::Bitmap;
use super::drawing::Drawing;
use super::linking::link_decoders;
use crate::Result;
use crate::audio::{Signal, Synth};

/// Anything that can be loaded: an image, an SVG picture, a font or a sound. Its format is told by its content.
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
        link_decoders();
        Self(Origin::path(path.into()))
    }

    /// What is in the bytes of a file, such as those of `include_bytes!`.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        link_decoders();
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

    pub(super) fn load_signal(&self) -> Result<(Self, Arc<Signal>)> {
        static LOADED: Library<Signal> = Library::new();
        LOADED.load(&self.0).map(|(origin, signal)| (Self(origin), signal))
    }
}

/// The `source` of a `sound` that is a sine wave at half of full scale, with soft ends.
pub fn tone(hertz: f64, seconds: f64) -> Source {
    Source(Origin::Synth(Synth { frequency: Some(hertz), seconds }))
}

/// The source of a sound that is white noise at half of full scale, with soft ends.
///
/// It is the same each time, and takes nothing from the run's chance.
pub fn noise(seconds: f64) -> Source {
    Source(Origin::Synth(Synth { frequency: None, seconds }))
}

impl Asset for Signal {
    const NAME: &str = "a sound";

    fn decode(origin: &Origin) -> Result<Self> {
        match origin {
            Origin::Synth(synth) => Self::of_synth(*synth),
            _ => Self::of_file(origin.contents()?, format!("{origin:?}")),
        }
    }

    fn memory(&self) -> usize {
        // Far more than it takes, so that a game of ever new tones keeps only a thousand.
        (64 << 10) + self.memory()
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
