use super::Targets;
use crate::Result;
use crate::scene::ShapeRef;
use crate::value::Vec2;

/// What an expression can ask of shapes, besides their properties.
pub(crate) trait Queries {
    fn members(&mut self, group: &ShapeRef) -> Result<Vec<ShapeRef>>;
    fn member_count(&mut self, group: &ShapeRef) -> Result<usize>;
    fn contains(&mut self, shape: &ShapeRef, point: Vec2) -> Result<bool>;
    fn point_at(&mut self, shape: &ShapeRef, t: f64) -> Result<Vec2>;
    fn touches(&mut self, a: &Targets, b: &Targets) -> Result<bool>;
}
