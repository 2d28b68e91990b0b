//! What is assigned, tweened or bound.

use proc_macro2::TokenTree;

use super::{Checker, Known, shape};
use crate::ast::{Expr, ExprKind, Member, Origin};
use crate::mistakes::nearest;
use crate::types::Type;

/// Checks what is to be written to, and gives its type if that is known.
pub fn written(checker: &mut Checker, place: &mut Expr) -> Option<Type> {
    let known = checker.expression(place);
    match &*place.kind {
        ExprKind::Name(name, Origin::Rust) => {
            let declared = checker.scope.iter().map(|declared| declared.name.as_str());
            let message = match nearest(&name.to_string(), declared) {
                Some(meant) => format!("there is no variable `{name}`; did you mean `{meant}`?"),
                None => format!(
                    "`{name}` is not a variable of this animation; declare it first, as in `let {name} = …;`"
                ),
            };
            checker.refuse(place, message);
        }
        ExprKind::Field(base, Member { token: TokenTree::Ident(name), .. }) => {
            if let ExprKind::Name(base, _) = &*base.kind
                && let Some(Known::Shape(kind)) = checker.find(base).map(|declared| declared.known)
            {
                return shape::writable(checker, kind, name).cloned();
            }
        }
        ExprKind::Name(..) | ExprKind::Field(..) | ExprKind::Index(..) | ExprKind::Mistake(_) => {}
        _ => {
            let mend = "this cannot be changed; write a variable, a property such as `ball.x`, or an item such as `list[i]`";
            checker.refuse(place, mend);
        }
    }
    known.as_type()
}

pub fn value_for(checker: &mut Checker, place: &Expr, wanted: Option<Type>, value: &mut Expr) {
    match wanted {
        Some(wanted) => {
            let subject = format!("`{}`", place.tokens.to_string().replace(' ', ""));
            checker.expect(value, &wanted, &subject)
        }
        None => checker.expression(value),
    };
}
