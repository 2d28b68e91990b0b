//! `while`, `for`, `repeat`, and the ways out of them.

use std::rc::Rc;

use crate::Result;
use crate::program::{Expr, Items, Name, Stored, Var};
use crate::run::interpreter::step::{Flow, Step};
use crate::run::interpreter::{Command, CommandKind};
use crate::run::tasks::{FrameKind, Role};
use crate::scene::tally::register_holder;

/// When the passes of a `for` start.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Pace {
    /// Each when the one before has ended.
    InTurn,
    /// All at once, each as a task of its own.
    Together,
    /// Each this many seconds after the one before, as a task of its own.
    Stagger(Expr<f64>),
}

/// The head of a `for`: a variable and the values that it takes.
#[derive(Clone, Debug)]
pub struct Each {
    name: Name,
    items: Expr<Items>,
}

impl Each {
    /// `item in list`, over the list as it is when the loop starts.
    pub fn item<T: Clone + 'static>(item: Var<T>, list: impl Into<Expr<Vec<T>>>) -> Self {
        register_holder::<T>();
        let store = |list: Vec<T>| Items::List {
            all: list.into_iter().map(|item| Rc::new(item) as Stored).collect(),
            next: 0,
        };
        Self { name: item.name, items: list.into().map_anew(store) }
    }

    /// `number in from..to`: `from`, `from + 1` and so on, while below `to`.
    pub fn number(number: Var<f64>, from: impl Into<Expr<f64>>, to: impl Into<Expr<f64>>) -> Self {
        let (from, to) = (from.into(), to.into());
        Self {
            name: number.name,
            items: Expr::new(to.source(), move |cx| Items::numbers(from.eval(cx), to.eval(cx))),
        }
    }

    /// `number in from..=last`: like [`number`](Self::number), but `last` counts too.
    pub fn number_through(
        number: Var<f64>,
        from: impl Into<Expr<f64>>,
        last: impl Into<Expr<f64>>,
    ) -> Self {
        Self::number(number, from, last.into().map(f64::next_up))
    }
}

impl Command {
    /// `while test { body }`
    #[track_caller]
    pub fn while_true(test: impl Into<Expr<bool>>, body: Command) -> Self {
        Self::new(CommandKind::While(test.into(), body))
    }

    /// `for each { body }`, `together for …` or `stagger … for …`.
    #[track_caller]
    pub fn for_each(each: Each, pace: Pace, body: Command) -> Self {
        Self::new(CommandKind::For { each, pace, body })
    }

    /// `repeat times { body }`
    #[track_caller]
    pub fn repeat(times: impl Into<Expr<f64>>, body: Command) -> Self {
        Self::new(CommandKind::Repeat(times.into(), body))
    }

    /// `repeat { body }`
    #[track_caller]
    pub fn forever(body: Command) -> Self {
        Self::new(CommandKind::Forever(body))
    }

    /// `break;`
    #[track_caller]
    pub fn break_loop() -> Self {
        Self::new(CommandKind::Break)
    }

    /// `continue;`
    #[track_caller]
    pub fn continue_loop() -> Self {
        Self::new(CommandKind::Continue)
    }
}

pub(in crate::run::interpreter) fn while_true(
    step: &mut Step<'_>,
    test: &Expr<bool>,
    body: &Command,
) -> Result<Flow> {
    if step.number.is_none() {
        return Ok(step.enter(FrameKind::Loop, None));
    }
    step.begin_pass();
    let holds = step.eval(test);
    step.run_or_leave(holds.then_some(body))
}

fn items_left<'a>(step: &'a mut Step<'_>) -> Option<&'a mut Items> {
    step.task().top_frame()?.items.as_deref_mut().filter(|items| !items.is_done())
}

pub(in crate::run::interpreter) fn for_each(
    step: &mut Step<'_>,
    each: &Each,
    pace: &Pace,
    body: &Command,
) -> Result<Flow> {
    let Some(number) = step.number else {
        let items = step.eval(&each.items);
        return Ok(step.enter(FrameKind::Loop, Some(items)));
    };
    step.begin_pass();
    if let Pace::Stagger(gap) = pace
        && number % 2 == 1
        && items_left(step).is_some()
    {
        let due = step.time_after(gap)?;
        return Ok(step.sleep_until(due));
    }
    let item = items_left(step).and_then(Iterator::next);
    let has_more = item.map(|item| step.declare(each.name, item)).is_some();
    match pace {
        Pace::InTurn => step.run_or_leave(has_more.then_some(body)),
        Pace::Together | Pace::Stagger(_) if has_more => step.spawn(Role::Awaited, body),
        Pace::Together | Pace::Stagger(_) => step.join_or_leave(),
    }
}

pub(in crate::run::interpreter) fn repeat(
    step: &mut Step<'_>,
    times: &Expr<f64>,
    body: &Command,
) -> Result<Flow> {
    if step.number.is_none() {
        let items = Items::numbers(0.0, step.eval(times));
        return Ok(step.enter(FrameKind::Loop, Some(items)));
    }
    step.begin_pass();
    let has_more = items_left(step).and_then(Iterator::next).is_some();
    step.run_or_leave(has_more.then_some(body))
}

/// After a pass that took no time it waits for the next frame.
pub(in crate::run::interpreter) fn forever(step: &mut Step<'_>, body: &Command) -> Result<Flow> {
    let Some(number) = step.number else { return Ok(step.enter(FrameKind::Loop, None)) };
    let pulse = step.pulse();
    let last_pulse =
        step.task().top_frame().map(|frame| std::mem::replace(&mut frame.pulse, pulse));
    if number > 0 && last_pulse == Some(pulse) {
        return Ok(step.sleep_until_next_frame());
    }
    step.begin_pass();
    step.run_or_leave(Some(body))
}
