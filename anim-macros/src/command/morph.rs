//! `morph a into b over 1s`

use proc_macro2::Span;

use super::tween::Over;
use super::{Boxed, Command, Expansion, Syntax, Timing};
use crate::ast::Expr;
use crate::check::Checker;
use crate::expand::{call, leaf};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] = &[Syntax::Keyword("morph", parse)];

struct Morph {
    from: Expr,
    into: Expr,
    over: Over,
}

fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
    let example = "morph square into ring over 1s;";
    let from = clause::shape(cursor, example)?;
    cursor.expect_word("into", example)?;
    let into = clause::shape(cursor, example)?;
    Ok(Box::new(Morph { from, into, over: Over::parse(cursor, example)? }))
}

impl Command for Morph {
    fn check(&mut self, checker: &mut Checker) {
        checker.expect(&mut self.from, &Type::Shape, "`morph`");
        checker.expect(&mut self.into, &Type::Shape, "`morph`");
        self.over.check(checker);
    }

    fn timing(&self) -> Timing {
        Timing::TakesTime
    }

    fn expand(&self, at: Span) -> Expansion {
        let (from, into) = (leaf::shape(&self.from), leaf::shape(&self.into));
        Expansion::Command(call(at, "morph", [from, into, self.over.seconds(), self.over.ease()]))
    }
}
