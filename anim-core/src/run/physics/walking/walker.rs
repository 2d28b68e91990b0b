//! One character: each of its legs, and what it remembers from one to the next.

use smallvec::SmallVec;

use super::footing::Footing;
use super::intent::Intent;
use super::probe::{Blow, NEAR, Part, Probe};
use super::slide::{Slide, Wish};
use super::surroundings::Surroundings;
use super::{up_for, weight_of};
use crate::Result;
use crate::run::drivers::{Launch, Motion, unless_steered};
use crate::run::hit::WatchId;
use crate::run::physics::guided::{ContactEvent, Errand};
use crate::run::physics::poses::carried_velocity;
use crate::run::stage::Stage;
use crate::run::stage::guiding::{self, Leg};
use crate::scene::{Aspects, NodeId, Prop, SceneView};
use crate::value::math::cos;
use crate::value::{Bounds, Moment, Rate, Tick, Transform, Vec2};

/// Any character gets over a step of this many pixels, so rounding never makes one catch.
const LEAST_STEP: f64 = 0.05;
/// With more legs than this before one horizon, it stands still until then.
const MOST_LEGS: u32 = 64;

/// What has been so at some time since the last frame.
#[derive(Clone, Copy, Default)]
struct Statuses {
    until: Tick,
    on_wall: bool,
    on_ceiling: bool,
    crushed: bool,
}

#[derive(Clone)]
pub(super) struct Walker {
    pub id: NodeId,
    pub is_stale: bool,
    footing: Option<Footing>,
    contacts: SmallVec<[Blow; 3]>,
    statuses: Statuses,
    /// Its `velocity` when its leg began.
    steering: Vec2,
    legs: u32,
    horizon: Moment,
}

impl Walker {
    pub fn new(id: NodeId) -> Self {
        let (contacts, statuses, horizon) = Default::default();
        Self {
            id,
            is_stale: true,
            footing: None,
            contacts,
            statuses,
            steering: Vec2::ZERO,
            legs: 0,
            horizon,
        }
    }

    pub fn is_due(&self, stage: &mut Stage) -> Result<bool> {
        let drive = &stage.drivers()[self.id];
        if self.is_stale || drive.guide().is_none_or(|guide| guide.until <= stage.now()) {
            return Ok(true);
        }
        let (bound, velocity) =
            (drive.bound(), stage.present().evaluate(self.id, Aspects::VELOCITY)?.velocity);
        Ok(unless_steered(bound, velocity, self.steering) != self.steering)
    }

    pub fn set_off(&mut self, around: &Surroundings, errand: &mut Errand<'_>) -> Result<()> {
        self.legs = if std::mem::replace(&mut self.horizon, around.horizon) == around.horizon {
            self.legs + 1
        } else {
            0
        };
        self.is_stale = false;
        // A velocity that an obstacle has stopped makes for another leg.
        if self.begin_leg(around, errand)? {
            self.begin_leg(around, errand)?;
        }
        Ok(())
    }

