//! `a touches b`.

use super::body::Body;
use super::crowds::{Crowd, LEAST_CROWD};
use super::sensors::SensorId;
use crate::Result;
use crate::collide::BroadPhase;
use crate::program::Targets;
use crate::run::world::World;

/// An index pays only if it is searched many times.
const SEARCHES_BEFORE_INDEXING: u32 = 8;

impl Crowd {
    fn touches(&self, (id, body): &(SensorId, Body), near: &mut Vec<u32>) -> bool {
        let bounds = body.bounds();
        let touch = |(other_id, other): &(SensorId, Body)| {
            let (shape, target) = if id.shape().is_some() { (body, other) } else { (other, body) };
            id != other_id
                && id.shape().or(other_id.shape()).is_some()
                && bounds.meets(other.bounds())
                && shape.touching(target).is_some()
        };
        self.searches.set(self.searches.get().saturating_add(1));
        if self.bodies.len() < LEAST_CROWD || self.searches.get() <= SEARCHES_BEFORE_INDEXING {
            return self.bodies.iter().any(touch);
        }
        let index = self.index.get_or_init(|| {
            let mut index = BroadPhase::default();
            (0..).zip(&self.bodies).for_each(|(at, (_, body))| index.insert(at, body.bounds()));
            index
        });
        index.query(bounds, near);
        near.drain(..).any(|at| touch(&self.bodies[at as usize]))
    }
}

impl World {
    pub(in crate::run) fn any_touch(&mut self, a: &Targets, b: &Targets) -> Result<bool> {
        let (a, b) = (self.crowd(a)?, self.crowd(b)?);
        let (few, many) = if a.bodies.len() <= b.bodies.len() { (a, b) } else { (b, a) };
        Ok(few.bodies.iter().any(|one| many.touches(one, &mut self.contacts.near)))
    }
}
