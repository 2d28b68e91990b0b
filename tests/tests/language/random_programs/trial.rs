//! One random program, run straight through and with a rewind.

use std::collections::BTreeSet;
use std::panic::catch_unwind;

use anim_core::prelude::*;
use anim_core::{Canvas, Frame, Input, prop};

use super::author::{Author, CANVAS};
use super::{cast, commands, properties};

const FRAMES: u64 = 30;

/// A panic inside a step comes back as an error, so those that a program may earn are named.
const FAULTS_OF_PROGRAMS: &[&str] = &[
    "two separate shapes",
    "depend on itself",
    "has no point at",
    "an svg cannot be bound",
    "cannot be inside itself",
    "each move the shape",
    "cannot be its `body`",
];

#[derive(Clone, Debug)]
pub struct Plan {
    seed: u64,
    /// The seed of each command.
    tasks: Vec<u64>,
}

/// What a run has shown from some frame on.
#[derive(Default)]
struct Record {
    lines: Vec<String>,
    picture: Option<Frame>,
    error: Option<String>,
}

impl Plan {
    pub fn new(seed: u64) -> Self {
        Self { seed, tasks: (1..=4 + seed % 9).map(|task| (task << 32) + seed).collect() }
    }

    pub fn story(&self) -> Animation {
        let mut author = Author::new(self.seed, Vec::new());
        let mut story = cast::declarations(&mut author);
        for &seed in &self.tasks {
            let author = &mut Author::new(seed, author.cast.clone());
            let start = if author.one_in(2) { author.seconds() } else { 0.into() };
            let task = [Command::wait(start), commands::any(author, 3), Command::wait_forever()];
            story.push(Command::meanwhile(Command::block(task)));
        }
        story.push(Command::wait_forever());
        Animation::new(Canvas::new().size(CANVAS).seed(self.seed), story)
    }

    /// Gives the words of the program and its kinds, or none if it has ended with a fault of its own.
    pub fn try_out(&self) -> Result<BTreeSet<String>, String> {
        catch_unwind(|| self.compare()).unwrap_or_else(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            Err(format!("it panicked: {:?}", text.or(panic.downcast_ref::<&str>().copied())))
        })
    }

    fn compare(&self) -> Result<BTreeSet<String>, String> {
        let story = self.story();
        let excuse = |error: String| match FAULTS_OF_PROGRAMS.iter().any(|it| error.contains(it)) {
            true => Ok(BTreeSet::new()),
            false => Err(error),
        };
        let (mut run, mut renderer) = match story.start() {
            Ok(run) => (run, Renderer::new().threads(1)),
            Err(error) => return excuse(error.to_string()),
        };
        if let Some(error) = play(&mut run, self.seed % 20, &mut renderer).error {
            return excuse(error);
        }
        let mut saved = run.clone();
        let [first, again] = [&mut run, &mut saved].map(|run| play(run, FRAMES, &mut renderer));
        if let Some(pair) = first.lines.iter().zip(&again.lines).find(|(one, other)| one != other) {
            return Err(format!("after a rewind it went another way: {pair:?}"));
        }
        if (first.lines.len(), &first.picture, &first.error)
            != (again.lines.len(), &again.picture, &again.error)
        {
            return Err(format!(
                "after a rewind it ended otherwise: {:?}, {:?}",
                first.error, again.error
            ));
        }
        if let Some(error) = first.error {
            return excuse(error);
        }
        let text = format!("{:?}", story.story());
        let words = text.split(|it: char| !it.is_alphanumeric() && it != '_').map(String::from);
        let kind = |shape| format!("Kind::{:?}", run.property(&shape, prop::KIND).unwrap());
        Ok(words.chain(run.shapes().into_iter().map(kind)).collect())
    }

    /// With as few of its commands as still fail.
    pub fn shrunk(&self) -> Self {
        let without = |index: usize| {
            let mut less = self.clone();
            less.tasks.remove(index);
            less
        };
        let less = (0..self.tasks.len()).map(without).find(|less| less.try_out().is_err());
        less.map_or_else(|| self.clone(), |less| less.shrunk())
    }
}

fn play(run: &mut Run, last: u64, renderer: &mut Renderer) -> Record {
    let mut record = Record::default();
    while run.frame() < last && !run.is_finished() {
        inputs_at(run.frame()).into_iter().for_each(|input| run.send(input));
        if let Err(error) = run.step() {
            return Record { error: Some(error.to_string()), ..record };
        }
        let places = run.shapes().into_iter().map(|shape| run.property(&shape, prop::WORLD_POS));
        record.lines.push(format!("frame {}: {:?}", run.frame(), Vec::from_iter(places)));
        if run.frame().is_multiple_of(6) {
            record.picture = Some(renderer.draw(run.scene()).clone());
        }
    }
    for shape in run.shapes().iter().take(20).filter(|_| last == FRAMES) {
        let line = |row: &properties::Row| {
            Some(format!("{shape:?}.{}: {}", row.name, (row.read)(run, shape)?))
        };
        record.lines.extend(properties::ALL.iter().filter_map(line));
    }
    record
}

fn inputs_at(frame: u64) -> Vec<Input> {
    let place = Vec2::new((frame * 37 % 120) as f64, (frame * 23 % 90) as f64);
    match frame % 7 {
        0 => vec![Input::Down(Key::J.into()), Input::Type('j'), Input::Up(Key::J.into())],
        2 | 5 => vec![
            Input::MouseTo(place),
            Input::Down(Mouse::Left.into()),
            Input::Up(Mouse::Left.into()),
        ],
        _ => Vec::new(),
    }
}
