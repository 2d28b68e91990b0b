//! Calls into Rust, and how their arguments convert.

use proc_macro2::TokenStream;
use quote::{format_ident, quote, quote_spanned};

use super::access::{Prelude, is_constant_name};
use super::by_name::is_iterator;
use super::context;
use super::operator::{may_be_a_reference, plain};
use super::value::{Capture, Compiler, covering};
use crate::ast::{Expr, ExprKind, Origin};
use crate::types::Type;

/// Functions that take any type, so that a number has none to convert to. With how many arguments.
const GENERIC: &[(&str, usize)] = &[("Some", 1), ("Ok", 1), ("Err", 1), ("lerp", 2)];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Converted,
    /// Like `Converted`, but a text literal may also become a `String`.
    AsItem,
    AsItIs,
    /// `&value`, to be looked for among items that are the language's own.
    AsSought,
    AsIndex,
    /// A closure that gives what to sort by.
    AsKey,
}

fn borrows(argument: &Expr) -> bool {
    matches!(*argument.kind, ExprKind::Reference { .. } | ExprKind::Closure { .. })
        || is_iterator(argument)
}

/// As `[walls, edge]` does. Rust has no such list, so it cannot be meant for a function of the user's own.
fn mixes_edges_with_others(argument: &Expr) -> bool {
    let ExprKind::List(items) = &*argument.kind else { return false };
    let is_an_edge = |item: &Expr| {
        item.tokens.clone().into_iter().next().is_some_and(|word| word.to_string() == "edge")
    };
    items.iter().any(is_an_edge) && !items.iter().all(is_an_edge)
}

pub fn lends_a_variable(argument: &Expr) -> bool {
    matches!(&*argument.kind, ExprKind::Reference { is_mut: true, .. })
}

