//! The state that commands act on: the scene, the variables, and what drives them over time.
//!
//! Driven values are functions of time, worked out when they are read. A task that wakes between
//! frames therefore costs only what it looks at.

mod binds;
mod drive;
mod host;
mod lively;
mod mask;
mod morphs;
mod motion;
mod part_index;
mod reclaim;
mod shapes;
mod tween_table;
mod tweens;
mod variable_tweens;
mod variables;

use std::num::NonZero;
use std::rc::Rc;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

pub(super) use drive::Drive;
pub(super) use mask::Mask;
pub(super) use tweens::{Span, Tweening};
pub(super) use variables::{Scope, Variables};

use super::contact::{Contacts, Hit};
use super::input::InputState;
use super::tasks::TaskKey;
use crate::program::{Context, Expr};
use crate::scene::{NodeId, Scene};
use crate::value::{LongVec, Moment, Rate};
use crate::{Location, Result};

#[derive(Clone)]
pub(super) struct World {
    pub scene: Scene,
    pub rate: Rate,
    pub now: Moment,
    pub variables: Variables,
    pub input: InputState,
    pub contacts: Contacts,
    /// One for each slot of the scene.
    pub drives: LongVec<Drive>,
    /// The command that is being evaluated.
    pub site: Site,
    /// Tasks whose shape has been removed under them.
    pub interrupted: Vec<TaskKey>,
    pub tweens: tween_table::TweenTable,
    /// The shapes that move or are bound, and some that have just stopped.
    lively: Vec<NodeId>,
    /// Those that may have a [pin](drive::Pin).
    pinned: Vec<NodeId>,
    /// Those that were moving at the last frame, by a tweened or bound velocity or acceleration.
    steered: Vec<NodeId>,
    /// Counts each setting of the clock. A look ahead comes to a time before the story does, and the
    /// scene may be written in between, so the time alone cannot tell that a value is up to date.
    visit: NonZero<u64>,
    /// Counts every change, so that a bind knows when its last value still holds.
    revision: u64,
    following: binds::Following,
    removed: reclaim::Removed,
    next_tween: u64,
    chance: Xoshiro256PlusPlus,
}

/// What an expression takes from the place where it stands.
#[derive(Clone)]
pub(super) struct Site {
    pub location: Location,
    pub scope: Scope,
    pub hit: Option<Rc<Hit>>,
}

impl World {
    pub fn new(scene: Scene, rate: Rate, seed: u64) -> Self {
        Self {
            rate,
            now: Moment::default(),
            variables: Variables::default(),
            input: InputState { held: Vec::new(), pointer: scene.size() / 2.0 },
            contacts: Contacts::new(scene.size()),
            drives: LongVec::from_iter([Drive::default()]),
            site: Site { location: Location::new("", 0), scope: Scope::EMPTY, hit: None },
            interrupted: Vec::new(),
            tweens: tween_table::TweenTable::default(),
            lively: Vec::new(),
            pinned: Vec::new(),
            steered: Vec::new(),
            visit: NonZero::<u64>::MIN,
            revision: 1,
            following: binds::Following::default(),
            removed: reclaim::Removed::default(),
            next_tween: 0,
            chance: Xoshiro256PlusPlus::seed_from_u64(seed),
            scene,
        }
    }

    #[inline]
    pub fn eval<T: Clone + 'static>(&mut self, expr: &Expr<T>) -> T {
        expr.eval(&Context::new(self))
    }

    pub fn seconds(&self) -> f64 {
        self.rate.seconds_between(Moment::default(), self.now)
    }

    pub fn set_time(&mut self, now: Moment) {
        (self.now, self.visit) = (now, self.visit.saturating_add(1));
        self.note_change();
    }

    pub fn visit(&self) -> NonZero<u64> {
        self.visit
    }

    #[inline]
    pub fn note_change(&mut self) {
        self.revision += 1;
    }

    /// Reads the world as it will be later, if no task changes anything.
    pub fn look_ahead<T>(
        &mut self,
        to: Moment,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let now = self.now;
        self.set_time(to);
        let result = read(self);
        self.set_time(now);
        result
    }

    /// Writes every driven value into the scene, and into the variables of a scope, for others to read.
    pub fn present(&mut self, scope: Scope) -> Result<()> {
        self.present_shapes()?;
        self.sync_variables(scope);
        self.reclaim_now_and_then();
        Ok(())
    }
}
