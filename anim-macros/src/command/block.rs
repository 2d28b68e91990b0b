//! `{ … }`, `together { … }` and `race { … }`.

use proc_macro2::{Span, TokenStream};
use quote::quote;

use super::declare::Let;
use super::for_each::{self, Pace};
use super::play::LetPlayed;
use super::{Body, Boxed, Command, Expansion, Nesting, Statement, Syntax, Timing};
use crate::check::Checker;
use crate::expand::{Compiler, batch, call, statement, stretch};
use crate::parse::{Cursor, Parsed, clause};

pub const SYNTAX: &[Syntax] =
    &[Syntax::Keyword("together", together), Syntax::Keyword("race", race)];

pub struct Block(pub Vec<Statement>);

impl Command for Block {
    fn check(&mut self, checker: &mut Checker) {
        checker.block(&mut self.0);
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        Expansion::Command(call(at, "block", [statement::list(&self.0)]))
    }

    fn compile(&self, at: Span, compiler: &mut Compiler) -> Option<TokenStream> {
        stretch::block(compiler, |_| stretch::count(at, 1), &self.0)
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Inline, &self.0))
    }
}

/// A `let` belongs to the block. Any other arm keeps its names to itself.
struct SideBySide {
    is_race: bool,
    arms: Vec<Statement>,
}

fn together(cursor: &mut Cursor) -> Parsed<Boxed> {
    if cursor.eat_word("for") {
        return for_each::parse(cursor, Pace::Together);
    }
    Ok(Box::new(SideBySide { is_race: false, arms: clause::statements(cursor)? }))
}

fn race(cursor: &mut Cursor) -> Parsed<Boxed> {
    Ok(Box::new(SideBySide { is_race: true, arms: clause::statements(cursor)? }))
}

impl Command for SideBySide {
    fn check(&mut self, checker: &mut Checker) {
        checker.scoped(|checker| {
            for arm in &mut self.arms {
                if arm.is::<LetPlayed>() {
                    checker.refuse_at(arm.span, "here a `let` belongs to the whole block, so it cannot wait; declare the variable before the block, and write `x = play …;`");
                }
                if arm.is::<Let>() || arm.is::<LetPlayed>() { checker.statement(arm) } else { checker.inner(arm) }
            }
        });
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        let arm = |arm: &Statement| {
            let push = statement::pushed(arm);
            if arm.is::<Let>() || arm.is::<LetPlayed>() { push } else { quote!({ #push }) }
        };
        let arms = statement::list_of(batch::each(&self.arms, arm));
        Expansion::Command(call(at, if self.is_race { "race" } else { "together" }, [arms]))
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Arms, &self.arms))
    }
}
