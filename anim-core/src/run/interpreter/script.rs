use std::fmt;
use std::marker::PhantomData;

use super::{Command, CommandKind};

/// A command that gives back a `T`: what a [`script!`](crate::script) with `return value;` in it makes.
///
/// ```
/// use anim_core::prelude::*;
/// fn countdown(from: f64) -> Script<f64> {
///     script! {
///         on pressed(Key::Space) { return time; }
///         wait from;
///         return -1;
///     }
/// }
/// let mut run = animation! { let pressed_at = play countdown(3); }.start()?;
/// while run.step()? {}
/// assert_eq!(run.get::<f64>("pressed_at")?, -1.0);
/// # Ok::<(), anim_core::Error>(())
/// ```
#[must_use = "a script does nothing until it is played: write `play …;`"]
pub struct Script<T> {
    command: Command,
    result: PhantomData<fn() -> T>,
}

impl<T> Script<T> {
    /// A script that runs `body` until a [`Command::give_back`] of a `T` ends it.
    #[track_caller]
    pub fn new(body: Command) -> Self {
        Self { command: Command::new(CommandKind::Script(body)), result: PhantomData }
    }
}

/// The command plays the script, and drops what it gives back.
impl<T> From<Script<T>> for Command {
    fn from(script: Script<T>) -> Self {
        script.command
    }
}

impl<T> Clone for Script<T> {
    fn clone(&self) -> Self {
        Self { command: self.command.clone(), result: PhantomData }
    }
}

impl<T> fmt::Debug for Script<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.command.fmt(f)
    }
}
