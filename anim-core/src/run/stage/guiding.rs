//! The commands that lead shapes a leg at a time: `move … against` and `simulate`. Each is also a `move`.
//! Physics works out the legs.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::{Activity, ChangeKind, Stage, check_targets};
use crate::program::Targets;
use crate::run::drivers::{GuidanceId, Guide, Motion, Turn};
use crate::run::hit::Collider;
#[cfg(feature = "physics")]
use crate::run::warnings::Topic;
use crate::scene::{Aspects, Kind, NodeId, Prop, Scene, ShapeRef};
use crate::value::{Moment, Tick, Vec2};
use crate::{Error, Location, Result};

const STATUSES: [Prop; 5] =
    [Prop::Grounded, Prop::OnWall, Prop::OnCeiling, Prop::Crushed, Prop::Asleep];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::run) enum Manner {
    Walk,
    Simulate,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::run) enum Phase {
    Running,
    Paused {
        since: Tick,
    },
    /// Its end is in the log, and has not been read yet.
    Ending,
    /// What it has reported stands until one of its shapes changes.
    Ended,
}

#[derive(Clone)]
pub(in crate::run) struct Guidance {
    pub manner: Manner,
    pub shape: ShapeRef,
    /// It leads each member of its shape, and not that as a whole.
    pub is_of_members: bool,
    pub against: Targets,
    pub phase: Phase,
    /// When it began, and later by as long as it has been paused.
    pub origin: Tick,
    pub location: Location,
}

impl Guidance {
    /// Some of those that it is to lead may have been taken over by a later one.
    pub fn subjects(&self, scene: &Scene) -> Vec<NodeId> {
        let id = self.shape.id();
        if self.is_of_members { scene.members(Some(id)).iter().collect() } else { vec![id] }
    }

    pub fn has_subject(&self, id: NodeId, scene: &Scene) -> bool {
        let (own, node) = (self.shape.id(), &scene[id]);
        node.on_canvas && if self.is_of_members { node.parent == Some(own) } else { id == own }
    }

    pub fn is_against(&self, collider: Collider) -> bool {
        self.against.0.iter().any(|target| Collider::from(target) == collider)
    }

    fn named(&self) -> impl Iterator<Item = NodeId> {
        self.against
            .0
            .iter()
            .filter_map(|target| Collider::from(target).shape())
            .chain([self.shape.id()])
    }
}

#[derive(Clone, Default)]
pub(in crate::run) struct Guidances {
    all: BTreeMap<GuidanceId, Guidance>,
    by_named: FxHashMap<NodeId, SmallVec<[GuidanceId; 2]>>,
    count: GuidanceId,
    /// Some have been forgotten.
    ended: Vec<GuidanceId>,
}

impl Guidances {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    #[inline]
    pub fn newest(&self) -> GuidanceId {
        self.count
    }

    pub fn get(&self, id: GuidanceId) -> Option<&Guidance> {
        self.all.get(&id)
    }

    /// Those that have this shape before or after their `against`.
    pub fn naming(&self, id: NodeId) -> &[GuidanceId] {
        self.by_named.get(&id).map_or(&[], |ids| ids)
    }

    /// Panics unless each is filed under just what it names.
    pub fn validate(&self) {
        assert!(
            self.all
                .iter()
                .all(|(id, own)| own.named().all(|shape| self.naming(shape).contains(id)))
        );
        let filed: usize = self.by_named.values().map(SmallVec::len).sum();
        assert_eq!(filed, self.all.values().flat_map(Guidance::named).count());
    }
}

/// `None` if the shape is not on the canvas.
pub(in crate::run) fn start(
    stage: &mut Stage,
    manner: Manner,
    shape: ShapeRef,
    against: Targets,
) -> Result<Option<Activity>> {
    check_targets(&against, &stage.scene)?;
    let id = stage.scene.resolve(&shape)?;
    let geometry = &stage.scene[id].geometry;
    let is_group = geometry.kind() == Some(Kind::Group);
    if id == NodeId::CAMERA || manner == Manner::Simulate && !is_group {
        let rule = match manner {
            Manner::Walk => "`move … against` needs a shape with an outline",
            Manner::Simulate => "`simulate` runs the members of a group",
        };
        return Err(Error::program(format!("{rule}, but this is {}", geometry.describe())));
    }
    if stage.start_move(shape.clone())?.is_none() {
        return Ok(None);
    }
    let is_of_members = manner == Manner::Simulate || is_group && stage.axes_to_move(id).is_none();
    let (origin, location) = (stage.now().ceil(), stage.site.location);
    let guidance = Guidance {
        manner,
        shape: shape.clone(),
        is_of_members,
        against,
        phase: Phase::Running,
        origin,
        location,
    };
    let all = &mut stage.guidances;
    all.count += 1;
    guidance.named().for_each(|shape| all.by_named.entry(shape).or_default().push(all.count));
    all.all.insert(all.count, guidance);
    Ok(Some(Activity::Guide(shape, all.count)))
}

