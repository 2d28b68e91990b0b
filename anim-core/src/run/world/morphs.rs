//! `morph`: a tween of one shape's likeness to another.

use super::tweens::{Ends, Span, Tweening};
use super::{Mask, World};
use crate::program::Host;
use crate::scene::{Morph, NodeId, Prop, ShapeRef};
use crate::{Error, Result};

impl World {
    /// `None` if either shape is not on the canvas, once the second has been added again.
    pub fn start_morph(
        &mut self,
        from: &ShapeRef,
        into: &ShapeRef,
        span: Span,
    ) -> Result<Option<Tweening>> {
        let (a, b) = (self.scene.resolve(from)?, self.scene.resolve(into)?);
        let is_in = |inner, outer| self.scene.lineage(inner).any(|id| id == outer);
        if is_in(a, b) || is_in(b, a) || [a, b].contains(&NodeId::CAMERA) {
            return Err(Error::program("`morph` needs two separate shapes"));
        }
        if self.scene[a].on_canvas {
            self.restore(into)?;
        }
        if !(self.scene[a].on_canvas && self.scene[b].on_canvas) {
            return Ok(None);
        }
        for id in [a, b] {
            self.freshen_geometry(id)?;
            self.freshen(id, Mask::ALL)?;
        }
        self.scene[a].morph = Some(Box::new(Morph::new(&self.scene, a, b)));
        self.set_property(into, Prop::Visible, false.into())?;
        let mut tweening = self.new_tweening(span);
        self.tween_property(&mut tweening, from, Prop::MorphProgress, Ends::Numbers(0.0, 1.0));
        tweening.shapes.push(into.clone());
        Ok(Some(tweening))
    }

    /// A morph that is cut off leaves the first shape half changed.
    pub fn stop_morph(&mut self, tweening: &Tweening) -> Result<()> {
        let (from, into) = (&tweening.shapes[0], &tweening.shapes[1]);
        let is_driving = self.driven_by(tweening, from.id()) != Mask::NONE;
        self.stop_tween(tweening)?;
        self.set_property(into, Prop::Visible, true.into())?;
        if is_driving && tweening.span.is_over(self.now) {
            self.scene[from.id()].morph = None;
            self.remove(from)?;
        }
        Ok(())
    }
}
