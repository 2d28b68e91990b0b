//! Tests the `life` demo's own files.

#[path = "../../../demos/examples/life/board/mod.rs"]
mod board;
#[path = "../../../demos/examples/life/options.rs"]
mod options;
#[path = "../../../demos/examples/life/pattern/mod.rs"]
mod pattern;
#[path = "../../../demos/examples/life/start.rs"]
mod start;
#[path = "../../../demos/examples/life/text.rs"]
mod text;
#[path = "../../../demos/examples/life/view.rs"]
mod view;

mod boards;
mod encodings;
mod flags;
mod in_the_window;
mod reading;
mod refusals;
mod text_mode;

use board::Board;
use options::Options;
use proptest::test_runner::{Config, RngSeed};

/// The pattern in every fixture.
const PENTOMINO: &str = ".**....\n**.....\n.*.....\n.......\n.....**\n.....**\n";

const FIXTURES: [&str; 6] = [
    "pentomino.cells",
    "pentomino.dat",
    "pentomino.rle",
    "pentomino.txt",
    "pentomino-105.lif",
    "pentomino-106.lif",
];

fn fixture(name: &str) -> String {
    format!("{}/tests/life/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

fn parse_flags(flags: &[&str]) -> Result<Options, clap::Error> {
    let matches = options::command().no_binary_name(true).try_get_matches_from(flags)?;
    Ok(Options::from_matches(&matches))
}

/// Reads a pattern onto the smallest board that it allows.
fn read(file: impl AsRef<[u8]>) -> Result<Board, pattern::PatternError> {
    let pattern = pattern::Pattern::parse(file.as_ref())?;
    pattern.to_board(pattern.natural_size(size(1, 1))?)
}

fn size(cols: usize, rows: usize) -> board::Size {
    board::Size::new(cols as u64, rows as u64).unwrap()
}

/// As (column, row), in reading order.
fn live_cells(board: &Board) -> Vec<(usize, usize)> {
    let (cols, rows) = (board.size().cols(), board.size().rows());
    let cells = (0..rows).flat_map(|row| (0..cols).map(move |col| (col, row)));
    cells.filter(|&(col, row)| board.get(col, row)).collect()
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
