//! An animated PNG: every frame exactly, each as the rectangle that has changed.

use std::io;

use png::{ColorType, Encoder, Writer};

use super::clip::Clip;
use super::{Sink, Written};
use crate::files::TemporaryFile;
use crate::value::Color;
use crate::{Region, Renderer, Run};

const FOR_EVER: u32 = 0;

pub(super) struct Apng<'a> {
    writer: Writer<&'a mut TemporaryFile>,
    renderer: Renderer,
    channels: usize,
    written: Written,
}

impl<'a> Apng<'a> {
    pub fn new(file: &'a mut TemporaryFile, clip: &Clip) -> io::Result<Self> {
        let [width, height] = clip.size;
        let color = if clip.is_opaque() { ColorType::Rgb } else { ColorType::Rgba };
        let mut encoder = Encoder::new(file, width, height);
        encoder.set_color(color);
        encoder.set_animated(clip.frames.try_into().map_err(io::Error::other)?, FOR_EVER)?;
        encoder.set_frame_delay(1, clip.run.fps() as u16)?;
        let (writer, channels) = (encoder.write_header()?, color.samples());
        Ok(Self { writer, renderer: clip.renderer(), channels, written: Written::default() })
    }
}

impl Sink for Apng<'_> {
    fn add(&mut self, run: &Run) -> io::Result<()> {
        let frame = self.renderer.draw(run.picture());
        self.written.count(frame);
        // A rectangle replaces what is under it, alpha included, so nothing leaves a ghost.
        let region = frame.changed().unwrap_or(Region::new(0..1, 0..1));
        let mut bytes = Vec::with_capacity(region.columns().len() * region.rows().len() * 4);
        for y in region.rows() {
            for x in region.columns() {
                let Color { r, g, b, a } = frame.pixel(x as u32, y as u32);
                bytes.extend_from_slice(&[r, g, b, a][..self.channels]);
            }
        }
        self.writer.reset_frame_position()?;
        self.writer.set_frame_dimension(region.width(), region.height())?;
        self.writer.set_frame_position(region.x(), region.y())?;
        Ok(self.writer.write_image_data(&bytes)?)
    }

    fn finish(self: Box<Self>) -> io::Result<Written> {
        self.writer.finish()?;
        Ok(self.written)
    }
}
