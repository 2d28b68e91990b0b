//! `bind shape.property = value`

use proc_macro2::Span;
use quote::quote_spanned;

use super::{Boxed, Command, Expansion, Syntax, Timing};
use crate::ast::{Expr, ExprKind};
use crate::check::{Checker, place};
use crate::expand::leaf;
use crate::parse::{Cursor, Parsed, clause};

pub const SYNTAX: &[Syntax] = &[Syntax::Keyword("bind", parse)];

struct Bind {
    property: Expr,
    value: Expr,
}

fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
    let property = clause::head(cursor, "a property, as in `bind label.x = ball.x;`")?;
    if !cursor.eat("=") {
        return Err(cursor.expected("`=`, as in `bind label.x = ball.x;`"));
    }
    Ok(Box::new(Bind { property, value: cursor.expression()? }))
}

impl Command for Bind {
    fn check(&mut self, checker: &mut Checker) {
        let Self { property, value } = self;
        let wanted = place::written(checker, property);
        if matches!(*property.kind, ExprKind::Name(..) | ExprKind::Index(..)) {
            checker.refuse(property, "`bind` takes a property of a shape, such as `label.x`; to keep a variable up to date, assign it in `every frame { … }`");
        }
        checker.in_bind(|checker| place::value_for(checker, property, wanted, value));
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, _: Span) -> Expansion {
        let bind = |place, value| quote_spanned!(self.property.span()=> __anim::Bindable::bind(#place, #value));
        Expansion::Command(leaf::with_value_for(&self.property, &self.value, bind))
    }
}