    /// Returns whether that has changed its `velocity`.
    fn begin_leg(&mut self, around: &Surroundings, errand: &mut Errand<'_>) -> Result<bool> {
        let (id, now, rate) = (self.id, errand.stage.now(), errand.stage.clock().rate());
        let intent = self.intent(around, errand.stage)?;
        let footing = self.footing.take().filter(|_| !intent.has_jumped);
        let mut probe = self.probe(&intent, footing, around, errand.stage)?;
        let ground = footing.and_then(|footing| footing.follow(&mut probe, now, rate));
        let pushers = probe.get_clear(ground);
        let can_stand = intent.wish.has_weight && intent.wish.velocity.dot(intent.up) <= 0.0;
        let reach =
            footing.map_or(NEAR, |it| it.reach(&probe, now, rate) + intent.wish.step_height);
        let ground = can_stand.then(|| probe.drop_to_ground(reach)).flatten();
        let slide = Slide::new(&mut probe, &intent.wish, ground);

        let is_borne = slide.ground.is_some()
            || can_stand
                && !slide.walls.is_empty()
                && slide.velocity.dot(intent.up) > 1e-6 * intent.wish.velocity.dot(intent.up)
                && intent.wish.velocity.dot(intent.up) < 0.0;
        let is_crushed = pushers.is_none() || !slide.crushers.is_empty();
        let is_heard = self.note_contacts(
            &mut probe,
            &slide,
            pushers.as_deref().unwrap_or_default(),
            &intent,
            errand,
        );
        self.report(&probe, is_borne, is_crushed, &intent, errand.stage);
        self.footing =
            slide.ground.and_then(|ground| Footing::new(ground, &probe, slide.velocity, now));

        let to_own = intent.axes.inverse().unwrap_or(Transform::IDENTITY);
        let (pos, mut own, mut travel) =
            (intent.own.pos_at(now, rate)? + to_own.vector(probe.shift), intent.own, Vec2::ZERO);
        let mut until = now;
        // The handlers of a hit are to see the velocity that it came with.
        if !is_heard {
            let driven = errand.stage.drivers()[id].driven();
            let [velocity, acceleration] =
                intent.stopped_by(&slide, is_borne).map(|it| it.map(|it| to_own.vector(it)));
            own.velocity = unless_steered(driven, own.velocity, velocity.unwrap_or(own.velocity));
            own.acceleration =
                unless_steered(driven, own.acceleration, acceleration.unwrap_or(own.acceleration));
            let is_free = self.legs < MOST_LEGS;
            travel = if is_free { to_own.vector(slide.velocity - intent.carried) } else { travel };
            let ends_early = is_free && slide.share < 1.0;
            until = if ends_early {
                now.later_by(around.horizon.ticks_since(now) * slide.share)
            } else {
                around.horizon
            };
        }
        self.steering = own.velocity;
        let leg =
            Leg { by: errand.id, until, motion: Motion::even(now, pos, travel), own, turn: None };
        guiding::lead(errand.stage, id, leg)?;
        Ok(own.velocity != intent.own.velocity)
    }

    fn intent(&self, around: &Surroundings, stage: &mut Stage) -> Result<Intent> {
        let (id, now, rate) = (self.id, stage.now(), stage.clock().rate());
        stage.present().evaluate_groups(id)?;
        stage.present().evaluate_family(id, Aspects::ALL)?;
        let (scene, drive) = (stage.scene(), &stage.drivers()[id]);
        let (node, driven, pull, axes) =
            (&scene[id], drive.driven(), scene.pull(id), scene.parent_to_world(id));
        let weight = weight_of(id, stage);
        let has_jumped = drive.guide().is_none_or(|guide| guide.written.meets(Aspects::Y));
        let (up, step_height) = (
            axes.vector(up_for(weight)).normalize(),
            (node.step_height() * axes.scale()).max(LEAST_STEP),
        );
        let mut launch = Launch {
            at: now,
            pos: node.pos,
            velocity: node.velocity,
            acceleration: pull,
            damping: node.damping(),
        };
        if let Some(Footing { ground, .. }) =
            self.footing.filter(|_| axes.vector(node.velocity).dot(up) > 0.0 && !has_jumped)
        {
            // A jump off a rising lift adds to the lift's speed.
            let lift = up_for(weight) * (ground.velocity.dot(up).max(0.0) / axes.scale());
            launch.velocity = unless_steered(driven, launch.velocity, launch.velocity + lift);
        }
        let own = Motion::new(launch, driven);
        let mut velocity = Motion::new(Launch { pos: Vec2::ZERO, ..launch }, driven)
            .pos_at(around.horizon, rate)?
            / around.seconds;
        if driven.meets(Aspects::VELOCITY) {
            let middle = now.later_by(around.horizon.ticks_since(now) / 2.0);
            velocity = unless_steered(
                driven,
                stage.forecast(middle).evaluate(id, Aspects::VELOCITY)?.velocity,
                velocity,
            );
        }
        let carried = carried_velocity(id, launch.pos, stage)?;
        let velocity =
            axes.vector(velocity) + if self.footing.is_some() { Vec2::ZERO } else { carried };
        let wish = Wish {
            velocity,
            seconds: around.seconds,
            has_weight: weight != Vec2::ZERO,
            step_height,
        };
        Ok(Intent { own, axes, carried, up, wish, has_jumped })
    }

