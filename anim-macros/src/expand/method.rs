//! Method calls: how each reaches its receiver, and the few of Rust's that need help with an `f64`.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::access::{Prelude, is_constant_name, variable_named};
use super::call::{Passing, lends_a_variable};
use super::context;
use super::value::{Compiler, entering};
use crate::ast::{Expr, ExprKind, Origin};
use crate::vocabulary::SHAPE_METHODS;

/// Methods of Rust's own types that take `self`, or that need an `f64`.
const ON_A_COPY: &[&str] = &[
    "abs",
    "acos",
    "and_then",
    "angle",
    "asin",
    "atan",
    "atan2",
    "cbrt",
    "ceil",
    "clamp",
    "cloned",
    "copied",
    "cos",
    "div_euclid",
    "dot",
    "exp",
    "expect",
    "filter",
    "floor",
    "fract",
    "hypot",
    "into",
    "into_iter",
    "is_finite",
    "is_nan",
    "is_none_or",
    "is_some_and",
    "length",
    "ln",
    "log10",
    "log2",
    "map",
    "map_or",
    "max",
    "min",
    "ok",
    "or",
    "powf",
    "powi",
    "rem_euclid",
    "round",
    "signum",
    "sin",
    "sqrt",
    "tan",
    "to_degrees",
    "to_radians",
    "trunc",
    "try_into",
    "unwrap",
    "unwrap_or",
    "unwrap_or_default",
    "unwrap_or_else",
    "with_alpha",
];

/// Methods that only read, so that what they return may go on borrowing.
const READING: &[&str] = &[
    "as_bytes",
    "as_ref",
    "as_slice",
    "as_str",
    "bytes",
    "char_indices",
    "chars",
    "chunks",
    "clone",
    "cmp",
    "cols",
    "concat",
    "contains",
    "contains_key",
    "ends_with",
    "first",
    "get",
    "is_empty",
    "is_none",
    "is_some",
    "iter",
    "join",
    "keys",
    "last",
    "len",
    "lines",
    "partial_cmp",
    "point_at",
    "rows",
    "split",
    "split_whitespace",
    "starts_with",
    "to_lowercase",
    "to_owned",
    "to_string",
    "to_uppercase",
    "to_vec",
    "total_cmp",
    "trim",
    "values",
    "windows",
];

/// Methods whose last argument becomes an item of the receiver.
const ADDING: &[&str] = &["push", "push_back", "push_front", "insert", "fill", "resize"];

fn variable_origin(place: &Expr) -> Option<Origin> {
    let is_sliced = |expr: &Expr| matches!(&*expr.kind, ExprKind::Index(_, index) if matches!(*index.kind, ExprKind::Range { .. }));
    match *place.root().kind {
        ExprKind::Name(_, origin @ Origin::Variable { .. }) if !is_sliced(place) => Some(origin),
        _ => None,
    }
}

fn has_fields(place: &Expr) -> bool {
    match &*place.kind {
        ExprKind::Index(base, _) | ExprKind::Paren(base) => has_fields(base),
        kind => matches!(kind, ExprKind::Field(..)),
    }
}

/// Whether this is one of the calls that Rust's iterators are made and adapted by.
pub fn is_iterator(expr: &Expr) -> bool {
    const ADAPTERS: &[&str] = &[
        "iter",
        "into_iter",
        "map",
        "filter",
        "copied",
        "cloned",
        "take",
        "skip",
        "rev",
        "values",
        "flatten",
    ];
    match &*expr.without_parens().kind {
        ExprKind::Method { name, .. } => ADAPTERS.iter().any(|adapter| name == adapter),
        kind => matches!(kind, ExprKind::Range { .. }),
    }
}

