//! The log of what commands have done to shapes. Caches read it, so a writer need not know of them.

use crate::scene::NodeId;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::run) enum ChangeKind {
    /// The slot holds a new shape.
    Created,
    /// It has left the canvas, or has stopped colliding. Each member of a group gets an entry of its own.
    Departed,
    /// A `move` has begun on it. Each member of a group gets an entry of its own.
    Launched,
    /// It went at a constant velocity, and now goes at another.
    Deflected,
    /// Its course or its outline has changed with no jump, and so have its members'.
    Redirected,
    /// It may be somewhere else, with no path between.
    Jumped,
    /// The same, by an assignment.
    Placed,
    /// Its pose may differ from what was read of it, but it keeps to the course that contacts know.
    Shifted,
    /// Only its looks have changed.
    Restyled,
}

#[derive(Clone, Copy, Debug)]
pub(in crate::run) struct Change {
    pub shape: NodeId,
    /// Its group at the time, since the log may be read after the shape has left it.
    pub parent: Option<NodeId>,
    pub kind: ChangeKind,
}

#[derive(Clone, Default)]
pub(super) struct ChangeLog {
    entries: Vec<Change>,
    /// How many came before those.
    dropped: u64,
}

impl ChangeLog {
    #[inline]
    pub fn push(&mut self, change: Change) {
        self.entries.push(change);
    }

    /// How many changes there have ever been.
    #[inline]
    pub fn count(&self) -> u64 {
        self.dropped + self.entries.len() as u64
    }

    /// Those after the first `count`. All that were dropped must have been read.
    #[inline]
    pub fn since(&self, count: u64) -> &[Change] {
        &self.entries[(count - self.dropped) as usize..]
    }

    #[inline]
    pub fn unread(&self) -> &[Change] {
        &self.entries
    }

    #[inline]
    pub fn clear(&mut self) {
        self.dropped = self.count();
        self.entries.clear();
    }
}
