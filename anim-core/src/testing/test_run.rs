use std::ops::Deref;

use super::{TestShape, or_fail};
use crate::run::find_scene;
use crate::value::{Button, Mouse, Vec2};
use crate::{Animation, Input, Kind, Run, RunOptions, ShapeRef};

/// A test that waits for something gives up after this many seconds of the animation's time.
const PATIENCE: f64 = 600.0;

/// A [`Run`] for tests. Whatever goes wrong fails the test, with the error's message.
#[derive(Clone, Debug)]
pub struct TestRun {
    run: Run,
}

impl TestRun {
    /// Starts an animation at frame 0.
    #[track_caller]
    pub fn new(animation: &Animation) -> Self {
        Self::with_options(animation, &RunOptions::new())
    }

    /// Starts an animation with another seed or rate, or with recorded input.
    #[track_caller]
    pub fn with_options(animation: &Animation, options: &RunOptions) -> Self {
        Self { run: or_fail(animation.start_with(options)) }
    }

    /// Goes on by one frame. Returns `false` if there is none.
    #[track_caller]
    pub fn step(&mut self) -> bool {
        or_fail(self.run.step())
    }

    /// Goes on to the first frame at or after a time in seconds, or to the last frame.
    #[track_caller]
    pub fn run_to(&mut self, seconds: f64) -> &mut Self {
        self.run_to_frame(self.run.rate().frame_at(seconds))
    }

    /// Goes on by this many seconds, rounded up to whole frames, or to the last frame.
    #[track_caller]
    pub fn run_for(&mut self, seconds: f64) -> &mut Self {
        self.run_to_frame(self.frame() + self.run.rate().frame_at(seconds))
    }

    /// Goes on to a frame, or to the last one. Fails if the run is already past it.
    #[track_caller]
    pub fn run_to_frame(&mut self, frame: u64) -> &mut Self {
        assert!(
            frame >= self.frame(),
            "the run is at frame {} and cannot go back to {frame}",
            self.frame()
        );
        while self.frame() < frame && self.step() {}
        self
    }

    /// Goes on to the last frame. Fails if that is more than 10 minutes away.
    #[track_caller]
    pub fn run_to_end(&mut self) -> &mut Self {
        self.run_until(|run| run.is_finished())
    }

    /// Goes on to the first frame, this one included, at which the test holds. Fails if the
    /// animation ends first, or after 10 minutes of its time.
    #[track_caller]
    pub fn run_until(&mut self, mut test: impl FnMut(&Self) -> bool) -> &mut Self {
        let deadline = self.time() + PATIENCE;
        while !test(self) {
            assert!(
                self.time() < deadline,
                "what the test waits for has not happened in {PATIENCE} s"
            );
            assert!(
                self.step(),
                "the animation ended at {} s, before what the test waits for",
                self.time()
            );
        }
        self
    }

    /// Goes on to the first frame of a `scene`, unless that plays now. Those on the way that do not
    /// end by themselves are cut off, as with `--scene`.
    #[track_caller]
    pub fn skip_to_scene(&mut self, name: &str) -> &mut Self {
        or_fail(find_scene(&mut self.run, name, |_| Ok(())));
        self
    }

    /// Presses and releases a key or mouse button, and goes on to the frame that shows it.
    #[track_caller]
    pub fn tap(&mut self, button: impl Into<Button>) -> &mut Self {
        let button = button.into();
        self.send_all([Input::Down(button), Input::Up(button)])
    }

    /// Presses a key or mouse button and keeps it down, and goes on to the frame that shows it.
    #[track_caller]
    pub fn press(&mut self, button: impl Into<Button>) -> &mut Self {
        self.send_all([Input::Down(button.into())])
    }

    /// Releases a key or mouse button, and goes on to the frame that shows it.
    #[track_caller]
    pub fn release(&mut self, button: impl Into<Button>) -> &mut Self {
        self.send_all([Input::Up(button.into())])
    }

    /// Moves the pointer to a pixel of the canvas, and goes on to the frame that shows it.
    #[track_caller]
    pub fn move_mouse(&mut self, to: impl Into<Vec2>) -> &mut Self {
        self.send_all([Input::MouseTo(to.into())])
    }

    /// Moves the pointer to a pixel of the canvas and taps the left button there, and goes on to the
    /// frame that shows it.
    #[track_caller]
    pub fn click(&mut self, at: impl Into<Vec2>) -> &mut Self {
        let left = Mouse::Left.into();
        self.send_all([Input::MouseTo(at.into()), Input::Down(left), Input::Up(left)])
    }

    /// Types each character of a text, pressing no key, and goes on to the frame that shows them.
    #[track_caller]
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        self.send_all(text.chars().map(Input::Type))
    }

    /// Turns the wheel, away from the player if positive, and goes on to the frame that shows it.
    #[track_caller]
    pub fn turn_wheel(&mut self, notches: impl Into<f64>) -> &mut Self {
        self.send_all([Input::Wheel(notches.into())])
    }

    /// Sends several inputs within one frame, and goes on to that frame.
    #[track_caller]
    pub fn send_all(&mut self, inputs: impl IntoIterator<Item = Input>) -> &mut Self {
        inputs.into_iter().for_each(|input| self.run.send(input));
        assert!(self.step(), "the animation ended at {} s, so it takes no more input", self.time());
        self
    }

    /// A copy of a variable of the top block, such as `run.get::<Cells>("pile")`.
    #[track_caller]
    pub fn get<T: Clone + 'static>(&self, name: &str) -> T {
        or_fail(self.run.get(name))
    }

    /// A variable of the top block that holds a number.
    #[track_caller]
    pub fn number(&self, name: &str) -> f64 {
        self.get(name)
    }

    /// A variable of the top block that holds a shape.
    #[track_caller]
    pub fn shape(&self, name: &str) -> TestShape<'_> {
        TestShape::new(&self.run, self.get(name))
    }

    /// Every shape of a kind that is on the canvas, oldest first.
    pub fn all(&self, kind: Kind) -> Vec<TestShape<'_>> {
        let is_of_it = |shape: &ShapeRef| self.scene()[shape.id()].geometry.kind() == Some(kind);
        let shapes = self.shapes().into_iter().filter(is_of_it);
        shapes.map(|shape| TestShape::new(&self.run, shape)).collect()
    }
}

impl Deref for TestRun {
    type Target = Run;

    fn deref(&self) -> &Run {
        &self.run
    }
}
