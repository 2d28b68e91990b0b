//! All that is asked of `box2d-rust`, in the units of a group and `f64`.

use box2d_rust::collision::{Capsule, ChainSegment, Circle, MassData, Segment};
use box2d_rust::events::ContactData;
use box2d_rust::types::{
    BodyDef, BodyType, DistanceJointDef, JointDef, RevoluteJointDef, ShapeDef, WeldJointDef,
    WorldDef,
};
pub(super) use box2d_rust::{BodyId, JointId, ShapeId};
use box2d_rust::{
    Rot, body, contact, distance_joint, geometry, hull, joint, recording, revolute_joint, shape,
    world,
};

use rustc_hash::FxHashSet;

use super::quantities::{Counts, Inertia, Piece, Pose, Role, Speeds, Surface, Tuning};
use crate::limits::MAX_BODY_DISTANCE;
use crate::run::hit::Collider;
use crate::scene::Link;
use crate::value::Vec2;
use crate::value::math::{atan2, cos, sin};

/// In seconds.
pub(super) const STEP: f64 = 1.0 / 60.0;
const SUBSTEPS: i32 = 4;
/// The library's tolerances are in metres. With this, a contact may be a sixth of a pixel off.
const PIXELS_IN_A_METER: f64 = 32.0;
pub(super) const MOST_CORNERS: usize = 8;
/// In pixels. What is smaller is taken to be this large.
const LEAST_RADIUS: f64 = 0.5;
/// Far beyond any real use, and far from overflowing an `f32` when it is squared.
const GREATEST: f64 = 1e9;

fn number(value: f64) -> f32 {
    value.clamp(-GREATEST, GREATEST) as f32
}

fn rotation(angle: f64) -> Rot {
    Rot { c: cos(angle) as f32, s: sin(angle) as f32 }
}

/// How large a group's units are.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// In those units.
    pub pixel: f64,
}

impl Unit {
    pub fn least_radius(self) -> f64 {
        LEAST_RADIUS * self.pixel
    }

    /// Whether a place is beyond what the library can work with.
    pub fn is_too_far(self, pos: Vec2) -> bool {
        let farthest = MAX_BODY_DISTANCE * self.pixel;
        !(pos.x.abs() <= farthest && pos.y.abs() <= farthest)
    }

    fn meter(self) -> f64 {
        PIXELS_IN_A_METER * self.pixel
    }

    fn meters(self, length: f64) -> f32 {
        number(length / self.meter())
    }

    fn vector(self, own: Vec2) -> box2d_rust::Vec2 {
        box2d_rust::Vec2 { x: self.meters(own.x), y: self.meters(own.y) }
    }

    fn own(self, meters: box2d_rust::Vec2) -> Vec2 {
        Vec2::new(meters.x.into(), meters.y.into()) * self.meter()
    }

    fn pose(self, frame: box2d_rust::Transform) -> Pose {
        Pose { pos: self.own(frame.p), angle: atan2(frame.q.s.into(), frame.q.c.into()) }
    }

    fn frame(self, pose: Pose) -> box2d_rust::Transform {
        box2d_rust::Transform { p: self.vector(pose.pos), q: rotation(pose.angle) }
    }
}

pub(super) struct Moved {
    pub body: BodyId,
    pub pose: Pose,
}

/// The normal points at the first.
pub(super) struct Touching {
    id: box2d_rust::ContactId,
    pub colliders: [Collider; 2],
    pub bodies: [BodyId; 2],
    pub point: Vec2,
    pub normal: Vec2,
}

/// Small, and different for each body that exists.
pub(super) fn index_of(body: BodyId) -> usize {
    body.index1 as usize
}

pub(super) struct World {
    own: world::World,
    /// By the index of a shape.
    colliders: Vec<Collider>,
    pub unit: Unit,
    /// The pairs of which two pieces parted in the last step, and in the one before.
    parted: [FxHashSet<[Collider; 2]>; 2],
}

impl Clone for World {
    fn clone(&self) -> Self {
        let own = recording::create_world_from_snapshot(&recording::world_snapshot(&self.own));
        Self {
            own: own.expect("the library reads its own snapshots"),
            colliders: self.colliders.clone(),
            unit: self.unit,
            parted: self.parted.clone(),
        }
    }
}

impl World {
    pub fn new(unit: Unit) -> Self {
        // Each body scales this to its own acceleration.
        let def = WorldDef { gravity: unit.vector(Vec2::new(0.0, 1.0)), ..WorldDef::default() };
        Self {
            own: world::World::new(&def),
            colliders: Vec::new(),
            unit,
            parted: Default::default(),
        }
    }

