//! Finds the boxes near a box without looking at the rest.
//!
//! Each box is filed once, under the cell of its top left corner, in the finest of several grids
//! whose cells are no smaller than it. The grids have no edges: their cells wrap round a table of buckets.

use fearless_simd::{Simd, dispatch};

use super::bucket::{Bucket, Entry, LANES, Probe, Sides};
use crate::value::{Bounds, Vec2, prefetch};

const FINEST_CELL: f64 = 4.0;
const CELL_GROWTH: f64 = 4.0;
/// The last has one cell, for boxes of any size.
const LEVELS: usize = 16;
/// Enough that no two of three cells by three share a bucket.
const LEAST_BUCKETS: usize = 16;
const UNITS_PER_CELL: u64 = 128;

/// A set of boxes with small whole-number ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    filed: Vec<Option<Filed>>,
    levels: Vec<Level>,
    /// A bit for each level that is not empty.
    filled: u32,
}

#[derive(Clone, Copy, Debug)]
struct Filed {
    level: u8,
    cell: Cell,
    place: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Cell {
    col: u32,
    row: u32,
}

impl Cell {
    #[inline]
    fn at(x: u64, y: u64) -> Self {
        Self { col: (x / UNITS_PER_CELL) as u32, row: (y / UNITS_PER_CELL) as u32 }
    }
}

#[derive(Clone, Debug)]
struct Level {
    units_per_pixel: f64,
    /// The greatest width or height of any box filed since the level was last empty, in units.
    largest: u64,
    /// As many as a power of two.
    buckets: Vec<Bucket>,
    /// For each bucket, the entries that it has no room for.
    spilled: Vec<Vec<Entry>>,
    /// Odd, so that a column of cells spreads over the table as evenly as a row does.
    row_stride: u32,
    /// How many rows of cells fit before they come round to the same buckets.
    rows: u32,
    len: usize,
}

impl Level {
    fn new(units_per_pixel: f64, buckets: usize) -> Self {
        let row_stride = buckets.isqrt() as u32 | 1;
        Self {
            units_per_pixel,
            largest: 0,
            buckets: vec![Bucket::default(); buckets],
            spilled: vec![Vec::new(); buckets],
            row_stride,
            rows: buckets as u32 / row_stride,
            len: 0,
        }
    }

    /// Rounding keeps the order of coordinates, so boxes that meet still do.
    #[inline]
    fn sides_of(&self, Bounds { min, max }: Bounds) -> Sides {
        const FARTHEST: f64 = (1u64 << 37) as f64;
        // Adding this leaves a whole number in the low bits, with no costly cast.
        const ROUNDER: f64 = (1u64 << 52) as f64 + 2.0 * FARTHEST;
        let units = |pixels: f64| {
            let units = pixels * self.units_per_pixel;
            let units = if units > -FARTHEST { units } else { -FARTHEST };
            let units = if units < FARTHEST { units } else { FARTHEST };
            (units + ROUNDER).to_bits() & ((1 << 39) - 1)
        };
        Sides { left: units(min.x), top: units(min.y), right: units(max.x), bottom: units(max.y) }
    }

    #[inline]
    fn bucket(&self, Cell { col, row }: Cell) -> usize {
        col.wrapping_add(row.wrapping_mul(self.row_stride)) as usize & (self.buckets.len() - 1)
    }

    #[inline]
    fn add(&mut self, cell: Cell, entry: Entry) -> u32 {
        let bucket = self.bucket(cell);
        self.len += 1;
        self.buckets[bucket].push(entry, &mut self.spilled[bucket])
    }

    #[inline(always)]
    fn query<S: Simd>(&self, simd: S, bounds: Bounds, found: &mut Vec<u32>) {
        let wanted = self.sides_of(bounds);
        let Some(probe) = Probe::new(wanted, self.largest) else { return self.list_all(found) };
        let first = Cell::at(
            wanted.left.saturating_sub(self.largest),
            wanted.top.saturating_sub(self.largest),
        );
        let last = Cell::at(wanted.right, wanted.bottom);
        let (more_cols, more_rows) =
            (last.col.wrapping_sub(first.col), last.row.wrapping_sub(first.row));
        if more_cols < 3 && more_rows < 3 {
            return self.search_nine(simd, first, probe, found);
        }
        let mut search = |bucket: usize| {
            let lanes = self.buckets[bucket].search(simd, probe);
            bits(lanes.into()).for_each(|lane| self.gather(bucket, lane, probe, found));
        };
        if more_cols >= self.row_stride || more_rows >= self.rows {
            return (0..self.buckets.len()).for_each(search);
        }
        for row in first.row..last.row + 1 {
            (first.col..last.col + 1).for_each(|col| search(self.bucket(Cell { col, row })));
        }
    }

    /// Most searches need no more than three cells by three. Always taking that many saves more in
    /// wrongly guessed branches than it costs.
    #[inline(always)]
    fn search_nine<S: Simd>(&self, simd: S, first: Cell, probe: Probe, found: &mut Vec<u32>) {
        const BITS: usize = LANES + 1;
        let (mut buckets, mut lanes) = ([0; 9], 0);
        for (index, bucket) in (0..).zip(&mut buckets) {
            *bucket = self.bucket(Cell { col: first.col + index % 3, row: first.row + index / 3 });
            lanes |= u64::from(self.buckets[*bucket].search(simd, probe)) << (index * BITS as u32);
        }
        bits(lanes).for_each(|bit| self.gather(buckets[bit / BITS], bit % BITS, probe, found));
    }

