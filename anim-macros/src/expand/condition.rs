use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::value::covering;
use super::variable::spelling;
use super::{context, leaf};
use crate::ast::{Condition, Party, hidden_name};
use crate::command::Expansion;
use crate::types::Type;

/// A condition whose members are not in scope yet, so that `b in b` and its like work.
pub struct Expanded {
    /// Makes the members' variables, under hidden names.
    pub before: TokenStream,
    pub condition: TokenStream,
    /// Brings the members into scope.
    pub members: TokenStream,
}

pub fn expand(condition: &Condition) -> Expanded {
    let mut names = Vec::new();
    let condition = build(condition, &mut names);
    let before = names.iter().map(|name| {
        let (hidden, text) = (hidden(name), spelling(name));
        quote_spanned!(name.span()=> let #hidden = __anim::Var::new(#text);)
    });
    Expanded { before: before.collect(), condition, members: bring_into_scope(&names) }
}

/// A command, built from a condition whose members last to the end of the block.
pub fn naming(condition: &Condition, build: impl FnOnce(TokenStream) -> TokenStream) -> Expansion {
    let Expanded { before, condition, members } = expand(condition);
    Expansion::Naming { before, command: build(condition), after: members }
}

fn hidden(member: &Ident) -> Ident {
    hidden_name(&format!("member_{}", member.to_string().trim_start_matches("r#")), member.span())
}

fn bring_into_scope(names: &[Ident]) -> TokenStream {
    let hidden = names.iter().map(hidden);
    quote!(#(let #names = #hidden;)*)
}

fn build(condition: &Condition, names: &mut Vec<Ident>) -> TokenStream {
    match condition {
        Condition::State(state) => {
            let state = leaf::typed(state, &Type::Bool);
            quote!(__anim::Condition::State(#state))
        }
        Condition::Hits(a, b) => {
            let (a, b) = (party(a, names), party(b, names));
            quote!(__anim::Condition::hits(#a, #b))
        }
        Condition::Button { is_press, button } => {
            let button = leaf::typed(button, &Type::Button);
            if *is_press {
                quote!(__anim::Condition::Pressed(#button))
            } else {
                quote!(__anim::Condition::Released(#button))
            }
        }
        Condition::Clicks(Party { member, targets }) => {
            let at = targets.span();
            let which = Ident::new(if member.is_some() { "members" } else { "whole" }, at);
            let shapes = leaf::computed(targets, |compiler| {
                let (value, cx) = (compiler.kept(targets), context(at));
                covering(targets, quote_spanned!(at=> __anim::Clickable::#which(#value, #cx)))
            });
            let member = member.as_ref().map(|member| named(member, names)).map_or_else(
                || quote!(::core::option::Option::None),
                |member| quote!(::core::option::Option::Some(#member)),
            );
            quote!(__anim::Condition::clicks(#member, #shapes))
        }
        Condition::Types(letter) => {
            let letter = named(letter, names);
            quote!(__anim::Condition::types(#letter))
        }
        Condition::And(event, guard) => {
            let (event, members, guard) =
                (build(event, names), bring_into_scope(names), leaf::typed(guard, &Type::Bool));
            quote!(#event.and({ #members #guard }))
        }
        Condition::Or(first, second) => {
            let (first, second) = (build(first, names), build(second, names));
            quote!(#first.or(#second))
        }
    }
}

fn party(Party { member, targets }: &Party, names: &mut Vec<Ident>) -> TokenStream {
    let targets = leaf::typed(targets, &Type::Targets);
    let Some(member) = member else { return targets };
    let hidden = named(member, names);
    quote!(__anim::Party::member(#hidden, #targets))
}

/// The hidden name of a variable that an event gives a value to. Alternatives may share one.
fn named(member: &Ident, names: &mut Vec<Ident>) -> Ident {
    if !names.contains(member) {
        names.push(member.clone());
    }
    hidden(names.iter().find(|name| *name == member).unwrap_or(member))
}
