//! `COMMAND until c` and `COMMAND for 2s`.

use proc_macro2::{Delimiter, Span};

use super::play::LetPlayed;
use super::{Body, Boxed, Command, Expansion, Nesting, Statement, Syntax, Timing, background};
use crate::ast::{Condition, Expr};
use crate::check::{self, Checker};
use crate::expand::statement::single;
use crate::expand::{call, condition, leaf};
use crate::parse::{Cursor, Parsed, clause, keyword};

pub const SYNTAX: &[Syntax] =
    &[Syntax::Suffix { is_at: is_at_until, parse }, Syntax::Suffix { is_at: is_at_for, parse }];

struct CutOff {
    body: Statement,
    end: End,
}

enum End {
    Until(Condition),
    After(Expr),
}

fn is_at_until(cursor: &Cursor) -> bool {
    cursor.is_word_at(0, "until") && !keyword::is_used_as_a_name(cursor)
}

/// A `for` may also begin the next statement, after a block.
fn is_at_for(cursor: &Cursor) -> bool {
    if !cursor.is_word_at(0, "for") {
        return false;
    }
    let begins_loop = cursor.is_word_at(2, "in")
        || cursor.is_word_at(1, "mut")
        || cursor.operator_at(1) == Some("&");
    let has_body = cursor.is_on_a_new_line()
        && (2..12)
            .take_while(|&ahead| cursor.operator_at(ahead) != Some(";"))
            .any(|ahead| cursor.is_group_at(ahead, Delimiter::Brace));
    !begins_loop && !has_body
}

fn parse(cursor: &mut Cursor, body: Statement) -> Parsed<Boxed> {
    let span = cursor.span();
    let end = if cursor.eat_word("until") {
        End::Until(clause::condition(cursor)?)
    } else {
        cursor.advance(1);
        End::After(clause::duration(cursor)?)
    };
    if body.is::<LetPlayed>() {
        cursor.mistakes.at(span, "a script that is cut off gives nothing back, so this `let` would have no value; declare the variable first, and then write `x = play … until …;`");
        return Ok(body.command);
    }
    Ok(background::wrapped(span, body, |body| CutOff { body, end }))
}

impl Command for CutOff {
    fn check(&mut self, checker: &mut Checker) {
        checker.inner(&mut self.body);
        match &mut self.end {
            End::Until(condition) => check::condition(checker, condition),
            End::After(seconds) => checker.duration(seconds, "`for`"),
        }
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        let body = single(&self.body);
        match &self.end {
            End::Until(end) => condition::naming(end, |end| call(at, "until", [body, end])),
            End::After(seconds) => {
                Expansion::Command(call(at, "during", [body, leaf::number(seconds)]))
            }
        }
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Inline, [&self.body]))
    }
}
