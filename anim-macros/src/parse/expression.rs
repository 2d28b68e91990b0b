//! Operators, by Rust's precedence, with `hits` and `touches` among the comparisons.

use proc_macro2::{Delimiter, Literal, TokenStream, TokenTree};

use super::{Cursor, Parsed};
use crate::ast::{Expr, ExprKind, Member, Party, ReceiverType};

/// Whether `name { … }` is a value, or a name and then a block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Braces {
    BelongToValue,
    EndValue,
}

const COMPARISON: u8 = 3;

fn precedence(operator: &str) -> Option<u8> {
    Some(match operator {
        "||" => 1,
        "&&" => 2,
        "==" | "!=" | "<" | ">" | "<=" | ">=" => COMPARISON,
        "|" | "&" | "^" => 4,
        "+" | "-" => 5,
        "*" | "/" | "%" => 6,
        _ => return None,
    })
}

impl Cursor<'_> {
    pub fn expression(&mut self) -> Parsed<Expr> {
        self.range(Braces::BelongToValue)
    }

    /// An expression that a block may follow.
    pub fn head_expression(&mut self) -> Parsed<Expr> {
        self.range(Braces::EndValue)
    }

    pub fn finish(&self, start: usize, kind: ExprKind) -> Expr {
        Expr::new(self.since(start), kind)
    }

    pub fn range(&mut self, braces: Braces) -> Parsed<Expr> {
        let start = self.position;
        let from = if self.is_at("..") || self.is_at("..=") {
            None
        } else {
            Some(self.binary(0, braces)?)
        };
        let is_inclusive = self.eat("..=");
        match from {
            Some(value) if !is_inclusive && !self.eat("..") => Ok(value),
            _ => {
                if from.is_none() && !is_inclusive {
                    self.eat("..");
                }
                let is_open = self.is_done()
                    || self.is_at(",")
                    || self.is_at(";")
                    || self.is_group_at(0, Delimiter::Brace);
                let to = (!is_open).then(|| self.binary(0, braces)).transpose()?;
                Ok(self.finish(start, ExprKind::Range { from, to, is_inclusive }))
            }
        }
    }

    /// Takes the operators that bind more tightly than `above`.
    fn binary(&mut self, above: u8, braces: Braces) -> Parsed<Expr> {
        self.nested(|cursor| {
            let start = cursor.position;
            let mut left = if above < COMPARISON {
                cursor.contact_or_operand(braces)?
            } else {
                cursor.cast(braces)?
            };
            while let Some(operator) = cursor.operator_at(0)
                && let Some(level) = precedence(operator).filter(|&level| level > above)
            {
                if matches!(operator, "<" | ">") && cursor.operator_at(1) == Some(operator) {
                    return Err(cursor.mistakes.at(cursor.span(), "numbers have no bits here; multiply or divide by `pow(2, n)`, or call a Rust function"));
                }
                cursor.deepen()?;
                let operator_start = cursor.position;
                cursor.advance(operator.len());
                let operator = cursor.since(operator_start);
                let right = cursor.binary(level, braces)?;
                left = cursor.finish(start, ExprKind::Binary(left, operator, right));
            }
            Ok(left)
        })
    }

    fn contact_or_operand(&mut self, braces: Braces) -> Parsed<Expr> {
        let start = self.position;
        if let Some(event) = self.input_event()? {
            return Ok(self.finish(start, event));
        }
        let a = self.party(braces)?;
        let verb = self.ident_at(0).filter(|word| *word == "hits" || *word == "touches").cloned();
        let Some(verb) = verb else {
            let slip = self.ident_at(0).filter(|word| {
                ["hit", "touch", "collides", "hitting", "touching"].iter().any(|slip| word == slip)
            });
            return match (slip.filter(|_| !self.is_on_a_new_line()), a.member) {
                (Some(slip), _) => Err(self.mistakes.on(slip, "write `hits` for the moment of contact, or `touches` for as long as it lasts")),
                (_, Some(member)) => Err(self.mistakes.on(member, "`x in y` only names the member in a `hits`; to search a list, write `list.contains(&x)`")),
                _ => Ok(a.targets),
            };
        };
        self.advance(1);
        if self.is_done() || self.is_at(";") || self.is_group_at(0, Delimiter::Brace) {
            return Err(self.expected("a shape, a group or an edge, as in `ball hits edge.top`"));
        }
        let b = self.party(Braces::EndValue)?;
        if verb == "hits" {
            return Ok(self.finish(start, ExprKind::Hits(a, verb, b)));
        }
        match a.member.or(b.member) {
            Some(member) => Err(self.mistakes.on(
                member,
                "only `hits` can name a member; write `a touches group`, or loop over the group",
            )),
            None => Ok(self.finish(start, ExprKind::Touches(a.targets, b.targets))),
        }
    }

    /// `mouse clicks …` or `keyboard types …`. In no other value do two such names stand side by side.
    fn input_event(&mut self) -> Parsed<Option<ExprKind>> {
        let (Some(device), Some(verb)) = (self.ident_at(0), self.ident_at(1).cloned()) else {
            return Ok(None);
        };
        match (device.to_string().as_str(), verb.to_string().as_str()) {
            ("mouse", "clicks") => {
                self.advance(2);
                if self.is_done() || self.is_at(";") || self.is_group_at(0, Delimiter::Brace) {
                    return Err(self.expected("a shape, as in `mouse clicks button`; for a click anywhere, write `pressed(Mouse::Left)`"));
                }
                Ok(Some(ExprKind::Clicks(verb, self.party(Braces::EndValue)?)))
            }
            ("keyboard", "types") => {
                self.advance(2);
                let Some(letter) = self.ident_at(0).cloned() else {
                    return Err(self.expected("a name for the character, as in `keyboard types letter`, or `keyboard types letter && letter == 'y'`"));
                };
                self.advance(1);
                Ok(Some(ExprKind::Types(verb, letter)))
            }
            ("mouse", "click" | "clicked" | "presses") | ("keyboard", "type" | "typed") => {
                Err(self
                    .mistakes
                    .on(verb, "write `mouse clicks button` or `keyboard types letter`"))
            }
            _ => Ok(None),
        }
    }

    /// A variable called `play` can only be followed by the words that go on with a command.
    fn is_at_play(&self) -> bool {
        const AFTER_A_VALUE: &[&str] = &[
            "as", "by", "ease", "else", "for", "hits", "in", "into", "over", "to", "touches",
            "until",
        ];
        self.is_word_at(0, "play")
            && self.ident_at(1).is_some_and(|next| AFTER_A_VALUE.iter().all(|word| next != word))
            && !(self.is_word_at(1, "paused") && self.is_word_at(2, "while"))
    }

    fn party(&mut self, braces: Braces) -> Parsed<Party> {
        let member = self.ident_at(0).filter(|_| self.is_word_at(1, "in")).cloned();
        self.advance(if member.is_some() { 2 } else { 0 });
        Ok(Party { member, targets: self.cast(braces)? })
    }

    fn cast(&mut self, braces: Braces) -> Parsed<Expr> {
        let start = self.position;
        let mut value = self.unary(braces)?;
        while self.eat_word("as") {
            self.deepen()?;
            let Some(target) = self.ident_at(0).cloned() else {
                return Err(self.expected("a type, as in `n as usize`"));
            };
            self.advance(1);
            value = self.finish(start, ExprKind::Cast(value, TokenTree::from(target).into()));
        }
        Ok(value)
    }

    fn unary(&mut self, braces: Braces) -> Parsed<Expr> {
        let start = self.position;
        if self.is_at_play() {
            self.advance(1);
            let script = self.nested(|cursor| cursor.postfix(braces))?;
            return Ok(self.finish(start, ExprKind::Play(script)));
        }
        let Some(TokenTree::Punct(sign)) = self.peek(0).cloned() else {
            return self.postfix(braces);
        };
        if !"-!*&".contains(sign.as_char()) {
            return self.postfix(braces);
        }
        self.advance(1);
        let is_mut = sign.as_char() == '&' && self.eat_word("mut");
        let value = self.nested(|cursor| cursor.unary(braces))?;
        let kind = match sign.as_char() {
            '&' => ExprKind::Reference { is_mut, value },
            '*' => ExprKind::Deref(value),
            _ => ExprKind::Unary(sign.into(), value),
        };
        Ok(self.finish(start, kind))
    }

    fn postfix(&mut self, braces: Braces) -> Parsed<Expr> {
        let start = self.position;
        let mut value = self.primary(braces)?;
        loop {
            let kind = if let Some(mut arguments) = self.group(Delimiter::Parenthesis) {
                ExprKind::Call(value, arguments.list()?)
            } else if let Some(mut inside) = self.group(Delimiter::Bracket) {
                let brackets = self.since(self.position - 1);
                let mut indices = inside.list()?;
                let index = if indices.len() == 2 {
                    Some(Expr::new(&brackets, ExprKind::Tuple(indices)))
                } else {
                    indices.pop().filter(|_| indices.is_empty())
                };
                ExprKind::Index(
                    value,
                    index.ok_or_else(|| {
                        self.mistakes
                            .on(brackets, "write one index, `list[i]`, or two, `cells[col, row]`")
                    })?,
                )
            } else if self.eat(".") {
                self.member(value, start)?
            } else if self.is_at("?") {
                return Err(self.mistakes.at(self.span(), "`?` has nowhere to return to here; use `.unwrap()`, which ends the run with an error"));
            } else {
                return Ok(value);
            };
            self.deepen()?;
            value = self.finish(start, kind);
        }
    }

    fn member(&mut self, mut base: Expr, start: usize) -> Parsed<ExprKind> {
        match self.peek(0).cloned() {
            Some(TokenTree::Ident(name)) => {
                self.advance(1);
                let generics = if self.is_at("::") { self.generics()? } else { TokenStream::new() };
                Ok(match self.group(Delimiter::Parenthesis) {
                    Some(mut inside) => ExprKind::Method {
                        receiver: base,
                        receiver_type: ReceiverType::Unknown,
                        name,
                        generics,
                        arguments: inside.list()?,
                    },
                    None => ExprKind::Field(base, Member::new(name)),
                })
            }
            // `pair.0.1` ends in what the lexer takes for one number.
            Some(TokenTree::Literal(number))
                if number.to_string().split('.').all(|part| part.parse::<u16>().is_ok()) =>
            {
                self.advance(1);
                for position in number.to_string().split('.').flat_map(str::parse) {
                    let mut field = Literal::u16_unsuffixed(position);
                    field.set_span(number.span());
                    base = self.finish(start, ExprKind::Field(base, Member::new(field)));
                }
                Ok(*base.kind)
            }
            _ => Err(self.expected("a property, as in `ball.x`")),
        }
    }

    /// `::<…>`
    pub fn generics(&mut self) -> Parsed<TokenStream> {
        let start = self.position;
        if !(self.eat("::") && self.eat("<")) {
            return Err(self.expected("`<`"));
        }
        self.take_until(&[">"]);
        if self.eat(">") { Ok(self.since(start)) } else { Err(self.expected("`>`")) }
    }

    /// All that is left, as values between commas.
    pub fn list(&mut self) -> Parsed<Vec<Expr>> {
        let mut items = Vec::new();
        while !self.is_done() {
            items.push(self.expression()?);
            if !self.eat(",") {
                self.expect_end("`,` before this")?;
            }
        }
        Ok(items)
    }
}
