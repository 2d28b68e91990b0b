//! A loop that takes no time can run as compiled Rust, in one step of its task. This is what it
//! shares with the run meanwhile.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use super::{Host, Name};
use crate::Result;
use crate::scene::ShapeRef;

/// What a compiled loop needs from the run, beyond what an expression does.
pub(crate) trait StretchHost {
    /// Whether a loop may keep the variable's value to itself: it has one, and reading it, or changing it
    /// if the loop does that, has no other effect.
    fn can_take(&mut self, name: Name, is_changed: bool) -> bool;
    /// Makes this the line that errors and warnings name.
    fn locate(&mut self, line: u32);
    /// Does what follows each command that changes the canvas.
    fn react(&mut self) -> Result<()>;
    fn set_on_canvas(&mut self, shape: &ShapeRef, is_on: bool) -> Result<()>;
}

/// A variable that the loop has changed, and that a bind may read.
pub(crate) trait Lent {
    /// Returns false if a call is in the middle of changing it.
    fn give_back(&self, host: &mut dyn Host) -> bool;
}

pub(crate) struct Stretch {
    /// Of the command that is running. The host is told when it is next needed.
    pub line: Cell<u32>,
    pub commands_left: Cell<usize>,
    line_told: Cell<u32>,
    lent: RefCell<Vec<Rc<dyn Lent>>>,
    has_lent: Cell<bool>,
}

impl Stretch {
    pub fn new(line: u32, commands_left: usize) -> Self {
        Self {
            line: line.into(),
            commands_left: commands_left.into(),
            line_told: line.into(),
            lent: RefCell::default(),
            has_lent: false.into(),
        }
    }

    pub fn note_lent(&self, variable: Rc<dyn Lent>) {
        self.lent.borrow_mut().push(variable);
        self.has_lent.set(true);
    }

    /// Brings the host up to date, before it is asked anything.
    #[inline]
    pub fn catch_up(&self, host: &mut dyn Host) {
        // A bind that fails leaves its own line with the host, and this does not replace it.
        if self.line.get() != self.line_told.get() || self.has_lent.get() {
            self.tell(host);
        }
    }

    #[inline(never)]
    fn tell(&self, host: &mut dyn Host) {
        let line = self.line.get();
        if self.line_told.replace(line) != line {
            host.for_stretch().into_iter().for_each(|host| host.locate(line));
        }
        let mut lent = self.lent.borrow_mut();
        lent.retain(|variable| !variable.give_back(host));
        self.has_lent.set(!lent.is_empty());
    }
}
