//! Each variable becomes a Rust variable of the same name that holds its `Var`, so Rust's scoping is
//! the language's.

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

pub fn declare(at: Span, name: &Ident, value: TokenStream) -> TokenStream {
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
