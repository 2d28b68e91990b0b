//! The tree of live tasks.

use std::ops::{Index, IndexMut};
use std::rc::Rc;

use smallvec::SmallVec;

use crate::limits::MAX_TASKS;
use crate::program::{Command, CommandKind, Items};
use crate::run::contact::{Hit, WatchId};
use crate::run::world::{Scope, Tweening};
use crate::scene::ShapeRef;
use crate::value::{LongVec, Tick, prefetch};
use crate::{Error, Location, Result};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TaskId(u32);

/// Names a task for good, though its slot is used again. Older tasks sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TaskKey {
    serial: u64,
    pub(super) id: TaskId,
}

/// A compound command that a task is in the middle of.
#[derive(Clone)]
pub(super) struct Frame {
    pub command: Command,
    /// The task's scope when the command began.
    pub outer: Scope,
    /// How many steps it has taken: statements begun, passes made or waits done.
    pub steps: usize,
    pub items: Option<Box<Items>>,
    /// The pulse when the present pass began.
    pub pulse: u64,
}

/// What a waiting task drives meanwhile.
#[derive(Clone)]
pub(super) enum Activity {
    Move(ShapeRef),
    Tween(Box<Tweening>),
    Morph(Box<Tweening>),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Escape {
    Break,
    Continue,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Running,
    Asleep,
    /// Asleep, and also woken by the end of its children.
    Joining,
    Dead,
}

/// Whether a task's parent waits for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Awaited,
    Background,
}

#[derive(Clone)]
pub(super) struct Task {
    serial: u64,
    pub state: State,
    pub role: Role,
    pub next: Option<Command>,
    pub frames: Vec<Frame>,
    pub scope: Scope,
    pub hit: Option<Rc<Hit>>,
    pub location: Location,
    pub plays: u32,
    pub alarm: Option<Tick>,
    pub watches: SmallVec<[WatchId; 2]>,
    pub activity: Option<Activity>,
    /// Of the children that its top frame waits for: how many run, and whether one has ended.
    pub awaited: u32,
    pub one_has_ended: bool,
    pub escape: Option<Escape>,
    pub parent: Option<TaskId>,
    /// It ends when its parent has fewer frames than this.
    pub depth: usize,
    pub newest_child: Option<TaskId>,
    older: Option<TaskId>,
    newer: Option<TaskId>,
}

impl Task {
    pub fn top_kind(&self) -> Option<&CommandKind> {
        self.frames.last().map(|frame| frame.command.kind())
    }

    pub fn is_only_a_cutoff(&self) -> bool {
        matches!(self.top_kind(), Some(CommandKind::Until(..) | CommandKind::During(..)))
    }
}

#[derive(Clone, Default)]
pub(super) struct Tasks {
    slots: LongVec<Task>,
    free: Vec<TaskId>,
    next_serial: u64,
}

impl Tasks {
    /// The new task takes over a hold on `scope`.
    pub fn spawn(
        &mut self,
        parent: Option<TaskId>,
        role: Role,
        command: Command,
        scope: Scope,
    ) -> Result<TaskKey> {
        if self.live_count() >= MAX_TASKS {
            return Err(Error::limit(format!("there are more than {MAX_TASKS} tasks at once")));
        }
        let id = self.free.pop().unwrap_or(TaskId(self.slots.len() as u32));
        self.next_serial += 1;
        let mut task = Task {
            serial: self.next_serial,
            state: State::Running,
            role,
            location: command.location(),
            next: Some(command),
            frames: self
                .slots
                .get_mut(id.0 as usize)
                .map(|old| std::mem::take(&mut old.frames))
                .unwrap_or_default(),
            scope,
            hit: None,
            plays: 0,
            alarm: None,
            watches: SmallVec::new(),
            activity: None,
            awaited: 0,
            one_has_ended: false,
            escape: None,
            parent,
            depth: 0,
            newest_child: None,
            older: None,
            newer: None,
        };
        if let Some(parent) = parent {
            let parent = &mut self[parent];
            (task.hit, task.plays, task.depth) =
                (parent.hit.clone(), parent.plays, parent.frames.len());
            parent.awaited += u32::from(role == Role::Awaited);
            task.older = parent.newest_child.replace(id);
        }
        if let Some(older) = task.older {
            self[older].newer = Some(id);
        }
        match self.slots.get_mut(id.0 as usize) {
            Some(slot) => *slot = task,
            None => self.slots.push(task),
        }
        Ok(self.key(id))
    }

    /// The task must have no children left, and hold nothing.
    pub fn free(&mut self, id: TaskId) {
        let task = &mut self[id];
        (task.state, task.next, task.hit) = (State::Dead, None, None);
        task.frames.clear();
        let Task { older, newer, parent, .. } = *task;
        if let Some(older) = older {
            self[older].newer = newer;
        }
        match (newer, parent) {
            (Some(newer), _) => self[newer].older = older,
            (None, Some(parent)) => self[parent].newest_child = older,
            (None, None) => {}
        }
        self.free.push(id);
    }

    #[inline]
    pub fn key(&self, id: TaskId) -> TaskKey {
        TaskKey { serial: self[id].serial, id }
    }

    #[inline]
    pub fn is_alive(&self, key: TaskKey) -> bool {
        self[key.id].serial == key.serial && self[key.id].state != State::Dead
    }

    #[inline]
    pub fn has_alarm(&self, key: TaskKey, tick: Tick) -> bool {
        self.is_alive(key) && self[key.id].alarm == Some(tick)
    }

    /// The task that the story's end waits for: from the top, each time the newest child that is awaited.
    pub fn foreground(&self) -> Option<&Task> {
        let awaited_child = |task: &&Task| {
            std::iter::successors(task.newest_child, |&child| self[child].older)
                .map(|child| &self[child])
                .find(|child| child.role == Role::Awaited)
        };
        std::iter::successors(self.iter().find(|task| task.parent.is_none()), awaited_child).last()
    }

    #[inline]
    pub fn prefetch(&self, id: TaskId) {
        prefetch(&self.slots, id.0 as usize);
    }

    pub fn live_count(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn slot_count(&self) -> usize {
        self.slots.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Task> {
        self.slots.iter().filter(|task| task.state != State::Dead)
    }
}

impl Index<TaskId> for Tasks {
    type Output = Task;

    #[inline]
    fn index(&self, id: TaskId) -> &Task {
        &self.slots[id.0 as usize]
    }
}

impl IndexMut<TaskId> for Tasks {
    #[inline]
    fn index_mut(&mut self, id: TaskId) -> &mut Task {
        &mut self.slots[id.0 as usize]
    }
}