/// For an obstacle of the `simulate` that is being led.
#[cfg(feature = "physics")]
pub(in crate::run) fn warn_if_one_way(stage: &Stage, id: NodeId) {
    if stage.scene.lineage(id).any(|id| stage.scene[id].one_way()) {
        stage.warnings.note(stage.site.location, Topic::IgnoredProperty("one_way"), || {
            "`one_way` does nothing to rigid bodies, which this obstacle stops from every side; \
             it is for `move … against`"
                .into()
        });
    }
}

/// Those that it is leading.
fn led_by(stage: &Stage, id: GuidanceId) -> Vec<NodeId> {
    let mut subjects = stage.guidances.all[&id].subjects(&stage.scene);
    subjects.retain(|&shape| stage.drivers[shape].guide().is_some_and(|guide| guide.by == id));
    subjects
}

fn set_phase(stage: &mut Stage, id: GuidanceId, phase: Phase) -> Option<&mut Guidance> {
    let guidance = stage.guidances.all.get_mut(&id)?;
    guidance.phase = phase;
    Some(guidance)
}

pub(super) fn stop(stage: &mut Stage, shape: &ShapeRef, id: GuidanceId) -> Result<()> {
    led_by(stage, id).into_iter().try_for_each(|shape| release(stage, shape))?;
    set_phase(stage, id, Phase::Ending);
    stage.stop(&Activity::Move(shape.clone()))?;
    if !stage.scene[shape.id()].on_canvas {
        forget(stage, id);
    }
    Ok(())
}

pub(in crate::run) fn note_end(stage: &mut Stage, id: GuidanceId) {
    set_phase(stage, id, Phase::Ended);
    let Guidances { all, ended, .. } = &mut stage.guidances;
    if ended.len().is_power_of_two() {
        ended.retain(|id| all.contains_key(id));
    }
    ended.push(id);
}

/// Before the `until` of a new one is looked at, which must not go by what the last has found.
pub(in crate::run) fn forget_all_ended(stage: &mut Stage) {
    std::mem::take(&mut stage.guidances.ended).into_iter().for_each(|id| forget(stage, id));
}

/// A group whose members walk goes on as one character once it has a velocity of its own.
pub(in crate::run) fn review_group(stage: &mut Stage, id: GuidanceId) -> Result<()> {
    let Some(guidance) = stage.guidances.get(id).filter(|it| it.manner == Manner::Walk) else {
        return Ok(());
    };
    if guidance.is_of_members && stage.axes_to_move(guidance.shape.id()).is_some() {
        for member in led_by(stage, id) {
            take_back_reports(stage, member);
            release(stage, member)?;
        }
        stage.guidances.all.entry(id).and_modify(|guidance| guidance.is_of_members = false);
    }
    Ok(())
}

fn take_back_reports(stage: &mut Stage, id: NodeId) {
    STATUSES.into_iter().for_each(|status| report(stage, id, status, false));
}

/// For one that has ended. It takes back what it has reported.
pub(in crate::run) fn forget(stage: &mut Stage, id: GuidanceId) {
    let Some(guidance) = stage.guidances.all.remove(&id) else { return };
    for shape in guidance.named() {
        let ids = stage.guidances.by_named.entry(shape).or_default();
        ids.retain(|other| *other != id);
        if ids.is_empty() {
            stage.guidances.by_named.remove(&shape);
        }
    }
    for shape in guidance.subjects(&stage.scene).into_iter().chain([guidance.shape.id()]) {
        if stage.drivers[shape].guide().is_none() {
            take_back_reports(stage, shape);
        }
    }
}

pub(super) fn pause(stage: &mut Stage, id: GuidanceId) {
    let now = stage.now();
    set_phase(stage, id, Phase::Paused { since: now.floor() });
    for shape in led_by(stage, id) {
        stage.drivers.guided(shape).into_iter().for_each(|it| it.guide.paused_at = Some(now));
        stage.record(shape, ChangeKind::Redirected);
    }
}

