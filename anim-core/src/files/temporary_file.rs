use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::{cannot_write, create_temporary};
use crate::Result;

/// The next contents of a file, kept under a temporary name until [`commit`](Self::commit).
/// Dropping it leaves no trace.
pub(crate) struct TemporaryFile {
    file: BufWriter<File>,
    /// `None` for a pipe or a device, which is written in place: a rename would do away with it.
    rename: Option<Rename>,
    bytes: u64,
}

struct Rename {
    temporary: PathBuf,
    target: PathBuf,
}

impl TemporaryFile {
    /// Makes any missing folders. A link is followed, not replaced.
    pub fn create(path: &Path) -> io::Result<Self> {
        let earlier = path.metadata().ok();
        let ends_as_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        if ends_as_a_folder || earlier.as_ref().is_some_and(fs::Metadata::is_dir) {
            return Err(io::Error::other("it is a folder"));
        }
        if earlier.as_ref().is_some_and(|earlier| !earlier.is_file()) {
            return Ok(Self { file: BufWriter::new(File::create(path)?), rename: None, bytes: 0 });
        }
        let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
        let folder = target.parent().unwrap_or(&target);
        let (temporary, file) = create_temporary(folder, |path| File::create_new(path))?;
        let rename = Some(Rename { temporary, target });
        Ok(Self { file: BufWriter::new(file), rename, bytes: 0 })
    }

    /// Where another program may write the contents. `None` if they can only be streamed.
    #[cfg(feature = "export")]
    pub fn temporary_path(&self) -> Option<&Path> {
        self.rename.as_ref().map(|rename| rename.temporary.as_path())
    }

    /// Puts the contents in the file's place, and returns their size in bytes.
    pub fn commit(mut self) -> io::Result<u64> {
        self.file.flush()?;
        let Some(Rename { temporary, target }) = &self.rename else { return Ok(self.bytes) };
        let file = self.file.get_ref();
        // Some file systems report a full disk no sooner than this.
        file.sync_data()?;
        if let Ok(earlier) = target.metadata() {
            // Not every file system has permissions.
            let _ = file.set_permissions(earlier.permissions());
        }
        let bytes = file.metadata()?.len();
        fs::rename(temporary, target)?;
        self.rename = None;
        Ok(bytes)
    }
}

impl Write for TemporaryFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).inspect(|&written| self.bytes += written as u64)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

impl Drop for TemporaryFile {
    fn drop(&mut self) {
        if let Some(rename) = &self.rename {
            let _ = fs::remove_file(&rename.temporary);
        }
    }
}

/// Replaces a file with what `fill` writes, or leaves it as it was.
pub(crate) fn write(
    path: &Path,
    fill: impl FnOnce(&mut TemporaryFile) -> io::Result<()>,
) -> Result<()> {
    let written = TemporaryFile::create(path).and_then(|mut file| {
        fill(&mut file)?;
        file.commit()
    });
    written.map(drop).map_err(|cause| cannot_write(path, cause))
}
