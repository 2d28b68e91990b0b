//! Statements as the Rust that builds their `Command`s.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::batch;
use crate::command::{Expansion, Statement};
use crate::mistakes::Position;

/// A `Vec<Command>`.
pub fn list(statements: &[Statement]) -> TokenStream {
    list_of(batch::each(statements, pushed))
}

pub fn list_of(pushes: TokenStream) -> TokenStream {
    quote!({
        let mut __commands = ::std::vec::Vec::<__anim::Command>::new();
        #pushes
        __commands
    })
}

pub fn push(command: TokenStream, at: Span) -> TokenStream {
    let command = located(command, at);
    quote!(__commands.push(#command);)
}

pub fn located(command: TokenStream, at: Span) -> TokenStream {
    let line = Position::of(at).line;
    quote!(__anim::located(#command, ::core::file!(), #line))
}

/// Adds the statement to the list that is being built, and leaves its names in scope.
pub fn pushed(statement: &Statement) -> TokenStream {
    pushes(statement.command.expand(statement.span), statement.span)
}

fn pushes(expansion: Expansion, at: Span) -> TokenStream {
    match expansion {
        Expansion::Command(command) => push(command, at),
        Expansion::Naming { before, command, after } => {
            let push = push(command, at);
            quote!(#before #push #after)
        }
        Expansion::Pushes(pushes) => pushes,
    }
}

/// One `Command`, whose names stay inside it.
pub fn single(statement: &Statement) -> TokenStream {
    let at = statement.span;
    match statement.command.expand(at) {
        Expansion::Command(command) => located(command, at),
        naming @ Expansion::Naming { .. } => {
            let list = list_of(pushes(naming, at));
            quote!((#list).remove(0))
        }
        Expansion::Pushes(pushes) => located(call(at, "block", [list_of(pushes)]), at),
    }
}

/// A call to a function of the core's `Command`.
pub fn call<const N: usize>(at: Span, function: &str, arguments: [TokenStream; N]) -> TokenStream {
    let function = Ident::new(function, at);
    quote_spanned!(at=> __anim::Command::#function(#(#arguments),*))
}
