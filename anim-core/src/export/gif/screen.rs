//! What a viewer of the GIF has on its screen, and the patch that brings it up to date.

use std::ops::Range;

use super::CLEAR;
use super::patch::Patch;
use super::reduce::Reducer;
use crate::value::Color;
use crate::{Frame, Region};

pub(super) struct Screen {
    whole: Region,
    opaque: bool,
    /// The true pixels of the patches so far. Empty before the first.
    painted: Vec<u32>,
    wanted: Vec<u32>,
    /// The box around the pixels where `painted` and `wanted` differ.
    stale: Option<Region>,
    /// Whether the viewer has just the colours in `painted`, and no approximations.
    exact: bool,
    reducer: Reducer,
}

impl Screen {
    pub fn new([width, height]: [u32; 2], opaque: bool) -> Self {
        let whole = Region::new(0..width as usize, 0..height as usize);
        let (painted, wanted) = (Vec::new(), vec![CLEAR; width as usize * height as usize]);
        Self {
            whole,
            opaque,
            painted,
            wanted,
            stale: None,
            exact: false,
            reducer: Reducer::default(),
        }
    }

    /// Takes the frame that a renderer drew next. Returns whether it needs a patch.
    pub fn set_target(&mut self, frame: &Frame) -> bool {
        let Some(changed) = frame.changed() else { return false };
        for (span, y) in self.spans(changed).zip(changed.y()..) {
            let row = &mut self.wanted[span.clone()];
            if self.opaque {
                row.copy_from_slice(&frame.pixels()[span]);
            } else {
                row.iter_mut()
                    .zip(changed.x()..)
                    .for_each(|(own, x)| *own = solid_or_clear(frame.pixel(x, y)));
            }
        }
        self.stale = if self.painted.is_empty() || self.opaque {
            Some(changed)
        } else {
            self.around(changed, |painted, wanted| painted != wanted)
        };
        self.stale.is_some()
    }

    /// The box around the pixels that are to become transparent.
    pub fn vanishing(&self) -> Option<Region> {
        let stale = self.stale.filter(|_| !self.opaque && !self.painted.is_empty())?;
        self.around(stale, |painted, wanted| wanted == CLEAR && painted != CLEAR)
    }

    /// The box around the pixels that could show through a transparent frame.
    pub fn left_behind(&self) -> Option<Region> {
        (!self.opaque).then(|| self.around(self.whole, |painted, _| painted != CLEAR))?
    }

    pub fn erase(&mut self, region: Region) {
        self.spans(region).for_each(|span| self.painted[span].fill(CLEAR));
        self.stale = Some(self.stale.map_or(region, |stale| stale.union(region)));
    }

    pub fn paint(&mut self) -> Patch {
        let region = if self.painted.is_empty() {
            self.painted = vec![CLEAR; self.wanted.len()];
            Some(self.whole)
        } else {
            self.stale.and_then(|stale| self.around(stale, |painted, wanted| painted != wanted))
        };
        self.stale = None;
        let Some(region) = region else { return Patch::nothing() };
        let mut changes = Vec::with_capacity(region.columns().len() * region.rows().len());
        for span in self.spans(region) {
            let (painted, wanted) = (&mut self.painted[span.clone()], &self.wanted[span]);
            let pairs = painted.iter().zip(wanted);
            changes.extend(pairs.map(|(old, &new)| if *old == new { CLEAR } else { new }));
            painted.copy_from_slice(wanted);
        }
        let in_part = self.exact.then(|| Patch::exact(region, &changes, true)).flatten();
        let exact = in_part.or_else(|| self.whole_and_exact());
        self.exact = exact.is_some();
        exact.unwrap_or_else(|| self.reducer.patch(region, &changes, &self.wanted))
    }

    /// Some viewers erase to transparent only after a patch that has that colour, so it is left out
    /// only to make room for a 256th.
    fn whole_and_exact(&self) -> Option<Patch> {
        let patch = |clear| Patch::exact(self.whole, &self.wanted, clear);
        if self.opaque {
            return patch(false);
        }
        patch(true).or_else(|| if self.wanted.contains(&CLEAR) { None } else { patch(false) })
    }

    /// Where each row of a region lies among the pixels.
    fn spans(&self, region: Region) -> impl Iterator<Item = Range<usize>> + use<> {
        let (width, Range { start, end }) = (self.whole.columns().len(), region.columns());
        region.rows().map(move |row| row * width + start..row * width + end)
    }

    /// The smallest region around the pixels whose painted and wanted values pass a test.
    fn around(&self, within: Region, test: impl Fn(u32, u32) -> bool) -> Option<Region> {
        let left = within.columns().start;
        let in_row = |(span, row): (Range<usize>, usize)| {
            let pairs = || self.painted[span.clone()].iter().zip(&self.wanted[span.clone()]);
            let passes = |(&painted, &wanted)| test(painted, wanted);
            let (first, last) = (pairs().position(passes)?, pairs().rposition(passes)?);
            Some(Region::new(left + first..left + last + 1, row..row + 1))
        };
        self.spans(within).zip(within.rows()).filter_map(in_row).reduce(Region::union)
    }
}

/// A GIF has no partial transparency.
fn solid_or_clear(Color { r, g, b, a }: Color) -> u32 {
    if a < 128 { CLEAR } else { u32::from_be_bytes([0, r, g, b]) }
}
