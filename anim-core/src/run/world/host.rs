//! The world as expressions see it.

use rand::Rng;

use super::{Mask, World};
use crate::program::given::{CanvasInfo, Contact};
use crate::program::{Host, ListReading, Name, Step, Stored, Targets};
use crate::scene::{Kind, NodeId, Prop, ShapeRef, Value};
use crate::value::{Button, Vec2};
use crate::{Error, Result};

impl World {
    fn group_id(&self, group: &ShapeRef) -> Result<NodeId> {
        let id = self.scene.resolve(group)?;
        if !self.scene[id].is_group() {
            return Err(Error::program(format!(
                "only a group has members, but this is {}",
                self.scene[id].geometry.describe()
            )));
        }
        Ok(id)
    }
}

impl Host for World {
    fn variable(&mut self, name: Name) -> Result<Stored> {
        let scope = self.variables.find(self.site.scope, name)?;
        self.sync_variable(scope);
        self.variables.value(scope, name).cloned()
    }

    fn list(&mut self, name: Name, item: Option<usize>) -> Result<ListReading<Stored>> {
        let scope = self.variables.find(self.site.scope, name)?;
        let is_all_current = item.is_some_and(|item| self.sync_item(scope, item));
        Ok(ListReading { value: self.variables.value(scope, name)?.clone(), is_all_current })
    }

    fn lend_variable(&mut self, name: Name) -> Result<()> {
        self.refuse_in_bind("change a variable")?;
        let scope = self.variables.find(self.site.scope, name)?;
        self.variables.newest_mut(scope).into_iter().for_each(|variable| variable.value = None);
        Ok(())
    }

    fn return_variable(&mut self, name: Name, value: Stored) {
        self.note_change();
        if let Some(variable) = self
            .variables
            .find(self.site.scope, name)
            .ok()
            .and_then(|scope| self.variables.newest_mut(scope))
        {
            variable.value = Some(value);
        }
    }

    fn end_tweens(&mut self, name: Name, path: &[Step]) -> Result<()> {
        let scope = self.variables.find(self.site.scope, name)?;
        self.end_variable_tweens(scope, path);
        Ok(())
    }

    fn property(&mut self, shape: &ShapeRef, prop: Prop) -> Result<Value> {
        let id = self.scene.resolve(shape)?;
        self.freshen(id, Mask::needed_for(prop))?;
        match prop {
            Prop::Parent => {
                return Ok(self.scene[id].parent.map(|parent| self.scene.handle(parent)).into());
            }
            Prop::Left | Prop::Right | Prop::Top | Prop::Bottom => {
                self.scene
                    .family(id)
                    .into_iter()
                    .skip(1)
                    .try_for_each(|member| self.freshen(member, Mask::GEOMETRY))?;
            }
            _ => {}
        }
        self.scene.get(id, prop)
    }

    fn set_property(&mut self, shape: &ShapeRef, prop: Prop, value: Value) -> Result<()> {
        self.refuse_in_bind("change a shape")?;
        let id = self.scene.resolve(shape)?;
        self.assign(id, prop, value)?;
        if Mask::VELOCITY.has(prop) && self.site.hit.is_some() {
            self.note_own_bounce(id)
        } else {
            Ok(())
        }
    }

    fn declare(
        &mut self,
        kind: Kind,
        settings: &mut dyn Iterator<Item = (Prop, Value)>,
    ) -> Result<ShapeRef> {
        self.refuse_in_bind("add a shape")?;
        self.create(kind, settings)
    }

    fn members(&mut self, group: &ShapeRef) -> Result<Vec<ShapeRef>> {
        let members: Vec<NodeId> = self.scene.members(Some(self.group_id(group)?)).iter().collect();
        Ok(members.into_iter().map(|member| self.scene.handle(member)).collect())
    }

    fn member_count(&mut self, group: &ShapeRef) -> Result<usize> {
        Ok(self.scene.members(Some(self.group_id(group)?)).len())
    }

    fn contains(&mut self, shape: &ShapeRef, point: Vec2) -> Result<bool> {
        let id = self.scene.resolve(shape)?;
        self.freshen_geometry(id)?;
        Ok(self.scene[id].on_canvas && self.scene.contains(id, point))
    }

    fn point_at(&mut self, shape: &ShapeRef, t: f64) -> Result<Vec2> {
        let id = self.scene.resolve(shape)?;
        self.freshen(id, Mask::GEOMETRY)?;
        let node = &self.scene[id];
        if t.is_nan() || node.is_group() {
            return Err(Error::program(format!(
                "{} has no point at {t}",
                node.geometry.describe()
            )));
        }
        Ok(node.point_at(t).map_or(node.pos, |point| node.transform().point(point)))
    }

    fn touches(&mut self, a: &Targets, b: &Targets) -> Result<bool> {
        self.any_touch(a, b)
    }

    fn time(&self) -> f64 {
        self.seconds()
    }

    fn dt(&self) -> f64 {
        1.0 / f64::from(self.rate.fps())
    }

    fn canvas(&self) -> CanvasInfo {
        CanvasInfo { size: self.scene.size(), center: self.scene.size() / 2.0 }
    }

    fn camera(&mut self) -> ShapeRef {
        self.scene.handle(NodeId::CAMERA)
    }

    fn mouse(&mut self) -> Result<Vec2> {
        self.freshen(NodeId::CAMERA, Mask::PLACEMENT)?;
        Ok(self.scene.unview().point(self.input.pointer))
    }

    fn is_held(&self, button: Button) -> bool {
        self.input.held.contains(&button)
    }

    fn contact(&self) -> Result<Contact> {
        self.last_hit("`contact`").map(|hit| hit.contact)
    }

    fn chance(&mut self) -> Result<f64> {
        self.refuse_in_bind("use chance")?;
        // Made from the generator's own bits, which no update of `rand` may change.
        Ok((self.chance.next_u64() >> 11) as f64 / (1u64 << 53) as f64)
    }
}
