//! Commands in turn and side by side, `if`, `play` and `stop`.

use crate::limits::MAX_NESTING;
use crate::program::Expr;
use crate::run::interpreter::step::{Flow, Step};
use crate::run::interpreter::{Command, CommandKind};
use crate::run::tasks::{FrameKind, Role};
use crate::{Error, Result};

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
) -> Result<Flow> {
    if step.number.is_some() {
        return step.leave();
    }
    step.task().next = Some(step.eval(script));
    if step.task().calls() >= MAX_NESTING {
        return Err(Error::limit(format!(
            "`play` is nested more than {MAX_NESTING} deep; the recursion needs an end"
        )));
    }
    Ok(step.enter(FrameKind::Call, None))
}

pub(in crate::run::interpreter) fn stop(step: &mut Step<'_>) -> Result<Flow> {
    Ok(step.end_story())
}
