use std::path::{Path, PathBuf};
use std::{fs, io};

use super::create_temporary;

/// The next frames of a folder, kept in a temporary one inside it until [`commit`](Self::commit).
/// Dropping it leaves the earlier frames as they were.
pub(crate) struct FrameFolder {
    folder: PathBuf,
    staging: PathBuf,
    frames: u64,
    bytes: u64,
}

impl FrameFolder {
    pub fn create(folder: &Path) -> io::Result<Self> {
        let (staging, ()) = create_temporary(folder, |path| fs::create_dir(path))?;
        Ok(Self { folder: folder.to_owned(), staging, frames: 0, bytes: 0 })
    }

    pub fn add(&mut self, png: &[u8]) -> io::Result<()> {
        let name = frame_name(self.frames);
        if self.folder.join(&name).symlink_metadata().is_ok_and(|found| found.is_dir()) {
            return Err(io::Error::other(format!("{name} in it is a folder")));
        }
        fs::write(self.staging.join(name), png)?;
        self.frames += 1;
        self.bytes += png.len() as u64;
        Ok(())
    }

    /// Puts the frames in the place of all earlier ones, and returns their size in bytes.
    pub fn commit(self) -> io::Result<u64> {
        for name in (0..self.frames).map(frame_name) {
            fs::rename(self.staging.join(&name), self.folder.join(&name))?;
        }
        for entry in fs::read_dir(&self.folder)? {
            let entry = entry?;
            let number = entry.file_name().to_str().and_then(frame_number);
            if number.is_some_and(|number| number >= self.frames) && !entry.file_type()?.is_dir() {
                fs::remove_file(entry.path())?;
            }
        }
        Ok(self.bytes)
    }
}

impl Drop for FrameFolder {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.staging);
    }
}

fn frame_name(number: u64) -> String {
    format!("frame_{number:05}.png")
}

/// `None` for any name that [`frame_name`] does not give, such as `frame_1.png`.
fn frame_number(name: &str) -> Option<u64> {
    let number = name.strip_prefix("frame_")?.strip_suffix(".png")?.parse().ok()?;
    (frame_name(number) == name).then_some(number)
}
