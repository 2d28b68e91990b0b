//! `if`, `if let` and `match`.

use proc_macro2::{Delimiter, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::assign::Effect;
use super::declare::Let;
use super::{Block, Body, Boxed, Command, Expansion, Nesting, Statement, Syntax, Timing};
use crate::ast::{Arm, Expr, ExprKind, Origin, Pattern, Test, hidden_name};
use crate::check::Checker;
use crate::expand::statement::{list_of, push, single};
use crate::expand::{Compiler, call, context, leaf, pattern, stretch, variable};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] =
    &[Syntax::Keyword("if", parse_if), Syntax::Keyword("match", parse_match)];

pub struct If {
    pub test: Test,
    pub then: Statement,
    pub otherwise: Option<Statement>,
}

fn parse_if(cursor: &mut Cursor) -> Parsed<Boxed> {
    let (test, then) = (clause::test(cursor)?, clause::block(cursor)?);
    let otherwise = match cursor.eat_word("else") {
        true if cursor.is_word_at(0, "if") => {
            let span = cursor.span();
            cursor.advance(1);
            Some(Statement::boxed(span, cursor.nested(parse_if)?))
        }
        true => Some(clause::block(cursor)?),
        false => None,
    };
    Ok(Box::new(If { test, then, otherwise }))
}

/// Becomes a `let` and a chain of `if let`s. At its end, never reached, is a real `match` with the same
/// patterns, in which rustc names those that are missing.
fn parse_match(cursor: &mut Cursor) -> Parsed<Boxed> {
    let span = cursor.span();
    let value = clause::head(cursor, "the value to match")?;
    let name = hidden_name("matched", value.span());
    let Some(mut inside) = cursor.group(Delimiter::Brace) else {
        return Err(cursor.expected("the arms in `{ … }`"));
    };
    let (mut branches, mut heads) = (Vec::new(), Vec::new());
    while !inside.is_done() {
        inside.deepen()?;
        let (pattern, guard) = clause::arm_head(&mut inside)?;
        let mut then = inside.statement()?;
        if !then.is::<Block>() {
            then = Statement::new(then.span, Block(vec![then]));
        }
        // rustc suggests a missing arm after this token.
        let yes = Expr::bool(true, inside.previous().map_or(span, TokenTree::span));
        let always = guard.as_ref().map(|_| yes.clone());
        heads.push(Arm { pattern: pattern.clone(), guard: always, value: yes });
        let test = Test { pattern: Some(pattern), value: Expr::name(name.clone()), guard };
        branches.push(If { test, then, otherwise: None });
        while inside.eat(",") || inside.eat(";") {}
    }
    let check = Expr::new(&name, ExprKind::Match(Expr::name(name.clone()), heads));
    let none_fits = Statement::new(span, Effect(check));
    let chain = branches.into_iter().rev().fold(none_fits, |otherwise, branch| {
        Statement::new(branch.then.span, If { otherwise: Some(otherwise), ..branch })
    });
    let declaration = Statement::new(span, Let::new(Pattern::of_name(name), value));
    Ok(Box::new(Block(vec![declaration, chain])))
}

impl Command for If {
    fn check(&mut self, checker: &mut Checker) {
        let Test { pattern, value, guard } = &mut self.test;
        checker.scoped(|checker| {
            if let Some(pattern) = pattern {
                checker.expression(value);
                checker.scoped(|checker| {
                    checker.declare_all(&pattern.names, Origin::Local);
                    guard.iter_mut().for_each(|guard| _ = checker.expression(guard));
                });
                checker.declare_all(&pattern.names, Origin::VARIABLE);
            } else {
                checker.expect(value, &Type::Bool, "`if`");
            }
            checker.statement(&mut self.then);
        });
        self.otherwise.iter_mut().for_each(|otherwise| checker.inner(otherwise));
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn first_value(&mut self) -> Option<&mut Expr> {
        Some(&mut self.test.value)
    }

    fn expand(&self, at: Span) -> Expansion {
        let otherwise = self.otherwise.as_ref().map(single).map_or_else(
            || quote!(::core::option::Option::None),
            |command| quote!(::core::option::Option::Some(#command)),
        );
        Expansion::Command(match &self.test.pattern {
            Some(pattern) => self.if_let(at, pattern, otherwise),
            None => {
                let test = leaf::typed(&self.test.value, &Type::Bool);
                call(at, "if_else", [test, single(&self.then), otherwise])
            }
        })
    }

    fn compile(&self, at: Span, compiler: &mut Compiler) -> Option<TokenStream> {
        let begin = stretch::begin(at);
        let (head, then) = match &self.test.pattern {
            None => {
                let test = stretch::typed(compiler, &self.test.value, &Type::Bool);
                (quote!(#begin if #test), stretch::body(compiler, &self.then)?)
            }
            Some(pattern) => {
                let (whole, one) = (hidden_name("parts", at), stretch::count(at, 1));
                let matched = compiler.expression(|compiler| self.matched(compiler, at, pattern));
                let declare = |compiler: &mut Compiler| {
                    let parts = stretch::declare_parts(compiler, at, &pattern.names, &whole);
                    quote!(#one #parts)
                };
                let then = stretch::block(compiler, declare, [&self.then])?;
                let is_some = quote!(let ::core::option::Option::Some(#whole) = #whole);
                (quote!(#one #begin let #whole = #matched; #one if #is_some), then)
            }
        };
        let otherwise = stretch::block(compiler, |_| TokenStream::new(), &self.otherwise)?;
        Some(quote!({ #head #then else #otherwise }))
    }

    fn body(&self) -> Option<Body<'_>> {
        Some(Body::new(Nesting::Inline, [&self.then].into_iter().chain(&self.otherwise)))
    }
}

impl If {
    /// `Some` of the values of the pattern's names, or `None`.
    fn matched(&self, compiler: &mut Compiler, at: Span, pattern: &Pattern) -> TokenStream {
        let Test { value, guard, .. } = &self.test;
        let subject = pattern.subject(compiler.kept(value), at);
        let (rust, guard, names) =
            (pattern.rust(), pattern::guard(compiler, guard.as_ref()), pattern.kept_names(at));
        quote_spanned!(at=> match (#subject) { #rust #guard => ::core::option::Option::Some(#names), _ => ::core::option::Option::None })
    }

    /// A hidden variable holds what is matched.
    fn if_let(&self, at: Span, pattern: &Pattern, otherwise: TokenStream) -> TokenStream {
        let value = &self.test.value;
        let (whole, cx) = (hidden_name("parts", at), context(at));
        let matched = leaf::computed(value, |compiler| self.matched(compiler, at, pattern));
        let source = leaf::source(value);
        let has_matched = leaf::described(at, &source, |compiler| {
            let whole = compiler.variable(&whole);
            quote_spanned!(at=> __anim::read(#cx, #whole).is_some())
        });
        let unwrap = quote_spanned!(at=> .as_ref().unwrap());
        let parts = variable::declare_parts(at, pattern, &whole, unwrap);
        let then = variable::with_parts(at, parts, &self.then);
        let declared = variable::declare(at, &whole, matched);
        let choice = push(call(at, "if_else", [has_matched, then, otherwise]), at);
        call(at, "block", [list_of(quote!(#declared #choice))])
    }
}
