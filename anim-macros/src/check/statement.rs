use proc_macro2::TokenTree;

use super::{Checker, Known, VARIABLE};
use crate::ast::{Expr, ExprKind, Goal, Origin, Pace, Statement, StatementKind, Timing};
use crate::mistakes::nearest;
use crate::vocabulary::{COMMAND, EASE, Property, Type};

impl Checker<'_> {
    pub(super) fn block(&mut self, statements: &mut [Statement]) {
        self.scoped(|checker| {
            statements.iter_mut().for_each(|statement| checker.statement(statement))
        });
    }

    fn inner(&mut self, statement: &mut Statement) {
        self.scoped(|checker| checker.statement(statement));
    }

    fn statement(&mut self, statement: &mut Statement) {
        match &mut statement.kind {
            StatementKind::Let { pattern, annotation, value } => {
                let known = self.expression(value);
                match pattern.as_name().filter(|_| annotation.is_none()) {
                    Some(name) => self.declare(
                        name,
                        Origin::Variable { is_untyped: is_untyped(value) },
                        known,
                    ),
                    None => pattern
                        .as_name()
                        .into_iter()
                        .chain(&pattern.names)
                        .for_each(|name| self.declare(name, VARIABLE, Known::Nothing)),
                }
            }
            StatementKind::Assign { place, operator, value } => {
                let wanted = self.place(place);
                self.value_for(place, wanted.filter(|_| operator.is_none()), value);
            }
            StatementKind::Effect(effect) => drop(self.expression(effect)),
            StatementKind::Add(shape) => match &*shape.kind {
                ExprKind::Struct { path, .. } => {
                    let kind = path.clone().into_iter().find_map(|token| {
                        if let TokenTree::Ident(kind) = token { Some(kind) } else { None }
                    });
                    kind.into_iter()
                        .for_each(|kind| *shape.kind = ExprKind::Mistake(self.unknown_kind(&kind)));
                }
                _ => self.shapes([shape], "`add`"),
            },
            StatementKind::Remove(shape) => self.shapes([shape], "`remove`"),
            StatementKind::Move(shape) => self.shapes([shape], "`move`"),
            StatementKind::Bounce(a, b) => self.shapes([a].into_iter().chain(b), "`bounce`"),
            StatementKind::Jump { shape, vector, .. } => {
                self.shapes([shape], "`jump`");
                self.expect(vector, Type::Vector, "`jump`");
            }
            StatementKind::Bind { property, value } => self.bind(property, value),
            StatementKind::Tween { goals, timing } => {
                goals.iter_mut().for_each(|goal| self.goal(goal));
                self.timing(timing);
            }
            StatementKind::Morph { from, into, timing } => {
                self.shapes([from, into], "`morph`");
                self.timing(timing);
            }
            StatementKind::Wait(seconds) => self.duration(seconds, "`wait`"),
            StatementKind::WaitUntil(condition) => self.condition(condition),
            StatementKind::Play(script) => drop(self.expect(script, COMMAND, "`play`")),
            _ => self.compound(&mut statement.kind),
        }
    }

    fn compound(&mut self, kind: &mut StatementKind) {
        match kind {
            StatementKind::Block(statements) => self.block(statements),
            StatementKind::Together(arms) | StatementKind::Race(arms) => self.scoped(|checker| {
                for arm in arms {
                    if matches!(arm.kind, StatementKind::Let { .. }) {
                        checker.statement(arm)
                    } else {
                        checker.inner(arm)
                    }
                }
            }),
            StatementKind::If { test, then, otherwise } => {
                self.scoped(|checker| {
                    match &test.pattern {
                        Some(pattern) => {
                            checker.expression(&mut test.value);
                            checker.scoped(|checker| {
                                checker.declare_all(&pattern.names, Origin::Local);
                                test.guard
                                    .iter_mut()
                                    .for_each(|guard| _ = checker.expression(guard));
                            });
                            checker.declare_all(&pattern.names, VARIABLE);
                        }
                        None => drop(checker.expect(&mut test.value, Type::Bool, "`if`")),
                    }
                    checker.inner(then);
                });
                otherwise.iter_mut().for_each(|otherwise| self.inner(otherwise));
            }
            StatementKind::While(test, body) => {
                self.expect(test, Type::Bool, "`while`");
                self.inner(body);
            }
            StatementKind::For { pace, pattern, items, body } => self.scoped(|checker| {
                if let Pace::Stagger(gap) = pace {
                    checker.duration(gap, "`stagger`");
                }
                let item = checker.items(items);
                match pattern.as_name() {
                    Some(name) => checker.declare(name, VARIABLE, item),
                    None => checker.declare_all(&pattern.names, VARIABLE),
                }
                checker.inner(body);
            }),
            StatementKind::Repeat(times, body) => {
                times.iter_mut().for_each(|times| match *times.kind {
                    ExprKind::Number { has_unit: true, .. } => self.refuse(
                        times,
                        "`repeat` takes a count; for a time, write `repeat { … } for 2s;`",
                    ),
                    _ => drop(self.expect(times, Type::Number, "`repeat`")),
                });
                self.inner(body);
            }
            StatementKind::Until(body, condition) => {
                self.inner(body);
                self.condition(condition);
            }
            StatementKind::During(body, seconds) => {
                self.inner(body);
                self.duration(seconds, "`for`");
            }
            StatementKind::Meanwhile(body) => self.inner(body),
            StatementKind::On(condition, body) => self.scoped(|checker| {
                checker.condition(condition);
                checker.inner(body);
            }),
            StatementKind::Every(period, body) => {
                period.iter_mut().for_each(|period| self.duration(period, "`every`"));
                self.inner(body);
            }
            _ => {}
        }
    }

    fn shapes<'e>(&mut self, shapes: impl IntoIterator<Item = &'e mut Expr>, subject: &str) {
        shapes.into_iter().for_each(|shape| _ = self.expect(shape, Type::Shape, subject));
    }

    fn timing(&mut self, timing: &mut Timing) {
        self.duration(&mut timing.seconds, "`over`");
        timing.ease.iter_mut().for_each(|ease| _ = self.expect(ease, EASE, "`ease`"));
    }

    /// The type of each item of a `for`.
    fn items(&mut self, items: &mut Expr) -> Known {
        match self.expression(items) {
            _ if matches!(*items.without_parens().kind, ExprKind::Range { .. }) => {
                return Known::Number;
            }
            Known::Shape(None | Some("group")) => return Known::Shape(None),
            Known::Nothing | Known::List => {}
            Known::Number => self.refuse(
                items,
                format!(
                    "`for` takes a range, a list or a group; to count, write `0..{}`",
                    items.tokens
                ),
            ),
            other => self.refuse(
                items,
                format!("`for` takes a range, a list or a group, but this is {}", other.describe()),
            ),
        }
        Known::Nothing
    }

    /// Checks what is to be written to, and gives its type if that is known.
    fn place(&mut self, place: &mut Expr) -> Option<Type> {
        let known = self.expression(place);
        match &mut *place.kind {
            ExprKind::Name(name, Origin::Rust) => {
                let declared = self.scope.iter().map(|declared| declared.name.as_str());
                let message = match nearest(&name.to_string(), declared) {
                    Some(meant) => format!("there is no variable `{name}`; did you mean `{meant}`?"),
                    None => format!("`{name}` is not a variable of this animation; declare it first, as in `let {name} = …;`"),
                };
                self.refuse(place, message);
            }
            ExprKind::Field(base, TokenTree::Ident(name)) => {
                let base = match &*base.kind {
                    ExprKind::Name(base, _) => self.find(base).map(|declared| declared.known),
                    _ => None,
                };
                if let (Some(Known::Shape(kind)), Some(property)) = (base, Property::named(&name.to_string())) {
                    return self.writable(kind, name, property).map(|property| property.value).map_err(|mistake| *place.kind = ExprKind::Mistake(mistake)).ok();
                }
            }
            ExprKind::Name(..) | ExprKind::Field(..) | ExprKind::Index(..) | ExprKind::Mistake(_) => {}
            _ => self.refuse(place, "this cannot be changed; write a variable, a property such as `ball.x`, or an item such as `list[i]`"),
        }
        known.as_type()
    }

    fn value_for(&mut self, place: &Expr, wanted: Option<Type>, value: &mut Expr) {
        match wanted {
            Some(wanted) => drop(self.expect(
                value,
                wanted,
                &format!("`{}`", place.tokens.to_string().replace(' ', "")),
            )),
            None => drop(self.expression(value)),
        }
    }

    fn bind(&mut self, property: &mut Expr, value: &mut Expr) {
        let wanted = self.place(property);
        if matches!(*property.kind, ExprKind::Name(..) | ExprKind::Index(..)) {
            self.refuse(property, "`bind` takes a property of a shape, such as `label.x`; to keep a variable up to date, assign it in `every frame { … }`");
        }
        self.is_in_bind = true;
        self.value_for(property, wanted, value);
        self.is_in_bind = false;
    }

    fn goal(&mut self, Goal { place, value }: &mut Goal) {
        let wanted = self.place(place);
        let name = place.tokens.to_string().replace(' ', "");
        match wanted {
            None | Some(Type::Number | Type::Vector | Type::Paint) => return self.value_for(place, wanted, value),
            Some(Type::Shape) => self.refuse(place, format!("name the property to change, as in `tween {name}.pos to …`")),
            Some(_) => self.refuse(place, format!("only numbers, vectors and colours can be tweened; change this at once with `{name} = …;`")),
        }
        self.expression(value);
    }
}

fn is_untyped(value: &Expr) -> bool {
    match &*value.kind {
        ExprKind::List(_) | ExprKind::RepeatedList(..) => true,
        ExprKind::Name(name, _) => name == "None",
        ExprKind::Call(function, _) => {
            let path = function.tokens.to_string().replace(' ', "");
            ["Vec", "VecDeque", "HashMap", "BTreeMap"]
                .iter()
                .any(|collection| path.ends_with(&format!("{collection}::new")))
        }
        _ => false,
    }
}
