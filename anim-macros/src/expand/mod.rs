//! From a checked program to the Rust that builds its data.
//!
//! Every token that is made here takes the span of the user's token that it stands for, so that
//! rustc's errors and an editor's links land there.

mod access;
pub mod batch;
mod by_name;
mod call;
pub mod condition;
pub mod leaf;
mod locals;
mod method;
pub mod names;
mod operator;
pub mod pattern;
pub mod statement;
pub mod steps;
pub mod stretch;
mod value;
pub mod variable;

use proc_macro2::{Ident, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use crate::analysis::Analysis;
use crate::ast::{Canvas, ExprKind, Field, Form};
use crate::command::give_back::{self, Gives};
use crate::schema::Schema;
use crate::vocabulary::CANVAS;
pub use by_name::{is_a_released_property, only_reads};
pub use statement::call;
pub use value::{Compiler, entering, owned};
use variable::DebugNotes;

pub fn program(analysis: &Analysis, schema: &Schema, core: Option<TokenTree>) -> TokenStream {
    let Analysis { program, mistakes, names } = analysis;
    batch::begin_story(&program.body, program.form);
    stretch::begin_story(mistakes.is_empty().then(|| names.watched.clone()));
    let (story, notes) = variable::noting_debug(|| statement::list(&program.body));
    let story = names::around(story, names);
    let (gives, result) =
        (give_back::given_by(&program.body), give_back::result(Span::call_site()));
    let built = match program.form {
        Form::Animation => {
            let canvas =
                program.canvas.as_ref().map_or_else(|| quote!(__anim::Canvas::new()), canvas);
            quote!(__anim::Animation::new(#canvas, #story))
        }
        Form::Script => match gives {
            None => quote!(__anim::Command::block(#story)),
            Some(Gives::Nothing) => {
                quote!(__anim::returning_nothing(__anim::Command::block(#story)))
            }
            Some(Gives::AValue) => quote!(#result.script(__anim::Command::block(#story))),
        },
    };
    let (lookups, DebugNotes { before, after }) = (names::lookups(names, schema), notes);
    let whole = quote!({
        #(#mistakes)*
        #[allow(warnings, unused, nonstandard_style, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]
        let __built = {
            use #core::language as __anim;
            use #core::language::fallbacks::*;
            #lookups
            #before
            let __built = #built;
            #after
            __built
        };
        ::core::convert::identity(__built)
    });
    if gives != Some(Gives::AValue) {
        return whole;
    }
    quote!({
        let #result = #core::language::wanted();
        if false { #result.expected_script() } else #whole
    })
}

fn canvas(Canvas { keyword, fields }: &Canvas) -> TokenStream {
    let settings = fields.iter().filter_map(|Field { name, value }| {
        let wanted = &CANVAS.iter().find(|(setting, _)| name == setting)?.1;
        let value = match (&*value.kind, value.tokens.to_string().parse::<u64>()) {
            // A seed has more digits than the language's numbers.
            (_, Ok(seed)) if name == "seed" => quote!(__anim::types::Seed::Fixed(#seed)),
            (ExprKind::Name(..) | ExprKind::Path, _) if name == "seed" => {
                quote_spanned!(value.span()=> (&#value).__copied().__entering().__seed())
            }
            _ => leaf::typed(value, wanted),
        };
        Some(quote_spanned!(name.span()=> .#name(#value)))
    });
    let line = crate::mistakes::Position::of(*keyword).line;
    quote!(__anim::canvas(::core::file!(), #line) #(#settings)*)
}

/// The run's state inside an expression. Unlike all other tokens, it must resolve in one place.
pub fn context(at: Span) -> Ident {
    Ident::new("__cx", Span::call_site().located_at(at))
}

/// A Rust variable of the expansion's own.
fn temporary(name: &str, at: Span) -> Ident {
    Ident::new(&format!("__{name}"), at)
}
