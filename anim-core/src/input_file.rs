//! A [`Recording`] on disk.

use std::io::Write;
use std::path::Path;

use crate::{Error, Recording, Result, files};

impl Recording {
    /// Reads an input file, in UTF-8, or in UTF-16 with a byte order mark.
    ///
    /// # Errors
    ///
    /// If it cannot be read, is larger than [`MAX_FILE_BYTES`](crate::limits::MAX_FILE_BYTES), or
    /// has a line that makes no sense. The message names the file, the line and the cause.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = files::read_text(path)?;
        let hint = if text.contains('\0') { "; UTF-16 needs a byte order mark" } else { "" };
        text.parse().map_err(|error| Error::file(format!("{}, {error}{hint}", path.display())))
    }

    /// Writes an input file, making any missing folders.
    ///
    /// # Errors
    ///
    /// If it cannot be written. An earlier file of that name is then left whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), |file| write!(file, "{self}"))
    }
}
