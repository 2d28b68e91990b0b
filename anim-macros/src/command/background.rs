//! `meanwhile`, `on` and `every`.

use proc_macro2::{Delimiter, Span};
use quote::quote;

use super::wait::Wait;
use super::{Block, Body, Boxed, Command, Expansion, Nesting, Statement, Syntax, Timing};
use crate::ast::{Condition, Expr};
use crate::check::{self, Checker};
use crate::expand::statement::single;
use crate::expand::{call, condition, leaf};
use crate::parse::{Cursor, Parsed, clause};

pub const SYNTAX: &[Syntax] = &[
    Syntax::Keyword("meanwhile", meanwhile),
    Syntax::Keyword("on", on),
    Syntax::Keyword("every", every),
];

pub struct Background {
    trigger: Trigger,
    body: Statement,
}

enum Trigger {
    Once,
    On(Condition),
    Every(Expr),
    EveryFrame,
}

impl Background {
    fn once(body: Statement) -> Self {
        Self { trigger: Trigger::Once, body }
    }
}

/// A command with a suffix that starts at `span`. A background command stays in the background.
pub fn wrapped<C: Command>(
    span: Span,
    body: Statement,
    wrap: impl FnOnce(Statement) -> C,
) -> Boxed {
    if !body.is_background() {
        return Box::new(wrap(body));
    }
    let start = body.span;
    let body = Statement::new(start, Block(vec![body, Statement::new(start, Wait::Forever)]));
    Box::new(Background::once(Statement::new(span, wrap(body))))
}

fn meanwhile(cursor: &mut Cursor) -> Parsed<Boxed> {
    if cursor.is_done() || cursor.is_at(";") {
        return Err(cursor.expected("a command, as in `meanwhile move ball;`"));
    }
    Ok(Box::new(Background::once(cursor.statement()?)))
}

fn on(cursor: &mut Cursor) -> Parsed<Boxed> {
    let trigger = Trigger::On(clause::condition(cursor)?);
    if cursor.is_word_at(0, "changes") || cursor.is_word_at(0, "changed") {
        let mend = "`on` takes a hit, a press or a bool that turns true; to follow a value, `bind` to it, \
                    or write `let seen = score; wait until score != seen;` in a `repeat`";
        return Err(cursor.mistakes.at(cursor.span(), mend));
    }
    Ok(Box::new(Background { trigger, body: clause::block(cursor)? }))
}

fn every(cursor: &mut Cursor) -> Parsed<Boxed> {
    let trigger = if cursor.is_group_at(1, Delimiter::Brace) && cursor.eat_word("frame") {
        Trigger::EveryFrame
    } else {
        Trigger::Every(clause::duration(cursor)?)
    };
    Ok(Box::new(Background { trigger, body: clause::block(cursor)? }))
}

impl Command for Background {
    fn check(&mut self, checker: &mut Checker) {
        checker.scoped(|checker| {
            match &mut self.trigger {
                Trigger::On(condition) => check::condition(checker, condition),
                Trigger::Every(period) => checker.duration(period, "`every`"),
                Trigger::Once | Trigger::EveryFrame => {}
            }
            checker.statement(&mut self.body);
        });
    }

    fn timing(&self) -> Timing {
        Timing::Background
    }

    fn expand(&self, at: Span) -> Expansion {
        let body = single(&self.body);
        Expansion::Command(match &self.trigger {
            Trigger::Once => call(at, "meanwhile", [body]),
            Trigger::On(watched) => {
                let condition::Expanded { before, condition, members } = condition::expand(watched);
                let on = call(at, "on", [condition, quote!({ #members #body })]);
                quote!({ #before #on })
            }
            Trigger::Every(period) => call(at, "every", [leaf::number(period), body]),
            Trigger::EveryFrame => call(at, "every_frame", [body]),
        })
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Task, [&self.body]))
    }
}
