//! The first step of each command. For an instant command it is the only one.

use std::rc::Rc;

use smallvec::SmallVec;

use super::table::{Activity, Escape, Frame, Role};
use super::{Flow, Machine, TaskId};
use crate::limits::{MAX_COMMANDS_AT_ONCE, MAX_NESTING};
use crate::program::{Command, CommandKind, Context, Expr, Goal, Items, Name, Stored};
use crate::run::world::{Mask, Span, Tweening};
use crate::scene::{NodeId, Prop, ShapeRef};
use crate::value::{Ease, Tick};
use crate::{Error, Result};

impl Machine {
    pub(super) fn begin(&mut self, id: TaskId, command: Command) -> Result<Flow> {
        self.stand_at(id, &command);
        self.commands_run += 1;
        if self.commands_run > MAX_COMMANDS_AT_ONCE {
            return Err(Error::limit(format!(
                "{MAX_COMMANDS_AT_ONCE} commands have run without time passing; a loop needs a `wait`, a `move` or a `tween` in it"
            )));
        }
        let world = &mut self.world;
        match command.kind() {
            CommandKind::Let(initializer) => {
                let value = world.eval(&initializer.value);
                self.declare(id, initializer.name, value);
            }
            CommandKind::Effect(effect) => world.eval(effect),
            CommandKind::Add { shape, name } => {
                let added = Context::new(world).add(shape);
                name.iter().for_each(|var| self.declare(id, var.name, Rc::new(added.clone())));
            }
            CommandKind::Restore(shape) => {
                let shape = world.eval(shape);
                world.restore(&shape)?;
            }
            CommandKind::Remove(shape) => {
                let shape = world.eval(shape);
                world.remove(&shape)?;
            }
            CommandKind::JumpTo(shape, vector) | CommandKind::JumpBy(shape, vector) => {
                let (shape, mut point) = (self.shape(shape)?, self.world.eval(vector));
                if let CommandKind::JumpBy(..) = command.kind() {
                    self.world.freshen(shape, Mask::POSITION)?;
                    point += self.world.scene[shape].pos;
                }
                self.world.assign(shape, Prop::Pos, point.into())?;
            }
            CommandKind::Bounce(shape) => {
                let shape = self.shape(shape)?;
                self.world.bounce(shape)?;
            }
            CommandKind::BouncePair(a, b) => {
                let (a, b) = (self.shape(a)?, self.shape(b)?);
                self.world.bounce_pair(a, b)?;
            }
            CommandKind::Bind(binding) => {
                let slot = world.eval(&binding.slot);
                world.bind(slot, binding.value.clone())?;
            }
            CommandKind::Stop => {
                self.has_ended = true;
                return Ok(Flow::Yield);
            }
            CommandKind::Break => return self.escape(id, Escape::Break),
            CommandKind::Continue => return self.escape(id, Escape::Continue),
            CommandKind::If { test, then, otherwise } => {
                self.tasks[id].next =
                    if world.eval(test) { Some(then.clone()) } else { otherwise.clone() };
            }
            _ => return self.begin_lasting(id, command),
        }
        Ok(Flow::GoOn)
    }

    fn begin_lasting(&mut self, id: TaskId, command: Command) -> Result<Flow> {
        match command.kind() {
            CommandKind::Move(shape) => return self.begin_move(id, shape),
            CommandKind::Tween(tween) => {
                let goals: SmallVec<[Goal; 2]> =
                    tween.goals.iter().map(|goal| self.world.eval(goal)).collect();
                let span = self.span(&tween.seconds, &tween.ease)?;
                let tweening = self.world.start_tween(goals, span)?;
                return self.drive(id, tweening, Activity::Tween);
            }
            CommandKind::Morph { from, into, seconds, ease } => {
                let (from, into, span) =
                    (self.world.eval(from), self.world.eval(into), self.span(seconds, ease)?);
                let tweening = self.world.start_morph(&from, &into, span)?;
                return self.drive(id, tweening, Activity::Morph);
            }
            CommandKind::Wait(seconds) => {
                let end = self.time_after(seconds)?;
                return Ok(self.sleep_until(id, end));
            }
            CommandKind::WaitForever => return Ok(self.sleep(id)),
            CommandKind::WaitUntil(condition) => {
                return Ok(if self.listen(id, condition, None)? {
                    Flow::GoOn
                } else {
                    self.sleep(id)
                });
            }
            CommandKind::Until(body, condition) => {
                if !self.listen(id, condition, None)? {
                    self.enter(id, command.clone(), None);
                    return self.start_child(id, Role::Awaited, body.clone());
                }
            }
            CommandKind::During(body, seconds) => {
                let end = self.time_after(seconds)?;
                if end > self.world.now.round() {
                    self.set_alarm(id, end);
                    self.enter(id, command.clone(), None);
                    return self.start_child(id, Role::Awaited, body.clone());
                }
            }
            CommandKind::Meanwhile(body) => {
                return self.start_child(id, Role::Background, body.clone());
            }
            CommandKind::On(..) | CommandKind::Every(..) | CommandKind::EveryFrame(_) => {
                let flow = self.start_child(id, Role::Background, command.clone())?;
                if let Some(listener) = self.tasks[id].newest_child {
                    self.tasks[listener].next = None;
                    self.enter(listener, command, None);
                }
                return Ok(flow);
            }
            CommandKind::Play(script) => {
                self.tasks[id].next = Some(self.world.eval(script));
                self.tasks[id].plays += 1;
                if self.tasks[id].plays as usize > MAX_NESTING {
                    return Err(Error::limit(format!(
                        "`play` is nested more than {MAX_NESTING} deep; the recursion needs an end"
                    )));
                }
                self.enter(id, command, None);
            }
            CommandKind::For { each, .. } => {
                let items = self.world.eval(&each.items);
                self.enter(id, command, Some(items));
            }
            CommandKind::Repeat(times, _) => {
                let items = Items::numbers(0.0, self.world.eval(times));
                self.enter(id, command, Some(items));
            }
            _ => self.enter(id, command, None),
        }
        Ok(Flow::GoOn)
    }

