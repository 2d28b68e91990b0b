//! `move`, `jump` and `bounce`.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{Boxed, Command, Ending, Expansion, Syntax, Timing};
use crate::ast::{Expr, ExprKind, Origin};
use crate::check::{Checker, Known};
use crate::expand::{call, leaf};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] = &[
    Syntax::Keyword("move", Move::parse),
    Syntax::Keyword("jump", Jump::parse),
    Syntax::Keyword("bounce", Bounce::parse),
];

struct Move {
    shapes: Expr,
    /// Otherwise only rustc can tell a shape from a list.
    is_one_shape: bool,
}

impl Move {
    fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
        let shape = clause::shape(cursor, "move ball;")?;
        if let Some(word) = cursor.ident_at(0).filter(|word| *word == "to" || *word == "by") {
            let mend = "`move` goes by the shape's `velocity`; to go to a place, write `tween ball.pos to … over 1s;` or `jump ball to …;`";
            return Err(cursor.mistakes.on(word, mend));
        }
        Ok(Box::new(Self { shapes: shape, is_one_shape: false }))
    }
}

impl Command for Move {
    fn check(&mut self, checker: &mut Checker) {
        if let ExprKind::List(items) = &mut *self.shapes.kind {
            return items
                .iter_mut()
                .for_each(|item| _ = checker.expect(item, &Type::Shape, "`move`"));
        }
        match checker.expression(&mut self.shapes) {
            Known::Shape(_) => self.is_one_shape = true,
            Known::List | Known::Nothing => {
                self.is_one_shape = matches!(*self.shapes.kind, ExprKind::Mistake(_))
            }
            other => {
                let found = other.describe();
                let mend = format!("`move` takes a shape or a list of shapes, but this is {found}");
                checker.refuse(&mut self.shapes, mend);
                self.is_one_shape = true;
            }
        }
    }

    fn timing(&self) -> Timing {
        Timing::TakesTime
    }

    fn expand(&self, at: Span) -> Expansion {
        let Self { shapes, is_one_shape } = self;
        Expansion::Command(if *is_one_shape {
            call(at, "move_shape", [leaf::shape(shapes)])
        } else if matches!(*shapes.kind, ExprKind::List(_)) {
            call(at, "move_all", [leaf::typed(shapes, &Type::List(Box::new(Type::Shape)))])
        } else {
            let either = leaf::computed(shapes, |it| leaf::converted(it, shapes, &Type::Shape));
            quote_spanned!(shapes.span()=> __anim::Movable::moved(#either))
        })
    }

    fn ending(&self) -> Ending {
        Ending::OneShape
    }
}

struct Jump {
    shape: Expr,
    is_relative: bool,
    vector: Expr,
}

impl Jump {
    fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
        let shape = clause::shape(cursor, "jump ball to (100, 50);")?;
        let is_relative = cursor.eat_word("by");
        if !is_relative && !cursor.eat_word("to") {
            return Err(cursor.expected("`to` or `by`, as in `jump ball to (100, 50);`"));
        }
        let vector = clause::value(cursor, "a vector, such as `(100, 50)`")?;
        Ok(Box::new(Self { shape, is_relative, vector }))
    }
}

impl Command for Jump {
    fn check(&mut self, checker: &mut Checker) {
        checker.expect(&mut self.shape, &Type::Shape, "`jump`");
        checker.expect(&mut self.vector, &Type::Vector, "`jump`");
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        let function = if self.is_relative { "jump_by" } else { "jump_to" };
        let vector = leaf::typed(&self.vector, &Type::Vector);
        Expansion::Command(call(at, function, [leaf::shape(&self.shape), vector]))
    }
}

struct Bounce {
    shape: Expr,
    other: Option<Expr>,
}

impl Bounce {
    fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
        let shape = clause::shape(cursor, "bounce ball;")?;
        let other = cursor.eat(",").then(|| clause::shape(cursor, "bounce a, b;")).transpose()?;
        Ok(Box::new(Self { shape, other }))
    }
}

impl Command for Bounce {
    fn check(&mut self, checker: &mut Checker) {
        for shape in [&mut self.shape].into_iter().chain(&mut self.other) {
            checker.expect(shape, &Type::Shape, "`bounce`");
        }
    }

    fn timing(&self) -> Timing {
        Timing::Instant
    }

    fn expand(&self, at: Span) -> Expansion {
        Expansion::Command(match &self.other {
            None => call(at, "bounce", [leaf::shape(&self.shape)]),
            Some(other) => call(at, "bounce_pair", [&self.shape, other].map(bounced)),
        })
    }
}

/// The run has a fast path for a handler that only bounces the members that its `hits` names.
fn bounced(shape: &Expr) -> TokenStream {
    let expr = leaf::shape(shape);
    match &*shape.kind {
        ExprKind::Name(name, Origin::Variable { .. }) => quote!(__anim::reading(#name, #expr)),
        _ => expr,
    }
}
