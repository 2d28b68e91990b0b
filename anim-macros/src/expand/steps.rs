//! `(0..1).step_by(0.25)`.
//!
//! A range gives Rust's `i64`s, and a program can tell: by `i.pow(2)`, `&i` or a Rust function that takes
//! the iterator. So it gives `f64`s only where `i64`s could not work, or where nothing can tell.

use proc_macro2::{TokenStream, TokenTree};

use super::by_name::{Treatment, treatment};
use crate::ast::{Expr, ExprKind};

struct SteppedRange {
    /// An [`ExprKind::Steps`].
    steps: Expr,
    /// Of the two ends and the step, where each is written as a number.
    literals: Vec<Option<f64>>,
}

fn steps(call: &Expr) -> Option<SteppedRange> {
    let ExprKind::Method { receiver, name, arguments, .. } = &*call.without_parens().kind else {
        return None;
    };
    let (ExprKind::Range { from: Some(from), to, is_inclusive }, [step], true) =
        (&*receiver.without_parens().kind, arguments.as_slice(), name == "step_by")
    else {
        return None;
    };
    let literals = [from, step].into_iter().chain(to).map(magnitude).collect();
    let (from, to, step) = (from.clone(), to.clone(), step.clone());
    let kind = ExprKind::Steps { from, to, is_inclusive: *is_inclusive, step };
    Some(SteppedRange { steps: Expr::new(call, kind), literals })
}

fn magnitude(number: &Expr) -> Option<f64> {
    match &*number.kind {
        ExprKind::Number { value, .. } => Some(*value),
        ExprKind::Paren(inner) | ExprKind::Unary(_, inner) => magnitude(inner),
        _ => None,
    }
}

pub fn is_stepped_range(call: &Expr) -> bool {
    steps(call).is_some()
}

/// What to compile in place of a `step_by` that has a fraction written in it.
pub fn with_a_fraction(call: &Expr) -> Option<Expr> {
    let SteppedRange { steps, literals } = steps(call)?;
    literals.into_iter().flatten().any(|number| number.fract() != 0.0).then_some(steps)
}

/// What to compile in place of an iterator whose items all become the language's values.
pub fn in_numbers(iterator: &Expr) -> Expr {
    let mut iterator = iterator.clone();
    widen(&mut iterator);
    iterator
}

fn widen(iterator: &mut Expr) {
    if let Some(SteppedRange { steps, literals }) = steps(iterator) {
        if literals.contains(&None) {
            *iterator = steps;
        }
        return;
    }
    match &mut *iterator.kind {
        ExprKind::Paren(inner) => widen(inner),
        ExprKind::Method { receiver, name, generics, arguments, .. } if generics.is_empty() => {
            match (name.to_string().as_str(), arguments.as_slice()) {
                ("rev" | "enumerate" | "take" | "skip", _) => widen(receiver),
                ("map" | "filter" | "take_while", [closure]) if only_computes(closure) => {
                    widen(receiver)
                }
                _ => {}
            }
        }
        _ => {}
    }
}

/// Whether a call takes in all the items of its receiver, and gives nothing that shows their type.
pub fn hides_item_type(method: &str, wanted: Option<&TokenStream>) -> bool {
    let wanted = wanted.cloned().map(flattened);
    match method {
        "count" => true,
        "collect" => wanted.is_none_or(|words| !words.contains(&"_".into())),
        "sum" | "product" => wanted.is_none_or(|words| words == ["f64"]),
        _ => false,
    }
}

/// Whether a closure uses its parameters only as the language's numbers.
fn only_computes(closure: &Expr) -> bool {
    let ExprKind::Closure { parameters, body, .. } = &*closure.kind else { return false };
    let is_parameter = |word: &String| parameters.names.iter().any(|name| name == word);
    let words = flattened(body.tokens.clone());
    let is_lent = |index: usize| {
        words[..index]
            .iter()
            .rev()
            .filter(|word| *word != "*")
            .take_while(|word| *word == "&")
            .count()
            == 1
    };
    let is_receiver = |index: usize| match &words[index + 1..] {
        [dot, method, ..] if dot == "." && method != "." => {
            treatment(method) != Some(Treatment::OnACopy)
        }
        _ => false,
    };
    let is_annotated = flattened(parameters.tokens.iter().cloned().collect()).contains(&":".into());
    let has_a_macro = words.windows(2).any(|pair| pair[1] == "!" && is_opaque_macro(&pair[0]));
    !is_annotated
        && !has_a_macro
        && !(0..words.len()).any(|at| is_parameter(&words[at]) && (is_lent(at) || is_receiver(at)))
}

fn is_opaque_macro(word: &str) -> bool {
    word.starts_with(char::is_alphabetic) && !["if", "format", "vec"].contains(&word)
}

fn flattened(tokens: TokenStream) -> Vec<String> {
    let words = |token| match token {
        TokenTree::Group(group) => flattened(group.stream()),
        other => vec![other.to_string()],
    };
    tokens.into_iter().flat_map(words).collect()
}
