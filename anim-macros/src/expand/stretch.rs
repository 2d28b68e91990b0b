//! A loop that takes no time gets a second form: one Rust expression that runs all of it, with the
//! story's variables in Rust's own. The interpreter runs that in its place, unless it declines.
//!
//! Both forms are arms of one [`batch`], so that they can share a Rust local that is not `Clone`. They
//! spell each expression alike, so that rustc shows an error in it once.

use std::cell::{Cell, RefCell};
use std::collections::HashSet;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::locals::Locals;
use super::{Compiler, batch, leaf};
use crate::ast::Expr;
use crate::command::{Command, Statement};
use crate::mistakes::Position;
use crate::types::Type;

/// The spellings of the variables that something can look at in the middle of a loop.
#[derive(Clone, Default)]
pub struct Watched {
    /// A `bind` gives them, or a part of them, their values.
    pub bound: HashSet<String>,
    pub read_by_binds: HashSet<String>,
    /// By kept closures, which warn once their copy is out of date.
    pub copied: HashSet<String>,
}

// As for a batch, commands need not pass these on.
thread_local! {
    /// `None` if the story has mistakes.
    static WATCHED: RefCell<Option<Watched>> = const { RefCell::new(None) };
    static IS_IN_A_STRETCH: Cell<bool> = const { Cell::new(false) };
}

pub fn begin_story(watched: Option<Watched>) {
    WATCHED.set(watched);
    IS_IN_A_STRETCH.set(false);
}

/// The `Command` that `data` gives for a loop, with its compiled form if it can have one. Only the
/// outermost does, so that no statement is compiled more than twice.
pub fn with_compiled(
    command: &dyn Command,
    at: Span,
    data: impl FnOnce() -> TokenStream,
) -> TokenStream {
    let Some(locals) = plan(command, at) else { return data() };
    batch::within_one(|| {
        IS_IN_A_STRETCH.set(true);
        let data = data();
        IS_IN_A_STRETCH.set(false);
        let compiled = leaf::described(at, "", |compiler| {
            (compiler.locals, compiler.repeats_others) = (Some(locals), true);
            let body = command.compile(at, compiler);
            compiler.around_stretch(quote!({
                let mut __meter = __anim::stretch::Meter::new(__cx);
                #body
                __meter.finish()
            }))
        });
        quote!(__anim::stretch::with_compiled(#data, #compiled))
    })
}

/// Compiles the loop once for nothing, to learn whether it can be, and what it does to its variables.
fn plan(command: &dyn Command, at: Span) -> Option<Locals> {
    if IS_IN_A_STRETCH.get() {
        return None;
    }
    let mut compiler = Compiler { locals: Some(Locals::default()), ..Compiler::default() };
    command.compile(at, &mut compiler)?;
    WATCHED.with_borrow(|watched| compiler.locals?.planned(watched.as_ref()?))
}

/// A Rust block: the statements of `first`, and then those of `statements`.
pub fn block<'s>(
    compiler: &mut Compiler,
    first: impl FnOnce(&mut Compiler) -> TokenStream,
    statements: impl IntoIterator<Item = &'s Statement>,
) -> Option<TokenStream> {
    let outer = compiler.locals.as_ref()?.depth();
    let mut all = first(compiler);
    for each in statements {
        all.extend([each.compile(compiler)?]);
    }
    compiler.locals.as_mut()?.leave(outer);
    Some(quote!({ #all }))
}

pub fn body(compiler: &mut Compiler, body: &Statement) -> Option<TokenStream> {
    block(compiler, |_| TokenStream::new(), [body])
}

/// Counts a command, and makes its line the one that errors name. Each command must count as many as
/// its data holds, or the limit would be reached at another.
pub fn begin(at: Span) -> TokenStream {
    let line = Position::of(at).line;
    quote!(__meter.begin(#line);)
}

/// The same for commands that cannot fail.
pub fn count(at: Span, commands: usize) -> TokenStream {
    let line = Position::of(at).line;
    std::iter::repeat_n(quote!(__meter.count(#line);), commands).collect()
}

/// For a command that evaluates something again, after others.
pub fn go_to(at: Span) -> TokenStream {
    let line = Position::of(at).line;
    quote!(__meter.go_to(#line);)
}

/// Declares each name of a pattern from the tuple of their values that the Rust variable `whole` holds.
pub fn declare_parts(
    compiler: &mut Compiler,
    at: Span,
    names: &[Ident],
    whole: &Ident,
) -> TokenStream {
    let part = |(index, name)| {
        let index = proc_macro2::Literal::usize_unsuffixed(index);
        compiler.declare_local(name, quote_spanned!(at=> { #whole.#index }))
    };
    let (counted, parts) = (count(at, names.len()), names.iter().enumerate().map(part));
    quote!(#counted #(#parts)*)
}

/// The value of an expression, as [`leaf::typed`] would give it.
pub fn typed(compiler: &mut Compiler, expr: &Expr, wanted: &Type) -> TokenStream {
    let value = compiler.expression(|compiler| leaf::converted(compiler, expr, wanted));
    quote_spanned!(expr.span()=> { #value })
}

/// A Rust loop over `items`, which has a method `next_item`. `pass` is a block that may use `item`.
pub fn passes(at: Span, items: TokenStream, item: &Ident, pass: TokenStream) -> TokenStream {
    let begin = begin(at);
    quote!({
        #begin
        let mut __passes = #items;
        while let ::core::option::Option::Some(#item) = __passes.next_item() #pass
    })
}