    pub fn add_body(&mut self, role: Role, pose: Pose) -> BodyId {
        let (position, rotation) = (self.unit.vector(pose.pos), rotation(pose.angle));
        let def = BodyDef {
            type_: type_of(role),
            position,
            rotation,
            allow_fast_rotation: true,
            ..BodyDef::default()
        };
        body::create_body(&mut self.own, &def)
    }

    /// With its pieces and its joints. What it touched is woken.
    pub fn remove_body(&mut self, body: BodyId) {
        body::body_wake_touching(&mut self.own, body);
        body::destroy_body(&mut self.own, body);
    }

    pub fn set_role(&mut self, body: BodyId, role: Role) {
        body::body_set_type(&mut self.own, body, type_of(role));
    }

    /// `None` for one that is too thin to count.
    pub fn add_piece(
        &mut self,
        body: BodyId,
        piece: &Piece,
        surface: Surface,
        collider: Collider,
    ) -> Option<ShapeId> {
        let mut def = ShapeDef {
            enable_contact_events: true,
            update_body_mass: false,
            ..ShapeDef::default()
        };
        (def.material.friction, def.material.restitution) =
            (number(surface.friction), number(surface.restitution.max(0.0)));
        let least = self.unit.least_radius();
        let is_short = |from: Vec2, to: Vec2| (to - from).length() < least;
        let own = &mut self.own;
        let id = match *piece {
            Piece::Disc { center, radius } => {
                let circle = Circle {
                    center: self.unit.vector(center),
                    radius: self.unit.meters(radius.max(self.unit.least_radius())),
                };
                shape::create_circle_shape(own, body, &def, &circle)
            }
            Piece::Polygon { ref corners, radius } => {
                let hull = hull::compute_hull(&Vec::from_iter(
                    corners.iter().copied().map(|it| self.unit.vector(it)),
                ));
                let hull = Some(hull).filter(|hull| hull.count >= 3)?;
                shape::create_polygon_shape(
                    own,
                    body,
                    &def,
                    &geometry::make_polygon(&hull, self.unit.meters(radius)),
                )
            }
            Piece::Rod { ends: [from, to], radius } if is_short(from, to) => {
                return self.add_piece(
                    body,
                    &Piece::Disc { center: (from + to) / 2.0, radius },
                    surface,
                    collider,
                );
            }
            Piece::Wall([from, to]) | Piece::Side([_, from, to, _]) if is_short(from, to) => {
                return None;
            }
            Piece::Rod { ends, radius } => {
                let [center1, center2] = ends.map(|it| self.unit.vector(it));
                shape::create_capsule_shape(
                    own,
                    body,
                    &def,
                    &Capsule {
                        center1,
                        center2,
                        radius: self.unit.meters(radius.max(self.unit.least_radius())),
                    },
                )
            }
            Piece::Wall(ends) => {
                let [point1, point2] = ends.map(|it| self.unit.vector(it));
                shape::create_segment_shape(own, body, &def, &Segment { point1, point2 })
            }
            Piece::Side(points) => {
                let [ghost1, point1, point2, ghost2] = points.map(|it| self.unit.vector(it));
                let side = ChainSegment {
                    ghost1,
                    segment: Segment { point1, point2 },
                    ghost2,
                    chain_id: -1,
                };
                shape::create_chain_segment_shape(own, body, &def, &side)
            }
        };
        let index = id.index1 as usize;
        self.colliders.resize(self.colliders.len().max(index + 1), collider);
        self.colliders[index] = collider;
        Some(id)
    }

    /// For an obstacle that has been given pieces. The library asserts at a step that this was done.
    pub fn finish_pieces(&mut self, body: BodyId) {
        body::body_apply_mass_from_shapes(&mut self.own, body);
    }

    /// Those in its box, its own too.
    pub fn count_pieces_at(&mut self, body: BodyId) -> usize {
        let (around, mut count) = (body::body_compute_aabb(&self.own, body), 0);
        world::world_overlap_aabb(
            &mut self.own,
            Default::default(),
            around,
            Default::default(),
            |_| {
                count += 1;
                true
            },
        );
        count
    }

    pub fn remove_piece(&mut self, id: ShapeId) {
        shape::destroy_shape(&mut self.own, id, false);
    }

    pub fn set_inertia(&mut self, body: BodyId, Inertia { mass, center, moment }: Inertia) {
        let mass = mass.clamp(1.0 / GREATEST, GREATEST);
        let moment = moment.max(self.unit.least_radius() * self.unit.least_radius() / 2.0);
        let rotational_inertia = (mass * moment / (self.unit.meter() * self.unit.meter())) as f32;
        // This also measures how far its pieces reach, which sleep and fast bodies go by.
        body::body_apply_mass_from_shapes(&mut self.own, body);
        body::body_set_mass_data(
            &mut self.own,
            body,
            MassData { mass: mass as f32, center: self.unit.vector(center), rotational_inertia },
        );
    }

