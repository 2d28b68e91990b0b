//! How compound commands go on, and how tasks start and end.

use super::table::{Escape, Role, State};
use super::{Flow, Machine, TaskId};
use crate::program::{Command, CommandKind, Each, Pace};
use crate::run::world::Scope;
use crate::{Error, Result};

impl Machine {
    pub(super) fn run_task(&mut self, id: TaskId) -> Result<()> {
        self.end_activity(id)?;
        loop {
            let flow = match self.tasks[id].next.take() {
                Some(command) => self.begin(id, command)?,
                None => self.proceed(id)?,
            };
            if flow == Flow::Yield {
                return Ok(());
            }
        }
    }

    /// Takes the next step of the innermost compound command.
    fn proceed(&mut self, id: TaskId) -> Result<Flow> {
        let task = &mut self.tasks[id];
        if task.parent.is_none() && task.frames.len() == 1 {
            self.world.variables.switch(&mut self.top_scope, task.scope);
        }
        let Some(frame) = task.frames.last_mut() else { return self.finish(id) };
        let (command, step) = (frame.command.clone(), frame.steps);
        frame.steps += 1;
        match command.kind() {
            CommandKind::Block(commands) => self.go_on_with(id, commands.get(step)),
            CommandKind::Together(arms) | CommandKind::Race(arms) => {
                self.start_arm(id, &command, arms.get(step))
            }
            CommandKind::While(test, body) => {
                self.begin_pass(id, &command);
                let holds = self.world.eval(test);
                self.go_on_with(id, holds.then_some(body))
            }
            CommandKind::Repeat(_, body) => {
                let has_more = frame.items.as_mut().and_then(Iterator::next).is_some();
                self.begin_pass(id, &command);
                self.go_on_with(id, has_more.then_some(body))
            }
            CommandKind::Forever(body) => {
                if std::mem::replace(&mut frame.pulse, self.pulse) == self.pulse && step > 0 {
                    self.stand_at(id, &command);
                    return Ok(self.sleep_until_next_frame(id));
                }
                self.begin_pass(id, &command);
                self.go_on_with(id, Some(body))
            }
            CommandKind::For { each, pace, body } => {
                self.start_pass(id, &command, each, pace, body)
            }
            CommandKind::Until(..) | CommandKind::During(..) => self.watch_cutoff(id, step),
            CommandKind::On(condition, body) => {
                self.stand_at(id, &command);
                let is_true_already = step == 0 && self.listen(id, condition, Some(body))?;
                if is_true_already {
                    self.start_child(id, Role::Background, body.clone())
                } else {
                    Ok(self.sleep(id))
                }
            }
            CommandKind::Every(_, body) | CommandKind::EveryFrame(body) if step % 2 == 1 => {
                self.start_child(id, Role::Background, body.clone())
            }
            CommandKind::Every(period, _) => {
                self.stand_at(id, &command);
                let due = self.time_after(period)?;
                if due <= self.world.now.round() {
                    return Err(Error::program(
                        "the period of `every` must be above zero; for as often as can be, write `every frame`",
                    ));
                }
                Ok(self.sleep_until(id, due))
            }
            CommandKind::EveryFrame(_) => Ok(self.sleep_until_next_frame(id)),
            _ => self.go_on_with(id, None),
        }
    }

    /// With no command, the innermost compound command is done.
    fn go_on_with(&mut self, id: TaskId, command: Option<&Command>) -> Result<Flow> {
        match command {
            Some(command) => self.tasks[id].next = Some(command.clone()),
            None => self.leave(id)?,
        }
        Ok(Flow::GoOn)
    }

    fn begin_pass(&mut self, id: TaskId, looping: &Command) {
        let task = &mut self.tasks[id];
        if let Some(frame) = task.frames.last() {
            self.world.variables.switch(&mut task.scope, frame.outer);
        }
        self.stand_at(id, looping);
    }

    /// Declarations and background commands belong to the block itself, and are no arm of it.
    fn start_arm(&mut self, id: TaskId, fork: &Command, arm: Option<&Command>) -> Result<Flow> {
        self.stand_at(id, fork);
        if self.tasks[id].one_has_ended && matches!(fork.kind(), CommandKind::Race(_)) {
            return self.go_on_with(id, None);
        }
        let belongs_to_block = |kind: &CommandKind| {
            kind.is_background()
                || matches!(kind, CommandKind::Let(_) | CommandKind::Add { name: Some(_), .. })
        };
        match arm {
            Some(arm) if belongs_to_block(arm.kind()) => self.go_on_with(id, Some(arm)),
            Some(arm) => self.start_child(id, Role::Awaited, arm.clone()),
            None => self.join(id),
        }
    }

    fn join(&mut self, id: TaskId) -> Result<Flow> {
        if self.tasks[id].awaited == 0 {
            return self.go_on_with(id, None);
        }
        self.tasks[id].state = State::Joining;
        Ok(Flow::Yield)
    }

