//! Keeps the time to compile a long story in step with its length.
//!
//! In an incremental build, rustc hashes all that it has inferred about a function once for each closure
//! in it, so a closure for each expression costs the square of their number. A nested `fn` would be
//! inferred apart, but it can neither use Rust's locals nor take a variable whose type is inferred.
//!
//! So the expressions of a run of statements become the arms of one closure, which follows the code
//! that builds the commands. That code therefore cannot depend on the type of an expression, other than
//! through a trait's bound; an expression can.

use std::cell::{Cell, RefCell};

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::context;
use super::value::{Capture, Compiler};
use super::variable::distinct;
use crate::ast::Form;
use crate::command::Statement;
use crate::mistakes::Position;

/// In statements. Up to here closures cost little, and they are a little quicker to call.
const LONGEST_STORY_WITHOUT: usize = 64;
/// Each batch costs a pass over the whole story, so longer stories get larger ones. But in an
/// unoptimised build a batch takes the stack of all its arms together.
const BATCHES_WANTED: usize = 32;
const SMALLEST_SIZE: usize = 24;
const LARGEST_SIZE: usize = 96;

#[derive(Default)]
struct Batch {
    arms: Vec<TokenStream>,
    captures: Vec<Capture>,
    temporaries: usize,
}

// Commands expand their parts with no context at hand, and need not know of batches.
thread_local! {
    /// The most statements in a batch. It is 0 for a short story.
    static SIZE: Cell<usize> = const { Cell::new(0) };
    /// Only a script is built while a run has shapes for it to capture.
    static IS_A_SCRIPT: Cell<bool> = const { Cell::new(false) };
    static OPEN: RefCell<Option<Batch>> = const { RefCell::new(None) };
}

pub fn begin_story(statements: &[Statement], form: Form) {
    IS_A_SCRIPT.set(matches!(form, Form::Script));
    let length: usize = statements.iter().map(length).sum();
    let size = (length / BATCHES_WANTED).clamp(SMALLEST_SIZE, LARGEST_SIZE);
    SIZE.set(if length > LONGEST_STORY_WITHOUT { size } else { 0 });
    OPEN.take();
}

fn length(statement: &Statement) -> usize {
    1 + statement.children().into_iter().map(length).sum::<usize>()
}

/// The Rust statements that `expand` gives for each, in batches if the story is long.
pub fn each(statements: &[Statement], expand: impl Fn(&Statement) -> TokenStream) -> TokenStream {
    let size = SIZE.get();
    if size == 0 || OPEN.with_borrow(Option::is_some) {
        return statements.iter().map(expand).collect();
    }
    let (mut all, mut rest) = (TokenStream::new(), statements);
    while let [first, others @ ..] = rest {
        let mut total = 0;
        // The closure comes last, where a name that is declared in the batch would hide Rust's.
        let fits = |statement: &&Statement| {
            total += length(statement);
            total <= size && !statement.hides_a_rust_name
        };
        let (batch, after) = rest.split_at(rest.iter().take_while(fits).count());
        if batch.is_empty() {
            all.extend([expand(first)]);
            rest = others;
        } else {
            all.extend([apart(batch, batched(|| batch.iter().map(&expand).collect()))]);
            rest = after;
        }
    }
    all
}

