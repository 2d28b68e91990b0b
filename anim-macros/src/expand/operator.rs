//! Operators, whose operands may be Rust's references and number types.

use proc_macro2::{Spacing, Span, TokenStream, TokenTree};
use quote::{quote, quote_spanned};

use super::value::{Compiler, covering, entering, owned};
use crate::ast::{Expr, ExprKind, Origin};

/// Only Rust's closures and methods give references.
pub fn may_be_a_reference(expr: &Expr) -> bool {
    matches!(
        *expr.without_parens().kind,
        ExprKind::Name(_, Origin::Local)
            | ExprKind::Deref(_)
            | ExprKind::Method { .. }
            | ExprKind::Call(..)
    )
}

/// `value`, which stands for `expr`, with a vector, bool, colour or shape taken out of its references.
pub fn plain(value: TokenStream, expr: &Expr) -> TokenStream {
    if !may_be_a_reference(expr) {
        return value;
    }
    covering(expr, quote_spanned!(expr.span()=> (#value).__entering().__plain()))
}

pub fn unary(compiler: &mut Compiler, sign: &TokenTree, operand: &Expr) -> TokenStream {
    let operand = plain(compiler.operand(operand), operand);
    quote!(#sign #operand)
}

pub fn binary(
    compiler: &mut Compiler,
    left: &Expr,
    operator: &TokenStream,
    right: &Expr,
) -> TokenStream {
    let (a, b) = (compiler.operand(left), right_operand(compiler, operator, right));
    let is_a_number = |operand: &Expr| matches!(*operand.kind, ExprKind::Number { .. });
    match operator.to_string().as_str() {
        "+" | "-" | "*" | "/" if !is_a_number(left) && !is_a_number(right) => {
            if !may_be_a_reference(left) && !may_be_a_reference(right) {
                return quote!(#a #operator #b);
            }
            // Both or neither, since the user's own type may have an operator for a reference.
            let (at, (x, y)) = (left.span(), names(left, right));
            quote_spanned!(at=> (match (#a).__beside(#b).__for_arithmetic() { (#x, #y) => #x #operator #y }))
        }
        "*" | "/" | "&&" | "||" => {
            let (a, b) = (plain(a, left), plain(b, right));
            quote!(#a #operator #b)
        }
        "^" => unless_a_power(operator, quote_spanned!(left.span()=> (#a).__beside(#b).__xor())),
        _ => quote!(#a #operator #b),
    }
}

fn right_operand(compiler: &mut Compiler, operator: &TokenStream, right: &Expr) -> TokenStream {
    let at = right.span();
    match &*right.kind {
        ExprKind::Deref(exponent) if is_double_star(operator) => {
            let exponent = compiler.reference(exponent);
            let pointee = quote_spanned!(at=> (#exponent).__entering().__pointee());
            let pointee = unless_a_power(operator, pointee);
            entering(quote_spanned!(at=> #pointee.__copied()), at)
        }
        _ => compiler.operand(right),
    }
}

/// The result of an operator that Rust has, but not for numbers, where it is meant as a power.
fn unless_a_power(operator: &TokenStream, attempt: TokenStream) -> TokenStream {
    let at = operator.clone().into_iter().next().map_or_else(Span::call_site, |sign| sign.span());
    quote_spanned!(at=> (match #attempt { (__result, __operands) => { __anim::Operator::exists(__operands); __result } }))
}

/// Whether this `*` touches the next sign.
fn is_double_star(operator: &TokenStream) -> bool {
    matches!(operator.clone().into_iter().next(), Some(TokenTree::Punct(star)) if star.as_char() == '*' && star.spacing() == Spacing::Joint)
}

/// Compares the two as Rust does if it can, and otherwise as the language's values.
pub fn comparison(
    compiler: &mut Compiler,
    left: &Expr,
    operator: &TokenStream,
    right: &Expr,
) -> TokenStream {
    let (a, b, (x, y)) = (compiler.operand(left), compiler.operand(right), names(left, right));
    let comparable = |name: &TokenStream, at: Span| {
        let value = owned(owned(name.clone(), at), at);
        quote_spanned!(at=> #value.__entering().__comparable())
    };
    let (first, second) =
        (comparable(&x, left.span()), covering(right, comparable(&y, right.span())));
    quote_spanned!(left.span()=> (match (#a).__beside(#b).__for_comparison() { (#x, #y) => #first #operator #second }))
}

fn names(left: &Expr, right: &Expr) -> (TokenStream, TokenStream) {
    (quote_spanned!(left.span()=> __left), quote_spanned!(right.span()=> __right))
}
