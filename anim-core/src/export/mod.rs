//! An animation into files.
//!
//! [`request`] checks what is asked, [`clip`] walks the frames, and each format has a [`Sink`].

mod clip;
mod format;
mod frames;
mod report;
mod request;
mod sheet;
mod still;
mod trace;

use std::io;

pub use report::{Exported, Progress};
pub use request::Export;

use crate::{Frame, Run};

/// Takes the frames of a file in order. Dropped before it is finished, it leaves no trace.
trait Sink {
    fn add(&mut self, run: &Run) -> io::Result<()>;

    /// Puts the file in its place.
    fn finish(self: Box<Self>) -> io::Result<Written>;
}

#[derive(Clone, Copy, Default)]
struct Written {
    frames: u64,
    /// The width and height of the picture, if the file has one.
    size: Option<[u32; 2]>,
    bytes: u64,
}

impl Written {
    fn count(&mut self, frame: &Frame) {
        self.frames += 1;
        self.size = Some([frame.width(), frame.height()]);
    }
}
