use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use super::leaf;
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
        let (hidden, text) = (hidden(name), name.to_string());
        quote_spanned!(name.span()=> let #hidden = __anim::Var::<__anim::types::ShapeRef>::new(#text);)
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
    if !names.contains(member) {
        names.push(member.clone());
    }
    let hidden = hidden(names.iter().find(|name| *name == member).unwrap_or(member));
    quote!(__anim::Party::member(#hidden, #targets))
}
