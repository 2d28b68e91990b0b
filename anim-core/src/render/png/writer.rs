//! The chunks of a PNG, still or animated.

use std::io::{self, Write};

use crc::{CRC_32_ISO_HDLC, Crc};

use super::{deflate, filter};
#[cfg(feature = "export")]
use crate::render::Region;

/// Unlike that of `crc32fast`, its code is generic, so it is optimised with this crate.
static CRC: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Those of a pixel, a byte each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Channels {
    Rgb,
    Rgba,
}

impl Channels {
    pub fn count(self) -> usize {
        match self {
            Self::Rgb => 3,
            Self::Rgba => 4,
        }
    }
}

pub(crate) struct PngWriter<'a> {
    out: &'a mut dyn Write,
    width: u32,
    channels: Channels,
    /// The number of the animation's next chunk.
    #[cfg(feature = "export")]
    sequence: u32,
}

impl<'a> PngWriter<'a> {
    pub fn new(out: &'a mut dyn Write, size: [u32; 2], channels: Channels) -> io::Result<Self> {
        out.write_all(b"\x89PNG\r\n\x1a\n")?;
        let mut writer = Self {
            out,
            width: size[0],
            channels,
            #[cfg(feature = "export")]
            sequence: 0,
        };
        let (depth, color_type) = (8, if channels == Channels::Rgb { 2 } else { 6 });
        let size = size.map(u32::to_be_bytes);
        writer.chunk(b"IHDR", &[size.as_flattened(), &[depth, color_type, 0, 0, 0]])?;
        Ok(writer)
    }

    /// Writes the only picture, and ends the file.
    pub fn still(mut self, samples: &[u8]) -> io::Result<()> {
        self.chunk(b"IDAT", &[&self.compressed(samples, self.width)])?;
        self.finish()
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.chunk(b"IEND", &[])?;
        self.out.flush()
    }

    fn compressed(&self, samples: &[u8], width: u32) -> Vec<u8> {
        let channels = self.channels.count();
        deflate::zlib(&filter::filtered(samples, width as usize * channels, channels))
    }

    /// The largest frame is half of what a chunk can hold.
    fn chunk(&mut self, name: &[u8; 4], parts: &[&[u8]]) -> io::Result<()> {
        let length: usize = parts.iter().map(|part| part.len()).sum();
        self.out.write_all(&(length as u32).to_be_bytes())?;
        let mut digest = CRC.digest();
        for part in [name.as_slice()].iter().chain(parts) {
            digest.update(part);
            self.out.write_all(part)?;
        }
        self.out.write_all(&digest.finalize().to_be_bytes())
    }
}

#[cfg(feature = "export")]
impl PngWriter<'_> {
    /// Says that so many frames follow, and that they loop for ever.
    pub fn animate(&mut self, frames: u32) -> io::Result<()> {
        self.chunk(b"acTL", &[&frames.to_be_bytes(), &0u32.to_be_bytes()])
    }

    /// The region replaces what is under it, alpha included. The first must be the whole picture.
    pub fn frame(&mut self, region: Region, samples: &[u8], fps: u16) -> io::Result<()> {
        let number = self.next_number();
        let place = [number, region.width(), region.height(), region.x(), region.y()];
        let (place, delay) = (place.map(u32::to_be_bytes), [1, fps].map(u16::to_be_bytes));
        let (stays, replaces) = (0, 0);
        self.chunk(b"fcTL", &[place.as_flattened(), delay.as_flattened(), &[stays, replaces]])?;
        let data = self.compressed(samples, region.width());
        if number == 0 {
            return self.chunk(b"IDAT", &[&data]);
        }
        let number = self.next_number();
        self.chunk(b"fdAT", &[&number.to_be_bytes(), &data])
    }

    fn next_number(&mut self) -> u32 {
        self.sequence += 1;
        self.sequence - 1
    }
}
