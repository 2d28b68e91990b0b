//! The stretch of a run that goes into a file.

use std::ops::ControlFlow;

use super::Progress;
use super::report::seconds_text;
use crate::limits::MAX_EXPORT_SECONDS;
use crate::{Error, ErrorKind, Result, Run};

/// Told of every frame, it can call the export off.
pub(super) struct Watcher<'a>(pub &'a mut dyn FnMut(Progress) -> ControlFlow<()>);

impl Watcher<'_> {
    pub fn tell(&mut self, progress: Progress) -> Result<()> {
        match self.0(progress) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Error::interrupted()),
        }
    }

    /// Goes on to a frame, or to the last one.
    fn advance(&mut self, run: &mut Run, frame: u64) -> Result<()> {
        while run.frame() < frame && run.step()? {
            self.tell(Progress::Running { frame: run.frame() })?;
        }
        Ok(())
    }
}

/// The part of an animation that is asked for, in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Span {
    pub at: Option<f64>,
    pub duration: Option<f64>,
}

impl Span {
    pub fn check(self) -> Result<()> {
        let message = match (self.at, self.duration) {
            (Some(at), _) if !(at.is_finite() && at >= 0.0) => {
                format!("the start is at {at} s, but must be a time from 0")
            }
            (_, Some(duration)) if !(duration.is_finite() && duration > 0.0) => {
                format!("the duration is {duration} s, but must be a time above 0")
            }
            _ => return Ok(()),
        };
        Err(Error::new(ErrorKind::Usage, message))
    }

    fn most_frames(self, run: &Run) -> Option<u64> {
        self.duration.map(|duration| run.rate().frame_at(duration).max(1))
    }

    /// Takes a run from the first frame of the span to the last.
    fn advance_to_end(self, run: &mut Run, watcher: &mut Watcher) -> Result<()> {
        if let Some(frames) = self.most_frames(run) {
            return watcher.advance(run, run.frame() + frames - 1);
        }
        watcher.advance(run, run.frame() + run.rate().frame_at(MAX_EXPORT_SECONDS.into()))?;
        if run.is_finished() {
            return Ok(());
        }
        Err(Error::limit(format!(
            "the animation has not ended after {} minutes; say how much of it to write, as in `--duration 5s`",
            MAX_EXPORT_SECONDS / 60
        )))
    }
}

pub(super) struct Clip {
    /// At the first frame.
    pub run: Run,
    /// The animation may end sooner, unless they were counted.
    pub frames: u64,
}

impl Clip {
    /// The frame at the start if one is given, else the last. The last one holds for ever.
    pub fn still(mut run: Run, span: Span, watcher: &mut Watcher) -> Result<Self> {
        match span.at.map(|at| run.rate().frame_at(at)) {
            Some(frame) => watcher.advance(&mut run, frame)?,
            None => span.advance_to_end(&mut run, watcher)?,
        }
        Ok(Self { run, frames: 1 })
    }

    /// Counting takes a run of its own, so it is left out where the duration is bound enough.
    pub fn moving(mut run: Run, span: Span, count: bool, watcher: &mut Watcher) -> Result<Self> {
        let at = span.at.unwrap_or(0.0);
        let first = run.rate().frame_at(at);
        watcher.advance(&mut run, first)?;
        if run.frame() < first {
            let [end, at] = [run.time(), at].map(seconds_text);
            let message = format!("the animation ends at {end}, so it has no frames from {at} on");
            return Err(Error::new(ErrorKind::Usage, message));
        }
        let frames = match span.most_frames(&run) {
            Some(frames) if !count => frames,
            _ => {
                let mut ahead = run.clone();
                span.advance_to_end(&mut ahead, watcher)?;
                ahead.frame() - first + 1
            }
        };
        Ok(Self { run, frames })
    }

    pub fn play(
        &self,
        watcher: &mut Watcher,
        mut take: impl FnMut(&Run) -> Result<()>,
    ) -> Result<()> {
        let (mut run, total) = (self.run.clone(), self.frames);
        for done in 1..=total {
            take(&run)?;
            watcher.tell(Progress::Writing { done, total })?;
            if done == total || !run.step()? {
                break;
            }
        }
        Ok(())
    }
}
