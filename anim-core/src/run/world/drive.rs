//! Who drives each number of a shape: its motion, a tween or a bind.

use std::num::NonZero;

use rustc_hash::FxHashSet;

use super::binds::Bind;
use super::motion::Motion;
use super::tween_table::TweenIndex;
use super::{Mask, World};
use crate::Result;
use crate::run::contact::Rebound;
use crate::run::tasks::TaskKey;
use crate::scene::{NodeId, Prop};
use crate::value::{Moment, Vec2};

/// The fields keep this order so that a gliding shape needs only the first cache line.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(crate) struct Drive {
    /// It is on the move at a constant velocity, and nothing else drives it.
    pub only_glides: bool,
    pub is_enlisted: bool,
    /// Its velocity was last set by a `bounce`.
    pub has_bounced: bool,
    /// Its motion is suspended for the rest of the frame.
    pub is_held: bool,
    /// The `move` commands that name it.
    pub movers: u32,
    /// Present while it is on the canvas and a `move` names it or one of its groups.
    pub motion: Option<Motion>,
    /// The [visit](World::visit) that the scene's copy of its moved and tweened values is for.
    pub synced: Option<NonZero<u64>>,
    pub tweened: Mask,
    pub bound: Mask,
    pub first_tween: Option<TweenIndex>,
    pub is_removed: bool,
    pub rare: Option<Box<Rare>>,
}

const _: () = assert!(size_of::<Drive>() == 128);

/// What most shapes never need, kept apart so that the rest is compact.
#[derive(Clone, Default)]
pub(crate) struct Rare {
    pub binds: Vec<Bind>,
    /// The tasks that end when it is removed.
    pub users: Users,
    pub pin: Option<Pin>,
    pub rebound: Rebound,
}

/// Nearly always one at most.
#[derive(Clone, Default)]
pub(crate) struct Users {
    one: Option<TaskKey>,
    others: FxHashSet<TaskKey>,
}

impl Users {
    fn insert(&mut self, task: TaskKey) {
        if *self.one.get_or_insert(task) != task {
            self.others.insert(task);
        }
    }

    fn remove(&mut self, task: TaskKey) {
        if self.one.take_if(|one| *one == task).is_none() {
            self.others.remove(&task);
        }
    }

    pub fn drain(&mut self) -> impl Iterator<Item = TaskKey> {
        self.one.take().into_iter().chain(self.others.drain())
    }
}

/// Contacts are found along a chord. At the moment of one, a tweened or bound shape is where the
/// chord put it, which is a little off its curve.
#[derive(Clone, Copy)]
pub(crate) struct Pin {
    pub at: Moment,
    pub pos: Vec2,
}

impl Drive {
    #[inline]
    pub fn driven(&self) -> Mask {
        self.tweened | self.bound
    }

    #[inline]
    pub fn is_lively(&self) -> bool {
        self.driven() != Mask::NONE || self.motion.is_some_and(|motion| !motion.is_still())
    }

    pub fn rare(&mut self) -> &mut Rare {
        self.rare.get_or_insert_default()
    }

    pub fn pin_at(&self, now: Moment) -> Option<Vec2> {
        self.rare.as_ref()?.pin.filter(|pin| pin.at == now).map(|pin| pin.pos)
    }
}

impl World {
    /// Brings a shape's moved and tweened values to the present.
    #[inline]
    pub fn sync(&mut self, id: NodeId) -> Result<()> {
        if self.drives[id.index()].synced == Some(self.visit) { Ok(()) } else { self.catch_up(id) }
    }

    fn catch_up(&mut self, id: NodeId) -> Result<()> {
        let drive = &mut self.drives[id.index()];
        drive.synced = Some(self.visit);
        let node = &mut self.scene[id];
        if let Some(motion) = &drive.motion {
            motion.apply(
                node,
                self.rate.seconds_between(motion.since, self.now),
                drive.driven(),
            )?;
        }
        if drive.driven() != Mask::NONE {
            self.tweens.apply_from(drive.first_tween, node, self.now)?;
            node.pos = drive.pin_at(self.now).unwrap_or(node.pos);
        }
        Ok(())
    }

    /// Brings the wanted properties of a shape to the present, bound ones too.
    #[inline]
    pub fn freshen(&mut self, id: NodeId, wanted: Mask) -> Result<()> {
        self.sync(id)?;
        self.follow_binds(id, wanted)
    }

