//! The command line.

use std::path::PathBuf;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use super::board::{Rule, Size};

/// Where the first generation comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Source {
    File(PathBuf),
    Random,
}

/// What the flags ask for. `None` is a flag that was not given.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    pub source: Option<Source>,
    pub generations: Option<u64>,
    pub size: Option<Size>,
    pub wrap: bool,
    pub rule: Option<Rule>,
    pub text: bool,
}

pub fn command() -> Command {
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let value = |name, value_name| Arg::new(name).long(name).value_name(value_name);
    Command::new("life").about("Conway's Game of Life").args([
        value("pattern", "FILE")
            .value_parser(value_parser!(PathBuf))
            .help("Start from a file: a 0/1 grid, text art, .cells, RLE, Life 1.05 or 1.06"),
        switch("random")
            .conflicts_with("pattern")
            .help("Start with each cell alive with chance 0.25"),
        value("generations", "N")
            .value_parser(parse_generations)
            .allow_negative_numbers(true)
            .help("Stop after N generations"),
        value("size", "COLSxROWS")
            .value_parser(str::parse::<Size>)
            .help("The board's size [default: 60x20 or what the pattern needs; the gun: 120x120]"),
        switch("wrap").help("Join opposite edges; without it the outside is dead"),
        value("rule", "RULE")
            .value_parser(str::parse::<Rule>)
            .help("A rule like B36/S23 [default: the file's, or B3/S23]"),
        switch("text").help("Open no window: print the first and last board, asking as needed"),
    ])
}

pub fn parse_generations(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| format!("write a whole number from 0 to {}", u64::MAX))
}

impl Options {
    /// Reads what [`command`] matched, with or without further flags.
    pub fn from_matches(matches: &ArgMatches) -> Self {
        let file = matches.get_one("pattern").cloned().map(Source::File);
        Self {
            source: file.or(matches.get_flag("random").then_some(Source::Random)),
            generations: matches.get_one("generations").copied(),
            size: matches.get_one("size").copied(),
            wrap: matches.get_flag("wrap"),
            rule: matches.get_one("rule").copied(),
            text: matches.get_flag("text"),
        }
    }
}
