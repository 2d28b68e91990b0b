use std::fmt;
use std::rc::Rc;

use super::input::FrameInput;
use super::tasks::Machine;
use super::world::World;
use super::{Input, Recording, RunOptions};
use crate::limits::MAX_SIDE;
use crate::program::{Animation, Canvas, fault};
use crate::scene::Scene;
use crate::value::colors::WHITE;
use crate::value::{Rate, Seed};
use crate::{Error, Result};

/// An animation that is under way, standing at one of its frames.
///
/// A clone goes on exactly as the original would, so keeping clones is all that rewinding takes.
///
/// ```
/// use anim_core::prelude::*;
/// let mut run = animation! {
///     let dot = circle { pos: (0, 240), velocity: (100, 0) };
///     move dot for 1s;
/// }
/// .start()?;
/// let mut renderer = Renderer::new();
/// while run.step()? {
///     let pixels: &[u32] = renderer.draw(run.scene()).pixels();
///     assert_eq!(pixels.len(), 640 * 480);
/// }
/// assert_eq!(run.frame(), 60);
/// # Ok::<(), anim_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Run {
    pub(super) machine: Machine,
    frame: u64,
    seed: u64,
    title: Rc<str>,
    playback: Rc<[FrameInput]>,
    sent: Vec<Input>,
    failure: Option<Error>,
}

impl Animation {
    /// Starts a run and takes it to frame 0, which shows all that happens at time 0.
    ///
    /// # Errors
    ///
    /// If the canvas is outside the [`limits`](crate::limits), or the program fails at time 0.
    pub fn start(&self) -> Result<Run> {
        self.start_with(&RunOptions::new())
    }

    /// Like [`start`](Self::start), with another seed or rate, or with recorded input.
    ///
    /// # Errors
    ///
    /// As for [`start`](Self::start).
    pub fn start_with(&self, options: &RunOptions) -> Result<Run> {
        let canvas = self.canvas();
        let mut blank = World::new(Scene::new(1, 1, WHITE), Rate::new(1)?, 0);
        let settings =
            fault::catch(&mut blank, |blank| Settings::of(canvas, blank), |_| canvas.location)?;
        let recording = options.input.as_ref();
        let rate = options
            .fps
            .or(recording.and_then(Recording::fps))
            .map_or(Ok(settings.rate), Rate::new)?;
        let seed = options
            .seed
            .map(Seed::resolve)
            .or(recording.and_then(Recording::seed))
            .unwrap_or_else(|| settings.seed.resolve());
        let mut run = Run {
            machine: Machine::new(World::new(settings.scene, rate, seed)),
            frame: 0,
            seed,
            title: settings.title.into(),
            playback: recording.map(|recording| recording.schedule(rate)).unwrap_or_default(),
            sent: Vec::new(),
            failure: None,
        };
        let inputs = run.take_inputs();
        fault::catch(
            &mut run.machine,
            |machine| machine.begin_story(self.story(), &inputs),
            Machine::location,
        )?;
        Ok(run)
    }
}

struct Settings {
    scene: Scene,
    rate: Rate,
    seed: Seed,
    title: String,
}

impl Settings {
    fn of(canvas: &Canvas, blank: &mut World) -> Result<Self> {
        let size = blank.eval(&canvas.size);
        let [width, height] = [size.x, size.y].map(f64::round);
        if ![width, height].iter().all(|side| (1.0..=f64::from(MAX_SIDE)).contains(side)) {
            return Err(Error::limit(format!(
                "the canvas is {}×{}, but each side must be from 1 to {MAX_SIDE} pixels",
                size.x, size.y
            )));
        }
        Ok(Self {
            scene: Scene::new(width as u32, height as u32, blank.eval(&canvas.background)),
            rate: Rate::new(blank.eval(&canvas.fps))?,
            seed: blank.eval(&canvas.seed),
            title: blank.eval(&canvas.title),
        })
    }
}

impl Run {
    /// Goes on to the next frame. Returns `false`, and stays where it is, once there is none.
    ///
    /// # Errors
    ///
    /// If the program fails. The scene then stays as it was at the failure, and every later call
    /// gives the same error.
    pub fn step(&mut self) -> Result<bool> {
        if let Some(failure) = &self.failure {
            return Err(failure.clone());
        }
        if self.is_finished() {
            return Ok(false);
        }
        self.frame += 1;
        let (frame, inputs) = (self.frame, self.take_inputs());
        let outcome = fault::catch(
            &mut self.machine,
            |machine| machine.run_to_frame(frame, &inputs),
            Machine::location,
        );
        self.failure = outcome.clone().err();
        outcome.map(|()| true)
    }

    /// Queues an input, which arrives in order just before the next frame is drawn.
    pub fn send(&mut self, input: Input) {
        self.sent.push(input);
    }

    /// What is on the canvas at this frame.
    pub fn scene(&self) -> &Scene {
        &self.machine.world.scene
    }

    /// The number of this frame, from 0.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The seconds since the start. At the last frame it is the time at which the story ended,
    /// which may be up to a frame earlier than the frame itself.
    pub fn time(&self) -> f64 {
        self.machine.world.seconds()
    }

    /// The frames a second.
    pub fn fps(&self) -> u32 {
        self.rate().fps()
    }

    /// The seed in use, which is how to repeat a run that began with [`Seed::Fresh`].
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The canvas's title.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// Whether this is the last frame.
    pub fn is_finished(&self) -> bool {
        self.machine.has_ended() && self.failure.is_none()
    }

    pub(crate) fn rate(&self) -> Rate {
        self.machine.world.rate
    }

    /// Blames the line that keeps the story from ending.
    pub(crate) fn blame_wait(&self, error: Error) -> Error {
        error.at(self.machine.foreground_place())
    }

    /// All the recorded input that this run plays back, in order.
    pub(crate) fn playback(&self) -> impl Iterator<Item = (u64, Input)> + '_ {
        self.playback.iter().map(|event| (event.frame, event.input))
    }

    /// Leaves all further input to [`send`](Self::send).
    pub(crate) fn stop_playback(&mut self) {
        self.playback = Rc::new([]);
    }

    fn take_inputs(&mut self) -> Vec<Input> {
        let upcoming =
            &self.playback[self.playback.partition_point(|event| event.frame < self.frame)..];
        let recorded =
            upcoming.iter().take_while(|event| event.frame == self.frame).map(|event| event.input);
        recorded.chain(self.sent.drain(..)).collect()
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run")
            .field("frame", &self.frame)
            .field("seed", &self.seed)
            .finish_non_exhaustive()
    }
}
