//! Finds the boxes near a box without looking at the rest.
//!
//! Each box is filed once, under the cell of its top left corner, in the finest of several grids
//! whose cells are no smaller than it. Where the boxes are far apart, the cells grow.

use fearless_simd::{Simd, dispatch};

use super::bucket::Entry;
use super::tier::{Corner, LEAST_BUCKETS, LEAST_CELL_BITS, Place, Tier};
use crate::value::{Bounds, Vec2, bits};

const FINEST_CELL: f64 = 4.0;
const CELL_GROWTH: f64 = 4.0;
/// The last has one cell, for boxes of any size.
const TIERS: usize = 16;
const MOST_CELL_BITS: u32 = LEAST_CELL_BITS + 3;
/// How many boxes tell how crowded a tier is.
const SAMPLES: usize = 64;

/// A set of boxes with small whole-number ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    filed: Vec<Option<Filed>>,
    tiers: Vec<Tier>,
    /// A bit for each tier that is not empty.
    filled: u64,
    inserts_before_fitting: usize,
}

#[derive(Clone, Copy, Debug)]
struct Filed {
    tier: u8,
    corner: Corner,
    place: Place,
}

/// A box that is on its way to another place.
#[must_use]
pub(crate) struct Vacated {
    id: u32,
    tier: Option<usize>,
}

