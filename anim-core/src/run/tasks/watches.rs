//! What each task is listening for.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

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
    /// All its guards hold.
    State {
        held_before: bool,
    },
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
    pub states: BTreeSet<Turn>,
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
                let (a, b) = (a.clone(), b.clone());
                let state = Condition::State(Expr::new("touches", move |cx| {
                    cx.touches(&a.eval(cx), &b.eval(cx))
                }));
                return self.add_watches(id, &state, handler, guards);
            }
            Condition::State(state) => {
                guards.insert(0, state.clone());
                Subject::State { held_before: guards.iter().all(|guard| self.world.eval(guard)) }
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
        self.world.contacts.newest_watch += 1;
        let number = self.world.contacts.newest_watch;
        let watch = Watch {
            task: self.tasks.key(id),
            handler: handler.map(as_a_whole_task).cloned(),
            guards,
            subject,
        };
        match &watch.subject {
            Subject::State { .. } => drop(self.watches.states.insert(watch.turn(number))),
            Subject::Button(event) => drop(
                self.watches.buttons.entry(event.button).or_default().insert(watch.turn(number)),
            ),
            Subject::Hits { sides: [a, b], .. } => {
                self.world.contacts.watch(&self.world.scene, number, a, b)
            }
        }
        let holds = matches!(watch.subject, Subject::State { held_before: true });
        self.watches.reflexes += usize::from(watch.reflex().is_some());
        self.watches.all.insert(number, watch);
        self.tasks[id].watches.push(number);
        Ok(holds)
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
                Subject::State { .. } => drop(self.watches.states.remove(&watch.turn(number))),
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
