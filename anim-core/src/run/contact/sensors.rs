//! What is watched, and whose chord is out of date.

use std::collections::VecDeque;
use std::ops::{Index, IndexMut};

use super::WatchId;
use super::body::Body;
use super::chord::{Chord, Figure};
use super::crowds::Crowds;
use super::endings::Endings;
use super::foresight::Spot;
use super::meetings::Meetings;
use super::queue::Queue;
use super::squeeze::Tally;
use super::watchers::{Sides, Traffic, Watchers};
use crate::collide::{BroadPhase, Hull};
use crate::program::{Edge, Target, Targets};
use crate::run::inspect::PastContact;
use crate::scene::{NodeId, Scene};
use crate::value::{LongVec, Vec2, prefetch};

/// An edge or a shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct SensorId(pub u32);

impl SensorId {
    const EDGES: u32 = Edge::ALL.len() as u32;

    #[inline]
    pub fn of_edge(edge: Edge) -> Self {
        Self(edge as u32)
    }

    #[inline]
    pub fn of_shape(id: NodeId) -> Self {
        Self(id.0 + Self::EDGES)
    }

    pub(super) fn of_target(target: &Target) -> Self {
        match target {
            Target::Shape(shape) => Self::of_shape(shape.id()),
            Target::Edge(edge) => Self::of_edge(*edge),
        }
    }

    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub fn shape(self) -> Option<NodeId> {
        self.0.checked_sub(Self::EDGES).map(NodeId)
    }
}

/// Numbers the rounds in which chords are made.
pub(super) type Round = u64;

/// What each new chord and each hit needs to know of a shape, in one cache line.
#[derive(Clone, Default)]
#[repr(align(64))]
pub(crate) struct Sensor {
    /// It is watched and on the canvas.
    pub has_chord: bool,
    /// The shape's serial. Those of the edges are the highest.
    pub serial: u64,
    pub charted_before: Round,
    /// The newest watch for which an overlap found now is news.
    pub witness: WatchId,
    pub newest_watch_when_charted: WatchId,
    pub tally: Tally,
    /// The sides of its own watches, as its members' chords last took them in.
    pub own_sides: Sides,
    /// The broad phase that it is filed in: its own sides and its groups'.
    pub sides: Sides,
    /// It is free to move by a constant velocity, its groups leave its space the world's, and nothing
    /// but that velocity has changed since its chord was made. Most of the work on a contact can
    /// then be skipped.
    pub is_plain: bool,
    pub has_jumped: bool,
    pub is_squeezed: bool,
    /// It is moving, on the course that a `bounce` gave it.
    pub is_rebounding: bool,
}

const _: () = assert!(size_of::<Sensor>() == 64);

/// The rest of what is known of a shape.
#[derive(Clone)]
pub(super) struct Dossier {
    /// Left over from an earlier chord if it has none.
    figure: Figure,
    /// The newest hit when a `move` last began on it. Hits up to that one do not stand for its new approach.
    approach_began: u64,
    watchers: Option<Box<Watchers>>,
}

