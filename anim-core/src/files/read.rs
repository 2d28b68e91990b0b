use std::fs::File;
use std::io::Read;
use std::path::Path;

use crate::limits::MAX_FILE_BYTES;
use crate::{Error, Result};

/// The text of a file in UTF-8 or UTF-16. What is neither becomes U+FFFD, so that a reader can pass
/// over it in a comment and name its line elsewhere.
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
    Ok(match bytes[..] {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => from_utf16(&bytes, u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => from_utf16(&bytes, u16::from_be_bytes),
        _ => String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()),
    })
}

fn from_utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> String {
    let (pairs, cut_off) = bytes.as_chunks();
    char::decode_utf16(pairs.iter().copied().map(unit))
        .map(Result::ok)
        .chain(cut_off.iter().map(|_| None))
        .map(|character| character.unwrap_or(char::REPLACEMENT_CHARACTER))
        .collect()
}
