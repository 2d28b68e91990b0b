//! Time goes from one instant at which something is due to the next.

use super::table::{Role, State};
use super::{Flow, Machine, Scope, TaskId, TaskKey};
use crate::Result;
use crate::program::Command;
use crate::run::Input;
use crate::run::calendar::Dated;
use crate::value::{Moment, Rate, Tick};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Alarm {
    tick: Tick,
    pub task: TaskKey,
}

impl Dated for Alarm {
    #[inline]
    fn tick(&self) -> Tick {
        self.tick
    }
}

impl Machine {
    pub fn begin_story(&mut self, story: &Command, inputs: &[Input]) -> Result<()> {
        let root = self.tasks.spawn(None, Role::Awaited, story.clone(), Scope::EMPTY)?;
        self.ready.push(root);
        self.run_ready_tasks()?;
        self.close_frame(inputs)
    }

    pub fn run_to_frame(&mut self, frame: u64, inputs: &[Input]) -> Result<()> {
        let end = Moment::from(Rate::tick_of_frame(frame));
        self.world.steer()?;
        self.settle()?;
        while !self.has_ended {
            let limit = self.next_alarm().map_or(end, |tick| end.min(tick.into()));
            if self.follow_reflexes(limit)? {
                self.settle()?;
                continue;
            }
            let next = self.world.contacts.next_time().map_or(limit, |time| time.min(limit));
            self.advance_to(next);
            if next == end {
                break;
            }
            self.settle()?;
        }
        self.close_frame(inputs)
    }

    /// Returns whether time has passed.
    fn follow_reflexes(&mut self, limit: Moment) -> Result<bool> {
        let watches = &self.watches;
        let has_passed = watches.reflexes > 0
            && self.world.follow_reflexes(limit, |watch| watches.all.get(&watch)?.reflex())?;
        if has_passed {
            self.advance_to(self.world.now);
        }
        Ok(has_passed)
    }

    fn advance_to(&mut self, time: Moment) {
        self.world.set_time(time);
        self.pulse += 1;
        if time.ticks_since(self.commands_counted_from) * 1000.0
            >= self.world.rate.ticks_per_second()
        {
            (self.commands_run, self.commands_counted_from) = (0, time);
        }
    }

    /// Input comes first, since it happened during the frame that is ending. States come last, so
    /// that they see all that will be drawn.
    fn close_frame(&mut self, inputs: &[Input]) -> Result<()> {
        if !self.has_ended {
            self.world.end_chords()?;
            for &input in inputs {
                self.deliver_input(input)?;
            }
            self.wake_by_alarm();
            self.run_ready_tasks()?;
            self.world.review_all_rests()?;
            self.settle()?;
            self.poll_states()?;
        }
        self.world.present(self.top_scope)
    }

    /// Does all that is due at this instant, and all that follows from it at once.
    pub(super) fn settle(&mut self) -> Result<()> {
        while !self.has_ended {
            self.wake_by_alarm();
            self.run_ready_tasks()?;
            if self.has_ended {
                break;
            }
            self.world.plan_contacts()?;
            if !self.deliver_hits()? {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn run_ready_tasks(&mut self) -> Result<()> {
        while !self.has_ended {
            let Some(key) = self.interrupted_by_children.pop().or_else(|| self.ready.pop()) else {
                break;
            };
            if self.tasks.is_alive(key) {
                self.run_task(key.id)?;
            }
            while let Some(key) = self.world.interrupted.pop() {
                if self.tasks.is_alive(key) {
                    self.wake(key.id);
                }
            }
        }
        Ok(())
    }

    /// The earliest, unless that is after this frame.
    fn next_alarm(&mut self) -> Option<Tick> {
        loop {
            self.alarms.open(Rate::frame_after(self.world.now.floor()), &mut |_: &Alarm| true);
            self.foresee_alarms();
            let &Alarm { tick, task } = self.alarms.peek()?;
            if self.tasks.has_alarm(task, tick) {
                return Some(tick);
            }
            self.alarms.pop();
        }
    }

    fn wake_by_alarm(&mut self) {
        while self.next_alarm().is_some_and(|tick| tick <= self.world.now.floor()) {
            self.alarms.pop().into_iter().for_each(|alarm| self.wake(alarm.task.id));
        }
    }

    pub(super) fn set_alarm(&mut self, id: TaskId, tick: Tick) {
        if self.alarms.len() > 2 * self.tasks.live_count() + 64 {
            self.alarms.retain(|alarm| self.tasks.has_alarm(alarm.task, alarm.tick));
        }
        self.tasks[id].alarm = Some(tick);
        self.alarms.push(Alarm { tick, task: self.tasks.key(id) });
    }

    pub(super) fn sleep(&mut self, id: TaskId) -> Flow {
        self.tasks[id].state = State::Asleep;
        Flow::Yield
    }

    /// Does not sleep at all if the time has come.
    pub(super) fn sleep_until(&mut self, id: TaskId, tick: Tick) -> Flow {
        if tick <= self.world.now.round() {
            return Flow::GoOn;
        }
        self.set_alarm(id, tick);
        self.sleep(id)
    }

    pub(super) fn sleep_until_next_frame(&mut self, id: TaskId) -> Flow {
        self.set_alarm(id, Rate::frame_after(self.world.now.floor()));
        self.sleep(id)
    }

    pub(super) fn wake(&mut self, id: TaskId) {
        if matches!(self.tasks[id].state, State::Asleep | State::Joining) {
            self.stop_listening(id);
            self.tasks[id].state = State::Running;
            self.ready.push(self.tasks.key(id));
        }
    }
}
