use proc_macro2::{Ident, TokenTree};

use super::{Cursor, Parsed};
use crate::ast::Pattern;

pub const RUST_KEYWORDS: &[&str] = &[
    "as", "async", "await", "box", "break", "const", "continue", "do", "dyn", "else", "enum",
    "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop", "macro",
    "match", "mod", "move", "priv", "pub", "return", "static", "struct", "trait", "true", "try",
    "type", "unsafe", "use", "where", "while", "yield",
];

/// Up to one of these operators or words.
pub fn pattern(cursor: &mut Cursor, ends: &[&str]) -> Parsed<Pattern> {
    let tokens = cursor.take_until(ends);
    let is_word = |token: &TokenTree| matches!(token, TokenTree::Ident(word) if word != "mut" && word != "ref");
    match tokens.as_slice() {
        [] => return Err(cursor.expected("a name")),
        [TokenTree::Ident(word)]
            if RUST_KEYWORDS.iter().any(|keyword| word == keyword)
                && word != "true"
                && word != "false" =>
        {
            return Err(cursor.mistakes.on(
                word,
                format!("`{word}` is a keyword of Rust, so it cannot be a name; choose another"),
            ));
        }
        // A forgotten `=`: the name is still declared, and the caller reports the rest.
        [first, TokenTree::Ident(_) | TokenTree::Literal(_), ..] if is_word(first) => {
            cursor.position -= tokens.len() - 1;
            return Ok(Pattern::of(tokens[..1].to_vec()));
        }
        _ => {}
    }
    Ok(Pattern::of(tokens))
}

impl Pattern {
    pub fn of(tokens: Vec<TokenTree>) -> Self {
        let mut pattern = Self { names: Vec::new(), tokens };
        match pattern.as_name().filter(|name| {
            !name.to_string().starts_with(char::is_uppercase) && *name != "true" && *name != "false"
        }) {
            Some(name) => pattern.names = vec![name.clone()],
            None => collect_names(&pattern.tokens, false, &mut pattern.names),
        }
        pattern
    }
}

/// By Rust's habit, a word in lower case that is not a path or a field binds a name.
fn collect_names(tokens: &[TokenTree], is_in_braces: bool, names: &mut Vec<Ident>) {
    let colon = |index: usize| match tokens.get(index) {
        Some(TokenTree::Punct(punct)) => punct.as_char() == ':',
        _ => false,
    };
    let mut is_in_type = false;
    for (index, token) in tokens.iter().enumerate() {
        match token {
            TokenTree::Punct(punct) if punct.as_char() == ',' => is_in_type = false,
            _ if is_in_type => {}
            TokenTree::Group(group) => {
                let inner: Vec<TokenTree> = group.stream().into_iter().collect();
                collect_names(&inner, group.delimiter() == proc_macro2::Delimiter::Brace, names);
            }
            TokenTree::Ident(word) => {
                let text = word.to_string();
                let is_path =
                    colon(index + 2) || (index > 1 && colon(index - 1) && colon(index - 2));
                let has_colon = colon(index + 1) && !is_path;
                let is_keyword = ["_", "mut", "ref"].contains(&text.as_str())
                    || RUST_KEYWORDS.contains(&text.as_str());
                if !(is_path
                    || is_keyword
                    || text.starts_with(char::is_uppercase)
                    || (has_colon && is_in_braces)
                    || names.contains(word))
                {
                    names.push(word.clone());
                }
                is_in_type = has_colon && !is_in_braces;
            }
            _ => {}
        }
    }
}
