//! How an expression reaches the story's variables: through the run, or where a compiled loop keeps them.

use std::collections::HashMap;

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::stretch::Watched;
use super::variable::{identity, spelling};
use super::{Compiler, context};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keeping {
    /// The run has it, and its name is a `Var`.
    Hosted,
    /// Its name is a reference, which is mutable if the loop changes it.
    Plain,
    /// Its name is a `Shared`.
    Shared,
}

struct Variable {
    name: Ident,
    /// It is declared before the loop.
    is_outer: bool,
    /// It is assigned, lent, or has a method called that may take `&mut self`.
    is_changed: bool,
    keeping: Keeping,
}

#[derive(Clone, Copy)]
struct Mention {
    variable: usize,
    is_change: bool,
}

/// The variables of a compiled loop.
#[derive(Default)]
pub struct Locals {
    variables: Vec<Variable>,
    /// These three hold places in `variables`. The first is for those that the loop declares, in order.
    inner: Vec<usize>,
    outer: HashMap<String, usize>,
    scope: Vec<(String, usize)>,
    declared: usize,
    /// Of the expression that is being compiled.
    mentions: Vec<Mention>,
    pub adds_a_shape: bool,
    pub makes_a_call: bool,
    open_closures: usize,
    pub is_impossible: bool,
    has_kept_closures: bool,
}

impl Locals {
    /// After a first pass over the loop, what the second needs.
    pub fn planned(mut self, watched: &Watched) -> Option<Self> {
        for variable in self.variables.iter_mut().filter(|variable| variable.is_outer) {
            let (name, is_changed) = (variable.name.to_string(), variable.is_changed);
            if watched.bound.contains(&name) || is_changed && watched.copied.contains(&name) {
                variable.keeping = Keeping::Hosted;
            } else if is_changed && watched.read_by_binds.contains(&name) {
                variable.keeping = Keeping::Shared;
            }
        }
        let Self { variables, inner, outer, is_impossible, .. } = self;
        let has_kept_closures = !watched.copied.is_empty();
        (!is_impossible).then(|| Self {
            variables,
            inner,
            outer,
            has_kept_closures,
            ..Self::default()
        })
    }

    pub fn depth(&self) -> usize {
        self.scope.len()
    }

    pub fn leave(&mut self, depth: usize) {
        self.scope.truncate(depth);
    }

    fn add(&mut self, name: &Ident, is_outer: bool) -> usize {
        let (name, keeping) = (name.clone(), Keeping::Plain);
        self.variables.push(Variable { name, is_outer, is_changed: false, keeping });
        self.variables.len() - 1
    }

    fn find(&mut self, name: &Ident) -> usize {
        let key = identity(name);
        let inner = self.scope.iter().rev().find(|(declared, _)| *declared == key);
        inner.map(|found| found.1).or(self.outer.get(&key).copied()).unwrap_or_else(|| {
            let added = self.add(name, true);
            self.outer.insert(key, added);
            added
        })
    }

    fn mention(&mut self, name: &Ident, is_change: bool) -> Keeping {
        let variable = self.find(name);
        self.mentions.push(Mention { variable, is_change });
        self.variables[variable].is_changed |= is_change;
        // A closure that changed a plain variable would be no `Fn`.
        if is_change && self.open_closures > 0 {
            self.share(variable);
        }
        self.variables[variable].keeping
    }

    fn share(&mut self, variable: usize) {
        let keeping = &mut self.variables[variable].keeping;
        if *keeping == Keeping::Plain {
            *keeping = Keeping::Shared;
        }
    }

    /// The borrow checker may refuse an expression that changes a variable and names it again.
    fn end_expression(&mut self) {
        let mentions = std::mem::take(&mut self.mentions);
        for change in mentions.iter().filter(|mention| mention.is_change) {
            if mentions.iter().filter(|other| other.variable == change.variable).count() > 1 {
                self.share(change.variable);
            }
        }
    }
}

impl Compiler {
    fn keeping(&mut self, name: &Ident, is_change: bool) -> Keeping {
        self.locals.as_mut().map_or(Keeping::Hosted, |locals| locals.mention(name, is_change))
    }

    /// The variable's `Var`, unless a compiled loop has its value.
    pub fn hosted(&mut self, name: &Ident) -> Option<Ident> {
        let keeping = self.locals.as_mut().map(|locals| {
            let variable = locals.find(name);
            locals.variables[variable].keeping
        });
        keeping.is_none_or(|keeping| keeping == Keeping::Hosted).then(|| self.variable(name))
    }

    /// Whether a compiled loop has the variable's value, and never changes it.
    pub fn is_fixed(&mut self, name: &Ident) -> bool {
        self.locals.as_mut().is_some_and(|locals| {
            let variable = locals.find(name);
            let Variable { keeping, is_changed, .. } = locals.variables[variable];
            keeping == Keeping::Plain && !is_changed
        })
    }