    /// It lasts, unlike [`push`](Self::push).
    pub fn set_fall(&mut self, body: BodyId, acceleration: f64, damping: f64) {
        body::body_set_gravity_scale(&mut self.own, body, number(acceleration));
        body::body_set_linear_damping(&mut self.own, body, number(damping));
        body::body_set_angular_damping(&mut self.own, body, number(damping));
    }

    /// For one step, unless it is asleep.
    pub fn push(&mut self, body: BodyId, force: Vec2) {
        body::body_apply_force_to_center(&mut self.own, body, self.unit.vector(force), false);
    }

    /// Whether it is also swept against the bodies that move.
    pub fn set_fast(&mut self, body: BodyId, is_fast: bool) {
        body::body_set_bullet(&mut self.own, body, is_fast);
    }

    pub fn pose(&self, body: BodyId) -> Pose {
        self.unit.pose(body::body_get_transform(&self.own, body))
    }

    pub fn set_pose(&mut self, body: BodyId, pose: Pose) {
        body::body_wake_touching(&mut self.own, body);
        body::body_set_transform(
            &mut self.own,
            body,
            self.unit.vector(pose.pos),
            rotation(pose.angle),
        );
        self.wake(body);
    }

    #[inline]
    pub fn speeds(&self, body: BodyId) -> Speeds {
        let spin = body::body_get_angular_velocity(&self.own, body).into();
        Speeds { velocity: self.unit.own(body::body_get_linear_velocity(&self.own, body)), spin }
    }

    pub fn set_speeds(&mut self, body: BodyId, Speeds { velocity, spin }: Speeds) {
        body::body_set_linear_velocity(&mut self.own, body, self.unit.vector(velocity));
        body::body_set_angular_velocity(&mut self.own, body, number(spin));
    }

    /// Has a driven body reach a pose in the next step.
    pub fn head_for(&mut self, body: BodyId, goal: Pose) {
        let pose = self.pose(body);
        let (travel, turn) = (goal.pos - pose.pos, goal.unwound_to(pose.angle).angle - pose.angle);
        // The rounding of its place must not keep it awake.
        let travel = if travel.length() > 1e-6 * (100.0 * self.unit.pixel + goal.pos.length()) {
            travel
        } else {
            Vec2::ZERO
        };
        self.set_speeds(
            body,
            Speeds {
                velocity: travel / STEP,
                spin: if turn.abs() > 1e-6 { turn / STEP } else { 0.0 },
            },
        );
    }

    pub fn wake(&mut self, body: BodyId) {
        body::body_set_awake(&mut self.own, body, true);
    }

    pub fn wake_touching(&mut self, body: BodyId) {
        body::body_wake_touching(&mut self.own, body);
    }

    pub fn velocity_at(&self, body: BodyId, point: Vec2) -> Vec2 {
        self.unit.own(body::body_get_world_point_velocity(&self.own, body, self.unit.vector(point)))
    }

    /// Each frame is in the space of its body. A motor turns the second.
    pub fn add_joint(
        &mut self,
        link: Link,
        bodies: [BodyId; 2],
        frames: [Pose; 2],
        tuning: Tuning,
    ) -> JointId {
        let ([body_id_a, body_id_b], [local_frame_a, local_frame_b]) =
            (bodies, frames.map(|it| self.unit.frame(it)));
        let collide_connected = link.has_length();
        let base = JointDef {
            body_id_a,
            body_id_b,
            local_frame_a,
            local_frame_b,
            collide_connected,
            ..WeldJointDef::default().base
        };
        let own = &mut self.own;
        let id = match link {
            Link::Weld => {
                joint::create_weld_joint(own, &WeldJointDef { base, ..WeldJointDef::default() })
            }
            Link::Pin | Link::Motor => joint::create_revolute_joint(
                own,
                &RevoluteJointDef {
                    base,
                    enable_motor: link == Link::Motor,
                    ..RevoluteJointDef::default()
                },
            ),
            Link::Rod | Link::Spring => joint::create_distance_joint(
                own,
                &DistanceJointDef {
                    base,
                    enable_spring: link == Link::Spring,
                    ..DistanceJointDef::default()
                },
            ),
        };
        self.tune(id, link, frames, tuning);
        id
    }

    pub fn tune(&mut self, id: JointId, link: Link, frames: [Pose; 2], tuning: Tuning) {
        let own = &mut self.own;
        joint::joint_set_local_frame_a(own, id, self.unit.frame(frames[0]));
        joint::joint_set_local_frame_b(own, id, self.unit.frame(frames[1]));
        if link.has_length() {
            distance_joint::distance_joint_set_length(own, id, self.unit.meters(tuning.length));
            distance_joint::distance_joint_set_spring_hertz(own, id, number(tuning.frequency));
            distance_joint::distance_joint_set_spring_damping_ratio(
                own,
                id,
                number(tuning.damping),
            );
        } else if link == Link::Motor {
            let torque = tuning.torque / (self.unit.meter() * self.unit.meter());
            revolute_joint::revolute_joint_set_motor_speed(own, id, number(tuning.spin));
            revolute_joint::revolute_joint_set_max_motor_torque(own, id, number(torque));
        }
        joint::joint_wake_bodies(own, id);
    }

