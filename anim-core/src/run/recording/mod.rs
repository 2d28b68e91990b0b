mod quoted;
mod reader;

use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use self::quoted::Quoted;
use super::input::{FrameInput, Input};
use crate::value::{Rate, Vec2};

/// The input of a run, with the seed and rate that it needs to play out the same way again.
///
/// It parses from, and displays as, the text of an input file:
///
/// ```
/// use anim_core::Recording;
/// let recording: Recording = "seed 7\n30 tap J\n1.5s down Left".parse()?;
/// assert_eq!(recording.seed(), Some(7));
/// # Ok::<(), anim_core::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Recording {
    seed: Option<u64>,
    fps: Option<u32>,
    /// Shared, as options that hold millions are cloned.
    events: Arc<Vec<(When, Input)>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum When {
    Frame(u64),
    Seconds(f64),
}

impl Recording {
    /// An empty recording of a run with this seed and rate.
    pub fn new(seed: u64, fps: u32) -> Self {
        Self { seed: Some(seed), fps: Some(fps), events: Arc::default() }
    }

    /// Adds an input that arrives just before this frame is drawn. A move or a turn that is not
    /// finite is left out, as a run ignores it too.
    pub fn push(&mut self, frame: u64, input: Input) {
        let is_finite = match input {
            Input::MouseTo(place) => place.is_finite(),
            Input::Wheel(notches) => notches.is_finite(),
            _ => true,
        };
        if is_finite {
            Arc::make_mut(&mut self.events).push((When::Frame(frame), input));
        }
    }

    /// The seed, if it names one.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The rate that its frame numbers count in, if it names one.
    pub fn fps(&self) -> Option<u32> {
        self.fps
    }

    #[cfg(feature = "cli")]
    pub(crate) fn input_count(&self) -> usize {
        self.events.len()
    }

    /// The inputs in the order they arrive in a run at this rate.
    pub(crate) fn schedule(&self, rate: Rate) -> Rc<[FrameInput]> {
        let frame_of = |when| match (when, self.fps) {
            (When::Frame(frame), Some(fps)) if fps != rate.fps() => {
                rate.frame_at(frame as f64 / f64::from(fps))
            }
            (When::Frame(frame), _) => frame,
            (When::Seconds(seconds), _) => rate.frame_at(seconds),
        };
        let seconds_of = |when| match when {
            When::Frame(frame) => frame as f64 / f64::from(self.fps.unwrap_or(rate.fps())),
            When::Seconds(seconds) => seconds,
        };
        let mut events = Vec::from_iter(self.events.iter());
        events.sort_by(|a, b| seconds_of(a.0).total_cmp(&seconds_of(b.0)));
        events
            .into_iter()
            .map(|&(when, input)| FrameInput { frame: frame_of(when), input })
            .collect()
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // The oldest version that will do, so that programs built earlier can read it.
        let is_new = |(_, input): &(When, Input)| matches!(input, Input::Type(_) | Input::Wheel(_));
        writeln!(f, "anim-input {}", if self.events.iter().any(is_new) { 2 } else { 1 })?;
        self.seed.iter().try_for_each(|seed| writeln!(f, "seed {seed}"))?;
        self.fps.iter().try_for_each(|fps| writeln!(f, "fps {fps}"))?;
        let mut events = self.events.iter().peekable();
        while let Some(&(when, input)) = events.next() {
            match when {
                When::Frame(frame) => write!(f, "{frame} ")?,
                When::Seconds(seconds) => write!(f, "{seconds}s ")?,
            }
            match input {
                Input::Down(button) if events.next_if_eq(&&(when, Input::Up(button))).is_some() => {
                    writeln!(f, "tap {button}")?
                }
                Input::Down(button) => writeln!(f, "down {button}")?,
                Input::Up(button) => writeln!(f, "up {button}")?,
                Input::MouseTo(Vec2 { x, y }) => writeln!(f, "mouse {x} {y}")?,
                Input::Type(letter) => {
                    let mut text = String::from(letter);
                    while let Some(&&(next, Input::Type(letter))) = events.peek()
                        && next == when
                    {
                        text.push(letter);
                        events.next();
                    }
                    writeln!(f, "type {}", Quoted(&text))?
                }
                Input::Wheel(notches) => writeln!(f, "wheel {notches}")?,
            }
        }
        Ok(())
    }
}
