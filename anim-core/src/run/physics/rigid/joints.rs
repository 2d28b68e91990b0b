//! The joints that hold the bodies of a simulation.

use std::collections::BTreeMap;

use super::bodies::Bodies;
use super::obstacles::place_in;
use super::quantities::{Counts, Pose, Role, Tuning};
use super::world::{BodyId, JointId, World};
use crate::Result;
use crate::run::physics::guided::Errand;
use crate::run::stage::joints::all_joints;
use crate::scene::{Aspects, Link, NodeId, Scene, ShapeRef};
use crate::value::{Moment, Transform, Vec2};

/// What one end of a joint is on.
#[derive(Clone, Copy, PartialEq)]
enum Holder {
    Body(BodyId),
    /// The serial of a shape that is not simulated here. A body with no pieces goes wherever that goes.
    Shape(u64),
}

/// What a joint has to take hold anew for.
#[derive(Clone, Copy, PartialEq)]
struct Grip {
    link: Link,
    /// That of `other` first.
    holders: [Holder; 2],
}

#[derive(Clone)]
struct Hold {
    id: JointId,
    grip: Grip,
    handles: [BodyId; 2],
    /// Its `to` and its `from`.
    points: [Vec2; 2],
    frames: [Pose; 2],
    /// How far apart its ends were when it took hold.
    first_length: f64,
    tuning: Tuning,
}

impl Hold {
    fn let_go(self, world: &mut World) {
        world.remove_joint(self.id);
        let own = self
            .grip
            .holders
            .iter()
            .zip(self.handles)
            .filter(|(holder, _)| matches!(holder, Holder::Shape(_)));
        own.for_each(|(_, handle)| world.remove_body(handle));
    }
}

#[derive(Clone, Default)]
pub(super) struct Joints {
    /// By serial.
    holds: BTreeMap<u64, Hold>,
}

impl Joints {
    pub fn counts(&self) -> Counts {
        let holders = self.holds.values().flat_map(|hold| hold.grip.holders);
        let bodies = holders.filter(|holder| matches!(holder, Holder::Shape(_))).count();
        Counts { bodies, pieces: 0, joints: self.holds.len() }
    }

    /// Brings the world up to date with the stage.
    pub fn take_in(
        &mut self,
        bodies: &Bodies,
        world: &mut World,
        errand: &mut Errand<'_>,
        until: Moment,
    ) -> Result<()> {
        let mut old = std::mem::take(&mut self.holds);
        for id in all_joints(errand.stage) {
            let node = errand.stage.present().evaluate(id, Aspects::FORM)?.clone();
            let Some(link) = node.joint().filter(|_| node.on_canvas).map(|joint| joint.link) else {
                continue;
            };
            let shapes =
                [node.other(), node.body()].map(|shape| shape.as_ref().map_or(id, ShapeRef::id));
            let scene = errand.stage.scene();
            let holders = shapes.map(|shape| holder_of(shape, bodies, scene));
            let is_held_here = holders.iter().any(|holder| matches!(holder, Holder::Body(_)))
                && holders[0] != holders[1];
            if is_held_here && shapes.iter().all(|&shape| scene[shape].on_canvas) {
                let grip = Grip { link, holders };
                let kept = old
                    .get(&node.serial)
                    .is_some_and(|hold| hold.grip == grip)
                    .then(|| old.remove(&node.serial));
                self.holds.insert(
                    node.serial,
                    hold(id, grip, shapes, kept.flatten(), world, errand, until)?,
                );
            }
        }
        old.into_values().for_each(|hold| hold.let_go(world));
        Ok(())
    }
}

fn holder_of(shape: NodeId, bodies: &Bodies, scene: &Scene) -> Holder {
    let body = scene
        .lineage(shape)
        .find_map(|id| bodies.of_shape(id))
        .filter(|_| scene[shape].joint().is_none());
    body.map_or(Holder::Shape(scene[shape].serial), |body| Holder::Body(body.handle))
}

fn hold(
    id: NodeId,
    grip: Grip,
    shapes: [NodeId; 2],
    kept: Option<Hold>,
    world: &mut World,
    errand: &mut Errand<'_>,
    until: Moment,
) -> Result<Hold> {
    let (group, stage, link) = (errand.guidance.shape.id(), &mut *errand.stage, grip.link);
    let mut present = stage.present();
    let node = present.evaluate(id, Aspects::ENDS | Aspects::OTHER | Aspects::FORCES)?;
    let (points, length, frequency, torque) = node
        .joint()
        .map(|it| ([it.to, it.from], it.length, it.frequency, it.torque))
        .unwrap_or_default();
    let mut tuning =
        Tuning { length, frequency, damping: node.damping(), spin: node.spin(), torque };
    let (mut places, mut handles) = ([Transform::IDENTITY; 2], [BodyId::default(); 2]);
    let is_placed = kept.as_ref().is_some_and(|hold| hold.points == points);
    for side in 0..2 {
        if !is_placed {
            places[side] = place_in(group, Some(shapes[side]), &mut stage.present())?;
        }
        handles[side] = match (grip.holders[side], &kept) {
            (Holder::Body(handle), _) => handle,
            (Holder::Shape(_), _) => {
                let handle = kept.as_ref().map_or_else(
                    || world.add_body(Role::Driven, Pose::of(places[side])),
                    |hold| hold.handles[side],
                );
                world.head_for(
                    handle,
                    Pose::of(place_in(group, Some(shapes[side]), &mut stage.forecast(until))?),
                );
                handle
            }
        };
    }
    let ends = [0, 1].map(|side| {
        if link.has_length() {
            places[side].point(points[side])
        } else {
            places[1].point(points[1])
        }
    });
    let frame_of = |side: usize| {
        let pose = world.pose(handles[side]);
        Pose { pos: pose.inverse().point(ends[side]), angle: -pose.angle }
    };
    let frames = kept
        .as_ref()
        .filter(|_| is_placed)
        .map_or_else(|| [0, 1].map(frame_of), |hold| hold.frames);
    let first_length = kept.as_ref().map_or((ends[1] - ends[0]).length(), |hold| hold.first_length);
    tuning.length = if length > 0.0 { length } else { first_length };
    let id = match kept {
        Some(hold) if is_placed && hold.tuning == tuning => hold.id,
        Some(hold) => {
            world.tune(hold.id, link, frames, tuning);
            hold.id
        }
        None => world.add_joint(link, handles, frames, tuning),
    };
    if link == Link::Motor && tuning.spin != 0.0 && tuning.torque > 0.0 {
        // A slow one would fall asleep.
        world.wake_joined(id);
    }
    Ok(Hold { id, grip, handles, points, frames, first_length, tuning })
}
