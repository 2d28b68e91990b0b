//! Wraps an expression as the `Expr` that a command holds.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;

use super::access::variable_named;
use super::operator::plain;
use super::value::{Capture, Compiler, covering};
use super::{batch, context};
use crate::ast::{Certain, Expr, ExprKind, NewShape, Setting};
use crate::types::{Coercion, Type};

/// The text that `Debug` shows.
pub fn source(expr: &Expr) -> String {
    if matches!(*expr.kind, ExprKind::Mistake(_)) { String::new() } else { expr.tokens.to_string() }
}

/// A closure over the run's state, after the Rust values that it takes along. Every expression that
/// needs the run is made here, so that it can be part of a [`batch`].
pub fn closure(
    at: Span,
    body: impl FnOnce(&mut Compiler) -> TokenStream,
    wrap: impl FnOnce(TokenStream) -> TokenStream,
) -> TokenStream {
    if let Some(mut compiler) = batch::compiler() {
        let body = body(&mut compiler);
        let (captures, closure) = batch::add(at, compiler, body);
        let built = wrap(closure);
        return quote_spanned!(at=> { #captures #built });
    }
    let mut compiler = Compiler::default();
    let body = body(&mut compiler);
    let captures = compiler
        .captures
        .iter()
        .map(|Capture { name, value, .. }| quote_spanned!(name.span()=> let #name = #value;));
    let cx = context(at);
    let built = wrap(quote_spanned!(at=> move |#cx| #body));
    quote_spanned!(at=> { #(#captures)* #built })
}

/// An `Expr` of whatever type the body has.
pub fn computed(expr: &Expr, body: impl FnOnce(&mut Compiler) -> TokenStream) -> TokenStream {
    described(expr.span(), &source(expr), body)
}

/// The same for what the story does not spell out.
pub fn described(
    at: Span,
    source: &str,
    body: impl FnOnce(&mut Compiler) -> TokenStream,
) -> TokenStream {
    closure(at, body, |closure| quote_spanned!(at=> __anim::Expr::new(#source, #closure)))
}

pub fn typed(expr: &Expr, wanted: &Type) -> TokenStream {
    let (at, source) = (expr.span(), source(expr));
    let rust_type = wanted.rust(at);
    if is_constant(expr) && *wanted != Type::Targets {
        let value = converted(&mut Compiler::default(), expr, wanted);
        return quote_spanned!(at=> __anim::Expr::<#rust_type>::constant(#source, #value));
    }
    if let (Some(name), Certain::Shape, Type::Shape) = (variable_named(expr), expr.certain, wanted)
    {
        return quote_spanned!(at=> __anim::value_of(#source, #name));
    }
    closure(
        at,
        |compiler| converted(compiler, expr, wanted),
        |closure| quote_spanned!(at=> __anim::Expr::<#rust_type>::new(#source, #closure)),
    )
}

pub fn number(expr: &Expr) -> TokenStream {
    typed(expr, &Type::Number)
}

pub fn shape(expr: &Expr) -> TokenStream {
    typed(expr, &Type::Shape)
}

/// A `Shape`, whose settings are evaluated each time that it is added.
pub fn new_shape(shape: &NewShape) -> TokenStream {
    super::value::shape(shape, |setting, name| {
        let Setting { value, .. } = setting;
        let (at, source) = (value.span(), source(value));
        if !is_constant(value) {
            let computed = |closure| quote_spanned!(at=> #name.computed(#source, #closure));
            return closure(at, |compiler| set_to(compiler, setting, name), computed);
        }
        let constant = Compiler::default().stored(value);
        let convert = covering(value, quote_spanned!(at=> __anim::ConvertsTo::into_wanted_type));
        quote_spanned!(at=> #name.constant(#source, #constant, #convert))
    })
}

/// A setting's value, as the type of the property that `name` stands for.
pub fn set_to(compiler: &mut Compiler, setting: &Setting, name: &Ident) -> TokenStream {
    let (Setting { likely, value, .. }, at) = (setting, setting.value.span());
    let to_any_type =
        |tokens, value: &Expr| converted_to(quote_spanned!(value.span()=> _), tokens, value);
    let is_text = *likely == Some(Type::Text) && matches!(*value.kind, ExprKind::Method { .. });
    compiler.wanted = is_text.then(|| Type::Text.rust(at));
    let tokens = match (&*value.kind, likely) {
        (ExprKind::List(items), Some(Type::List(_))) => {
            let items =
                items.iter().map(|item| to_any_type(plain(compiler.kept(item), item), item));
            return quote_spanned!(at=> #name.wanted().list([#(#items),*]));
        }
        (_, Some(likely)) if likely.coercion() == Some(Coercion::FromPathOrBytes) => {
            compiler.value(value)
        }
        _ => plain(compiler.stored(value), value),
    };
    let converted = to_any_type(tokens, value);
    quote_spanned!(at=> #name.wanted().filled(#converted))
}

/// Builds something from the `Expr` of a place and the `Expr` of a value of the place's type.
pub fn with_value_for(
    place: &Expr,
    value: &Expr,
    build: impl FnOnce(TokenStream, TokenStream) -> TokenStream,
) -> TokenStream {
    let (at, source) = (place.span(), source(value));
    let target = computed(place, |compiler| compiler.place(place));
    let value = closure(
        value.span(),
        |compiler| converted_to(quote_spanned!(value.span()=> _), compiler.stored(value), value),
        |closure| quote_spanned!(at=> __anim::value_for(&__place, #source, #closure)),
    );
    let built = build(quote_spanned!(at=> __place), quote_spanned!(at=> __value));
    quote_spanned!(at=> { let __place = #target; let __value = #value; #built })
}

/// Whether it can be evaluated with no run.
pub fn is_constant(expr: &Expr) -> bool {
    match &*expr.kind {
        ExprKind::Text(_) | ExprKind::Bool => true,
        ExprKind::Tuple(items) => items.len() == 2 && items.iter().all(is_constant_number),
        _ => is_constant_number(expr),
    }
}

fn is_constant_number(expr: &Expr) -> bool {
    match &*expr.kind {
        ExprKind::Number { .. } => true,
        ExprKind::Unary(_, inner) | ExprKind::Paren(inner) => is_constant_number(inner),
        _ => false,
    }
}

/// The value as the wanted type.
pub fn converted(compiler: &mut Compiler, expr: &Expr, wanted: &Type) -> TokenStream {
    let at = expr.span();
    let rust_type = wanted.rust(at);
    compiler.wanted = (*wanted == Type::Text && matches!(*expr.kind, ExprKind::Method { .. }))
        .then(|| rust_type.clone());
    let value = match (&*expr.kind, wanted) {
        (ExprKind::List(items), Type::List(item)) => return list_of(compiler, at, items, item),
        (ExprKind::List(items), Type::Targets) => {
            let list = list_of(compiler, at, items, wanted);
            return conversion(rust_type, list, expr);
        }
        _ if wanted.coercion() == Some(Coercion::FromPathOrBytes) => compiler.value(expr),
        (_, Type::Command) if !matches!(*expr.kind, ExprKind::Mistake(_)) => {
            let script = plain(compiler.kept(expr), expr);
            covering(expr, quote_spanned!(at=> (#script).__entering().__played()))
        }
        _ => plain(compiler.kept(expr), expr),
    };
    // Where nothing converts, rustc's plain "expected this, found that" is the clearest message.
    if wanted.is_exact() { value } else { converted_to(rust_type, value, expr) }
}

/// The value as the type that the core's `Wanted` stands for, which becomes the value's own if it is
/// still open.
pub fn fitted(compiler: &mut Compiler, expr: &Expr, wanted: &Ident) -> TokenStream {
    let at = expr.span();
    let value = match &*expr.kind {
        ExprKind::Text(_) => quote_spanned!(at=> #wanted.__text(#expr)),
        _ => plain(compiler.kept(expr), expr),
    };
    offered(value, expr, wanted)
}

/// The same for `value`, which stands for `expr`.
pub fn offered(value: TokenStream, expr: &Expr, wanted: &Ident) -> TokenStream {
    let at = expr.span();
    let considered = quote_spanned!(at=> __anim::offered(#wanted, #value).__considered());
    let converted = converted_to(quote_spanned!(at=> _), covering(expr, considered), expr);
    quote_spanned!(at=> #wanted.filled(#converted))
}

/// A `Script` whose result is wanted.
pub fn played(compiler: &mut Compiler, script: &Expr) -> TokenStream {
    let value = plain(compiler.kept(script), script);
    covering(script, quote_spanned!(script.span()=> __anim::GivesBack::script(#value)))
}

fn list_of(compiler: &mut Compiler, at: Span, items: &[Expr], wanted: &Type) -> TokenStream {
    let (items, item_type) =
        (items.iter().map(|item| converted(compiler, item, wanted)), wanted.rust(at));
    quote_spanned!(at=> ::std::vec::Vec::<#item_type>::from([#(#items),*]))
}

/// `value`, which stands for `expr`, as the type `wanted`, which may be `_`.
pub fn converted_to(wanted: TokenStream, value: TokenStream, expr: &Expr) -> TokenStream {
    let takes_any_type = ["None", "[]"].contains(&expr.tokens.to_string().as_str());
    if takes_any_type { value } else { conversion(wanted, value, expr) }
}

fn conversion(wanted: TokenStream, value: TokenStream, expr: &Expr) -> TokenStream {
    covering(
        expr,
        quote_spanned!(expr.span()=> __anim::ConvertsTo::<#wanted>::into_wanted_type(#value)),
    )
}