    /// It may have gone with one of its bodies.
    pub fn remove_joint(&mut self, id: JointId) {
        if joint::joint_is_valid(&self.own, id) {
            joint::destroy_joint(&mut self.own, id, true);
        }
    }

    pub fn wake_joined(&mut self, id: JointId) {
        joint::joint_wake_bodies(&mut self.own, id);
    }

    pub fn step(&mut self) {
        // The library skips this if all that moved have since been removed, and then asserts that it was done.
        let broad = &mut self.own.broad_phase;
        if broad.move_array.is_empty() {
            for role in [Role::Free, Role::Driven] {
                broad.trees[type_of(role) as usize].rebuild(false);
            }
        }
        world::world_step(&mut self.own, STEP as f32, SUBSTEPS);
    }

    pub fn counts(&self) -> Counts {
        let counters = world::world_get_counters(&self.own);
        Counts {
            bodies: counters.body_count as usize,
            pieces: counters.shape_count as usize,
            joints: counters.joint_count as usize,
        }
    }

    fn colliders_of(&self, shapes: [ShapeId; 2]) -> [Collider; 2] {
        shapes.map(|id| self.colliders[id.index1 as usize])
    }

    /// After a step. A contact is not new if it only goes over from other pieces of the same two.
    pub fn note_partings(&mut self) {
        let ends = world::world_get_contact_events(&self.own).end_events.iter();
        let pairs = ends.map(|event| self.colliders_of([event.shape_id_a, event.shape_id_b]));
        let parted = pairs.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
        self.parted = [parted, std::mem::take(&mut self.parted[0])];
    }

    /// Whether the two of a contact that has just begun were touching already, and the same way round.
    pub fn goes_on(&self, touching: &Touching) -> bool {
        let is_free = |&body: &BodyId| body::body_get_type(&self.own, body) == BodyType::Dynamic;
        let of_body = |body| {
            body::body_get_contact_data(
                &self.own,
                body,
                body::body_get_contact_capacity(&self.own, body) as usize,
            )
        };
        let is_older = |data: &ContactData| {
            let ([a, b], normal) = (
                self.colliders_of([data.shape_id_a, data.shape_id_b]),
                self.unit.own(data.manifold.normal).normalize(),
            );
            let likeness = normal.dot(touching.normal);
            data.manifold.points.iter().any(|point| point.persisted)
                && ([a, b] == touching.colliders && likeness < -0.9
                    || [b, a] == touching.colliders && likeness > 0.9)
                && data.contact_id != touching.id
        };
        self.parted.iter().any(|pairs| pairs.contains(&touching.colliders))
            || touching
                .bodies
                .into_iter()
                .find(is_free)
                .is_some_and(|body| of_body(body).iter().any(is_older))
    }

    /// Those that were awake in the last step.
    pub fn moved(&self) -> impl Iterator<Item = Moved> {
        let events = world::world_get_body_events(&self.own).iter();
        events
            .map(move |event| Moved { body: event.body_id, pose: self.unit.pose(event.transform) })
    }

    /// The contacts that began with it. `center_of` gives where a body's centre was then.
    pub fn new_contacts(
        &self,
        center_of: impl Fn(BodyId) -> Vec2,
    ) -> impl Iterator<Item = Touching> {
        let events = world::world_get_contact_events(&self.own).begin_events.iter();
        events.filter(|event| contact::contact_is_valid(&self.own, event.contact_id)).map(
            move |event| {
                let data = contact::contact_get_data(&self.own, event.contact_id);
                let (shapes, manifold) = ([data.shape_id_a, data.shape_id_b], data.manifold);
                let points = &manifold.points[..(manifold.point_count as usize).clamp(1, 2)];
                let sum = points
                    .iter()
                    .fold(Vec2::ZERO, |sum, point| sum + self.unit.own(point.anchor_a));
                let bodies = shapes.map(|id| shape::shape_get_body(&self.own, id));
                Touching {
                    id: event.contact_id,
                    colliders: self.colliders_of(shapes),
                    bodies,
                    point: center_of(bodies[0]) + sum / points.len() as f64,
                    normal: -self.unit.own(manifold.normal).normalize(),
                }
            },
        )
    }
}

fn type_of(role: Role) -> BodyType {
    match role {
        Role::Fixed => BodyType::Static,
        Role::Driven => BodyType::Kinematic,
        Role::Free => BodyType::Dynamic,
    }
}
