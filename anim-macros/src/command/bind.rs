//! `bind place = value` and `unbind place`.

use proc_macro2::{Ident, Span};
use quote::quote_spanned;

use super::{Boxed, Command, Expansion, Syntax, Timing};
use crate::ast::{Expr, ExprKind};
use crate::check::{Checker, place};
use crate::expand::{batch, call, leaf};
use crate::parse::{Cursor, Parsed, clause};

pub const SYNTAX: &[Syntax] =
    &[Syntax::Keyword("bind", Bind::parse), Syntax::Keyword("unbind", Unbind::parse)];

struct Bind {
    place: Expr,
    value: Expr,
}

impl Bind {
    fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
        let place =
            clause::head(cursor, "a property or a variable, as in `bind label.x = ball.x;`")?;
        if !cursor.eat("=") {
            return Err(cursor.expected("`=`, as in `bind label.x = ball.x;`"));
        }
        Ok(Box::new(Self { place, value: cursor.expression()? }))
    }
}

impl Command for Bind {
    fn check(&mut self, checker: &mut Checker) {
        let Self { place, value } = self;
        let wanted = place::written(checker, place);
        checker.in_bind(|checker| place::value_for(checker, place, wanted, value));
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, _: Span) -> Expansion {
        let at = self.place.span();
        let bind = |place, value| match *self.place.kind {
            ExprKind::Field(..) => quote_spanned!(at=> __anim::bind_field(#place, #value)),
            _ => quote_spanned!(at=> __anim::bind_variable(#place, #value)),
        };
        Expansion::Command(batch::claiming(|| leaf::with_value_for(&self.place, &self.value, bind)))
    }

    fn assigned_variable(&self) -> Option<&Ident> {
        if let ExprKind::Name(name, _) = &*self.place.kind { Some(name) } else { None }
    }
}

struct Unbind(Expr);

impl Unbind {
    fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
        let place = clause::head(cursor, "a property or a variable, as in `unbind label.x;`")?;
        Ok(Box::new(Self(place)))
    }
}

impl Command for Unbind {
    fn check(&mut self, checker: &mut Checker) {
        place::written(checker, &mut self.0);
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        let place = leaf::computed(&self.0, |compiler| compiler.place(&self.0));
        Expansion::Command(call(at, "unbind", [place]))
    }
}
