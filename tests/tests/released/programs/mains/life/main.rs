//! Conway's Game of Life. `--help` lists the flags.

mod board;
mod options;
mod pattern;
mod start;
mod text;
mod view;

use std::error::Error;
use std::io::{Write, stderr, stdin, stdout};
use std::process::ExitCode;

use anim_core::Flags;
use anim_core::clap::{ArgMatches, Args, FromArgMatches};
use options::Options;

pub fn main() -> ExitCode {
    run(&Flags::augment_args(options::command()).get_matches()).unwrap_or_else(|error| {
        // `eprintln!` would panic on a closed pipe.
        let _ = writeln!(stderr(), "error: {error}");
        ExitCode::FAILURE
    })
}

fn run(matches: &ArgMatches) -> Result<ExitCode, Box<dyn Error>> {
    let flags = Flags::from_arg_matches(matches).unwrap_or_else(|error| error.exit());
    let (options, seed) = (Options::from_matches(matches), flags.seed().unwrap_or(0));
    if options.text {
        text::run(&options, seed, stdin().lock(), stderr(), stdout().lock())?;
        return Ok(ExitCode::SUCCESS);
    }
    Ok(flags.run(&view::story(start::starting_board(&options, seed)?, options.generations)))
}