    fn start_pass(
        &mut self,
        id: TaskId,
        looping: &Command,
        each: &Each,
        pace: &Pace,
        body: &Command,
    ) -> Result<Flow> {
        self.begin_pass(id, looping);
        let Some(frame) = self.tasks[id].frames.last_mut() else { return Ok(Flow::GoOn) };
        let Some(items) = frame.items.as_mut().filter(|items| !items.is_done()) else {
            return if matches!(pace, Pace::InTurn) {
                self.go_on_with(id, None)
            } else {
                self.join(id)
            };
        };
        if let Pace::Stagger(gap) = pace
            && frame.steps % 2 == 0
        {
            let due = self.time_after(gap)?;
            return Ok(self.sleep_until(id, due));
        }
        items.next().into_iter().for_each(|item| self.declare(id, each.name, item));
        match pace {
            Pace::InTurn => self.go_on_with(id, Some(body)),
            _ => self.start_child(id, Role::Awaited, body.clone()),
        }
    }

    /// Step 0 comes when the body first waits. Whatever wakes the task after that ends the command.
    fn watch_cutoff(&mut self, id: TaskId, step: usize) -> Result<Flow> {
        if step == 0 && !self.tasks[id].one_has_ended {
            self.tasks[id].state = State::Joining;
            return Ok(Flow::Yield);
        }
        self.stop_listening(id);
        // The members that the condition has named stay in scope.
        let task = &mut self.tasks[id];
        task.frames.last_mut().into_iter().for_each(|frame| frame.outer = task.scope);
        self.leave(id)?;
        match self.tasks[id].escape.take() {
            Some(escape) => self.escape(id, escape),
            None => Ok(Flow::GoOn),
        }
    }

    /// Ends the innermost compound command, with its variables and the tasks that it started.
    fn leave(&mut self, id: TaskId) -> Result<()> {
        let Some(frame) = self.tasks[id].frames.pop() else { return Ok(()) };
        let depth = self.tasks[id].frames.len();
        while let Some(child) =
            self.tasks[id].newest_child.filter(|&child| self.tasks[child].depth > depth)
        {
            self.cut_off(child)?;
        }
        let task = &mut self.tasks[id];
        task.plays -= u32::from(matches!(frame.command.kind(), CommandKind::Play(_)));
        self.world.variables.switch(&mut task.scope, frame.outer);
        Ok(())
    }

    pub(super) fn escape(&mut self, id: TaskId, escape: Escape) -> Result<Flow> {
        use CommandKind::{For, Forever, Play, Repeat, While};
        let stray =
            || Error::program("`break` and `continue` only work inside a loop of the same task");
        while let Some(kind) = self.tasks[id].top_kind() {
            match kind {
                While(..) | For { .. } | Repeat(..) | Forever(_) if escape == Escape::Continue => {
                    return Ok(Flow::GoOn);
                }
                While(..) | For { .. } | Repeat(..) | Forever(_) => {
                    return self.go_on_with(id, None);
                }
                Play(_) => return Err(stray()),
                _ => self.leave(id)?,
            }
        }
        let parent = self.tasks[id]
            .parent
            .filter(|_| self.tasks[id].role == Role::Awaited)
            .ok_or_else(stray)?;
        if self.tasks[parent].is_only_a_cutoff() {
            self.tasks[parent].escape = Some(escape);
        } else if escape == Escape::Break
            || !matches!(self.tasks[parent].top_kind(), Some(For { .. }))
        {
            return Err(stray());
        }
        self.finish(id)
    }

    /// The child runs until it waits, and then its parent goes on.
    pub(super) fn start_child(
        &mut self,
        parent: TaskId,
        role: Role,
        command: Command,
    ) -> Result<Flow> {
        self.interrupted_by_children.push(self.tasks.key(parent));
        let scope = self.world.variables.hold(self.tasks[parent].scope);
        self.start_task(parent, role, command, scope)?;
        Ok(Flow::Yield)
    }

    pub(super) fn start_task(
        &mut self,
        parent: TaskId,
        role: Role,
        command: Command,
        scope: Scope,
    ) -> Result<TaskId> {
        let child = self.tasks.spawn(Some(parent), role, command, scope)?;
        self.interrupted_by_children.push(child);
        Ok(child.id)
    }

    fn finish(&mut self, id: TaskId) -> Result<Flow> {
        let (parent, role, hit) =
            (self.tasks[id].parent, self.tasks[id].role, self.tasks[id].hit.take());
        self.cut_off(id)?;
        match parent {
            None => self.has_ended = true,
            Some(parent) if role == Role::Awaited => {
                let task = &mut self.tasks[parent];
                (task.awaited, task.one_has_ended) = (task.awaited - 1, true);
                if hit.as_ref().map(|hit| hit.serial) > task.hit.as_ref().map(|hit| hit.serial) {
                    task.hit = hit;
                }
                if task.state == State::Joining
                    && (task.awaited == 0 || matches!(task.top_kind(), Some(CommandKind::Race(_))))
                {
                    self.wake(parent);
                }
            }
            Some(_) => {}
        }
        Ok(Flow::Yield)
    }

    /// Ends a task and all that it started, innermost first.
    fn cut_off(&mut self, top: TaskId) -> Result<()> {
        let mut id = top;
        loop {
            while let Some(child) = self.tasks[id].newest_child {
                id = child;
            }
            self.stop_listening(id);
            self.end_activity(id)?;
            self.world.variables.release(self.tasks[id].scope);
            self.tasks.free(id);
            match self.tasks[id].parent {
                Some(parent) if id != top => id = parent,
                _ => return Ok(()),
            }
        }
    }
}