impl Compiler {
    pub fn method(&mut self, call: &Expr, prelude: &mut Prelude) -> TokenStream {
        let ExprKind::Method { receiver, name, generics, arguments } = &*call.kind else {
            return self.value(call);
        };
        let (at, text) = (name.span(), name.to_string());
        let (is_effect, wanted) = (std::mem::take(&mut self.is_effect), self.wanted.take());
        if let (
            "contains",
            ExprKind::Range { from: Some(from), to: Some(to), is_inclusive },
            [number],
        ) = (text.as_str(), &*receiver.without_parens().kind, arguments.as_slice())
        {
            let (from, to, number) = (self.operand(from), self.operand(to), self.kept(number));
            let dots = if *is_inclusive { quote!(..=) } else { quote!(..) };
            return quote_spanned!(at=> (#from #dots #to).contains(&(#number)));
        }
        if ["unwrap", "expect", "unwrap_or"].contains(&text.as_str()) {
            self.wanted.clone_from(&wanted);
        }
        let is_closure = |argument: &Expr| matches!(*argument.kind, ExprKind::Closure { .. });
        let can_probe = generics.is_empty()
            && !arguments.iter().any(is_closure)
            && !(is_effect && ADDING.contains(&text.as_str()));
        prelude.may_change_a_variable |= arguments.iter().any(lends_a_variable);
        let target =
            self.receiver(receiver, name, is_effect, can_probe.then_some(arguments.len()), prelude);
        self.wanted = None;

        let is_untyped = variable_origin(receiver) == Some(Origin::Variable { is_untyped: true })
            && !has_fields(receiver);
        let passing = |index: usize| match text.as_str() {
            _ if ADDING.contains(&text.as_str()) => {
                let is_item = index + 1 == arguments.len()
                    || matches!(*arguments[index].kind, ExprKind::Text(_));
                if is_untyped && is_item { Passing::AsItIs } else { Passing::AsItem }
            }
            "fold" => Passing::AsItIs,
            "unwrap_or" => Passing::AsItem,
            "contains" if is_untyped => Passing::AsSought,
            "drain" | "splice" | "copy_within"
                if matches!(*arguments[index].kind, ExprKind::Range { .. }) =>
            {
                Passing::AsIndex
            }
            _ if text.ends_with("_by_key") => Passing::AsKey,
            _ => Passing::Converted,
        };
        let passed: Vec<_> = arguments
            .iter()
            .enumerate()
            .map(|(index, argument)| self.argument(argument, passing(index), prelude))
            .collect();
        let takes_nothing = generics.is_empty() && arguments.is_empty();
        let number =
            || wanted.clone().unwrap_or_else(|| quote_spanned!(at=> ::core::primitive::f64));
        // Rust's own forms of these cannot tell which type is meant, or refuse to order an `f64`.
        match text.as_str() {
            "sum" | "product" | "parse"
                if takes_nothing && (is_iterator(receiver) || text == "parse") =>
            {
                let number = number();
                quote_spanned!(at=> #target.#name::<#number>())
            }
            "collect" if takes_nothing => match wanted {
                Some(wanted) => quote_spanned!(at=> #target.#name::<#wanted>()),
                None => {
                    let item = super::pattern::kept(quote_spanned!(at=> __item), at);
                    quote_spanned!(at=> #target.map(|__item| #item).#name::<::std::vec::Vec<_>>())
                }
            },
            "max" | "min" if takes_nothing && is_iterator(receiver) => {
                let by = Ident::new(&format!("{text}_by"), at);
                quote_spanned!(at=> #target.#by(__anim::compare))
            }
            "sort" | "sort_unstable" if takes_nothing && is_untyped => {
                quote_spanned!(at=> #target.sort_by(__anim::compare))
            }
            _ => quote_spanned!(at=> #target.#name #generics(#(#passed),*)),
        }
    }

    /// With `probed_arity`, rustc is asked whether the method consumes its receiver.
    fn receiver(
        &mut self,
        receiver: &Expr,
        method: &Ident,
        is_effect: bool,
        probed_arity: Option<usize>,
        prelude: &mut Prelude,
    ) -> TokenStream {
        let (at, text) = (receiver.span(), method.to_string());
        let cx = context(at);
        let is_captured = matches!(&*receiver.root().kind, ExprKind::Name(name, Origin::Rust) if !is_constant_name(name));
        if SHAPE_METHODS.contains(&text.as_str()) && !is_iterator(receiver) {
            let base = match variable_named(receiver) {
                Some(list) if text == "len" || text == "is_empty" => {
                    quote_spanned!(at=> (*#list.__counted(#cx)))
                }
                _ => self.base(receiver, prelude),
            };
            return quote_spanned!(at=> (&#base).__of().__methods(#cx));
        }
        let is_stored = variable_origin(receiver).is_some() || is_captured;
        let has_an_effect = is_effect && is_stored;
        if !has_an_effect
            && ON_A_COPY.contains(&text.as_str())
            && matches!(*receiver.root().kind, ExprKind::Name(..) | ExprKind::Path)
        {
            return self.value(receiver);
        }
        if (READING.contains(&text.as_str()) && !has_an_effect) || !is_stored {
            return self.base(receiver, prelude);
        }
        prelude.may_change_a_variable = true;
        // A Rust local can lead to a shape, whose properties can be changed.
        let place = if is_captured && !has_fields(receiver) {
            self.reference(receiver)
        } else {
            let place = self.place(receiver);
            let place = self.hoisted(place, at, prelude);
            quote_spanned!(at=> __anim::open(#cx, #place))
        };
        let Some(arity) = probed_arity else { return quote_spanned!(at=> (#place)) };
        let (units, holes) = (vec![quote!(_: ()); arity], vec![quote!(__anim::never()); arity]);
        let stand_in = quote_spanned!(at=> |__it| {
            trait __StandIn: ::core::marker::Sized {
                fn #method(self, #(#units),*) -> __anim::InPlace { __anim::InPlace }
            }
            impl<T> __StandIn for T {}
            __it.#method(#(#holes),*)
        });
        let chosen = quote_spanned!(at=> match #place { __place => __anim::probe(&__place, #stand_in).__receiver(__place) });
        entering(chosen, at)
    }
}