    fn probe(
        &self,
        intent: &Intent,
        footing: Option<Footing>,
        around: &Surroundings,
        stage: &mut Stage,
    ) -> Result<Probe> {
        let (scene, up) = (stage.scene(), intent.up);
        let colliding =
            scene.family(self.id).into_iter().filter(|&id| stage.drivers().collides(id, scene));
        let parts = SmallVec::<[Part; 1]>::from_iter(
            colliding.filter_map(|id| Some(Part { collider: id.into(), body: scene.body(id)? })),
        );
        let bounds =
            parts.iter().map(|part| part.body.bounds()).reduce(Bounds::union).unwrap_or_default();
        let flatness = cos(scene[self.id].max_slope());
        let last_stride = footing.map_or(0.0, Footing::furthest_reach);
        let near = bounds.grown(
            bounds.size().length()
                + intent.wish.step_height
                + last_stride
                + intent.wish.velocity.length() * around.seconds / flatness,
        );
        let near = near.grown(super::probe::WEDGED * around.greatest_drift(near));
        let feet = bounds.center() - up * (bounds.size().dot(up).abs() / 2.0);
        let obstacles = around.near(near, self.id, feet, stage)?;
        Ok(Probe {
            parts,
            bounds,
            shift: Vec2::ZERO,
            obstacles,
            ignored: SmallVec::new(),
            up,
            flatness,
        })
    }

    /// Reports those that are new, and returns whether any watch is to hear of one.
    fn note_contacts(
        &mut self,
        probe: &mut Probe,
        slide: &Slide,
        pushers: &[Blow],
        intent: &Intent,
        errand: &mut Errand<'_>,
    ) -> bool {
        let (old, mut is_heard) = (std::mem::take(&mut self.contacts), false);
        for blow in slide.ground.iter().chain(&slide.walls).chain(&slide.crushers).chain(pushers) {
            let is_new_here = |known: &Blow| {
                known.obstacle != blow.obstacle || known.normal.dot(blow.normal) <= 0.9
            };
            if !self.contacts.iter().all(is_new_here) {
                continue;
            }
            if !old.iter().any(|known| probe.is_one_contact(known, blow)) {
                let pair = [blow.part, blow.obstacle.collider];
                let velocities =
                    [intent.axes.vector(intent.own.velocity) + intent.carried, blow.velocity];
                errand.contacts.push(ContactEvent {
                    pair,
                    point: blow.point,
                    normal: blow.normal,
                    velocities,
                });
                is_heard |= !errand
                    .watches
                    .listeners(pair, 1..=WatchId::MAX, errand.stage.scene())
                    .is_empty();
            }
            self.contacts.push(*blow);
        }
        probe.ignored.clear();
        for known in old {
            let is_renewed = self
                .contacts
                .iter()
                .any(|blow| blow.obstacle == known.obstacle && blow.normal.dot(known.normal) > 0.9);
            let is_its = |blow: &Blow| blow.normal.dot(known.normal) > 0.9;
            let touching = (!is_renewed)
                .then(|| probe.cast(known.normal * -NEAR, 0.0).filter(is_its))
                .flatten();
            let is_listed = |blow: &Blow| {
                self.contacts.iter().any(|it| it.obstacle == blow.obstacle && is_its(it))
            };
            let is_inside = || probe.is_inside(known.obstacle);
            self.contacts.extend(
                touching
                    .filter(|blow| !is_listed(blow))
                    .or_else(|| (!is_renewed && is_inside()).then_some(known)),
            );
        }
        is_heard && self.legs < MOST_LEGS
    }

    fn report(
        &mut self,
        probe: &Probe,
        is_borne: bool,
        is_crushed: bool,
        intent: &Intent,
        stage: &mut Stage,
    ) {
        let now = stage.now().ceil();
        if now > self.statuses.until {
            self.statuses = Statuses { until: Rate::frame_after(now - 1), ..Statuses::default() };
        }
        let mut is_grounded = is_borne;
        for Blow { normal, .. } in &self.contacts {
            is_grounded |= probe.is_ground(*normal) && !intent.wish.has_weight;
            self.statuses.on_ceiling |= probe.is_ceiling(*normal);
            self.statuses.on_wall |= !probe.is_ground(*normal) && !probe.is_ceiling(*normal);
        }
        self.statuses.crushed |= is_crushed;
        let Statuses { on_wall, on_ceiling, crushed, .. } = self.statuses;
        for (status, is_so) in [
            (Prop::Grounded, is_grounded),
            (Prop::OnWall, on_wall),
            (Prop::OnCeiling, on_ceiling),
            (Prop::Crushed, crushed),
        ] {
            guiding::report(stage, self.id, status, is_so);
        }
    }
}
