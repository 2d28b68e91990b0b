//! `while` and `repeat`.

use proc_macro2::{Delimiter, Span, TokenStream};
use quote::quote;

use super::branch::If;
use super::escape::Escape;
use super::{Body, Boxed, Command, Expansion, Nesting, Statement, Syntax, Timing};
use crate::ast::{Expr, ExprKind, hidden_name};
use crate::check::Checker;
use crate::expand::statement::single;
use crate::expand::{Compiler, call, leaf, stretch};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] =
    &[Syntax::Keyword("while", While::parse), Syntax::Keyword("repeat", Repeat::parse)];

struct While {
    test: Expr,
    body: Statement,
}

impl While {
    /// `while let`, and likewise a test with a `play` in it, becomes `while true { if let … else { break } }`.
    fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
        let span = cursor.span();
        let (test, body) = (clause::test(cursor)?, clause::block(cursor)?);
        if test.pattern.is_none() && !super::play::has_a_play(&test.value) {
            return Ok(Box::new(Self { test: test.value, body }));
        }
        let pass = If { test, then: body, otherwise: Some(Statement::new(span, Escape::Break)) };
        Ok(Box::new(Self { test: Expr::bool(true, span), body: Statement::new(span, pass) }))
    }
}

impl Command for While {
    fn check(&mut self, checker: &mut Checker) {
        checker.expect(&mut self.test, &Type::Bool, "`while`");
        checker.inner(&mut self.body);
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        Expansion::Command(stretch::with_compiled(self, at, || {
            call(at, "while_true", [leaf::typed(&self.test, &Type::Bool), single(&self.body)])
        }))
    }

    fn compile(&self, at: Span, compiler: &mut Compiler) -> Option<TokenStream> {
        let (counted, go_to) = (stretch::count(at, 1), stretch::go_to(at));
        let test = stretch::typed(compiler, &self.test, &Type::Bool);
        let body = stretch::body(compiler, &self.body)?;
        Some(quote!(#counted while { #go_to #test } #body))
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Loop, [&self.body]))
    }
}

struct Repeat {
    times: Option<Expr>,
    body: Statement,
}

impl Repeat {
    fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
        let times = (!cursor.is_group_at(0, Delimiter::Brace))
            .then(|| clause::head(cursor, "a block, or a count and a block"))
            .transpose()?;
        Ok(Box::new(Self { times, body: clause::block(cursor)? }))
    }
}

impl Command for Repeat {
    fn check(&mut self, checker: &mut Checker) {
        if let Some(times) = &mut self.times {
            if matches!(*times.kind, ExprKind::Number { has_unit: true, .. }) {
                let mend = "`repeat` takes a count; for a time, write `repeat { … } for 2s;`";
                checker.refuse(times, mend);
            }
            checker.expect(times, &Type::Number, "`repeat`");
        }
        checker.inner(&mut self.body);
    }

    fn timing(&self) -> Timing {
        if self.times.is_some() { Timing::Instant } else { Timing::TakesTime }
    }

    fn expand(&self, at: Span) -> Expansion {
        Expansion::Command(stretch::with_compiled(self, at, || match &self.times {
            Some(times) => call(at, "repeat", [leaf::number(times), single(&self.body)]),
            None => call(at, "forever", [single(&self.body)]),
        }))
    }

    fn compile(&self, at: Span, compiler: &mut Compiler) -> Option<TokenStream> {
        let times = stretch::typed(compiler, self.times.as_ref()?, &Type::Number);
        let numbers = quote!(__anim::stretch::Numbers::below(0.0, #times));
        let body = stretch::body(compiler, &self.body)?;
        Some(stretch::passes(at, numbers, &hidden_name("pass", at), body))
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Loop, [&self.body]))
    }
}
