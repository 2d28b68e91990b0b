//! Statements: where each starts and ends, its cut-offs, and how to go on after a bad one.

use proc_macro2::{Delimiter, TokenTree};

use super::{Cursor, Parsed};
use crate::ast::{Expr, ExprKind, Pattern, Statement, StatementKind, hidden_name};
use crate::vocabulary::{COMMANDS, meant};

const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^="];
const ONE_AT_A_TIME: &str =
    "a command takes one shape; for several, use a group, or `together for s in [a, b] { … }`";

impl Cursor<'_> {
    pub fn statements(&mut self) -> Vec<Statement> {
        let mut statements = Vec::new();
        while !self.is_done() {
            if self.eat(";") {
                continue;
            }
            // A doc comment or an attribute has nothing to apply to.
            if self.is_at("#") && self.is_group_at(1, Delimiter::Bracket) {
                self.advance(2);
                continue;
            }
            let (start, span) = (self.position, self.span());
            let statement = self
                .statement()
                .inspect(|statement| self.end_statement(statement))
                .unwrap_or_else(|_| {
                    self.skip_statement(start);
                    Statement { span, kind: StatementKind::Mistake }
                });
            statements.push(statement);
        }
        statements
    }

    /// Without the `;` at its end.
    pub fn statement(&mut self) -> Parsed<Statement> {
        self.nested(|cursor| {
            let span = cursor.span();
            let mut statement = Statement { span, kind: cursor.bare_statement()? };
            while cursor.is_at_cutoff() {
                cursor.deepen()?;
                statement = cursor.cut_off(statement)?;
            }
            Ok(statement)
        })
    }

    fn end_statement(&mut self, statement: &Statement) {
        let is_compound = !matches!(
            statement.kind,
            StatementKind::Let { .. } | StatementKind::Assign { .. } | StatementKind::Add(_)
        );
        if self.eat(";") || self.is_done() || (self.is_after_braces() && is_compound) {
            return;
        }
        match statement.kind {
            StatementKind::Move(_) | StatementKind::Remove(_) if self.is_at(",") => {
                self.mistakes.at(self.span(), ONE_AT_A_TIME)
            }
            _ => self.expected("`;`"),
        };
        if !self.is_on_a_new_line() {
            self.skip_statement(self.position);
        }
    }

    /// Goes to where the next statement most likely starts.
    pub fn skip_statement(&mut self, start: usize) {
        self.position = self.position.max(start);
        while !self.is_done() && !self.eat(";") {
            let goes_on =
                self.is_word_at(0, "else") || self.is_at_cutoff() || self.operator_at(0).is_some();
            let starts_afresh =
                if self.is_after_braces() { !goes_on } else { self.command_word().is_some() };
            if self.position > start && self.is_on_a_new_line() && starts_afresh {
                return;
            }
            self.advance(1);
        }
    }

    pub fn is_at_canvas(&self) -> bool {
        self.is_word_at(0, "canvas") && self.is_group_at(1, Delimiter::Brace)
    }

    /// Whether the word that is there is used as a name, whatever else it could be.
    fn is_at_a_name(&self) -> bool {
        let ahead = 1 + usize::from(self.is_group_at(1, Delimiter::Bracket));
        self.operator_at(ahead).is_some_and(|operator| {
            ASSIGNMENTS.contains(&operator) || operator == "." || operator == "::"
        })
    }

    fn command_word(&self) -> Option<&'static str> {
        COMMANDS
            .iter()
            .copied()
            .find(|word| self.is_word_at(0, word))
            .filter(|&word| word == "let" || !self.is_at_a_name())
    }

    fn is_at_cutoff(&self) -> bool {
        let begins_loop = self.is_word_at(2, "in")
            || self.is_word_at(1, "mut")
            || self.operator_at(1) == Some("&");
        let has_body = self.is_on_a_new_line()
            && (2..12)
                .map_while(|ahead| {
                    self.peek(ahead).filter(|_| self.operator_at(ahead) != Some(";"))
                })
                .any(is_braces);
        (self.is_word_at(0, "until") && !self.is_at_a_name())
            || (self.is_word_at(0, "for") && !begins_loop && !has_body)
    }

    /// A background command that is cut off stays in the background.
    fn cut_off(&mut self, statement: Statement) -> Parsed<Statement> {
        let (span, start) = (self.span(), statement.span);
        let is_background = statement.kind.is_background();
        let forever = Statement { span: start, kind: StatementKind::WaitForever };
        let body = Box::new(if is_background {
            Statement { span: start, kind: StatementKind::Block(vec![statement, forever]) }
        } else {
            statement
        });
        let kind = if self.eat_word("until") {
            StatementKind::Until(body, self.condition()?)
        } else {
            self.advance(1);
            StatementKind::During(body, self.duration()?)
        };
        let cut = Statement { span, kind };
        Ok(if is_background {
            Statement { span: start, kind: StatementKind::Meanwhile(Box::new(cut)) }
        } else {
            cut
        })
    }

    fn bare_statement(&mut self) -> Parsed<StatementKind> {
        if let Some(word) = self.command_word() {
            self.advance(1);
            return self.command(word);
        }
        if let Some(mut block) = self.group(Delimiter::Brace) {
            return Ok(StatementKind::Block(block.statements()));
        }
        self.refuse_unknown_command()?;
        let expr = self.expression()?;
        let Some(assignment) =
            self.operator_at(0).filter(|operator| ASSIGNMENTS.contains(operator))
        else {
            return self.effect(expr);
        };
        let operator = self
            .peek(0)
            .cloned()
            .filter(|_| assignment != "=")
            .map(|operator| alone(operator).into());
        self.advance(assignment.len());
        let value = self.expression()?;
        Ok(match &*expr.kind {
            ExprKind::Tuple(places) if operator.is_none() => assign_each(places, value),
            _ => StatementKind::Assign { place: expr, operator, value },
        })
    }

    fn refuse_unknown_command(&self) -> Parsed<()> {
        if matches!(self.peek(0), Some(TokenTree::Punct(quote)) if quote.as_char() == '\'') {
            return Err(self.mistakes.at(
                self.span(),
                "loops have no labels; cut the outer one off, as in `repeat { … } until done;`",
            ));
        }
        let Some(word) = self.ident_at(0) else { return Ok(()) };
        let name = word.to_string();
        let is_followed_by_a_value =
            matches!(self.peek(1), Some(TokenTree::Ident(_) | TokenTree::Literal(_)));
        let is_shape = crate::vocabulary::KINDS.contains(&name.as_str());
        let stands_alone = self.peek(1).is_none() || self.operator_at(1) == Some(";");
        let message = match name.as_str() {
            "canvas" if self.is_at_canvas() => {
                "`canvas { … }` goes once, at the very start of an `animation!`".into()
            }
            "fn" | "const" | "static" | "struct" | "enum" | "use" | "impl" => format!(
                "write this `{name}` outside the macro; the animation can use it from there"
            ),
            "else" => {
                "this `else` has no `if`; if there is one before it, take away the `;` between them"
                    .into()
            }
            "until" if !self.is_at_a_name() => {
                "`until` needs a command to cut off, as in `move ball until …` or `wait until …`"
                    .into()
            }
            _ if is_shape && self.is_group_at(1, Delimiter::Brace) => {
                format!("write `add {name} {{ … }};`, or `let name = {name} {{ … }};`")
            }
            _ if self.is_word_at(1, "hits") => {
                "an event needs `on` or `until` before it, as in `on ball hits wall { … }`".into()
            }
            _ if is_followed_by_a_value
                || stands_alone
                || self.is_group_at(1, Delimiter::Brace) =>
            {
                match meant(&name, COMMANDS.iter().copied()) {
                    Some(command) => {
                        format!("there is no command `{name}`; did you mean `{command}`?")
                    }
                    None => format!(
                        "there is no command `{name}`; the commands are {}",
                        crate::mistakes::listed(COMMANDS.iter().copied())
                    ),
                }
            }
            _ => return Ok(()),
        };
        Err(self.mistakes.on(word, message))
    }

    fn effect(&self, expr: Expr) -> Parsed<StatementKind> {
        match &*expr.kind {
            ExprKind::Call(..)
            | ExprKind::Method { .. }
            | ExprKind::Format { .. }
            | ExprKind::Macro(_)
            | ExprKind::Mistake(_) => Ok(StatementKind::Effect(expr)),
            ExprKind::Binary(_, operator, _) if operator.to_string() == "==" => {
                Err(self.mistakes.on(operator, "`==` only compares; to assign, write `=`"))
            }
            _ if COMMANDS.contains(&expr.root().tokens.to_string().as_str()) => {
                Err(self.mistakes.on(&expr, ONE_AT_A_TIME))
            }
            _ => Err(self.mistakes.on(
                &expr,
                "this value is not used; assign to it with `=`, or put a command before it",
            )),
        }
    }
}

fn is_braces(token: &TokenTree) -> bool {
    matches!(token, TokenTree::Group(group) if group.delimiter() == Delimiter::Brace)
}

/// The `+` of `+=`.
fn alone(token: TokenTree) -> TokenTree {
    let TokenTree::Punct(joint) = token else { return token };
    let mut punct = proc_macro2::Punct::new(joint.as_char(), proc_macro2::Spacing::Alone);
    punct.set_span(joint.span());
    punct.into()
}

/// `(a, b) = value;` as a `let` and an assignment for each.
fn assign_each(places: &[Expr], value: Expr) -> StatementKind {
    let span = value.span();
    let names: Vec<_> =
        (0..places.len()).map(|index| hidden_name(&format!("part{index}"), span)).collect();
    let pattern = Pattern::of(quote::quote_spanned!(span=> (#(#names,)*)).into_iter().collect());
    let assignments = places.iter().zip(names).map(|(place, name)| StatementKind::Assign {
        place: place.clone(),
        operator: None,
        value: Expr::name(name),
    });
    let kinds =
        [StatementKind::Let { pattern, annotation: None, value }].into_iter().chain(assignments);
    StatementKind::Block(kinds.map(|kind| Statement { span, kind }).collect())
}
