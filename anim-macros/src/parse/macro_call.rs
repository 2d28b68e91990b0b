//! Rust's macros inside an expression.

use proc_macro2::{Ident, Span, TokenStream, TokenTree};

use super::{Cursor, Parsed, pattern};
use crate::ast::{Arm, Expr, ExprKind, FormatArgument, Pattern};

/// The cursor is at the `!`.
pub fn macro_call(cursor: &mut Cursor, name: TokenStream) -> Parsed<ExprKind> {
    cursor.advance(1);
    let Some(TokenTree::Group(group)) = cursor.next() else {
        return Err(cursor.expected("`(…)`"));
    };
    let mut inside = cursor.inside(&group);
    let last_word =
        name.clone().into_iter().last().map(|word| word.to_string()).unwrap_or_default();
    let format_string_at = match last_word.as_str() {
        "vec" => return inside.list_literal(),
        "matches" => return matches_call(&mut inside, group.span()),
        "format" | "print" | "println" | "eprint" | "eprintln" | "panic" | "unreachable" => 0,
        "assert" | "debug_assert" | "dbg" => 1,
        "assert_eq" | "assert_ne" | "debug_assert_eq" | "debug_assert_ne" => 2,
        _ => return Ok(ExprKind::Macro(words_in(group.stream()))),
    };
    let mut arguments = Vec::new();
    while !inside.is_done() {
        let name = inside.ident_at(0).filter(|_| inside.operator_at(1) == Some("=")).cloned();
        inside.advance(if name.is_some() { 2 } else { 0 });
        arguments.push(FormatArgument { name, is_count: false, value: inside.expression()? });
        if !inside.eat(",") {
            inside.expect_end("`,` before this")?;
        }
    }
    if let Some(format) = arguments.get(format_string_at).map(|argument| argument.value.clone())
        && let ExprKind::Text(text) = &*format.kind
    {
        for Capture { name, is_count } in captures(text, format.span()) {
            match arguments.iter_mut().find(|argument| argument.name.as_ref() == Some(&name)) {
                Some(named) => named.is_count |= is_count,
                None => arguments.push(FormatArgument {
                    name: Some(name.clone()),
                    is_count,
                    value: Expr::name(name),
                }),
            }
        }
    }
    Ok(ExprKind::Format { name, arguments })
}

fn matches_call(cursor: &mut Cursor, span: Span) -> Parsed<ExprKind> {
    let value = cursor.expression()?;
    if !cursor.eat(",") {
        return Err(cursor.expected("`,` and a pattern"));
    }
    let pattern = pattern(cursor, &["if", ","])?;
    let guard = cursor.eat_word("if").then(|| cursor.expression()).transpose()?;
    let answer = |value| Expr::bool(value, span);
    let otherwise = Arm {
        pattern: Pattern::of(vec![Ident::new("_", span).into()]),
        guard: None,
        value: answer(false),
    };
    Ok(ExprKind::Match(value, vec![Arm { pattern, guard, value: answer(true) }, otherwise]))
}

/// A name that a format string uses.
struct Capture {
    name: Ident,
    is_count: bool,
}

fn captures(format: &str, span: Span) -> Vec<Capture> {
    let ident = |word: &str| {
        syn::parse_str::<Ident>(word).ok().map(|mut ident| {
            ident.set_span(span);
            ident
        })
    };
    let is_plain = |word: &&str| {
        !word.is_empty()
            && word.chars().all(|c| c.is_alphanumeric() || c == '_')
            && !word.starts_with(char::is_numeric)
    };
    let unescaped = format.replace("{{", "");
    let mut captures = Vec::new();
    for placeholder in unescaped.split('{').skip(1).filter_map(|rest| rest.split('}').next()) {
        let (name, spec) = placeholder.split_once(':').unwrap_or((placeholder, ""));
        captures.extend(
            Some(name.trim())
                .filter(is_plain)
                .and_then(ident)
                .map(|name| Capture { name, is_count: false }),
        );
        for before_dollar in spec.split('$').rev().skip(1) {
            let word = before_dollar
                .rsplit(|c: char| !c.is_alphanumeric() && c != '_')
                .next()
                .map(|word| word.trim_start_matches('0'));
            captures.extend(
                word.filter(is_plain).and_then(ident).map(|name| Capture { name, is_count: true }),
            );
        }
    }
    captures
}

/// Every word that could name a variable, those in format strings too.
pub fn words_in(tokens: TokenStream) -> Vec<Ident> {
    let of_token = |token| match token {
        TokenTree::Group(group) => words_in(group.stream()),
        TokenTree::Ident(word) => vec![word],
        TokenTree::Literal(literal) => match syn::Lit::new(literal) {
            syn::Lit::Str(text) => captures(&text.value(), text.span())
                .into_iter()
                .map(|capture| capture.name)
                .collect(),
            _ => Vec::new(),
        },
        TokenTree::Punct(_) => Vec::new(),
    };
    tokens.into_iter().flat_map(of_token).collect()
}
