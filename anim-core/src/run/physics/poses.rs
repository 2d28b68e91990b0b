//! Makes a shape's sweep from its pose now and its pose a little later.

use super::expiry::LONGEST_SWEEP;
use super::proxies::{Plan, Proxies};
use super::response::Rebounds;
use super::sweep::{Course, Figure, ROUNDING, Sweep};
use crate::Result;
use crate::run::clock::Clock;
use crate::run::stage::Stage;
use crate::scene::{Aspects, NodeId, Prop, SceneView};
use crate::value::{Moment, Rate, Tick, Transform, Vec2};

/// A longer sweep needs renewing less often, but has more neighbours. As a share of the shape's reach.
const BEST_TRAVEL: f64 = 2.0;

/// Sets a sweep off at a constant velocity, in pixels a second, for as long as is best.
#[inline]
pub(super) fn set_off_straight(sweep: &mut Sweep, velocity: Vec2, clock: &Clock) {
    let (across, down) = (velocity.x.abs(), velocity.y.abs());
    let speed = if across > down { across } else { down };
    let frames = BEST_TRAVEL * sweep.reach * f64::from(clock.rate().fps()) / speed;
    let more_frames = u64::from(frames as u32).clamp(1, LONGEST_SWEEP - 1) - 1;
    let until = clock.frame_end() + Rate::tick_of_frame(more_frames);
    sweep.set_out(clock.now(), until, velocity / clock.rate().ticks_per_second());
}

/// `None` for a shape with no body.
pub(super) fn plan(
    id: NodeId,
    stage: &mut Stage,
    proxies: &Proxies,
    rebounds: &Rebounds,
) -> Result<Option<Plan>> {
    let (now, drive) = (stage.now(), &stage.drivers()[id]);
    let own_velocity = drive.motion().map_or(Vec2::ZERO, |motion| motion.velocity);
    let follows_ends = drive.driven().meets(Aspects::ENDS);
    let (mut course, until) = course_of(id, stage, rebounds);

    let mut present = stage.present();
    present.evaluate_groups(id)?;
    present.evaluate(id, Aspects::GEOMETRY)?;
    let Some(mut body) = present.body(id) else { return Ok(None) };
    if follows_ends {
        let middle = present.pivot(id)?;
        (body.pivot, body.offset) = (middle, body.origin() - middle);
    }
    let space = present.parent_to_world(id);
    drop(present);

    let mut leap = Vec2::ZERO;
    if let Some((old, figure)) = proxies.sweep_and_figure(id.into())
        && figure.course != Course::Straight
        && figure.follows_ends == follows_ends
        && !proxies[id].has_jumped
    {
        let strayed = body.pivot - old.pivot_at(now);
        if strayed.length() > ROUNDING && now >= old.until().into() {
            leap = strayed;
        } else if strayed.length() > ROUNDING {
            // Going on from the old sweep, not from the curve, leaves no stretch unswept.
            body.pivot -= strayed;
            course = course.max(Course::Curved);
        }
    }
    let figure = Figure { hull: body.hull, offset: body.offset, leap, course, follows_ends };
    let mut sweep = Sweep::standing(body.pivot, &figure);
    if course != Course::Straight {
        let end = stage.forecast(until.into()).pivot(id)?;
        sweep.set_out(now, until, (end - sweep.pivot) / Moment::from(until).ticks_since(now));
    } else if own_velocity != Vec2::ZERO || leap != Vec2::ZERO {
        set_off_straight(&mut sweep, space.vector(own_velocity), stage.clock());
    }

    let rebounds = |id: NodeId| stage.drivers()[id].is_rebounding();
    let is_carried_by_a_bounce = stage.scene().lineage(id).skip(1).any(rebounds);
    let is_plain = course == Course::Straight
        && leap == Vec2::ZERO
        && stage.is_gliding(id)
        && space == Transform::IDENTITY
        && !is_carried_by_a_bounce;
    Ok(Some(Plan {
        sweep,
        figure,
        is_plain,
        is_rebounding: rebounds(id) || is_carried_by_a_bounce,
    }))
}

/// With the end of the sweep if it curves. That is the frame's, or a tween's, or the top of a throw or a
/// hop, so that the shortest hop still leaves the floor.
fn course_of(shape: NodeId, stage: &Stage, rebounds: &Rebounds) -> (Course, Tick) {
    let (clock, scene) = (stage.clock(), stage.scene());
    let (mut course, mut until) = (Course::Straight, clock.frame_end());
    let mut end_by = |time: Moment| {
        if time.ticks_since(clock.now()) >= 1.0 {
            until = until.min(time.ceil());
        }
    };
    for id in scene.lineage(shape) {
        let drive = &stage.drivers()[id];
        if drive.bound().meets(Aspects::GEOMETRY) || scene[id].fixed {
            course = Course::Bound;
        }
        if drive.tweened().meets(Aspects::GEOMETRY) {
            course = course.max(Course::Curved);
            let of_position = drive.tweens().iter().filter(|tween| tween.channel.prop == Prop::Pos);
            of_position.for_each(|tween| end_by(tween.span.end.into()));
        }
        if let Some(motion) = drive.motion()
            && (motion.is_accelerated() || (id != shape && !motion.is_still()))
        {
            course = course.max(Course::Curved);
            motion
                .apex(clock.rate())
                .into_iter()
                .chain(rebounds.top_of_hop(id))
                .for_each(&mut end_by);
        }
    }
    (course, until)
}

/// Near enough to measure a velocity by.
fn soon(clock: &Clock) -> Moment {
    clock.now().later_by(Rate::tick_of_frame(1) as f64 / 16.0)
}

/// The velocity that its groups give to a point of a shape's parent's space, which must be evaluated.
pub(super) fn carried_velocity(id: NodeId, point: Vec2, stage: &mut Stage) -> Result<Vec2> {
    if !stage.scene().lineage(id).skip(1).any(|group| stage.drivers()[group].is_active()) {
        return Ok(Vec2::ZERO);
    }
    let (soon, from) = (soon(stage.clock()), stage.scene().parent_to_world(id).point(point));
    let seconds = stage.clock().rate().seconds_between(stage.now(), soon);
    let mut forecast = stage.forecast(soon);
    forecast.evaluate_groups(id)?;
    Ok((forecast.parent_to_world(id).point(point) - from) / seconds)
}

/// The velocity that turning and scaling give to a shape at a point of the world.
pub(super) fn swing_velocity(id: NodeId, point: Vec2, stage: &mut Stage) -> Result<Vec2> {
    stage.present().evaluate_geometry(id)?;
    let (soon, before) = (soon(stage.clock()), stage.scene().to_world(id));
    let seconds = stage.clock().rate().seconds_between(stage.now(), soon);
    let mut forecast = stage.forecast(soon);
    forecast.evaluate_geometry(id)?;
    let (after, arm) = (forecast.to_world(id), point - before.origin);
    let inverse = before.inverse().filter(|_| after.x_axis != before.x_axis);
    Ok((inverse.map_or(arm, |inverse| after.vector(inverse.vector(arm))) - arm) / seconds)
}
