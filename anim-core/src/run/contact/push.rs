//! A surface that leaps, turns, grows or is assigned its place is already past the contact when the
//! hit comes. A bounce then pushes the shape clear of it, or the shape would end up behind it.

use super::bounce::Wall;
use super::hits::Hit;
use crate::Result;
use crate::run::world::{Mask, World};
use crate::scene::{NodeId, Prop};
use crate::value::{Moment, Vec2};

/// More pushes than these at one instant mean that there is no room.
const MAX_PUSHES: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Pushes {
    at: Moment,
    from: Vec2,
    count: u32,
    last_hit: u64,
}

impl World {
    pub(super) fn undo_pushes(&mut self, id: NodeId) -> Result<()> {
        let pushes = self.drives[id.index()]
            .rare
            .as_ref()
            .and_then(|rare| rare.rebound.pushes)
            .filter(|pushes| pushes.at == self.now);
        pushes.map_or(Ok(()), |pushes| self.assign(id, Prop::Pos, pushes.from.into()))
    }

    pub(super) fn push_clear(&mut self, id: NodeId, hit: &Hit, wall: Wall) -> Result<()> {
        // Less than its own size, so that it cannot be pushed through a thin wall unnoticed.
        let size = self
            .contacts
            .chord_and_figure(hit.ends[0].id)
            .map_or(0.0, |(_, figure)| figure.hull.reach());
        let distance =
            hit.ends[1].overshoot.dot(hit.contact.normal).max(0.0) + hit.depth.min(0.9 * size);
        let is_free = !self.drives[id.index()].is_held
            && (self.is_moving(id) || self.scene[id].acceleration != Vec2::ZERO)
            && !self.drives[id.index()].driven().meets(Mask::POSITION);
        if distance <= 0.0 || hit.at != self.now || !is_free {
            return Ok(());
        }
        let (at, pos) = (self.now, self.scene[id].pos);
        let record = &mut self.drives[id.index()].rare().rebound.pushes;
        let before = record.filter(|pushes| pushes.at == at).unwrap_or(Pushes {
            at,
            from: pos,
            count: 0,
            last_hit: 0,
        });
        if before.last_hit == hit.serial || before.count > MAX_PUSHES {
            return Ok(());
        }
        *record = Some(Pushes { count: before.count + 1, last_hit: hit.serial, ..before });
        let clear = pos + wall.normal * (distance / self.scene.parent_to_world(id).scale());
        self.assign(
            id,
            Prop::Pos,
            if before.count == MAX_PUSHES { before.from } else { clear }.into(),
        )
    }
}
