//! `add` and `remove`.

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::quote;

use super::{Boxed, Command, Ending, Expansion, Syntax, Timing};
use crate::ast::{Expr, ExprKind};
use crate::check::{self, Checker};
use crate::expand::{Compiler, call, leaf, stretch};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] =
    &[Syntax::Keyword("add", Add::parse), Syntax::Keyword("remove", Remove::parse)];

struct Add(Expr);

impl Add {
    fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
        Ok(Box::new(Self(clause::value(cursor, "a shape, as in `add circle { radius: 5 };`")?)))
    }
}

impl Command for Add {
    fn check(&mut self, checker: &mut Checker) {
        let ExprKind::Struct { path, .. } = &*self.0.kind else {
            checker.expect(&mut self.0, &Type::Shape, "`add`");
            return;
        };
        let word = |token| if let TokenTree::Ident(word) = token { Some(word) } else { None };
        if let Some(kind) = path.clone().into_iter().find_map(word) {
            *self.0.kind = ExprKind::Mistake(check::unknown_kind(checker, &kind));
        }
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn first_value(&mut self) -> Option<&mut Expr> {
        Some(&mut self.0)
    }

    fn expand(&self, at: Span) -> Expansion {
        Expansion::Command(match &*self.0.kind {
            ExprKind::Shape(shape) => call(at, "add", [leaf::new_shape(shape)]),
            _ => call(at, "restore", [leaf::shape(&self.0)]),
        })
    }

    fn compile(&self, at: Span, compiler: &mut Compiler) -> Option<TokenStream> {
        if !matches!(*self.0.kind, ExprKind::Shape(_)) {
            return Some(set_on_canvas(compiler, at, &self.0, true));
        }
        let (begin, added) = (stretch::begin(at), compiler.expression(|it| it.value(&self.0)));
        Some(quote!(#begin #added;))
    }

    fn ending(&self) -> Ending {
        Ending::Semicolon
    }
}

fn set_on_canvas(compiler: &mut Compiler, at: Span, shape: &Expr, is_on: bool) -> TokenStream {
    let (begin, shape) = (stretch::begin(at), stretch::typed(compiler, shape, &Type::Shape));
    quote!(#begin __anim::stretch::set_on_canvas(__cx, #shape, #is_on);)
}

struct Remove(Expr);

impl Remove {
    fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
        Ok(Box::new(Self(clause::shape(cursor, "remove ball;")?)))
    }
}

impl Command for Remove {
    fn check(&mut self, checker: &mut Checker) {
        checker.expect(&mut self.0, &Type::Shape, "`remove`");
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        Expansion::Command(call(at, "remove", [leaf::shape(&self.0)]))
    }

    fn compile(&self, at: Span, compiler: &mut Compiler) -> Option<TokenStream> {
        Some(set_on_canvas(compiler, at, &self.0, false))
    }

    fn ending(&self) -> Ending {
        Ending::OneShape
    }
}
