//! The one list of errors that every stage adds to.

use std::cell::RefCell;
use std::fmt::Display;

use proc_macro2::{Span, TokenStream, TokenTree};
use quote::ToTokens;

/// An error that has been noted. Whoever holds one need not report anything more.
#[derive(Clone)]
pub struct Mistake(syn::Error);

impl ToTokens for Mistake {
    /// An expression whose type silences every error that would follow from it. rustc shows equal
    /// errors once.
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.0.to_compile_error());
    }
}

impl Mistake {
    /// One that is not noted, since it may be none.
    pub fn possible(tokens: impl ToTokens, message: impl Display) -> Self {
        Self(syn::Error::new_spanned(tokens, message))
    }

    pub fn message(&self) -> String {
        self.0.to_string()
    }

    /// Those of its first and its last token.
    pub fn spans(&self) -> [Span; 2] {
        let tokens: Vec<_> = self.0.to_compile_error().into_iter().collect();
        [tokens.first(), tokens.last()].map(|token| token.map_or(self.0.span(), TokenTree::span))
    }
}

impl PartialEq for Mistake {
    fn eq(&self, other: &Self) -> bool {
        let place = |mistake: &Self| Position::of(mistake.0.span());
        place(self) == place(other) && self.message() == other.message()
    }
}

/// What is a mistake unless `properties!` declares one of these names.
#[derive(PartialEq)]
pub struct Doubt {
    pub mistake: Mistake,
    pub names: Vec<String>,
}

#[derive(Default)]
pub struct Mistakes(RefCell<Vec<Mistake>>);

impl Mistakes {
    pub fn on(&self, tokens: impl ToTokens, message: impl Display) -> Mistake {
        self.note(syn::Error::new_spanned(tokens, message))
    }

    pub fn at(&self, span: Span, message: impl Display) -> Mistake {
        self.note(syn::Error::new(span, message))
    }

    fn note(&self, error: syn::Error) -> Mistake {
        self.0.borrow_mut().push(Mistake(error.clone()));
        Mistake(error)
    }

    pub fn in_source_order(&self) -> Vec<Mistake> {
        let mut all = self.0.borrow().clone();
        all.sort_by_key(|mistake| Position::of(mistake.0.span()));
        all
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    column: u32,
}

impl Position {
    pub fn of(span: Span) -> Self {
        if !proc_macro::is_available() {
            return Self::default();
        }
        Self { line: span.unwrap().line() as u32, column: span.unwrap().column() as u32 }
    }
}

/// The known word that a misspelled one was most likely meant to be.
pub fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let lower = word.to_lowercase();
    let distances =
        known.into_iter().map(|known| (strsim::osa_distance(&lower, &known.to_lowercase()), known));
    distances
        .filter(|&(distance, _)| distance <= (word.len() / 3).max(1) && distance < word.len())
        .min_by_key(|pair| pair.0)
        .map(|pair| pair.1)
}

/// "`a`, `b` and `c`"
pub fn listed<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let mut quoted: Vec<String> = words.into_iter().map(|word| format!("`{word}`")).collect();
    let last = quoted.pop().unwrap_or_default();
    if quoted.is_empty() { last } else { format!("{} and {last}", quoted.join(", ")) }
}
