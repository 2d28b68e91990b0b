//! `return`, and what it makes of the script that it is in.

use proc_macro2::{Ident, Span};
use quote::{quote, quote_spanned};

use super::{Boxed, Command, Ending, Expansion, Statement, Syntax, Timing};
use crate::ast::{Expr, Form};
use crate::check::Checker;
use crate::expand::leaf;
use crate::parse::{Cursor, Parsed};

pub const SYNTAX: &[Syntax] = &[Syntax::Keyword("return", parse)];

/// What the `return`s of a script give.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Gives {
    Nothing,
    AValue,
}

struct Return(Option<Expr>);

fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
    let is_alone = cursor.is_done() || cursor.is_at(";") || cursor.is_at(",");
    Ok(Box::new(Return((!is_alone).then(|| cursor.expression()).transpose()?)))
}

/// `None` if there is no `return` among them.
pub fn given_by<'s>(statements: impl IntoIterator<Item = &'s Statement>) -> Option<Gives> {
    let of_one = |statement: &Statement| match statement.as_ref() {
        Some(Return(Some(_))) => Some(Gives::AValue),
        Some(Return(None)) => Some(Gives::Nothing),
        None => given_by(statement.children()),
    };
    statements.into_iter().filter_map(of_one).max_by_key(|&gives| gives == Gives::AValue)
}

/// The Rust variable that stands for the type of the script's result.
pub fn result(at: Span) -> Ident {
    Ident::new("__given_back", Span::call_site().located_at(at))
}

impl Command for Return {
    fn check(&mut self, checker: &mut Checker) {
        if checker.form() == Form::Animation {
            checker.refuse_statement(
                "only a `script!` can `return`; to end the animation, write `stop;`",
            );
        } else if self.0.is_none() && checker.gives() == Some(Gives::AValue) {
            checker.refuse_statement("this script gives a value back, so each `return` needs one");
        }
        self.0.iter_mut().for_each(|value| _ = checker.expression(value));
        if checker.form() == Form::Animation {
            self.0 = None;
        }
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        let value = match &self.0 {
            Some(value) => leaf::computed(value, |compiler| {
                leaf::fitted(compiler, value, &result(value.span()))
            }),
            None => quote!(__anim::Expr::constant("", ())),
        };
        Expansion::Command(quote_spanned!(at=> __anim::give_back(#value)))
    }

    fn ending(&self) -> Ending {
        Ending::Semicolon
    }

    fn first_value(&mut self) -> Option<&mut Expr> {
        self.0.as_mut()
    }
}
