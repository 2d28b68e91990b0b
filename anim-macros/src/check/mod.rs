//! Resolves names, finds the events in conditions, and reports the mistakes that need no Rust types.

mod condition;
mod expression;
pub mod place;
mod shape;
mod timing;
mod types;

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashSet};
use std::fmt::Display;

use proc_macro2::{Ident, Span};

use crate::ast::{Form, Origin, Program};
use crate::command::give_back::{self, Gives};
use crate::command::{Nesting, Statement};
use crate::expand::stretch::Watched;
use crate::mistakes::{Doubt, Mistake, Mistakes};
use crate::schema::Schema;
pub use condition::condition;
pub use shape::unknown_kind;
pub use timing::Enclosing;
pub use types::Known;

/// The names that a story may use as properties, and those of its variables that need care.
#[derive(Default)]
pub struct Names {
    pub used: BTreeSet<String>,
    /// Those that it uses of what is known to be a shape.
    of_shapes: BTreeSet<String>,
    pub doubts: Vec<Doubt>,
    pub watched: Watched,
}

/// Takes nothing for granted of the types of the `untyped` properties.
pub fn program(
    program: &mut Program,
    schema: &Schema,
    mistakes: &Mistakes,
    untyped: &BTreeSet<String>,
) -> Names {
    let mut reassigned = HashSet::new();
    program.body.iter().for_each(|statement| note_reassigned(statement, &mut reassigned));
    let mut checker = Checker {
        schema,
        mistakes,
        form: program.form,
        gives: give_back::given_by(&program.body),
        untyped,
        names: RefCell::default(),
        scope: Vec::new(),
        reassigned,
        rust_names: RefCell::default(),
        statement: Span::call_site(),
        enclosing: Enclosing::NoLoop,
        is_in_bind: false,
        first_variable: Cell::new(None),
        assigns_a_variable: false,
    };
    if let Some(canvas) = &mut program.canvas {
        shape::canvas(&mut checker, &mut canvas.fields);
    }
    timing::check_background(&Vec::from_iter(&program.body), Nesting::Inline, mistakes);
    checker.block(&mut program.body);
    checker.names.into_inner()
}

fn note_reassigned(statement: &Statement, names: &mut HashSet<String>) {
    names.extend(statement.command.assigned_variable().map(Ident::to_string));
    statement.children().into_iter().for_each(|child| note_reassigned(child, names));
}

pub struct Checker<'s> {
    schema: &'s Schema,
    mistakes: &'s Mistakes,
    form: Form,
    gives: Option<Gives>,
    untyped: &'s BTreeSet<String>,
    names: RefCell<Names>,
    scope: Vec<Declared<'s>>,
    /// A variable with one of these names may come to hold another kind of shape.
    reassigned: HashSet<String>,
    /// The names so far that were not the story's own.
    rust_names: RefCell<HashSet<String>>,
    /// The first token of the one that is being checked.
    statement: Span,
    enclosing: Enclosing,
    is_in_bind: bool,
    /// Of the statement: the place in `scope` of the first that it names, and whether it gives one a whole
    /// new value.
    first_variable: Cell<Option<usize>>,
    assigns_a_variable: bool,
}

struct Declared<'s> {
    name: String,
    ident: Ident,
    origin: Origin,
    known: Known<'s>,
    is_certain: bool,
    /// Stands in for each use, if its first value was one. Older rustcs would blame the uses too.
    mistake: Option<Mistake>,
    is_used: Cell<bool>,
}

impl<'s> Checker<'s> {
    /// Checks a statement, and leaves its names in scope.
    pub fn statement(&mut self, statement: &mut Statement) {
        let outer = (self.statement, self.enclosing);
        self.statement = statement.span;
        if let Some(body) = statement.command.body() {
            timing::check_background(&body.statements, body.nesting, self.mistakes);
            self.enclosing = self.enclosing.inside(body.nesting);
        }
        self.first_variable.set(None);
        self.assigns_a_variable = statement.command.assigned_variable().is_some();
        let declared_before = self.scope.len();
        statement.command.check(self);
        let declared = self.scope[declared_before..].iter();
        statement.hides_a_rust_name =
            declared.clone().any(|declared| self.rust_names.borrow().contains(&declared.name));
        statement.declares = declared.map(|declared| declared.ident.clone()).collect();
        (self.statement, self.enclosing) = outer;
    }

    /// Checks a statement whose names stay inside it.
    pub fn inner(&mut self, statement: &mut Statement) {
        self.block(std::slice::from_mut(statement));
        statement.declares.clear();
    }

    pub fn block(&mut self, statements: &mut [Statement]) {
        self.scoped(|checker| {
            statements.iter_mut().for_each(|statement| checker.statement(statement))
        });
    }

    pub fn refuse_statement(&self, message: impl Display) {
        self.refuse_at(self.statement, message);
    }

    pub fn refuse_at(&self, span: Span, message: impl Display) {
        self.mistakes.at(span, message);
    }

    pub fn form(&self) -> Form {
        self.form
    }

    pub fn gives(&self) -> Option<Gives> {
        self.gives
    }

    pub fn enclosing(&self) -> Enclosing {
        self.enclosing
    }

    /// For the value of a bind whose place has been checked.
    pub fn in_bind(&mut self, check: impl FnOnce(&mut Self)) {
        let root = self.first_variable.get().and_then(|root| self.scope.get(root));
        let is_bound =
            |root: &&Declared| self.assigns_a_variable || !matches!(root.known, Known::Shape(_));
        self.names
            .get_mut()
            .watched
            .bound
            .extend(root.filter(is_bound).map(|root| root.name.clone()));
        self.is_in_bind = true;
        check(self);
        self.is_in_bind = false;
    }

    pub fn declare(&mut self, name: &Ident, origin: Origin, known: Known<'s>) {
        let (ident, name) = (name.clone(), name.to_string());
        let known = if matches!(known, Known::Shape(_)) && self.reassigned.contains(&name) {
            Known::Shape(None)
        } else {
            known
        };
        let is_used = Cell::new(false);
        self.scope.push(Declared {
            name,
            ident,
            origin,
            known,
            is_certain: true,
            mistake: None,
            is_used,
        });
    }

    /// What is known of the name that was just declared may be wrong.
    pub fn doubt_newest(&mut self) {
        self.scope.last_mut().into_iter().for_each(|newest| newest.is_certain = false);
    }

    pub fn declare_all<'n>(&mut self, names: impl IntoIterator<Item = &'n Ident>, origin: Origin) {
        names.into_iter().for_each(|name| self.declare(name, origin, Known::Nothing));
    }

    pub fn declare_mistaken(&mut self, names: &[Ident], mistake: &Mistake) {
        self.scope.extend(names.iter().map(|name| Declared {
            name: name.to_string(),
            ident: name.clone(),
            origin: Origin::VARIABLE,
            known: Known::Nothing,
            is_certain: false,
            mistake: Some(mistake.clone()),
            is_used: Cell::new(false),
        }));
    }

    fn find(&self, name: &Ident) -> Option<&Declared<'s>> {
        let name = name.to_string();
        let Some(place) = self.scope.iter().rposition(|declared| declared.name == name) else {
            self.rust_names.borrow_mut().insert(name);
            return None;
        };
        self.first_variable.set(self.first_variable.get().or(Some(place)));
        if self.is_in_bind {
            self.names.borrow_mut().watched.read_by_binds.insert(name);
        }
        self.scope[place].is_used.set(true);
        Some(&self.scope[place])
    }

    pub fn scoped<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.scope.len();
        let result = check(self);
        self.scope.truncate(outer);
        result
    }
}
