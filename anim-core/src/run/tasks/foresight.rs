//! Brings into the cache what the next few tasks to wake will read.
//!
//! With many tasks each one's state is far from the last's, and is reached by a chain of pointers.
//! Following the chains of a batch side by side, one link at a time, lets the waits for memory overlap.
//! Nothing here changes a result.

use std::rc::Rc;

use smallvec::SmallVec;

use super::states::Listed;
use super::table::Activity;
use super::{Machine, TaskId};
use crate::run::calendar::FORESEEN;
use crate::scene::ShapeRef;
use crate::value::{prefetch, prefetch_at, prefetch_counted};

/// With fewer, all their state stays in the cache.
const LEAST_TASKS: usize = 256;
pub(super) const POLLS_FORESEEN: usize = 11;

impl Machine {
    /// To be called before each alarm is taken.
    #[inline]
    pub(super) fn foresee_alarms(&mut self) {
        if self.tasks.slot_count() >= LEAST_TASKS && self.alarms.needs_foresight() {
            self.prefetch_sleepers();
        }
    }

    /// To be called before due hits are taken.
    #[inline]
    pub(super) fn foresee_hits(&mut self) {
        if self.tasks.slot_count() >= LEAST_TASKS && self.world.contacts.needs_foresight() {
            self.prefetch_listeners();
        }
    }

    fn prefetch_listeners(&mut self) {
        let mut tasks = SmallVec::<[TaskId; 2 * FORESEEN]>::new();
        for number in self.world.prefetch_coming_hits() {
            if let Some(watch) = self.watches.all.get(&number) {
                prefetch_at(watch);
                tasks.push(watch.task.id);
            }
        }
        self.prefetch_tasks(&tasks);
    }

    fn prefetch_sleepers(&mut self) {
        let tasks: SmallVec<[TaskId; FORESEEN]> =
            self.alarms.foresee().map(|alarm| alarm.task.id).collect();
        self.prefetch_tasks(&tasks);
        let tweenings = || {
            tasks.iter().filter_map(|&id| match &self.tasks[id].activity {
                Some(Activity::Tween(tweening)) => Some(&**tweening),
                _ => None,
            })
        };
        self.world.prefetch_tweenings(tweenings);
    }

    /// To be called before each state is looked at, with it and those that come next. A
    /// state is often of the shape that the task's newest variable holds, so each call follows one link
    /// towards that shape for each of five tasks.
    #[inline]
    pub(super) fn foresee_polls(&self, coming: &[Listed; POLLS_FORESEEN]) {
        let task_ahead = |places: usize| coming[places].turn.task.id;
        let variable = |places| self.world.variables.newest(self.tasks[task_ahead(places)].scope);
        let value = |places| variable(places)?.value.as_ref();
        let shape = |places| value(places)?.downcast_ref::<ShapeRef>();
        self.tasks.prefetch(task_ahead(POLLS_FORESEEN - 1));
        variable(8).into_iter().for_each(|variable| prefetch_at(variable));
        value(6).into_iter().for_each(|value| prefetch_counted(Rc::as_ptr(value)));
        shape(4).into_iter().for_each(ShapeRef::prefetch);
        if let Some(id) = shape(2).map(ShapeRef::id) {
            self.world.scene.prefetch(id);
            prefetch(&self.world.drives, id.index());
        }
    }

    /// As far as the value of each one's newest variable, which is often the shape that it is about.
    fn prefetch_tasks(&self, ids: &[TaskId]) {
        let variables = &self.world.variables;
        ids.iter().for_each(|&id| self.tasks.prefetch(id));
        for task in ids.iter().map(|&id| &self.tasks[id]) {
            prefetch(&task.frames, task.frames.len().wrapping_sub(1));
            prefetch(&task.frames, task.frames.len().wrapping_sub(2));
            variables.newest(task.scope).into_iter().for_each(|variable| prefetch_at(variable));
            if let Some(Activity::Tween(tweening)) = &task.activity {
                prefetch_at(&**tweening);
            }
        }
        let newest = || ids.iter().filter_map(|&id| variables.newest(self.tasks[id].scope));
        for variable in newest() {
            variables.newest(variable.outer).into_iter().for_each(|outer| prefetch_at(outer));
            variable.value.iter().for_each(|value| prefetch_counted(Rc::as_ptr(value)));
        }
        let values = newest().filter_map(|variable| variable.value.as_ref());
        values.filter_map(|value| value.downcast_ref::<ShapeRef>()).for_each(ShapeRef::prefetch);
    }
}
