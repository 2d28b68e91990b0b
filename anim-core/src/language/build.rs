//! Small helpers that let rustc infer the types of a program's data.

use std::cell::Cell;

use super::ConvertsTo;
use crate::limits::{MAX_CELLS, MAX_COMMANDS_AT_ONCE};
use crate::program::fault::{or_raise, raise};
use crate::program::{Canvas, Context, CopyReceipt, Expr, Goal, GoalValue, Place, Tween, Var};
use crate::run::Command;
use crate::{Error, Location};

thread_local! {
    static CALLER: Cell<Option<Location>> = const { Cell::new(None) };
}

pub fn located(command: Command, file: &'static str, line: u32) -> Command {
    command.located(CALLER.get().unwrap_or(Location::new(file, line)))
}

/// Builds a script of this crate's own, whose errors are to name the line of the program that plays it.
#[track_caller]
pub(crate) fn for_the_caller<T>(build: impl FnOnce() -> T) -> T {
    let outer = CALLER.replace(Some(Location::caller()));
    let script = build();
    CALLER.set(outer);
    script
}

pub fn reading<T: Clone + 'static, U>(var: Var<U>, expr: Expr<T>) -> Expr<T> {
    expr.reading(var.name)
}

pub fn name_for<T>(_: &Expr<T>, name: &'static str) -> Var<T> {
    Var::new(name)
}

pub fn name_for_item<T>(_: &Expr<Vec<T>>, name: &'static str) -> Var<T> {
    Var::new(name)
}

pub fn value_for<T: Clone + 'static>(
    _: &Expr<Place<T>>,
    source: &'static str,
    compute: impl Fn(&Context<'_>) -> T + 'static,
) -> Expr<T> {
    Expr::new(source, compute)
}

pub fn canvas(file: &'static str, line: u32) -> Canvas {
    Canvas { location: Location::new(file, line), ..Canvas::new() }
}

/// For a closure that is kept, and so may be called when no command is running.
pub fn detached() -> Context<'static> {
    Context::detached()
}

/// For a variable that such a closure copies.
pub fn copy_receipt<T>(cx: &Context<'_>, var: Var<T>) -> CopyReceipt {
    or_raise(cx.host().copy_receipt(var.name))
}

/// A place of any type, and the value that a tween takes it to.
#[derive(Clone)]
pub struct AnyGoal(Goal);

/// `blend` is `Tweenable`'s, named by the caller so that an error about it does not name this function.
pub fn goal<T>(place: Place<T>, value: T, blend: fn(T) -> GoalValue) -> AnyGoal {
    AnyGoal(Goal { slot: place.slot, to: blend(value) })
}

pub fn with_goal(mut tween: Tween, goal: Expr<AnyGoal>) -> Tween {
    tween.goals.push(goal.map(|goal| goal.0));
    tween
}

/// An expression that is only the name of a variable.
pub fn value_of<T: Clone + 'static>(source: &'static str, var: Var<T>) -> Expr<T> {
    Expr::new(source, move |cx| cx.get(var))
}

pub fn list<T, const N: usize>(items: [T; N]) -> Vec<T> {
    items.into()
}

pub fn repeated<T: Clone>(item: T, count: f64) -> Vec<T> {
    let count: usize = count.into_wanted_type();
    if count > MAX_CELLS {
        raise(Error::limit(format!(
            "a list of {count} items is too long: the most is {MAX_CELLS}"
        )));
    }
    vec![item; count]
}

pub fn collect<T>(items: impl Iterator<Item = T>) -> Vec<T> {
    let items: Vec<T> = items.take(MAX_COMMANDS_AT_ONCE + 1).collect();
    check_item_count(items.len());
    items
}

#[inline(always)]
pub(super) fn check_item_count(count: usize) {
    #[cold]
    fn refuse() -> ! {
        raise(Error::limit(format!(
            "`for` takes all its items when it starts, and here there are more than {MAX_COMMANDS_AT_ONCE}"
        )))
    }
    if count > MAX_COMMANDS_AT_ONCE {
        refuse();
    }
}