impl BroadPhase {
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.filled == 0
    }

    /// By id, what moving a box reads first.
    #[inline]
    pub fn filings(&self) -> &[impl Sized] {
        &self.filed
    }

    /// Adds a box, or moves the one with this id.
    pub fn insert(&mut self, id: u32, bounds: Bounds) {
        let vacated = self.take_out(id);
        self.put_in(vacated, bounds);
    }

    pub fn remove(&mut self, id: u32) {
        self.take_out(id).tier.into_iter().for_each(|index| self.fit_table(index));
    }

    /// The first half of [`insert`](Self::insert).
    #[inline(always)]
    pub fn take_out(&mut self, id: u32) -> Vacated {
        let Some(Filed { tier, corner, place }) =
            self.filed.get_mut(id as usize).and_then(Option::take)
        else {
            return Vacated { id, tier: None };
        };
        if let Some(moved) = self.tiers[usize::from(tier)].remove(corner, place)
            && let Some(moved) = &mut self.filed[moved as usize]
        {
            moved.place = place;
        }
        Vacated { id, tier: Some(tier.into()) }
    }

    #[inline(always)]
    pub fn put_in(&mut self, Vacated { id, tier: old }: Vacated, bounds: Bounds) {
        if self.filed.len() <= id as usize {
            self.filed.resize(id as usize + 1, None);
        }
        let index = self.tier_for(bounds.size());
        let tier = &mut self.tiers[index];
        let sides = tier.sides_of(bounds);
        let corner = Corner::of(sides);
        tier.largest = tier.largest.max(sides.longest());
        let place = tier.add(corner, Entry::new(sides, id));
        self.filed[id as usize] = Some(Filed { tier: index as u8, corner, place });
        if old != Some(index) {
            old.into_iter().chain([index]).for_each(|index| self.fit_table(index));
        }
        match self.inserts_before_fitting.checked_sub(1) {
            Some(left) => self.inserts_before_fitting = left,
            None => self.fit_cells(),
        }
    }

    /// To be called when a tier has gained or lost a box.
    #[inline(never)]
    fn fit_table(&mut self, index: usize) {
        let tier = &mut self.tiers[index];
        let (len, buckets, cell_bits) = (tier.len(), tier.bucket_count(), tier.cell_bits());
        self.filled = self.filled & !(1 << index) | u64::from(len > 0) << index;
        if len == 0 {
            tier.largest = 0;
        }
        if len > 2 * buckets {
            self.make_table(index, 4 * buckets, cell_bits);
            self.fit_cells();
        } else if buckets > LEAST_BUCKETS && len < buckets / 16 {
            self.make_table(index, buckets / 4, cell_bits);
        }
    }

    /// Larger cells let a search read fewer buckets, as long as few of them spill.
    #[cold]
    fn fit_cells(&mut self) {
        for index in bits(self.filled) {
            while let Some(cell_bits) = self.better_cell_bits(index) {
                self.make_table(index, self.tiers[index].bucket_count(), cell_bits);
            }
        }
        let len: usize = self.tiers.iter().map(Tier::len).sum();
        self.inserts_before_fitting = len.max(self.filed.len() / 16).max(100 * SAMPLES);
    }

    fn better_cell_bits(&self, index: usize) -> Option<u32> {
        let (tier, mut samples) = (&self.tiers[index], 0);
        let (now, mut crowd, mut crowd_if_larger) = (tier.cell_bits(), 0, 0);
        let corner_of = |filed: &Option<Filed>| {
            filed.filter(|filed| usize::from(filed.tier) == index).map(|filed| filed.corner)
        };
        for stretch in self.filed.chunks(self.filed.len().div_ceil(SAMPLES)) {
            let Some(corner) = stretch.iter().find_map(corner_of) else { continue };
            samples += 1;
            for other in
                tier.ids_around(corner).filter_map(|id| corner_of(&self.filed[id as usize]))
            {
                crowd += usize::from(corner.shares_cell(other, now));
                crowd_if_larger += usize::from(corner.shares_cell(other, now + 1));
            }
        }
        if crowd > 5 * samples {
            (now > LEAST_CELL_BITS).then(|| now - 1)
        } else {
            (crowd_if_larger < 4 * samples && now < MOST_CELL_BITS).then_some(now + 1)
        }
    }

    #[cold]
    fn make_table(&mut self, index: usize, buckets: usize, cell_bits: u32) {
        let tier = self.tiers[index].with_table(buckets, cell_bits);
        for entry in std::mem::replace(&mut self.tiers[index], tier).entries() {
            if let Some(filed) = &mut self.filed[entry.id as usize] {
                filed.place = self.tiers[index].add(filed.corner, entry);
            }
        }
    }

    /// Appends the id of each box that meets `bounds`, once. It may add others: those that miss by a
    /// hundredth of a cell, and those that are, like `bounds` itself, hundreds of cells away or across.
    pub fn query(&self, bounds: Bounds, found: &mut Vec<u32>) {
        dispatch!(fearless_simd::Level::new(), simd => self.query_with(simd, bounds, found));
    }

    /// For a caller that has many to make. What it finds is the same at every level of SIMD.
    #[inline(always)]
    pub fn query_with<S: Simd>(&self, simd: S, bounds: Bounds, found: &mut Vec<u32>) {
        for tier in self.filled_tiers() {
            tier.query(simd, bounds, found);
        }
    }

    /// Panics unless it holds just these boxes, each where a query will look.
    pub fn validate(&self, boxes: impl Iterator<Item = (u32, Bounds)>) {
        let mut count = 0;
        for (id, bounds) in boxes {
            let filed = self.filed[id as usize].expect("a box is not filed");
            let tier = &self.tiers[usize::from(filed.tier)];
            let sides = tier.sides_of(bounds);
            assert!(filed.corner == Corner::of(sides) && sides.longest() <= tier.largest);
            assert_eq!(tier.entry_at(filed.corner, filed.place), Some(Entry::new(sides, id)));
            count += 1;
        }
        for (index, tier) in self.tiers.iter().enumerate() {
            assert_eq!(tier.entries().count(), tier.len());
            assert_eq!(self.filled >> index & 1 == 1, tier.len() > 0);
        }
        assert_eq!(count, self.tiers.iter().map(Tier::len).sum::<usize>());
    }

    #[inline]
    fn filled_tiers(&self) -> impl Iterator<Item = &Tier> {
        bits(self.filled).map(|index| &self.tiers[index])
    }

    #[inline]
    fn tier_for(&mut self, size: Vec2) -> usize {
        let (mut index, mut cell_side) = (0, FINEST_CELL);
        while index < TIERS - 1 && !(size.x <= cell_side && size.y <= cell_side) {
            (index, cell_side) = (index + 1, cell_side * CELL_GROWTH);
        }
        if self.tiers.len() <= index {
            self.add_tiers_up_to(index);
        }
        index
    }

    #[cold]
    fn add_tiers_up_to(&mut self, last: usize) {
        for index in self.tiers.len()..=last {
            let cell_side = (0..index).fold(FINEST_CELL, |side, _| side * CELL_GROWTH);
            let cell_side = if index == TIERS - 1 { f64::MAX } else { cell_side };
            self.tiers.push(Tier::new(f64::from(1 << LEAST_CELL_BITS) / cell_side, LEAST_BUCKETS));
        }
    }
}
