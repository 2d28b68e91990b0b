//! An animation into files.
//!
//! [`request`] checks what is asked, [`clip`] walks the frames, and each format has a [`Sink`].

mod apng;
mod chapters;
mod clip;
mod ffmpeg;
mod format;
mod frames;
mod gif;
mod planes;
mod quality;
mod report;
mod request;
mod sheet;
mod soundtrack;
mod still;
mod svg;
mod trace;
mod video;
mod wav;

use std::io;

#[cfg(feature = "cli")]
pub(crate) use format::is_video;
pub use quality::Quality;
pub(crate) use report::bytes_text;
pub use report::{Exported, Progress};
pub use request::Export;

use crate::{Frame, Run};

/// Takes the frames of a file in order.
trait Sink {
    fn add(&mut self, run: &Run) -> io::Result<()>;

    /// The run at the last frame, which has been added.
    fn end_with(&mut self, _last: Run) -> io::Result<()> {
        Ok(())
    }

    fn finish(self: Box<Self>) -> io::Result<Written>;
}

#[derive(Clone, Copy, Default)]
struct Written {
    frames: u64,
    /// The width and height of the picture, if the file has one.
    size: Option<[u32; 2]>,
}

impl Written {
    fn count(&mut self, frame: &Frame) {
        self.frames += 1;
        self.size = Some([frame.width(), frame.height()]);
    }
}
