//! One frame as a PNG.

use std::io;

use super::{Sink, Written};
use crate::files::TemporaryFile;
use crate::{Renderer, Run};

pub(super) struct Png<'a> {
    file: &'a mut TemporaryFile,
    renderer: Renderer,
    written: Written,
}

impl<'a> Png<'a> {
    pub fn new(file: &'a mut TemporaryFile, renderer: Renderer) -> Self {
        Self { file, renderer, written: Written::default() }
    }
}

impl Sink for Png<'_> {
    fn add(&mut self, run: &Run) -> io::Result<()> {
        let frame = self.renderer.draw(run.picture());
        self.written.count(frame);
        frame.write_png(self.file)
    }

    fn finish(self: Box<Self>) -> io::Result<Written> {
        Ok(self.written)
    }
}
