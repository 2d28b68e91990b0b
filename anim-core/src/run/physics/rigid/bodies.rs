//! The members of a simulated group: what commands do to them goes into the world, and each step comes out as a leg.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::pieces::{are_alike, bounds_of, pieces_of, surface_of};
use super::quantities::{Counts, Inertia, Piece, Pose, Role, Speeds, Surface};
use super::world::{BodyId, Moved, STEP, ShapeId, World, index_of};
use crate::collide::{Anatomy, Moments};
use crate::limits::{MAX_BODIES, MAX_CONTACTS};
use crate::run::drivers::{Motion, Turn};
use crate::run::physics::guided::{Changed, Errand, News};
use crate::run::physics::mass::{checked_mass, parts_of};
use crate::run::stage::guiding::{self, Leg};
use crate::scene::{Aspects, Axes, NodeId, Prop, SceneView};
use crate::value::{Bounds, Moment, Vec2};
use crate::{Error, Result};

/// So many bodies fit in the memory even if they are all at one place.
const FEW: usize = 500;

#[derive(Clone)]
struct Part {
    id: NodeId,
    anatomy: Anatomy,
    surface: Surface,
}

/// What is seldom looked at.
#[derive(Clone, Default)]
struct Build {
    parts: Vec<Part>,
    pieces: Vec<ShapeId>,
    mass: f64,
    damping: f64,
    pull: Vec2,
}

#[derive(Clone)]
pub(super) struct Body {
    id: NodeId,
    serial: u64,
    pub handle: BodyId,
    /// At the end of the leg that it is on, and at its start.
    pub pose: Pose,
    pub speeds: Speeds,
    last_pose: Pose,
    last_speeds: Speeds,
    /// Of its mass, in its own space.
    pub center: Vec2,
    /// None of it is farther than this from its `pos`.
    pub reach: f64,
    /// The least side of its box.
    thickness: f64,
    sideways_force: f64,
    /// The last step in which it moved.
    moved_in: u64,
    is_fast: bool,
    is_asleep: bool,
    /// It has gone too far, and stands still until a command moves it.
    is_lost: bool,
    build: Box<Build>,
}

#[derive(Clone, Default)]
pub(super) struct Bodies {
    /// By the index of its handle.
    all: Vec<Option<Body>>,
    by_shape: FxHashMap<NodeId, usize>,
    /// Those that moved in the last step, or have been changed since.
    awake: Vec<usize>,
    /// By serial, those of which something is tweened or bound.
    driven: BTreeMap<u64, NodeId>,
    gravity: Vec2,
    steps: u64,
}

impl Bodies {
    pub fn of_handle(&self, handle: BodyId) -> Option<&Body> {
        self.all.get(index_of(handle))?.as_ref()
    }

