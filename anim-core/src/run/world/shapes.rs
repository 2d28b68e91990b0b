//! Putting shapes on the canvas, taking them off, and assigning to them.

use super::{Mask, World};
use crate::limits::MAX_SHAPES;
use crate::program::{Target, Targets};
use crate::scene::{Kind, NodeId, Prop, ShapeRef, Value};
use crate::{Error, Result};

impl World {
    pub(super) fn create(
        &mut self,
        kind: Kind,
        settings: &mut dyn Iterator<Item = (Prop, Value)>,
    ) -> Result<ShapeRef> {
        if self.scene.slots_in_use() > 2 * MAX_SHAPES {
            return Err(Error::limit(format!(
                "more than {MAX_SHAPES} removed shapes are still referred to"
            )));
        }
        let id = self.scene.create(kind);
        self.drives.lengthen_to(self.scene.slot_count());
        self.contacts.welcome(&self.scene, id);
        let mut given = Mask::NONE;
        for (prop, value) in settings {
            given = given | Mask::of(prop);
            self.scene.set(id, prop, value)?;
        }
        let ink = self.scene.ink().into();
        let node = &mut self.scene[id];
        match (kind, given.has(Prop::Fill), given.has(Prop::Stroke)) {
            (Kind::Image, ..) if !given.has(Prop::Source) => {
                return Err(Error::program("an image needs a `source`"));
            }
            (Kind::Image | Kind::Grid | Kind::Group, ..) => {}
            (Kind::Line | Kind::Path, false, false) => node.stroke = ink,
            (_, false, false) => node.fill = ink,
            _ => {}
        }
        self.scene.attach(id)?;
        self.after_arrival(id)?;
        Ok(self.scene.handle(id))
    }

    pub fn restore(&mut self, shape: &ShapeRef) -> Result<()> {
        let id = self.shape_id(shape)?;
        if !self.scene.is_listed(id) {
            self.scene.attach(id)?;
            self.after_arrival(id)?;
        }
        Ok(())
    }

    pub fn remove(&mut self, shape: &ShapeRef) -> Result<()> {
        let id = self.shape_id(shape)?;
        if self.scene.is_listed(id) {
            self.freshen_family(id)?;
            self.scene.detach(id);
            let count = self.after_departure(id)?;
            self.note_removal(id, count);
        }
        Ok(())
    }

    /// Refuses shapes that are not of this run.
    pub fn check_targets(&self, targets: &Targets) -> Result<()> {
        for target in &targets.0 {
            if let Target::Shape(shape) = target {
                self.scene.resolve(shape)?;
            }
        }
        Ok(())
    }

    fn shape_id(&self, shape: &ShapeRef) -> Result<NodeId> {
        match self.scene.resolve(shape)? {
            NodeId::CAMERA => Err(Error::program("the camera cannot be added or removed")),
            id => Ok(id),
        }
    }

    fn freshen_family(&mut self, id: NodeId) -> Result<()> {
        self.scene.family(id).into_iter().try_for_each(|member| self.freshen(member, Mask::ALL))
    }

    fn after_arrival(&mut self, id: NodeId) -> Result<()> {
        self.review_motion(id)?;
        self.contacts.disturb(&self.scene, id, true);
        Ok(())
    }

    /// Returns how many shapes left.
    fn after_departure(&mut self, id: NodeId) -> Result<usize> {
        self.review_motion(id)?;
        let family = self.scene.family(id);
        for &member in &family {
            self.contacts.withdraw(member);
            let drive = &mut self.drives[member.index()];
            self.tweens.remove(&mut drive.first_tween, std::mem::take(&mut drive.tweened));
            if let Some(rare) = &mut drive.rare {
                self.interrupted.extend(rare.users.drain());
            }
        }
        Ok(family.len())
    }

    pub fn assign(&mut self, id: NodeId, prop: Prop, value: Value) -> Result<()> {
        if prop == Prop::Parent {
            return self.reparent(id, value);
        }
        let mask = Mask::of(prop);
        self.sync(id)?;
        self.scene.set(id, prop, value)?;
        self.take_over(id, mask);
        self.drives[id.index()].has_bounced &= !mask.meets(Mask::VELOCITY);
        self.after_change(id, mask, true);
        if mask.meets(Mask::GEOMETRY) {
            self.review_rests(id, false)?;
        }
        Ok(())
    }

    fn reparent(&mut self, id: NodeId, parent: Value) -> Result<()> {
        self.freshen_family(id)?;
        self.contacts.crowds.note_change_of(&self.scene, id);
        self.scene.set(id, Prop::Parent, parent)?;
        if self.scene[id].on_canvas {
            self.after_arrival(id)
        } else {
            self.after_departure(id).map(drop)
        }
    }
}
