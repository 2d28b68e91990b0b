//! `properties! { hp: f64 = 3.0, … }`. `language/names.rs` in the core says how a story finds them.

use proc_macro2::{Delimiter, Ident, Span, TokenStream, TokenTree};
use quote::{format_ident, quote, quote_spanned};

use crate::ast::{Expr, ExprKind};
use crate::expand::names::{lookup_method, spelling};
use crate::expand::{Compiler, context, leaf};
use crate::mistakes::Mistakes;
use crate::parse::{Cursor, Parsed};
use crate::schema::Schema;

const EXAMPLE: &str = "as in `hp: f64 = 3.0`";

struct Row {
    name: Ident,
    value_type: TokenStream,
    default: TokenStream,
}

pub fn expand(rows: TokenStream, schema: &Schema, core: Option<TokenTree>) -> TokenStream {
    let mistakes = Mistakes::default();
    let mut cursor = Cursor::new(rows, schema, &mistakes);
    let mut rows = Vec::<Row>::new();
    while !cursor.is_done() {
        match row(&mut cursor) {
            Ok(Row { name, .. }) if rows.iter().any(|row| row.name == name) => {
                mistakes.on(&name, format!("`{name}` is declared twice; keep one"));
            }
            Ok(row) => rows.push(row),
            Err(_) => drop(rest_of_row(&mut cursor)),
        }
        if cursor.is_at(";") {
            mistakes.at(cursor.span(), "write `,` between properties, not `;`");
        }
        cursor.advance(1);
    }
    let all = rows.iter().map(|row| {
        let (holder, value_type) = (holder(&row.name), &row.value_type);
        quote!(<#holder<#value_type> as __anim::names::OwnHolder<#value_type>>::property().into())
    });
    let all = quote!(::std::vec![#(#all),*]);
    let items = rows.iter().map(|row| items(row, &all, schema, core.as_ref()));
    let mistakes = mistakes.in_source_order();
    quote!(#(#mistakes)* #(#items)*)
}

fn row(cursor: &mut Cursor) -> Parsed<Row> {
    while cursor.is_at("#") && cursor.is_group_at(1, Delimiter::Bracket) {
        cursor.advance(2);
    }
    let name = cursor.ident_at(0).cloned();
    let name = name.ok_or_else(|| cursor.expected(format_args!("a name, {EXAMPLE}")))?;
    cursor.advance(1);
    let value_type = if cursor.eat(":") { cursor.take_until(&["=", ","]) } else { Vec::new() };
    if value_type.is_empty() {
        return Err(cursor.mistakes.on(&name, format!("`{name}` needs a type, {EXAMPLE}")));
    }
    let default = if cursor.eat("=") { rest_of_row(cursor) } else { TokenStream::new() };
    if default.is_empty() {
        let mend = format!("`{name}` needs the value that shapes have at first, {EXAMPLE}");
        return Err(cursor.mistakes.on(&name, mend));
    }
    Ok(Row { name, value_type: value_type.into_iter().collect(), default })
}

/// A value may hold commas of its own, as `HashMap::<A, B>::new()` does.
fn rest_of_row(cursor: &mut Cursor) -> TokenStream {
    let start = cursor.position;
    let is_at_end = |cursor: &Cursor| {
        let starts_a_row = cursor.operator_at(1) == Some("#")
            || cursor.ident_at(1).is_some() && matches!(cursor.operator_at(2), Some(":" | "="));
        cursor.is_at(";") || cursor.is_at(",") && (starts_a_row || cursor.peek(1).is_none())
    };
    while !cursor.is_done() && !is_at_end(cursor) {
        cursor.advance(1);
    }
    cursor.since(start)
}

fn holder(name: &Ident) -> Ident {
    format_ident!("__Property_{}", spelling(name), span = Span::call_site())
}

fn items(row: &Row, all: &TokenStream, schema: &Schema, core: Option<&TokenTree>) -> TokenStream {
    let Row { name, value_type, default } = row;
    let (text, holder) = (spelling(name), holder(name));
    let (method, wanted) = (lookup_method(&text), Ident::new("__wanted", Span::call_site()));
    let (first, cx) = (first_value(default, &wanted, schema), context(Span::call_site()));
    let at = value_type.clone().into_iter().next().map_or(name.span(), |token| token.span());
    let own_name =
        quote_spanned!(at=> #core::language::names::OwnName<#holder<#value_type>, #value_type>);
    let allow = quote!(#[allow(warnings, unused, nonstandard_style, private_interfaces, unreachable_pub, missing_debug_implementations, clippy::all, clippy::pedantic, clippy::nursery, clippy::restriction)]);
    quote! {
        #[doc(hidden)] #allow
        pub struct #holder<T> { pub #name: T }

        #[doc(hidden)] #allow
        pub trait #method: ::core::marker::Sized {
            fn #method(self) -> #core::language::names::Name<#own_name> {
                #core::language::names::Name::IT
            }
        }

        #allow
        const _: () = {
            use #core::language as __anim;
            use #core::language::fallbacks::*;

            impl #method for __anim::names::Lookup {}

            impl __anim::names::OwnHolder<#value_type> for #holder<#value_type> {
                fn property() -> __anim::types::Property<#value_type> {
                    static PROPERTY: ::std::sync::OnceLock<__anim::types::Property<#value_type>> = ::std::sync::OnceLock::new();
                    *PROPERTY.get_or_init(|| {
                        let (#wanted, #cx) = (__anim::wanted::<#value_type>(), &__anim::detached());
                        #wanted.__note_debug();
                        __anim::register(#text, #first)
                    })
                }

                fn hold(value: #value_type) -> Self {
                    Self { #name: value }
                }

                fn declared_with() -> ::std::vec::Vec<__anim::types::OwnProperty> {
                    #all
                }
            }
        };
    }
}

/// A literal is the language's, so that `3` and `(0, 0)` serve. All else is Rust's.
fn first_value(tokens: &TokenStream, wanted: &Ident, schema: &Schema) -> TokenStream {
    let mistakes = Mistakes::default();
    let mut cursor = Cursor::new(tokens.clone(), schema, &mistakes);
    match cursor.expression() {
        Ok(value) if cursor.is_done() && is_literal(&value) => {
            leaf::fitted(&mut Compiler::default(), &value, wanted)
        }
        _ => leaf::offered(tokens.clone(), &Expr::new(tokens, ExprKind::Path), wanted),
    }
}

fn is_literal(value: &Expr) -> bool {
    match &*value.kind {
        ExprKind::Text(_) => true,
        ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().all(is_literal),
        _ => leaf::is_constant(value),
    }
}
