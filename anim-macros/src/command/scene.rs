//! `scene "Name" { … }` and `cue`.

use proc_macro2::Span;

use super::{Body, Boxed, Command, Expansion, Nesting, Statement, Syntax, Timing};
use crate::ast::Expr;
use crate::check::Checker;
use crate::expand::statement::single;
use crate::expand::{call, leaf};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] =
    &[Syntax::Keyword("scene", parse), Syntax::Keyword("cue", |_| Ok(Box::new(Cue)))];

struct Scene {
    name: Expr,
    body: Statement,
}

fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
    let name = clause::head(cursor, "its name, as in `scene \"Intro\" { … }`")?;
    Ok(Box::new(Scene { name, body: clause::block(cursor)? }))
}

impl Command for Scene {
    fn check(&mut self, checker: &mut Checker) {
        checker.expect(&mut self.name, &Type::Text, "the name of a `scene`");
        checker.inner(&mut self.body);
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        let name = leaf::typed(&self.name, &Type::Text);
        Expansion::Command(call(at, "scene", [name, single(&self.body)]))
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Inline, [&self.body]))
    }
}

struct Cue;

impl Command for Cue {
    fn check(&mut self, _: &mut Checker) {}

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        Expansion::Command(call(at, "cue", []))
    }
}
