//! Coming to rest. Ever smaller hops would never end, so a shape whose next hop could not be seen
//! stays on the surface, which then cancels the part of its acceleration that presses on it.

use smallvec::SmallVec;

use super::WatchId;
use super::body::{Body, body_of};
use super::bounce::{Rebound, Wall, nearest_allowed};
use super::hits::{End, Hit};
use crate::Result;
use crate::program::Edge;
use crate::run::world::{Mask, World};
use crate::scene::NodeId;
use crate::value::Vec2;

/// In pixels.
const LEAST_HOP: f64 = 0.02;
const MAX_RESTS: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Rest {
    wall: Wall,
    /// The resting shape's end first.
    ends: [End; 2],
    normal_in_world: Vec2,
    /// Surfaces are solid only through watches, so a rest lasts while one up to this one does.
    newest_watch: WatchId,
}

impl Rebound {
    pub fn is_resting(&self) -> bool {
        !self.rests.is_empty()
    }

    /// The acceleration that the surfaces leave. A velocity that is not along one ends the rest on it.
    #[inline]
    pub fn supported(&mut self, velocity: Vec2, acceleration: Vec2) -> Vec2 {
        if !self.is_resting() {
            return acceleration;
        }
        self.rests.retain(|rest| {
            rest.wall.excess(velocity).abs() < 1e-7 && acceleration.dot(rest.wall.normal) <= 0.0
        });
        let walls: SmallVec<[Wall; MAX_RESTS]> =
            self.rests.iter().map(|rest| Wall { speed: 0.0, ..rest.wall }).collect();
        let left = nearest_allowed(acceleration, &walls).unwrap_or(acceleration);
        if left.length() < 1e-9 * acceleration.length() { Vec2::ZERO } else { left }
    }
}

impl World {
    /// Two that both move cannot rest on each other, and in a pile would meet ever more often. They
    /// part at least fast enough for a hop that is too small to see.
    pub(super) fn least_parting_speed(&self, pair: [NodeId; 2]) -> f64 {
        let pull = pair.iter().map(|&id| self.scene[id].acceleration.length()).fold(0.0, f64::max);
        if pair.iter().all(|&id| self.is_moving(id)) {
            (2.0 * pull * 4.0 * LEAST_HOP).sqrt()
        } else {
            0.0
        }
    }

    /// The velocity with which a shape leaves, or stays on, a wall that it is pressed against.
    pub(super) fn hop_or_rest(
        &mut self,
        id: NodeId,
        hit: &Hit,
        velocity: Vec2,
        wall: Wall,
        pressing: f64,
    ) -> Vec2 {
        let rising = wall.excess(velocity);
        let rebound = &mut self.drives[id.index()].rare().rebound;
        if rising * rising > 2.0 * pressing * LEAST_HOP {
            rebound.top_of_hop =
                Some(self.now.later_by(rising.max(0.0) / pressing * self.rate.ticks_per_second()));
            return velocity;
        }
        if !rebound.is_resting() {
            self.contacts.resting.push(id);
        }
        rebound.rests.retain(|rest| {
            rest.ends.map(|end| end.serial) != hit.ends.map(|end| end.serial)
                || rest.wall.normal.dot(wall.normal) < 0.9
        });
        rebound.rests.truncate(MAX_RESTS - 1);
        rebound.rests.push(Rest {
            wall,
            ends: hit.ends,
            normal_in_world: hit.contact.normal,
            newest_watch: self.contacts.newest_watch,
        });
        // In a hollow, sliding along one side would run into the other.
        let walls: SmallVec<[Wall; MAX_RESTS]> =
            rebound.rests.iter().map(|rest| rest.wall).collect();
        let along = velocity - wall.normal * rising;
        let is_creeping = along.dot(along) < 2.0 * pressing * LEAST_HOP;
        let stop = walls
            .iter()
            .flat_map(|wall| [*wall, Wall { normal: -wall.normal, speed: -wall.speed }])
            .collect::<SmallVec<[Wall; 8]>>();
        nearest_allowed(along, &stop).filter(|_| is_creeping).unwrap_or(along)
    }

    /// Lets go each shape whose surface is no longer under it, or no longer watched.
    pub fn review_all_rests(&mut self) -> Result<()> {
        let mut resting = std::mem::take(&mut self.contacts.resting);
        resting.sort_unstable_by_key(|&id| self.scene[id].serial);
        resting.dedup();
        for &id in &resting {
            self.review_rests(id, true)?;
        }
        resting.retain(|id| {
            self.drives[id.index()].rare.as_ref().is_some_and(|rare| rare.rebound.is_resting())
        });
        self.contacts.resting = resting;
        Ok(())
    }

    pub(in crate::run) fn review_rests(&mut self, id: NodeId, must_be_watched: bool) -> Result<()> {
        let rests =
            self.drives[id.index()].rare.as_ref().map_or(&[][..], |rare| &rare.rebound.rests);
        let rests: SmallVec<[Rest; MAX_RESTS]> = SmallVec::from_slice(rests);
        for (index, rest) in rests.iter().enumerate().rev() {
            if !(self.still_lies_on(rest)? && (!must_be_watched || self.is_still_watched(rest))) {
                self.sync(id)?;
                let rests = &mut self.drives[id.index()].rare().rebound.rests;
                if index < rests.len() {
                    rests.remove(index);
                }
                self.after_change(id, Mask::STEERING, false);
            }
        }
        Ok(())
    }

    fn still_lies_on(&mut self, rest: &Rest) -> Result<bool> {
        let (Some(own), Some(surface)) =
            (self.present_body(&rest.ends[0])?, self.present_body(&rest.ends[1])?)
        else {
            return Ok(false);
        };
        let is_flat = |normal: Vec2| normal.dot(rest.normal_in_world) > 1.0 - 1e-9;
        Ok(own.touching(&surface).is_some_and(|touch| {
            is_flat(touch.normal) || self.is_in_a_corner(&own, &surface, rest)
        }))
    }

    /// In a concave polygon a shape touches two sides, and only one is reported.
    fn is_in_a_corner(&self, own: &Body, surface: &Body, rest: &Rest) -> bool {
        let pressed = Body { pivot: own.pivot - rest.normal_in_world * 1e-3, ..own.clone() };
        pressed
            .touching(surface)
            .is_some_and(|touch| touch.normal.dot(rest.normal_in_world) > 1.0 - 1e-9)
    }

    fn present_body(&mut self, end: &End) -> Result<Option<Body>> {
        let Some(id) = end.id.shape() else {
            return Ok(Some(Body::of_edge(Edge::ALL[end.id.index()], self.scene.size())));
        };
        if !self.is_current(end) || !self.scene[id].on_canvas {
            return Ok(None);
        }
        self.freshen_geometry(id)?;
        Ok(body_of(&self.scene, id))
    }

    fn is_still_watched(&self, rest: &Rest) -> bool {
        let mut is_watched = false;
        self.for_each_watch_of(rest.ends.map(|end| end.id), |hearer| {
            is_watched |= hearer.watch <= rest.newest_watch
        });
        is_watched
    }
}