    /// The lane after the last stands for all that has spilled.
    #[inline(always)]
    fn gather(&self, bucket: usize, lane: usize, probe: Probe, found: &mut Vec<u32>) {
        match self.buckets[bucket].ids.get(lane) {
            Some(&id) => found.push(id),
            None => self.gather_spilled(bucket, probe, found),
        }
    }

    #[inline(never)]
    fn gather_spilled(&self, bucket: usize, probe: Probe, found: &mut Vec<u32>) {
        let met = self.spilled[bucket].iter().filter(|entry| probe.may_meet(entry));
        found.extend(met.map(|entry| entry.id));
    }

    #[cold]
    fn list_all(&self, found: &mut Vec<u32>) {
        found.extend(self.entries().map(|entry| entry.id));
    }

    fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        self.buckets.iter().zip(&self.spilled).flat_map(|(bucket, spilled)| bucket.entries(spilled))
    }
}

/// The places of the bits that are set, lowest first.
#[inline(always)]
fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = std::num::NonZero::new(set)?.trailing_zeros();
        set &= set - 1;
        Some(lowest as usize)
    })
}

impl BroadPhase {
    /// Adds a box, or moves the one with this id.
    #[inline]
    pub fn insert(&mut self, id: u32, bounds: Bounds) {
        let index = self.level_for(bounds.size());
        let level = &mut self.levels[index];
        let sides = level.sides_of(bounds);
        let (cell, entry) = (Cell::at(sides.left, sides.top), Entry::new(sides, id));
        match self.filed.get(id as usize) {
            Some(&Some(filed)) if (usize::from(filed.level), filed.cell) == (index, cell) => {
                let bucket = level.bucket(cell);
                level.buckets[bucket].set(filed.place, entry, &mut level.spilled[bucket]);
            }
            _ => self.file_anew(index, cell, entry),
        }
        let level = &mut self.levels[index];
        level.largest = level.largest.max(sides.longest());
    }

    fn file_anew(&mut self, index: usize, cell: Cell, entry: Entry) {
        self.remove(entry.id);
        let id = entry.id as usize;
        if self.filed.len() <= id {
            self.filed.resize(id + 1, None);
        }
        self.filled |= 1 << index;
        let level = &mut self.levels[index];
        self.filed[id] = Some(Filed { level: index as u8, cell, place: level.add(cell, entry) });
        let buckets = level.buckets.len();
        if level.len > 2 * buckets {
            self.make_table(index, 4 * buckets);
        }
    }

    #[inline]
    pub fn prefetch(&self, id: u32) {
        prefetch(&self.filed, id as usize);
    }

    /// Starts to bring into the cache what a query of a box at this place will read.
    #[inline]
    pub fn prefetch_around(&self, top_left: Vec2) {
        for level in bits(self.filled.into()).map(|index| &self.levels[index]) {
            let Sides { left, top, .. } = level.sides_of(Bounds { min: top_left, max: top_left });
            let Cell { col, row } =
                Cell::at(left.wrapping_sub(level.largest), top.wrapping_sub(level.largest));
            for down in 0..3 {
                let first = level.bucket(Cell { col, row: row.wrapping_add(down) });
                (0..3).for_each(|right| prefetch(&level.buckets, first + right));
            }
        }
    }

    pub fn remove(&mut self, id: u32) {
        let Some(filed) = self.filed.get_mut(id as usize).and_then(Option::take) else { return };
        let level = &mut self.levels[usize::from(filed.level)];
        let bucket = level.bucket(filed.cell);
        level.len -= 1;
        let moved = level.buckets[bucket].swap_remove(filed.place, &mut level.spilled[bucket]);
        if let Some(moved) = &mut self.filed[moved as usize] {
            moved.place = filed.place;
        }
        if level.len == 0 {
            level.largest = 0;
            self.filled &= !(1 << filed.level);
        }
        let buckets = level.buckets.len();
        if buckets > LEAST_BUCKETS && level.len < buckets / 16 {
            self.make_table(filed.level.into(), buckets / 4);
        }
    }

    /// Appends the id of each box that meets `bounds`, once. It may add others: those that miss by a
    /// hundredth of a cell, and those that are, like `bounds` itself, hundreds of cells away or across.
    #[inline]
    pub fn query(&self, bounds: Bounds, found: &mut Vec<u32>) {
        for index in bits(self.filled.into()) {
            dispatch!(fearless_simd::Level::baseline(), simd => self.levels[index].query(simd, bounds, found));
        }
    }

    #[inline]
    fn level_for(&mut self, size: Vec2) -> usize {
        let (mut index, mut cell_side) = (0, FINEST_CELL);
        while index < LEVELS - 1 && !(size.x <= cell_side && size.y <= cell_side) {
            (index, cell_side) = (index + 1, cell_side * CELL_GROWTH);
        }
        if self.levels.len() <= index {
            self.add_levels_up_to(index);
        }
        index
    }

    #[cold]
    fn add_levels_up_to(&mut self, last: usize) {
        for index in self.levels.len()..=last {
            let cell_side = (0..index).fold(FINEST_CELL, |side, _| side * CELL_GROWTH);
            let cell_side = if index == LEVELS - 1 { f64::MAX } else { cell_side };
            self.levels.push(Level::new(UNITS_PER_CELL as f64 / cell_side, LEAST_BUCKETS));
        }
    }

    #[cold]
    fn make_table(&mut self, index: usize, buckets: usize) {
        let Level { units_per_pixel, largest, .. } = self.levels[index];
        let level = Level { largest, ..Level::new(units_per_pixel, buckets) };
        let old = std::mem::replace(&mut self.levels[index], level);
        for entry in old.entries() {
            if let Some(filed) = &mut self.filed[entry.id as usize] {
                filed.place = self.levels[index].add(filed.cell, entry);
            }
        }
    }
}
