//! `simulate`: rigid bodies, in the space of their group.
//!
//! The world is always a step ahead of the clock, and each body is led evenly to where that has put it. So
//! what a command does between two steps counts from the second.

mod bodies;
mod chunks;
mod joints;
mod obstacles;
mod pieces;
mod quantities;
mod world;

use super::guided::{ContactEvent, Errand, News};
use crate::Result;
use crate::run::drivers::GuidanceId;
use crate::run::stage::{Stage, guiding};
use crate::scene::{Prop, SceneView};
use crate::value::{Moment, Tick, Transform, Vec2};
use bodies::Bodies;
use joints::Joints;
use obstacles::Obstacles;
use world::{BodyId, STEP, Touching, Unit, World};

/// With no watch to hear of contacts, this many in a step are kept for the inspector.
const CONTACTS_SHOWN: usize = 4;

#[derive(Clone)]
pub(super) struct Simulation {
    world: World,
    bodies: Bodies,
    obstacles: Obstacles,
    joints: Joints,
    steps: Tick,
}

impl Simulation {
    /// In a group that magnifies, tolerances are still so many pixels.
    pub fn new(id: GuidanceId, stage: &Stage) -> Self {
        let scale = stage
            .guidances()
            .get(id)
            .map_or(1.0, |it| stage.scene().to_world(it.shape.id()).scale());
        let world =
            World::new(Unit { pixel: 1.0 / if scale > 1.0 { scale.min(1e6) } else { 1.0 } });
        let (bodies, obstacles, joints) = Default::default();
        Self { world, bodies, obstacles, joints, steps: 0 }
    }

    /// Takes a step if one is due, and returns when the next is.
    pub fn go_on(&mut self, news: &mut News, errand: &mut Errand<'_>) -> Result<Moment> {
        let (origin, ticks) = (errand.guidance.origin, errand.stage.clock().rate().ticks(STEP));
        let [due, until] = [0, 1].map(|more| Moment::from(origin + (self.steps + more) * ticks));
        if errand.stage.now() < due {
            return Ok(due);
        }
        let (news, Self { world, bodies, obstacles, joints, .. }) =
            (std::mem::take(news), &mut *self);
        bodies.take_in(&news, world, errand, until)?;
        obstacles.take_in(news.of_obstacles, bodies, world, errand, until)?;
        joints.take_in(bodies, world, errand, until)?;
        world.step();
        if !errand.watches.is_idle() {
            world.note_partings();
        }
        self.report_contacts(errand);
        self.bodies.give_out(&mut self.world, errand, until)?;
        guiding::report(
            errand.stage,
            errand.guidance.shape.id(),
            Prop::Asleep,
            self.bodies.are_all_asleep(),
        );
        self.steps += 1;
        Ok(until)
    }

    pub fn validate(&self) {
        let (of_bodies, of_obstacles) = (self.bodies.validate(), self.obstacles.validate());
        assert_eq!(self.world.counts(), of_bodies + of_obstacles + self.joints.counts());
    }

    /// A step finds its contacts before it moves anything, so they are those of this instant.
    fn report_contacts(&self, errand: &mut Errand<'_>) {
        let center_of = |handle: BodyId| match self.bodies.of_handle(handle) {
            Some(body) => body.pose.transform().point(body.center),
            None => Obstacles::origin_of(handle, &self.world),
        };
        let velocity_of = |handle: BodyId, point: Vec2| match self.bodies.of_handle(handle) {
            Some(body) => {
                body.speeds.velocity
                    + (point - center_of(handle)).perpendicular() * body.speeds.spin
            }
            None => self.world.velocity_at(handle, point),
        };
        let space = errand.stage.scene().to_world(errand.guidance.shape.id());
        let of_normals = space.inverse().map_or(Transform::IDENTITY, Transform::transposed);
        let most = if errand.watches.is_idle() { CONTACTS_SHOWN } else { usize::MAX };
        let begun = self.world.new_contacts(center_of).take(most);
        for Touching { colliders, bodies, point, normal, .. } in
            begun.filter(|it| !self.world.goes_on(it))
        {
            let velocities = bodies.map(|body| space.vector(velocity_of(body, point)));
            let (point, normal) = (space.point(point), of_normals.vector(normal).normalize());
            errand.contacts.push(match self.bodies.of_handle(bodies[0]) {
                Some(_) => ContactEvent { pair: colliders, point, normal, velocities },
                None => ContactEvent {
                    pair: [colliders[1], colliders[0]],
                    point,
                    normal: -normal,
                    velocities: [velocities[1], velocities[0]],
                },
            });
        }
    }
}