    /// Makes a command the one that errors blame and that expressions are evaluated for.
    #[inline]
    pub(super) fn stand_at(&mut self, id: TaskId, command: &Command) {
        let (task, site) = (&mut self.tasks[id], &mut self.world.site);
        task.location = command.location();
        (site.location, site.scope) = (task.location, task.scope);
        site.hit.clone_from(&task.hit);
    }

    pub(super) fn declare(&mut self, id: TaskId, name: Name, value: Stored) {
        self.tasks[id].scope = self.world.variables.declare(self.tasks[id].scope, name, value);
    }

    fn enter(&mut self, id: TaskId, command: Command, items: Option<Items>) {
        let task = &mut self.tasks[id];
        (task.awaited, task.one_has_ended) = (0, false);
        if task.frames.capacity() == 0 {
            task.frames.reserve_exact(2);
        }
        task.frames.push(Frame {
            command,
            outer: task.scope,
            steps: 0,
            items: items.map(Box::new),
            pulse: 0,
        });
    }

    fn shape(&mut self, shape: &Expr<ShapeRef>) -> Result<NodeId> {
        let shape = self.world.eval(shape);
        self.world.scene.resolve(&shape)
    }

    pub(super) fn time_after(&mut self, seconds: &Expr<f64>) -> Result<Tick> {
        let seconds = self.world.eval(seconds);
        if seconds.is_nan() {
            return Err(Error::program("this duration is NaN"));
        }
        Ok(self.world.now.round() + self.world.rate.ticks(seconds))
    }

    fn span(&mut self, seconds: &Expr<f64>, ease: &Expr<Ease>) -> Result<Span> {
        let (end, ease) = (self.time_after(seconds)?, self.world.eval(ease));
        Ok(self.world.span(end, ease))
    }

    fn begin_move(&mut self, id: TaskId, shape: &Expr<ShapeRef>) -> Result<Flow> {
        let shape = self.world.eval(shape);
        let moved = self.world.scene.resolve(&shape)?;
        if !self.world.scene[moved].on_canvas {
            return Ok(Flow::GoOn);
        }
        self.world.start_moving(moved)?;
        self.world.add_user(moved, self.tasks.key(id));
        self.tasks[id].activity = Some(Activity::Move(shape));
        Ok(self.sleep(id))
    }

    fn drive(
        &mut self,
        id: TaskId,
        tweening: Option<Tweening>,
        activity: fn(Box<Tweening>) -> Activity,
    ) -> Result<Flow> {
        let Some(tweening) = tweening else { return Ok(Flow::GoOn) };
        tweening
            .shapes
            .iter()
            .for_each(|shape| self.world.add_user(shape.id(), self.tasks.key(id)));
        let flow = self.sleep_until(id, tweening.span.end);
        self.tasks[id].activity = Some(activity(Box::new(tweening)));
        if flow == Flow::GoOn {
            self.end_activity(id)?;
        }
        Ok(flow)
    }

    #[inline]
    pub(super) fn end_activity(&mut self, id: TaskId) -> Result<()> {
        let Some(activity) = self.tasks[id].activity.take() else { return Ok(()) };
        let shapes = match &activity {
            Activity::Move(shape) => std::slice::from_ref(shape),
            Activity::Tween(tweening) | Activity::Morph(tweening) => &tweening.shapes,
        };
        shapes.iter().for_each(|shape| self.world.drop_user(shape.id(), self.tasks.key(id)));
        self.world.site.location = self.tasks[id].location;
        match &activity {
            Activity::Move(shape) => self.world.stop_moving(shape.id()),
            Activity::Tween(tweening) => self.world.stop_tween(tweening),
            Activity::Morph(tweening) => self.world.stop_morph(tweening),
        }
    }
}
