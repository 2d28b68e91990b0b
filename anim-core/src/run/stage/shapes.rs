//! Putting shapes on the canvas, taking them off, and assigning to them.

use smallvec::SmallVec;

use super::{ChangeKind, Stage, artwork, charts, joints, layouts, lettering, placing, sounds};
use crate::limits::MAX_SHAPES;
use crate::run::warnings::Topic;
use crate::scene::{Aspects, Channel, Inked, Kind, NodeId, PerPaint, Prop, Scene, ShapeRef, Value};
use crate::{Error, Result};

impl Stage {
    pub fn create(
        &mut self,
        kind: Kind,
        settings: impl Iterator<Item = (Prop, Value)>,
    ) -> Result<ShapeRef> {
        let id = self.insert(|scene| scene.create(kind))?;
        if let Some(font) = self.scene.font_for(kind) {
            self.scene.set(id, Prop::Font, font.into())?;
        }
        let mut declared: SmallVec<[Prop; 8]> = SmallVec::new();
        let mut places = Vec::new();
        for (prop, value) in settings {
            declared.push(prop);
            if Channel::from(prop).is_stored_as_pos() {
                places.push((prop, value));
            } else {
                self.scene.set(id, prop, value)?;
            }
        }
        declared.iter().for_each(|&prop| self.note_setting(id, prop));
        let has_parent = declared.contains(&Prop::Parent);
        let is_painted = declared.iter().any(|prop| matches!(prop, Prop::Fill | Prop::Stroke));
        let ink = self.scene.ink().into();
        let node = &mut self.scene[id];
        node.geometry.check_declared()?;
        self.drivers.set_collides(id, node.collides());
        match kind.inked() {
            _ if is_painted => node.owns = PerPaint::BOTH,
            // Filled, it would hide what it is around.
            _ if declared.contains(&Prop::Around) => (node.stroke, node.owns.fill) = (ink, true),
            Inked::Fill => node.fill = ink,
            Inked::Stroke => node.stroke = ink,
            Inked::Neither => {}
        }
        charts::finish_declaration(self, id, &declared)?;
        self.adopt(id, !has_parent)?;
        self.scene.attach(id)?;
        self.arrive(id)?;
        artwork::unfold(self, id)?;
        joints::finish_declaration(self, id)?;
        if self.scene[id].has_letters() {
            lettering::finish_declaration(self, id, &declared)?;
        }
        layouts::finish_declaration(self, id, &declared)?;
        if !places.is_empty() && !self.drivers[id].bound().meets(Aspects::POSITION) {
            placing::check_places(declared.iter().map(|&prop| prop.into()))?;
            places
                .into_iter()
                .try_for_each(|(prop, value)| placing::declare(self, id, prop, value))?;
        }
        Ok(self.scene.handle(id))
    }

    /// For a shape that is not on the canvas yet.
    #[inline]
    pub(super) fn insert(&mut self, make: impl FnOnce(&mut Scene) -> NodeId) -> Result<NodeId> {
        if self.scene.nodes().len() > 2 * MAX_SHAPES {
            return Err(Error::limit(format!(
                "more than {MAX_SHAPES} removed shapes are still referred to"
            )));
        }
        let id = make(&mut self.scene);
        self.drivers.make_room_for(id);
        self.record(id, ChangeKind::Created);
        Ok(id)
    }

    pub fn note_own_property(&mut self, prop: Prop) {
        self.scene.note_own_property(prop);
    }

    /// They are assigned again before anything reads them.
    pub fn lend_cells(&mut self, grid: &ShapeRef) {
        if self.drivers[grid.id()].driven().is_empty() {
            self.scene[grid.id()].let_go_of_cells();
        }
    }

    pub fn handle(&mut self, id: NodeId) -> ShapeRef {
        self.scene.handle(id)
    }

