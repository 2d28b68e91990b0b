//! The values that operators join.

use proc_macro2::{Delimiter, Ident, TokenTree};

use super::expression::Braces;
use super::macro_call::macro_call;
use super::pattern::RUST_KEYWORDS;
use super::{Cursor, Parsed, clause, pattern};
use crate::ast::{Arm, Expr, ExprKind, Field, LocalLet, Origin, Pattern};

impl Cursor<'_> {
    pub fn primary(&mut self, braces: Braces) -> Parsed<Expr> {
        let start = self.position;
        let kind = match self.peek(0).cloned() {
            Some(TokenTree::Literal(literal)) => {
                self.advance(1);
                super::literal::literal(self, literal)
            }
            Some(TokenTree::Group(group)) => {
                let mut inside = self.inside(&group);
                self.advance(1);
                match group.delimiter() {
                    Delimiter::Parenthesis | Delimiter::None => inside.tuple_or_paren()?,
                    Delimiter::Bracket => inside.list_literal()?,
                    Delimiter::Brace => inside.value_block()?,
                }
            }
            Some(TokenTree::Ident(word)) => self.word(word, braces)?,
            _ if self.is_at("|") || self.is_at("||") => self.closure(braces)?,
            _ if self.is_at("::") => self.path_value(braces)?,
            _ if self.is_at("#") => {
                self.advance(2);
                let colour: String = self.since(start).to_string().split_whitespace().collect();
                ExprKind::Mistake(
                    self.mistakes
                        .on(self.since(start), format!("write this colour as `hex(\"{colour}\")`")),
                )
            }
            _ if self.is_at(".") && matches!(self.peek(1), Some(TokenTree::Literal(_))) => {
                self.advance(2);
                ExprKind::Mistake(
                    self.mistakes.on(
                        self.since(start),
                        "a number needs a digit before its point, as in `0.5`",
                    ),
                )
            }
            _ => return Err(self.expected("a value")),
        };
        Ok(self.finish(start, kind))
    }

    fn word(&mut self, word: Ident, braces: Braces) -> Parsed<ExprKind> {
        match word.to_string().as_str() {
            "true" | "false" => {
                self.advance(1);
                Ok(ExprKind::Bool)
            }
            "if" => self.if_value(),
            "match" => self.match_value(),
            "move" if matches!(self.operator_at(1), Some("|" | "||")) => self.closure(braces),
            other
                if other == "_"
                    || other == "mut"
                    || other == "ref"
                    || RUST_KEYWORDS.contains(&other) =>
            {
                Err(self.expected("a value"))
            }
            _ => self.path_value(braces),
        }
    }

    fn path_value(&mut self, braces: Braces) -> Parsed<ExprKind> {
        let start = self.position;
        let first = self.ident_at(0).cloned();
        self.advance(usize::from(first.is_some()));
        while self.is_at("::") {
            if self.operator_at(2) == Some("<") {
                self.generics()?;
                continue;
            }
            self.advance(2);
            if self.ident_at(0).is_none() {
                return Err(self.expected("a name"));
            }
            self.advance(1);
        }
        let (path, name) = (self.since(start), first.filter(|_| self.position == start + 1));
        if self.is_at("!") && matches!(self.peek(1), Some(TokenTree::Group(_))) {
            return macro_call(self, path);
        }
        let Some(mut inside) =
            (braces == Braces::BelongToValue).then(|| self.group(Delimiter::Brace)).flatten()
        else {
            return Ok(name.map_or(ExprKind::Path, |name| ExprKind::Name(name, Origin::Rust)));
        };
        let fields = inside.fields();
        Ok(match name.filter(|name| !name.to_string().starts_with(char::is_uppercase)) {
            Some(kind) => {
                inside.expect_end("a property, as in `radius: 5`")?;
                ExprKind::UncheckedShape { kind, fields }
            }
            None => ExprKind::Struct {
                path,
                fields,
                rest: inside.eat("..").then(|| inside.expression()).transpose()?,
            },
        })
    }

    /// `name: value, …` up to the end or `..`. A bad field is left out, and the rest are still read.
    pub fn fields(&mut self) -> Vec<Field> {
        let mut fields = Vec::new();
        while !self.is_done() && !self.is_at("..") {
            let start = self.position;
            match self.field() {
                Ok(field) => fields.push(field),
                Err(_) => {
                    self.position = self.position.max(start + 1).min(self.position + 1);
                    while !self.is_done() && !self.eat(",") {
                        self.advance(1);
                    }
                }
            }
        }
        fields
    }

    fn field(&mut self) -> Parsed<Field> {
        let Some(name) = self.ident_at(0).cloned() else {
            return Err(self
                .mistakes
                .at(self.span(), "expected a name and its value, as in `size: (40, 20)`"));
        };
        self.advance(1);
        let is_short = self.is_done() || self.is_at(",");
        if !is_short && !self.eat(":") {
            self.mistakes.at(
                self.span(),
                format!("write `:` between a name and its value, as in `{name}: …`"),
            );
            self.eat("=");
        }
        let value = if is_short { Expr::name(name.clone()) } else { self.expression()? };
        if !self.is_done() && !self.eat(",") {
            if self.is_at(";") {
                self.mistakes.at(self.span(), "write `,` between properties, not `;`");
                self.advance(1);
            } else if self.operator_at(1) == Some(":") {
                self.mistakes.at(value.last_span(), "after this, write `,`");
            } else {
                return Err(self.expected("`,`"));
            }
        }
        Ok(Field { name, value })
    }

    fn tuple_or_paren(&mut self) -> Parsed<ExprKind> {
        let mut items = self.list()?;
        let has_comma = self.previous().is_some_and(|token| token.to_string() == ",");
        Ok(if items.len() == 1 && !has_comma {
            ExprKind::Paren(items.remove(0))
        } else {
            ExprKind::Tuple(items)
        })
    }

    pub fn list_literal(&mut self) -> Parsed<ExprKind> {
        if !self.is_done() {
            let item = self.expression()?;
            if self.eat(";") {
                let count = self.expression()?;
                self.expect_end("`]`")?;
                return Ok(ExprKind::RepeatedList(item, count));
            }
            if !self.eat(",") {
                self.expect_end("`,` before this")?;
            }
            return Ok(ExprKind::List([item].into_iter().chain(self.list()?).collect()));
        }
        Ok(ExprKind::List(Vec::new()))
    }

    fn value_block(&mut self) -> Parsed<ExprKind> {
        let mut lets = Vec::new();
        while self.eat_word("let") {
            let pattern = pattern(self, &["="])?;
            let value =
                if self.eat("=") { self.expression()? } else { return Err(self.expected("`=`")) };
            if !self.eat(";") {
                return Err(self.expected("`;`"));
            }
            lets.push(LocalLet { pattern, value });
        }
        let value = self.expression()?;
        self.expect_end("the end of the block: one that gives a value holds `let`s, and then that value with no `;`")?;
        Ok(ExprKind::Block(lets, value))
    }

    fn branch(&mut self) -> Parsed<Expr> {
        let start = self.position;
        let kind = match self.group(Delimiter::Brace) {
            Some(mut inside) => inside.value_block()?,
            None if self.is_word_at(0, "if") => self.nested(Self::if_value)?,
            None => return Err(self.expected("a value in `{ … }`")),
        };
        Ok(self.finish(start, kind))
    }

    fn if_value(&mut self) -> Parsed<ExprKind> {
        let span = self.span();
        self.advance(1);
        let (test, then) = (clause::test(self)?, self.branch()?);
        if !self.eat_word("else") {
            return Err(self.expected("`else { … }`: an `if` that gives a value needs both"));
        }
        let word = |word| Pattern::of(vec![Ident::new(word, span).into()]);
        let then = Arm {
            pattern: test.pattern.unwrap_or_else(|| word("true")),
            guard: test.guard,
            value: then,
        };
        Ok(ExprKind::Match(
            test.value,
            vec![then, Arm { pattern: word("_"), guard: None, value: self.branch()? }],
        ))
    }

    fn match_value(&mut self) -> Parsed<ExprKind> {
        self.advance(1);
        let value = self.head_expression()?;
        let Some(mut inside) = self.group(Delimiter::Brace) else {
            return Err(self.expected("the arms in `{ … }`"));
        };
        let mut arms = Vec::new();
        while !inside.is_done() {
            let (pattern, guard) = clause::arm_head(&mut inside)?;
            let is_block = inside.is_group_at(0, Delimiter::Brace);
            arms.push(Arm {
                pattern,
                guard,
                value: if is_block { inside.branch()? } else { inside.expression()? },
            });
            if !inside.eat(",") && !is_block {
                inside.expect_end("`,` before this")?;
            }
        }
        Ok(ExprKind::Match(value, arms))
    }

    fn closure(&mut self, braces: Braces) -> Parsed<ExprKind> {
        let (mut parameters, copies) = (Vec::new(), self.eat_word("move").then(Vec::new));
        if !self.eat("||") {
            self.advance(1);
            parameters = self.take_until(&["|"]);
            if !self.eat("|") {
                return Err(self.expected("`|`"));
            }
        }
        Ok(ExprKind::Closure {
            parameters: Pattern::of(parameters),
            body: self.range(braces)?,
            copies,
            reads: Vec::new(),
        })
    }
}
