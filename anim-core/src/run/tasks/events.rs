//! Tells watches of hits and presses, one at a time.

use std::rc::Rc;

use smallvec::SmallVec;

use super::Machine;
use super::table::Role;
use super::watches::{ButtonEvent, Subject, Turn};
use crate::run::Input;
use crate::run::contact::{DueHit, Hearer, Hit, Interest, WatchId};
use crate::run::world::{Scope, Site};
use crate::scene::ShapeRef;
use crate::{Error, Result};

/// What a watch learns of a contact.
struct Report {
    hit: Rc<Hit>,
    members: [Option<ShapeRef>; 2],
}

impl Machine {
    /// Returns whether anything was due.
    pub(super) fn deliver_hits(&mut self) -> Result<bool> {
        if !self.world.contacts.is_any_due(self.world.now) {
            return Ok(false);
        }
        self.foresee_hits();
        let watches = &self.watches.all;
        let interest = |watch: WatchId| match watches.get(&watch).map(|watch| &watch.subject) {
            Some(Subject::Hits { heard, members: [a, _], sides }) => {
                Interest { heard: *heard, a_is_one_body: a.is_none() && sides[0].0.len() == 1 }
            }
            _ => Interest::default(),
        };
        let mut hits = SmallVec::new();
        self.world.take_due_hits(interest, &mut hits)?;
        for due in &hits {
            if self.world.still_stands(due) {
                self.deliver_hit(due)?;
            }
        }
        Ok(true)
    }

    fn deliver_hit(&mut self, due: &DueHit) -> Result<()> {
        let mut report_to = |hearer: &Hearer| {
            let turn = self.watches.all.get(&hearer.watch)?.turn(hearer.watch);
            let members =
                hearer.members().map(|member| member.map(|id| self.world.scene.handle(id)));
            Some((turn, Some(Report { hit: due.as_heard_by(hearer), members })))
        };
        if let [only] = &due.hearers[..] {
            let report = report_to(only);
            return self.deliver(report);
        }
        let mut reports: Vec<_> = due.hearers.iter().filter_map(report_to).collect();
        reports.sort_by_key(|(turn, _)| *turn);
        self.deliver(reports)
    }

    pub(super) fn deliver_input(&mut self, input: Input) -> Result<()> {
        if self.has_ended || !self.world.input.apply(input) {
            return Ok(());
        }
        self.world.note_change();
        let event = match input {
            Input::Down(button) => ButtonEvent { button, is_press: true },
            Input::Up(button) => ButtonEvent { button, is_press: false },
            Input::MouseTo(_) => return Ok(()),
        };
        let wants_it = |turn: &&Turn| matches!(self.watches.all[&turn.watch].subject, Subject::Button(wanted) if wanted == event);
        let turns = self.watches.buttons.get(&event.button).into_iter().flatten().filter(wants_it);
        self.deliver(turns.map(|&turn| (turn, None)).collect::<Vec<_>>())
    }

    /// One event fires each task once, even if several of its alternatives match.
    fn deliver(&mut self, turns: impl IntoIterator<Item = (Turn, Option<Report>)>) -> Result<()> {
        self.pulse += 1;
        let mut last_fired = None;
        for (turn, report) in turns {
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
        let Some(watch) = self.watches.all.get(&turn.watch) else { return Ok(None) };
        let task = &self.tasks[turn.task.id];
        let mut scope = self.world.variables.hold(task.scope);
        if let (Subject::Hits { members: names, .. }, Some(report)) = (&watch.subject, report) {
            for (name, member) in names
                .iter()
                .zip(&report.members)
                .filter_map(|(name, member)| Some(((*name)?, member)))
            {
                let not_a_shape = || {
                    Error::program(format!(
                        "`{} in …` names a shape, but an edge was hit",
                        name.text
                    ))
                    .at(task.location)
                };
                scope = self.world.variables.declare(
                    scope,
                    name,
                    Rc::new(member.clone().ok_or_else(not_a_shape)?),
                );
            }
        }
        let hit = report.map(|report| &report.hit).or(task.hit.as_ref()).cloned();
        self.world.site = Site { location: task.location, scope, hit };
        if watch.guards.iter().all(|guard| self.world.eval(guard)) {
            return Ok(Some(scope));
        }
        self.world.variables.release(scope);
        Ok(None)
    }

    pub(super) fn fire(&mut self, turn: Turn, scope: Scope, hit: Option<Rc<Hit>>) -> Result<()> {
        let listener = turn.task.id;
        let id = match self.watches.all.get(&turn.watch).and_then(|watch| watch.handler.clone()) {
            Some(handler) => self.start_task(listener, Role::Background, handler, scope)?,
            None => {
                self.world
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
}
