//! Begins and ends watches, and tells them of hits, presses and states, one at a time.

use std::rc::Rc;

use super::commands::as_pair_bounce;
use super::{Actor, Command, CommandKind, Interpreter};
use crate::program::{Condition, Expr, Party, Queries};
use crate::run::Input;
use crate::run::hit::Hit;
use crate::run::physics::{DueHit, Interest, Listener};
use crate::run::site::Site;
use crate::run::stage::check_targets;
use crate::run::tasks::{Role, TaskId};
use crate::run::variables::Scope;
use crate::run::watches::{ButtonEvent, Hits, Subject, Test, Turn, Watch};
use crate::scene::ShapeRef;
use crate::{Error, Result};

/// What a watch learns of a contact.
struct Report {
    hit: Rc<Hit>,
    /// `None` for an edge.
    members: [Option<ShapeRef>; 2],
}

struct Delivery {
    turn: Turn,
    report: Option<Report>,
}

fn holds(test: &Test, guards: &[Expr<bool>], actor: &mut Actor) -> Result<bool> {
    let passes = match test {
        Test::Holds(state) => actor.eval(state),
        Test::Touches(a, b) => {
            let (a, b) = (actor.eval(a), actor.eval(b));
            actor.touches(&a, &b)?
        }
    };
    Ok(passes && guards.iter().all(|guard| actor.eval(guard)))
}

impl Interpreter {
    /// Returns whether a state of the condition holds already. A plain wait is then not begun.
    pub(super) fn listen(
        &mut self,
        id: TaskId,
        condition: &Condition,
        handler: Option<&Command>,
    ) -> Result<bool> {
        // A block of one command adds nothing to a task that ends with it, and costs each firing a step.
        let handler = handler.map(|handler| match handler.kind() {
            CommandKind::Block(commands) if commands.len() == 1 => &commands[0],
            _ => handler,
        });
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
        let actor = &mut self.actor;
        let mut state =
            |test| Ok(Subject::State { held_before: holds(&test, &guards, actor)?, test });
        let subject = match condition {
            Condition::Or(first, second) => {
                return Ok(self.add_watches(id, first, handler, guards.clone())?
                    | self.add_watches(id, second, handler, guards)?);
            }
            Condition::And(inner, guard) => {
                guards.insert(0, guard.clone());
                return self.add_watches(id, inner, handler, guards);
            }
            Condition::Touches(a, b) => state(Test::Touches(a.clone(), b.clone())),
            Condition::State(test) => state(Test::Holds(test.clone())),
            Condition::Pressed(button) | Condition::Released(button) => {
                let is_press = matches!(condition, Condition::Pressed(_));
                Ok(Subject::Button(ButtonEvent { button: actor.eval(button), is_press }))
            }
            Condition::Hits(a, b) => self.hits(id, [a, b], handler.filter(|_| guards.is_empty())),
        }?;
        let holds = matches!(subject, Subject::State { held_before: true, .. });
        let sides = if let Subject::Hits(hits) = &subject { Some(&hits.sides) } else { None };
        let number = self.actor.physics.watch(sides, &mut self.actor.stage);
        let (task, handler) = (self.tasks.key(id), handler.cloned());
        self.watches.insert(Watch { id: number, task, handler, guards, subject });
        self.tasks[id].watches.push(number);
        Ok(holds)
    }

    fn hits(
        &mut self,
        id: TaskId,
        [a, b]: [&Party; 2],
        unguarded_handler: Option<&Command>,
    ) -> Result<Subject> {
        let mut targets = |party: &Party| {
            let targets = self.actor.eval(&party.targets);
            check_targets(&targets, self.actor.stage.scene()).map(|()| targets)
        };
        let sides = [targets(a)?, targets(b)?];
        let members = [a, b].map(|party| party.member.map(|member| member.name));
        let interest = Interest {
            heard: self.tasks[id].hit.as_ref().map_or(0, |hit| hit.serial),
            a_is_one_body: members[0].is_none() && sides[0].0.len() == 1,
        };
        let pair_bounce = unguarded_handler.and_then(|handler| as_pair_bounce(handler, members));
        Ok(Subject::Hits(Hits { sides, members, interest, pair_bounce }))
    }

    /// Ends a task's watches and its alarm.
    #[inline]
    pub(super) fn stop_listening(&mut self, id: TaskId) {
        self.tasks.cancel_alarm(id);
        while let Some(number) = self.tasks[id].watches.pop() {
            if let Some(Watch { subject: Subject::Hits(hits), .. }) = self.watches.remove(number) {
                self.actor.physics.unwatch(number, &hits.sides);
            }
        }
    }

    /// Returns whether anything was due.
    pub(super) fn deliver_hits(&mut self) -> Result<bool> {
        let interest =
            |watch| self.watches.hits_of(watch).map(|hits| hits.interest).unwrap_or_default();
        let Some(hits) = self.actor.physics.take_due_hits(&mut self.actor.stage, interest)? else {
            return Ok(false);
        };
        for due in &hits {
            if self.actor.physics.still_stands(due, &mut self.actor.stage) {
                self.deliver_hit(due)?;
            }
        }
        Ok(true)
    }

