//! An animated GIF.
//!
//! [`timing`] picks the frames, and [`screen`] turns each into a patch of what has changed. A patch
//! has a palette of its own, so most are exact; [`reduce`] fits those that have too many colours.
//! [`stream`] writes them.

mod histogram;
mod lzw;
mod palette;
mod patch;
mod reduce;
mod screen;
mod stream;
mod timing;

use std::io;

use gif::DisposalMethod;
use patch::Patch;
use screen::Screen;
use stream::{Image, Stream};
use timing::{SHORTEST, Timing};

use super::clip::Clip;
use super::{Sink, Written};
use crate::files::TemporaryFile;
use crate::{Region, Renderer, Run};

/// Stands among `0RGB` pixels for a transparent one, which in a patch leaves the screen as it is.
const CLEAR: u32 = 0xff00_0000;

pub(super) struct Gif<'a> {
    stream: Stream<'a>,
    renderer: Renderer,
    screen: Screen,
    timing: Timing,
    first: u64,
    slot: u64,
    /// Held back, as its delay and what it must erase depend on the frames after it.
    pending: Option<Patch>,
    delay: u64,
    written: Written,
}

impl<'a> Gif<'a> {
    pub fn new(file: &'a mut TemporaryFile, clip: &Clip) -> Self {
        Self {
            stream: Stream::new(file, clip.size),
            renderer: clip.renderer(),
            screen: Screen::new(clip.size, clip.is_opaque()),
            timing: Timing { frames: clip.frames, fps: clip.run.fps().into(), ends: clip.ends },
            first: clip.run.frame(),
            slot: 0,
            pending: None,
            delay: 0,
            written: Written { size: Some(clip.size), frames: 0 },
        }
    }

    /// A patch can only add to the screen. To clear pixels, the one before must be disposed of.
    fn write_pending(&mut self, erase: Option<Region>) -> io::Result<()> {
        let Some(mut patch) = self.pending.take() else { return Ok(()) };
        while self.delay > u16::MAX.into() {
            let part = u64::from(u16::MAX) - SHORTEST;
            self.write(patch, part, DisposalMethod::Keep)?;
            self.delay -= part;
            patch = Patch::nothing();
        }
        let delay = std::mem::take(&mut self.delay);
        let Some(erase) = erase else { return self.write(patch, delay, DisposalMethod::Keep) };
        let patch = patch.grown_over(erase);
        self.screen.erase(patch.region);
        self.write(patch, delay, DisposalMethod::Background)
    }

    fn write(&mut self, patch: Patch, delay: u64, dispose: DisposalMethod) -> io::Result<()> {
        self.written.frames += 1;
        self.stream.push(Image { patch, delay: delay as u16, dispose })
    }
}

impl Sink for Gif<'_> {
    fn add(&mut self, run: &Run) -> io::Result<()> {
        let slot = self.timing.slot(self.slot);
        let Some(slot) = slot.filter(|slot| self.first + slot.frame == run.frame()) else {
            return Ok(());
        };
        self.slot += 1;
        if self.screen.set_target(self.renderer.draw(run.picture())) {
            self.write_pending(self.screen.vanishing())?;
            self.pending = Some(self.screen.paint());
        }
        self.delay += slot.delay;
        Ok(())
    }

    fn finish(mut self: Box<Self>) -> io::Result<Written> {
        // Not every viewer clears the screen before it loops.
        let loops = self.written.frames > 0;
        self.write_pending(self.screen.left_behind().filter(|_| loops))?;
        self.stream.finish()?;
        Ok(self.written)
    }
}
