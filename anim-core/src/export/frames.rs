//! A folder with a PNG for every frame.

use std::io;

use super::{Sink, Written};
use crate::files::FrameFolder;
use crate::{Renderer, Run};

pub(super) struct Frames<'a> {
    folder: &'a mut FrameFolder,
    renderer: Renderer,
    png: Vec<u8>,
    written: Written,
}

impl<'a> Frames<'a> {
    pub fn new(folder: &'a mut FrameFolder, renderer: Renderer) -> Self {
        Self { folder, renderer, png: Vec::new(), written: Written::default() }
    }
}

impl Sink for Frames<'_> {
    fn add(&mut self, run: &Run) -> io::Result<()> {
        let frame = self.renderer.draw(run.picture());
        if frame.changed().is_some() {
            self.png = frame.to_png()?;
        }
        self.written.count(frame);
        self.folder.add(&self.png)
    }

    fn finish(self: Box<Self>) -> io::Result<Written> {
        Ok(self.written)
    }
}
