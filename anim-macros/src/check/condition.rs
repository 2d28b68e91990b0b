//! Splits what follows `on` or `until` into its events, guards and states.

use proc_macro2::Ident;

use super::{Checker, Known, VARIABLE};
use crate::ast::{Condition, Expr, ExprKind};
use crate::vocabulary::{BUTTON, Type};

/// Tells `pressed(Key::J)` out of place from a call to the user's own `pressed`.
pub fn names_a_button(argument: &Expr) -> bool {
    argument
        .tokens
        .clone()
        .into_iter()
        .any(|token| ["Key", "Mouse"].contains(&token.to_string().as_str()))
}

impl Checker<'_> {
    /// Declares the members that it names in the present scope.
    pub(super) fn condition(&mut self, condition: &mut Condition) {
        if let Condition::State(expr) = condition {
            let mut members = Vec::new();
            *condition = self.split(expr.clone(), &mut members);
            members.iter().for_each(|member| self.declare(member, VARIABLE, Known::Shape(None)));
        }
    }

    fn has_event(&self, expr: &Expr) -> bool {
        match &*expr.without_parens().kind {
            ExprKind::Hits(..) => true,
            ExprKind::Binary(left, operator, right) => match operator.to_string().as_str() {
                "||" => self.has_event(left) || self.has_event(right),
                "&&" => self.has_event(left),
                _ => false,
            },
            ExprKind::Call(function, _) => {
                matches!(&*function.kind, ExprKind::Name(name, _) if (name == "pressed" || name == "released") && self.find(name).is_none())
            }
            _ => false,
        }
    }

    fn split(&mut self, mut expr: Expr, members: &mut Vec<Ident>) -> Condition {
        if !self.has_event(&expr) {
            self.expect(&mut expr, Type::Bool, "a condition");
            return Condition::State(expr);
        }
        match *expr.without_parens().kind.clone() {
            ExprKind::Binary(left, operator, right) if operator.to_string() == "||" => {
                Condition::Or(
                    Box::new(self.split(left, members)),
                    Box::new(self.split(right, members)),
                )
            }
            ExprKind::Binary(event, _, mut guard) => {
                let event = self.split(event, members);
                self.scoped(|checker| {
                    members
                        .iter()
                        .for_each(|member| checker.declare(member, VARIABLE, Known::Shape(None)));
                    checker.expect(&mut guard, Type::Bool, "`&&`");
                });
                Condition::And(Box::new(event), guard)
            }
            ExprKind::Hits(mut a, _, mut b) => {
                if let Some(twin) = b.member.take_if(|member| a.member.as_ref() == Some(member)) {
                    self.mistakes.on(
                        &twin,
                        format!("both sides are called `{twin}`; give this one another name"),
                    );
                }
                for party in [&mut a, &mut b] {
                    self.targets(&mut party.targets, "`hits`");
                    members.extend(party.member.clone().filter(|member| !members.contains(member)));
                }
                Condition::Hits(a, b)
            }
            ExprKind::Call(function, mut arguments) if arguments.len() == 1 => {
                let (name, mut button) = (function.tokens.to_string(), arguments.remove(0));
                self.expect(&mut button, BUTTON, &format!("`{name}`"));
                Condition::Button { is_press: name == "pressed", button }
            }
            _ => {
                self.refuse(
                    &mut expr,
                    "this takes one key, as in `pressed(Key::J)`; join several events with `||`",
                );
                Condition::State(expr)
            }
        }
    }
}
