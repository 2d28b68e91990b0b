//! `COMMAND paused while c`

use proc_macro2::Span;

use super::declare::Let;
use super::play::LetPlayed;
use super::{Body, Boxed, Command, Expansion, Nesting, Statement, Syntax, Timing, background};
use crate::ast::Expr;
use crate::check::Checker;
use crate::expand::statement::{list_of, located};
use crate::expand::{call, leaf};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] = &[Syntax::Suffix { is_at, parse }];

struct Paused {
    body: Statement,
    test: Expr,
}

fn is_at(cursor: &Cursor) -> bool {
    cursor.is_word_at(0, "paused") && cursor.is_word_at(1, "while")
}

fn parse(cursor: &mut Cursor, mut body: Statement) -> Parsed<Boxed> {
    let span = cursor.span();
    cursor.advance(2);
    let test = clause::head(cursor, "a condition, as in `paused while menu.visible`")?;
    let pause = |body| Paused { body, test: test.clone() };
    // Only its scripts take time, and its names are to last.
    if let Some(LetPlayed { plays, .. }) = body.as_mut() {
        let paused = plays.drain(..).map(|play| Statement::new(span, pause(play)));
        *plays = paused.collect();
        return Ok(body.command);
    }
    Ok(background::wrapped(span, body, pause))
}

impl Command for Paused {
    fn check(&mut self, checker: &mut Checker) {
        checker.expect(&mut self.test, &Type::Bool, "`paused while`");
        if self.body.is::<Let>() {
            checker.refuse_statement("a `let` takes no time, so there is nothing to pause");
        }
        checker.statement(&mut self.body);
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        let (test, start) = (leaf::typed(&self.test, &Type::Bool), self.body.span);
        let paused = |body| call(at, "paused_while", [located(body, start), test.clone()]);
        match self.body.command.expand(start) {
            Expansion::Command(body) => Expansion::Command(paused(body)),
            Expansion::Naming { before, command, after } => {
                Expansion::Naming { before, command: paused(command), after }
            }
            Expansion::Pushes(pushes) if self.body.is::<Let>() => Expansion::Pushes(pushes),
            Expansion::Pushes(pushes) => {
                Expansion::Command(paused(call(start, "block", [list_of(pushes)])))
            }
        }
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Inline, [&self.body]))
    }
}
