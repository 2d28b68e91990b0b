use super::listening::Listening;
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
    /// A character is typed. The keys that make it arrive apart, as [`Down`](Self::Down) and
    /// [`Up`](Self::Up).
    Type(char),
    /// The wheel turns by this many notches. Away from the player is positive.
    Wheel(f64),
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
    pub listening: Listening,
    wheel: f64,
    revision: u64,
}

impl InputState {
    pub fn new(pointer: Vec2) -> Self {
        Self { held: Vec::new(), pointer, listening: Listening::default(), wheel: 0.0, revision: 0 }
    }

    /// Counts the inputs that have changed anything.
    #[inline]
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// The notches that the wheel has turned in this frame. Away from the player is positive.
    #[inline]
    pub fn wheel(&self) -> f64 {
        self.wheel
    }

    /// Forgets what lasts only one frame.
    pub fn begin_frame(&mut self) {
        if self.wheel != 0.0 {
            self.wheel = 0.0;
            self.revision += 1;
        }
    }

    /// Whether the input has any effect.
    pub fn apply(&mut self, input: Input) -> bool {
        match input {
            Input::Down(button) if !self.held.contains(&button) => self.held.push(button),
            Input::Up(button) if self.held.contains(&button) => {
                self.held.retain(|&held| held != button)
            }
            Input::MouseTo(point) if point.is_finite() && point != self.pointer => {
                self.pointer = point
            }
            Input::Wheel(notches) if notches != 0.0 && (self.wheel + notches).is_finite() => {
                self.wheel += notches
            }
            Input::Type(_) => return true,
            _ => return false,
        }
        self.revision += 1;
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_wheel_sums_one_frame() {
        let mut state = InputState::new(Vec2::ZERO);
        let turns = [2.0, f64::NAN, 0.0, -0.5, f64::INFINITY];
        let effects = turns.map(|notches| state.apply(Input::Wheel(notches)));
        assert_eq!((effects, state.wheel()), ([true, false, false, true, false], 1.5));

        let before = state.revision();
        state.begin_frame();
        assert_eq!((state.wheel(), state.revision()), (0.0, before + 1));
    }
}
