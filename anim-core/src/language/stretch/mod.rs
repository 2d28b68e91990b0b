//! What the compiled form of a loop is written in. `expand/stretch.rs` in the macros says what that is.
//!
//! All that a pass goes through is `inline(always)`, which holds in a crate that is not optimised.

mod passes;
mod places;
mod variables;

use std::cell::Cell;

pub use passes::{AnyListed, AnyPasses, Numbers, OfAList};
pub use places::{AnyAt, at};
pub use variables::{Shared, Taken, can_take};

use crate::Error;
use crate::limits::MAX_COMMANDS_AT_ONCE;
use crate::program::fault::{or_raise, raise};
use crate::program::{Context, CopyReceipt, Expr, Stretch, StretchHost};
use crate::run::Command;
#[cfg(feature = "validate")]
pub use crate::run::with_compiled_loops;
use crate::scene::ShapeRef;

/// `compiled` runs the whole loop and gives true, or does nothing and gives false.
pub fn with_compiled(command: Command, compiled: Expr<bool>) -> Command {
    command.with_compiled(compiled)
}

/// Counts the commands that the interpreter would, and keeps track of the line.
pub struct Meter<'c> {
    left: usize,
    line: &'c Cell<u32>,
    stretch: &'c Stretch,
}

impl<'c> Meter<'c> {
    #[inline(always)]
    pub fn new(cx: &'c Context<'_>) -> Self {
        let stretch = cx.stretch();
        Self { left: stretch.commands_left.get(), line: &stretch.line, stretch }
    }

    /// For a command that evaluates nothing.
    #[inline(always)]
    pub fn count(&mut self, line: u32) {
        if self.left == 0 {
            too_many_commands(self.line, line);
        }
        self.left -= 1;
    }

    #[inline(always)]
    pub fn go_to(&self, line: u32) {
        self.line.set(line);
    }

    #[inline(always)]
    pub fn begin(&mut self, line: u32) {
        self.count(line);
        self.go_to(line);
    }

    #[inline(always)]
    pub fn finish(self) -> bool {
        self.stretch.commands_left.set(self.left);
        true
    }
}

#[cold]
fn too_many_commands(current: &Cell<u32>, line: u32) -> ! {
    current.set(line);
    raise(Error::limit(format!(
        "{MAX_COMMANDS_AT_ONCE} commands have run without time passing; a loop needs a `wait`, a `move` or a `tween` in it"
    )))
}

fn with_host<T>(cx: &Context<'_>, work: impl FnOnce(&mut dyn StretchHost) -> T) -> T {
    work(cx.host().for_stretch().expect("only a task runs a compiled loop"))
}

/// After an expression that may have added a shape.
pub fn react(cx: &Context<'_>) {
    or_raise(with_host(cx, |host| host.react()));
}

/// After one that may have called a kept closure.
pub fn check_copies(cx: &Context<'_>) {
    if CopyReceipt::is_any_used() {
        cx.host().check_used_copies();
    }
}

pub fn set_on_canvas(cx: &Context<'_>, shape: ShapeRef, is_on: bool) {
    or_raise(with_host(cx, |host| host.set_on_canvas(&shape, is_on)));
}
