//! Tweens of variables and their parts. A list may have one for each item.

use std::any::Any;
use std::rc::Rc;

use smallvec::SmallVec;

use super::part_index::PartIndex;
use super::tweens::{Ends, Span, Tweening, unreachable_goal};
use super::variables::Variable;
use super::{Scope, World};
use crate::Result;
use crate::program::{Blend, Host, Name, Slot, Step, StepKey, Stored};
use crate::run::calendar::FORESEEN;
use crate::value::{Color, Lerp, Moment, Paint, Vec2, prefetch};

/// From a variable to a part of it.
type Path = SmallVec<[StepKey; 2]>;

/// To find an item, or to apply a tween alone, costs about as much as this many in a pass over all.
const COST_OF_A_LONE_STEP: usize = 16;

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
    /// When items were last worked out one at a time, and how many reads and tweens that took.
    lone_steps_at: Moment,
    lone_steps: usize,
    /// Some tween has begun on a part that is not known by its position in a list.
    has_other_keys: bool,
    tweens: Vec<VariableTween>,
    /// One for each tween, and kept apart since a frame can often do without.
    aims: Vec<Aim>,
    /// Where each is in those two.
    by_path: PartIndex,
}

#[derive(Clone)]
struct VariableTween {
    span: Span,
    ends: Ends,
    /// If the variable is a list of numbers or of vectors, which of all its numbers this is.
    number: usize,
}

#[derive(Clone)]
struct Aim {
    tweening: u64,
    slot: Slot,
}

impl VariableTweens {
    fn add(&mut self, tween: VariableTween, aim: Aim) {
        let first_key = aim.slot.path.first().map(|step| step.key);
        self.has_other_keys |= !matches!(first_key, Some(StepKey::Position(_)));
        self.by_path.set(aim.slot.path.iter().map(|step| step.key), self.tweens.len());
        self.tweens.push(tween);
        self.aims.push(aim);
    }

    /// Ends those on this part, on its parts and on what it is a part of. Each keeps its present value.
    fn end_meeting(&mut self, path: &[StepKey], whole: &mut Option<Stored>, now: Moment) {
        let mut ended = SmallVec::<[usize; 2]>::new();
        self.by_path.take_meeting(path, &mut ended);
        ended.sort_unstable();
        for index in ended.into_iter().rev() {
            let (tween, aim) = (self.tweens.swap_remove(index), self.aims.swap_remove(index));
            if let Some(moved) = self.aims.get(index) {
                self.by_path.set(moved.slot.path.iter().map(|step| step.key), index);
            }
            whole.iter_mut().for_each(|whole| tween.apply(aim.slot.part_mut(whole), now));
        }
    }

    /// Brings an item of a list to the present, and all of them if many are being read. Returns whether
    /// all are there.
    fn sync_item(&mut self, list: &mut Stored, item: usize, now: Moment) -> bool {
        let is_same_time = std::mem::replace(&mut self.lone_steps_at, now) == now;
        self.lone_steps = if is_same_time { self.lone_steps + 1 } else { 1 };
        let is_worth_it = self.lone_steps * COST_OF_A_LONE_STEP < self.tweens.len();
        if self.synced == Some(now) || self.has_other_keys || !is_worth_it {
            self.sync(list, now);
            return true;
        }
        self.synced = None;
        self.by_path.for_each_within(StepKey::Position(item), |index| {
            self.lone_steps += 1;
            let alone = &self.tweens[index..=index];
            if Rc::get_mut(list).is_none_or(|list| apply_to_list(alone, list, now) == 0) {
                self.tweens[index].apply(self.aims[index].slot.part_mut(list), now);
            }
        });
        false
    }

    #[inline]
    fn sync(&mut self, whole: &mut Stored, now: Moment) {
        if self.synced.replace(now) != Some(now) {
            self.apply_all(whole, now);
        }
    }

    fn apply_all(&self, whole: &mut Stored, now: Moment) {
        let is_plain_list = whole.is::<Vec<f64>>() || whole.is::<Vec<Vec2>>();
        let mut index = 0;
        while let Some(tween) = self.tweens.get(index) {
            self.aims.get(index + 16).into_iter().for_each(|later| later.slot.prefetch());
            // This way also copies a value that is shared, and reports an item that is gone.
            tween.apply(self.aims[index].slot.part_mut(whole), now);
            index += 1;
            if is_plain_list && let Some(list) = Rc::get_mut(whole) {
                index += apply_to_list(&self.tweens[index..], list, now);
            }
        }
    }
}

