//! Runs the compiled form of a loop, if it has one.

use super::Step;
use crate::limits::MAX_COMMANDS_AT_ONCE;
use crate::program::{Context, Stretch};

impl Step<'_> {
    /// For a loop that is beginning. Returns whether it has run to its end; if not, nothing has happened.
    #[inline]
    pub fn run_compiled(&mut self) -> bool {
        let Some(compiled) = self.command.compiled() else { return false };
        if !switch::is_on() {
            return false;
        }
        let (interpreter, location) = (&mut *self.interpreter, self.command.location());
        // The compiled form counts the loop itself again.
        let left = MAX_COMMANDS_AT_ONCE + 1 - interpreter.commands_run;
        let stretch = Stretch::new(location.line(), left);
        let has_run = compiled.eval(&Context::for_stretch(&mut interpreter.actor, &stretch));
        if has_run {
            interpreter.commands_run = MAX_COMMANDS_AT_ONCE - stretch.commands_left.get();
            interpreter.actor.stage.site.location = location;
            switch::count();
        }
        has_run
    }
}

/// Lets tests compare the two forms of a loop.
#[cfg(feature = "validate")]
pub mod switch {
    use std::cell::Cell;

    thread_local! {
        static LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
    }

    /// Does `work`, and interprets all loops once `most` compiled ones have run to their end. Also gives
    /// how many did.
    pub fn with_compiled_loops<T>(most: usize, work: impl FnOnce() -> T) -> (T, usize) {
        let before = LEFT.replace(most);
        let result = work();
        (result, most - LEFT.replace(before))
    }

    pub(super) fn is_on() -> bool {
        LEFT.get() > 0
    }

    pub(super) fn count() {
        LEFT.set(LEFT.get().saturating_sub(1));
    }
}

#[cfg(not(feature = "validate"))]
mod switch {
    pub fn is_on() -> bool {
        true
    }

    pub fn count() {}
}
