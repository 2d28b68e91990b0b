//! One thread of a program: where it stands, and what it is in the middle of.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::Location;
use crate::program::{Items, Stored};
use crate::run::hit::{Hit, WatchId};
use crate::run::site::Site;
use crate::run::stage::Activity;
use crate::run::variables::Scope;
use crate::scene::NodeId;
use crate::value::{Tick, arena_key};

arena_key! {
    pub(in crate::run) struct TaskId;
}

/// Names a task for good, though its slot is used again. Older tasks sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::run) struct TaskKey {
    pub(super) serial: u64,
    pub id: TaskId,
}

/// What `break`, `continue` and the end of a child make of a compound command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::run) enum FrameKind {
    Block,
    /// It ends with the first of its awaited children.
    Race,
    Loop,
    /// It runs one command as a child, and ends with that or cuts it off. An escape passes through.
    Cutoff,
    /// No escape leaves it, and it counts towards the limit on nesting.
    Call,
    /// `return` leaves it.
    Script,
    /// The `scene` that has this group.
    Chapter(NodeId),
    /// `paused while`
    Pausable,
}

/// A compound command that a task is in the middle of.
#[derive(Clone)]
pub(in crate::run) struct Frame<C> {
    pub code: C,
    pub kind: FrameKind,
    /// The task's scope when the command began.
    pub outer: Scope,
    /// How many steps it has taken: statements begun, passes made or waits done.
    pub steps: usize,
    /// What a loop has left to do.
    pub items: Option<Box<Items>>,
    /// The pulse when a loop's present pass began.
    pub pulse: u64,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::run) enum Escape {
    Break,
    Continue,
}

/// Whether a task's parent waits for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::run) enum Role {
    Awaited,
    Background,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum State {
    Running,
    Asleep,
    Joining,
}

#[derive(Clone)]
pub(super) struct Paused {
    /// The `paused while` commands that hold it.
    pub holders: u32,
    pub since: Tick,
    /// It would have run by now.
    pub is_due: bool,
}

#[derive(Clone)]
pub(in crate::run) struct Task<C> {
    /// What it begins next. With none, it goes on with its innermost frame.
    pub next: Option<C>,
    pub location: Location,
    /// It holds this.
    pub scope: Scope,
    pub hit: Option<Rc<Hit>>,
    pub watches: SmallVec<[WatchId; 2]>,
    /// What the child of a cutoff has passed on.
    pub escape: Option<Escape>,
    /// What the script that it has just left gave back.
    pub returned: Option<Stored>,
    frames: Vec<Frame<C>>,
    pub(super) paused: Option<Box<Paused>>,
    pub(super) serial: u64,
    pub(super) state: State,
    pub(super) role: Role,
    pub(super) calls: u32,
    pub(super) alarm: Option<Tick>,
    pub(super) activity: Option<Activity>,
    /// Of the children that its innermost frame waits for: how many run, and whether one has ended.
    pub(super) awaited: u32,
    pub(super) one_has_ended: bool,
    pub(super) parent: Option<TaskId>,
    /// It ends when its parent has fewer frames than this.
    pub(super) depth: usize,
    pub(super) newest_child: Option<TaskId>,
    pub(super) older: Option<TaskId>,
    pub(super) newer: Option<TaskId>,
}

impl<C> Task<C> {
    pub(super) fn new(serial: u64, role: Role, code: C, location: Location, scope: Scope) -> Self {
        Self {
            next: Some(code),
            location,
            scope,
            hit: None,
            watches: SmallVec::new(),
            escape: None,
            returned: None,
            frames: Vec::new(),
            paused: None,
            serial,
            state: State::Running,
            role,
            calls: 0,
            alarm: None,
            activity: None,
            awaited: 0,
            one_has_ended: false,
            parent: None,
            depth: 0,
            newest_child: None,
            older: None,
            newer: None,
        }
    }

    pub fn site(&self) -> Site {
        Site { location: self.location, scope: self.scope, hit: self.hit.clone() }
    }

    #[inline]
    pub fn is_paused(&self) -> bool {
        self.paused.is_some()
    }

    pub fn activity_mut(&mut self) -> Option<&mut Activity> {
        self.activity.as_mut()
    }

    /// Counts up in the order that tasks begin.
    pub fn serial(&self) -> u64 {
        self.serial
    }

    pub fn parent(&self) -> Option<TaskId> {
        self.parent
    }

    /// The parent, if that waits for it.
    pub fn awaited_by(&self) -> Option<TaskId> {
        self.parent.filter(|_| self.role == Role::Awaited)
    }

    pub fn newest_child(&self) -> Option<TaskId> {
        self.newest_child
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    /// How deep in calls it is, those of its ancestors included.
    pub fn calls(&self) -> usize {
        self.calls as usize
    }

    pub fn awaits_children(&self) -> bool {
        self.awaited > 0
    }

    pub fn has_a_finished_child(&self) -> bool {
        self.one_has_ended
    }

    pub fn frames(&self) -> &[Frame<C>] {
        &self.frames
    }

    #[inline]
    pub fn top_frame(&mut self) -> Option<&mut Frame<C>> {
        self.frames.last_mut()
    }

    pub fn top_kind(&self) -> Option<FrameKind> {
        self.frames.last().map(|frame| frame.kind)
    }

    pub fn push_frame(&mut self, code: C, kind: FrameKind, items: Option<Items>) {
        (self.awaited, self.one_has_ended) = (0, false);
        self.calls += u32::from(kind == FrameKind::Call);
        if self.frames.capacity() == 0 {
            self.frames.reserve_exact(2);
        }
        self.frames.push(Frame {
            code,
            kind,
            outer: self.scope,
            steps: 0,
            items: items.map(Box::new),
            pulse: 0,
        });
    }

    pub fn pop_frame(&mut self) -> Option<Frame<C>> {
        let frame = self.frames.pop()?;
        self.calls -= u32::from(frame.kind == FrameKind::Call);
        Some(frame)
    }
}
