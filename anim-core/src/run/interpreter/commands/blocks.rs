//! Commands in turn and side by side, `if`, scripts, scenes and `stop`.

use std::rc::Rc;

use crate::limits::MAX_NESTING;
use crate::program::{Expr, Name, Stored, Var, stored};
use crate::run::interpreter::step::{Flow, Step};
use crate::run::interpreter::{Command, CommandKind, Script};
use crate::run::tasks::{FrameKind, Role};
use crate::{Error, Result};

/// The data of a `return`: a value of any type.
#[derive(Clone, Debug)]
pub struct Outcome(Expr<Stored>);

/// The variable, of any type, that names what a script gives back.
#[derive(Clone, Debug)]
pub struct Receiver(Name);

impl Command {
    /// `{ … }`: one after the other.
    #[track_caller]
    pub fn block(commands: impl IntoIterator<Item = Command>) -> Self {
        Self::new(CommandKind::Block(commands.into_iter().collect()))
    }

    /// `together { … }`: side by side, until all have ended.
    #[track_caller]
    pub fn together(commands: impl IntoIterator<Item = Command>) -> Self {
        Self::new(CommandKind::Together(commands.into_iter().collect()))
    }

    /// `race { … }`: side by side, until one has ended.
    #[track_caller]
    pub fn race(commands: impl IntoIterator<Item = Command>) -> Self {
        Self::new(CommandKind::Race(commands.into_iter().collect()))
    }

    /// `meanwhile command`
    #[track_caller]
    pub fn meanwhile(command: Command) -> Self {
        Self::new(CommandKind::Meanwhile(command))
    }

    /// `if test { then } else { otherwise }`
    #[track_caller]
    pub fn if_else(test: impl Into<Expr<bool>>, then: Command, otherwise: Option<Command>) -> Self {
        Self::new(CommandKind::If { test: test.into(), then, otherwise })
    }

    /// `play command;`
    #[track_caller]
    pub fn play(command: impl Into<Expr<Command>>) -> Self {
        Self::new(CommandKind::Play(command.into()))
    }

    /// `let name = play script;`
    #[track_caller]
    pub fn play_as<T: 'static>(name: Var<T>, script: impl Into<Expr<Script<T>>>) -> Self {
        let script = script.into().map(Self::from);
        Self::new(CommandKind::PlayAs { name: Receiver(name.name), script })
    }

    /// `return value;`, inside a [`Script`].
    #[track_caller]
    pub fn give_back<T: Clone + 'static>(value: impl Into<Expr<T>>) -> Self {
        Self::new(CommandKind::Return(Outcome(stored(value.into()))))
    }

    /// `scene name { body }`
    #[track_caller]
    pub fn scene(name: impl Into<Expr<String>>, body: Command) -> Self {
        Self::new(CommandKind::Scene { name: name.into(), body })
    }

    /// `cue;`
    #[track_caller]
    pub fn cue() -> Self {
        Self::new(CommandKind::Cue)
    }

    /// `stop;`
    #[track_caller]
    pub fn stop() -> Self {
        Self::new(CommandKind::Stop)
    }
}

pub(in crate::run::interpreter) fn block(
    step: &mut Step<'_>,
    commands: &[Command],
) -> Result<Flow> {
    match step.number {
        None => Ok(step.enter(FrameKind::Block, None)),
        Some(number) => step.run_or_leave(commands.get(number)),
    }
}

/// `together` is a block and `race` a race.
pub(in crate::run::interpreter) fn fork(
    step: &mut Step<'_>,
    kind: FrameKind,
    arms: &[Command],
) -> Result<Flow> {
    let Some(number) = step.number else { return Ok(step.enter(kind, None)) };
    // Declarations and background commands belong to the block itself, and are no arm of it.
    let belongs_to_block = |kind: &CommandKind| {
        kind.is_background()
            || matches!(kind, CommandKind::Let(_) | CommandKind::Add { name: Some(_), .. })
    };
    match arms.get(number) {
        _ if kind == FrameKind::Race && step.task().has_a_finished_child() => step.leave(),
        Some(arm) if belongs_to_block(arm.kind()) => step.run_or_leave(Some(arm)),
        Some(arm) => step.spawn(Role::Awaited, arm),
        None => step.join_or_leave(),
    }
}

pub(in crate::run::interpreter) fn meanwhile(step: &mut Step<'_>, body: &Command) -> Result<Flow> {
    step.spawn(Role::Background, body)
}

pub(in crate::run::interpreter) fn if_else(
    step: &mut Step<'_>,
    test: &Expr<bool>,
    then: &Command,
    otherwise: Option<&Command>,
) -> Result<Flow> {
    step.task().next = if step.eval(test) { Some(then) } else { otherwise }.cloned();
    Ok(Flow::GoOn)
}

pub(in crate::run::interpreter) fn play(
    step: &mut Step<'_>,
    script: &Expr<Command>,
    receiver: Option<&Receiver>,
) -> Result<Flow> {
    if step.number.is_some() {
        step.leave()?;
        match (receiver, step.task().returned.take()) {
            (Some(Receiver(name)), Some(value)) => step.declare(*name, value),
            (Some(_), None) => {
                return Err(Error::program(format!(
                    "`{script:?}` has ended without a `return`, so it has nothing to give back; if a handler is to return, end the script with `wait forever;`"
                )));
            }
            (None, _) => {}
        }
        return Ok(Flow::GoOn);
    }
    step.task().returned = None;
    step.task().next = Some(step.eval(script));
    if step.task().calls() >= MAX_NESTING {
        return Err(Error::limit(format!(
            "`play` is nested more than {MAX_NESTING} deep; the recursion needs an end"
        )));
    }
    Ok(step.enter(FrameKind::Call, None))
}

pub(in crate::run::interpreter) fn script(step: &mut Step<'_>, body: &Command) -> Result<Flow> {
    if step.number.is_some() {
        return step.leave();
    }
    step.task().next = Some(body.clone());
    Ok(step.enter(FrameKind::Script, None))
}

pub(in crate::run::interpreter) fn give_back(
    step: &mut Step<'_>,
    Outcome(value): &Outcome,
) -> Result<Flow> {
    let value = step.eval(value);
    step.give_back(value)
}

pub(in crate::run::interpreter) fn scene(
    step: &mut Step<'_>,
    name: &Expr<String>,
    body: &Command,
) -> Result<Flow> {
    if step.number.is_some() {
        return step.leave();
    }
    let name = step.eval(name);
    let group = step.stage().begin_chapter(&name)?;
    step.enter(FrameKind::Chapter(group.id()), None);
    step.declare(Name::CHAPTER, Rc::new(group));
    step.run_or_leave(Some(body))
}

pub(in crate::run::interpreter) fn stop(step: &mut Step<'_>) -> Result<Flow> {
    Ok(step.end_story())
}
