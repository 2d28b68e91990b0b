use std::path::Path;

use super::{TestRun, or_fail};
use crate::files::{FrameFolder, cannot_write};
use crate::{Frame, Renderer};

impl TestRun {
    /// The picture of the present frame.
    pub fn draw(&self) -> Frame {
        Renderer::new().draw(self.scene()).clone()
    }

    /// Writes the present frame as a PNG.
    #[track_caller]
    pub fn save_png(&self, path: impl AsRef<Path>) -> &Self {
        or_fail(self.draw().save_png(path));
        self
    }

    /// Goes on as [`run_for`](Self::run_for) does, and writes the present frame and each one that
    /// it comes to as `frame_00000.png` onward, in the place of the folder's earlier frames.
    #[track_caller]
    pub fn dump_frames(&mut self, folder: impl AsRef<Path>, seconds: f64) -> &mut Self {
        let path = folder.as_ref();
        let failed = |cause| cannot_write(path, cause);
        let last = self.frame() + self.rate().frame_at(seconds);
        let mut folder = or_fail(FrameFolder::create(path).map_err(failed));
        let mut renderer = Renderer::new();
        loop {
            let png = renderer.draw(self.scene()).to_png();
            or_fail(png.and_then(|png| folder.add(&png)).map_err(failed));
            if self.frame() == last || !self.step() {
                break;
            }
        }
        or_fail(folder.commit().map_err(failed));
        self
    }
}
