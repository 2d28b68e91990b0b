//! A whole board in `0` and `1`, with or without something between the cells.

use super::error::quoted;
use super::source::point;
use super::{Declared, Line, PatternError, Point, Result, Sink, Size, lines};

pub fn recognises(text: &str) -> bool {
    let mut rows = lines(text).filter(|line| line.is_data()).map(|line| line.text);
    let is_numeric = |c: char| c.is_ascii_digit() || c.is_whitespace() || ",;\"+-eE".contains(c);
    let is_numbers = |row: &str| {
        // A dot between digits is a decimal point, unless ones among dots are text art.
        let has_zero = row.contains('0');
        row.chars().all(|c| is_numeric(c) || c == '.' && has_zero)
            && row.trim_start_matches(['"', '-']).starts_with(|c: char| c.is_ascii_digit())
    };
    // Any row will do, so that a slip in the first is reported as a slip in a grid.
    rows.clone().any(|row| row.contains('0') && is_numbers(row))
        || rows.clone().next().is_some() && rows.all(|row| is_numbers(row) && !row.contains('-'))
}

pub fn read(text: &str, live: &mut Sink) -> Result<Declared> {
    let mut declared = Declared { corner: Some(Point::default()), ..Declared::default() };
    for line in lines(text) {
        let is_empty = cells(line.text).all(str::is_empty);
        if is_empty || !line.is_data() && !is_row_with_error(line) {
            declared.rule = line.rule_comment()?.or(declared.rule);
            continue;
        }
        let rows = declared.size.map_or(0, Size::rows);
        let mut cols = 0;
        for cell in cells(line.text) {
            if state(cell).ok_or_else(|| not_a_cell(line, cell))? {
                live(line, Point { x: cols as i64, y: rows as i64 }, 1)?;
            }
            cols += 1;
        }
        if let Some(width) = declared.size.map(Size::cols).filter(|&width| width != cols) {
            return Err(line.error(format!("this row has {cols} cells, and the first has {width}")));
        }
        let size = Size::new(cols as u64, rows as u64 + 1);
        declared.size = Some(size.map_err(|why| line.error(why))?);
    }
    Ok(declared)
}

fn cells(row: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    if row.contains([',', ';']) {
        Box::new(row.split_terminator([',', ';']).map(|cell| cell.trim().trim_matches('"')))
    } else if row.contains(char::is_whitespace) {
        Box::new(row.split_whitespace())
    } else {
        Box::new(row.matches(|_| true))
    }
}

/// Numeric libraries write 1 as `1.0` or `1.000e+00`.
fn state(cell: &str) -> Option<bool> {
    match cell {
        "0" => Some(false),
        "1" => Some(true),
        _ if cell.contains(['.', 'e', 'E']) => {
            cell.parse::<f64>().ok().filter(|&n| n == 0.0 || n == 1.0).map(|n| n == 1.0)
        }
        _ => None,
    }
}

/// A spreadsheet's `#N/A,0,1` only looks like a comment.
fn is_row_with_error(line: Line) -> bool {
    let mut cells = cells(line.text).peekable();
    cells.next().is_some_and(|first| first.len() > 2 && first.starts_with('#'))
        && cells.peek().is_some()
        && cells.all(|cell| state(cell).is_some())
}

fn not_a_cell(line: Line, cell: &str) -> PatternError {
    let hint = if point(line.text).is_some() {
        " (a list of positions starts with the line #Life 1.06)"
    } else {
        ""
    };
    line.error(format!("{} is not a cell: a grid has only 0 and 1{hint}", quoted(cell)))
}
