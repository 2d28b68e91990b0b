use std::path::{self, Path};

use super::video::Container;
use crate::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Folder,
    File(FileKind),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FileKind {
    Png,
    Sheet(u32),
    Svg,
    Gif,
    Apng,
    Video(Container),
    Wav,
    Trace,
}

const ENDINGS: [(&str, FileKind); 8] = [
    ("png", FileKind::Png),
    ("svg", FileKind::Svg),
    ("gif", FileKind::Gif),
    ("apng", FileKind::Apng),
    ("mp4", FileKind::Video(Container::Mp4)),
    ("webm", FileKind::Video(Container::WebM)),
    ("wav", FileKind::Wav),
    ("jsonl", FileKind::Trace),
];

impl Format {
    pub fn of(path: &Path, sheet: Option<u32>) -> Result<Self> {
        let wrong = |message: String| Err(Error::new(ErrorKind::Usage, message));
        let ending = path.extension().unwrap_or_default();
        let known = ENDINGS.iter().find(|(own, _)| ending.eq_ignore_ascii_case(own));
        let format = match known {
            _ if path.to_string_lossy().ends_with(path::is_separator) => Self::Folder,
            Some(&(_, kind)) => Self::File(kind),
            None if path.is_dir() => Self::Folder,
            None if ending.eq_ignore_ascii_case("html") => {
                return wrong("a page is the whole program, which cargo builds again, so only `--out` can write one".into());
            }
            None => {
                let endings = ENDINGS.map(|(ending, _)| format!(".{ending}")).join(", ");
                return wrong(format!(
                    "cannot tell what to write to `{}`: end the name with one of {endings}, .html, or with / for a folder of frames",
                    path.display()
                ));
            }
        };
        match (format, sheet) {
            (Self::File(FileKind::Wav), _) if cfg!(not(feature = "sound")) => wrong(format!(
                "cannot write sound to `{}`: {}",
                path.display(),
                Error::needs_feature("a WAV file", "sound")
            )),
            (format, None) => Ok(format),
            (_, Some(0)) => wrong("a contact sheet needs at least 1 frame".to_owned()),
            (Self::File(FileKind::Png), Some(tiles)) => Ok(Self::File(FileKind::Sheet(tiles))),
            (_, Some(_)) => {
                wrong(format!("a contact sheet is a .png, which `{}` is not", path.display()))
            }
        }
    }

    pub fn is_still(self) -> bool {
        matches!(self, Self::File(FileKind::Png | FileKind::Svg))
    }

    /// Whether it has to know how many frames there are before it takes the first.
    pub fn needs_count(self) -> bool {
        matches!(
            self,
            Self::File(FileKind::Sheet(_) | FileKind::Gif | FileKind::Apng | FileKind::Wav)
        )
    }
}

#[cfg(feature = "cli")]
pub(crate) fn is_video(path: &Path) -> bool {
    matches!(Format::of(path, None), Ok(Format::File(FileKind::Video(_))))
}
