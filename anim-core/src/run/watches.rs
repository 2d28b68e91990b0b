//! What each task is listening for. `C` is the code of a handler.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use super::hit::WatchId;
use super::physics::{Interest, PairBounce};
use super::tasks::TaskKey;
use crate::program::{Expr, Name, Targets};
use crate::scene::ShapeRef;
use crate::value::{Arena, Button, Mouse, arena_key};

arena_key! {
    struct Slot;
}

/// One alternative of a condition.
#[derive(Clone)]
pub(super) struct Watch<C> {
    pub id: WatchId,
    pub task: TaskKey,
    /// The body of an `on`. Without one, the task itself is woken.
    pub handler: Option<C>,
    pub guards: Vec<Expr<bool>>,
    pub subject: Subject,
}

#[derive(Clone)]
pub(super) enum Subject {
    /// It is looked at in each frame, and fires when it and its guards come true.
    State {
        test: Test,
        held_before: bool,
    },
    Button(ButtonEvent),
    Clicks {
        member: Option<Name>,
        shapes: Expr<Vec<ShapeRef>>,
    },
    /// With the variable that names the character.
    Types(Name),
    Hits(Hits),
}

#[derive(Clone)]
pub(super) enum Test {
    Holds(Expr<bool>),
    Touches(Expr<Targets>, Expr<Targets>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct ButtonEvent {
    pub button: Button,
    pub is_press: bool,
}

impl ButtonEvent {
    const CLICK: Self = Self { button: Button::Mouse(Mouse::Left), is_press: true };
}

#[derive(Clone)]
pub(super) struct Hits {
    pub sides: [Targets; 2],
    /// The variables that name what was hit on each side.
    pub members: [Option<Name>; 2],
    pub interest: Interest,
    /// What the handler is, if it is no more than that.
    pub pair_bounce: Option<PairBounce>,
}

/// Sorts watches into the order in which they hear: handlers first, and then by the task's age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Turn {
    is_wait: bool,
    pub task: TaskKey,
    watch: WatchId,
    slot: Slot,
}

impl<C> Watch<C> {
    fn turn(&self, slot: Slot) -> Turn {
        Turn { is_wait: self.handler.is_none(), task: self.task, watch: self.id, slot }
    }

    pub fn hits(&self) -> Option<&Hits> {
        if let Subject::Hits(hits) = &self.subject { Some(hits) } else { None }
    }
}

/// The watches by what they wait for. Physics has its own index of those that wait for hits.
#[derive(Clone, Debug, Default, PartialEq)]
struct Index {
    slots: FxHashMap<WatchId, Slot>,
    states: BTreeSet<Turn>,
    buttons: FxHashMap<ButtonEvent, BTreeSet<Turn>>,
    typing: BTreeSet<Turn>,
    pair_bounces: usize,
}

impl Index {
    fn add(&mut self, turn: Turn, subject: &Subject) {
        self.slots.insert(turn.watch, turn.slot);
        match subject {
            Subject::State { .. } => drop(self.states.insert(turn)),
            Subject::Button(event) => drop(self.buttons.entry(*event).or_default().insert(turn)),
            Subject::Clicks { .. } => {
                self.buttons.entry(ButtonEvent::CLICK).or_default().insert(turn);
            }
            Subject::Types(_) => drop(self.typing.insert(turn)),
            Subject::Hits(hits) => self.pair_bounces += usize::from(hits.pair_bounce.is_some()),
        }
    }

    fn remove(&mut self, turn: Turn, subject: &Subject) {
        self.slots.remove(&turn.watch);
        match subject {
            Subject::State { .. } => drop(self.states.remove(&turn)),
            Subject::Button(event) => drop(self.buttons.entry(*event).or_default().remove(&turn)),
            Subject::Clicks { .. } => {
                self.buttons.entry(ButtonEvent::CLICK).or_default().remove(&turn);
            }
            Subject::Types(_) => drop(self.typing.remove(&turn)),
            Subject::Hits(hits) => self.pair_bounces -= usize::from(hits.pair_bounce.is_some()),
        }
    }
}

#[derive(Clone)]
pub(super) struct Watches<C> {
    all: Arena<Slot, Watch<C>>,
    index: Index,
}

impl<C> Default for Watches<C> {
    fn default() -> Self {
        Self { all: Arena::default(), index: Index::default() }
    }
}

impl<C> Watches<C> {
    pub fn insert(&mut self, watch: Watch<C>) {
        let slot = self.all.insert(watch);
        self.index.add(self.all[slot].turn(slot), &self.all[slot].subject);
    }

    pub fn remove(&mut self, id: WatchId) -> Option<Watch<C>> {
        let turn = self.turn_of(id)?;
        let watch = self.all.remove(turn.slot);
        self.index.remove(turn, &watch.subject);
        Some(watch)
    }

    /// `None` once it has ended, here and below.
    #[inline]
    pub fn turn_of(&self, id: WatchId) -> Option<Turn> {
        self.index.slots.get(&id).map(|&slot| self.all[slot].turn(slot))
    }

    #[inline]
    pub fn get(&self, turn: Turn) -> Option<&Watch<C>> {
        self.all.get(turn.slot).filter(|watch| watch.id == turn.watch)
    }

    pub fn hits_of(&self, id: WatchId) -> Option<&Hits> {
        self.get(self.turn_of(id)?)?.hits()
    }

    /// Notes whether a state holds now, and returns whether it has come true.
    pub fn update_state(&mut self, turn: Turn, holds: bool) -> bool {
        match self.all.get_mut(turn.slot).map(|watch| &mut watch.subject) {
            Some(Subject::State { held_before, .. }) => {
                !std::mem::replace(held_before, holds) && holds
            }
            _ => false,
        }
    }

    pub fn of_states(&self) -> Vec<Turn> {
        self.index.states.iter().copied().collect()
    }

    pub fn of_button(&self, event: ButtonEvent) -> Vec<Turn> {
        self.index.buttons.get(&event).into_iter().flatten().copied().collect()
    }

    pub fn of_typing(&self) -> Vec<Turn> {
        self.index.typing.iter().copied().collect()
    }

    pub fn of_hits(&self) -> impl Iterator<Item = (WatchId, &[Targets; 2])> {
        self.all.values().filter_map(|watch| Some((watch.id, &watch.hits()?.sides)))
    }

    pub fn has_pair_bounces(&self) -> bool {
        self.index.pair_bounces > 0
    }

    /// Panics unless the index agrees with the watches, and the tasks own just these.
    pub fn validate(&self, owned: impl Iterator<Item = WatchId>) {
        let mut fresh = Index::default();
        self.all.iter().for_each(|(slot, watch)| fresh.add(watch.turn(slot), &watch.subject));
        let mut kept = self.index.clone();
        kept.buttons.retain(|_, turns| !turns.is_empty());
        assert_eq!(kept, fresh);
        assert_eq!(owned.collect::<BTreeSet<_>>(), fresh.slots.keys().copied().collect());
    }
}
