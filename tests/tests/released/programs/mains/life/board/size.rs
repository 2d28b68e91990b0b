use std::fmt;
use std::str::FromStr;

use anim_core::limits::MAX_CELLS;

/// The size of a board: at least one cell, and at most [`MAX_CELLS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    cols: usize,
    rows: usize,
}

impl Size {
    /// Fails with a sentence for the user.
    pub fn new(cols: u64, rows: u64) -> Result<Self, String> {
        match cols.saturating_mul(rows) {
            0 => Err(format!("a board of {cols}x{rows} has no cells")),
            cells if cells > MAX_CELLS as u64 => {
                Err(format!("a board of {cols}x{rows} is over the limit of {MAX_CELLS} cells"))
            }
            _ => Ok(Self { cols: cols as usize, rows: rows as usize }),
        }
    }

    pub fn cols(self) -> usize {
        self.cols
    }

    pub fn rows(self) -> usize {
        self.rows
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |side: &str| side.trim().parse().ok();
        let (cols, rows) = text
            .split_once(['x', 'X', '×'])
            .and_then(|(cols, rows)| number(cols).zip(number(rows)))
            .ok_or("write the columns and the rows, like 60x20")?;
        Self::new(cols, rows)
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.cols, self.rows)
    }
}
