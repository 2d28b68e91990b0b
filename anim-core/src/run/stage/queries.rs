//! The answers to what expressions ask of shapes.

use super::evaluator::Evaluator;
use super::memo::Memo;
use crate::program::{Queries, Targets};
use crate::scene::{Aspects, Members, NodeId, Scene, SceneView, ShapeRef};
use crate::value::Vec2;
use crate::{Error, Result};

fn members_of<'a>(group: &ShapeRef, scene: &'a Scene) -> Result<&'a Members> {
    Ok(scene.members(Some(scene.resolve(group)?)))
}

impl<M: Memo> Queries for Evaluator<'_, M> {
    fn members(&mut self, group: &ShapeRef) -> Result<Vec<ShapeRef>> {
        let members: Vec<NodeId> = members_of(group, self.scene())?.iter().collect();
        Ok(members.into_iter().map(|member| self.memo.handle(member)).collect())
    }

    fn member_count(&mut self, group: &ShapeRef) -> Result<usize> {
        members_of(group, self.scene()).map(Members::len)
    }

    fn contains(&mut self, shape: &ShapeRef, point: Vec2) -> Result<bool> {
        let id = self.scene().resolve(shape)?;
        self.evaluate_geometry(id)?;
        Ok(self.node(id).on_canvas && self.memo.contains(id, point))
    }

    fn point_at(&mut self, shape: &ShapeRef, t: f64) -> Result<Vec2> {
        let node = self.evaluate(self.scene().resolve(shape)?, Aspects::GEOMETRY)?;
        if t.is_nan() || node.is_group() {
            return Err(Error::program(format!(
                "{} has no point at {t}",
                node.geometry.describe()
            )));
        }
        Ok(node.point_at(t).map_or(node.pos, |point| node.transform().point(point)))
    }

    fn touches(&mut self, a: &Targets, b: &Targets) -> Result<bool> {
        let (a, b) = (self.bodies(a)?, self.bodies(b)?);
        Ok(a.touches(&b, self.scene()))
    }
}
