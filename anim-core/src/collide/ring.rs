//! A hollow circle. From outside it is a disc. From inside it meets the corner that is farthest out.

use super::hull::Placed;
use super::{Impact, SLOP, Touch};
use crate::value::Vec2;

/// Less counts as this for the curvature, which would have no limit.
const LEAST_ROOM: f64 = 0.1;

/// A ring, and another hull that may be inside it.
pub(super) struct Enclosure<'a> {
    center: Vec2,
    radius: f64,
    inner: &'a Placed,
    /// 1 if the inner one is `a`, at which normals point, and otherwise -1.
    sign: f64,
}

impl<'a> Enclosure<'a> {
    /// Of two rings, only the larger can hold the other.
    pub fn of(a: &'a Placed, b: &'a Placed) -> Option<Self> {
        let (ring, inner, sign) = match (a.is_ring(), b.is_ring()) {
            (false, false) => return None,
            (true, b_is_ring) if !b_is_ring || a.radius > b.radius => (a, b, -1.0),
            _ => (b, a, 1.0),
        };
        Some(Self { center: ring.corners[0], radius: ring.radius, inner, sign })
    }

    /// How far from the centre a corner of the inner one can be.
    fn room(&self) -> f64 {
        self.radius - self.inner.radius
    }

    fn arms(&self) -> impl Iterator<Item = Vec2> {
        self.inner.corners.iter().map(|&corner| corner - self.center)
    }

    fn touch_along(&self, arm: Vec2) -> Touch {
        let outward = if arm == Vec2::ZERO { Vec2::new(0.0, 1.0) } else { arm.normalize() };
        let (normal, point) = (outward * -self.sign, self.center + outward * self.radius);
        Touch { curvature: 1.0 / self.room().max(LEAST_ROOM), ..Touch::on_surface(normal, point) }
    }

    /// As seen from inside. Its depth is negative if they are apart.
    pub fn touch(&self) -> Touch {
        let arm = self.arms().max_by(|a, b| a.dot(*a).total_cmp(&b.dot(*b))).unwrap_or_default();
        Touch { depth: arm.length() - self.room(), ..self.touch_along(arm) }
    }

    /// For an inner one that starts inside. `travel` is that of `a`, and `b` stands still.
    pub fn sweep(&self, travel: Vec2) -> Option<Impact> {
        let (own_travel, room) = (travel * self.sign, self.room());
        let length_squared = travel.dot(travel);
        let leaving = self.arms().filter(|&arm| (arm + own_travel).length() > room + SLOP);
        super::earliest(leaving.map(|arm| {
            let sideways = arm.cross(own_travel);
            let half_crossing =
                (room * room * length_squared - sideways * sideways).max(0.0).sqrt();
            let fraction = ((half_crossing - arm.dot(own_travel)) / length_squared).clamp(0.0, 1.0);
            let at = arm + own_travel * fraction;
            let mut touch = self.touch_along(if room > SLOP { at } else { own_travel });
            if self.sign < 0.0 {
                touch.point += travel * fraction;
            }
            Impact { fraction, touch }
        }))
    }
}