    pub fn restore(&mut self, shape: &ShapeRef) -> Result<()> {
        let id = self.removable(shape)?;
        self.free_from_ended_chapter(id)?;
        if !self.scene.is_listed(id) {
            self.adopt(id, self.scene[id].parent.is_none())?;
            self.scene.attach(id)?;
            self.arrive(id)?;
            layouts::join(self, id)?;
        } else if self.scene[id].sound().is_some() {
            sounds::start(self, id);
        }
        Ok(())
    }

    pub fn remove(&mut self, shape: &ShapeRef) -> Result<()> {
        let id = self.removable(shape)?;
        if self.scene.is_listed(id) {
            layouts::leave(self, id)?;
            self.present().evaluate_family(id, Aspects::ALL)?;
            self.scene.detach(id);
            let count = self.depart(id)?;
            if self.reclaimer.is_due_after_removal(id, count) {
                self.reclaimer.collect(&mut self.scene, &mut self.drivers, &mut self.variables);
            }
        }
        Ok(())
    }

    /// One more of the shapes that have left the canvas since this was last asked.
    #[inline]
    pub fn take_departed(&mut self) -> Option<NodeId> {
        self.departed.pop()
    }

    pub fn assign(&mut self, id: NodeId, channel: impl Into<Channel>, value: Value) -> Result<()> {
        let channel = channel.into();
        if channel.prop == Prop::Parent {
            return self.reparent(id, value);
        }
        if channel.is_stored_as_pos() {
            let pos = placing::pos_for(&mut self.present(), id, channel.prop, value)?;
            return self.assign(id, channel.stored(), pos);
        }
        if channel.prop == Prop::Source {
            sounds::rewind(self, id)?;
        }
        self.prepare_write(id, channel.prop)?;
        let page = self.scene[id].artwork().and_then(|artwork| artwork.page().cloned());
        self.scene.set(id, channel, value)?;
        if let Some(page) =
            page.filter(|_| self.scene[id].artwork().is_some_and(|own| own.page().is_none()))
        {
            self.remove(&page)?;
            artwork::unfold(self, id)?;
        }
        self.note_setting(id, channel.prop);
        self.take_over(id, channel);
        if channel.prop == Prop::Velocity {
            self.drivers.forget_bounce(id);
        }
        self.commit(id, channel.changes(), ChangeKind::Placed);
        if channel.prop == Prop::Collides {
            self.announce_collides(id);
        }
        let location = self.site.location;
        lettering::warn_of_slips(&self.scene[id], channel.prop, &self.warnings, location);
        self.follow_write(id, channel.prop)
    }

    /// Before a command assigns or binds a property. What its rules have placed is to stay there.
    #[inline]
    pub(super) fn prepare_write(&mut self, id: NodeId, prop: Prop) -> Result<()> {
        if matches!(prop, Prop::Layout | Prop::Around) {
            self.present().evaluate_family(id, Aspects::GEOMETRY)?;
        }
        self.catch_up(id)
    }

    /// After it.
    #[inline]
    pub(super) fn follow_write(&mut self, id: NodeId, prop: Prop) -> Result<()> {
        if layouts::has_rules(prop) {
            layouts::follow(self, id, prop)?;
        }
        lettering::let_the_fill_show(self, id, prop)
    }

    /// Ends the tweens and binds on a channel, for a command that is to set it or drive it.
    #[inline]
    pub(super) fn take_over(&mut self, id: NodeId, channel: Channel) {
        self.note_camera_change(id, channel.prop);
        self.drivers.take_over(id, channel, &mut self.variables);
    }

    /// Logs each bound `collides` that has changed, as if it had been assigned.
    #[inline]
    pub fn follow_bound_collides(&mut self) -> Result<()> {
        if self.drivers.bound_to_collide().is_empty() {
            return Ok(());
        }
        self.drivers.forget_ended_binds_of_collides();
        for id in self.drivers.bound_to_collide().to_vec() {
            self.present().evaluate(id, Prop::Collides)?;
            self.announce_collides(id);
        }
        Ok(())
    }

