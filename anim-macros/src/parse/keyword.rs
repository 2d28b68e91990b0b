//! Whether the word at the start of a statement is a command, or a name of the user's own.

use proc_macro2::{Delimiter, TokenTree};

use super::pattern::RUST_KEYWORDS;
use super::{ASSIGNMENTS, Cursor, Parsed};
use crate::command::{self, Boxed, Syntax};
use crate::mistakes::listed;
use crate::vocabulary::meant;

/// The words of the first release, which also count before `(`, `[`, `-` and the like.
///
/// Never add to them: `scene(1);` in a program that works today is a call, and must stay one.
const RESERVED: &[&str] = &[
    "add",
    "bind",
    "bounce",
    "every",
    "jump",
    "meanwhile",
    "morph",
    "on",
    "play",
    "race",
    "remove",
    "repeat",
    "stagger",
    "stop",
    "together",
    "tween",
    "wait",
];

/// What reads the command whose word is at the cursor.
pub fn command_at(cursor: &Cursor) -> Option<fn(&mut Cursor) -> Parsed<Boxed>> {
    let found = cursor.ident_at(0)?.to_string();
    command::syntax().find_map(|syntax| match *syntax {
        Syntax::Keyword(word, parse) if word == found && counts(word, cursor) => Some(parse),
        _ => None,
    })
}

/// Whether a command's `word`, which is at the cursor, starts that command.
pub fn counts(word: &str, cursor: &Cursor) -> bool {
    if RESERVED.contains(&word) || RUST_KEYWORDS.contains(&word) {
        word == "let" || !is_used_as_a_name(cursor)
    } else {
        can_only_be_a_command(cursor)
    }
}

/// No assignment or call starts with a word that stands alone, or before a name or a literal.
fn can_only_be_a_command(cursor: &Cursor) -> bool {
    matches!(cursor.peek(1), None | Some(TokenTree::Ident(_) | TokenTree::Literal(_)))
        || matches!(cursor.operator_at(1), Some(";" | ","))
}

pub fn is_used_as_a_name(cursor: &Cursor) -> bool {
    let ahead = 1 + usize::from(cursor.is_group_at(1, Delimiter::Bracket));
    cursor.operator_at(ahead).is_some_and(|operator| {
        ASSIGNMENTS.contains(&operator) || operator == "." || operator == "::"
    })
}

pub fn refuse_unknown_command(cursor: &Cursor) -> Parsed<()> {
    if matches!(cursor.peek(0), Some(TokenTree::Punct(quote)) if quote.as_char() == '\'') {
        return Err(cursor.mistakes.at(
            cursor.span(),
            "loops have no labels; cut the outer one off, as in `repeat { … } until done;`",
        ));
    }
    let Some(word) = cursor.ident_at(0) else { return Ok(()) };
    let (name, has_braces) = (word.to_string(), cursor.is_group_at(1, Delimiter::Brace));
    let message = match name.as_str() {
        "canvas" if has_braces => {
            "`canvas { … }` goes once, at the very start of an `animation!`".into()
        }
        "fn" | "const" | "static" | "struct" | "enum" | "use" | "impl" => {
            format!("write this `{name}` outside the macro; the animation can use it from there")
        }
        "else" => {
            "this `else` has no `if`; if there is one before it, take away the `;` between them"
                .into()
        }
        "until" if !is_used_as_a_name(cursor) => {
            "`until` needs a command to cut off, as in `move ball until …` or `wait until …`".into()
        }
        "scene" if has_braces => "a scene needs a name, as in `scene \"Intro\" { … }`".into(),
        "pause" | "paused" if has_braces || can_only_be_a_command(cursor) => {
            "write `paused while` after the command to pause, as in `{ … } paused while menu.visible;`".into()
        }
        _ if has_braces && cursor.schema.kind(word).is_some() => {
            format!("write `add {name} {{ … }};`, or `let name = {name} {{ … }};`")
        }
        _ if ["hits", "clicks", "types"].iter().any(|verb| cursor.is_word_at(1, verb)) => {
            "an event needs `on` or `until` before it, as in `on ball hits wall { … }`".into()
        }
        _ if has_braces || can_only_be_a_command(cursor) => {
            let commands = command::keywords();
            let mend = match meant(&name, commands.iter().copied()) {
                Some(command) => format!("did you mean `{command}`?"),
                None => format!("the commands are {}", listed(commands)),
            };
            format!("there is no command `{name}`; {mend}")
        }
        _ => return Ok(()),
    };
    Err(cursor.mistakes.on(word, message))
}
