//! A layer of a Tiled map, as comma-separated numbers.

use super::lines_of;
use crate::{Error, Result};

/// Tiled marks a flipped or turned tile in the bits from this one up.
const FLIPS: i64 = 1 << 28;

/// Tiled writes the first, and a spreadsheet may write the others.
const SEPARATORS: [char; 3] = [',', ';', '\t'];

pub(super) fn rows_of(text: &str) -> Result<Vec<Vec<u8>>> {
    let lines = || {
        let numbered = (1..).zip(lines_of(text.trim_start_matches('\u{feff}')));
        let trimmed = numbered
            .map(|(number, line): (usize, _)| (number, line.trim().trim_end_matches(SEPARATORS)));
        let filled = trimmed.filter(|(_, line)| !line.is_empty());
        filled.map(|(number, line)| {
            (number, line.split(SEPARATORS).map(|field| field.trim().trim_matches('"')))
        })
    };
    let shift =
        i64::from(lines().any(|(_, mut fields)| fields.any(|field| whole(field) == Some(-1))));
    let mut rows: Vec<Vec<u8>> = Vec::new();
    for (number, fields) in lines() {
        let fault = |cause: String| Error::program(format!("line {number} of this CSV {cause}"));
        let row: Vec<u8> =
            fields.map(|field| value_of(field, shift).map_err(fault)).collect::<Result<_>>()?;
        if let Some(first) = rows.first().filter(|first| first.len() != row.len()) {
            return Err(fault(format!(
                "has {} numbers, but the first has {}",
                row.len(),
                first.len()
            )));
        }
        rows.push(row);
    }
    if rows.is_empty() { Err(Error::program("this CSV has no numbers")) } else { Ok(rows) }
}

/// NumPy and pandas write `1.0` or `1.0e+00`.
fn whole(field: &str) -> Option<i64> {
    field.parse().ok().filter(|number: &f64| number.fract() == 0.0).map(|number| number as i64)
}

fn value_of(field: &str, shift: i64) -> Result<u8, String> {
    if field.is_empty() {
        return Err(format!("has an empty cell; write {} for no tile", -shift));
    }
    let Some(number) = whole(field) else {
        let start = String::from_iter(field.chars().take(24));
        return Err(format!(
            "has {start:?}, which is not a whole number; it takes the text of one layer, with commas between its numbers, as from `include_str!`"
        ));
    };
    u8::try_from(number.saturating_add(shift)).map_err(|_| match number.saturating_abs() {
        FLIPS.. => format!(
            "has {number}, a tile that is flipped or turned; put it in the sheet that way round"
        ),
        _ => format!("has {number}, but a sheet's tiles are numbered up to {}", 255 - shift),
    })
}
