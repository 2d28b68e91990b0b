//! The procedural macros behind `anim_core::animation!` and `anim_core::script!`. Depend on
//! `anim-core`, not on this crate.
//!
//! A story is parsed, checked and then expanded. A mistake does not stop any of the three: it is
//! noted, and leaves a hole that rustc passes over, so that all mistakes show at once.

mod analysis;
mod ast;
mod check;
mod command;
mod expand;
mod mistakes;
mod parse;
mod properties;
mod schema;
#[cfg(test)]
mod tests;
mod types;
mod vocabulary;

use proc_macro2::{TokenStream, TokenTree};

use ast::Form;
use schema::Schema;

/// Takes the schema, the path of `anim_core`, and then a story.
#[proc_macro]
pub fn animation(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile(input.into(), Form::Animation).into()
}

/// Takes the schema, the path of `anim_core`, and then a story with no canvas.
#[proc_macro]
pub fn script(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    compile(input.into(), Form::Script).into()
}

/// Takes the schema, the path of `anim_core`, and then rows such as `hp: f64 = 3.0`.
#[proc_macro]
pub fn properties(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    after_schema(input.into(), properties::expand).into()
}

fn compile(input: TokenStream, form: Form) -> TokenStream {
    after_schema(input, |story, schema, core| {
        expand::program(&analysis::analyse(&story, form, schema), schema, core)
    })
}

fn after_schema(
    input: TokenStream,
    compile: impl FnOnce(TokenStream, &Schema, Option<TokenTree>) -> TokenStream,
) -> TokenStream {
    let mut tokens = input.into_iter();
    match Schema::take_from(&mut tokens) {
        Ok(schema) => {
            let core = tokens.next();
            compile(tokens.collect(), &schema, core)
        }
        Err(error) => error.into_compile_error(),
    }
}
