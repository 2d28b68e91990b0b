//! Pictures as PNG files.
//!
//! The encoder is here because users optimise this crate alone. In their debug builds, that of the
//! `png` crate takes over twenty times as long as in a release build.

mod bits;
mod deflate;
mod filter;
mod huffman;
mod matches;
#[cfg(test)]
mod tests;
mod writer;

use std::io::{self, Write};
use std::path::Path;

pub(crate) use bits::Bits;
use image::RgbaImage;
pub(crate) use writer::{Channels, PngWriter};

use super::raster::pixel;
use super::{Frame, Region};
use crate::value::Color;
use crate::{Result, files};

impl Frame {
    /// Writes the frame as a PNG, with its transparency, making any missing folders.
    ///
    /// # Errors
    ///
    /// If it cannot be written. An earlier file of that name is then left whole.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), |file| self.write_png(file))
    }

    pub(crate) fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let is_opaque = self.canvas().iter().fold(0, |all, pixel| all | pixel) & pixel::CLEAR == 0;
        let channels = if is_opaque { Channels::Rgb } else { Channels::Rgba };
        let samples = self.samples(self.region(), channels);
        PngWriter::new(out, [self.width(), self.height()], channels)?.still(&samples)
    }

    pub(crate) fn to_png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.write_png(&mut bytes).map(|()| bytes)
    }

    pub(crate) fn to_image(&self) -> RgbaImage {
        RgbaImage::from_raw(self.width(), self.height(), self.to_rgba())
            .expect("a frame has four bytes a pixel")
    }

    /// For [`Channels::Rgb`], the region must be opaque.
    pub(crate) fn samples(&self, region: Region, channels: Channels) -> Vec<u8> {
        let stride = region.columns().len() * channels.count();
        let mut samples = vec![0; stride * region.rows().len()];
        for (y, row) in region.rows().zip(samples.chunks_exact_mut(stride)) {
            let pixels = &self.canvas()[y * self.width() as usize..][region.columns()];
            match channels {
                Channels::Rgb => {
                    for (own, pixel) in row.as_chunks_mut().0.iter_mut().zip(pixels) {
                        let [_, color @ ..] = pixel.to_be_bytes();
                        *own = color;
                    }
                }
                Channels::Rgba => {
                    for (own, &pixel) in row.as_chunks_mut().0.iter_mut().zip(pixels) {
                        let Color { r, g, b, a } = pixel::to_color(pixel);
                        *own = [r, g, b, a];
                    }
                }
            }
        }
        samples
    }
}

pub(crate) fn write_png(image: &RgbaImage, out: &mut dyn Write) -> io::Result<()> {
    let pixels: &[[u8; 4]] = image.as_raw().as_chunks().0;
    let size = [image.width(), image.height()];
    if pixels.iter().any(|pixel| pixel[3] != u8::MAX) {
        return PngWriter::new(out, size, Channels::Rgba)?.still(image.as_raw());
    }
    let colors: Vec<[u8; 3]> = pixels.iter().map(|&[color @ .., _]| color).collect();
    PngWriter::new(out, size, Channels::Rgb)?.still(colors.as_flattened())
}
