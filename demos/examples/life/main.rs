//! Conway's Game of Life. `--help` lists the flags.

mod board;
mod options;
mod pattern;
mod start;
mod text;

use std::error::Error;
use std::io::{Write, stderr, stdin, stdout};
use std::process::ExitCode;

use options::Options;

fn main() -> ExitCode {
    let matches = options::command().get_matches();
    match run(&Options::from_matches(&matches), 0) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // `eprintln!` would panic on a closed pipe.
            let _ = writeln!(stderr(), "error: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(options: &Options, seed: u64) -> Result<(), Box<dyn Error>> {
    if options.text {
        return text::run(options, seed, stdin().lock(), stderr(), stdout().lock());
    }
    let board = start::starting_board(options, seed)?;
    Ok(write!(stdout(), "{board}")?)
}
