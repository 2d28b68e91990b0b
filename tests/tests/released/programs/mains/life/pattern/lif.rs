//! Life 1.05, blocks of `*` and `.` that each follow a `#P x y`, and Life 1.06, an `x y` a line.

use super::error::quoted;
use super::source::point;
use super::{Declared, Line, Point, Result, Sink, lines};

fn version(line: Line<'_>) -> Option<&str> {
    let version = line.after("#Life").or(line.after("# Life"))?;
    version.split_whitespace().next().filter(|version| version.starts_with("1.0"))
}

pub fn recognises(text: &str) -> bool {
    let is_block = |line: Line| line.after("#P").and_then(point).is_some();
    text.contains('#') && lines(text).any(|line| version(line).is_some() || is_block(line))
}

pub fn read(text: &str, live: &mut Sink) -> Result<Declared> {
    let mut declared = Declared::default();
    let mut has_pairs = false;
    let mut next_row = Point::default();
    for line in lines(text) {
        if let Some(version) = version(line) {
            if !matches!(version, "1.05" | "1.06") {
                return Err(line.error(format!("version {} is not 1.05 or 1.06", quoted(version))));
            }
            has_pairs = version == "1.06";
        } else if let Some(place) = line.after("#P").filter(|_| !has_pairs) {
            // `#Pulsar` is a remark.
            if !line.text[2..].starts_with(char::is_alphabetic) {
                next_row = if place.is_empty() { Point::default() } else { position(line, place)? };
            }
        } else if !line.is_data() {
            declared.rule = line.rule_comment()?.or(declared.rule);
        } else if has_pairs {
            live(line, position(line, line.text)?, 1)?;
        } else {
            for (symbol, x) in line.text.chars().zip(next_row.x..) {
                match symbol {
                    '.' => {}
                    '*' | 'O' | 'o' => live(line, Point { x, ..next_row }, 1)?,
                    _ => {
                        let cause = format!("{symbol:?} is not a cell: Life 1.05 has * and .");
                        return Err(line.error(cause));
                    }
                }
            }
            next_row.y += 1;
        }
    }
    Ok(declared)
}

fn position(line: Line, text: &str) -> Result<Point> {
    point(text).ok_or_else(|| {
        let found = quoted(text);
        line.error(format!("{found} is not a position: two whole numbers of up to 18 digits"))
    })
}
