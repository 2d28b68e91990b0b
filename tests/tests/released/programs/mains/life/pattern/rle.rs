//! Run-length encoding: `bo$2bo$3o!` is a glider.

use anim_core::limits::MAX_CELLS;

use super::rle_header::Header;
use super::source::point;
use super::{Declared, Line, Point, Result, Sink, lines};

pub fn recognises(text: &str) -> bool {
    let mut data = lines(text).filter(|line| line.is_data()).peekable();
    let is_runs =
        |line: &Line| line.text.chars().all(|c| c.is_ascii_digit() || "bo$! ".contains(c));
    data.peek().is_some_and(|&line| Header::is_on(line))
        || data.take_while(is_runs).any(|line| line.text.contains(['$', '!']))
}

pub fn read(text: &str, live: &mut Sink) -> Result<Declared> {
    let mut lines = lines(text).peekable();
    let (mut commented_rule, mut place) = (None, None);
    while let Some(line) = lines.next_if(|line| !line.is_data()) {
        commented_rule = line.rule_comment()?.or(commented_rule);
        let fields = line.after("#CXRLE").unwrap_or_default().split_whitespace();
        place = fields.filter_map(|field| point(field.strip_prefix("Pos=")?)).next().or(place);
    }
    let header_line = lines.next_if(|&line| Header::is_on(line));
    let header =
        header_line.map(|line| Header::parse(line, place)).transpose()?.unwrap_or_default();
    let declared = Declared { rule: header.declared.rule.or(commented_rule), ..header.declared };

    let body = lines.filter(|line| !line.text.starts_with('#'));
    let capitals = !header.has_history && is_in_capitals(body.clone());
    let mut decoder =
        Decoder { header, capitals, next: Point::default(), count: None, previous: '$' };
    let mut last_line = header_line;
    for line in body {
        let (runs, end) = line.text.split_once('!').map_or((line.text, false), |(r, _)| (r, true));
        for tag in runs.chars().filter(|c| !c.is_whitespace()) {
            decoder.take(line, tag, live)?;
        }
        if end {
            return match decoder.count {
                Some(count) => Err(line.error(format!("the count {count} has no b, o or $"))),
                None => Ok(declared),
            };
        }
        last_line = Some(line);
    }
    match last_line {
        Some(line) if !decoder.could_be_complete() => {
            Err(line.error("the file is cut off: it ends before its last row and its !"))
        }
        _ => Ok(declared),
    }
}

/// Whether `B` and `O` stand for `b` and `o`. In a multi-state file they are states 2 and 15.
fn is_in_capitals<'a>(body: impl Iterator<Item = Line<'a>> + Clone) -> bool {
    let tags = body.flat_map(|line| line.text.chars()).take_while(|&tag| tag != '!');
    let mut cells = tags.filter(|&tag| tag == '.' || tag.is_alphabetic());
    cells.clone().all(|tag| tag == 'B' || tag == 'O') && cells.any(|tag| tag == 'O')
}

struct Decoder {
    header: Header,
    capitals: bool,
    next: Point,
    /// The digits since the last tag, which may go on across a line end.
    count: Option<i64>,
    previous: char,
}

impl Decoder {
    fn take(&mut self, line: Line, tag: char, live: &mut Sink) -> Result<()> {
        // Alone, `x` and `y` mark live cells. Before a capital they begin a high state's name.
        let previous = std::mem::replace(&mut self.previous, tag);
        if matches!(previous, 'x' | 'y') && tag.is_ascii_uppercase() {
            return Err(line.error(multi_state(previous)));
        }
        if let Some(digit) = tag.to_digit(10) {
            let count = self.count.unwrap_or(0) * 10 + i64::from(digit);
            if count > MAX_CELLS as i64 {
                return Err(line.error(format!("a run is over the limit of {MAX_CELLS} cells")));
            }
            self.count = Some(count);
            return Ok(());
        }
        let count = self.count.take().unwrap_or(1);
        if count == 0 {
            return Err(line.error(format!("a run of {tag:?} has the count 0")));
        }
        if tag == '$' {
            self.next = Point { x: 0, y: self.next.y + count };
            return Ok(());
        }
        let start = self.next;
        self.next.x += count;
        if !self.is_alive(tag).map_err(|why| line.error(why))? {
            return Ok(());
        }
        if let Some(width) = self.header.width.filter(|&width| self.next.x > width) {
            return Err(line.error(format!("a row is longer than the header's x = {width}")));
        }
        if let Some(height) = self.header.height.filter(|&height| start.y >= height) {
            return Err(line.error(format!("there are more rows than the header's y = {height}")));
        }
        live(line, start, count)
    }

    fn is_alive(&self, tag: char) -> std::result::Result<bool, String> {
        match tag {
            'b' | '.' => Ok(false),
            'o' | 'A' | 'x' | 'y' => Ok(true),
            'B' | 'O' if self.capitals => Ok(tag == 'O'),
            'B'..='E' if self.header.has_history => Ok(matches!(tag, 'C' | 'E')),
            'B'..='X' | 'p'..='w' => Err(multi_state(tag)),
            _ => Err(format!("{tag:?} is not RLE, which has counts, b, o, $ and !")),
        }
    }

    /// Files often lack their `!`. One that stops early is another matter.
    fn could_be_complete(&self) -> bool {
        let rows = self.next.y + i64::from(self.next.x > 0);
        self.count.is_none() && rows >= self.header.height.unwrap_or(1)
    }
}

fn multi_state(tag: char) -> String {
    format!("{tag:?} belongs to a multi-state pattern, and cells here are b or o")
}
