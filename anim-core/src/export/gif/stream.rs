//! Patches into bytes.
//!
//! A small patch's own palette can outweigh its pixels. So the first patches are held back to find
//! the colours that recur, which become the file's shared palette.

use std::io;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use rustc_hash::FxHashMap;

use super::patch::{Patch, color_table};
use super::{CLEAR, lzw};
use crate::files::TemporaryFile;

const HELD_PATCHES: usize = 200;
const HELD_PIXELS: usize = 4 << 20;

/// A patch with its delay, and what becomes of it afterwards.
pub(super) struct Image {
    pub patch: Patch,
    pub delay: u16,
    pub dispose: DisposalMethod,
}

pub(super) struct Stream<'a> {
    size: [u32; 2],
    /// Until the header is written. From then on the encoder has it.
    file: Option<&'a mut TemporaryFile>,
    encoder: Option<Encoder<&'a mut TemporaryFile>>,
    held: Vec<Image>,
    /// The index of each colour of the shared palette.
    shared: FxHashMap<u32, u8>,
}

impl<'a> Stream<'a> {
    pub fn new(file: &'a mut TemporaryFile, size: [u32; 2]) -> Self {
        Self {
            size,
            file: Some(file),
            encoder: None,
            held: Vec::new(),
            shared: FxHashMap::default(),
        }
    }

    pub fn push(&mut self, image: Image) -> io::Result<()> {
        self.held.push(image);
        let pixels: usize = self.held.iter().map(|image| image.patch.indices.len()).sum();
        if self.encoder.is_some() || self.held.len() == HELD_PATCHES || pixels > HELD_PIXELS {
            self.write_held().map_err(to_io)?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_held().map_err(to_io)?;
        self.encoder.map(Encoder::into_inner).transpose().map(drop).map_err(to_io)
    }

    fn write_held(&mut self) -> Result<(), EncodingError> {
        if let Some(file) = self.file.take() {
            let (palette, [width, height]) = (recurring_colors(&self.held), self.size);
            let mut encoder =
                Encoder::new(file, width as u16, height as u16, &color_table(&palette))?;
            encoder.set_repeat(Repeat::Infinite)?;
            (self.encoder, self.shared) =
                (Some(encoder), palette.into_iter().zip(0..=255).collect());
        }
        let Some(encoder) = &mut self.encoder else { return Ok(()) };
        for Image { patch, delay, dispose } in self.held.drain(..) {
            let frame = Frame { delay, dispose, ..smallest(&patch, &self.shared) };
            encoder.write_lzw_pre_encoded_frame(&frame)?;
        }
        Ok(())
    }
}

/// [`CLEAR`], then the colours that the most patches have. Low indices make for short codes.
fn recurring_colors(images: &[Image]) -> Vec<u32> {
    let mut colors: Vec<u32> =
        images.iter().flat_map(|image| &image.patch.palette).copied().collect();
    colors.sort_unstable();
    let recurring = colors.chunk_by(u32::eq).filter(|same| same.len() > 1 && same[0] != CLEAR);
    let mut recurring: Vec<&[u32]> = recurring.collect();
    recurring.sort_by_key(|same| std::cmp::Reverse(same.len()));
    [CLEAR].into_iter().chain(recurring.iter().map(|same| same[0])).take(256).collect()
}

/// Compressed, with its own palette or the shared one.
fn smallest(patch: &Patch, shared: &FxHashMap<u32, u8>) -> Frame<'static> {
    let own = patch.to_frame(lzw::compress(&patch.indices));
    let moved: Option<Vec<u8>> =
        patch.palette.iter().map(|color| shared.get(color).copied()).collect();
    let Some(moved) = moved else { return own };
    let indices: Vec<u8> = patch.indices.iter().map(|&index| moved[usize::from(index)]).collect();
    let sharing = Frame { palette: None, ..patch.to_frame(lzw::compress(&indices)) };
    let own_bytes = own.buffer.len() + 3 * patch.palette.len().next_power_of_two();
    if sharing.buffer.len() <= own_bytes { sharing } else { own }
}

fn to_io(error: EncodingError) -> io::Error {
    match error {
        EncodingError::Io(cause) => cause,
        other => io::Error::other(other),
    }
}
