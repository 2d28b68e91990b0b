//! `0RGB` pixels in the format of the screen.

use std::borrow::Cow;

use x11rb::errors::ParseError;
use x11rb::image::{BitsPerPixel, Image, ImageOrder, PixelLayout, ScanlinePad};
use x11rb::protocol::xproto::{Screen, Setup};

use super::Fallible;
use crate::window::area::Size;

pub(super) struct PixelFormat {
    depth: u8,
    bits_per_pixel: BitsPerPixel,
    pad: ScanlinePad,
    /// `None` if the screen's pixels are `0RGB` already.
    layout: Option<PixelLayout>,
}

impl PixelFormat {
    pub fn of(setup: &Setup, screen: &Screen) -> Fallible<Self> {
        let depth = screen.root_depth;
        let mut visuals = screen.allowed_depths.iter().flat_map(|depth| &depth.visuals);
        let visual = visuals.find(|visual| visual.visual_id == screen.root_visual);
        let layout = visual.and_then(|&visual| PixelLayout::from_visual_type(visual).ok());
        let format = setup.pixmap_formats.iter().find(|format| format.depth == depth);
        let (Some(layout), Some(format)) = (layout, format.filter(|own| own.bits_per_pixel >= 8))
        else {
            return Err(format!("it has a {depth}-bit palette, and true colour is needed").into());
        };
        let is_0rgb = cfg!(target_endian = "little")
            && (format.bits_per_pixel, format.scanline_pad) == (32, 32)
            && visual.is_some_and(|own| {
                [own.red_mask, own.green_mask, own.blue_mask] == [0xff_0000, 0xff00, 0xff]
            });
        Ok(Self {
            depth,
            bits_per_pixel: format.bits_per_pixel.try_into()?,
            pad: format.scanline_pad.try_into()?,
            layout: (!is_0rgb).then_some(layout),
        })
    }

    pub fn image<'a>(&self, pixels: &'a [u32], size: Size) -> Result<Image<'a>, ParseError> {
        let data = match self.layout {
            None => Cow::Borrowed(bytemuck::cast_slice(pixels)),
            Some(layout) => Cow::Owned(self.encode(pixels, size.width as usize, layout)),
        };
        let (width, height, order) = (size.width as u16, size.height as u16, ImageOrder::LsbFirst);
        Image::new(width, height, self.pad, self.depth, self.bits_per_pixel, order, data)
    }

    /// `Image::reencode` does this with several calls for each pixel, too slowly for a debug build.
    fn encode(&self, pixels: &[u32], width: usize, layout: PixelLayout) -> Vec<u8> {
        let table = |color: fn(u16) -> (u16, u16, u16)| -> [u32; 256] {
            std::array::from_fn(|value| layout.encode(color(value as u16 * 0x101)))
        };
        let tables = [table(|r| (r, 0, 0)), table(|g| (0, g, 0)), table(|b| (0, 0, b))];
        let pixel_bytes = usize::from(self.bits_per_pixel) / 8;
        let stride = (width * pixel_bytes).next_multiple_of(usize::from(self.pad) / 8);
        let mut bytes = vec![0; stride * (pixels.len() / width)];
        for (row, encoded) in pixels.chunks_exact(width).zip(bytes.chunks_exact_mut(stride)) {
            for (pixel, encoded) in row.iter().zip(encoded.chunks_exact_mut(pixel_bytes)) {
                let [_, r, g, b] = pixel.to_be_bytes().map(usize::from);
                let value = tables[0][r] | tables[1][g] | tables[2][b];
                encoded.copy_from_slice(&value.to_le_bytes()[..pixel_bytes]);
            }
        }
        bytes
    }
}
