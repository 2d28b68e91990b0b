//! `move`: travel by velocity and acceleration.

use super::{Mask, World};
use crate::scene::{Node, NodeId, Prop};
use crate::value::{Moment, Rate, Vec2};
use crate::{Error, Result};

/// A parabola. Positions come from its start each time, so no error builds up.
#[derive(Clone, Copy)]
#[repr(C)]
pub(crate) struct Motion {
    pub since: Moment,
    pos: Vec2,
    pub velocity: Vec2,
    pub acceleration: Vec2,
}

/// `free`, but with `kept` on each axis of the property that is driven.
#[inline]
fn unless_driven(driven: Mask, [x, y]: [Prop; 2], kept: Vec2, free: Vec2) -> Vec2 {
    Vec2::new(
        if driven.has(x) { kept.x } else { free.x },
        if driven.has(y) { kept.y } else { free.y },
    )
}

const POSITION: [Prop; 2] = [Prop::X, Prop::Y];
const VELOCITY: [Prop; 2] = [Prop::VelocityX, Prop::VelocityY];

#[inline]
fn finite(pos: Vec2) -> Result<Vec2> {
    #[cold]
    fn too_far() -> Error {
        Error::program("a shape has moved infinitely far; its velocity is too great")
    }
    if pos.is_finite() { Ok(pos) } else { Err(too_far()) }
}

impl Motion {
    /// For a motion with no acceleration.
    #[inline]
    pub fn glided_to(&self, time: Moment, rate: Rate) -> Result<Vec2> {
        finite(self.pos + self.velocity * rate.seconds_between(self.since, time))
    }

    #[inline]
    pub fn is_still(&self) -> bool {
        self.velocity.is_zero() & !self.is_accelerated()
    }

    #[inline]
    pub fn is_accelerated(&self) -> bool {
        !self.acceleration.is_zero()
    }

    #[inline]
    pub(super) fn apply(&self, node: &mut Node, seconds: f64, driven: Mask) -> Result<()> {
        let gained = self.acceleration * seconds;
        let pos = finite(self.pos + (self.velocity + gained * 0.5) * seconds)?;
        node.pos = unless_driven(driven, POSITION, node.pos, pos);
        if self.is_accelerated() {
            node.velocity = unless_driven(driven, VELOCITY, node.velocity, self.velocity + gained);
        }
        Ok(())
    }

    /// The velocity that keeps the energy the same when the shape is shifted a little.
    pub(super) fn velocity_when_shifted(&self, velocity: Vec2, shift: Vec2) -> Vec2 {
        let down = self.acceleration.normalize();
        let falling = velocity.dot(down);
        let speed = (falling * falling + 2.0 * self.acceleration.dot(shift)).max(0.0).sqrt();
        velocity + down * (if falling < 0.0 { -speed } else { speed } - falling)
    }

    /// When it stops rising against its acceleration.
    pub fn apex(&self, rate: Rate) -> Option<Moment> {
        let seconds =
            -self.velocity.dot(self.acceleration) / self.acceleration.dot(self.acceleration);
        (seconds > 0.0).then(|| self.since.later_by(seconds * rate.ticks_per_second()))
    }
}

impl World {
    pub fn is_moving(&self, id: NodeId) -> bool {
        self.drives[id.index()].motion.is_some()
    }

    /// Whether it moves by its own velocity, and nothing but a command can change that.
    #[inline]
    pub(in crate::run) fn is_free_to_glide(&self, id: NodeId) -> bool {
        let drive = &self.drives[id.index()];
        drive.motion.is_some()
            && !drive.is_held
            && !drive.driven().meets(Mask::STEERING)
            && self.scene[id].acceleration == Vec2::ZERO
            && drive.rare.as_ref().is_none_or(|rare| !rare.rebound.is_resting())
    }

    /// Changes the velocity of a shape that is free to glide. It need not be synced.
    #[inline(always)]
    pub(in crate::run) fn turn_glide(&mut self, id: NodeId, velocity: Vec2) -> Result<()> {
        if let Some(motion) = &mut self.drives[id.index()].motion {
            motion.pos = motion.glided_to(self.now, self.rate)?;
            (motion.since, motion.velocity) = (self.now, velocity);
        }
        self.scene[id].velocity = velocity;
        if velocity.is_zero() || !self.drives[id.index()].only_glides {
            self.enlist(id);
        }
        self.note_change();
        Ok(())
    }

