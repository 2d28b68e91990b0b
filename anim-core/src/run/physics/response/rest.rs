//! Coming to rest. Ever smaller hops would never end, so a shape whose next hop could not be seen
//! stays on the surface.

use smallvec::SmallVec;

use super::Response;
use crate::Result;
use crate::collide::Body;
use crate::run::drivers::{MAX_RESTS, Rest, Wall, nearest_allowed};
use crate::run::hit::{End, Hit, body_of_edge};
use crate::scene::{NodeId, SceneView};
use crate::value::Vec2;

/// In pixels.
const LEAST_HOP: f64 = 0.02;

/// Adds a rest, and gives the velocity with which the shape stays on it.
fn lay_down(rests: &mut Vec<Rest>, new: Rest, velocity: Vec2, pressing: f64) -> Vec2 {
    let serials = |rest: &Rest| rest.ends.map(|end| end.serial);
    rests.retain(|rest| {
        serials(rest) != serials(&new) || rest.wall.normal.dot(new.wall.normal) < 0.9
    });
    rests.truncate(MAX_RESTS - 1);
    rests.push(new);
    // In a hollow, sliding along one side would run into the other.
    let along = velocity - new.wall.normal * new.wall.excess(velocity);
    let is_creeping = along.dot(along) < 2.0 * pressing * LEAST_HOP;
    let both_ways =
        |&Rest { wall, .. }: &Rest| [wall, Wall { normal: -wall.normal, speed: -wall.speed }];
    let stop: SmallVec<[Wall; 2 * MAX_RESTS]> = rests.iter().flat_map(both_ways).collect();
    nearest_allowed(along, &stop).filter(|_| is_creeping).unwrap_or(along)
}

impl Response<'_> {
    /// Two that both move cannot rest on each other, and in a pile would meet ever more often. They
    /// part at least fast enough for a hop that is too small to see.
    pub(super) fn least_parting_speed(&self, pair: [NodeId; 2]) -> f64 {
        let pull = pair.iter().map(|&id| self.node(id).acceleration.length()).fold(0.0, f64::max);
        let both_move = pair.iter().all(|&id| self.stage.drivers()[id].is_moving());
        if both_move { (2.0 * pull * 4.0 * LEAST_HOP).sqrt() } else { 0.0 }
    }

    /// Sets a shape off from a wall that it is pressed against, or leaves it there.
    pub(super) fn hop_or_rest(
        &mut self,
        id: NodeId,
        hit: &Hit,
        velocity: Vec2,
        wall: Wall,
        pressing: f64,
    ) -> Result<()> {
        let (rising, clock) = (wall.excess(velocity), self.stage.clock());
        if rising * rising > 2.0 * pressing * LEAST_HOP {
            let ticks = rising.max(0.0) / pressing * clock.rate().ticks_per_second();
            self.physics.rebounds.of(id).top_of_hop = Some(clock.now().later_by(ticks));
            return self.stage.change_rests(id, |_| Some(velocity));
        }
        if self.stage.drivers()[id].rests().is_empty() {
            self.physics.rebounds.resting.push(id);
        }
        let newest_watch = self.physics.watches.newest();
        let rest = Rest { wall, ends: hit.ends, normal_in_world: hit.contact.normal, newest_watch };
        self.stage.change_rests(id, |rests| Some(lay_down(rests, rest, velocity, pressing)))
    }

    /// Lets go each shape whose surface is no longer under it, or no longer watched.
    pub fn review_all_rests(&mut self) -> Result<()> {
        let mut resting = std::mem::take(&mut self.physics.rebounds.resting);
        resting.sort_unstable_by_key(|&id| self.node(id).serial);
        resting.dedup();
        resting.iter().try_for_each(|&id| self.review_rests(id, true))?;
        resting.retain(|&id| !self.stage.drivers()[id].rests().is_empty());
        self.physics.rebounds.resting = resting;
        Ok(())
    }

    pub(in crate::run::physics) fn review_rests(
        &mut self,
        id: NodeId,
        must_be_watched: bool,
    ) -> Result<()> {
        let rests: SmallVec<[Rest; MAX_RESTS]> =
            SmallVec::from_slice(self.stage.drivers()[id].rests());
        for (index, rest) in rests.iter().enumerate().rev() {
            if !(self.still_lies_on(rest)? && (!must_be_watched || self.is_still_watched(rest))) {
                self.stage.change_rests(id, |rests| {
                    if index < rests.len() {
                        rests.remove(index);
                    }
                    None
                })?;
            }
        }
        Ok(())
    }

    fn still_lies_on(&mut self, rest: &Rest) -> Result<bool> {
        let (Some(own), Some(surface)) =
            (self.body_of(&rest.ends[0])?, self.body_of(&rest.ends[1])?)
        else {
            return Ok(false);
        };
        let lies_flat = |own: &Body| {
            own.touching(&surface).map(|touch| touch.normal.dot(rest.normal_in_world) > 1.0 - 1e-9)
        };
        // In a concave polygon a shape touches two sides, and only one is reported.
        let pressed = || Body { pivot: own.pivot - rest.normal_in_world * 1e-3, ..own.clone() };
        Ok(lies_flat(&own).is_some_and(|is_flat| is_flat || lies_flat(&pressed()) == Some(true)))
    }

    fn body_of(&mut self, end: &End) -> Result<Option<Body>> {
        let scene = self.stage.scene();
        let Some(id) = end.collider.shape() else {
            return Ok(end.collider.edge().map(|edge| body_of_edge(edge, scene.size())));
        };
        if !end.exists(scene) || !scene[id].on_canvas {
            return Ok(None);
        }
        self.stage.present().evaluate_geometry(id)?;
        Ok(self.stage.scene().body(id))
    }

    fn is_still_watched(&self, rest: &Rest) -> bool {
        let pair = rest.ends.map(|end| end.collider);
        !self.physics.watches.listeners(pair, 1..=rest.newest_watch, self.stage.scene()).is_empty()
    }
}