pub(super) fn resume(stage: &mut Stage, id: GuidanceId) {
    let Phase::Paused { since } = stage.guidances.all[&id].phase else { return };
    let delay = stage.now().floor() - since;
    set_phase(stage, id, Phase::Running).into_iter().for_each(|guidance| guidance.origin += delay);
    for shape in led_by(stage, id) {
        stage.drivers.guided(shape).into_iter().for_each(|guided| guided.resume(delay));
        stage.record(shape, ChangeKind::Redirected);
    }
}

/// From now until it is led again.
pub(in crate::run) struct Leg {
    pub by: GuidanceId,
    pub until: Moment,
    pub motion: Motion,
    /// What its `velocity` does.
    pub own: Motion,
    /// With `None` it turns by its `spin`.
    pub turn: Option<Turn>,
}

#[inline]
pub(in crate::run) fn lead(
    stage: &mut Stage,
    id: NodeId,
    Leg { by, until, motion, own, turn }: Leg,
) -> Result<()> {
    let turn = turn.or_else(|| stage.turn_of(id));
    stage.drivers.lead(
        id,
        motion,
        turn,
        Guide { by, own, until, paused_at: None, written: Aspects::NONE },
    );
    stage.stamps.claim(id, stage.clock.epoch());
    stage.drivers[id].apply(&mut stage.scene[id], stage.clock.now(), stage.clock.rate())?;
    stage.record(id, ChangeKind::Redirected);
    Ok(())
}

/// Keeps a shape that is new to a guidance where it is until its first leg.
pub(in crate::run) fn hold(stage: &mut Stage, by: GuidanceId, id: NodeId) -> Result<()> {
    let (Some(guidance), now) = (stage.guidances.get(by), stage.now()) else { return Ok(()) };
    let paused_at = match guidance.phase {
        Phase::Running => None,
        Phase::Paused { since } => Some(since.into()),
        Phase::Ending | Phase::Ended => return Ok(()),
    };
    let is_new = stage.drivers[id].guide().is_none_or(|guide| guide.by < by);
    if is_new && guidance.has_subject(id, &stage.scene) && stage.scene[id].joint().is_none() {
        stage.catch_up(id)?;
        take_back_reports(stage, id);
        let (node, since) = (&stage.scene[id], paused_at.unwrap_or(now));
        let own = Motion::even(since, Vec2::ZERO, node.velocity);
        let guide = Guide { by, own, until: since, paused_at, written: Aspects::ALL };
        stage.drivers.lead(id, Motion::even(since, node.pos, Vec2::ZERO), None, guide);
        stage.record(id, ChangeKind::Redirected);
    }
    Ok(())
}

/// It goes on by its own velocity, if a `move` still covers it.
pub(in crate::run) fn release(stage: &mut Stage, id: NodeId) -> Result<()> {
    stage.catch_up(id)?;
    stage.drivers.end_motion(id);
    stage.review_motion(id, ChangeKind::Redirected)
}

/// Sets one of the bools that programs can only read.
#[inline]
pub(in crate::run) fn report(stage: &mut Stage, id: NodeId, status: Prop, is_so: bool) {
    if stage.scene[id].is_reported(status) != is_so {
        stage.scene[id].report(status, is_so);
        stage.record(id, ChangeKind::Restyled);
    }
}

/// Adds to a shape's `velocity` and its `spin`, which are evaluated. A rigid body also keeps what it gains in its leg.
pub(in crate::run) fn kick(stage: &mut Stage, id: NodeId, velocity: Vec2, spin: f64) -> Result<()> {
    let node = &stage.scene[id];
    let sums = (node.velocity + velocity, node.spin() + spin);
    let by = stage.drivers[id].guide().and_then(|guide| stage.guidances.get(guide.by));
    let is_rigid = by.is_some_and(|guidance| guidance.manner == Manner::Simulate);
    let is_plain = !stage.drivers[id].driven().meets(Aspects::VELOCITY | Aspects::FORCES);
    let is_sound = sums.0.is_finite() && sums.1.is_finite();
    if let Some(guided) = stage.drivers.guided(id).filter(|_| is_rigid && is_plain && is_sound) {
        guided.kick(velocity, spin);
        stage.drivers[id].apply(&mut stage.scene[id], stage.clock.now(), stage.clock.rate())?;
        stage.record(id, ChangeKind::Redirected);
        return Ok(());
    }
    stage.assign(id, Prop::Velocity, sums.0.into())?;
    if spin == 0.0 { Ok(()) } else { stage.assign(id, Prop::Spin, sums.1.into()) }
}
