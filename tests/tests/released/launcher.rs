//! Runs the frozen `main` that `PROGRAM` names, with this process's command line.

use std::process::{ExitCode, Termination};

#[rustfmt::skip]
#[allow(warnings, clippy::all, reason = "frozen")]
#[path = "programs/mains/mod.rs"]
mod mains;

fn main() -> ExitCode {
    macro_rules! one_of {
        ($($name:ident)*) => {
            match std::env::var("PROGRAM").as_deref() {
                $(Ok(stringify!($name)) => mains::$name::main().report(),)*
                other => panic!("PROGRAM names no program: {other:?}"),
            }
        };
    }
    one_of!(comparing_frames export files first_program hello life own_flags own_loop readme test_run)
}
