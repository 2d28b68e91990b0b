//! `wait 1s`, `wait until c` and `wait forever`.

use proc_macro2::Span;

use super::{Boxed, Command, Expansion, Syntax, Timing};
use crate::ast::{Condition, Expr};
use crate::check::{self, Checker};
use crate::expand::{call, condition, leaf};
use crate::parse::{Cursor, Parsed, clause};

pub const SYNTAX: &[Syntax] = &[Syntax::Keyword("wait", parse)];

pub enum Wait {
    For(Expr),
    Until(Condition),
    Forever,
}

fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
    if cursor.is_word_at(0, "for") {
        let mend = "leave out `for`: write `wait 1s;` or `wait until …;`";
        return Err(cursor.mistakes.at(cursor.span(), mend));
    }
    Ok(Box::new(if cursor.eat_word("until") {
        Wait::Until(clause::condition(cursor)?)
    } else if cursor.eat_word("forever") {
        Wait::Forever
    } else {
        Wait::For(clause::duration(cursor)?)
    }))
}

impl Command for Wait {
    fn check(&mut self, checker: &mut Checker) {
        match self {
            Self::For(seconds) => checker.duration(seconds, "`wait`"),
            Self::Until(condition) => check::condition(checker, condition),
            Self::Forever => {}
        }
    }

    fn timing(&self) -> Timing {
        Timing::TakesTime
    }

    fn expand(&self, at: Span) -> Expansion {
        match self {
            Self::For(seconds) => Expansion::Command(call(at, "wait", [leaf::number(seconds)])),
            Self::Until(waited) => condition::naming(waited, |it| call(at, "wait_until", [it])),
            Self::Forever => Expansion::Command(call(at, "wait_forever", [])),
        }
    }
}
