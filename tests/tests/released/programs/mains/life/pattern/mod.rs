//! Pattern files.
//!
//! A reader hands over runs of live cells and keeps none. It goes through the text once to check
//! and measure it and again to draw it, so a pattern costs only its text and its board.

mod art;
mod error;
mod grid;
mod lif;
mod rle;
mod rle_header;
mod source;

use std::path::Path;

use super::board::{Board, Edges, Rule, Size};
pub use error::PatternError;
use source::{Line, Point, lines};

type Result<T> = std::result::Result<T, PatternError>;

/// Reads one format.
type Reader = fn(text: &str, live: &mut Sink) -> Result<Declared>;

/// Takes a run of live cells, given by the line that it is on, its first cell and its length.
type Sink<'a> = dyn FnMut(Line, Point, i64) -> Result<()> + 'a;

/// What a file says besides its live cells.
#[derive(Clone, Copy, Debug, Default)]
struct Declared {
    rule: Option<Rule>,
    edges: Option<Edges>,
    /// The size of the board.
    size: Option<Size>,
    /// The top left cell of that board, if the pattern has its own place on it.
    corner: Option<Point>,
}

#[derive(Clone, Copy, Debug)]
struct Area {
    corner: Point,
    size: Size,
}

impl Area {
    /// The smallest area that holds `area` and a run.
    fn around(area: Option<Self>, start: Point, len: i64) -> std::result::Result<Self, String> {
        let (mut min, mut max) = (start, Point { x: start.x + len, y: start.y + 1 });
        if let Some(Self { corner, size }) = area {
            min = Point { x: min.x.min(corner.x), y: min.y.min(corner.y) };
            max.x = max.x.max(corner.x + size.cols() as i64);
            max.y = max.y.max(corner.y + size.rows() as i64);
        }
        Ok(Self { corner: min, size: Size::new(max.x.abs_diff(min.x), max.y.abs_diff(min.y))? })
    }
}

/// A pattern file that has been checked from end to end.
#[derive(Debug)]
pub struct Pattern {
    text: String,
    reader: Reader,
    declared: Declared,
    /// What goes in the middle of a board: the file's whole board, or else its live cells.
    extent: Option<Area>,
}

impl Pattern {
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(&source::read(path)?)
    }

    /// Reads any of the formats, which it tells apart by their content.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = source::decode(bytes)?;
        let reader = reader_for(&text)?;
        let mut extent = None;
        let declared = reader(&text, &mut |line, start, len| {
            let area = Area::around(extent, start, len);
            extent =
                Some(area.map_err(|why| line.error(format!("the pattern is too big: {why}")))?);
            Ok(())
        })?;
        if let (Some(corner), Some(size)) = (declared.corner, declared.size) {
            extent = Some(Area { corner, size });
        }
        Ok(Self { text, reader, declared, extent })
    }

    /// The size of board that the file gives, or else `least`, grown to hold the pattern.
    pub fn natural_size(&self, least: Size) -> Result<Size> {
        let needed = self.extent.map_or(least, |extent| extent.size);
        let (cols, rows) = (needed.cols().max(least.cols()), needed.rows().max(least.rows()));
        let grown = || {
            Size::new(cols as u64, rows as u64)
                .map_err(|why| PatternError::new(format!("{why}: try --size {needed}")))
        };
        self.declared.size.map_or_else(grown, Ok)
    }

    /// A board with the pattern in its middle, and with the file's rule and edges.
    pub fn to_board(&self, size: Size) -> Result<Board> {
        let mut board = Board::new(size);
        board.rule = self.declared.rule.unwrap_or(board.rule);
        board.edges = self.declared.edges.unwrap_or(board.edges);
        let Some(Area { corner, size: needed }) = self.extent else { return Ok(board) };
        if needed.cols() > size.cols() || needed.rows() > size.rows() {
            let cause = format!("the pattern is {needed}, too big for a board of {size}");
            return Err(PatternError::new(cause));
        }
        let (left, top) = ((size.cols() - needed.cols()) / 2, (size.rows() - needed.rows()) / 2);
        (self.reader)(&self.text, &mut |line, start, len| {
            let (x, y) = (start.x - corner.x, start.y - corner.y);
            if x < 0 || y < 0 || x + len > needed.cols() as i64 || y >= needed.rows() as i64 {
                return Err(line.error(format!("a live cell is off the file's {needed} board")));
            }
            let col = left + x as usize;
            board.fill(col..col + len as usize, top + y as usize);
            Ok(())
        })?;
        Ok(board)
    }
}

fn reader_for(text: &str) -> Result<Reader> {
    let Some(first) = lines(text).find(|line| !line.text.is_empty()) else {
        return Err(PatternError::new("the file is empty"));
    };
    for (tag, format) in [("[M2]", "macrocell"), ("#MCell", "MCell")] {
        if first.after(tag).is_some() {
            return Err(first.error(format!("{format} files are not read: save it as RLE")));
        }
    }
    Ok(if rle::recognises(text) {
        rle::read
    } else if lif::recognises(text) {
        lif::read
    } else if grid::recognises(text) {
        grid::read
    } else {
        art::read
    })
}
