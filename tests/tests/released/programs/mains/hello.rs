//! From `docs/running.md`.

use anim_core::Flags;
use anim_core::clap::{Args, Command, FromArgMatches, arg};
use anim_core::prelude::*;

pub fn main() -> std::process::ExitCode {
    let matches = Flags::augment_args(Command::new("hello").arg(arg!(<NAME>))).get_matches();
    let flags = Flags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let name = matches.get_one::<String>("NAME").cloned().unwrap_or_default();
    flags.run(&animation! {
        add text { text: format!("Hello, {name}"), pos: canvas.center };
    })
}
