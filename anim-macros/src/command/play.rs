//! `play script`

use proc_macro2::Span;

use super::{Boxed, Command, Expansion, Syntax, Timing};
use crate::ast::Expr;
use crate::check::Checker;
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
}