    pub fn start_moving(&mut self, id: NodeId) -> Result<()> {
        self.drives[id.index()].movers += 1;
        for member in self.scene.family(id) {
            self.freshen(member, Mask::POSITION | Mask::STEERING)?;
            self.take_over(member, self.axes_to_move(member));
            self.contacts.begin_approach(member);
        }
        self.review_motion(id)
    }

    /// An axis along which a shape would not move anyway keeps its tween or its bind.
    fn axes_to_move(&self, id: NodeId) -> Mask {
        let (node, driven) = (&self.scene[id], self.drives[id.index()].driven());
        let moves = |speed: f64, pull: f64, steering: [Prop; 2]| {
            speed != 0.0 || pull != 0.0 || steering.iter().any(|&prop| driven.has(prop))
        };
        let axis = |moves: bool, prop| if moves { Mask::of(prop) } else { Mask::NONE };
        axis(
            moves(node.velocity.x, node.acceleration.x, [Prop::VelocityX, Prop::AccelerationX]),
            Prop::X,
        ) | axis(
            moves(node.velocity.y, node.acceleration.y, [Prop::VelocityY, Prop::AccelerationY]),
            Prop::Y,
        )
    }

    pub fn stop_moving(&mut self, id: NodeId) -> Result<()> {
        self.drives[id.index()].movers -= 1;
        self.review_motion(id)
    }

    /// Starts or ends the motion of a shape and its members, by whether a `move` covers each.
    pub(super) fn review_motion(&mut self, id: NodeId) -> Result<()> {
        for member in self.scene.family(id) {
            self.sync(member)?;
            let node = &self.scene[member];
            let covered = self.drives[member.index()].movers > 0
                || node.parent.is_some_and(|parent| self.is_moving(parent));
            self.drives[member.index()].motion =
                (covered && node.on_canvas).then(|| self.motion_from_here(member));
            self.enlist(member);
        }
        self.note_change();
        self.contacts.disturb(&self.scene, id, false);
        Ok(())
    }

    /// Begins a new parabola from the present values of a synced shape, if it is moving.
    #[inline]
    pub(in crate::run) fn restart_motion(&mut self, id: NodeId) {
        if self.is_moving(id) {
            self.drives[id.index()].motion = Some(self.motion_from_here(id));
        }
    }

    #[inline]
    fn motion_from_here(&mut self, id: NodeId) -> Motion {
        let node = &self.scene[id];
        self.motion_with(id, node.velocity, node.acceleration)
    }

    #[inline]
    fn motion_with(&mut self, id: NodeId, velocity: Vec2, acceleration: Vec2) -> Motion {
        let drive = &mut self.drives[id.index()];
        let mut acceleration = unless_driven(drive.driven(), VELOCITY, Vec2::ZERO, acceleration);
        if let Some(rare) = &mut drive.rare {
            acceleration = rare.rebound.supported(velocity, acceleration);
        }
        let (velocity, acceleration) =
            if drive.is_held { (Vec2::ZERO, Vec2::ZERO) } else { (velocity, acceleration) };
        Motion { since: self.now, pos: self.scene[id].pos, velocity, acceleration }
    }

    /// Gives each moving shape whose velocity or acceleration is tweened or bound a parabola for the
    /// coming frame. Taking them at the frame's middle keeps a spring from gaining energy.
    pub fn steer(&mut self) -> Result<()> {
        let middle = Moment::from((self.now.floor() + Rate::frame_after(self.now.floor())) / 2);
        for index in 0..self.steered.len() {
            let id = self.steered[index];
            let driven = self.drives[id.index()].driven();
            let (velocity, acceleration) = self.look_ahead(middle, |world| {
                world.freshen(id, Mask::STEERING)?;
                Ok((world.scene[id].velocity, world.scene[id].acceleration))
            })?;
            self.sync(id)?;
            let velocity = unless_driven(driven, VELOCITY, velocity, self.scene[id].velocity);
            self.drives[id.index()].motion = Some(self.motion_with(id, velocity, acceleration));
            self.contacts.disturb(&self.scene, id, false);
        }
        Ok(())
    }
}
