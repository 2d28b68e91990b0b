//! The first generation.

use std::path::Path;

use super::board::{Board, Edges, Size};
use super::options::{Options, Source};
use super::pattern::{Pattern, PatternError};

const GOSPER_GLIDER_GUN: &str = "
    ........................*...........
    ......................*.*...........
    ............**......**............**
    ...........*...*....**............**
    **........*.....*...**..............
    **........*...*.**....*.*...........
    ..........*.....*.......*...........
    ...........*...*....................
    ............**......................
";

/// The board that the options describe. With no source, that is a glider gun.
pub fn starting_board(options: &Options, seed: u64) -> Result<Board, PatternError> {
    let size = |cols, rows| Size::new(cols, rows).expect("the default sizes are within the limits");
    let mut board = match &options.source {
        None => Pattern::parse(GOSPER_GLIDER_GUN.as_bytes())?
            .to_board(options.size.unwrap_or(size(120, 120)))?,
        Some(Source::Random) => Board::random(options.size.unwrap_or(size(60, 20)), seed),
        Some(Source::File(path)) => {
            load(path, options.size, size(60, 20)).map_err(|error| error.in_file(path))?
        }
    };
    board.rule = options.rule.unwrap_or(board.rule);
    if options.wrap {
        board.edges = Edges::Wrap;
    }
    Ok(board)
}

fn load(path: &Path, exact: Option<Size>, least: Size) -> Result<Board, PatternError> {
    let pattern = Pattern::load(path)?;
    pattern.to_board(exact.map_or_else(|| pattern.natural_size(least), Ok)?)
}
