use crate::value::{Button, Vec2};

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Input {
    /// A key or mouse button goes down. If it is down already, nothing happens.
    Down(Button),
    /// A key or mouse button comes up. If it is up already, nothing happens.
    Up(Button),
    /// The pointer moves to this pixel of the canvas.
    MouseTo(Vec2),
}

/// An input and the frame that it arrives just before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct FrameInput {
    pub frame: u64,
    pub input: Input,
}

#[derive(Clone, Debug)]
pub(crate) struct InputState {
    pub held: Vec<Button>,
    pub pointer: Vec2,
    revision: u64,
}

impl InputState {
    pub fn new(pointer: Vec2) -> Self {
        Self { held: Vec::new(), pointer, revision: 0 }
    }

    /// Counts the inputs that have changed anything.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Whether the input changes anything.
    pub fn apply(&mut self, input: Input) -> bool {
        match input {
            Input::Down(button) if !self.held.contains(&button) => self.held.push(button),
            Input::Up(button) if self.held.contains(&button) => {
                self.held.retain(|&held| held != button)
            }
            Input::MouseTo(point) if point.is_finite() && point != self.pointer => {
                self.pointer = point
            }
            _ => return false,
        }
        self.revision += 1;
        true
    }
}