    pub fn of_shape(&self, id: NodeId) -> Option<&Body> {
        self.all[*self.by_shape.get(&id)?].as_ref()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Body> {
        self.all.iter().flatten()
    }

    pub fn awake(&self) -> impl Iterator<Item = &Body> {
        self.awake.iter().filter_map(|&index| self.all[index].as_ref())
    }

    /// Puts each elsewhere by what it is given, if anything.
    pub fn shift(&mut self, world: &mut World, shift_of: impl Fn(&Body) -> Option<Vec2>) {
        for body in self.all.iter_mut().flatten() {
            if let Some(shift) = shift_of(body) {
                body.place(Pose { pos: body.pose.pos + shift, ..body.pose }, world);
            }
        }
    }

    /// Not before it has had a body, as those may be still to come.
    pub fn are_all_asleep(&self) -> bool {
        self.awake.is_empty() && !self.all.is_empty()
    }

    /// Panics unless each is filed under its shape and its handle. Returns what they have in the world.
    pub fn validate(&self) -> Counts {
        for (index, body) in self.all.iter().enumerate() {
            let Some(body) = body else { continue };
            assert_eq!((index_of(body.handle), self.by_shape.get(&body.id)), (index, Some(&index)));
        }
        assert_eq!(self.by_shape.len(), self.iter().count());
        let pieces = self.iter().map(|body| body.build.pieces.len()).sum();
        Counts { bodies: self.by_shape.len(), pieces, joints: 0 }
    }

    /// Brings the world up to date with the stage.
    pub fn take_in(
        &mut self,
        news: &News,
        world: &mut World,
        errand: &mut Errand<'_>,
        until: Moment,
    ) -> Result<()> {
        let gravity =
            errand.stage.present().evaluate(errand.guidance.shape.id(), Prop::Gravity)?.gravity();
        let mut changed = news.subjects.clone();
        changed.extend(
            std::mem::take(&mut self.driven)
                .into_values()
                .map(|id| Changed { id, is_disturbed: false }),
        );
        if std::mem::replace(&mut self.gravity, gravity) != gravity || news.of_all {
            changed.extend(
                errand
                    .guidance
                    .subjects(errand.stage.scene())
                    .into_iter()
                    .map(|id| Changed { id, is_disturbed: false }),
            );
        }
        // The order of slots can differ between copies of a run, and what the world does depends on the order.
        let scene = errand.stage.scene();
        let is_gone = |body: &&Body| scene[body.id].serial != body.serial || !errand.leads(body.id);
        let gone = changed.iter().filter_map(|it| self.of_shape(it.id)).filter(is_gone);
        for (serial, id) in BTreeMap::from_iter(gone.map(|body| (body.serial, body.id))) {
            self.by_shape
                .remove(&id)
                .and_then(|index| self.all[index].take())
                .inspect(|body| world.remove_body(body.handle));
            if errand.stage.scene()[id].serial == serial {
                guiding::report(errand.stage, id, Prop::Asleep, false);
                errand.let_go(id)?;
            }
        }
        let scene = errand.stage.scene();
        changed.retain(|it| errand.leads(it.id) && scene[it.id].joint().is_none());
        changed.sort_unstable_by_key(|it| (scene[it.id].serial, !it.is_disturbed));
        changed.dedup_by_key(|it| it.id);
        let newcomers = changed.iter().filter(|it| !self.by_shape.contains_key(&it.id)).count();
        if self.by_shape.len() + newcomers > MAX_BODIES {
            return Err(Error::limit(format!("`simulate` takes at most {MAX_BODIES} bodies")));
        }
        let (may_be_piled, mut overlaps) = (changed.len() > FEW, 0);
        for changed in changed {
            self.refresh(changed, world, errand, until)?;
            // The next step would make a contact of each, and cannot be stopped.
            let body = self.of_shape(changed.id).filter(|_| may_be_piled);
            overlaps += body.map_or(0, |body| world.count_pieces_at(body.handle));
            if overlaps > MAX_CONTACTS {
                return Err(Error::limit(format!(
                    "these bodies overlap in more than {MAX_CONTACTS} pairs; give each its own `pos`"
                )));
            }
        }
        for body in self.awake().filter(|body| body.sideways_force != 0.0) {
            world.push(body.handle, Vec2::new(body.sideways_force, 0.0));
        }
        Ok(())
    }

    fn refresh(
        &mut self,
        Changed { id, is_disturbed }: Changed,
        world: &mut World,
        errand: &mut Errand<'_>,
        until: Moment,
    ) -> Result<()> {
        let stage = &mut *errand.stage;
        let parts = parts_of(stage, id)?;
        let (scene, drive) = (stage.scene(), &stage.drivers()[id]);
        let parts = parts.into_iter().map(|part| Part {
            id: part.id,
            anatomy: part.anatomy,
            surface: surface_of(part.id, Some(id), scene),
        });
        let (node, driven, parts) = (&scene[id], drive.driven(), Vec::from_iter(parts));
        let (pose, mut speeds) = (
            Pose { pos: node.pos, angle: node.rotation },
            Speeds { velocity: node.velocity, spin: node.spin() },
        );
        let written = drive
            .guide()
            .filter(|guide| guide.by == errand.id)
            .map_or(Aspects::ALL, |guide| guide.written);
        if scene.family(id).iter().any(|&id| !stage.drivers()[id].driven().is_empty()) {
            self.driven.insert(node.serial, id);
        }
        let index = match self.by_shape.get(&id) {
            Some(&index) => index,
            None => self.add(id, node.serial, pose, world),
        };
        let Some(body) = &mut self.all[index] else { return Ok(()) };
        let follows = |axis: Aspects, velocity: Aspects| driven.meets(axis | velocity);
        let steered = Axes::of(
            follows(Aspects::X, Aspects::VELOCITY_X),
            follows(Aspects::Y, Aspects::VELOCITY_Y),
        );
        let pull = steered.map_or(scene.pull(id), |axes| axes.merge(scene.pull(id), Vec2::ZERO));
        let is_rebuilt = body.rebuild(parts, checked_mass(node.mass)?, world)
            | body.set_forces(pull, node.damping(), world);
        let is_placed = written.meets(Aspects::POSITION | Aspects::AXES);
        if is_placed {
            body.place(pose, world);
        }
        let is_turned = stage.drivers().drives(id, Prop::Rotation);
        let is_steered = steered.is_some() || is_turned || stage.drivers().drives(id, Prop::Spin);
        if driven.meets(Aspects::POSITION) || is_turned {
            let mut forecast = stage.forecast(until);
            let later = forecast.evaluate(id, Aspects::PLACEMENT)?;
            let axes = Axes::of(driven.meets(Aspects::X), driven.meets(Aspects::Y));
            speeds.velocity = axes.map_or(speeds.velocity, |axes| {
                axes.merge(speeds.velocity, (later.pos - body.pose.pos) / STEP)
            });
            speeds.spin =
                if is_turned { (later.rotation - body.pose.angle) / STEP } else { speeds.spin };
        }
        if is_disturbed || is_rebuilt || is_placed || is_steered {
            body.speeds = speeds;
            world.set_speeds(body.handle, speeds);
            world.wake(body.handle);
            body.keep_pace(world);
            if body.moved_in != self.steps || body.is_asleep {
                (body.moved_in, body.is_asleep) = (self.steps, false);
                self.awake.push(index);
            }
            guiding::report(stage, id, Prop::Asleep, false);
        }
        Ok(())
    }

    fn add(&mut self, id: NodeId, serial: u64, pose: Pose, world: &mut World) -> usize {
        let handle = world.add_body(Role::Free, Pose::default());
        let (index, speeds) = (index_of(handle), Speeds::default());
        let mut body = Body {
            id,
            serial,
            handle,
            pose,
            speeds,
            last_pose: pose,
            last_speeds: speeds,
            center: Vec2::ZERO,
            reach: 0.0,
            thickness: 0.0,
            sideways_force: 0.0,
            moved_in: 0,
            is_fast: false,
            is_asleep: true,
            is_lost: false,
            build: Box::default(),
        };
        body.place(pose, world);
        self.all.resize(self.all.len().max(index + 1), None);
        self.all[index] = Some(body);
        self.by_shape.insert(id, index);
        index
    }

    /// After a step. Each body that it has moved is led to its new pose.
    pub fn give_out(
        &mut self,
        world: &mut World,
        errand: &mut Errand<'_>,
        until: Moment,
    ) -> Result<()> {
        self.steps += 1;
        let were_awake = std::mem::take(&mut self.awake);
        self.awake.reserve(were_awake.len());
        for Moved { body: handle, pose } in world.moved() {
            let Some(Some(body)) = self.all.get_mut(index_of(handle)) else { continue };
            let speeds = world.speeds(handle);
            (body.last_pose, body.last_speeds) = (body.pose, body.speeds);
            (body.pose, body.speeds) =
                (pose.unwound_to(body.pose.angle + speeds.spin * STEP), speeds);
            body.moved_in = self.steps;
            self.awake.push(index_of(handle));
        }
        for &index in &self.awake {
            let Some(body) = &mut self.all[index] else { continue };
            body.keep_pace(world);
            body.lead(false, errand, until)?;
        }
        for index in were_awake {
            if let Some(body) = self.all[index].as_mut().filter(|body| body.moved_in != self.steps)
            {
                (body.last_pose, body.last_speeds, body.speeds) =
                    (body.pose, Speeds::default(), Speeds::default());
                body.lead(true, errand, until)?;
            }
        }
        Ok(())
    }
}

impl Body {
    /// Returns whether anything was new.
    fn rebuild(&mut self, parts: Vec<Part>, mass: f64, world: &mut World) -> bool {
        let (build, unit) = (&mut *self.build, world.unit);
        let is_same = |(a, b): (&Part, &Part)| {
            (a.id, a.surface) == (b.id, b.surface) && are_alike(&a.anatomy, &b.anatomy)
        };
        let is_reshaped =
            parts.len() != build.parts.len() || !parts.iter().zip(&build.parts).all(is_same);
        if is_reshaped {
            world.wake_touching(self.handle);
            build.pieces.drain(..).for_each(|piece| world.remove_piece(piece));
            for Part { id, anatomy, surface } in &parts {
                let mut add =
                    |piece: &Piece| world.add_piece(self.handle, piece, *surface, (*id).into());
                let mut pieces = Vec::from_iter(
                    pieces_of(anatomy, Role::Free, unit).iter().filter_map(&mut add),
                );
                // One that is too small to have a shape must still not fall through the floor.
                let speck = Piece::Disc { center: bounds_of(anatomy).center(), radius: 0.0 };
                pieces.extend(pieces.is_empty().then(|| add(&speck)).flatten());
                build.pieces.extend(pieces);
            }
            let bounds = parts
                .iter()
                .map(|part| bounds_of(&part.anatomy))
                .reduce(Bounds::union)
                .unwrap_or_default();
            (self.reach, self.thickness) =
                (bounds.max.max(-bounds.min).length(), bounds.size().x.min(bounds.size().y));
            build.parts = parts;
        }
        if !is_reshaped && mass == build.mass {
            return false;
        }
        build.mass = mass;
        self.weigh(world);
        true
    }

