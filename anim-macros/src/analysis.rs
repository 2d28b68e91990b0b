//! Parsing and checking, and telling apart the mistakes that a user's own property would excuse.
//!
//! The checker takes each property to have its built-in type, which is what words its errors. But a
//! `properties!` that the macro cannot see may give the name another type. So a story with mistakes is
//! checked again with those types unknown, and what then goes away is left to rustc.

use std::collections::BTreeSet;

use proc_macro2::TokenStream;

use crate::ast::{Form, Program};
use crate::check::{self, Names};
use crate::mistakes::{Doubt, Mistake, Mistakes};
use crate::parse;
use crate::schema::Schema;

pub struct Analysis {
    pub program: Program,
    pub mistakes: Vec<Mistake>,
    pub names: Names,
}

pub fn analyse(tokens: &TokenStream, form: Form, schema: &Schema) -> Analysis {
    let with_untyped = |untyped: &BTreeSet<String>| {
        let mistakes = Mistakes::default();
        let mut program = parse::program(tokens.clone(), form, schema, &mistakes);
        let names = check::program(&mut program, schema, &mistakes, untyped);
        Analysis { program, mistakes: mistakes.in_source_order(), names }
    };
    let (mut untyped, mut doubts) = (BTreeSet::new(), Vec::new());
    loop {
        let mut analysis = with_untyped(&untyped);
        let is_suspect =
            |name: &&String| schema.property(name).is_some() && !untyped.contains(*name);
        let suspects: Vec<&String> = analysis.names.used.iter().filter(is_suspect).collect();
        let left_without = |names: &[&String]| {
            let all = untyped.iter().chain(names.iter().copied());
            with_untyped(&all.cloned().collect()).mistakes
        };
        let mut excusable = analysis.mistakes.clone();
        if !excusable.is_empty() {
            let certain = left_without(&suspects);
            excusable.retain(|mistake| !certain.contains(mistake));
        }
        if excusable.is_empty() {
            analysis.names.doubts.extend(doubts);
            return analysis;
        }
        let left: Vec<_> = suspects.iter().map(|&name| left_without(&[name])).collect();
        for mistake in excusable {
            let excuses = suspects.iter().zip(&left).filter(|(_, left)| !left.contains(&mistake));
            let mut names: Vec<String> = excuses.map(|(&name, _)| name.clone()).collect();
            if names.is_empty() {
                names.extend(suspects.iter().copied().cloned());
            }
            untyped.extend(names.clone());
            doubts.push(Doubt { mistake, names });
        }
    }
}
