use std::fmt;
use std::rc::Rc;
use std::str::FromStr;
use std::sync::Arc;

use super::input::{FrameInput, Input};
use crate::value::{Button, Rate, Vec2, parse_seconds};
use crate::{Error, Result};

const VERSION: u32 = 1;
/// The most characters of a word that a message repeats.
const QUOTED: usize = 40;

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

    /// Adds an input that arrives just before this frame is drawn. A move to a place that is not
    /// finite is left out, as a run ignores it too.
    pub fn push(&mut self, frame: u64, input: Input) {
        if !matches!(input, Input::MouseTo(place) if !place.is_finite()) {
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

    fn read_line(&mut self, words: &[&str]) -> Result<()> {
        let lower = |index: usize| {
            words.get(index).map(|word| word.to_ascii_lowercase()).unwrap_or_default()
        };
        match (lower(0).as_str(), words) {
            (_, []) => {}
            _ if words.iter().any(|word| word.contains([char::REPLACEMENT_CHARACTER, '\0'])) => {
                return Err(Error::file("this is not text in UTF-8 or UTF-16"));
            }
            ("anim-input", [_, version]) if version.parse() == Ok(VERSION) => {}
            ("anim-input", [_, version]) => {
                return Err(Error::file(format!(
                    "this is version {} of the format, and only version {VERSION} can be read",
                    shown(version)
                )));
            }
            ("seed", [_, seed]) => set_once(&mut self.seed, "seed", whole_number(seed)?)?,
            ("fps", [_, fps]) => {
                set_once(&mut self.fps, "fps", Rate::new(whole_number::<u32>(fps)?)?.fps())?
            }
            (header @ ("anim-input" | "seed" | "fps"), _) => {
                return Err(Error::file(format!("`{header}` takes one whole number")));
            }
            (_, [time, rest @ ..]) => {
                let when = when(time)?;
                let inputs = match (lower(1).as_str(), rest) {
                    ("down", [_, key]) => vec![Input::Down(button(key)?)],
                    ("up", [_, key]) => vec![Input::Up(button(key)?)],
                    ("tap", [_, key]) => vec![Input::Down(button(key)?), Input::Up(button(key)?)],
                    ("mouse", [_, x, y]) => {
                        vec![Input::MouseTo(Vec2::new(coordinate(x)?, coordinate(y)?))]
                    }
                    (action @ ("down" | "up" | "tap"), _) => {
                        return Err(Error::file(format!(
                            "`{action}` takes one key, as in `{} {action} J`",
                            shown(time)
                        )));
                    }
                    ("mouse", _) => {
                        return Err(Error::file(
                            "`mouse` takes an x and a y, as in `120 mouse 310 200`",
                        ));
                    }
                    (_, []) => {
                        return Err(Error::file(
                            "the time must be followed by `tap`, `down`, `up` or `mouse`",
                        ));
                    }
                    (_, [action, ..]) => {
                        return Err(Error::file(format!(
                            "`{}` is not one of `tap`, `down`, `up` and `mouse`",
                            shown(action)
                        )));
                    }
                };
                Arc::make_mut(&mut self.events)
                    .extend(inputs.into_iter().map(|input| (when, input)));
            }
        }
        Ok(())
    }
}

/// A word of the file, made short and safe to print.
fn shown(word: &str) -> String {
    word.chars().take(QUOTED).flat_map(char::escape_debug).collect()
}

fn set_once<T: PartialEq>(header: &mut Option<T>, name: &str, value: T) -> Result<()> {
    if header.as_ref().is_some_and(|earlier| *earlier != value) {
        return Err(Error::file(format!("`{name}` is given twice")));
    }
    *header = Some(value);
    Ok(())
}

fn whole_number<T: FromStr>(word: &str) -> Result<T> {
    word.parse().map_err(|_| {
        Error::file(format!("`{}` is not a whole number from 0, or is too large", shown(word)))
    })
}

fn button(word: &str) -> Result<Button> {
    // No key has so long a name, and the error quotes it.
    word.chars().take(QUOTED).collect::<String>().parse()
}

fn coordinate(word: &str) -> Result<f64> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| Error::file(format!("`{}` is not a number of pixels", shown(word))))
}

fn when(word: &str) -> Result<When> {
    let when = if word.ends_with(['s', 'S']) {
        parse_seconds(word).ok().map(When::Seconds)
    } else {
        word.parse().ok().map(When::Frame)
    };
    when.ok_or_else(|| Error::file(format!("`{}` is not a time: write a frame number like 90, or a time with its unit like 1.5s or 250ms", shown(word))))
}

impl FromStr for Recording {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut recording = Self::default();
        let lines = text.lines().flat_map(|line| line.split('\r'));
        for (number, line) in (1u64..).zip(lines) {
            let content = line.trim_start_matches('\u{feff}').split('#').next().unwrap_or_default();
            let words: Vec<&str> = content.split_whitespace().take(5).collect();
            recording
                .read_line(&words)
                .map_err(|error| Error::file(format!("line {number}: {error}")))?;
        }
        Ok(recording)
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "anim-input {VERSION}")?;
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
                Input::Type(letter) => writeln!(f, "type {:?}", letter.to_string())?,
                Input::Wheel(notches) => writeln!(f, "wheel {notches}")?,
            }
        }
        Ok(())
    }
}
