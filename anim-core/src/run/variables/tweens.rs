//! The tweens of one variable and its parts. A list may have one for each item.

use std::any::Any;
use std::rc::Rc;

use smallvec::SmallVec;

use super::part_index::PartIndex;
use crate::program::{Slot, Step, StepKey, Stored};
use crate::run::tween::{Ends, Span, Timing};
use crate::value::{Lerp, Moment};

/// From a variable to a part of it.
pub(in crate::run) type Path = SmallVec<[StepKey; 2]>;

/// To find an item, or to apply a tween alone, costs about as much as this many in a pass over all.
const COST_OF_A_LONE_STEP: usize = 16;

pub(in crate::run) fn path_of(steps: &[Step]) -> Path {
    steps.iter().map(|step| step.key).collect()
}

#[derive(Clone)]
struct PartTween {
    slot: Slot,
    ends: Ends,
    span: Rc<Span>,
}

impl PartTween {
    fn keys(&self) -> impl Iterator<Item = StepKey> {
        self.slot.path.iter().map(|step| step.key)
    }

    #[inline]
    fn apply(&self, whole: &mut Stored, at: Moment) {
        let (part, progress) = (self.slot.part_mut(whole), self.span.timing.progress(at));
        match &self.ends {
            Ends::Numbers(from, to) => store(part, from.lerp(to, progress)),
            Ends::Values(value_at) => value_at(progress).store_in(part),
        }
    }
}

/// A tween of a number that may be an item of a list.
#[derive(Clone)]
struct ItemTween {
    item: usize,
    ends: [f64; 2],
    timing: Timing,
}

impl ItemTween {
    fn of(tween: &PartTween) -> Option<Self> {
        let (Some(StepKey::Position(item)), &Ends::Numbers(from, to)) =
            (tween.keys().next(), &tween.ends)
        else {
            return None;
        };
        Some(Self { item, ends: [from, to], timing: tween.span.timing.clone() })
    }
}

/// The fast path for a list of numbers. Returns how many it did before another kind of part.
fn apply_to_numbers(tweens: &[Option<ItemTween>], whole: &mut Stored, at: Moment) -> usize {
    let Some(numbers) = Rc::get_mut(whole).and_then(|whole| whole.downcast_mut::<Vec<f64>>())
    else {
        return 0;
    };
    let apply = |tween: &Option<ItemTween>| {
        let ItemTween { item, ends: [from, to], timing } = tween.as_ref()?;
        numbers.get_mut(*item).map(|number| *number = from.lerp(to, timing.progress(at)))
    };
    tweens.iter().map_while(apply).count()
}

fn store<T: 'static>(place: &mut dyn Any, value: T) {
    if let Some(place) = place.downcast_mut() {
        *place = value;
    }
}

#[derive(Clone, Default)]
pub(super) struct VariableTweens {
    tweens: Vec<PartTween>,
    /// For each of those, all that the fast path reads.
    of_items: Vec<Option<ItemTween>>,
    /// Where each is in `tweens`.
    by_path: PartIndex,
    /// Some tween has begun on a part that is not known by its position in a list.
    has_other_keys: bool,
    /// The time that all the parts are for, if it is the same.
    evaluated_at: Option<Moment>,
    /// When items were last evaluated one at a time, and how many reads and tweens that took.
    lone_steps_at: Moment,
    lone_steps: usize,
}

impl VariableTweens {
    pub fn is_empty(&self) -> bool {
        self.tweens.is_empty()
    }

    /// No other may overlap it.
    pub fn add(&mut self, slot: Slot, ends: Ends, span: Rc<Span>) {
        let tween = PartTween { slot, ends, span };
        self.has_other_keys |= !matches!(tween.keys().next(), Some(StepKey::Position(_)));
        self.by_path.set(tween.keys(), self.tweens.len());
        self.of_items.push(ItemTween::of(&tween));
        self.tweens.push(tween);
    }

    pub fn is_driven_by(&self, path: &[StepKey], span: &Rc<Span>) -> bool {
        self.by_path.get(path).is_some_and(|index| Rc::ptr_eq(&self.tweens[index].span, span))
    }

    /// Does nothing if the part has been taken over.
    pub fn retime(&mut self, path: &[StepKey], old: &Rc<Span>, new: &Rc<Span>) {
        if let Some(index) = self.by_path.get(path).filter(|_| self.is_driven_by(path, old)) {
            self.tweens[index].span = new.clone();
            self.of_items[index] = ItemTween::of(&self.tweens[index]);
        }
    }

    /// Ends those on this part, on its parts and on what it is a part of. Each keeps its present value.
    pub fn end_overlapping(
        &mut self,
        path: &[StepKey],
        mut whole: Option<&mut Stored>,
        now: Moment,
    ) {
        let mut ended = SmallVec::<[usize; 2]>::new();
        self.by_path.take_overlapping(path, &mut ended);
        ended.sort_unstable();
        for index in ended.into_iter().rev() {
            let tween = self.tweens.swap_remove(index);
            self.of_items.swap_remove(index);
            if let Some(moved) = self.tweens.get(index) {
                self.by_path.set(moved.keys(), index);
            }
            whole.iter_mut().for_each(|whole| tween.apply(whole, now));
        }
    }

    #[inline]
    pub fn evaluate(&mut self, whole: &mut Stored, at: Moment) {
        if self.evaluated_at.replace(at) != Some(at) {
            let (first, rest) = self.tweens.split_at(self.tweens.len().min(1));
            // The first also copies a value that is shared.
            first.iter().for_each(|tween| tween.apply(whole, at));
            let done = apply_to_numbers(&self.of_items[first.len()..], whole, at);
            rest[done..].iter().for_each(|tween| tween.apply(whole, at));
        }
    }

    /// Evaluates one item of a list, so that a task for each item does not cost the square of their
    /// number. Once many are read at one time it evaluates them all, and returns true.
    pub fn evaluate_item(&mut self, list: &mut Stored, item: usize, at: Moment) -> bool {
        let is_same_time = std::mem::replace(&mut self.lone_steps_at, at) == at;
        self.lone_steps = if is_same_time { self.lone_steps + 1 } else { 1 };
        let is_worth_it = self.lone_steps * COST_OF_A_LONE_STEP < self.tweens.len();
        if self.evaluated_at == Some(at) || self.has_other_keys || !is_worth_it {
            self.evaluate(list, at);
            return true;
        }
        self.evaluated_at = None;
        self.by_path.for_each_within(StepKey::Position(item), |index| {
            self.lone_steps += 1;
            self.tweens[index].apply(list, at);
        });
        false
    }

    /// Panics unless the index names each tween, and no other.
    pub fn validate(&self) {
        let mut indexed = 0;
        self.by_path.for_each(&mut |_| indexed += 1);
        assert!(indexed == self.tweens.len() && indexed > 0);
        for (index, tween) in self.tweens.iter().enumerate() {
            let key = |item: &ItemTween| (item.item, item.ends.map(f64::to_bits), item.timing.end);
            assert_eq!(
                self.of_items[index].as_ref().map(key),
                ItemTween::of(tween).as_ref().map(key)
            );
            assert_eq!(self.by_path.get(&path_of(&tween.slot.path)), Some(index));
        }
    }
}
