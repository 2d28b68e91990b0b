//! Reading SVG path data, more strictly than kurbo does alone.

use kurbo::{BezPath, PathEl, Point};

use crate::{Error, Result};

/// An arc takes more curves the larger it is, without bound.
const LARGEST: f64 = 1e9;

pub(super) fn parse(data: &str) -> Result<BezPath> {
    let refuse = |cause: &str| {
        let start: String = data.chars().take(40).collect();
        let more = if start.len() < data.len() { "…" } else { "" };
        Error::program(format!(
            "{start:?}{more} is not SVG path data like \"M 0 0 L 10 20\": {cause}"
        ))
    };
    if magnitudes(data).any(|magnitude| magnitude > LARGEST) {
        return Err(refuse(&format!("it has a number past {LARGEST}")));
    }
    // kurbo stops without a word at a character that cannot start a command, a plus sign included.
    // A last move that no data can hold shows whether it read to the end.
    let end = PathEl::MoveTo(Point::new(1e300, 0.0));
    let marked = data.replace("e+", "e").replace("E+", "e").replace('+', " ") + " M 1e300 0";
    let mut path =
        BezPath::from_svg(&marked).map_err(|cause| refuse(&cause.to_string().to_lowercase()))?;
    if path.pop() != Some(end) {
        return Err(refuse("something in it is neither a command nor one of its numbers"));
    }
    if !path.is_finite() {
        return Err(refuse("it has an arc that cannot be drawn"));
    }
    Ok(path)
}

fn magnitudes(data: &str) -> impl Iterator<Item = f64> {
    fn digits(text: &str) -> &str {
        text.trim_start_matches(|c: char| c.is_ascii_digit())
    }
    let mut rest = data;
    std::iter::from_fn(move || {
        let number = &rest[rest.find(|c: char| c.is_ascii_digit() || c == '.')?..];
        rest = digits(number);
        rest = rest.strip_prefix('.').map_or(rest, digits);
        if let Some(exponent) = rest.strip_prefix(['e', 'E']) {
            rest = digits(exponent.strip_prefix(['+', '-']).unwrap_or(exponent));
        }
        Some(number[..number.len() - rest.len()].parse().unwrap_or(0.0))
    })
}
