//! The first line of an RLE file: `x = 3, y = 3, rule = B3/S23:T40,30`.

use super::error::quoted;
use super::source::point;
use super::{Declared, Edges, Line, Point, Result, Rule, Size};

#[derive(Default)]
pub struct Header {
    /// The box that the live cells stay in. Some programs write 0 for a side they do not know.
    pub width: Option<i64>,
    pub height: Option<i64>,
    /// The rule is LifeHistory, whose further states are marks on Conway's two.
    pub has_history: bool,
    pub declared: Declared,
}

impl Header {
    pub fn is_on(line: Line) -> bool {
        ["x", "y"].iter().any(|key| line.after(key).is_some_and(|rest| rest.starts_with('=')))
    }

    /// `place` is where the pattern's top left cell is, from the middle of the board.
    pub fn parse(line: Line, place: Option<Point>) -> Result<Self> {
        let malformed = || line.error("the header is not like x = 3, y = 3, rule = B3/S23");
        let (mut x, mut y, mut rule) = (None, None, None);
        let mut rest = line.text;
        while !rest.is_empty() {
            let (key, value) = rest.split_once('=').ok_or_else(malformed)?;
            let value = value.trim_start();
            let side = match key.trim_end() {
                "x" | "X" if x.is_none() => &mut x,
                "y" | "Y" if y.is_none() => &mut y,
                key if key.eq_ignore_ascii_case("rule") => {
                    rule = Some(value.trim_end_matches(','));
                    break;
                }
                _ => return Err(malformed()),
            };
            let is_gap = |c: char| c == ',' || c.is_whitespace();
            let (number, after) = value.split_once(is_gap).unwrap_or((value, ""));
            *side = Some(number.parse::<i64>().ok().filter(|&n| n >= 0).ok_or_else(malformed)?);
            rest = after.trim_start_matches(is_gap);
        }
        let (x, y) = x.zip(y).ok_or_else(malformed)?;
        let known = |side| (side > 0).then_some(side);
        let mut header = Self { width: known(x), height: known(y), ..Self::default() };
        if let Some(rule) = rule {
            header.read_rule(line, rule, place.unwrap_or(Point { x: -(x / 2), y: -(y / 2) }))?;
        }
        Ok(header)
    }

    fn read_rule(&mut self, line: Line, rule: &str, place: Point) -> Result<()> {
        let (name, board) = rule.split_once(':').unwrap_or((rule, ""));
        self.has_history = name.trim().eq_ignore_ascii_case("LifeHistory");
        self.declared.rule = Some(if self.has_history { Rule::CONWAY } else { line.rule(name)? });
        if board.is_empty() {
            return Ok(());
        }
        let unknown = || {
            let known = "only a torus like T40,30 or a plane like P40,30 works";
            line.error(format!("cannot run on the board {}: {known}", quoted(board)))
        };
        let (edges, sides) = match board.trim().split_at_checked(1) {
            Some(("T" | "t", sides)) => (Edges::Wrap, sides),
            Some(("P" | "p", sides)) => (Edges::Dead, sides),
            _ => return Err(unknown()),
        };
        let sides = point(sides).or_else(|| point(&format!("{sides},{sides}")));
        let Point { x, y } =
            sides.filter(|sides| sides.x > 0 && sides.y > 0).ok_or_else(unknown)?;
        self.declared.size = Some(Size::new(x as u64, y as u64).map_err(|why| line.error(why))?);
        self.declared.edges = Some(edges);
        // The distance to a dead edge changes what happens. On a torus all places are alike.
        if edges == Edges::Dead {
            self.declared.corner = Some(Point { x: -(x / 2) - place.x, y: -(y / 2) - place.y });
        }
        Ok(())
    }
}
