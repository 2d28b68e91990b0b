//! Statements: where each starts and ends, and how to go on after a bad one.

use proc_macro2::Delimiter;

use super::{Cursor, Parsed, keyword};
use crate::command::{self, Block, Boxed, Ending, Statement, Syntax, Unreadable};

pub const ASSIGNMENTS: &[&str] = &["=", "+=", "-=", "*=", "/=", "%=", "|=", "&=", "^="];
pub const ONE_AT_A_TIME: &str =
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
                .inspect(|statement| self.end_statement(statement.command.ending()))
                .unwrap_or_else(|_| {
                    self.skip_statement(start);
                    Statement::new(span, Unreadable)
                });
            statements.push(statement);
        }
        statements
    }

    /// Without the `;` at its end.
    pub fn statement(&mut self) -> Parsed<Statement> {
        self.nested(|cursor| {
            let mut statement = Statement::boxed(cursor.span(), cursor.command()?);
            while let Some(wrap) = cursor.suffix() {
                cursor.deepen()?;
                // What is said of a background command points at the word that makes it one.
                let span = if statement.is_background() { statement.span } else { cursor.span() };
                statement = Statement::boxed(span, wrap(cursor, statement)?);
            }
            Ok(statement)
        })
    }

    fn command(&mut self) -> Parsed<Boxed> {
        if let Some(parse) = keyword::command_at(self) {
            self.advance(1);
            return parse(self);
        }
        if let Some(mut block) = self.group(Delimiter::Brace) {
            return Ok(Box::new(Block(block.statements())));
        }
        keyword::refuse_unknown_command(self)?;
        command::assignment_or_call(self)
    }

    fn suffix(&self) -> Option<fn(&mut Cursor, Statement) -> Parsed<Boxed>> {
        command::syntax().find_map(|syntax| match *syntax {
            Syntax::Suffix { is_at, parse } if is_at(self) => Some(parse),
            _ => None,
        })
    }

    fn end_statement(&mut self, ending: Ending) {
        let ends_in_a_block = self.is_after_braces() && ending != Ending::Semicolon;
        if self.eat(";") || self.is_done() || ends_in_a_block {
            return;
        }
        if ending == Ending::OneShape && self.is_at(",") {
            self.mistakes.at(self.span(), ONE_AT_A_TIME);
        } else {
            self.expected("`;`");
        }
        if !self.is_on_a_new_line() {
            self.skip_statement(self.position);
        }
    }

    /// Goes to where the next statement most likely starts.
    pub fn skip_statement(&mut self, start: usize) {
        self.position = self.position.max(start);
        while !self.is_done() && !self.eat(";") {
            let goes_on = self.is_word_at(0, "else")
                || self.suffix().is_some()
                || self.operator_at(0).is_some();
            let starts_afresh =
                if self.is_after_braces() { !goes_on } else { keyword::command_at(self).is_some() };
            if self.position > start && self.is_on_a_new_line() && starts_afresh {
                return;
            }
            self.advance(1);
        }
    }
}
