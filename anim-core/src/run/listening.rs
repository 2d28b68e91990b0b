//! Which kinds of input a program has shown that it wants.

use std::cell::Cell;
use std::rc::Rc;

use crate::value::{Button, Key};

/// Input that means something else, or nothing, to a program that does not ask for it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Interests {
    pub escape: bool,
    pub typing: bool,
    pub wheel: bool,
}

/// An interest never ends, or Esc would close the window between two waits for it. Clones share them,
/// and no run depends on them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Listening(Rc<Cell<Interests>>);

impl Listening {
    pub fn interests(&self) -> Interests {
        self.0.get()
    }

    #[inline]
    pub fn note_button(&self, button: Button) {
        if button == Key::Escape.into() {
            self.0.update(|interests| Interests { escape: true, ..interests });
        }
    }

    pub fn note_typing(&self) {
        self.0.update(|interests| Interests { typing: true, ..interests });
    }

    pub fn note_wheel(&self) {
        self.0.update(|interests| Interests { wheel: true, ..interests });
    }
}
