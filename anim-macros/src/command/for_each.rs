//! `for`, `together for` and `stagger … for`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::{Body, Boxed, Command, Expansion, Nesting, Statement, Syntax, Timing};
use crate::ast::{Certain, Expr, ExprKind, Origin, Pattern, hidden_name};
use crate::check::{Checker, Known};
use crate::expand::statement::single;
use crate::expand::{Compiler, call, context, leaf, owned, pattern, steps, stretch, variable};
use crate::parse::{self, Cursor, Parsed, clause};
use crate::types::Type;

pub const SYNTAX: &[Syntax] = &[
    Syntax::Keyword("for", |cursor| parse(cursor, Pace::InTurn)),
    Syntax::Keyword("stagger", stagger),
];

struct ForEach {
    pace: Pace,
    pattern: Pattern,
    items: Expr,
    body: Statement,
}

pub enum Pace {
    InTurn,
    Together,
    Stagger(Expr),
}

fn stagger(cursor: &mut Cursor) -> Parsed<Boxed> {
    let gap = clause::duration(cursor)?;
    cursor.expect_word("for", "stagger 50ms for dot in dots { … }")?;
    parse(cursor, Pace::Stagger(gap))
}

/// What follows the `for`.
pub fn parse(cursor: &mut Cursor, pace: Pace) -> Parsed<Boxed> {
    let example = "for i in 0..5 { … }";
    if !(1..8).any(|ahead| cursor.is_word_at(ahead, "in")) {
        return Err(cursor.expected(format_args!("a name and `in`, as in `{example}`")));
    }
    let pattern = parse::pattern(cursor, &["in"])?;
    cursor.expect_word("in", example)?;
    let items = clause::head(cursor, "a range, a list or a group")?;
    Ok(Box::new(ForEach { pace, pattern, items, body: clause::block(cursor)? }))
}

impl Command for ForEach {
    fn check(&mut self, checker: &mut Checker) {
        checker.scoped(|checker| {
            if let Pace::Stagger(gap) = &mut self.pace {
                checker.duration(gap, "`stagger`");
            }
            let item = check_items(checker, &mut self.items);
            match self.pattern.as_name() {
                Some(name) => checker.declare(name, Origin::VARIABLE, item),
                None => checker.declare_all(&self.pattern.names, Origin::VARIABLE),
            }
            checker.statement(&mut self.body);
        });
    }

    fn timing(&self) -> Timing {
        if matches!(self.pace, Pace::Stagger(_)) { Timing::TakesTime } else { Timing::Instant }
    }

    fn first_value(&mut self) -> Option<&mut Expr> {
        Some(&mut self.items)
    }

    fn expand(&self, at: Span) -> Expansion {
        Expansion::Command(stretch::with_compiled(self, at, || self.data(at)))
    }

    fn compile(&self, at: Span, compiler: &mut Compiler) -> Option<TokenStream> {
        let Self { pace: Pace::InTurn, pattern, body, .. } = self else { return None };
        let (passes, taken) = self.passes(compiler);
        let whole = hidden_name("parts", at);
        let declare = |compiler: &mut Compiler| match pattern.as_name() {
            Some(name) => compiler.declare_local(name, taken),
            None if pattern.names.is_empty() => TokenStream::new(),
            None => {
                let block = stretch::count(at, 1);
                let parts = stretch::declare_parts(compiler, at, &pattern.names, &whole);
                quote!(let #whole = #taken; #block #parts)
            }
        };
        let pass = stretch::block(compiler, declare, [body])?;
        Some(stretch::passes(at, passes, &self.item(), pass))
    }

    fn body(&self) -> Option<Body<'_>> {
        let is_in_turn = matches!(self.pace, Pace::InTurn);
        let nesting = if is_in_turn { Nesting::Loop } else { Nesting::ParallelLoop };
        Some(Body::new(nesting, [&self.body]))
    }
}

/// Gives the type of each item.
fn check_items<'s>(checker: &mut Checker<'s>, items: &mut Expr) -> Known<'s> {
    let takes = "`for` takes a range, a list or a group";
    match checker.expression(items) {
        _ if matches!(*items.without_parens().kind, ExprKind::Range { .. }) => {
            return Known::Number;
        }
        Known::Shape(_) => return Known::Shape(None),
        Known::Nothing | Known::List => {}
        Known::Number => {
            checker.refuse(items, format!("{takes}; to count, write `0..{}`", items.tokens))
        }
        other => checker.refuse(items, format!("{takes}, but this is {}", other.describe())),
    }
    Known::Nothing
}

