//! `bounce a, b`.

use super::bounce::FrameOfReference;
use crate::run::world::{Mask, World};
use crate::scene::{NodeId, Prop};
use crate::value::Vec2;
use crate::{Error, Result};

#[cold]
fn massless(mass: f64) -> Error {
    Error::program(format!("`bounce a, b` needs masses above 0, but one is {mass}"))
}

impl World {
    pub fn bounce_pair(&mut self, a: NodeId, b: NodeId) -> Result<()> {
        let hit = self.hit_of(a)?;
        let normal = hit.contact.normal;
        let (of_a, of_b) = (self.frame_of_reference(a)?, self.frame_of_reference(b)?);
        self.freshen_course(a)?;
        let before = [of_a.to_world(self.scene[a].velocity), of_b.to_world(self.scene[b].velocity)];
        let [after_a, after_b] = self.exchanged([a, b], before, normal)?;
        if [a, b].iter().all(|&id| self.scene[id].acceleration == Vec2::ZERO) {
            self.set_off(a, of_a.to_own(after_a))?;
            self.set_off(b, of_b.to_own(after_b))?;
            if self.bounces_off(a, &hit.ends[0]) || self.bounces_off(b, &hit.ends[1]) {
                self.note_bounce(&hit);
            }
            return Ok(());
        }
        let (wall_of_a, wall_of_b) = (of_a.wall(normal, after_b), of_b.wall(-normal, after_a));
        let [pull_a, pull_b] = [a, b].map(|id| {
            self.drives[id.index()].motion.map_or(Vec2::ZERO, |motion| motion.acceleration)
        });
        self.leave_surface(a, &hit, of_a.to_own(after_a), wall_of_a, pull_b)?;
        self.leave_surface(b, &hit.seen_from_b(), of_b.to_own(after_b), wall_of_b, pull_a)
    }

    /// `bounce a, b` for two plain shapes. `normal` points at `a`.
    #[inline(always)]
    pub(super) fn bounce_plain_pair(&mut self, [a, b]: [NodeId; 2], normal: Vec2) -> Result<()> {
        let before = |id: NodeId| FrameOfReference::WORLD.to_world(self.scene[id].velocity);
        let [after_a, after_b] = self.exchanged([a, b], [before(a), before(b)], normal)?;
        self.set_off(a, after_a)?;
        self.set_off(b, after_b)
    }

    /// The velocities of two shapes in the world, after they have exchanged momentum.
    #[inline(always)]
    fn exchanged(
        &mut self,
        [a, b]: [NodeId; 2],
        [before_a, before_b]: [Vec2; 2],
        normal: Vec2,
    ) -> Result<[Vec2; 2]> {
        let restitution = self.restitution_of(a)?.min(self.restitution_of(b)?);
        let (mass_a, mass_b) = (self.mass_of(a)?, self.mass_of(b)?);
        let closing = -(before_a - before_b).dot(normal);
        let least = if restitution < 1.0 { self.least_parting_speed([a, b]) } else { 0.0 };
        let parting = (closing * restitution).max(least);
        let change = normal * ((closing + parting).max(0.0) / (mass_a + mass_b));
        Ok([before_a + change * mass_b, before_b - change * mass_a])
    }

    #[inline(always)]
    fn mass_of(&mut self, id: NodeId) -> Result<f64> {
        self.freshen_if_driven(id, Mask::of(Prop::Mass))?;
        let mass = self.scene[id].mass;
        if mass > 0.0 { Ok(mass) } else { Err(massless(mass)) }
    }
}
