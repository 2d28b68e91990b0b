//! Text art and `.cells`: a line a row and a character a cell.

use super::{Declared, Line, PatternError, Point, Result, Sink, lines};

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Space,
    Dead,
    /// Characters that mean the same share one name.
    Live(char),
    Other,
}

fn symbol(character: char) -> Symbol {
    match character {
        '.' | '_' | '-' | '·' | '□' | '░' | '⬜' => Symbol::Dead,
        // Collections mix these.
        '*' | 'O' | 'o' => Symbol::Live('*'),
        'X' | 'x' => Symbol::Live('X'),
        '#' | '@' | '+' | '1' | '█' | '■' | '●' | '•' | '⬛' => Symbol::Live(character),
        ' ' | '\u{a0}' | '\t' => Symbol::Space,
        _ => Symbol::Other,
    }
}

/// How one file is drawn.
struct Style {
    /// A line that starts with `#` can be a row.
    hash_is_live: bool,
    /// Dead cells have a symbol, so white space is not a cell.
    dotted: bool,
    /// A space follows every cell.
    spaced: bool,
}

impl Style {
    fn of(text: &str) -> Self {
        let is_other_live = |c| c != '#' && matches!(symbol(c), Symbol::Live(_));
        let hash_is_live =
            !lines(text).any(|line| line.is_data() && line.text.contains(is_other_live));
        let mut style = Self { hash_is_live, dotted: false, spaced: false };
        let rows = lines(text).filter(|&line| !style.is_comment(line));
        let dotted = rows.clone().any(|row| row.text.contains(|c| symbol(c) == Symbol::Dead));
        let alternates = |row: Line| {
            row.text.chars().enumerate().all(|(i, c)| (symbol(c) == Symbol::Space) == (i % 2 == 1))
        };
        style.spaced = dotted && rows.clone().all(alternates);
        style.dotted = dotted;
        style
    }

    fn is_comment(&self, line: Line) -> bool {
        if !line.text.starts_with('#') {
            return line.text.starts_with('!');
        }
        let rest = line.text.trim_start_matches('#');
        let is_drawn = |c| c == '#' || matches!(symbol(c), Symbol::Dead | Symbol::Space);
        // `##q` and `#q.#` are more likely rows with a slip in them, which must not go missing.
        let is_tag = line.text[1..].starts_with(char::is_alphabetic) && !rest.ends_with(is_drawn);
        let has_words = rest.trim_start().starts_with(|c| !is_drawn(c)) && rest.contains(' ');
        is_tag || has_words || !self.hash_is_live && rest.is_empty()
    }
}

pub fn read(text: &str, live: &mut Sink) -> Result<Declared> {
    let style = Style::of(text);
    let mut declared = Declared::default();
    let mut first_row: Option<Line> = None;
    let mut first_live = None;
    let mut y = 0;
    for line in lines(text) {
        if style.is_comment(line) {
            declared.rule = line.rule_comment()?.or(declared.rule);
            if first_row.is_some() && line.text.starts_with('#') && !line.text.contains(' ') {
                return Err(line.error("this is a row or a comment: start a comment with !"));
            }
            continue;
        }
        y += 1;
        if line.text.is_empty() {
            continue;
        }
        let left = left_edge(&style, *first_row.get_or_insert(line), line)?;
        let cells = line.text.chars().step_by(if style.spaced { 2 } else { 1 });
        for (character, x) in cells.zip(left..) {
            match symbol(character) {
                Symbol::Dead => {}
                Symbol::Space if !style.dotted && character != '\t' => {}
                Symbol::Space => {
                    return Err(line.error("white space inside a row: write . for a dead cell"));
                }
                Symbol::Live(_) => {
                    let first = *first_live.get_or_insert(character);
                    if symbol(first) != symbol(character) {
                        let cause = format!("both {first:?} and {character:?} are drawn: use one");
                        return Err(line.error(cause + " for live cells, and . for dead ones"));
                    }
                    live(line, Point { x, y }, 1)?;
                }
                Symbol::Other => {
                    let cause = format!("{character:?} is not a cell: write * for a live one");
                    return Err(line.error(cause + ", . for a dead one, and ! before a comment"));
                }
            }
        }
    }
    first_row.map(|_| declared).ok_or(PatternError::new("the file has only comments"))
}

/// The column of a row's first character.
fn left_edge(style: &Style, first_row: Line, row: Line) -> Result<i64> {
    let tabs = |line: Line| line.indent.matches('\t').count();
    let width = |line: Line| line.indent.chars().count();
    if tabs(row) != tabs(first_row) || style.dotted && width(row) != width(first_row) {
        return Err(row.error(format!("this row is not indented like line {}", first_row.number)));
    }
    Ok(width(row) as i64)
}