impl Compiler {
    pub fn call(
        &mut self,
        function: &Expr,
        arguments: &[Expr],
        prelude: &mut Prelude,
    ) -> TokenStream {
        let at = function.span();
        (self.is_effect, self.wanted) = (false, None);
        let callee = match &*function.kind {
            // It may be a local closure, which each expression needs its own copy of. The copy of a
            // generic function could not be given an argument that borrows.
            ExprKind::Name(name, Origin::Rust)
                if !is_constant_name(name) && !arguments.iter().any(borrows) =>
            {
                // rustc may name the copy in an error.
                self.temporaries += 1;
                let captured = format_ident!("{}_copy_{}", name, self.temporaries, span = at);
                let copy = quote_spanned!(at=> ::core::clone::Clone::clone(&#name));
                self.captures.push(Capture {
                    name: captured.clone(),
                    value: copy,
                    is_shared: false,
                });
                quote!(#captured)
            }
            ExprKind::Name(_, Origin::Rust) | ExprKind::Path => function.tokens.clone(),
            _ => {
                let callee = self.base(function, prelude);
                quote_spanned!(at=> (#callee))
            }
        };
        prelude.may_change_a_variable |= arguments.iter().any(lends_a_variable);
        let name = function.tokens.to_string();
        let generic =
            GENERIC.iter().find(|generic| generic.0 == name).map_or(0, |generic| generic.1);
        let passing = |index| if index < generic { Passing::AsItIs } else { Passing::Converted };
        let arguments: Vec<_> = arguments
            .iter()
            .enumerate()
            .map(|(index, argument)| {
                if name.ends_with("raycast") && index == 2 && mixes_edges_with_others(argument) {
                    let targets = super::leaf::converted(self, argument, &Type::Targets);
                    return self.hoisted(targets, argument.span(), prelude);
                }
                self.argument(argument, passing(index), prelude)
            })
            .collect();
        quote_spanned!(at=> #callee(#(#arguments),*))
    }

    /// `finish` has the last word on what the closure returns. A cast there is Rust's number, not the language's.
    pub fn closure(
        &mut self,
        closure: &Expr,
        finish: impl FnOnce(TokenStream) -> TokenStream,
    ) -> TokenStream {
        let ExprKind::Closure { parameters, body, copies, reads } = &*closure.kind else {
            return self.value(closure);
        };
        let (at, captured_before) = (closure.span(), self.captures.len());
        let (cx, tokens) = (context(at), &parameters.tokens);
        let body = self.in_closure(copies.is_some(), |compiler| finish(compiler.cast(body)));
        let Some(copies) = copies else { return quote_spanned!(at=> |#(#tokens)*| #body) };
        let originals: Vec<_> = copies.iter().map(|name| self.variable(name)).collect();
        let captures = self.captures[captured_before..].iter().map(|capture| &capture.name);
        let receipts: Vec<_> =
            (0..reads.len()).map(|index| format_ident!("__receipt_{}", index, span = at)).collect();
        quote_spanned!(at=> {
            #(let #receipts = __anim::copy_receipt(#cx, #reads);)*
            #(let #copies = __anim::Context::get(#cx, #originals);)*
            #(let #captures = ::core::clone::Clone::clone(&#captures);)*
            move |#(#tokens)*| { #(#receipts.note_use();)* let #cx = &__anim::detached(); let __result = #body; __result }
        })
    }

    pub fn argument(
        &mut self,
        argument: &Expr,
        passing: Passing,
        prelude: &mut Prelude,
    ) -> TokenStream {
        let at = argument.span();
        match (&*argument.kind, passing) {
            (ExprKind::Closure { .. }, Passing::AsKey) => {
                self.closure(argument, |key| quote_spanned!(at=> (#key).__entering().__ordered()))
            }
            (ExprKind::Closure { .. }, _) => self.value(argument),
            (ExprKind::Reference { value, .. }, Passing::AsSought) => {
                let sought = self.kept(value);
                quote_spanned!(at=> &(#sought))
            }
            (_, Passing::AsIndex) => {
                let index = self.index(argument);
                self.hoisted(index, at, prelude)
            }
            (ExprKind::Call(some, inner), Passing::Converted | Passing::AsItem)
                if some.tokens.to_string() == "Some" && inner.len() == 1 =>
            {
                let inner = self.argument(&inner[0], Passing::AsItem, prelude);
                quote_spanned!(at=> #some(#inner))
            }
            (ExprKind::Literal, _) | (ExprKind::Text(_), Passing::Converted) => {
                argument.tokens.clone()
            }
            (ExprKind::Reference { is_mut: true, value }, _) => {
                let place = self.place(value);
                let place = self.hoisted(place, at, prelude);
                let opened = self.on_place("open", place, None, at);
                quote_spanned!(at=> &mut *#opened)
            }
            (ExprKind::Reference { value, .. }, _) if prelude.may_change_a_variable => {
                match &*value.kind {
                    ExprKind::Name(name, Origin::Variable { .. }) => {
                        let shared = self.read(name, at);
                        let shared = self.hoisted(shared, at, prelude);
                        quote_spanned!(at=> &*#shared)
                    }
                    _ => {
                        let copy = self.chain(value, |value| value);
                        let copy = self.hoisted(copy, at, prelude);
                        quote_spanned!(at=> &#copy)
                    }
                }
            }
            (ExprKind::Reference { .. }, _) => self.value(argument),
            (ExprKind::Cast(..), _) => {
                let cast = self.cast(argument);
                self.hoisted(cast, at, prelude)
            }
            (_, Passing::AsItIs) => {
                let value = plain(self.kept(argument), argument);
                self.hoisted(value, at, prelude)
            }
            _ => {
                let value = if passing == Passing::AsItem || prelude.may_change_a_variable {
                    self.kept_for_call(argument)
                } else {
                    self.value(argument)
                };
                let wrapped = self.hoisted(quote_spanned!(at=> (#value).__argument()), at, prelude);
                let value = quote_spanned!(at=> #wrapped.__unwrapped());
                if !may_be_a_reference(argument) {
                    return covering(argument, quote_spanned!(at=> #value.into_wanted_type()));
                }
                // The branch that is never taken tells rustc the type of the parameter.
                let fitted = covering(
                    argument,
                    quote_spanned!(at=> __parameter.given(__value).__fitted().into_wanted_type()),
                );
                quote_spanned!(at=> match (__anim::parameter(), #value) {
                    (__parameter, __value) => if false { __parameter.value() } else { #fitted }
                })
            }
        }
    }

    /// A constant of Rust's stays as it is, since it may be a reference that the function wants.
    fn kept_for_call(&mut self, argument: &Expr) -> TokenStream {
        match &*argument.kind {
            ExprKind::Name(..) | ExprKind::Path => self.value(argument),
            _ => self.kept(argument),
        }
    }
}
