//! What the JPEG decoder would get wrong: it draws the missing part of a file grey, and calls a
//! coding that it lacks damage.

use zune_jpeg::JpegDecoder;
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::options::DecoderOptions;

use crate::limits::MAX_SIDE;
use crate::{Error, Result};

const PROGRESSIVE: u8 = 0xc2;
const END: u8 = 0xd9;

pub(super) fn check(bytes: &[u8]) -> Result<()> {
    let mut is_progressive = false;
    for marker in markers(bytes) {
        let coding = match marker {
            END => return Ok(()),
            0xc9..=0xcb | 0xcd..=0xcf => "arithmetic",
            0xc5..=0xc7 => "hierarchical",
            _ => {
                is_progressive |= marker == PROGRESSIVE;
                continue;
            }
        };
        return Err(Error::file(format!(
            "its {coding} coding is not supported; save it again as a baseline JPEG or a PNG, as \
             with `magick old.jpg new.png`"
        )));
    }
    // Only the end marker tells that a progressive file has all its scans.
    if is_progressive || !has_every_block(bytes) {
        return Err(Error::file("it is damaged (the file ends before the picture does)"));
    }
    Ok(())
}

/// Some cameras leave out only the end marker.
fn has_every_block(bytes: &[u8]) -> bool {
    // A download that stopped may be filled up with zeros, which would pass for blocks.
    let end = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let end = if bytes[..end].ends_with(&[0xff]) { bytes.len().min(end + 1) } else { end };
    let ended = [&bytes[..end], &[0xff, END]].concat();
    let side = MAX_SIDE as usize;
    let options = DecoderOptions::default().set_max_width(side).set_max_height(side);
    JpegDecoder::new_with_options(ZCursor::new(&ended), options.set_strict_mode(true))
        .decode()
        .is_ok()
}

/// The markers outside any segment, so not those of a thumbnail (ITU T.81, B.1.1).
fn markers(mut rest: &[u8]) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let at = rest.windows(2).position(|pair| matches!(pair, [0xff, 0x01..=0xfe]))?;
        let marker = rest[at + 1];
        rest = &rest[at + 2..];
        if !matches!(marker, 0x01 | 0xd0..=END) {
            rest = rest.get(usize::from(u16::from_be_bytes(*rest.first_chunk()?))..)?;
        }
        Some(marker)
    })
}