impl ForEach {
    fn data(&self, at: Span) -> TokenStream {
        let Self { pace, pattern, body, .. } = self;
        let name = pattern.as_name().cloned().unwrap_or_else(|| hidden_name("parts", at));
        let head = hidden_name("items", at);
        let each = self.each(at, &name, &head);
        let pace = match pace {
            Pace::InTurn => quote!(__anim::Pace::InTurn),
            Pace::Together => quote!(__anim::Pace::Together),
            Pace::Stagger(gap) => {
                let gap = leaf::number(gap);
                quote!(__anim::Pace::Stagger(#gap))
            }
        };
        let body = if pattern.as_name().is_none() && !pattern.names.is_empty() {
            let parts = variable::declare_parts(at, pattern, &name, TokenStream::new());
            variable::with_parts(at, parts, body)
        } else {
            single(body)
        };
        let command = call(at, "for_each", [quote!(#head), quote!(__pace), body]);
        quote!({ let __pace = #pace; #each #command })
    }

    /// Declares `name`, the loop's variable, and `head`, its `Each`.
    fn each(&self, at: Span, name: &Ident, head: &Ident) -> TokenStream {
        let text = variable::spelling(name);
        let ExprKind::Range { from: Some(from), to, is_inclusive } =
            &*self.items.without_parens().kind
        else {
            let list = leaf::computed(&self.items, |compiler| self.list(compiler));
            let shown = variable::shown(name);
            return quote_spanned!(at=> let #head = #list; let #name = __anim::name_for_item(&#head, #text); #shown let #head = __anim::Each::item(#name, #head););
        };
        let from = leaf::number(from);
        let end =
            to.as_ref().map_or_else(|| quote!(::core::primitive::f64::INFINITY), leaf::number);
        let each = Ident::new(if *is_inclusive { "number_through" } else { "number" }, at);
        quote_spanned!(at=> let #head = (#from, #end); let #name = __anim::Var::<::core::primitive::f64>::new(#text); let #head = __anim::Each::#each(#name, #head.0, #head.1);)
    }

    fn item(&self) -> Ident {
        hidden_name("item", self.items.span())
    }

    /// The [`item`](Self::item) as a variable's value, or the tuple of the names that the pattern takes from it.
    fn taken(&self) -> TokenStream {
        let (pattern, item, at) = (&self.pattern, self.item(), self.items.span());
        if pattern.as_name().is_some() {
            pattern::kept(quote!(#item), at)
        } else {
            let is_by_reference =
                pattern.tokens.first().is_some_and(|first| first.to_string() == "&");
            let subject = if is_by_reference {
                quote!(#item)
            } else {
                pattern.subject(owned(quote!(#item), at), at)
            };
            let (rust, names) = (&pattern.tokens, pattern.kept_names(at));
            quote_spanned!(at=> { let #(#rust)* = #subject; #names })
        }
    }

    /// For a compiled loop: what it goes over, and what each item is to be made into.
    fn passes(&self, compiler: &mut Compiler) -> (TokenStream, TokenStream) {
        let (items, item, at) = (self.items.without_parens(), self.item(), self.items.span());
        if let ExprKind::Range { from: Some(from), to, is_inclusive } = &*items.kind {
            let mut end = |end: &Expr| stretch::typed(compiler, end, &Type::Number);
            let (from, to) = (end(from), to.as_ref().map(end));
            let to = to.unwrap_or_else(|| quote!(::core::primitive::f64::INFINITY));
            let how = if *is_inclusive { quote!(through) } else { quote!(below) };
            return (quote!(__anim::stretch::Numbers::#how(#from, #to)), quote!(#item));
        }
        // What is stored borrows nothing and is not worked out on the way, so it needs no collecting.
        let is_stored = matches!(*items.root().kind, ExprKind::Name(..));
        let passes = compiler.expression(|compiler| {
            let cx = context(at);
            let passes = |list| quote_spanned!(at=> (#list).__entering().__passes());
            let items_of =
                |source| passes(quote_spanned!(at=> (#source).__entering().__items(#cx)));
            match &*items.kind {
                _ if !is_stored => passes(self.list(compiler)),
                ExprKind::Name(list, Origin::Variable { .. }) if compiler.is_fixed(list) => {
                    let list = compiler.read(list, at);
                    items_of(quote_spanned!(at=> (#list).__of().__listed()))
                }
                ExprKind::Name(_, Origin::Variable { .. }) => items_of(compiler.value(items)),
                _ => compiler.chain(items, items_of),
            }
        });
        let needs_nothing = items.certain == Certain::Shape && self.pattern.as_name().is_some();
        (passes, if is_stored && !needs_nothing { self.taken() } else { quote!(#item) })
    }

    /// A `Vec` of what is [`taken`](Self::taken) from each item.
    fn list(&self, compiler: &mut Compiler) -> TokenStream {
        let (items, at) = (&steps::in_numbers(&self.items), self.items.span());
        let (cx, item, taken) = (context(at), self.item(), self.taken());
        let collect = |source| quote_spanned!(at=> __anim::collect(::core::iter::IntoIterator::into_iter((#source).__entering().__items(#cx)).map(|#item| #taken)));
        match &*items.kind {
            ExprKind::Name(_, Origin::Rust)
            | ExprKind::Path
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Call(..)
            | ExprKind::Method { .. } => compiler.chain(items, collect),
            _ => collect(compiler.value(items)),
        }
    }
}
