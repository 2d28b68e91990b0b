//! Two shapes that each `bounce` off one contact exchange momentum. If each took the other for a
//! paddle, they would part three times as fast as they met.

use super::hits::Hit;
use crate::Result;
use crate::run::world::World;
use crate::scene::NodeId;
use crate::value::Vec2;

/// How a shape took its latest hit.
#[derive(Clone, Copy)]
pub(super) enum Answer {
    Alone { hit: u64, before: Vec2, after: Vec2 },
    Mutual { hit: u64 },
}

impl World {
    /// If the other end of the hit has just bounced off it, makes an exchange of that. Returns
    /// whether the two have had one.
    pub(super) fn bounce_mutually(&mut self, id: NodeId, hit: &Hit) -> Result<bool> {
        if matches!(self.answer_of(id), Some(Answer::Mutual { hit: serial }) if serial == hit.serial)
        {
            return Ok(true);
        }
        let Some(part) = hit.ends[1].id.shape().filter(|_| {
            hit.at == self.now && self.is_part_of(&hit.ends[0], id) && self.is_current(&hit.ends[1])
        }) else {
            return Ok(false);
        };
        let bounced = self.scene.lineage(part).find_map(|other| match self.answer_of(other)? {
            Answer::Alone { hit: serial, before, after } if serial == hit.serial && other != id => {
                (self.scene[other].velocity == after).then_some((other, before))
            }
            _ => None,
        });
        let Some((other, before)) = bounced else { return Ok(false) };
        self.set_off(other, before)?;
        self.bounce_pair(id, other)?;
        for id in [id, other] {
            let rebound = &mut self.drives[id.index()].rare().rebound;
            (rebound.answer, rebound.last) = (Some(Answer::Mutual { hit: hit.serial }), None);
        }
        Ok(true)
    }

    /// To be called when a shape that had this velocity has bounced off a hit by itself.
    pub(super) fn note_lone_bounce(&mut self, id: NodeId, hit: &Hit, before: Vec2) {
        let before = match self.answer_of(id) {
            Some(Answer::Alone { hit: serial, before, .. }) if serial == hit.serial => before,
            _ => before,
        };
        let answer = Answer::Alone { hit: hit.serial, before, after: self.scene[id].velocity };
        self.drives[id.index()].rare().rebound.answer = Some(answer);
    }

    fn answer_of(&self, id: NodeId) -> Option<Answer> {
        self.drives[id.index()].rare.as_ref()?.rebound.answer
    }
}