impl Default for Dossier {
    fn default() -> Self {
        Self { figure: Figure::still(Hull::circle(0.0)), approach_began: 0, watchers: None }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Contacts {
    /// These four have one item for each edge and each slot of the scene.
    sensors: LongVec<Sensor>,
    pub(super) chords: LongVec<Chord>,
    pub(super) charted: LongVec<Round>,
    dossiers: LongVec<Dossier>,
    pub(super) canvas: Vec2,
    /// One for each of side `a` only, side `b` only and both, so that shapes which cannot meet never
    /// look at each other.
    pub(super) broad: [BroadPhase; 3],
    pub(super) round: Round,
    pub(super) stale: Vec<NodeId>,
    pub(super) endings: Endings,
    /// Those that are squeezed, and the groups that carry them.
    pub(super) held: Vec<NodeId>,
    pub(super) resting: Vec<NodeId>,
    /// Empty between searches, and kept only for its capacity.
    pub(super) near: Vec<u32>,
    /// Pairs that may meet, and whose figures are still to be looked at. Empty between rounds.
    pub(super) put_off: Vec<[SensorId; 2]>,
    pub(super) next_spot: Spot,
    pub(super) queue: Queue,
    pub(super) meetings: Meetings,
    pub crowds: Crowds,
    pub(super) newest_hit: u64,
    pub past: VecDeque<PastContact>,
    pub newest_watch: WatchId,
    /// Shapes and groups whose own watches have changed.
    rewatched: Vec<NodeId>,
    watch_count: usize,
}

impl Contacts {
    pub fn new(canvas: Vec2) -> Self {
        let mut contacts = Self { canvas, ..Self::default() };
        contacts.make_room_for(NodeId::CAMERA);
        for edge in Edge::ALL {
            let (id, Body { hull, pivot, .. }) =
                (SensorId::of_edge(edge), Body::of_edge(edge, canvas));
            contacts[id].serial = u64::MAX - 4 + edge as u64;
            let figure = Figure::still(hull);
            contacts.set_chord(id, Chord::standing(pivot, &figure), figure);
        }
        contacts
    }

    fn make_room_for(&mut self, id: NodeId) {
        let len = SensorId::of_shape(id).index() + 1;
        self.sensors.lengthen_to(len);
        self.chords.lengthen_to(len);
        self.charted.lengthen_to(len);
        self.dossiers.lengthen_to(len);
    }

    /// Gives a new shape its sensor.
    pub fn welcome(&mut self, scene: &Scene, id: NodeId) {
        self.make_room_for(id);
        self.round += 1;
        let index = SensorId::of_shape(id).index();
        self.sensors[index] = Sensor { serial: scene[id].serial, ..Sensor::default() };
        (self.charted[index], self.dossiers[index]) = (self.round, Dossier::default());
    }

    /// Left over from an earlier one if it has none.
    #[inline]
    pub(super) fn chord(&self, id: SensorId) -> &Chord {
        &self.chords[id.index()]
    }

    #[inline]
    pub(super) fn figure(&self, id: SensorId) -> &Figure {
        &self.dossiers[id.index()].figure
    }

    #[inline]
    pub(super) fn chord_and_figure(&self, id: SensorId) -> Option<(&Chord, &Figure)> {
        self[id].has_chord.then(|| (self.chord(id), self.figure(id)))
    }

    pub(super) fn set_chord(&mut self, id: SensorId, mut chord: Chord, figure: Figure) {
        chord.set_stale(self.chord(id).is_stale());
        (self[id].has_chord, self.chords[id.index()]) = (true, chord);
        self.dossiers[id.index()].figure = figure;
    }

    #[inline]
    pub(super) fn oldest_first(&self, [one, other]: [SensorId; 2]) -> [SensorId; 2] {
        std::hint::select_unpredictable(
            self[one].serial < self[other].serial,
            [one, other],
            [other, one],
        )
    }

    /// The round in which its chord was made.
    #[inline]
    pub(super) fn charted(&self, id: SensorId) -> Round {
        self.charted[id.index()]
    }

    #[inline]
    pub(super) fn watchers(&self, id: SensorId) -> Option<&Watchers> {
        self.dossiers[id.index()].watchers.as_deref()
    }

    pub fn watch(&mut self, scene: &Scene, watch: WatchId, a: &Targets, b: &Targets) {
        self.watch_count += 1;
        let busiest = |targets: &Targets| {
            let watchers = |target| self.watchers(SensorId::of_target(target));
            targets.0.iter().filter_map(watchers).map(Watchers::count).max().unwrap_or(0)
        };
        let quiet_side = if busiest(a) <= busiest(b) { Sides::A } else { Sides::B };
        for (targets, side) in [(a, Sides::A), (b, Sides::B)] {
            let traffic = if side == quiet_side { Traffic::Quiet } else { Traffic::Busy };
            for id in targets.0.iter().map(SensorId::of_target) {
                self.dossiers[id.index()]
                    .watchers
                    .get_or_insert_default()
                    .add(watch, side, traffic);
                self.rewatched.extend(id.shape());
            }
        }
        // Every pair has one end on each side, so looking again from the smaller side finds them all.
        let size = |targets: &Targets| {
            let of_one = |target| {
                SensorId::of_target(target)
                    .shape()
                    .map_or(usize::MAX, |id| 1 + scene.members(Some(id)).len())
            };
            targets.0.iter().map(of_one).fold(0, usize::saturating_add)
        };
        let (smaller, larger) = if size(a) <= size(b) { (a, b) } else { (b, a) };
        let both_have_edges = size(smaller) == usize::MAX;
        for target in smaller.0.iter().chain(larger.0.iter().filter(|_| both_have_edges)) {
            SensorId::of_target(target)
                .shape()
                .into_iter()
                .for_each(|id| self.make_stale(scene, id, false));
        }
    }

    pub fn unwatch(&mut self, watch: WatchId, a: &Targets, b: &Targets) {
        self.watch_count -= 1;
        for id in a.0.iter().chain(&b.0).map(SensorId::of_target) {
            self.dossiers[id.index()]
                .watchers
                .iter_mut()
                .for_each(|watchers| watchers.remove(watch));
            self.rewatched.extend(id.shape());
        }
    }

    /// A watch that ends and begins again at one instant leaves its big group untouched.
    #[inline]
    pub(super) fn take_in_watch_changes(&mut self, scene: &Scene) {
        while let Some(id) = self.rewatched.pop() {
            let sides = self.watchers(id.into()).map_or(Sides::NEITHER, Watchers::sides);
            if std::mem::replace(&mut self[id].own_sides, sides) != sides {
                self.make_stale(scene, id, false);
            }
        }
    }

    /// Notes that the place, outline or course of a shape and its members has changed.
    #[inline]
    pub fn disturb(&mut self, scene: &Scene, id: NodeId, is_jump: bool) {
        self.crowds.note_change_of(scene, id);
        if self.watch_count > 0 || !self.rewatched.is_empty() {
            self.make_stale(scene, id, is_jump);
        }
    }

    fn make_stale(&mut self, scene: &Scene, id: NodeId, is_jump: bool) {
        if !scene[id].is_group() {
            return self.make_one_stale(id, is_jump);
        }
        scene.family(id).into_iter().for_each(|member| self.make_one_stale(member, is_jump));
    }

    #[inline]
    fn make_one_stale(&mut self, id: NodeId, is_jump: bool) {
        let newest_watch = self.newest_watch;
        let sensor = &mut self[id];
        sensor.is_plain = false;
        if is_jump {
            (sensor.has_jumped, sensor.witness) = (true, newest_watch);
        }
        self.renew(id);
    }

    /// Notes that the velocity of a shape or a group has changed.
    #[inline]
    pub fn turn(&mut self, scene: &Scene, id: NodeId) {
        if self[id].is_plain { self.renew(id) } else { self.disturb(scene, id, false) }
    }

    /// Asks for a new chord, though the shape's outline and space are as they were.
    #[inline]
    pub(super) fn renew(&mut self, id: NodeId) {
        let chord = &mut self.chords[SensorId::of_shape(id).index()];
        if !chord.is_stale() {
            chord.set_stale(true);
            self.stale.push(id);
        }
    }

    /// Takes away a shape's chord, and with it all its meetings, past and queued.
    pub fn withdraw(&mut self, id: NodeId) {
        self.endings.forget(id);
        let id = SensorId::of_shape(id);
        if std::mem::take(&mut self[id].has_chord) {
            self.round += 1;
            (self.charted[id.index()], self[id].is_plain) = (self.round, false);
            let sides = self[id].sides;
            self.broad[sides.index()].remove(id.0);
        }
    }

    /// Each with the sides of the shapes in it.
    #[inline(always)]
    pub(super) fn filled_broad_phases(&self) -> impl Iterator<Item = (&BroadPhase, Sides)> {
        self.broad.iter().zip(Sides::FILED.iter().copied()).filter(|(broad, _)| !broad.is_empty())
    }

    #[inline]
    pub(super) fn prefetch(&self, shape: NodeId) {
        let id = SensorId::of_shape(shape);
        self.endings.prefetch(shape);
        prefetch(&self.sensors, id.index());
        prefetch(&self.chords, id.index());
        prefetch(&self.charted, id.index());
        self.filled_broad_phases().for_each(|(broad, _)| broad.prefetch_filing(id.0));
    }

    #[inline]
    pub(super) fn prefetch_dossier(&self, id: SensorId) {
        prefetch(&self.dossiers, id.index());
    }

    #[inline]
    pub(super) fn prefetch_figure(&self, id: SensorId) {
        prefetch(&self.sensors, id.index());
        prefetch(&self.charted, id.index());
        self.prefetch_dossier(id);
    }

    pub fn begin_approach(&mut self, id: NodeId) {
        self.dossiers[SensorId::of_shape(id).index()].approach_began = self.newest_hit;
    }

    pub(super) fn approach_began(&self, id: SensorId) -> u64 {
        self.dossiers[id.index()].approach_began
    }

    /// A shape and its groups, or an edge, as far as they have watches: each with the member of it
    /// that leads to the shape.
    pub(super) fn watched_lineage<'a>(
        &'a self,
        scene: &'a Scene,
        id: SensorId,
    ) -> impl Iterator<Item = (&'a Watchers, SensorId)> + 'a {
        let outward = |&(id, _): &(SensorId, SensorId)| {
            Some((SensorId::of_shape(scene[id.shape()?].parent?), id))
        };
        std::iter::successors(Some((id, id)), outward)
            .filter_map(|(id, member)| Some((self.watchers(id)?, member)))
    }
}

impl From<NodeId> for SensorId {
    #[inline]
    fn from(id: NodeId) -> Self {
        Self::of_shape(id)
    }
}

impl<I: Into<SensorId>> Index<I> for Contacts {
    type Output = Sensor;

    #[inline]
    fn index(&self, id: I) -> &Sensor {
        &self.sensors[id.into().index()]
    }
}

impl<I: Into<SensorId>> IndexMut<I> for Contacts {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut Sensor {
        &mut self.sensors[id.into().index()]
    }
}
