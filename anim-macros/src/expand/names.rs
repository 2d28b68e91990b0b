//! Looking up the names of properties. `language/names.rs` in the core says how.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream};
use quote::{ToTokens, quote, quote_spanned};

use crate::check::Names;
use crate::mistakes::Doubt;
use crate::schema::Schema;

pub fn spelling(name: &impl ToString) -> String {
    name.to_string().trim_start_matches("r#").to_owned()
}

/// The Rust variable that holds what a name stands for. Like the context, it resolves in one place.
pub fn looked_up(name: &impl ToString, at: Span) -> Ident {
    Ident::new(&format!("__name_{}", spelling(name)), Span::call_site().located_at(at))
}

/// Also the name of the trait in which `properties!` declares it.
pub fn lookup_method(name: &str) -> Ident {
    Ident::new(&format!("__property_{name}"), Span::call_site())
}

/// `commands`, a `Vec`, after all that its names need.
pub fn around(commands: TokenStream, names: &Names) -> TokenStream {
    if names.used.is_empty() {
        return commands;
    }
    let held = names.used.iter().map(|name| looked_up(name, Span::call_site()));
    quote!(__anim::names::with_own_properties([#(#held.declared_with()),*], #commands))
}

/// The Rust statements that look each up, and report the mistakes that no property excuses.
pub fn lookups(Names { used, doubts, .. }: &Names, schema: &Schema) -> TokenStream {
    let held = used.iter().map(|name| looked_up(name, Span::call_site()));
    let methods: Vec<_> = used.iter().map(|name| lookup_method(name)).collect();
    let built_in = used.iter().map(|name| {
        let known = schema.property(name).map_or("NoName", |property| &property.name);
        Ident::new(known, Span::call_site())
    });
    let excuses: Vec<_> = (0..doubts.len())
        .map(|at| Ident::new(&format!("__excuse{at}"), Span::call_site()))
        .collect();
    let verdicts = doubts.iter().map(|doubt| verdict(doubt, schema));
    let excused = doubts.iter().zip(&excuses).flat_map(|(doubt, excuse)| {
        let held = doubt.names.iter().map(|name| looked_up(name, Span::call_site()));
        held.map(move |name| quote!(let #name = #excuse.excuse(#name);))
    });
    // The trait has a block of its own, or a `script!` inside the story would find two.
    quote! {
        let (#(#held,)*) = {
            trait BuiltIn {
                #(fn #methods(&self) -> __anim::names::Name<__anim::names::#built_in> { __anim::names::Name::IT })*
            }
            impl BuiltIn for __anim::names::Lookup {}
            (#(__anim::names::Lookup.#methods(),)*)
        };
        #(let #excuses = #verdicts;)*
        #(#excused)*
    }
}

/// A trait is the one way to have rustc choose by a type whether to show a message of ours.
fn verdict(Doubt { mistake, names }: &Doubt, schema: &Schema) -> TokenStream {
    let [first, last] = mistake.spans();
    let message = mistake.message().replace('{', "{{").replace('}', "}}");
    let label = match names.as_slice() {
        [name] if schema.property(name).is_none() => "no `properties!` in scope declares this",
        _ => "",
    };
    let mut origins = names.iter().map(|name| {
        let held = looked_up(name, first);
        quote_spanned!(first=> #held.origin())
    });
    let one = origins.next().into_token_stream();
    let any = origins.fold(one, |any, origin| quote!(__anim::names::Origin::or(#any, #origin)));
    let mut arguments = Group::new(Delimiter::Parenthesis, any);
    arguments.set_span(last);
    // rustc blames both the function and its argument, and shows that once if their places are the same.
    let origin = quote_spanned!(first=> ::core::convert::identity #arguments);
    let excuse = quote_spanned!(last=> excuse(#origin));
    quote_spanned! {first=> {
        #[diagnostic::on_unimplemented(message = #message, label = #label)]
        trait OwnProperty: ::core::marker::Sized {
            type Excuse;
            fn excuse(self) -> Self::Excuse { __anim::never() }
        }
        #[diagnostic::do_not_recommend]
        impl OwnProperty for ::core::convert::Infallible { type Excuse = (); }
        #[diagnostic::do_not_recommend]
        impl OwnProperty for __anim::names::Own {
            type Excuse = Self;
            fn excuse(self) -> Self { self }
        }
        OwnProperty::#excuse
    }}
}
