//! `morph a into b by parts pairing c with d over 1s`

use proc_macro2::Span;
use quote::quote_spanned;

use super::tween::Over;
use super::{Boxed, Command, Expansion, Syntax, Timing};
use crate::ast::Expr;
use crate::check::Checker;
use crate::expand::{call, leaf};
use crate::parse::{Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] = &[Syntax::Keyword("morph", parse)];

struct Morph {
    from: Expr,
    into: Expr,
    by: Option<By>,
    over: Over,
}

enum By {
    Outline,
    Parts(Vec<[Expr; 2]>),
}

fn parse(cursor: &mut Cursor) -> Parsed<Boxed> {
    let example = "morph square into ring over 1s;";
    let from = clause::shape(cursor, example)?;
    cursor.expect_word("into", example)?;
    let into = clause::shape(cursor, example)?;
    let by = by(cursor)?;
    Ok(Box::new(Morph { from, into, by, over: Over::parse(cursor, example)? }))
}

fn by(cursor: &mut Cursor) -> Parsed<Option<By>> {
    let has_by = cursor.eat_word("by");
    if has_by && cursor.eat_word("outline") {
        return Ok(Some(By::Outline));
    } else if has_by && !cursor.eat_word("parts") {
        return Err(
            cursor.expected("`parts` or `outline`, as in `morph a into b by parts over 1s;`")
        );
    } else if !cursor.eat_word("pairing") {
        return Ok(has_by.then(|| By::Parts(Vec::new())));
    }
    let example = r#"morph a into b pairing a.part("x") with b.part("y") over 1s;"#;
    let mut pairs = Vec::new();
    while pairs.is_empty() || cursor.eat(",") {
        let own = clause::shape(cursor, example)?;
        cursor.expect_word("with", example)?;
        pairs.push([own, clause::shape(cursor, example)?]);
    }
    Ok(Some(By::Parts(pairs)))
}

impl Command for Morph {
    fn check(&mut self, checker: &mut Checker) {
        checker.expect(&mut self.from, &Type::Shape, "`morph`");
        checker.expect(&mut self.into, &Type::Shape, "`morph`");
        if let Some(By::Parts(pairs)) = &mut self.by {
            for shape in pairs.iter_mut().flatten() {
                checker.expect(shape, &Type::Shape, "`pairing`");
            }
        }
        self.over.check(checker);
    }

    fn timing(&self) -> Timing {
        Timing::TakesTime
    }

    fn expand(&self, at: Span) -> Expansion {
        let (from, into) = (leaf::shape(&self.from), leaf::shape(&self.into));
        let by = match &self.by {
            None => quote_spanned!(at=> Kind),
            Some(By::Outline) => quote_spanned!(at=> Outline),
            Some(By::Parts(pairs)) => {
                let [own, others] =
                    [0, 1].map(|end| pairs.iter().map(move |pair| leaf::shape(&pair[end])));
                quote_spanned!(at=> Parts(::std::vec![#([#own, #others]),*]))
            }
        };
        let by = quote_spanned!(at=> __anim::types::MorphBy::#by);
        Expansion::Command(call(
            at,
            "morph_by",
            [from, into, by, self.over.seconds(), self.over.ease()],
        ))
    }
}
