//! From a file to numbered lines of text.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anim_core::limits::MAX_FILE_BYTES;

use super::error::quoted;
use super::{PatternError, Result, Rule};

/// The size is found by reading, since pipes and devices report none and may never end.
pub fn read(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .map_err(|error| PatternError::new(format!("cannot read the file: {error}")))?;
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let megabytes = MAX_FILE_BYTES >> 20;
        return Err(PatternError::new(format!("the file is over the limit of {megabytes} MB")));
    }
    Ok(bytes)
}

/// Decodes UTF-8, UTF-16 with a byte-order mark, or Latin-1, and ends every line with `\n`.
pub fn decode(bytes: &[u8]) -> Result<String> {
    let mut text = match bytes {
        [0x1f, 0x8b, ..] | [b'P', b'K', 3, 4, ..] => {
            return Err(PatternError::new("the file is compressed: unpack it first"));
        }
        [0xff, 0xfe, rest @ ..] => utf16(rest, u16::from_le_bytes)?,
        [0xfe, 0xff, rest @ ..] => utf16(rest, u16::from_be_bytes)?,
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => match str::from_utf8(rest) {
            Ok(text) => text.to_owned(),
            Err(_) => rest.iter().copied().map(char::from).collect(),
        },
    };
    if text.contains('\0') {
        return Err(PatternError::new("the file is binary, not text"));
    }
    // DOS marks the end of a file with Ctrl-Z.
    text.truncate(text.trim_end_matches(|c: char| c == '\x1a' || c.is_whitespace()).len());
    if text.contains('\r') {
        // A file that was converted twice has two CRs before each LF.
        for line_end in ["\r\r\n", "\r\n", "\r"] {
            text = text.replace(line_end, "\n");
        }
    }
    Ok(text)
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    match text {
        Ok(text) if odd_byte.is_empty() => Ok(text),
        _ => Err(PatternError::new("the file is broken UTF-16")),
    }
}

#[derive(Clone, Copy)]
pub struct Line<'a> {
    pub number: usize,
    pub indent: &'a str,
    /// Without white space at either end.
    pub text: &'a str,
}

pub fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    text.split('\n').zip(1..).map(|(line, number)| {
        let text = line.trim_start();
        Line { number, indent: &line[..line.len() - text.len()], text: text.trim_end() }
    })
}

impl<'a> Line<'a> {
    pub fn error(self, cause: impl Display) -> PatternError {
        PatternError { line: Some(self.number), ..PatternError::new(cause) }
    }

    /// Neither blank nor a comment. Text art, where `#` can be a cell, has its own idea.
    pub fn is_data(self) -> bool {
        !self.text.is_empty() && !self.text.starts_with(['#', '!'])
    }

    /// What follows `tag`, in any letter case, at the start of the line.
    pub fn after(self, tag: &str) -> Option<&'a str> {
        let (start, rest) = self.text.split_at_checked(tag.len())?;
        start.eq_ignore_ascii_case(tag).then(|| rest.trim_start())
    }

    /// Reads a rule that is written on this line.
    pub fn rule(self, name: &str) -> Result<Rule> {
        name.parse().map_err(|why| self.error(format!("cannot run rule {}: {why}", quoted(name))))
    }

    /// The rule of a comment like `#R 23/3` or `!Rule: B3/S23`.
    pub fn rule_comment(self) -> Result<Option<Rule>> {
        if !self.text.starts_with(['#', '!']) {
            return Ok(None);
        }
        let comment = Self { text: self.text[1..].trim_start(), ..self };
        let labelled = comment.after("rule").and_then(|rest| rest.strip_prefix([':', '=']));
        // `#R` with two numbers is a position, and `#Random` starts a remark.
        let tagged = self.after("#R ").filter(|rest| point(rest).is_none());
        let is_notation = |rest: &&str| rest.contains('/') && !rest.contains(' ');
        let tagged = tagged.or(self.after("#R").filter(is_notation));
        labelled.or(tagged).map(|name| self.rule(name.trim())).transpose()
    }
}

/// A place in a file's own coordinates: `x` to the right and `y` down.
#[derive(Clone, Copy, Debug, Default)]
pub struct Point {
    pub x: i64,
    pub y: i64,
}

/// Reads `3 -4` or `3,-4`. Numbers stay far enough from overflow to add a file's length to them.
pub fn point(text: &str) -> Option<Point> {
    let parts = text.split(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let mut numbers = parts.filter(|part| !part.is_empty()).map(|part| {
        part.parse().ok().filter(|number: &i64| number.unsigned_abs() <= 10_u64.pow(18))
    });
    let point = Point { x: numbers.next()??, y: numbers.next()?? };
    numbers.next().is_none().then_some(point)
}