    /// For properties that a `move` does not change.
    #[inline]
    pub fn freshen_if_driven(&mut self, id: NodeId, wanted: Mask) -> Result<()> {
        let drive = &self.drives[id.index()];
        if drive.only_glides {
            return Ok(());
        }
        if drive.driven().meets(wanted) { self.freshen(id, wanted) } else { Ok(()) }
    }

    /// Brings to the present all that takes a shape's parent's space to the world.
    #[inline]
    pub fn freshen_parents(&mut self, id: NodeId) -> Result<()> {
        let mut current = id;
        loop {
            self.follow_binds(current, Mask::of(Prop::Fixed))?;
            if self.scene[current].fixed {
                self.freshen(NodeId::CAMERA, Mask::PLACEMENT)?;
            }
            let Some(parent) = self.scene[current].parent else { return Ok(()) };
            self.freshen(parent, Mask::PLACEMENT)?;
            current = parent;
        }
    }

    /// Brings to the present where a shape and its members are in the world, and their outlines.
    pub fn freshen_geometry(&mut self, id: NodeId) -> Result<()> {
        self.freshen_parents(id)?;
        self.scene.family(id).into_iter().try_for_each(|id| self.freshen(id, Mask::GEOMETRY))
    }

    /// Ends the tweens and binds on these properties, which keep their present values.
    pub(super) fn take_over(&mut self, id: NodeId, taken: Mask) {
        let drive = &mut self.drives[id.index()];
        if drive.tweened.meets(taken) {
            self.tweens.remove(&mut drive.first_tween, taken);
            drive.tweened = drive.tweened.without(taken);
        }
        if drive.bound.meets(taken) {
            drive.bound = drive.bound.without(taken);
            let ended = drive.rare().binds.extract_if(.., |bind| {
                bind.drives = bind.drives.without(taken);
                bind.drives == Mask::NONE
            });
            ended.for_each(|bind| self.variables.release(bind.site.scope));
        }
        if taken.meets(Mask::POSITION)
            && let Some(rare) = &mut drive.rare
        {
            rare.pin = None;
        }
    }

    /// To be called when these properties of a synced shape, or their drivers, have changed.
    /// `is_jump` says that the shape may have changed place with no path between.
    pub(in crate::run) fn after_change(&mut self, id: NodeId, changed: Mask, is_jump: bool) {
        self.note_change();
        if changed.meets(Mask::POSITION | Mask::STEERING) {
            self.restart_motion(id);
        }
        self.enlist(id);
        if changed.without(Mask::VELOCITY) == Mask::NONE
            && changed != Mask::NONE
            && self.is_free_to_glide(id)
        {
            self.contacts.turn(&self.scene, id);
        } else if changed.meets(Mask::GEOMETRY | Mask::STEERING) {
            self.contacts.disturb(&self.scene, id, is_jump && changed.meets(Mask::GEOMETRY));
        }
    }

    /// Puts a shape back on its curve.
    #[inline]
    pub(super) fn unpin(&mut self, id: NodeId) {
        let drive = &mut self.drives[id.index()];
        if drive.driven() != Mask::NONE
            && drive.rare.as_mut().is_some_and(|rare| rare.pin.take().is_some())
        {
            drive.synced = None;
            self.contacts.crowds.note_change_of(&self.scene, id);
            self.note_change();
        }
    }

    /// Moves a shape onto the chord that its contact was found along.
    pub(in crate::run) fn nudge(&mut self, id: NodeId, by: Vec2) {
        let (node, drive) = (&mut self.scene[id], &mut self.drives[id.index()]);
        node.pos += by;
        if let Some(motion) = drive.motion {
            node.velocity = motion.velocity_when_shifted(node.velocity, by);
        }
        if drive.driven().meets(Mask::POSITION) {
            drive.rare().pin = Some(Pin { at: self.now, pos: node.pos });
            self.pinned.push(id);
        }
        self.restart_motion(id);
        self.contacts.crowds.note_change_of(&self.scene, id);
        self.note_change();
    }

    pub fn add_user(&mut self, id: NodeId, task: TaskKey) {
        self.drives[id.index()].rare().users.insert(task);
    }

    pub fn drop_user(&mut self, id: NodeId, task: TaskKey) {
        self.drives[id.index()].rare().users.remove(task);
    }
}
