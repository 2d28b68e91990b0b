//! Files of one frame.

use std::io;

use super::{Sink, Written};
use crate::files::Draft;
use crate::render::write_png;
use crate::{Renderer, Run};

pub(super) struct Png {
    file: Draft,
    renderer: Renderer,
    written: Written,
}

impl Png {
    pub fn new(file: Draft, renderer: Renderer) -> Self {
        Self { file, renderer, written: Written::default() }
    }
}

impl Sink for Png {
    fn add(&mut self, run: &Run) -> io::Result<()> {
        let frame = self.renderer.draw(run.scene());
        self.written.count(frame);
        write_png(&frame.to_image(), &mut self.file)
    }

    fn finish(self: Box<Self>) -> io::Result<Written> {
        Ok(Written { bytes: self.file.commit()?, ..self.written })
    }
}
