use std::path::PathBuf;
use std::process::ExitCode;

use super::MoreFlags;
use crate::{Animation, Seed};

/// The flags of [`Animation::main`], for a program that has flags of its own.
///
/// Put it in a derived parser with `#[command(flatten)]`, or add it to a `clap::Command`:
///
/// ```no_run
/// use anim_core::Flags;
/// use anim_core::clap::{Args, Command, FromArgMatches, arg};
/// use anim_core::prelude::*;
///
/// fn main() -> std::process::ExitCode {
///     let matches = Flags::augment_args(Command::new("dot").arg(arg!(--big))).get_matches();
///     let flags = Flags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
///     let size = if matches.get_flag("big") { 100.0 } else { 10.0 };
///     flags.run(&animation! {
///         let dot = circle { pos: (320, 240), radius: size };
///     })
/// }
/// ```
#[derive(Clone, Debug, Default)]
pub struct Flags {
    pub(super) out: Option<PathBuf>,
    pub(super) sheet: Option<u32>,
    pub(super) at: Option<f64>,
    pub(super) duration: Option<f64>,
    pub(super) fps: Option<u32>,
    pub(super) scale: Option<f64>,
    pub(super) seed: Option<Seed>,
    /// Whether the seed was drawn for `--seed fresh`.
    pub(super) fresh: bool,
    pub(super) record: Option<PathBuf>,
    pub(super) input: Option<PathBuf>,
    pub(super) exit: bool,
    pub(super) watch: bool,
    pub(super) more: MoreFlags,
    /// Whether the program has no others.
    pub(super) are_all: bool,
}

impl Flags {
    /// Adds the [`MoreFlags`] to what [`run`](Self::run) goes by.
    #[must_use]
    pub fn with_more(self, more: MoreFlags) -> Self {
        Self { more, ..self }
    }

    /// The seed that the flags give the run: that of `--seed`, or else that of the `--input` file.
    /// For `--seed fresh` it is the number that was drawn.
    pub fn seed(&self) -> Option<u64> {
        self.given_seed()
    }

    /// Shows or writes an animation as the flags say, and reports any error on standard error.
    ///
    /// The exit code is 2 for a wrong call, 1 for a failed run and 130 after Ctrl-C.
    pub fn run(&self, animation: &Animation) -> ExitCode {
        self.carry_out(animation)
    }
}
