//! The commands that hold no other commands.

use proc_macro2::Delimiter;
use quote::quote;

use super::{Cursor, Parsed};
use crate::ast::{
    Condition, Expr, ExprKind, Goal, Pattern, Statement, StatementKind, Timing, hidden_name,
};
use crate::vocabulary::KINDS;

impl Cursor<'_> {
    /// The rest of a command whose word has been taken.
    pub fn command(&mut self, word: &str) -> Parsed<StatementKind> {
        Ok(match word {
            "let" => return self.declaration(),
            "add" => StatementKind::Add(
                self.operand("a shape, as in `add circle { radius: 5 };`", Self::expression)?,
            ),
            "remove" => StatementKind::Remove(self.shape("remove ball;")?),
            "jump" => {
                let shape = self.shape("jump ball to (100, 50);")?;
                let is_relative = self.eat_word("by");
                if !is_relative && !self.eat_word("to") {
                    return Err(self.expected("`to` or `by`, as in `jump ball to (100, 50);`"));
                }
                StatementKind::Jump {
                    shape,
                    is_relative,
                    vector: self.operand("a vector, such as `(100, 50)`", Self::expression)?,
                }
            }
            "bounce" => StatementKind::Bounce(
                self.shape("bounce ball;")?,
                self.eat(",").then(|| self.shape("bounce a, b;")).transpose()?,
            ),
            "bind" => {
                let property = self
                    .operand("a property, as in `bind label.x = ball.x;`", Self::head_expression)?;
                if !self.eat("=") {
                    return Err(self.expected("`=`, as in `bind label.x = ball.x;`"));
                }
                StatementKind::Bind { property, value: self.expression()? }
            }
            "move" => {
                let shape = self.shape("move ball;")?;
                if let Some(word) = self.ident_at(0).filter(|word| *word == "to" || *word == "by") {
                    let mend = "`move` goes by the shape's `velocity`; to go to a place, write `tween ball.pos to … over 1s;` or `jump ball to …;`";
                    return Err(self.mistakes.on(word, mend));
                }
                StatementKind::Move(shape)
            }
            "tween" => return self.tween(),
            "morph" => {
                let example = "morph square into ring over 1s;";
                let from = self.shape(example)?;
                self.expect_word("into", example)?;
                StatementKind::Morph {
                    from,
                    into: self.shape(example)?,
                    timing: self.timing(example)?,
                }
            }
            "wait" if self.eat_word("until") => StatementKind::WaitUntil(self.condition()?),
            "wait" if self.eat_word("forever") => StatementKind::WaitForever,
            "wait" if self.is_word_at(0, "for") => {
                return Err(self
                    .mistakes
                    .at(self.span(), "leave out `for`: write `wait 1s;` or `wait until …;`"));
            }
            "wait" => StatementKind::Wait(self.duration()?),
            "play" => StatementKind::Play(
                self.operand("what to play, as in `play pulse(dot);`", Self::expression)?,
            ),
            "stop" => StatementKind::Stop,
            "break" => StatementKind::Break,
            "continue" => StatementKind::Continue,
            _ => return self.control(word),
        })
    }

    /// Says what is missing if no value starts here.
    pub fn operand(&mut self, what: &str, parse: fn(&mut Self) -> Parsed<Expr>) -> Parsed<Expr> {
        let is_next_word =
            ["until", "to", "over", "into"].iter().any(|word| self.is_word_at(0, word))
                && matches!(
                    self.peek(1),
                    Some(proc_macro2::TokenTree::Literal(_) | proc_macro2::TokenTree::Ident(_))
                )
                && !["until", "for", "to", "by", "over", "into", "ease", "hits", "touches", "as"]
                    .iter()
                    .any(|word| self.is_word_at(1, word));
        if self.is_done()
            || self.is_at(";")
            || self.is_group_at(0, Delimiter::Brace)
            || is_next_word
        {
            return Err(self.expected(what));
        }
        parse(self)
    }

    fn shape(&mut self, example: &str) -> Parsed<Expr> {
        if let Some(kind) = self.ident_at(0).filter(|word| KINDS.iter().any(|kind| word == kind))
            && self.is_group_at(1, Delimiter::Brace)
            && ["over", "into", "until", "for", "to", "by"]
                .iter()
                .any(|word| self.is_word_at(2, word))
        {
            let mend = format!("give this shape a name first, as in `let next = {kind} {{ … }};`");
            return Err(self.mistakes.on(kind, mend));
        }
        self.operand(&format!("a shape, as in `{example}`"), Self::head_expression)
    }

    pub fn duration(&mut self) -> Parsed<Expr> {
        self.operand("a duration, such as `1s` or `250ms`", Self::head_expression)
    }

    /// The checker finds the events in it, once it knows which names are the animation's own.
    pub fn condition(&mut self) -> Parsed<Condition> {
        self.operand(
            "a condition, such as `ball hits wall` or `score >= 10`",
            Self::head_expression,
        )
        .map(Condition::State)
    }

    /// A `let` whose value is wrong still declares its names, so that their uses are not blamed too.
    fn declaration(&mut self) -> Parsed<StatementKind> {
        let start = self.position;
        let pattern = self.pattern(&["=", ":"])?;
        let annotation = self.eat(":").then(|| self.take_until(&["="]).into_iter().collect());
        let value = if self.eat("=") {
            self.expression()
        } else {
            Err(self.expected("`=` and a first value, as in `let score = 0;`"))
        };
        let value = value.and_then(|value| match self.ident_at(0).filter(|word| *word == "else") {
            Some(word) => Err(self
                .mistakes
                .on(word, "there is no `let … else`; write `if let … { … } else { … }`")),
            None => Ok(value),
        });
        let value = value.unwrap_or_else(|mistake| {
            self.skip_statement(start);
            // The caller looks for the `;`.
            self.position -=
                usize::from(self.previous().is_some_and(|token| token.to_string() == ";"));
            Expr::new(&mistake, ExprKind::Mistake(mistake.clone()))
        });
        Ok(StatementKind::Let { pattern, annotation, value })
    }

    fn tween(&mut self) -> Parsed<StatementKind> {
        let example = "tween ball.x to 100 over 1s;";
        let span = self.span();
        let target =
            self.operand(&format!("what to change, as in `{example}`"), Self::head_expression)?;
        let Some(mut braces) = self.group(Delimiter::Brace) else {
            self.expect_word("to", example)?;
            let value = self.operand("the value to reach", Self::expression)?;
            return Ok(StatementKind::Tween {
                goals: vec![Goal { place: target, value }],
                timing: self.timing(example)?,
            });
        };
        // Anything but a plain place is evaluated once, whatever the number of properties.
        let is_plain =
            matches!(*target.kind, ExprKind::Name(..)) || !target.tokens.to_string().contains('(');
        let name = hidden_name("tweened", target.span());
        let base = if is_plain { target.clone() } else { Expr::name(name.clone()) };
        let goals = braces.fields().into_iter().map(|field| {
            let property = field.name;
            Goal {
                place: Expr::new(quote!(#property), ExprKind::Field(base.clone(), property.into())),
                value: field.value,
            }
        });
        let tween = StatementKind::Tween {
            goals: goals.collect(),
            timing: self.timing("tween ball { x: 100, fill: RED } over 1s;")?,
        };
        if is_plain {
            return Ok(tween);
        }
        let declaration =
            StatementKind::Let { pattern: Pattern::of_name(name), annotation: None, value: target };
        Ok(StatementKind::Block([declaration, tween].map(|kind| Statement { span, kind }).into()))
    }

    fn timing(&mut self, example: &str) -> Parsed<Timing> {
        self.expect_word("over", example)?;
        let seconds = self.duration()?;
        let ease = self
            .eat_word("ease")
            .then(|| self.operand("an easing, such as `Ease::OutBack`", Self::head_expression))
            .transpose()?;
        Ok(Timing { seconds, ease })
    }
}
