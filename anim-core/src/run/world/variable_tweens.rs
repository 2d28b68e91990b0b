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
    /// Only numbers and paints are tweened, so no path leads into another.
    by_path: BTreeMap<Path, VariableTween>,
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
            let tween = VariableTween { id: tweening.id, slot, span: tweening.span, ends };
            variable.tweens.get_or_insert_default().by_path.insert(path.clone(), tween);
        }
        Ok(TweenedPart { variable: scope, path })
    }

    #[inline]
    pub(super) fn sync_variable(&mut self, scope: Scope) {
        let Some(variable) = self.variables.newest_mut(scope) else { return };
        if let (Some(driving), Some(value)) = (&mut variable.tweens, &mut variable.value)
            && driving.synced.replace(self.now) != Some(self.now)
        {
            driving.by_path.values().for_each(|tween| tween.apply(value, self.now));
        }
    }

    pub(super) fn sync_variables(&mut self, mut scope: Scope) {
        while let Some(outer) = self.variables.newest(scope).map(|variable| variable.outer) {
            self.sync_variable(scope);
            scope = outer;
        }
    }

    pub(super) fn stop_variable_tween(&mut self, part: &TweenedPart, id: u64) {
        self.end_variable_tween(part.variable, |tweens| {
            tweens.get(&part.path).is_some_and(|tween| tween.id == id).then(|| part.path.clone())
        });
    }

    /// Ends the tweens on a part of a variable, on its parts, and on what it is a part of.
    pub(super) fn end_variable_tweens(&mut self, scope: Scope, steps: &[Step]) {
        let meeting = |tweens: &BTreeMap<Path, VariableTween>| {
            let path = path_of(steps);
            let around = tweens.range::<Path, _>(..&path).next_back();
            let within = tweens.range::<Path, _>(&path..).next();
            let around = around.filter(|(outer, _)| path.starts_with(outer));
            let within = within.filter(|(inner, _)| inner.starts_with(&path));
            around.or(within).map(|(path, _)| path.clone())
        };
        while self.end_variable_tween(scope, meeting) {}
    }

    /// The part that `pick` names keeps its present value. Returns whether it named one.
    fn end_variable_tween(
        &mut self,
        scope: Scope,
        pick: impl FnOnce(&BTreeMap<Path, VariableTween>) -> Option<Path>,
    ) -> bool {
        self.note_change();
        let Some(variable) = self.variables.newest_mut(scope) else { return false };
        let Some(driving) = &mut variable.tweens else { return false };
        let Some(tween) = pick(&driving.by_path).and_then(|path| driving.by_path.remove(&path))
        else {
            return false;
        };
        variable.value.iter_mut().for_each(|value| tween.apply(value, self.now));
        variable.tweens.take_if(|driving| driving.by_path.is_empty());
        true
    }
}
