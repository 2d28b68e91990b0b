use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};

use super::Parsed;
use crate::mistakes::{Mistake, Mistakes, Position};
use crate::schema::Schema;

/// Deeper input would overflow the stack, here or in rustc.
const MAX_DEPTH: u32 = 200;

/// A place in the tokens of one bracket.
pub struct Cursor<'m> {
    tokens: Vec<TokenTree>,
    pub position: usize,
    /// What to blame when there is no token to.
    outer: Span,
    depth: u32,
    pub schema: &'m Schema,
    pub mistakes: &'m Mistakes,
}

impl<'m> Cursor<'m> {
    pub fn new(tokens: TokenStream, schema: &'m Schema, mistakes: &'m Mistakes) -> Self {
        Self {
            tokens: tokens.into_iter().map(without_invisible_group).collect(),
            position: 0,
            outer: Span::call_site(),
            depth: 0,
            schema,
            mistakes,
        }
    }

    pub fn inside(&self, group: &Group) -> Self {
        Self {
            outer: group.span(),
            depth: self.depth,
            ..Self::new(group.stream(), self.schema, self.mistakes)
        }
    }

    /// Runs one level of a recursive parse.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.deepen()?;
        let depth = self.depth - 1;
        let parsed = parse(self);
        self.depth = depth;
        parsed
    }

    /// Counts a level that lasts until the enclosing [`Cursor::nested`] ends.
    pub fn deepen(&mut self) -> Parsed<()> {
        if self.depth >= MAX_DEPTH {
            return Err(self.mistakes.at(
                self.span(),
                "this is nested too deeply; move a part of it into a `let` or a `script!`",
            ));
        }
        self.depth += 1;
        Ok(())
    }

    pub fn peek(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens.get(self.position + ahead)
    }

    pub fn is_done(&self) -> bool {
        self.position >= self.tokens.len()
    }

    pub fn advance(&mut self, count: usize) {
        self.position = (self.position + count).min(self.tokens.len());
    }

    pub fn next(&mut self) -> Option<TokenTree> {
        let token = self.peek(0).cloned();
        self.advance(1);
        token
    }

    pub fn previous(&self) -> Option<&TokenTree> {
        self.tokens.get(self.position.checked_sub(1)?)
    }

    pub fn span(&self) -> Span {
        self.peek(0).or(self.previous()).map_or(self.outer, TokenTree::span)
    }

    pub fn since(&self, start: usize) -> TokenStream {
        self.tokens[start..self.position].iter().cloned().collect()
    }

    pub fn is_after_braces(&self) -> bool {
        matches!(self.previous(), Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Brace)
    }

    pub fn is_on_a_new_line(&self) -> bool {
        let end_of = |token: &TokenTree| {
            if let TokenTree::Group(group) = token { group.span_close() } else { token.span() }
        };
        self.previous().zip(self.peek(0)).is_some_and(|(last, next)| {
            Position::of(next.span()).line > Position::of(end_of(last)).line
        })
    }

    pub fn ident_at(&self, ahead: usize) -> Option<&Ident> {
        if let Some(TokenTree::Ident(ident)) = self.peek(ahead) { Some(ident) } else { None }
    }

    pub fn is_word_at(&self, ahead: usize, word: &str) -> bool {
        self.ident_at(ahead).is_some_and(|ident| ident == word)
    }

    pub fn eat_word(&mut self, word: &str) -> bool {
        let is_there = self.is_word_at(0, word);
        self.advance(usize::from(is_there));
        is_there
    }

    /// The longest operator that starts there.
    pub fn operator_at(&self, ahead: usize) -> Option<&'static str> {
        const OPERATORS: &[&str] = &[
            "..=", "..", "::", "=>", "->", "==", "!=", "<=", ">=", "&&", "||", "+=", "-=", "*=",
            "/=", "%=", "|=", "&=", "^=", "+", "-", "*", "/", "%", "^", "!", "&", "|", "=", "<",
            ">", ".", ",", ";", ":", "#", "?", "@",
        ];
        let is_there = |operator: &str| {
            operator.chars().enumerate().all(|(index, wanted)| {
                let is_last = index + 1 == operator.len();
                matches!(self.peek(ahead + index), Some(TokenTree::Punct(punct)) if punct.as_char() == wanted && (is_last || punct.spacing() == Spacing::Joint))
            })
        };
        OPERATORS.iter().copied().find(|operator| is_there(operator))
    }

    pub fn is_at(&self, operator: &str) -> bool {
        self.operator_at(0) == Some(operator)
    }

    pub fn eat(&mut self, operator: &str) -> bool {
        let is_there = self.is_at(operator);
        self.advance(if is_there { operator.len() } else { 0 });
        is_there
    }

    pub fn is_group_at(&self, ahead: usize, delimiter: Delimiter) -> bool {
        matches!(self.peek(ahead), Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
    }

    pub fn group(&mut self, delimiter: Delimiter) -> Option<Self> {
        let Some(TokenTree::Group(group)) = self.peek(0).filter(|_| self.is_group_at(0, delimiter))
        else {
            return None;
        };
        let inner = self.inside(group);
        self.advance(1);
        Some(inner)
    }

    /// Passes over tokens up to an operator or a word that is outside any `<…>`.
    pub fn take_until(&mut self, ends: &[&str]) -> Vec<TokenTree> {
        let (start, mut angles) = (self.position, 0);
        while !self.is_done() {
            let operator = self.operator_at(0);
            let is_end = ends.iter().any(|&end| operator == Some(end) || self.is_word_at(0, end));
            match operator {
                Some(";") => break,
                _ if is_end && angles == 0 => break,
                Some("<") => angles += 1,
                Some(">" | ">=") if angles > 0 => angles -= 1,
                Some(long) => self.advance(long.len() - 1),
                None => {}
            }
            self.advance(1);
        }
        self.tokens[start..self.position].to_vec()
    }

    /// Blames the token that is there, or if the statement is over, the one that it ended on.
    pub fn expected(&self, what: impl std::fmt::Display) -> Mistake {
        let is_over = self.is_done() || self.is_at(";") || self.is_on_a_new_line();
        match (self.peek(0), self.previous()) {
            (_, Some(last)) if is_over => {
                self.mistakes.on(last, format!("after this, write {what}"))
            }
            (Some(found), _) => self.mistakes.on(found, format!("expected {what}")),
            (None, _) => self.mistakes.at(self.outer, format!("expected {what}")),
        }
    }

    pub fn expect_word(&mut self, word: &str, example: &str) -> Parsed<()> {
        if self.eat_word(word) {
            Ok(())
        } else {
            Err(self.expected(format_args!("`{word}`, as in `{example}`")))
        }
    }

    pub fn expect_end(&self, what: &str) -> Parsed<()> {
        self.peek(0)
            .map_or(Ok(()), |extra| Err(self.mistakes.on(extra, format!("expected {what}"))))
    }
}

/// A user's `macro_rules!` wraps what it passes on. One token needs no wrapping, and may be a block.
fn without_invisible_group(token: TokenTree) -> TokenTree {
    let TokenTree::Group(group) = &token else { return token };
    let mut inside = group.stream().into_iter();
    match (group.delimiter(), inside.next(), inside.next()) {
        (Delimiter::None, Some(only), None) => without_invisible_group(only),
        _ => token,
    }
}
