//! Each variable becomes a Rust variable of the same name that holds its `Var`, so Rust's scoping is
//! the language's.

use std::cell::Cell;
use std::collections::HashSet;

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::statement::{call, list_of, located, push, single};
use super::{context, leaf};
use crate::ast::{Pattern, hidden_name};
use crate::command::Statement;

pub fn spelling(name: &Ident) -> String {
    let text = name.to_string();
    if text.starts_with("__") { String::new() } else { text.trim_start_matches("r#").to_owned() }
}

/// What tells names apart. Two that are spelled alike are different if they come from different
/// macros, and only a span's `Debug` shows that.
pub fn identity(name: &Ident) -> String {
    let text = name.to_string();
    format!("{} {:?}", text.trim_start_matches("r#"), name.span().located_at(Span::call_site()))
}

pub fn distinct<'n>(names: impl IntoIterator<Item = &'n Ident>) -> Vec<&'n Ident> {
    let mut seen = HashSet::new();
    names.into_iter().filter(|name| seen.insert(identity(name))).collect()
}

// Like a batch, this spares each command from passing a context on.
thread_local! {
    /// How many variables so far may have a type of the user's.
    static NOTED: Cell<usize> = const { Cell::new(0) };
}

/// The Rust statements around a story that tell the inspector which of its variables' types are `Debug`.
pub struct DebugNotes {
    pub before: TokenStream,
    pub after: TokenStream,
}

pub fn noting_debug(story: impl FnOnce() -> TokenStream) -> (TokenStream, DebugNotes) {
    NOTED.set(0);
    let story = story();
    let types: Vec<_> = (0..NOTED.get()).map(type_of_variable).collect();
    let before = quote!(#(let #types = __anim::wanted();)*);
    (story, DebugNotes { before, after: quote!(#(#types.__note_debug();)*) })
}

fn type_of_variable(number: usize) -> Ident {
    Ident::new(&format!("__type{number}"), Span::call_site())
}

/// The Rust statement that has the inspector show a variable, if its type is `Debug`.
pub fn shown(name: &Ident) -> TokenStream {
    if spelling(name).is_empty() {
        return TokenStream::new();
    }
    let its_type = type_of_variable(NOTED.replace(NOTED.get() + 1));
    quote!(#its_type.held_by(#name);)
}

pub fn declare(at: Span, name: &Ident, value: TokenStream) -> TokenStream {
    let (declared, shown) = (declare_plain(at, name, value), shown(name));
    quote!(#declared #shown)
}

/// For a value of one of the language's own types.
pub fn declare_plain(at: Span, name: &Ident, value: TokenStream) -> TokenStream {
    let (text, first) = (spelling(name), hidden_name("first", at));
    let push = push(call(at, "declare", [quote!(#name), quote!(#first)]), at);
    quote_spanned!(at=> let #first = #value; let #name = __anim::name_for(&#first, #text); #push)
}

/// Declares each name of a pattern from the tuple of their values that `whole` holds.
pub fn declare_parts(
    at: Span,
    pattern: &Pattern,
    whole: &Ident,
    unwrap: TokenStream,
) -> TokenStream {
    let cx = context(at);
    let part = |(index, name): (usize, &Ident)| {
        let (index, text) = (Literal::usize_unsuffixed(index), name.to_string());
        let value = leaf::described(at, &text, |compiler| {
            let whole = compiler.variable(whole);
            quote_spanned!(at=> ::core::clone::Clone::clone(&(*__anim::read(#cx, #whole)) #unwrap.#index))
        });
        declare(at, name, value)
    };
    pattern.names.iter().enumerate().map(part).collect()
}

/// `body`, after the declarations in `parts`.
pub fn with_parts(at: Span, parts: TokenStream, body: &Statement) -> TokenStream {
    let body = single(body);
    located(call(at, "block", [list_of(quote!(#parts __commands.push(#body);))]), at)
}
