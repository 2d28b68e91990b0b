//! The tweens of all shapes' properties, side by side so that a frame reads them in one pass.

use std::num::NonZero;
use std::rc::Rc;

use super::tweens::{Ends, Span};
use super::{Drive, Mask};
use crate::scene::{Node, NodeId, Prop};
use crate::value::{Ease, Lerp, Moment, prefetch, prefetch_first_line};
use crate::{Location, Result};

const EASES_KEPT: usize = 8;

/// One more than a place in the table.
#[derive(Clone, Copy)]
pub(crate) struct TweenIndex(NonZero<u32>);

impl TweenIndex {
    fn at(place: usize) -> Self {
        Self(NonZero::<u32>::MIN.saturating_add(place as u32))
    }

    #[inline]
    fn place(self) -> usize {
        self.0.get() as usize - 1
    }
}

#[derive(Clone)]
#[repr(align(64))]
pub(crate) struct PropertyTween {
    pub shape: NodeId,
    pub prop: Prop,
    pub span: Span,
    pub(super) ends: Ends,
}

const _: () = assert!(size_of::<Option<PropertyTween>>() == 64);

impl PropertyTween {
    #[inline]
    fn apply(&self, node: &mut Node, now: Moment) -> Result<()> {
        let progress = self.span.progress(now);
        match &self.ends {
            Ends::Numbers(from, to) => node.set_number(self.prop, from.lerp(to, progress))?,
            Ends::Paints(paints) if self.prop == Prop::Fill => {
                node.fill = paints[0].lerp(&paints[1], progress)
            }
            Ends::Paints(paints) => node.stroke = paints[0].lerp(&paints[1], progress),
        }
        Ok(())
    }
}

/// The command that began a tween.
#[derive(Clone, Copy)]
pub(super) struct Origin {
    pub tweening: u64,
    pub location: Location,
}

/// What a frame does not need of a tween.
#[derive(Clone, Copy)]
struct Link {
    origin: Origin,
    /// Another of the same shape.
    next: Option<TweenIndex>,
}

/// A tween that follows another takes its place, which keeps the table in the order of the shapes.
#[derive(Clone, Default)]
pub(crate) struct TweenTable {
    tweens: Vec<Option<PropertyTween>>,
    links: Vec<Link>,
    free: Vec<TweenIndex>,
    /// The latest few, newest last.
    eases: Vec<Rc<Ease>>,
}

impl TweenTable {
    pub(super) fn share(&mut self, ease: Ease) -> Rc<Ease> {
        if let Some(known) = self.eases.iter().find(|known| ***known == ease) {
            return known.clone();
        }
        if self.eases.len() == EASES_KEPT {
            self.eases.remove(0);
        }
        let shared = Rc::new(ease);
        self.eases.push(shared.clone());
        shared
    }

    /// `first` is the shape's [`Drive::first_tween`], here and below.
    pub(super) fn add(
        &mut self,
        first: &mut Option<TweenIndex>,
        tween: PropertyTween,
        origin: Origin,
    ) {
        let index = self.free.pop().unwrap_or(TweenIndex::at(self.tweens.len()));
        let link = Link { origin, next: first.replace(index) };
        if index.place() == self.tweens.len() {
            self.tweens.push(Some(tween));
            self.links.push(link);
        } else {
            (self.tweens[index.place()], self.links[index.place()]) = (Some(tween), link);
        }
    }

    pub(super) fn remove(&mut self, first: &mut Option<TweenIndex>, props: Mask) {
        let (mut before, mut current) = (None::<TweenIndex>, *first);
        while let Some(index) = current {
            current = self.links[index.place()].next;
            if self.tweens[index.place()].take_if(|tween| props.has(tween.prop)).is_none() {
                before = Some(index);
                continue;
            }
            self.free.push(index);
            *before.map_or(&mut *first, |before| &mut self.links[before.place()].next) = current;
        }
    }

    #[inline]
    fn entries(
        &self,
        first: Option<TweenIndex>,
    ) -> impl Iterator<Item = (&PropertyTween, &Origin)> {
        std::iter::successors(first, |index| self.links[index.place()].next).filter_map(|index| {
            Some((self.tweens[index.place()].as_ref()?, &self.links[index.place()].origin))
        })
    }

    /// The two halves of a vector are next to each other.
    pub(super) fn prefetch(&self, first: Option<TweenIndex>) {
        for place in
            first.iter().flat_map(|first| first.place().saturating_sub(1)..first.place() + 2)
        {
            prefetch(&self.tweens, place);
            prefetch(&self.links, place);
        }
    }

    pub fn of(&self, first: Option<TweenIndex>) -> impl Iterator<Item = &PropertyTween> {
        self.entries(first).map(|(tween, _)| tween)
    }

    pub(super) fn begun_by(&self, tweening: u64, first: Option<TweenIndex>) -> Mask {
        let own = self.entries(first).filter(|(_, origin)| origin.tweening == tweening);
        own.fold(Mask::NONE, |mask, (tween, _)| mask | Mask::of(tween.prop))
    }

    pub(super) fn apply_from(
        &self,
        first: Option<TweenIndex>,
        node: &mut Node,
        now: Moment,
    ) -> Result<()> {
        self.entries(first).try_for_each(|(tween, origin)| {
            tween.apply(node, now).map_err(|error| error.at(origin.location))
        })
    }

    pub(super) fn apply_all(&self, nodes: &mut [Node], now: Moment) -> Result<()> {
        for (place, tween) in self.tweens.iter().enumerate() {
            prefetch(&self.tweens, place + 64);
            if let Some(Some(later)) = self.tweens.get(place + 32) {
                prefetch_first_line(nodes, later.shape.index());
            }
            if let Some(tween) = tween {
                let blame = |error: crate::Error| error.at(self.links[place].origin.location);
                tween.apply(&mut nodes[tween.shape.index()], now).map_err(blame)?;
            }
        }
        Ok(())
    }

    /// Keeps a frame's pass in proportion to the tweens that are left.
    pub(super) fn close_up(&mut self, drives: &mut [Drive]) {
        if 2 * self.free.len() <= self.tweens.len() {
            return;
        }
        let (tweens, links) = (std::mem::take(&mut self.tweens), std::mem::take(&mut self.links));
        self.free = Vec::new();
        tweens.iter().flatten().for_each(|tween| drives[tween.shape.index()].first_tween = None);
        for (tween, link) in tweens.into_iter().zip(links) {
            if let Some(tween) = tween {
                self.add(&mut drives[tween.shape.index()].first_tween, tween, link.origin);
            }
        }
    }
}
