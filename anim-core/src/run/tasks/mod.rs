//! Runs commands as a tree of tasks, and wakes them by the clock and by events.

mod begin;
mod clock;
mod events;
mod flow;
mod foresight;
mod states;
mod table;
mod watches;

use clock::Alarm;
pub(super) use table::TaskKey;
use table::{TaskId, Tasks};
use watches::Watches;

use super::calendar::{Agenda, Calendar};
use super::world::{Scope, World};
use crate::Location;
use crate::value::Moment;

#[derive(Clone)]
pub(super) struct Machine {
    pub world: World,
    tasks: Tasks,
    /// A task that starts another lets it run until it waits. These resume last in, first out.
    interrupted_by_children: Vec<TaskKey>,
    /// Tasks that are due now, oldest first.
    ready: Agenda<TaskKey>,
    alarms: Calendar<Alarm>,
    watches: Watches,
    /// The variables of the top block.
    top_scope: Scope,
    /// Counts each advance of time and each event. A loop's pass has waited if it has moved on.
    pulse: u64,
    commands_run: usize,
    commands_counted_from: Moment,
    has_ended: bool,
}

/// What a task does after one step.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Flow {
    GoOn,
    Yield,
}

impl Machine {
    pub fn new(world: World) -> Self {
        Self {
            world,
            tasks: Tasks::default(),
            interrupted_by_children: Vec::new(),
            ready: Agenda::default(),
            alarms: Calendar::default(),
            watches: Watches::default(),
            top_scope: Scope::EMPTY,
            pulse: 0,
            commands_run: 0,
            commands_counted_from: Moment::default(),
            has_ended: false,
        }
    }

    pub fn has_ended(&self) -> bool {
        self.has_ended
    }

    pub fn top_scope(&self) -> Scope {
        self.top_scope
    }

    /// The line that is running, or that ran last.
    pub fn location(&self) -> Location {
        self.world.site.location
    }

    /// The line that keeps the story from ending.
    pub fn foreground_place(&self) -> Location {
        self.tasks.foreground().map_or(self.location(), |task| task.location)
    }

    pub fn waiting_places(&self) -> impl Iterator<Item = Location> + '_ {
        // A task that only waits for the command that it may cut off stands on the same line.
        self.tasks
            .iter()
            .filter(|task| !self.has_ended && !task.is_only_a_cutoff())
            .map(|task| task.location)
    }

    pub fn task_slots(&self) -> usize {
        self.tasks.slot_count()
    }
}
