//! An animated PNG: every frame exactly, each as the rectangle that has changed.

use std::io;

use super::clip::Clip;
use super::{Sink, Written};
use crate::files::TemporaryFile;
use crate::render::{Channels, PngWriter};
use crate::{Region, Renderer, Run};

pub(super) struct Apng<'a> {
    writer: PngWriter<'a>,
    renderer: Renderer,
    channels: Channels,
    written: Written,
}

impl<'a> Apng<'a> {
    pub fn new(file: &'a mut TemporaryFile, clip: &Clip) -> io::Result<Self> {
        let channels = if clip.is_opaque() { Channels::Rgb } else { Channels::Rgba };
        let mut writer = PngWriter::new(file, clip.size, channels)?;
        writer.animate(clip.frames.try_into().map_err(io::Error::other)?)?;
        Ok(Self { writer, renderer: clip.renderer(), channels, written: Written::default() })
    }
}

impl Sink for Apng<'_> {
    fn add(&mut self, run: &Run) -> io::Result<()> {
        let frame = self.renderer.draw(run.picture());
        self.written.count(frame);
        let region = frame.changed().unwrap_or(Region::new(0..1, 0..1));
        self.writer.frame(region, &frame.samples(region, self.channels), run.fps() as u16)
    }

    fn finish(self: Box<Self>) -> io::Result<Written> {
        self.writer.finish()?;
        Ok(self.written)
    }
}
