//! Fonts, images, SVG files and sounds: where they come from, and loading each only once.

use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt;
use std::hash::{Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::Pixels;
use crate::audio::Synth;
use crate::error::panic_text;
pub(super) use crate::files::Bytes;
use crate::files::{Contents, Version, packed};
use crate::{Error, Result};

/// Past this many bytes, a library forgets what no shape uses.
const KEPT_BYTES: usize = 64 << 20;
/// A larger sound stays on the disk.
const MOST_BYTES_READ_AHEAD: u64 = 256 << 10;

#[derive(Clone)]
pub(super) enum Origin {
    Path(Arc<Path>),
    Bytes(Bytes),
    Pixels(Pixels),
    Synth(Synth),
}

impl Origin {
    pub fn path(path: PathBuf) -> Self {
        Self::Path(path.into())
    }

    pub fn bytes(bytes: Cow<'static, [u8]>) -> Self {
        Self::Bytes(Arc::new(bytes))
    }

    /// Where the files that it refers to may be.
    #[cfg(feature = "svg")]
    pub fn folder(&self) -> Option<PathBuf> {
        let Self::Path(path) = self else { return None };
        path.parent().map(Path::to_owned)
    }

    /// When a file was last written.
    fn version(&self) -> Result<Option<Version>> {
        let (Self::Path(path), false) = (self, packed::IS_THE_ONLY_SOURCE) else { return Ok(None) };
        let file = path.metadata().map_err(|cause| Error::file(cause.to_string()))?;
        // Reading a pipe or a device might never end.
        if !file.is_file() {
            return Err(Error::file("it is not a file"));
        }
        Ok(Some(Version::of(&file)))
    }

    /// For what can be decoded bit by bit.
    pub fn contents(&self) -> Result<Contents> {
        match (self, self.version()?) {
            (Self::Path(path), Some(Version { length, .. })) if length > MOST_BYTES_READ_AHEAD => {
                let path =
                    std::path::absolute(path).map_err(|cause| Error::file(cause.to_string()))?;
                Ok(Contents::OnDisk { path: path.into(), length })
            }
            _ => self.read().map(Contents::InMemory),
        }
    }

    pub fn read(&self) -> Result<Bytes> {
        match self {
            Self::Bytes(bytes) => Ok(Arc::clone(bytes)),
            Self::Pixels(_) => Err(Error::program("only an `image` can show them")),
            Self::Synth(_) => Err(Error::program("only a `sound` can play it")),
            Self::Path(path) if packed::IS_THE_ONLY_SOURCE => {
                Ok(Arc::new(packed::get(path)?.into()))
            }
            Self::Path(path) => match std::fs::read(path) {
                Ok(bytes) => Ok(Arc::new(bytes.into())),
                Err(cause) => Err(Error::file(cause.to_string())),
            },
        }
    }
}

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Path(own), Self::Path(others)) => own == others,
            (Self::Bytes(own), Self::Bytes(others)) => {
                std::ptr::eq(&own[..], &others[..]) || own == others
            }
            (Self::Pixels(own), Self::Pixels(others)) => own == others,
            (Self::Synth(own), Self::Synth(others)) => own == others,
            _ => false,
        }
    }
}

impl Eq for Origin {}

impl Hash for Origin {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Path(path) => path.hash(state),
            Self::Pixels(pixels) => pixels.width().hash(state),
            Self::Synth(synth) => {
                (synth.frequency.map(f64::to_bits), synth.seconds.to_bits()).hash(state)
            }
            Self::Bytes(bytes) => {
                bytes.iter().rev().step_by(1 + bytes.len() / 128).for_each(|byte| byte.hash(state));
            }
        }
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Path(path) => write!(f, "\"{}\"", path.display()),
            Self::Bytes(bytes) => write!(f, "{} bytes", bytes.len()),
            Self::Pixels(pixels) => pixels.fmt(f),
            Self::Synth(synth) => synth.fmt(f),
        }
    }
}

pub(super) trait Asset: Sized {
    /// "an image", for messages.
    const NAME: &str;
    /// A longer file is not read. This is enough for the largest image with no compression at all.
    const MOST_BYTES: u64 = 1 << 31;

    /// An error's message is only the cause.
    fn decode(origin: &Origin) -> Result<Self>;

    fn memory(&self) -> usize;
}

/// The libraries have assertions that an odd file can fail, above all in a debug build.
fn decode<T: Asset>(origin: &Origin) -> Result<T> {
    catch_unwind(AssertUnwindSafe(|| T::decode(origin))).unwrap_or_else(|panic| {
        let cause = panic_text(&*panic);
        Err(Error::file(format!("it has a value that its decoder cannot take ({cause})")))
    })
}

/// The assets of one kind that this process has loaded. A file is read again if it has changed.
pub(super) struct Library<T>(Mutex<Option<Shelf<T>>>);

struct Shelf<T> {
    entries: HashMap<Origin, Entry<T>>,
    /// The bytes loaded since it was last cleared of what is not in use.
    added: usize,
}

struct Entry<T> {
    version: Option<Version>,
    asset: Arc<T>,
}

impl<T: Asset> Library<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(None))
    }

    /// Also gives the first of the equal origins, so that the bytes of later ones can be dropped.
    pub fn load(&self, origin: &Origin) -> Result<(Origin, Arc<T>)> {
        self.find(origin).map_err(|error| {
            let message = format!("cannot load {} from {origin:?}: {}", T::NAME, error.message());
            Error::new(error.kind(), message)
        })
    }

    fn find(&self, origin: &Origin) -> Result<(Origin, Arc<T>)> {
        if let Origin::Path(path) = origin {
            packed::note_loaded(path);
        }
        let version = origin.version()?;
        if version.as_ref().is_some_and(|version| version.length > T::MOST_BYTES) {
            return Err(Error::limit(format!("it has more than {} bytes", T::MOST_BYTES)));
        }
        let mut shelf = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let shelf = shelf.get_or_insert_with(|| Shelf { entries: HashMap::new(), added: 0 });
        if let Some((first, entry)) = shelf.entries.get_key_value(origin)
            && entry.version == version
        {
            return Ok((first.clone(), Arc::clone(&entry.asset)));
        }
        if shelf.added > KEPT_BYTES {
            shelf.entries.retain(|_, entry| Arc::strong_count(&entry.asset) > 1);
            shelf.added = 0;
        }
        let asset = Arc::new(decode::<T>(origin)?);
        shelf.added += asset.memory() + size_of::<(Origin, Entry<T>, T)>();
        shelf.entries.insert(origin.clone(), Entry { version, asset: Arc::clone(&asset) });
        Ok((origin.clone(), asset))
    }
}
