//! A run that nobody sees, to learn what a page needs: the files, the keys, the length and the scenes.

use std::time::{Duration, Instant};

use super::Settings;
use crate::limits::MAX_EXPORT_SECONDS;
use crate::run::{Interests, SceneMarks};
use crate::{Animation, Error, ErrorKind, Result, Warning};

/// How long a game is left to itself once any recording is used up.
const IDLE_SECONDS: f64 = 60.0;
/// A heavy animation with no end would take many minutes to reach the limit.
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) struct DryRun {
    pub(super) title: String,
    pub(super) fps: u32,
    pub(super) first_frame: u64,
    /// `None` if it was not reached.
    pub(super) last_frame: Option<u64>,
    pub(super) last_input: Option<u64>,
    pub(super) scenes: SceneMarks,
    pub(super) interests: Interests,
    pub(super) has_sound: bool,
    pub warnings: Vec<Warning>,
    /// The page plays as far as this, and then shows it.
    pub failure: Option<Error>,
    /// The seconds that it had come to, if it is a story that goes on.
    pub given_up_at: Option<f64>,
}

impl DryRun {
    /// It fails if the program does at its first frame, or for want of a file.
    pub fn of(animation: &Animation, settings: &Settings) -> Result<Self> {
        let (mut run, started) = (settings.start(animation)?, Instant::now());
        let (rate, first_frame) = (run.rate(), run.frame());
        let last_input = run.playback().last().map(|(frame, _)| frame);
        let start = first_frame + rate.frame_at(settings.at.unwrap_or(0.0));
        let end = settings.duration.map(|seconds| start + rate.frame_at(seconds).max(1) - 1);
        let horizon = |seconds: f64| start.max(last_input.unwrap_or(0)) + rate.frame_at(seconds);
        let (mut scenes, mut has_sound) =
            (SceneMarks::default(), run.sounds_playing().next().is_some());
        let (mut failure, mut given_up_at) = (None, None);
        let last_frame = loop {
            if run.has_left_its_scene() {
                break Some(run.frame().saturating_sub(1).max(first_frame));
            }
            scenes.note(&run);
            has_sound |= run.sound_events().next().is_some();
            if run.is_finished() || failure.is_some() || Some(run.frame()) == end {
                break Some(run.frame());
            }
            let is_played = run.interests().is_played();
            let seconds = if is_played { IDLE_SECONDS } else { MAX_EXPORT_SECONDS.into() };
            let is_at_horizon = end.is_none() && run.frame() >= horizon(seconds);
            if is_at_horizon || started.elapsed() > PATIENCE {
                given_up_at = (!is_played).then(|| run.time());
                break None;
            }
            match run.step() {
                Err(error) if error.kind() == ErrorKind::File => return Err(error),
                outcome => failure = outcome.err(),
            }
        };
        let (title, fps, interests, warnings) =
            (run.title().into(), run.fps(), run.interests(), run.warnings());
        Ok(Self {
            title,
            fps,
            first_frame,
            last_frame,
            last_input,
            scenes,
            interests,
            has_sound,
            warnings,
            failure,
            given_up_at,
        })
    }
}