/// Returns how many it did before one whose item is gone. It does none unless the list is of numbers or vectors.
fn apply_to_list(tweens: &[VariableTween], list: &mut dyn Any, now: Moment) -> usize {
    fn each(
        tweens: &[VariableTween],
        now: Moment,
        mut set: impl FnMut(usize, f64) -> Option<()>,
    ) -> usize {
        let apply = |(index, tween): (usize, &VariableTween)| {
            prefetch(tweens, index + 32);
            let Ends::Numbers(from, to) = &tween.ends else { return None };
            set(tween.number, from.lerp(to, tween.span.progress(now)))
        };
        tweens.iter().enumerate().map_while(apply).count()
    }
    if let Some(numbers) = list.downcast_mut::<Vec<f64>>() {
        return each(tweens, now, |at, value| numbers.get_mut(at).map(|number| *number = value));
    }
    let Some(vectors) = list.downcast_mut::<Vec<Vec2>>() else { return 0 };
    each(tweens, now, |at, value| {
        let Vec2 { x, y } = vectors.get_mut(at / 2)?;
        *[x, y][at % 2] = value;
        Some(())
    })
}

/// For [`VariableTween::number`]. An index can be of any type, so this goes by where the part lies.
fn number_in_list(whole: &dyn Any, part: &f64) -> Option<usize> {
    fn item_around<T>(list: &[T], part: &f64) -> usize {
        std::ptr::from_ref(part).addr().wrapping_sub(list.as_ptr().addr()) / size_of::<T>()
    }
    if let Some(numbers) = whole.downcast_ref::<Vec<f64>>() {
        return Some(item_around(numbers, part));
    }
    let vectors = whole.downcast_ref::<Vec<Vec2>>()?;
    let item = item_around(vectors, part);
    Some(2 * item + usize::from(std::ptr::eq(part, &vectors.get(item)?.y)))
}

impl VariableTween {
    fn apply(&self, part: &mut dyn Any, now: Moment) {
        let progress = self.span.progress(now);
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
        let whole = self.variables.value(scope, name)?;
        let part = slot.part(whole);
        let number = part.downcast_ref().and_then(|part| number_in_list(&**whole, part));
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
            let (span, number) = (tweening.span.clone(), number.unwrap_or(usize::MAX));
            let aim = Aim { tweening: tweening.id, slot };
            variable.tweens.get_or_insert_default().add(VariableTween { span, ends, number }, aim);
        }
        Ok(TweenedPart { variable: scope, path })
    }

    #[inline]
    pub(super) fn sync_variable(&mut self, scope: Scope) {
        let Some(variable) = self.variables.newest_mut(scope) else { return };
        if let (Some(driving), Some(value)) = (&mut variable.tweens, &mut variable.value) {
            driving.sync(value, self.now);
        }
    }

    /// For a variable that is a list. Returns whether its other items are in the present too.
    #[inline]
    pub(super) fn sync_item(&mut self, scope: Scope, item: usize) -> bool {
        match self.variables.newest_mut(scope) {
            Some(Variable { tweens: Some(driving), value: Some(list), .. }) => {
                driving.sync_item(list, item, self.now)
            }
            _ => true,
        }
    }

    pub(super) fn sync_variables(&mut self, mut scope: Scope) {
        while let Some(outer) = self.variables.newest(scope).map(|variable| variable.outer) {
            self.sync_variable(scope);
            scope = outer;
        }
    }

    fn index_of_tween(&self, part: &TweenedPart) -> Option<(&VariableTweens, usize)> {
        let driving = self.variables.newest(part.variable)?.tweens.as_deref()?;
        Some((driving, driving.by_path.get(&part.path)?))
    }

    pub(super) fn prefetch_variable_tweens<'a>(
        &self,
        parts: impl Iterator<Item = &'a TweenedPart>,
    ) {
        let found: SmallVec<[_; FORESEEN]> =
            parts.filter_map(|part| self.index_of_tween(part)).collect();
        for &(driving, index) in &found {
            prefetch(&driving.tweens, index);
            prefetch(&driving.aims, index);
        }
        found.iter().for_each(|&(driving, index)| driving.aims[index].slot.prefetch());
    }

    pub(super) fn stop_variable_tween(&mut self, part: &TweenedPart, tweening: u64) {
        self.note_change();
        if self
            .index_of_tween(part)
            .is_some_and(|(driving, index)| driving.aims[index].tweening == tweening)
        {
            self.end_tweens_meeting(part.variable, || part.path.clone());
        }
    }

    /// Ends the tweens that an assignment to a part of a variable takes over from.
    pub(super) fn end_variable_tweens(&mut self, scope: Scope, steps: &[Step]) {
        self.note_change();
        self.end_tweens_meeting(scope, || path_of(steps));
    }

    #[inline]
    fn end_tweens_meeting(&mut self, scope: Scope, path: impl FnOnce() -> Path) {
        let Some(variable) = self.variables.newest_mut(scope) else { return };
        let Some(driving) = &mut variable.tweens else { return };
        driving.end_meeting(&path(), &mut variable.value, self.now);
        variable.tweens.take_if(|driving| driving.tweens.is_empty());
    }
}