    fn weigh(&mut self, world: &mut World) {
        let moments = Moments::of(self.build.parts.iter().map(|part| &part.anatomy));
        self.center = moments.center().unwrap_or_default();
        world.set_inertia(
            self.handle,
            Inertia { mass: self.build.mass, center: self.center, moment: moments.inertia() },
        );
    }

    /// The same.
    fn set_forces(&mut self, pull: Vec2, damping: f64, world: &mut World) -> bool {
        self.sideways_force = pull.x * self.build.mass;
        world.set_fall(self.handle, pull.y, damping);
        (
            std::mem::replace(&mut self.build.pull, pull),
            std::mem::replace(&mut self.build.damping, damping),
        ) != (pull, damping)
    }

    fn place(&mut self, pose: Pose, world: &mut World) {
        self.pose = pose;
        if !world.unit.is_too_far(pose.pos) {
            world.set_pose(self.handle, pose);
        }
        self.keep_pace(world);
    }

    /// The library sweeps a body against moving ones only if it is told to, and cannot follow one for ever.
    #[inline]
    fn keep_pace(&mut self, world: &mut World) {
        let travel = self.speeds.velocity * STEP;
        let is_fast = travel.dot(travel) > self.thickness * self.thickness;
        if std::mem::replace(&mut self.is_fast, is_fast) != is_fast {
            world.set_fast(self.handle, is_fast);
        }
        if std::mem::replace(&mut self.is_lost, world.unit.is_too_far(self.pose.pos))
            != self.is_lost
        {
            world.set_role(self.handle, if self.is_lost { Role::Fixed } else { Role::Free });
            (!self.is_lost).then(|| self.weigh(world));
        }
    }

    #[inline]
    fn lead(&mut self, is_asleep: bool, errand: &mut Errand<'_>, until: Moment) -> Result<()> {
        let (since, stage, from, speeds) =
            (errand.stage.now(), &mut *errand.stage, self.last_pose, self.last_speeds);
        let is_free = |prop| !stage.drivers().drives(self.id, prop);
        let turn = Turn {
            since,
            rotation: is_free(Prop::Rotation).then_some(from.angle),
            rate: (self.pose.angle - from.angle) / STEP,
            damping: 0.0,
            spin: is_free(Prop::Spin)
                .then_some([speeds.spin, (self.speeds.spin - speeds.spin) / STEP]),
        };
        let mut own = Motion::even(since, Vec2::ZERO, speeds.velocity);
        own.acceleration = (self.speeds.velocity - speeds.velocity) / STEP;
        let motion = Motion::even(since, from.pos, (self.pose.pos - from.pos) / STEP);
        guiding::lead(stage, self.id, Leg { by: errand.id, until, motion, own, turn: Some(turn) })?;
        if std::mem::replace(&mut self.is_asleep, is_asleep) || is_asleep {
            guiding::report(stage, self.id, Prop::Asleep, is_asleep);
        }
        Ok(())
    }
}
