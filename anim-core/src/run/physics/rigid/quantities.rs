//! What is said of bodies, in the units of their group.

use crate::value::{Transform, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pose {
    pub pos: Vec2,
    pub angle: f64,
}

impl Pose {
    /// The part of a transform that neither stretches nor mirrors.
    pub fn of(transform: Transform) -> Self {
        Self { pos: transform.origin, angle: transform.x_axis.angle() }
    }

    pub fn transform(self) -> Transform {
        Transform::new(self.pos, self.angle, 1.0)
    }

    /// From the space that it is in to its own.
    pub fn inverse(self) -> Transform {
        Transform::new(Vec2::ZERO, -self.angle, 1.0).after(Transform::shift(-self.pos))
    }

    /// With the angle that is nearest to this one.
    pub fn unwound_to(self, angle: f64) -> Self {
        let turns = ((angle - self.angle) / std::f64::consts::TAU).round();
        Self { angle: self.angle + turns * std::f64::consts::TAU, ..self }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Speeds {
    pub velocity: Vec2,
    pub spin: f64,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Surface {
    pub friction: f64,
    pub restitution: f64,
}

/// A convex part of a body, in its own space.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Piece {
    Disc {
        center: Vec2,
        radius: f64,
    },
    Polygon {
        corners: Vec<Vec2>,
        radius: f64,
    },
    Rod {
        ends: [Vec2; 2],
        radius: f64,
    },
    /// It has no thickness, and so is only for an obstacle.
    Wall([Vec2; 2]),
    /// The middle two of four points in a chain, solid from the left as it runs on the screen.
    Side([Vec2; 4]),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Fixed,
    /// It goes at the speeds that it is given, whatever is in its way.
    Driven,
    Free,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Inertia {
    pub mass: f64,
    pub center: Vec2,
    /// For a mass of 1.
    pub moment: f64,
}

/// The numbers of a joint that can change while it holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tuning {
    pub length: f64,
    pub frequency: f64,
    pub damping: f64,
    pub spin: f64,
    pub torque: f64,
}

/// How much is in a world, for validating that nothing is left behind in it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Counts {
    pub bodies: usize,
    pub pieces: usize,
    pub joints: usize,
}

impl std::ops::Add for Counts {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            bodies: self.bodies + other.bodies,
            pieces: self.pieces + other.pieces,
            joints: self.joints + other.joints,
        }
    }
}
