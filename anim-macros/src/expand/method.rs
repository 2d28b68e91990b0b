//! Method calls: how each reaches its receiver, and the few of Rust's that need help with an `f64`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::access::{Prelude, is_constant_name, variable_named};
use super::by_name::{OF_SHAPES, Treatment, is_iterator, treatment};
use super::call::{Passing, lends_a_variable};
use super::value::{Compiler, entering};
use super::{context, steps};
use crate::ast::{Expr, ExprKind, Origin, ReceiverType};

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

/// Whether a method may take a receiver that is not `Copy` by value, so that rustc has to be asked.
fn may_be_consumed(receiver: ReceiverType, method: &str) -> bool {
    match receiver {
        ReceiverType::Copy => false,
        ReceiverType::ListOrText => method.starts_with("into_") || method == "leak",
        ReceiverType::Unknown => true,
    }
}

/// Puts NaN above all else. It is written out so that an error about it names no function of ours.
fn comparator(at: Span) -> TokenStream {
    let compare = quote_spanned!(at=> ::core::cmp::PartialOrd::partial_cmp);
    quote_spanned!(at=> |__a, __b| {
        let __order = |__a, __b| #compare(__a, __b);
        let __is_nan = |__it| __order(__it, __it).is_none();
        __order(__a, __b).unwrap_or_else(|| ::core::cmp::Ord::cmp(&__is_nan(__a), &__is_nan(__b)))
    })
}

impl Compiler {
    pub fn method(&mut self, call: &Expr, prelude: &mut Prelude) -> TokenStream {
        let ExprKind::Method { receiver, receiver_type, name, generics, arguments } = &*call.kind
        else {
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
        if let Some(steps) = steps::with_a_fraction(call) {
            return self.value(&steps);
        }
        let takes_nothing = generics.is_empty() && arguments.is_empty();
        let widened = (takes_nothing && steps::hides_item_type(&text, wanted.as_ref()))
            .then(|| steps::in_numbers(receiver));
        let receiver = widened.as_ref().unwrap_or(receiver);
        if ["unwrap", "expect", "unwrap_or"].contains(&text.as_str()) {
            self.wanted.clone_from(&wanted);
        }
        let is_closure = |argument: &Expr| matches!(*argument.kind, ExprKind::Closure { .. });
        let is_adding = treatment(&text) == Some(Treatment::Adding);
        let can_probe = may_be_consumed(*receiver_type, &text)
            && generics.is_empty()
            && !arguments.iter().any(is_closure)
            && !(is_effect && is_adding);
        prelude.may_change_a_variable |= arguments.iter().any(lends_a_variable);
        let target =
            self.receiver(receiver, name, is_effect, can_probe.then_some(arguments.len()), prelude);
        self.wanted = None;

        let is_untyped = variable_origin(receiver) == Some(Origin::Variable { is_untyped: true })
            && !has_fields(receiver);
        let passing = |index: usize| match text.as_str() {
            _ if is_adding => {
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
        let is_iterator = is_iterator(receiver) || steps::is_stepped_range(receiver);
        let number =
            || wanted.clone().unwrap_or_else(|| quote_spanned!(at=> ::core::primitive::f64));
        // Rust's own forms of these cannot tell which type is meant, or refuse to order an `f64`.
        match text.as_str() {
            "sum" | "product"
                if takes_nothing
                    && is_iterator
                    && wanted.as_ref().is_none_or(|wanted| wanted.to_string() == "f64") =>
            {
                let item = entering(quote_spanned!(at=> __item), at);
                quote_spanned!(at=> #target.map(|__item| #item).#name::<::core::primitive::f64>())
            }
            "sum" | "product" | "parse" if takes_nothing && (is_iterator || text == "parse") => {
                let number = number();
                quote_spanned!(at=> #target.#name::<#number>())
            }
            "collect" if takes_nothing => match wanted {
                Some(wanted) => {
                    let item = super::pattern::kept(quote_spanned!(at=> __item), at);
                    quote_spanned!(at=> #target.map(|__item| {
                        let (__item, __slot) = __anim::collected::<#wanted, _>(__item).__with_slot();
                        __slot.filled({ #item.into_wanted_type() })
                    }).#name::<#wanted>())
                }
                None => {
                    let item = super::pattern::kept(quote_spanned!(at=> __item), at);
                    quote_spanned!(at=> #target.map(|__item| #item).#name::<::std::vec::Vec<_>>())
                }
            },
            "max" | "min" if takes_nothing && is_iterator => {
                let by = Ident::new(&format!("{text}_by"), at);
                let compare = comparator(at);
                quote_spanned!(at=> #target.#by(#compare))
            }
            "sort" | "sort_unstable" if takes_nothing && is_untyped => {
                let compare = comparator(at);
                quote_spanned!(at=> #target.sort_by(#compare))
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
        if OF_SHAPES.contains(&text.as_str()) && !is_iterator(receiver) {
            let list = variable_named(receiver).filter(|_| text == "len" || text == "is_empty");
            let base = match list.and_then(|list| self.hosted(list)) {
                Some(list) => quote_spanned!(at=> (*#list.__counted(#cx))),
                None => self.base(receiver, prelude),
            };
            return quote_spanned!(at=> (&#base).__of().__methods(#cx));
        }
        let is_stored = variable_origin(receiver).is_some() || is_captured;
        let has_an_effect = is_effect && is_stored;
        if !has_an_effect
            && treatment(&text) == Some(Treatment::OnACopy)
            && matches!(*receiver.root().kind, ExprKind::Name(..) | ExprKind::Path)
        {
            return self.value(receiver);
        }
        if (treatment(&text) == Some(Treatment::Reading) && !has_an_effect) || !is_stored {
            return self.base(receiver, prelude);
        }
        prelude.may_change_a_variable = true;
        // A Rust local can lead to a shape, whose properties can be changed.
        let place = if is_captured && !has_fields(receiver) {
            self.reference(receiver)
        } else {
            let place = self.place(receiver);
            let place = self.hoisted(place, at, prelude);
            self.on_place("open", place, None, at)
        };
        // Dereferenced, so that rustc's errors name the receiver's own type.
        let Some(arity) = probed_arity else { return quote_spanned!(at=> (*#place)) };
        let (units, holes) = (vec![quote!(_: ()); arity], vec![quote!(__anim::never()); arity]);
        // rustc offers this trait when the method does not exist, so its name has to say that.
        let stand_in = quote_spanned!(at=> |__it| {
            trait NoSuchMethod: ::core::marker::Sized {
                fn #method(self, #(#units),*) -> __anim::InPlace { __anim::InPlace }
            }
            impl<T> NoSuchMethod for T {}
            __it.#method(#(#holes),*)
        });
        let chosen = quote_spanned!(at=> match #place { __place => __anim::probe(&__place, #stand_in).__receiver(__place) });
        let chosen = entering(chosen, at);
        quote_spanned!(at=> (*#chosen.__entering().__behind_a_pointer()))
    }
}
