//! The text of an input file into a [`Recording`].

use std::str::FromStr;
use std::sync::Arc;

use super::quoted::{QUOTED, shown, unquote};
use super::{Recording, When};
use crate::limits::MAX_FILE_BYTES;
use crate::run::input::Input;
use crate::value::{Button, Rate, Vec2, lines_of, parse_seconds};
use crate::{Error, Result};

const NEWEST_VERSION: u32 = 2;
/// What the largest file of taps holds. Typed text packs more into a byte, and memory is finite.
const MOST_INPUTS: usize = MAX_FILE_BYTES as usize / 4;
const ACTIONS: &str = "`tap`, `down`, `up`, `mouse`, `type` or `wheel`";

impl FromStr for Recording {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut reader = Reader { recording: Self::default(), version: NEWEST_VERSION };
        for (number, line) in (1u64..).zip(lines_of(text)) {
            reader
                .read_line(line.trim_start_matches('\u{feff}'))
                .map_err(|error| Error::file(format!("line {number}: {error}")))?;
        }
        Ok(reader.recording)
    }
}

struct Reader {
    recording: Recording,
    version: u32,
}

impl Reader {
    fn read_line(&mut self, line: &str) -> Result<()> {
        let content = line.split('#').next().unwrap_or_default();
        let words: Vec<&str> = content.split_whitespace().take(5).collect();
        words.iter().try_for_each(|word| check_encoding(word))?;
        let Some((first, rest)) = words.split_first() else { return Ok(()) };
        let Recording { seed, fps, .. } = &mut self.recording;
        match (first.to_ascii_lowercase().as_str(), rest) {
            ("anim-input", [number]) => self.version = version(number)?,
            ("seed", [number]) => set_once(seed, "seed", whole_number(number)?)?,
            ("fps", [number]) => {
                set_once(fps, "fps", Rate::new(whole_number::<u32>(number)?)?.fps())?
            }
            (header @ ("anim-input" | "seed" | "fps"), _) => {
                return Err(Error::file(format!("`{header}` takes one whole number")));
            }
            _ => {
                let when = when(first)?;
                let inputs = self.inputs(first, rest, line)?;
                Arc::make_mut(&mut self.recording.events)
                    .extend(inputs.into_iter().map(|input| (when, input)));
            }
        }
        Ok(())
    }

    /// `words` are those after the time. A `#` may have cut them short within quotes.
    fn inputs(&self, time: &str, words: &[&str], line: &str) -> Result<Vec<Input>> {
        let Some((action, arguments)) = words.split_first() else {
            return Err(Error::file(format!("the time must be followed by {ACTIONS}")));
        };
        let cause = match (action.to_ascii_lowercase().as_str(), arguments) {
            ("down", [key]) => return Ok(vec![Input::Down(button(key)?)]),
            ("up", [key]) => return Ok(vec![Input::Up(button(key)?)]),
            ("tap", [key]) => return Ok(vec![Input::Down(button(key)?), Input::Up(button(key)?)]),
            ("mouse", [x, y]) => {
                return Ok(vec![Input::MouseTo(Vec2::new(
                    number(x, "pixels")?,
                    number(y, "pixels")?,
                ))]);
            }
            (action @ ("type" | "wheel"), _) if self.version < 2 => {
                format!(
                    "version 1 of the format has no `{action}`; begin the file with `anim-input 2`"
                )
            }
            ("type", _) => return self.typed(line.split_once(action).unwrap_or_default().1),
            ("wheel", [notches]) => return Ok(vec![Input::Wheel(number(notches, "notches")?)]),
            (action @ ("down" | "up" | "tap"), _) => {
                format!("`{action}` takes one key, as in `{} {action} J`", shown(time))
            }
            ("mouse", _) => "`mouse` takes an x and a y, as in `120 mouse 310 200`".to_owned(),
            ("wheel", _) => "`wheel` takes one number of notches, as in `30 wheel -2`".to_owned(),
            _ => format!("`{}` is not one of {ACTIONS}", shown(action)),
        };
        Err(Error::file(cause))
    }

    fn typed(&self, rest_of_line: &str) -> Result<Vec<Input>> {
        let (text, after) = unquote(rest_of_line.trim_start())?;
        check_encoding(&rest_of_line[..rest_of_line.len() - after.len()])?;
        let after = after.trim();
        if !after.is_empty() && !after.starts_with('#') {
            return Err(Error::file(format!(
                "`{}` follows the closing quote; a quote within the text is written `\\\"`",
                shown(after)
            )));
        }
        if self.recording.events.len() + text.chars().count() > MOST_INPUTS {
            return Err(Error::file(format!("there are more than {MOST_INPUTS} inputs")));
        }
        Ok(text.chars().map(Input::Type).collect())
    }
}

fn check_encoding(text: &str) -> Result<()> {
    match text.contains([char::REPLACEMENT_CHARACTER, '\0']) {
        true => Err(Error::file("this is not text in UTF-8 or UTF-16")),
        false => Ok(()),
    }
}

fn version(word: &str) -> Result<u32> {
    word.parse().ok().filter(|version| (1..=NEWEST_VERSION).contains(version)).ok_or_else(|| {
        Error::file(format!(
            "this is version {} of the format, and only versions 1 to {NEWEST_VERSION} can be read",
            shown(word)
        ))
    })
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

fn number(word: &str, unit: &str) -> Result<f64> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    number.ok_or_else(|| Error::file(format!("`{}` is not a number of {unit}", shown(word))))
}

fn when(word: &str) -> Result<When> {
    let when = if word.ends_with(['s', 'S']) {
        parse_seconds(word).ok().map(When::Seconds)
    } else {
        word.parse().ok().map(When::Frame)
    };
    when.ok_or_else(|| Error::file(format!("`{}` is not a time: write a frame number like 90, or a time with its unit like 1.5s or 250ms", shown(word))))
}
