//! Two shapes that each `bounce` off one contact exchange momentum. If each took the other for a
//! paddle, they would part three times as fast as they met.

use super::hits::Hit;
use crate::Result;
use crate::run::world::World;
use crate::scene::NodeId;
use crate::value::Vec2;

/// How a shape took its latest hit.
#[derive(Clone, Copy)]
pub(super) struct Answer {
    hit: u64,
    bounce: Bounce,
}

#[derive(Clone, Copy)]
enum Bounce {
    Alone { before: Vec2, after: Vec2 },
    Mutual,
}

impl World {
    /// If the other end of the hit has just bounced off it, makes an exchange of that. Returns
    /// whether the two have had one.
    pub(super) fn bounce_mutually(&mut self, id: NodeId, hit: &Hit) -> Result<bool> {
        if matches!(self.answer_to(hit, id), Some(Bounce::Mutual)) {
            return Ok(true);
        }
        let Some(part) = hit.ends[1].id.shape().filter(|_| {
            hit.at == self.now && self.is_part_of(&hit.ends[0], id) && self.is_current(&hit.ends[1])
        }) else {
            return Ok(false);
        };
        let bounced =
            self.scene.lineage(part).find_map(|other| match self.answer_to(hit, other)? {
                Bounce::Alone { before, after } if other != id => Some((other, before, after)),
                _ => None,
            });
        let Some((other, before, after)) = bounced else { return Ok(false) };
        self.freshen_course(other)?;
        if self.scene[other].velocity != after {
            return Ok(false);
        }
        self.set_off(other, before)?;
        self.bounce_pair(id, other)?;
        for id in [id, other] {
            let rebound = &mut self.drives[id.index()].rare().rebound;
            rebound.answer = Some(Answer { hit: hit.serial, bounce: Bounce::Mutual });
            rebound.last = None;
        }
        Ok(true)
    }

    /// To be called when a shape that had this velocity has bounced off a hit by itself.
    pub(super) fn note_lone_bounce(&mut self, id: NodeId, hit: &Hit, before: Vec2) {
        let before = match self.answer_to(hit, id) {
            Some(Bounce::Alone { before, .. }) => before,
            _ => before,
        };
        let bounce = Bounce::Alone { before, after: self.scene[id].velocity };
        self.drives[id.index()].rare().rebound.answer = Some(Answer { hit: hit.serial, bounce });
    }

    fn answer_to(&self, hit: &Hit, id: NodeId) -> Option<Bounce> {
        let answer = self.drives[id.index()].rare.as_ref()?.rebound.answer?;
        (answer.hit == hit.serial).then_some(answer.bounce)
    }
}
