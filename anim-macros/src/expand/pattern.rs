//! Rust's patterns over the language's values.

use proc_macro2::{Delimiter, Group, Literal, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::value::{Compiler, entering, owned};
use crate::ast::{Arm, Expr, LocalLet, Pattern};

impl Pattern {
    /// The pattern with its whole numbers as `f64`, where they stand for the language's own.
    pub fn rust(&self) -> TokenStream {
        with_floats(self.tokens.iter().cloned())
    }

    /// A value as this pattern needs it: a vector as a pair, and text as `&str`.
    pub fn subject(&self, value: TokenStream, at: Span) -> TokenStream {
        match self.tokens.first() {
            Some(TokenTree::Group(group)) if group.delimiter() == Delimiter::Parenthesis => {
                quote_spanned!(at=> (#value).__entering().__plain().__entering().__unpacked())
            }
            Some(TokenTree::Literal(text)) if text.to_string().starts_with('"') => {
                quote_spanned!(at=> ::core::convert::AsRef::<str>::as_ref(&#value))
            }
            _ => value,
        }
    }

    fn fits_anything(&self) -> bool {
        matches!(self.tokens[..], [TokenTree::Ident(_)])
    }

    /// A tuple of the values of its names, each fit to be a variable.
    pub fn kept_names(&self, at: Span) -> TokenStream {
        let names = self.names.iter().map(|name| kept(quote!(#name), name.span()));
        quote_spanned!(at=> (#(#names,)*))
    }
}

/// Twice, for an item of a list of `&str`.
pub fn kept(value: TokenStream, at: Span) -> TokenStream {
    entering(owned(owned(value, at), at), at)
}

fn with_floats(tokens: impl Iterator<Item = TokenTree>) -> TokenStream {
    let mut follows_a_name = false;
    let convert = |token: TokenTree| {
        let is_own = !std::mem::replace(&mut follows_a_name, matches!(token, TokenTree::Ident(_)));
        let mut converted: TokenTree = match &token {
            TokenTree::Group(group) if is_own && group.delimiter() == Delimiter::Parenthesis => {
                Group::new(Delimiter::Parenthesis, with_floats(group.stream().into_iter())).into()
            }
            TokenTree::Literal(literal) => match literal.to_string().parse::<u32>() {
                Ok(whole) => Literal::f64_suffixed(whole.into()).into(),
                Err(_) => return token,
            },
            _ => return token,
        };
        converted.set_span(token.span());
        converted
    };
    tokens.map(convert).collect()
}

pub fn match_value(compiler: &mut Compiler, at: Span, value: &Expr, arms: &[Arm]) -> TokenStream {
    let value = compiler.value(value);
    let subject = match arms.iter().find(|arm| !arm.pattern.fits_anything()) {
        Some(arm) => arm.pattern.subject(value, at),
        None => value,
    };
    let arms = arms.iter().map(|Arm { pattern, guard, value }| {
        let (pattern, guard, value) =
            (pattern.rust(), self::guard(compiler, guard.as_ref()), compiler.kept(value));
        quote_spanned!(at=> #pattern #guard => #value,)
    });
    quote_spanned!(at=> (match (#subject) { #(#arms)* }))
}

pub fn guard(compiler: &mut Compiler, guard: Option<&Expr>) -> Option<TokenStream> {
    let (at, test) = (guard?.span(), compiler.value(guard?));
    Some(quote_spanned!(at=> if #test))
}

pub fn local_let(compiler: &mut Compiler, LocalLet { pattern, value }: &LocalLet) -> TokenStream {
    let (at, tokens) = (value.span(), &pattern.tokens);
    let value = pattern.subject(compiler.kept(value), at);
    quote_spanned!(at=> let #(#tokens)* = #value;)
}