    /// Contacts go by what is announced, since a bound value can change with no write.
    pub(super) fn announce_collides(&mut self, id: NodeId) {
        let collides = self.scene[id].collides();
        if self.drivers.set_collides(id, collides) {
            for member in self.scene.family(id) {
                if !collides {
                    self.record(member, ChangeKind::Departed);
                }
                self.record(member, ChangeKind::Placed);
            }
        }
    }

    /// For each command that sets a property, or starts to drive it.
    #[inline]
    pub(super) fn note_setting(&mut self, id: NodeId, prop: Prop) {
        if matches!(prop, Prop::Blur | Prop::Shadow) {
            self.blurs.note(&self.scene, id);
        }
        let geometry = &self.scene[id].geometry;
        if let Some(advice) = geometry.ignores(prop) {
            self.warnings.note(self.site.location, Topic::IgnoredProperty(prop.name()), || {
                format!("`{}` does nothing on {}; {advice}", prop.name(), geometry.describe())
            });
        }
    }

    /// Applies a shape's motion and tweens, as must be done before any of it is written.
    #[inline]
    pub(super) fn catch_up(&mut self, id: NodeId) -> Result<()> {
        self.present().evaluate(id, Aspects::NONE).map(drop)
    }

    /// Ends a write to these aspects of a shape, or to their drivers. `kind` is what that is logged as
    /// if it changes the shape's geometry.
    #[inline(always)]
    pub(super) fn commit(&mut self, id: NodeId, changed: Aspects, kind: ChangeKind) {
        if changed.meets(Aspects::SOUND) {
            sounds::note_write(self, id);
        }
        let drive = &self.drivers[id];
        if changed.meets(Aspects::FORCES | Aspects::AXES) || drive.guide().is_some() {
            self.follow_rare_write(id, changed);
        } else if changed.meets(Aspects::POSITION | Aspects::STEERING) && drive.is_moving() {
            self.launch(id);
        }
        let kind = if changed.meets(Aspects::GEOMETRY) {
            kind
        } else if !changed.meets(Aspects::STEERING | Aspects::FORCES) {
            ChangeKind::Restyled
        } else if changed.without(Aspects::VELOCITY).is_empty() && self.is_gliding(id) {
            ChangeKind::Deflected
        } else {
            ChangeKind::Redirected
        };
        self.record(id, kind);
    }

    pub(super) fn removable(&self, shape: &ShapeRef) -> Result<NodeId> {
        match self.scene.resolve(shape)? {
            NodeId::CAMERA => Err(Error::program("the camera cannot be added or removed")),
            id => Ok(id),
        }
    }

    fn reparent(&mut self, id: NodeId, parent: Value) -> Result<()> {
        layouts::leave(self, id)?;
        self.present().evaluate_family(id, Aspects::ALL)?;
        if let Value::Parent(Some(group)) = &parent {
            layouts::note_departure(self, id, self.scene.resolve(group)?)?;
        }
        self.record(id, ChangeKind::Shifted);
        self.scene.set(id, Prop::Parent, parent)?;
        layouts::join(self, id)?;
        if self.scene[id].on_canvas { self.arrive(id) } else { self.depart(id).map(drop) }
    }

    pub(super) fn arrive(&mut self, id: NodeId) -> Result<()> {
        // Contacts may have taken its parent for a lone shape until now.
        if let Some(parent) = self.scene[id].parent.filter(|&parent| !self.scene[parent].is_group())
            && self.scene.members(Some(parent)).len() == 1
        {
            self.record(parent, ChangeKind::Redirected);
        }
        if !self.sounds.is_unused() || self.scene[id].sound().is_some() {
            sounds::arrive(self, id);
        }
        self.review_motion(id, ChangeKind::Jumped)
    }

    /// Returns how many shapes left.
    fn depart(&mut self, id: NodeId) -> Result<usize> {
        self.review_motion(id, ChangeKind::Redirected)?;
        let family = self.scene.family(id);
        for &member in &family {
            self.drivers.end_all_tweens(member);
            self.record(member, ChangeKind::Departed);
        }
        if !self.sounds.is_unused() {
            sounds::depart(self, &family);
        }
        self.departed.extend(&family);
        Ok(family.len())
    }
}
