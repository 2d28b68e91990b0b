//! `move`: travel by velocity and acceleration.

use crate::scene::{Aspects, Node};
use crate::value::{Moment, Rate, Vec2};
use crate::{Error, Result};

/// A parabola. Positions come from its start each time, so no error builds up.
#[derive(Clone, Copy)]
pub(in crate::run) struct Motion {
    pub(super) since: Moment,
    pub(super) pos: Vec2,
    pub velocity: Vec2,
    pub acceleration: Vec2,
}

const POSITION: [Aspects; 2] = [Aspects::X, Aspects::Y];
const VELOCITY: [Aspects; 2] = [Aspects::VELOCITY_X, Aspects::VELOCITY_Y];

/// `free`, but with `kept` on each axis that is driven.
#[inline]
fn unless_driven(driven: Aspects, [x, y]: [Aspects; 2], kept: Vec2, free: Vec2) -> Vec2 {
    Vec2::new(
        if driven.meets(x) { kept.x } else { free.x },
        if driven.meets(y) { kept.y } else { free.y },
    )
}

/// `free`, but with `kept` on each axis whose velocity is tweened or bound.
#[inline]
pub(in crate::run) fn unless_steered(driven: Aspects, kept: Vec2, free: Vec2) -> Vec2 {
    unless_driven(driven, VELOCITY, kept, free)
}

#[cold]
fn too_far() -> Error {
    Error::program("a shape has moved infinitely far; its velocity is too great")
}

impl Motion {
    #[inline]
    pub fn is_still(&self) -> bool {
        self.velocity.is_zero() & !self.is_accelerated()
    }

    #[inline]
    pub fn is_accelerated(&self) -> bool {
        !self.acceleration.is_zero()
    }

    #[inline]
    pub fn pos_at(&self, at: Moment, rate: Rate) -> Result<Vec2> {
        let seconds = rate.seconds_between(self.since, at);
        let pos = self.pos + (self.velocity + self.acceleration * seconds * 0.5) * seconds;
        if pos.is_finite() { Ok(pos) } else { Err(too_far()) }
    }

    /// Leaves alone the axes that something else drives.
    #[inline(always)]
    pub(super) fn apply(
        &self,
        node: &mut Node,
        at: Moment,
        rate: Rate,
        driven: Aspects,
    ) -> Result<()> {
        let pos = self.pos_at(at, rate)?;
        node.pos =
            if driven.is_empty() { pos } else { unless_driven(driven, POSITION, node.pos, pos) };
        if self.is_accelerated() {
            let gained = self.acceleration * rate.seconds_between(self.since, at);
            node.velocity = unless_steered(driven, node.velocity, self.velocity + gained);
        }
        Ok(())
    }

    /// The velocity that keeps the energy the same when the shape is shifted a little.
    pub fn velocity_when_shifted(&self, velocity: Vec2, shift: Vec2) -> Vec2 {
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
