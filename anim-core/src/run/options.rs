use super::Recording;
use crate::value::Seed;

/// What to do differently from the canvas when an animation starts.
///
/// A seed or rate given here wins over the recording's, which wins over the canvas's.
///
/// ```
/// use anim_core::prelude::*;
/// let run = animation! { wait 1s; }.start_with(&RunOptions::new().fps(25).seed(7))?;
/// assert_eq!((run.fps(), run.seed()), (25, 7));
/// # Ok::<(), anim_core::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RunOptions {
    pub(crate) seed: Option<Seed>,
    pub(crate) fps: Option<u32>,
    pub(crate) input: Option<Recording>,
    /// Whether each `cue` keeps what shows at it.
    pub(crate) keeps_cues: bool,
}

impl RunOptions {
    /// Nothing different.
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces the seed.
    pub fn seed(self, seed: impl Into<Seed>) -> Self {
        Self { seed: Some(seed.into()), ..self }
    }

    /// Replaces the frames a second.
    pub fn fps(self, fps: u32) -> Self {
        Self { fps: Some(fps), ..self }
    }

    /// Plays back recorded input.
    pub fn input(self, recording: Recording) -> Self {
        Self { input: Some(recording), ..self }
    }
}
