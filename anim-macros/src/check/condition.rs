//! Splits what follows `on` or `until` into its events, guards and states.

use proc_macro2::Ident;

use super::{Checker, Known};
use crate::ast::{Condition, Expr, ExprKind, Origin, hidden_name};
use crate::types::Type;

/// Tells `pressed(Key::J)` out of place from a call to the user's own `pressed`.
pub fn names_a_button(argument: &Expr) -> bool {
    argument
        .tokens
        .clone()
        .into_iter()
        .any(|token| ["Key", "Mouse"].contains(&token.to_string().as_str()))
}

/// Declares the members that it names in the present scope.
pub fn condition(checker: &mut Checker, condition: &mut Condition) {
    if let Condition::State(expr) = condition {
        let mut members = Vec::new();
        *condition = split(checker, expr.clone(), &mut members);
        declare(checker, &members);
    }
}

/// A variable that an event gives a value to.
struct Named {
    name: Ident,
    known: Known<'static>,
}

fn declare(checker: &mut Checker, all: &[Named]) {
    all.iter().for_each(|Named { name, known }| checker.declare(name, Origin::VARIABLE, *known));
}

fn note(all: &mut Vec<Named>, name: Option<&Ident>, known: Known<'static>) {
    let new = name.filter(|name| all.iter().all(|named| named.name != **name));
    all.extend(new.map(|name| Named { name: name.clone(), known }));
}

fn has_event(checker: &Checker, expr: &Expr) -> bool {
    match &*expr.without_parens().kind {
        ExprKind::Hits(..) | ExprKind::Clicks(..) | ExprKind::Types(..) => true,
        ExprKind::Binary(left, operator, right) => match operator.to_string().as_str() {
            "||" => has_event(checker, left) || has_event(checker, right),
            "&&" => has_event(checker, left),
            _ => false,
        },
        ExprKind::Call(function, _) => {
            matches!(&*function.kind, ExprKind::Name(name, _) if (name == "pressed" || name == "released") && checker.find(name).is_none())
        }
        _ => false,
    }
}

fn split(checker: &mut Checker, mut expr: Expr, members: &mut Vec<Named>) -> Condition {
    if !has_event(checker, &expr) {
        checker.expect(&mut expr, &Type::Bool, "a condition");
        return Condition::State(expr);
    }
    match *expr.without_parens().kind.clone() {
        ExprKind::Binary(left, operator, right) if operator.to_string() == "||" => Condition::Or(
            Box::new(split(checker, left, members)),
            Box::new(split(checker, right, members)),
        ),
        ExprKind::Binary(event, _, mut guard) => {
            let event = split(checker, event, members);
            checker.scoped(|checker| {
                declare(checker, members);
                checker.expect(&mut guard, &Type::Bool, "`&&`");
            });
            Condition::And(Box::new(event), guard)
        }
        ExprKind::Hits(mut a, _, mut b) => {
            if let Some(repeated) = b.member.take_if(|member| a.member.as_ref() == Some(member)) {
                checker.mistakes.on(
                    &repeated,
                    format!("both sides are called `{repeated}`; give this one another name"),
                );
            }
            for party in [&mut a, &mut b] {
                checker.targets(&mut party.targets, "`hits`");
                note(members, party.member.as_ref(), Known::Shape(None));
            }
            Condition::Hits(a, b)
        }
        ExprKind::Clicks(_, mut party) => {
            checker.expression(&mut party.targets);
            note(members, party.member.as_ref(), Known::Shape(None));
            Condition::Clicks(party)
        }
        ExprKind::Types(_, letter) => {
            let letter = if letter == "_" { hidden_name("typed", letter.span()) } else { letter };
            note(members, Some(&letter), Known::Nothing);
            Condition::Types(letter)
        }
        ExprKind::Call(function, mut arguments) if arguments.len() == 1 => {
            let (name, mut button) = (function.tokens.to_string(), arguments.remove(0));
            checker.expect(&mut button, &Type::Button, &format!("`{name}`"));
            Condition::Button { is_press: name == "pressed", button }
        }
        _ => {
            checker.refuse(
                &mut expr,
                "this takes one key, as in `pressed(Key::J)`; join several events with `||`",
            );
            Condition::State(expr)
        }
    }
}
