//! Tweens of variables and their parts. A list may have one for each item.

use std::any::Any;
use std::collections::BTreeMap;

use smallvec::SmallVec;

use super::tweens::{Ends, Span, Tweening, unreachable_goal};
use super::{Scope, World};
use crate::Result;
use crate::program::{Blend, Host, Name, Slot, Step, StepKey, Stored};
use crate::value::{Color, Lerp, Moment, Paint};

/// From a variable to a part of it. The parts of a part sort right after it.
type Path = SmallVec<[StepKey; 2]>;

fn path_of(steps: &[Step]) -> Path {
    steps.iter().map(|step| step.key).collect()
}

#[derive(Clone)]
pub(super) struct TweenedPart {
    variable: Scope,
    path: Path,
}

#[derive(Clone, Default)]
pub(crate) struct VariableTweens {
    /// The time that all the parts are for, if it is the same.
    synced: Option<Moment>,
    tweens: Vec<VariableTween>,
    /// Where each is in `tweens`. Only numbers and paints are tweened, so no path leads into another.
    by_path: BTreeMap<Path, usize>,
}

impl VariableTweens {
    fn add(&mut self, tween: VariableTween) {
        self.by_path.insert(path_of(&tween.slot.path), self.tweens.len());
        self.tweens.push(tween);
    }

    fn remove(&mut self, index: usize) -> VariableTween {
        let tween = self.tweens.swap_remove(index);
        self.by_path.remove(&path_of(&tween.slot.path));
        if let Some(moved) = self.tweens.get(index) {
            self.by_path.insert(path_of(&moved.slot.path), index);
        }
        tween
    }

    /// One that is on this part, on a part of it, or on what it is a part of.
    fn meeting(&self, path: &Path) -> Option<usize> {
        let around = self.by_path.range::<Path, _>(..path).next_back();
        let within = self.by_path.range::<Path, _>(path..).next();
        let around = around.filter(|(outer, _)| path.starts_with(outer));
        around.or(within.filter(|(inner, _)| inner.starts_with(path))).map(|(_, &index)| index)
    }
}

#[derive(Clone)]
struct VariableTween {
    id: u64,
    slot: Slot,
    span: Span,
    ends: Ends,
}

impl VariableTween {
    fn apply(&self, whole: &mut Stored, now: Moment) {
        let (part, progress) = (self.slot.part_mut(whole), self.span.progress(now));
        match &self.ends {
            Ends::Numbers(from, to) => store(part, from.lerp(to, progress)),
            Ends::Paints(paints) if part.is::<Color>() => {
                store(part, paints[0].lerp(&paints[1], progress).color())
            }
            Ends::Paints(paints) => store(part, paints[0].lerp(&paints[1], progress)),
        }
    }
}

fn store<T: 'static>(place: &mut dyn Any, value: T) {
    if let Some(place) = place.downcast_mut() {
        *place = value;
    }
}

impl World {
    pub(super) fn tween_variable(
        &mut self,
        name: Name,
        slot: Slot,
        to: Blend,
        tweening: &Tweening,
    ) -> Result<TweenedPart> {
        self.end_tweens(name, &slot.path)?;
        let scope = self.variables.find(self.site.scope, name)?;
        let part = slot.part(self.variables.value(scope, name)?);
        let paint = || {
            part.downcast_ref::<Paint>()
                .cloned()
                .or(part.downcast_ref::<Color>().map(|&color| color.into()))
        };
        let ends = match (part.downcast_ref::<f64>(), paint(), to) {
            (Some(&from), _, Blend::Number(to)) if to.is_finite() => Ends::Numbers(from, to),
            (_, Some(from), Blend::Paint(to)) => Ends::Paints(Box::new([from, to])),
            (.., to) => return Err(unreachable_goal(&slot, &to)),
        };
        let path = path_of(&slot.path);
        if let Some(variable) = self.variables.newest_mut(scope) {
            let tween = VariableTween { id: tweening.id, slot, span: tweening.span.clone(), ends };
            variable.tweens.get_or_insert_default().add(tween);
        }
        Ok(TweenedPart { variable: scope, path })
    }

    #[inline]
    pub(super) fn sync_variable(&mut self, scope: Scope) {
        let Some(variable) = self.variables.newest_mut(scope) else { return };
        if let (Some(driving), Some(value)) = (&mut variable.tweens, &mut variable.value)
            && driving.synced.replace(self.now) != Some(self.now)
        {
            for (index, tween) in driving.tweens.iter().enumerate() {
                driving.tweens.get(index + 16).into_iter().for_each(|later| later.slot.prefetch());
                tween.apply(value, self.now);
            }
        }
    }

    pub(super) fn sync_variables(&mut self, mut scope: Scope) {
        while let Some(outer) = self.variables.newest(scope).map(|variable| variable.outer) {
            self.sync_variable(scope);
            scope = outer;
        }
    }

    pub(super) fn stop_variable_tween(&mut self, part: &TweenedPart, id: u64) {
        self.end_variable_tween(part.variable, |driving| {
            driving.by_path.get(&part.path).copied().filter(|&index| driving.tweens[index].id == id)
        });
    }

    /// Ends the tweens that an assignment to a part of a variable takes over from.
    pub(super) fn end_variable_tweens(&mut self, scope: Scope, steps: &[Step]) {
        while self.end_variable_tween(scope, |driving| driving.meeting(&path_of(steps))) {}
    }

    /// The part whose tween `pick` gives keeps its present value. Returns whether it gave one.
    fn end_variable_tween(
        &mut self,
        scope: Scope,
        pick: impl FnOnce(&VariableTweens) -> Option<usize>,
    ) -> bool {
        self.note_change();
        let Some(variable) = self.variables.newest_mut(scope) else { return false };
        let Some(driving) = &mut variable.tweens else { return false };
        let Some(tween) = pick(driving).map(|index| driving.remove(index)) else { return false };
        variable.value.iter_mut().for_each(|value| tween.apply(value, self.now));
        variable.tweens.take_if(|driving| driving.tweens.is_empty());
        true
    }
}
