use std::fmt;
use std::path::{Path, PathBuf};

/// Why a pattern cannot be used, and where.
#[derive(Debug)]
pub struct PatternError {
    pub file: Option<PathBuf>,
    /// Counted from 1.
    pub line: Option<usize>,
    pub cause: String,
}

impl PatternError {
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self { file: None, line: None, cause: cause.to_string() }
    }

    pub fn in_file(self, file: &Path) -> Self {
        Self { file: Some(file.into()), ..self }
    }
}

impl fmt::Display for PatternError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{}: ", file.display())?;
        }
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl std::error::Error for PatternError {}

/// The start of a piece of the file, in quotes and safe to print.
pub(super) fn quoted(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}…", &text[..end]),
        None => format!("{text:?}"),
    }
}