    /// A pointer to a variable's value.
    pub fn read(&mut self, name: &Ident, at: Span) -> TokenStream {
        match self.keeping(name, false) {
            Keeping::Hosted => {
                let (cx, name) = (context(at), self.variable(name));
                quote_spanned!(at=> __anim::read(#cx, #name))
            }
            Keeping::Plain => quote_spanned!(at=> &*#name),
            Keeping::Shared => quote_spanned!(at=> #name.read()),
        }
    }

    /// A variable as a `Place`, or in a compiled loop as what stands for one.
    pub fn variable_place(&mut self, name: &Ident, at: Span) -> TokenStream {
        match self.keeping(name, true) {
            Keeping::Hosted => {
                let name = self.variable(name);
                quote_spanned!(at=> __anim::Place::variable(#name))
            }
            Keeping::Plain => quote_spanned!(at=> __anim::stretch::at(&mut *#name)),
            Keeping::Shared => quote_spanned!(at=> __anim::stretch::at(#name)),
        }
    }

    /// Calls `function`, which is `via`, `peek`, `assign` or `open`, on a place.
    pub fn on_place(
        &self,
        function: &str,
        place: TokenStream,
        value: Option<TokenStream>,
        at: Span,
    ) -> TokenStream {
        let (cx, value) = (context(at), value.into_iter());
        let (method, function) =
            (format_ident!("__{function}", span = at), Ident::new(function, at));
        match (self.locals.is_some(), function.to_string().as_str()) {
            (true, "via") => quote_spanned!(at=> #place.#method()),
            (true, _) => quote_spanned!(at=> #place.#method(#cx #(, #value)*)),
            (false, "via") => quote_spanned!(at=> __anim::Via(#place)),
            (false, "peek") => quote_spanned!(at=> __anim::peek(#cx, &#place)),
            (false, _) => quote_spanned!(at=> __anim::#function(#cx, #place #(, #value)*)),
        }
    }

    pub fn note(&mut self, note: impl FnOnce(&mut Locals)) {
        if let Some(locals) = &mut self.locals {
            note(locals);
        }
    }

    /// The body of a closure.
    pub fn in_closure(
        &mut self,
        is_kept: bool,
        build: impl FnOnce(&mut Self) -> TokenStream,
    ) -> TokenStream {
        let mentions_before = self.locals.as_ref().map(|locals| locals.mentions.len());
        self.note(|locals| locals.open_closures += 1);
        let body = build(self);
        self.note(|locals| {
            locals.open_closures -= 1;
            // One that borrows nothing may outlive the loop, whose two forms would give it two types.
            let names_a_variable = Some(locals.mentions.len()) > mentions_before;
            locals.is_impossible |=
                is_kept || !names_a_variable && !body.to_string().contains("__cx");
        });
        body
    }

    /// One expression of a command, which borrows nothing once it has its value.
    pub fn expression(&mut self, build: impl FnOnce(&mut Self) -> TokenStream) -> TokenStream {
        (self.wanted, self.is_effect) = (None, false);
        let value = build(self);
        let Some(locals) = &mut self.locals else { return value };
        locals.end_expression();
        let has_added = std::mem::take(&mut locals.adds_a_shape);
        let has_called = std::mem::take(&mut locals.makes_a_call) && locals.has_kept_closures;
        if !has_added && !has_called {
            return value;
        }
        let check = has_called.then(|| quote!(__anim::stretch::check_copies(__cx);));
        let react = has_added.then(|| quote!(__anim::stretch::react(__cx);));
        quote!(({ let __value = #value; #check #react __value }))
    }

    /// The Rust statement for a variable that a compiled loop declares.
    pub fn declare_local(&mut self, name: &Ident, value: TokenStream) -> TokenStream {
        let Some(locals) = &mut self.locals else { return TokenStream::new() };
        if locals.declared == locals.inner.len() {
            let added = locals.add(name, false);
            locals.inner.push(added);
        }
        let (variable, text) = (locals.inner[locals.declared], spelling(name));
        locals.declared += 1;
        locals.scope.push((identity(name), variable));
        match locals.variables[variable].keeping {
            Keeping::Shared => {
                quote!(let #name = #value; let #name = &__anim::stretch::Shared::inner(__cx, #text, #name);)
            }
            _ => quote!(let mut #name = #value; let #name = &mut #name;),
        }
    }

    /// `stretch`, a block that gives a bool, with the variables from before it. It is false if some
    /// cannot be had.
    pub fn around_stretch(&mut self, stretch: TokenStream) -> TokenStream {
        let variables = self.locals.take().map(|locals| locals.variables).unwrap_or_default();
        let is_taken = |it: &&Variable| it.is_outer && it.keeping != Keeping::Hosted;
        let (mut tests, mut takes) = (Vec::new(), Vec::new());
        for Variable { name, is_changed, keeping, .. } in variables.iter().filter(is_taken) {
            let name = self.variable(name);
            tests.push(quote!(__anim::stretch::can_take(__cx, #name, #is_changed)));
            takes.push(match (keeping, is_changed) {
                (Keeping::Shared, _) => quote!(let #name = &__anim::stretch::Shared::outer(__cx, #name);),
                (_, true) => quote!(let mut #name = __anim::stretch::Taken::new(__cx, #name); let #name = #name.value();),
                (_, false) => quote!(let #name = &*__anim::read(__cx, #name);),
            });
        }
        quote!(#(#tests &&)* ({ #(#takes)* #stretch }))
    }
}
