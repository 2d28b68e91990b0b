//! What each task is listening for.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::states::{States, Test, WatchedState};
use super::{Machine, TaskId, TaskKey};
use crate::Result;
use crate::program::{Command, CommandKind, Condition, Expr, Name, Targets};
use crate::run::contact::{Reflex, WatchId};
use crate::value::Button;

/// One alternative of a condition.
#[derive(Clone)]
pub(super) struct Watch {
    pub task: TaskKey,
    /// The body of an `on`. Without one, the task itself is woken.
    pub handler: Option<Command>,
    pub guards: Vec<Expr<bool>>,
    pub subject: Subject,
}

#[derive(Clone)]
pub(super) enum Subject {
    /// It is kept, with its guards, in [`States`].
    State,
    Button(ButtonEvent),
    Hits {
        sides: [Targets; 2],
        members: [Option<Name>; 2],
        heard: u64,
    },
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ButtonEvent {
    pub button: Button,
    pub is_press: bool,
}

/// Sorts watches into the order in which they hear: handlers first, and then by the task's age.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    is_wait: bool,
    pub task: TaskKey,
    pub watch: WatchId,
}

impl Watch {
    pub fn turn(&self, watch: WatchId) -> Turn {
        Turn { is_wait: self.handler.is_none(), task: self.task, watch }
    }

    pub fn reflex(&self) -> Option<Reflex> {
        let handler = self.handler.as_ref().filter(|_| self.guards.is_empty())?;
        let (
            CommandKind::BouncePair(first, second),
            Subject::Hits { members: [Some(a), Some(b)], .. },
        ) = (handler.kind(), &self.subject)
        else {
            return None;
        };
        let is_reversed = first.reads(*b) && second.reads(*a);
        (a.id != b.id && (is_reversed || first.reads(*a) && second.reads(*b)))
            .then(|| Reflex { is_reversed, location: handler.location() })
    }
}

#[derive(Clone, Default)]
pub(super) struct Watches {
    pub all: FxHashMap<WatchId, Watch>,
    /// How many of them are a [`Reflex`].
    pub reflexes: usize,
    pub states: States,
    pub buttons: FxHashMap<Button, BTreeSet<Turn>>,
}

/// A block of one command adds nothing to a task that ends with it, and costs each firing a step.
fn as_a_whole_task(handler: &Command) -> &Command {
    match handler.kind() {
        CommandKind::Block(commands) if commands.len() == 1 => &commands[0],
        _ => handler,
    }
}

impl Machine {
    /// Returns whether a state of the condition holds already. A plain wait is then not begun.
    pub(super) fn listen(
        &mut self,
        id: TaskId,
        condition: &Condition,
        handler: Option<&Command>,
    ) -> Result<bool> {
        let holds = self.add_watches(id, condition, handler, Vec::new())?;
        if holds && handler.is_none() {
            self.stop_listening(id);
        }
        Ok(holds)
    }

    fn add_watches(
        &mut self,
        id: TaskId,
        condition: &Condition,
        handler: Option<&Command>,
        mut guards: Vec<Expr<bool>>,
    ) -> Result<bool> {
        let subject = match condition {
            Condition::Or(first, second) => {
                return Ok(self.add_watches(id, first, handler, guards.clone())?
                    | self.add_watches(id, second, handler, guards)?);
            }
            Condition::And(inner, guard) => {
                guards.insert(0, guard.clone());
                return self.add_watches(id, inner, handler, guards);
            }
            Condition::Touches(a, b) => {
                return self.watch_state(id, Test::Touches(a.clone(), b.clone()), handler, guards);
            }
            Condition::State(state) => {
                return self.watch_state(id, Test::Holds(state.clone()), handler, guards);
            }
            Condition::Pressed(button) => {
                Subject::Button(ButtonEvent { button: self.world.eval(button), is_press: true })
            }
            Condition::Released(button) => {
                Subject::Button(ButtonEvent { button: self.world.eval(button), is_press: false })
            }
            Condition::Hits(a, b) => Subject::Hits {
                sides: [self.targets(&a.targets)?, self.targets(&b.targets)?],
                members: [a, b].map(|party| party.member.map(|member| member.name)),
                heard: self.tasks[id].hit.as_ref().map_or(0, |hit| hit.serial),
            },
        };
        self.add_watch(id, subject, handler, guards);
        Ok(false)
    }

    /// Returns whether it holds already.
    fn watch_state(
        &mut self,
        id: TaskId,
        test: Test,
        handler: Option<&Command>,
        guards: Vec<Expr<bool>>,
    ) -> Result<bool> {
        let state = WatchedState::new(test, guards, &mut self.world)?;
        let holds = state.held_when_last_looked_at();
        let turn = self.add_watch(id, Subject::State, handler, Vec::new());
        self.watches.states.insert(turn, state);
        Ok(holds)
    }

    fn add_watch(
        &mut self,
        id: TaskId,
        subject: Subject,
        handler: Option<&Command>,
        guards: Vec<Expr<bool>>,
    ) -> Turn {
        self.world.contacts.newest_watch += 1;
        let number = self.world.contacts.newest_watch;
        let watch = Watch {
            task: self.tasks.key(id),
            handler: handler.map(as_a_whole_task).cloned(),
            guards,
            subject,
        };
        let turn = watch.turn(number);
        match &watch.subject {
            Subject::State => {}
            Subject::Button(event) => {
                self.watches.buttons.entry(event.button).or_default().insert(turn);
            }
            Subject::Hits { sides: [a, b], .. } => {
                self.world.contacts.watch(&self.world.scene, number, a, b)
            }
        }
        self.watches.reflexes += usize::from(watch.reflex().is_some());
        self.watches.all.insert(number, watch);
        self.tasks[id].watches.push(number);
        turn
    }

    fn targets(&mut self, targets: &Expr<Targets>) -> Result<Targets> {
        let targets = self.world.eval(targets);
        self.world.check_targets(&targets)?;
        Ok(targets)
    }

    /// Ends a task's watches and its alarm.
    #[inline]
    pub(super) fn stop_listening(&mut self, id: TaskId) {
        self.tasks[id].alarm = None;
        while let Some(number) = self.tasks[id].watches.pop() {
            let Some(watch) = self.watches.all.remove(&number) else { continue };
            self.watches.reflexes -= usize::from(watch.reflex().is_some());
            match &watch.subject {
                Subject::State => self.watches.states.remove(watch.turn(number)),
                Subject::Button(event) => drop(
                    self.watches
                        .buttons
                        .entry(event.button)
                        .or_default()
                        .remove(&watch.turn(number)),
                ),
                Subject::Hits { sides: [a, b], .. } => self.world.contacts.unwatch(number, a, b),
            }
        }
    }
}