    fn deliver_hit(&mut self, due: &DueHit) -> Result<()> {
        let delivery = |listener: &Listener| {
            let turn = self.watches.turn_of(listener.watch)?;
            let members =
                listener.members.map(|member| member.shape().map(|id| self.actor.stage.handle(id)));
            Some(Delivery {
                turn,
                report: Some(Report { hit: due.as_heard_by(listener), members }),
            })
        };
        let mut deliveries: smallvec::SmallVec<[Delivery; 1]> =
            due.listeners.iter().filter_map(delivery).collect();
        deliveries.sort_by_key(|delivery| delivery.turn);
        self.deliver(deliveries)
    }

    pub(super) fn deliver_input(&mut self, input: Input) -> Result<()> {
        if self.has_ended || !self.actor.stage.apply_input(input) {
            return Ok(());
        }
        let turns = match input {
            Input::Down(button) => self.watches.of_button(ButtonEvent { button, is_press: true }),
            Input::Up(button) => self.watches.of_button(ButtonEvent { button, is_press: false }),
            Input::MouseTo(_) | Input::Type(_) | Input::Wheel(_) => return Ok(()),
        };
        self.deliver(turns.into_iter().map(|turn| Delivery { turn, report: None }))
    }

    /// One event fires each task once, even if several of its alternatives match.
    fn deliver(&mut self, deliveries: impl IntoIterator<Item = Delivery>) -> Result<()> {
        self.pulse += 1;
        let mut last_fired = None;
        for Delivery { turn, report } in deliveries {
            if last_fired == Some(turn.task) || self.has_ended {
                continue;
            }
            let Some(scope) = self.scope_if_guards_hold(turn, report.as_ref())? else { continue };
            last_fired = Some(turn.task);
            self.fire(turn, scope, report.map(|report| report.hit))?;
        }
        Ok(())
    }

    /// A hold on the task's scope with the members named in it, unless the watch has ended or a
    /// guard is false.
    fn scope_if_guards_hold(
        &mut self,
        turn: Turn,
        report: Option<&Report>,
    ) -> Result<Option<Scope>> {
        let Some(watch) = self.watches.get(turn) else { return Ok(None) };
        let (task, stage) = (&self.tasks[turn.task.id], &mut self.actor.stage);
        let mut scope = stage.variables.hold(task.scope);
        let names = watch.hits().into_iter().flat_map(|hits| hits.members);
        for (name, member) in names.zip(report.into_iter().flat_map(|report| &report.members)) {
            let Some(name) = name else { continue };
            let Some(member) = member else {
                let error = Error::program(format!(
                    "`{} in …` names a shape, but an edge was hit",
                    name.text
                ));
                return Err(error.at(task.location));
            };
            scope = stage.variables.declare(scope, name, Rc::new(member.clone()));
        }
        let hit = report.map(|report| &report.hit).or(task.hit.as_ref()).cloned();
        stage.site = Site { location: task.location, scope, hit };
        if watch.guards.iter().all(|guard| self.actor.eval(guard)) {
            return Ok(Some(scope));
        }
        self.actor.stage.variables.release(scope);
        Ok(None)
    }

    fn fire(&mut self, turn: Turn, scope: Scope, hit: Option<Rc<Hit>>) -> Result<()> {
        let listener = turn.task.id;
        let id = match self.watches.get(turn).and_then(|watch| watch.handler.clone()) {
            Some(handler) => self.spawn(listener, Role::Background, handler, scope)?,
            None => {
                self.actor
                    .stage
                    .variables
                    .release(std::mem::replace(&mut self.tasks[listener].scope, scope));
                self.wake(listener);
                listener
            }
        };
        if hit.is_some() {
            self.tasks[id].hit = hit;
        }
        self.run_ready_tasks()
    }

    /// Each state fires at most once a frame. When one has, the others are looked at again, so that
    /// what its task changed is never seen a frame late.
    pub(super) fn poll_states(&mut self) -> Result<()> {
        let mut unfired = self.watches.of_states();
        loop {
            let (before, polled) = (unfired.len(), std::mem::take(&mut unfired));
            for turn in polled {
                if self.has_ended || !self.poll_state(turn)? {
                    unfired.push(turn);
                }
            }
            if unfired.len() == before {
                return Ok(());
            }
        }
    }

    /// Returns whether it fired.
    fn poll_state(&mut self, turn: Turn) -> Result<bool> {
        let Some(Watch { subject: Subject::State { test, held_before }, guards, .. }) =
            self.watches.get(turn)
        else {
            return Ok(false);
        };
        let task = &self.tasks[turn.task.id];
        self.actor.stage.site = task.site();
        let holds = holds(test, guards, &mut self.actor)?;
        if holds == *held_before || !self.watches.update_state(turn, holds) {
            return Ok(false);
        }
        self.pulse += 1;
        let scope = self.actor.stage.variables.hold(task.scope);
        self.fire(turn, scope, None)?;
        self.settle()?;
        Ok(true)
    }
}