/// The Rust expression that `build` gives, with all its expressions in one batch.
pub fn within_one(build: impl FnOnce() -> TokenStream) -> TokenStream {
    if OPEN.with_borrow(Option::is_some) {
        return build();
    }
    let statements = batched(|| {
        let built = build();
        quote!(let __batched = #built;)
    });
    quote!({ #statements __batched })
}

/// The `bind` that `build` gives. In a script it is in a batch, which knows the shapes that it captures.
pub fn claiming(build: impl FnOnce() -> TokenStream) -> TokenStream {
    if !IS_A_SCRIPT.get() {
        return build();
    }
    within_one(|| {
        let bind = build();
        quote!(__batch.claimed_by(#bind))
    })
}

/// Puts what builds these statements in a function of its own, since borrow checking and debug
/// information take more than twice as long for twice the code.
fn apart(statements: &[Statement], built: TokenStream) -> TokenStream {
    let names = distinct(statements.iter().flat_map(|statement| &statement.declares));
    quote!(let (#(#names,)*) = __anim::apart(|| { #built (#(#names,)*) });)
}

/// The Rust statements of `build`, between those that give their expressions one closure.
fn batched(build: impl FnOnce() -> TokenStream) -> TokenStream {
    OPEN.set(Some(Batch::default()));
    let built = build();
    let Batch { arms, captures, .. } = OPEN.take().unwrap_or_default();
    if arms.is_empty() {
        return built;
    }
    // rustc infers a variable's type from its first use, so the arms go in the order of their places.
    let mut order = Vec::new();
    find_arms(built.clone(), &mut order);
    let names: Vec<_> = order.iter().map(|&number| arm_name(number)).collect();
    let captures = captures.iter().map(|capture| &capture.name);
    let ties = order.iter().map(|_| quote!(__anim::arm()));
    let (arms, cx) = (order.iter().map(|&number| &arms[number]), context(Span::call_site()));
    quote! {
        let (__batch, #(#names,)*) = (<__anim::Batch as ::core::default::Default>::default(), #(#ties,)*);
        #(let #captures;)*
        #built
        __batch.fill(move |#cx, __request| match __request.arm { #(#arms)* _ => {} });
    }
}

fn arm_name(number: usize) -> Ident {
    Ident::new(&format!("__arm{number}"), Span::call_site())
}

fn find_arms(tokens: TokenStream, found: &mut Vec<usize>) {
    for token in tokens {
        match token {
            TokenTree::Group(group) => find_arms(group.stream(), found),
            TokenTree::Ident(word) => {
                let number = word.to_string().strip_prefix("__arm").and_then(|it| it.parse().ok());
                found.extend(number.filter(|number| !found.contains(number)));
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => {}
        }
    }
}

/// One whose names differ from those of the other expressions in the open batch, if there is one.
pub fn compiler() -> Option<Compiler> {
    OPEN.with_borrow(|batch| batch.as_ref().map(|batch| Compiler::after(batch.temporaries)))
}

/// Makes `body` an arm of the open batch. Gives the statements that capture Rust's values for it, and
/// what stands for its closure.
pub fn add(at: Span, compiler: Compiler, body: TokenStream) -> (TokenStream, TokenStream) {
    OPEN.with_borrow_mut(|batch| {
        let batch = batch.get_or_insert_default();
        let (name, number) =
            (arm_name(batch.arms.len()), Literal::usize_unsuffixed(batch.arms.len()));
        let (variables, request) = (distinct(&compiler.variables), quote!(__request));
        let is_apart = compiler.may_return && !compiler.repeats_others;
        let body = if is_apart { quote_spanned!(at=> __anim::apart(|| #body)) } else { body };
        batch.arms.push(quote_spanned!(at=> #number => {
            let (#(#variables,)*) = #name.variables(&#request);
            __anim::Answer { arm: #name, value: #body }.to(#request);
        }));
        batch.temporaries = compiler.temporaries;
        let capture = |capture @ Capture { name, value, is_shared }: &Capture| {
            let value = match compiler.repeats_others.then(|| twin(capture, &batch.captures)) {
                Some(Some(twin)) => quote!(::core::clone::Clone::clone(&#twin)),
                _ => value.clone(),
            };
            if IS_A_SCRIPT.get() && *is_shared {
                quote!(#name = __batch.captured(#value);)
            } else {
                quote_spanned!(name.span()=> #name = #value;)
            }
        };
        let captures = compiler.captures.iter().map(capture).collect();
        batch.captures.extend(compiler.captures);
        let batch = quote!(__batch);
        let closure = quote_spanned!(at=> #batch.expression(#name, #number, (#(#variables,)*)));
        (captures, closure)
    })
}

/// The one capture that was made for the same token. To use it again has rustc look a name up once, so a
/// misspelt one gets one error.
fn twin<'c>(capture: &Capture, earlier: &'c [Capture]) -> Option<&'c Ident> {
    let place = Position::of(capture.name.span());
    let is_twin = |other: &&Capture| {
        Position::of(other.name.span()) == place
            && other.value.to_string() == capture.value.to_string()
    };
    let mut twins = earlier.iter().filter(is_twin);
    twins.next().filter(|_| twins.next().is_none()).map(|twin| &twin.name)
}
