use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::limits::MAX_FILE_BYTES;
use crate::{Error, Result};

/// The text of a file in UTF-8, or in UTF-16 with a byte order mark. Other bytes become U+FFFD, so
/// that a reader can pass over them in a comment and name their line elsewhere.
pub(crate) fn read_text(path: &Path) -> Result<String> {
    let about = |cause: &dyn std::fmt::Display| format!("cannot read {}: {cause}", path.display());
    let mut bytes = Vec::new();
    // The length on record is no guide: a pipe or a device has none, and may never end.
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|cause| Error::file(about(&cause)))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let cause = format!("it is larger than the limit of {} MB", MAX_FILE_BYTES >> 20);
        return Err(Error::limit(about(&cause)));
    }
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}
