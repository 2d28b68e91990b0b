//! `play script`, as a command and for its result.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;

use super::declare::Let;
use super::{Block, Body, Boxed, Command, Ending, Expansion, Nesting, Statement, Syntax, Timing};
use crate::ast::{Expr, ExprKind, Origin, hidden_name};
use crate::check::Checker;
use crate::expand::statement::pushed;
use crate::expand::{call, leaf};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] = &[Syntax::Keyword("play", parse)];

struct Play(Expr);

fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
    Ok(Box::new(Play(clause::value(cursor, "what to play, as in `play pulse(dot);`")?)))
}

impl Command for Play {
    fn check(&mut self, checker: &mut Checker) {
        checker.expect(&mut self.0, &Type::Command, "`play`");
    }

    fn timing(&self) -> Timing {
        Timing::TakesTime
    }

    fn expand(&self, at: Span) -> Expansion {
        Expansion::Command(call(at, "play", [leaf::typed(&self.0, &Type::Command)]))
    }

    fn first_value(&mut self) -> Option<&mut Expr> {
        Some(&mut self.0)
    }
}

/// Puts a hidden `let` before a command for each `play` in its first value. An expression cannot wait.
pub fn with_plays_first(span: Span, mut command: Boxed) -> Boxed {
    let mut plays = Vec::new();
    command.first_value().into_iter().for_each(|value| take_plays(value, span, &mut plays));
    if plays.is_empty() {
        return command;
    }
    let then = Statement::boxed(span, command);
    if then.is::<Let>() {
        return Box::new(LetPlayed { plays, then });
    }
    plays.push(then);
    Box::new(Block(plays))
}

/// Whether [`with_plays_first`] would find any.
pub fn has_a_play(value: &Expr) -> bool {
    let mut plays = Vec::new();
    take_plays(&mut value.clone(), value.span(), &mut plays);
    !plays.is_empty()
}

/// It leaves those that are not always reached, for the checker to refuse.
fn take_plays(expr: &mut Expr, span: Span, plays: &mut Vec<Statement>) {
    let parts: Vec<&mut Expr> = match &mut *expr.kind {
        ExprKind::Binary(left, operator, _) if ["&&", "||"].contains(&&*operator.to_string()) => {
            vec![left]
        }
        ExprKind::Binary(a, _, b) | ExprKind::Index(a, b) | ExprKind::RepeatedList(a, b) => {
            vec![a, b]
        }
        ExprKind::Play(inner)
        | ExprKind::Paren(inner)
        | ExprKind::Unary(_, inner)
        | ExprKind::Reference { value: inner, .. }
        | ExprKind::Cast(inner, _)
        | ExprKind::Field(inner, _)
        | ExprKind::Match(inner, _) => vec![inner],
        ExprKind::Tuple(items) | ExprKind::List(items) => items.iter_mut().collect(),
        ExprKind::Range { from, to, .. } => from.iter_mut().chain(to).collect(),
        ExprKind::Call(first, arguments) | ExprKind::Method { receiver: first, arguments, .. } => {
            std::iter::once(first).chain(arguments).collect()
        }
        ExprKind::Struct { fields, .. } | ExprKind::UncheckedShape { fields, .. } => {
            fields.iter_mut().map(|field| &mut field.value).collect()
        }
        ExprKind::Format { arguments, .. } => {
            arguments.iter_mut().map(|argument| &mut argument.value).collect()
        }
        _ => Vec::new(),
    };
    parts.into_iter().for_each(|part| take_plays(part, span, plays));
    if let ExprKind::Play(script) = &*expr.kind {
        let name = hidden_name(&format!("played{}", plays.len()), expr.span());
        plays.push(Statement::new(span, PlayAs { name: name.clone(), script: script.clone() }));
        *expr.kind = ExprKind::Name(name, Origin::Rust);
    }
}

struct PlayAs {
    name: Ident,
    script: Expr,
}

impl Command for PlayAs {
    fn check(&mut self, checker: &mut Checker) {
        checker.expect(&mut self.script, &Type::Command, "`play`");
        checker.declare_all([&self.name], Origin::VARIABLE);
    }

    fn timing(&self) -> Timing {
        Timing::TakesTime
    }

    fn expand(&self, at: Span) -> Expansion {
        let (name, held) = (&self.name, hidden_name("script", at));
        let script = leaf::computed(&self.script, |compiler| leaf::played(compiler, &self.script));
        Expansion::Naming {
            before: quote_spanned!(at=> let #held = #script; let #name = __anim::name_for_result(&#held);),
            command: quote_spanned!(at=> __anim::play_as(#name, #held)),
            after: TokenStream::new(),
        }
    }
}

/// A `let` that waits for scripts. Unlike those of a block, its names last.
pub struct LetPlayed {
    pub plays: Vec<Statement>,
    then: Statement,
}

impl Command for LetPlayed {
    fn check(&mut self, checker: &mut Checker) {
        self.plays.iter_mut().chain([&mut self.then]).for_each(|part| checker.statement(part));
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, _: Span) -> Expansion {
        Expansion::Pushes(self.plays.iter().chain([&self.then]).map(pushed).collect())
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Inline, self.plays.iter().chain([&self.then])))
    }

    fn ending(&self) -> Ending {
        Ending::Semicolon
    }
}
