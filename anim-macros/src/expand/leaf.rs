//! Wraps an expression as the `Expr` that a command holds.

use proc_macro2::{Span, TokenStream};
use quote::{quote, quote_spanned};

use super::context;
use super::value::{Capture, Compiler};
use crate::ast::{Expr, ExprKind};
use crate::vocabulary::Type;

/// The text that `Debug` shows.
pub fn source(expr: &Expr) -> String {
    if matches!(*expr.kind, ExprKind::Mistake(_)) { String::new() } else { expr.tokens.to_string() }
}

/// A closure over the run's state, after the Rust values that it takes along.
pub fn closure(
    at: Span,
    body: impl FnOnce(&mut Compiler) -> TokenStream,
    wrap: impl FnOnce(TokenStream) -> TokenStream,
) -> TokenStream {
    let mut compiler = Compiler::default();
    let body = body(&mut compiler);
    let captures = compiler
        .captures
        .iter()
        .map(|Capture { name, value }| quote_spanned!(name.span()=> let #name = #value;));
    let cx = context(at);
    let built = wrap(quote_spanned!(at=> move |#cx| #body));
    quote_spanned!(at=> { #(#captures)* #built })
}

/// An `Expr` of whatever type the body has.
pub fn computed(expr: &Expr, body: impl FnOnce(&mut Compiler) -> TokenStream) -> TokenStream {
    let (at, source) = (expr.span(), source(expr));
    closure(at, body, |closure| quote_spanned!(at=> __anim::Expr::new(#source, #closure)))
}

pub fn typed(expr: &Expr, wanted: Type) -> TokenStream {
    let (at, source) = (expr.span(), source(expr));
    let rust_type = rust_type(wanted, at);
    if is_constant(expr) && wanted != Type::Targets {
        let value = Compiler::default().converted(expr, wanted);
        return quote_spanned!(at=> __anim::Expr::<#rust_type>::constant(#source, #value));
    }
    closure(
        at,
        |compiler| compiler.converted(expr, wanted),
        |closure| quote_spanned!(at=> __anim::Expr::<#rust_type>::new(#source, #closure)),
    )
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

pub fn rust_type(wanted: Type, at: Span) -> TokenStream {
    match wanted {
        Type::Number => quote_spanned!(at=> ::core::primitive::f64),
        Type::Bool => quote_spanned!(at=> ::core::primitive::bool),
        Type::Text => quote_spanned!(at=> ::std::string::String),
        Type::Vector => quote_spanned!(at=> __anim::Vec2),
        Type::Color => quote_spanned!(at=> __anim::Color),
        Type::Paint => quote_spanned!(at=> __anim::Paint),
        Type::Shape => quote_spanned!(at=> __anim::ShapeRef),
        Type::Targets => quote_spanned!(at=> __anim::Targets),
        Type::Parent => quote_spanned!(at=> ::core::option::Option<__anim::ShapeRef>),
        Type::Lengths => quote_spanned!(at=> ::std::vec::Vec<::core::primitive::f64>),
        Type::Points => quote_spanned!(at=> ::std::vec::Vec<__anim::Vec2>),
        Type::Colors => quote_spanned!(at=> ::std::vec::Vec<__anim::Color>),
        Type::Named(name, _) => {
            let name = proc_macro2::Ident::new(name, at);
            quote_spanned!(at=> __anim::#name)
        }
    }
}

impl Compiler {
    /// The value as the wanted type.
    pub fn converted(&mut self, expr: &Expr, wanted: Type) -> TokenStream {
        let at = expr.span();
        let rust_type = rust_type(wanted, at);
        let item_type = match wanted {
            Type::Targets => Some(Type::Targets),
            Type::Points => Some(Type::Vector),
            Type::Colors => Some(Type::Color),
            Type::Lengths => Some(Type::Number),
            _ => None,
        };
        self.wanted = (wanted == Type::Text && matches!(*expr.kind, ExprKind::Method { .. }))
            .then(|| rust_type.clone());
        let value = match (&*expr.kind, item_type) {
            (ExprKind::List(items), Some(item_type)) => {
                let (items, item_type) = (
                    items.iter().map(|item| self.converted(item, item_type)).collect::<Vec<_>>(),
                    self::rust_type(item_type, at),
                );
                quote_spanned!(at=> ::std::vec::Vec::<#item_type>::from([#(#items),*]))
            }
            _ if matches!(wanted, Type::Named("Font" | "ImageSource", _)) => self.value(expr),
            _ => self.kept(expr),
        };
        // Where nothing converts, rustc's plain "expected this, found that" is the clearest message.
        if matches!(
            wanted,
            Type::Number
                | Type::Bool
                | Type::Vector
                | Type::Shape
                | Type::Named("Ease" | "Command" | "Anchor" | "Align" | "Cells", _)
        ) {
            return value;
        }
        let is_made_of_items = item_type.is_some()
            && wanted != Type::Targets
            && matches!(*expr.kind, ExprKind::List(_));
        if is_made_of_items { value } else { converted_to(quote!(#rust_type), value, expr) }
    }
}

/// `value`, which stands for `expr`, as the type `wanted`, which may be `_`.
pub fn converted_to(wanted: TokenStream, value: TokenStream, expr: &Expr) -> TokenStream {
    // These take whatever type is wanted.
    if wanted.to_string() != "__anim :: Targets"
        && ["None", "[]"].contains(&expr.tokens.to_string().as_str())
    {
        return value;
    }
    super::value::covering(
        expr,
        quote_spanned!(expr.span()=> __anim::ConvertsTo::<#wanted>::__converted(#value)),
    )
}
