//! The statements that declare variables: `let`, `if let` and `for`.

use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::{quote, quote_spanned};

use super::statement::{call, declared_shape, list_of, located, push, single};
use super::value::Compiler;
use super::{context, leaf, pattern};
use crate::ast::{Expr, ExprKind, Pace, Pattern, Statement, Test, hidden_name};
use crate::vocabulary::Type;

fn spelling(name: &Ident) -> String {
    let text = name.to_string();
    if text.starts_with("__") { String::new() } else { text.trim_start_matches("r#").to_owned() }
}

fn declare(at: Span, name: &Ident, value: TokenStream) -> TokenStream {
    let (text, first) = (spelling(name), hidden_name("first", at));
    let push = push(call(at, "declare", [quote!(#name), quote!(#first)]), at);
    quote_spanned!(at=> let #first = #value; let #name = __anim::name_for(&#first, #text); #push)
}

/// Declares each name of a pattern from the tuple of their values that `whole` holds.
fn declare_parts(at: Span, pattern: &Pattern, whole: &Ident, unwrap: TokenStream) -> TokenStream {
    let cx = context(at);
    let part = |(index, name): (usize, &Ident)| {
        let (index, text) = (Literal::usize_unsuffixed(index), name.to_string());
        declare(
            at,
            name,
            quote_spanned!(at=> __anim::Expr::new(#text, move |#cx| ::core::clone::Clone::clone(&(*__anim::read(#cx, #whole)) #unwrap.#index))),
        )
    };
    pattern.names.iter().enumerate().map(part).collect()
}

pub fn declaration(
    at: Span,
    pattern: &Pattern,
    annotation: Option<&TokenStream>,
    value: &Expr,
) -> TokenStream {
    let first = |compiler: &mut Compiler| match annotation {
        Some(annotation) => compiler.annotated(value, annotation),
        None => compiler.kept(&with_number_parameters(value)),
    };
    match (pattern.as_name(), &*value.kind) {
        (Some(name), ExprKind::Shape { kind, fields }) if annotation.is_none() => {
            let (text, shape, declared) =
                (spelling(name), declared_shape(kind, fields), hidden_name("declared", at));
            let push = push(call(at, "add_as", [quote!(#name), quote!(#declared)]), at);
            quote_spanned!(at=> let #declared = #shape; let #name = __anim::Var::<__anim::ShapeRef>::new(#text); #push)
        }
        (Some(name), _) if annotation.is_none() && leaf::is_constant(value) => {
            let (source, constant) = (leaf::source(value), first(&mut Compiler::default()));
            declare(at, name, quote_spanned!(at=> __anim::Expr::constant(#source, #constant)))
        }
        (Some(name), _) => declare(at, name, leaf::computed(value, first)),
        (None, _) => {
            let whole = hidden_name("parts", at);
            let parts = leaf::computed(value, |compiler| {
                let (subject, rust, names) =
                    (pattern.subject(first(compiler), at), pattern.rust(), pattern.kept_names(at));
                quote_spanned!(at=> { let #rust = #subject; #names })
            });
            let (whole_declared, parts) = (
                declare(at, &whole, parts),
                declare_parts(at, pattern, &whole, TokenStream::new()),
            );
            quote!(#whole_declared #parts)
        }
    }
}

impl Compiler {
    fn annotated(&mut self, value: &Expr, annotation: &TokenStream) -> TokenStream {
        let at = value.span();
        let last_call = match &*value.kind {
            ExprKind::Method { name, .. } => name.to_string(),
            ExprKind::Call(function, _) => function
                .tokens
                .clone()
                .into_iter()
                .last()
                .map(|name| name.to_string())
                .unwrap_or_default(),
            _ => String::new(),
        };
        self.wanted = matches!(*value.kind, ExprKind::Method { .. }).then(|| annotation.clone());
        let converted = match &*value.kind {
            _ if ["default", "into"].contains(&last_call.as_str()) => self.untouched(value),
            ExprKind::List(items) => {
                let items = items.iter().map(|item| {
                    leaf::converted_to(quote_spanned!(item.span()=> _), self.stored(item), item)
                });
                quote_spanned!(at=> ::core::convert::From::from(__anim::items_of::<#annotation, _>([#(#items),*])))
            }
            _ => leaf::converted_to(annotation.clone(), self.stored(value), value),
        };
        quote_spanned!(at=> { let __typed: #annotation = #converted; __typed })
    }
}

pub fn conditional(
    at: Span,
    test: &Test,
    then: &Statement,
    otherwise: Option<&Statement>,
) -> TokenStream {
    let otherwise = otherwise.map(single).map_or_else(
        || quote!(::core::option::Option::None),
        |command| quote!(::core::option::Option::Some(#command)),
    );
    let Some(pattern) = &test.pattern else {
        return call(
            at,
            "if_else",
            [leaf::typed(&test.value, Type::Bool), single(then), otherwise],
        );
    };
    let (whole, cx) = (hidden_name("parts", at), context(at));
    let matched = leaf::computed(&test.value, |compiler| {
        let subject = pattern.subject(compiler.kept(&test.value), at);
        let (rust, guard, names) =
            (pattern.rust(), compiler.guard(test.guard.as_ref()), pattern.kept_names(at));
        quote_spanned!(at=> match (#subject) { #rust #guard => ::core::option::Option::Some(#names), _ => ::core::option::Option::None })
    });
    let source = leaf::source(&test.value);
    let has_matched = quote_spanned!(at=> __anim::Expr::new(#source, move |#cx| __anim::read(#cx, #whole).is_some()));
    let then = with_parts(
        at,
        declare_parts(at, pattern, &whole, quote_spanned!(at=> .as_ref().unwrap())),
        then,
    );
    let (declared, choice) = (
        declare(at, &whole, matched),
        push(call(at, "if_else", [has_matched, then, otherwise]), at),
    );
    call(at, "block", [list_of(quote!(#declared #choice))])
}

fn with_parts(at: Span, parts: TokenStream, body: &Statement) -> TokenStream {
    let body = single(body);
    located(call(at, "block", [list_of(quote!(#parts __commands.push(#body);))]), at)
}

pub fn for_loop(
    at: Span,
    pace: &Pace,
    pattern: &Pattern,
    items: &Expr,
    body: &Statement,
) -> TokenStream {
    let name = pattern.as_name().cloned().unwrap_or_else(|| hidden_name("parts", at));
    let (text, head) = (spelling(&name), hidden_name("items", at));
    let each = match &*items.without_parens().kind {
        ExprKind::Range { from: Some(from), to, is_inclusive } => {
            let end = match to {
                Some(to) => leaf::typed(to, Type::Number),
                None => quote!(::core::primitive::f64::INFINITY),
            };
            let (from, each) = (
                leaf::typed(from, Type::Number),
                Ident::new(if *is_inclusive { "number_through" } else { "number" }, at),
            );
            quote_spanned!(at=> let #head = (#from, #end); let #name = __anim::Var::<::core::primitive::f64>::new(#text); let #head = __anim::Each::#each(#name, #head.0, #head.1);)
        }
        _ => {
            let list = leaf::computed(items, |compiler| compiler.items(pattern, items));
            quote_spanned!(at=> let #head = #list; let #name = __anim::name_for_item(&#head, #text); let #head = __anim::Each::item(#name, #head);)
        }
    };
    let pace = match pace {
        Pace::InTurn => quote!(__anim::Pace::InTurn),
        Pace::Together => quote!(__anim::Pace::Together),
        Pace::Stagger(gap) => {
            let gap = leaf::typed(gap, Type::Number);
            quote!(__anim::Pace::Stagger(#gap))
        }
    };
    let has_parts = pattern.as_name().is_none() && !pattern.names.is_empty();
    let body = if has_parts {
        with_parts(at, declare_parts(at, pattern, &name, TokenStream::new()), body)
    } else {
        single(body)
    };
    let command = call(at, "for_each", [quote!(#head), quote!(__pace), body]);
    quote!({ let __pace = #pace; #each #command })
}

impl Compiler {
    /// The list of a `for`: each item, or the tuple of the names that the pattern takes from it.
    fn items(&mut self, pattern: &Pattern, items: &Expr) -> TokenStream {
        let at = items.span();
        let (cx, item) = (context(at), hidden_name("item", at));
        let taken = if pattern.as_name().is_some() {
            pattern::kept(quote!(#item), at)
        } else {
            let is_by_reference =
                pattern.tokens.first().is_some_and(|first| first.to_string() == "&");
            let subject = if is_by_reference {
                quote!(#item)
            } else {
                pattern.subject(super::value::owned(quote!(#item), at), at)
            };
            let (rust, names) = (&pattern.tokens, pattern.kept_names(at));
            quote_spanned!(at=> { let #(#rust)* = #subject; #names })
        };
        let collect = |source| quote_spanned!(at=> __anim::collect(::core::iter::IntoIterator::into_iter((#source).__entering().__items(#cx)).map(|#item| #taken)));
        match &*items.kind {
            ExprKind::Name(_, crate::ast::Origin::Rust)
            | ExprKind::Path
            | ExprKind::Field(..)
            | ExprKind::Index(..)
            | ExprKind::Call(..)
            | ExprKind::Method { .. } => self.chain(items, collect),
            _ => collect(self.value(items)),
        }
    }
}

/// Nothing tells rustc the types of a closure that is only being named, so plain parameters are numbers.
fn with_number_parameters(value: &Expr) -> Expr {
    let mut value = value.clone();
    if let ExprKind::Closure { parameters, .. } = &mut *value.kind
        && parameters.tokens.len() + 1 == 2 * parameters.names.len()
    {
        let names = &parameters.names;
        parameters.tokens = quote!(#(#names: ::core::primitive::f64),*).into_iter().collect();
    }
    value
}
