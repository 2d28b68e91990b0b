//! `tween`. A vector is tweened as two numbers, so that either can be taken over alone.

use std::rc::Rc;

use smallvec::SmallVec;

use super::tween_table::{Origin, PropertyTween};
use super::variable_tweens::TweenedPart;
use super::{Mask, World};
use crate::program::{Blend, Goal, Host, Root, Slot, Step, StepKey};
use crate::scene::{NodeId, Prop, ShapeRef, Value};
use crate::value::{Ease, Moment, Paint, Tick, Vec2, prefetch, prefetch_at};
use crate::{Error, Result};

#[derive(Clone)]
pub(crate) struct Span {
    pub start: Moment,
    pub end: Tick,
    /// Shared, so that a tween fits a cache line.
    pub ease: Rc<Ease>,
}

impl Span {
    #[inline]
    pub(super) fn progress(&self, now: Moment) -> f64 {
        if self.is_over(now) {
            1.0
        } else {
            self.ease
                .apply(now.ticks_since(self.start) / Moment::from(self.end).ticks_since(self.start))
        }
    }

    #[inline]
    pub fn is_over(&self, now: Moment) -> bool {
        now.round() >= self.end
    }
}

#[derive(Clone)]
pub(super) enum Ends {
    Numbers(f64, f64),
    Paints(Box<[Paint; 2]>),
}

/// One `tween` or `morph` command that is under way.
#[derive(Clone)]
pub(crate) struct Tweening {
    pub id: u64,
    pub span: Span,
    pub shapes: SmallVec<[ShapeRef; 2]>,
    variables: Vec<TweenedPart>,
}

impl World {
    pub fn span(&mut self, end: Tick, ease: Ease) -> Span {
        Span { start: self.now, end, ease: self.tweens.share(ease) }
    }

    /// `None` if one of its shapes is not on the canvas.
    pub fn start_tween(
        &mut self,
        goals: impl IntoIterator<Item = Goal> + Clone,
        span: Span,
    ) -> Result<Option<Tweening>> {
        for goal in goals.clone() {
            if let Root::Property(shape, _) = &goal.slot.root
                && !self.scene[self.scene.resolve(shape)?].on_canvas
            {
                return Ok(None);
            }
        }
        let mut tweening = self.new_tweening(span);
        for Goal { slot, to } in goals {
            match to {
                Blend::Vector(to) => {
                    let x = Step::new(StepKey::Field("x"), |v: &Vec2| &v.x, |v| &mut v.x);
                    let y = Step::new(StepKey::Field("y"), |v: &Vec2| &v.y, |v| &mut v.y);
                    self.tween_slot(&mut tweening, slot.clone().then(x), Blend::Number(to.x))?;
                    self.tween_slot(&mut tweening, slot.then(y), Blend::Number(to.y))?;
                }
                to => self.tween_slot(&mut tweening, slot, to)?,
            }
        }
        Ok(Some(tweening))
    }

    pub(super) fn new_tweening(&mut self, span: Span) -> Tweening {
        self.next_tween += 1;
        Tweening { id: self.next_tween, span, shapes: SmallVec::new(), variables: Vec::new() }
    }

    fn tween_slot(&mut self, tweening: &mut Tweening, slot: Slot, to: Blend) -> Result<()> {
        match &slot.root {
            Root::Property(shape, prop) if slot.path.is_empty() => {
                let from = self.property(shape, *prop)?;
                // Writing the value back refuses a property that can only be read.
                self.scene.set(shape.id(), *prop, from.clone())?;
                let ends = match (from, to) {
                    (Value::Number(from), Blend::Number(to)) if to.is_finite() => {
                        Ends::Numbers(from, to)
                    }
                    (Value::Paint(from), Blend::Paint(to)) => Ends::Paints(Box::new([from, to])),
                    (_, to) => return Err(unreachable_goal(&slot, &to)),
                };
                self.tween_property(tweening, shape, *prop, ends);
                Ok(())
            }
            Root::Property(_, prop) => Err(Error::program(format!(
                "a part of `{0}` cannot be tweened; tween a variable, and bind `{0}` to it",
                prop.name()
            ))),
            Root::Variable(name, _) => {
                let part = self.tween_variable(*name, slot, to, tweening)?;
                tweening.variables.push(part);
                Ok(())
            }
            Root::Foreign(..) => Err(slot.unchangeable()),
        }
    }

    pub(super) fn tween_property(
        &mut self,
        tweening: &mut Tweening,
        shape: &ShapeRef,
        prop: Prop,
        ends: Ends,
    ) {
        let (id, mask) = (shape.id(), Mask::of(prop));
        self.take_over(id, mask);
        let drive = &mut self.drives[id.index()];
        let tween = PropertyTween { shape: id, prop, span: tweening.span.clone(), ends };
        let origin = Origin { tweening: tweening.id, location: self.site.location };
        self.tweens.add(&mut drive.first_tween, tween, origin);
        drive.tweened = drive.tweened | mask;
        self.after_change(id, mask, tweening.span.is_over(self.now));
        if !tweening.shapes.contains(shape) {
            tweening.shapes.push(shape.clone());
        }
    }

    /// Brings into the cache what ending these will read, one link of each chain at a time.
    pub fn prefetch_tweenings<'a, I: Iterator<Item = &'a Tweening>>(
        &self,
        tweenings: impl Fn() -> I,
    ) {
        let shapes = || tweenings().filter_map(|tweening| tweening.shapes.first());
        tweenings().for_each(|tweening| prefetch(&tweening.variables, 0));
        for id in shapes().map(ShapeRef::id) {
            self.scene.prefetch(id);
            prefetch(&self.drives, id.index());
        }
        for drive in shapes().map(|shape| &self.drives[shape.id().index()]) {
            self.tweens.prefetch(drive.first_tween);
            drive.rare.iter().for_each(|rare| prefetch_at(&rare.users));
        }
        let parts = tweenings().filter_map(|tweening| tweening.variables.first());
        self.prefetch_variable_tweens(parts);
    }

    /// The properties of a shape that have not been taken over from it.
    pub(super) fn driven_by(&self, tweening: &Tweening, id: NodeId) -> Mask {
        self.tweens.begun_by(tweening.id, self.drives[id.index()].first_tween)
    }

    /// Ends a tween where it is now, which is its goal if its time is over.
    pub fn stop_tween(&mut self, tweening: &Tweening) -> Result<()> {
        let is_over = tweening.span.is_over(self.now);
        for id in tweening.shapes.iter().map(ShapeRef::id) {
            let mask = self.driven_by(tweening, id);
            if is_over && mask != Mask::NONE {
                self.unpin(id);
                self.drives[id.index()].synced = None;
            }
            self.sync(id)?;
            self.take_over(id, mask);
            self.after_change(id, mask, false);
        }
        tweening.variables.iter().for_each(|part| self.stop_variable_tween(part, tweening.id));
        Ok(())
    }
}

pub(super) fn unreachable_goal(slot: &Slot, to: &Blend) -> Error {
    match to {
        Blend::Number(number) if !number.is_finite() => {
            Error::program(format!("`{}` cannot be tweened to {number}", slot.name()))
        }
        _ => Error::program(format!("`{}` cannot be tweened", slot.name())),
    }
}
