use std::path::{self, Path};

use crate::{Error, ErrorKind, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Frames,
    Png,
    Sheet(u32),
    Trace,
}

const ENDINGS: [(&str, Format); 2] = [("png", Format::Png), ("jsonl", Format::Trace)];

impl Format {
    pub fn of(path: &Path, sheet: Option<u32>) -> Result<Self> {
        let wrong = |message: String| Err(Error::new(ErrorKind::Usage, message));
        let ending = path.extension().unwrap_or_default();
        let known = ENDINGS.iter().find(|(own, _)| ending.eq_ignore_ascii_case(own));
        let format = match known {
            _ if path.to_string_lossy().ends_with(path::is_separator) => Self::Frames,
            Some(&(_, format)) => format,
            None if path.is_dir() => Self::Frames,
            None => {
                let endings = ENDINGS.map(|(ending, _)| format!(".{ending}")).join(", ");
                return wrong(format!(
                    "cannot tell what to write to `{}`: end the name with one of {endings}, or with / for a folder of frames",
                    path.display()
                ));
            }
        };
        match (format, sheet) {
            (format, None) => Ok(format),
            (_, Some(0)) => wrong("a contact sheet needs at least 1 frame".to_owned()),
            (Self::Png, Some(tiles)) => Ok(Self::Sheet(tiles)),
            (_, Some(_)) => {
                wrong(format!("a contact sheet is a .png, which `{}` is not", path.display()))
            }
        }
    }

    pub fn is_still(self) -> bool {
        matches!(self, Self::Png)
    }

    /// Whether it has to know how many frames there are before it takes the first.
    pub fn needs_count(self) -> bool {
        matches!(self, Self::Sheet(_))
    }
}
