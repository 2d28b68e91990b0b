//! The procedural macros behind `anim_core::animation!` and `anim_core::script!`. Depend on
//! `anim-core`, not on this crate.
//!
//! A story is parsed, checked and then expanded. A mistake does not stop any of the three: it is
//! noted, and leaves a hole that rustc passes over, so that all mistakes show at once.

mod ast;
mod check;
mod command;
mod expand;
mod mistakes;
mod parse;
mod schema;
#[cfg(test)]
mod tests;
mod types;
mod vocabulary;

use proc_macro2::TokenStream;

use ast::Form;
use mistakes::Mistakes;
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

fn compile(input: TokenStream, form: Form) -> TokenStream {
    let mut tokens = input.into_iter();
    let schema = match Schema::take_from(&mut tokens) {
        Ok(schema) => schema,
        Err(error) => return error.into_compile_error(),
    };
    let core = tokens.next();
    let mistakes = Mistakes::default();
    let mut program = parse::program(tokens.collect(), form, &schema, &mistakes);
    check::program(&mut program, &schema, &mistakes);
    expand::program(&program, core, &mistakes)
}
