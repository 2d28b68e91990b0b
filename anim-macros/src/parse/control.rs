//! The commands that hold other commands.

use proc_macro2::{Delimiter, Ident, TokenTree};

use super::{Cursor, Parsed};
use crate::ast::{Arm, Expr, ExprKind, Pace, Pattern, Statement, StatementKind, Test, hidden_name};

impl Cursor<'_> {
    pub fn control(&mut self, word: &str) -> Parsed<StatementKind> {
        Ok(match word {
            "together" if self.eat_word("for") => return self.for_loop(Pace::Together),
            "together" => StatementKind::Together(self.braces()?),
            "race" => StatementKind::Race(self.braces()?),
            "stagger" => {
                let gap = self.duration()?;
                self.expect_word("for", "stagger 50ms for dot in dots { … }")?;
                return self.for_loop(Pace::Stagger(gap));
            }
            "for" => return self.for_loop(Pace::InTurn),
            "if" => return self.conditional(),
            "match" => return self.match_statement(),
            "while" => return self.while_loop(),
            "repeat" if self.is_group_at(0, Delimiter::Brace) => {
                StatementKind::Repeat(None, self.body()?)
            }
            "repeat" => StatementKind::Repeat(
                Some(self.operand("a block, or a count and a block", Self::head_expression)?),
                self.body()?,
            ),
            "meanwhile" if self.is_done() || self.is_at(";") => {
                return Err(self.expected("a command, as in `meanwhile move ball;`"));
            }
            "meanwhile" => StatementKind::Meanwhile(Box::new(self.statement()?)),
            "on" => StatementKind::On(self.condition()?, self.body()?),
            _ if self.is_word_at(0, "frame") && self.is_group_at(1, Delimiter::Brace) => {
                self.advance(1);
                StatementKind::Every(None, self.body()?)
            }
            _ => StatementKind::Every(Some(self.duration()?), self.body()?),
        })
    }

    fn braces(&mut self) -> Parsed<Vec<Statement>> {
        match self.group(Delimiter::Brace) {
            Some(mut block) => Ok(block.statements()),
            None if self.is_at("=") => Err(self.mistakes.at(self.span(), "to compare, write `==`")),
            None => Err(self.expected("a block in `{ … }`")),
        }
    }

    fn body(&mut self) -> Parsed<Box<Statement>> {
        Ok(Box::new(Statement { span: self.span(), kind: StatementKind::Block(self.braces()?) }))
    }

    fn for_loop(&mut self, pace: Pace) -> Parsed<StatementKind> {
        let example = "for i in 0..5 { … }";
        if !(1..8).any(|ahead| self.is_word_at(ahead, "in")) {
            return Err(self.expected(format_args!("a name and `in`, as in `{example}`")));
        }
        let pattern = self.pattern(&["in"])?;
        self.expect_word("in", example)?;
        let items = self.operand("a range, a list or a group", Self::head_expression)?;
        Ok(StatementKind::For { pace, pattern, items, body: self.body()? })
    }

    /// What follows `if` or `while`.
    pub fn test(&mut self) -> Parsed<Test> {
        let pattern = self.eat_word("let").then(|| self.pattern(&["="])).transpose()?;
        if pattern.is_some() && !self.eat("=") {
            return Err(self.expected("`=`, as in `if let Some(best) = scores.first() { … }`"));
        }
        let mut value =
            self.operand("a condition, such as `score >= 10`", Self::head_expression)?;
        let guard = pattern.as_ref().and_then(|_| take_guard(&mut value));
        Ok(Test { pattern, value, guard })
    }

    fn conditional(&mut self) -> Parsed<StatementKind> {
        let (test, then) = (self.test()?, self.body()?);
        let otherwise = match self.eat_word("else") {
            true if self.is_word_at(0, "if") => {
                let span = self.span();
                self.advance(1);
                Some(Box::new(Statement { span, kind: self.nested(Self::conditional)? }))
            }
            true => Some(self.body()?),
            false => None,
        };
        Ok(StatementKind::If { test, then, otherwise })
    }

    fn while_loop(&mut self) -> Parsed<StatementKind> {
        let span = self.span();
        let (test, then) = (self.test()?, self.body()?);
        if test.pattern.is_none() {
            return Ok(StatementKind::While(test.value, then));
        }
        let otherwise = Some(Box::new(Statement { span, kind: StatementKind::Break }));
        let pass = Statement { span, kind: StatementKind::If { test, then, otherwise } };
        Ok(StatementKind::While(
            Expr::new(Ident::new("true", span), ExprKind::Bool),
            Box::new(pass),
        ))
    }

    /// Becomes a `let` and a chain of `if let`s. At its end, never reached, is a real `match` with the same
    /// patterns, in which rustc names those that are missing.
    fn match_statement(&mut self) -> Parsed<StatementKind> {
        let span = self.span();
        let value = self.operand("the value to match", Self::head_expression)?;
        let name = hidden_name("matched", value.span());
        let Some(mut inside) = self.group(Delimiter::Brace) else {
            return Err(self.expected("the arms in `{ … }`"));
        };
        let (mut arms, mut heads) = (Vec::new(), Vec::new());
        while !inside.is_done() {
            inside.deepen()?;
            let (pattern, guard) = inside.arm_head()?;
            let then = inside.statement()?;
            // rustc suggests a missing arm after this token.
            let end = inside.previous().map_or(span, TokenTree::span);
            let yes = || Expr::new(Ident::new("true", end), ExprKind::Bool);
            heads.push(Arm {
                pattern: pattern.clone(),
                guard: guard.as_ref().map(|_| yes()),
                value: yes(),
            });
            arms.push((
                Test { pattern: Some(pattern), value: Expr::name(name.clone()), guard },
                then,
            ));
            while inside.eat(",") || inside.eat(";") {}
        }
        let check = Expr::new(&name, ExprKind::Match(Expr::name(name.clone()), heads));
        let none_fits = Statement { span, kind: StatementKind::Effect(check) };
        let chain = arms.into_iter().rev().fold(none_fits, |otherwise, (test, then)| {
            let span = then.span;
            let then = if matches!(then.kind, StatementKind::Block(_)) {
                then
            } else {
                Statement { span, kind: StatementKind::Block(vec![then]) }
            };
            let (then, otherwise) = (Box::new(then), Some(Box::new(otherwise)));
            Statement { span, kind: StatementKind::If { test, then, otherwise } }
        });
        let declaration = Statement {
            span,
            kind: StatementKind::Let { pattern: Pattern::of_name(name), annotation: None, value },
        };
        Ok(StatementKind::Block(vec![declaration, chain]))
    }

    /// `pattern if guard =>`
    pub fn arm_head(&mut self) -> Parsed<(Pattern, Option<Expr>)> {
        let pattern = self.pattern(&["=>", "if"])?;
        let guard = self.eat_word("if").then(|| self.head_expression()).transpose()?;
        if self.eat("=>") { Ok((pattern, guard)) } else { Err(self.expected("`=>`")) }
    }
}

/// Splits `value && a && b` after `let pattern =`, and leaves the value.
fn take_guard(chain: &mut Expr) -> Option<Expr> {
    let ExprKind::Binary(mut left, and, right) = (*chain.kind).clone() else { return None };
    if and.to_string() != "&&" {
        return None;
    }
    let guard = match take_guard(&mut left) {
        Some(first) => {
            Expr::new(quote::quote!(#first #and #right), ExprKind::Binary(first, and, right))
        }
        None => right,
    };
    *chain = left;
    Some(guard)
}
