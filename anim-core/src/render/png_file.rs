//! Frames as PNG files.

use std::io::{self, Write};
use std::path::Path;

use image::RgbaImage;
use png::{ColorType, Compression, Encoder, Filter};

use super::Frame;
use crate::{Result, files};

impl Frame {
    /// Writes the frame as a PNG, with its transparency, making any missing folders.
    ///
    /// # Errors
    ///
    /// If it cannot be written. An earlier file of that name is then left whole.
    pub fn save_png(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write(path.as_ref(), |file| write_png(&self.to_image(), file))
    }

    /// A PNG that is larger than [`write_png`]'s, and several times sooner made.
    pub(crate) fn to_quick_png(&self) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        encode(&self.to_image(), (Compression::Fast, Filter::Up), &mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn to_image(&self) -> RgbaImage {
        RgbaImage::from_raw(self.width(), self.height(), self.to_rgba())
            .expect("a frame has four bytes a pixel")
    }
}

pub(crate) fn write_png(image: &RgbaImage, out: impl Write) -> io::Result<()> {
    encode(image, (Compression::Balanced, Filter::Adaptive), out)
}

fn encode(
    image: &RgbaImage,
    (compression, filter): (Compression, Filter),
    out: impl Write,
) -> io::Result<()> {
    let pixels: &[[u8; 4]] = image.as_raw().as_chunks().0;
    let opaque = pixels.iter().all(|pixel| pixel[3] == u8::MAX);
    let mut encoder = Encoder::new(out, image.width(), image.height());
    encoder.set_color(if opaque { ColorType::Rgb } else { ColorType::Rgba });
    encoder.set_compression(compression);
    encoder.set_filter(filter);
    let mut writer = encoder.write_header()?;
    if opaque {
        let colors: Vec<[u8; 3]> = pixels.iter().map(|&[color @ .., _]| color).collect();
        writer.write_image_data(colors.as_flattened())?;
    } else {
        writer.write_image_data(image.as_raw())?;
    }
    Ok(writer.finish()?)
}
