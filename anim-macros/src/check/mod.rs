//! Resolves names, finds the events in conditions, and reports the mistakes that need no Rust types.

mod condition;
mod expression;
mod shape;
mod statement;
mod timing;
mod types;

use std::collections::HashSet;

use proc_macro2::Ident;

use crate::ast::{Origin, Program};
use crate::mistakes::Mistakes;
use types::Known;

pub fn program(program: &mut Program, mistakes: &Mistakes) {
    let mut checker =
        Checker { mistakes, scope: Vec::new(), reassigned: HashSet::new(), is_in_bind: false };
    timing::note_reassigned(&program.body, &mut checker.reassigned);
    if let Some(canvas) = &mut program.canvas {
        checker.canvas(&mut canvas.fields);
    }
    checker.block(&mut program.body);
    timing::check(&program.body, mistakes);
}

struct Checker<'m> {
    mistakes: &'m Mistakes,
    scope: Vec<Declared>,
    /// A variable with one of these names may come to hold another kind of shape.
    reassigned: HashSet<String>,
    is_in_bind: bool,
}

struct Declared {
    name: String,
    origin: Origin,
    known: Known,
}

impl Checker<'_> {
    fn declare(&mut self, name: &Ident, origin: Origin, known: Known) {
        let name = name.to_string();
        let known = if matches!(known, Known::Shape(_)) && self.reassigned.contains(&name) {
            Known::Shape(None)
        } else {
            known
        };
        self.scope.push(Declared { name, origin, known });
    }

    fn declare_all(&mut self, names: &[Ident], origin: Origin) {
        names.iter().for_each(|name| self.declare(name, origin, Known::Nothing));
    }

    fn find(&self, name: &Ident) -> Option<&Declared> {
        self.scope.iter().rev().find(|declared| *name == declared.name)
    }

    fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let result = check(self);
        self.scope.truncate(outer);
        result
    }
}

const VARIABLE: Origin = Origin::Variable { is_untyped: false };
