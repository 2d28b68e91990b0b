//! Text between double quotes, with the escapes of a Rust string.

use std::fmt::{self, Write};

use crate::{Error, Result};

/// The most characters of a word that a message repeats.
pub(super) const QUOTED: usize = 40;

/// A word of the file, made short and safe to print.
pub(super) fn shown(word: &str) -> String {
    word.chars().take(QUOTED).flat_map(char::escape_debug).collect()
}

pub(super) struct Quoted<'a>(pub &'a str);

impl fmt::Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char('"')?;
        self.0.chars().try_for_each(|letter| match letter {
            '\'' => f.write_char(letter),
            // Written as it is, it would be taken for a sign of the wrong encoding.
            char::REPLACEMENT_CHARACTER => write!(f, "{}", letter.escape_unicode()),
            _ => write!(f, "{}", letter.escape_debug()),
        })?;
        f.write_char('"')
    }
}

/// The text in the quotes that `source` begins with, and what follows them.
pub(super) fn unquote(source: &str) -> Result<(String, &str)> {
    let mut rest = source.strip_prefix('"').ok_or_else(|| {
        Error::file("`type` takes text in straight double quotes, as in `30 type \"é\"`")
    })?;
    let mut text = String::new();
    loop {
        let end = rest.find(['"', '\\']).ok_or_else(unclosed)?;
        text.push_str(&rest[..end]);
        if let Some(after) = rest[end..].strip_prefix('"') {
            return Ok((text, after));
        }
        let (letter, after) = unescape(&rest[end + 1..])?;
        text.push(letter);
        rest = after;
    }
}

fn unclosed() -> Error {
    Error::file(r"the text has no closing quote on its line; a backslash is written `\\`")
}

/// `source` begins just after a backslash.
fn unescape(source: &str) -> Result<(char, &str)> {
    let mut letters = source.chars();
    let letter = match letters.next().ok_or_else(unclosed)? {
        plain @ ('"' | '\'' | '\\') => plain,
        'n' => '\n',
        'r' => '\r',
        't' => '\t',
        '0' => '\0',
        'u' => {
            return code_point(letters.as_str()).ok_or_else(|| {
                Error::file(
                    r"`\u` takes a character's hexadecimal number in braces, as in `\u{e9}`",
                )
            });
        }
        other => {
            return Err(Error::file(format!(
                r#"`\{}` is not one of `\\`, `\"`, `\n`, `\r`, `\t`, `\0` and `\u{{e9}}`"#,
                other.escape_debug()
            )));
        }
    };
    Ok((letter, letters.as_str()))
}

fn code_point(source: &str) -> Option<(char, &str)> {
    let (digits, rest) = source.strip_prefix('{')?.split_once('}')?;
    Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
}
