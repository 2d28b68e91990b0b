//! Finds the boxes near a box without looking at the rest.
//!
//! Each box is filed once, under the cell of its top left corner, in the finest of several grids
//! whose cells are no smaller than it. The grids have no edges: their cells wrap round a table of buckets.

use super::bucket::{Bucket, Entry, Found, Probe, Sides};
use crate::value::{Bounds, Vec2, prefetch};

const FINEST_CELL: f64 = 4.0;
const CELL_GROWTH: f64 = 4.0;
/// The last has one cell, for boxes of any size.
const LEVELS: usize = 16;
const LEAST_BUCKETS: usize = 4;
const UNITS_PER_CELL: u64 = 128;

/// A set of boxes with small whole-number ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    filed: Vec<Option<Filed>>,
    levels: Vec<Level>,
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

    /// A box that is filed is nearly always searched around soon after.
    #[inline]
    fn prefetch_around(&self, Cell { col, row }: Cell) {
        for row in [row - 1, row, row + 1] {
            for col in [col - 1, col, col + 1] {
                prefetch(&self.buckets, self.bucket(Cell { col, row }));
            }
        }
    }

    #[inline]
    fn add(&mut self, cell: Cell, entry: Entry) -> u32 {
        let bucket = self.bucket(cell);
        self.len += 1;
        self.buckets[bucket].push(entry, &mut self.spilled[bucket])
    }

    #[inline]
    fn query(&self, bounds: Bounds, found: &mut Found) {
        let wanted = self.sides_of(bounds);
        let probe = Probe::new(wanted, self.largest);
        let first = Cell::at(
            wanted.left.saturating_sub(self.largest),
            wanted.top.saturating_sub(self.largest),
        );
        let last = Cell::at(wanted.right, wanted.bottom);
        let mut search =
            |bucket: usize| self.buckets[bucket].search(probe, || &self.spilled[bucket], found);
        if last.col.wrapping_sub(first.col) >= self.row_stride
            || last.row.wrapping_sub(first.row) >= self.rows
        {
            return (0..self.buckets.len()).for_each(search);
        }
        for row in first.row..last.row + 1 {
            (first.col..last.col + 1).for_each(|col| search(self.bucket(Cell { col, row })));
        }
    }
}

impl BroadPhase {
    /// Adds a box, or moves the one with this id.
    #[inline]
    pub fn insert(&mut self, id: u32, bounds: Bounds) {
        let index = self.level_for(bounds.size());
        let level = &mut self.levels[index];
        let sides = level.sides_of(bounds);
        let (cell, entry) = (Cell::at(sides.left, sides.top), Entry::new(sides, id));
        level.prefetch_around(cell);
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
        }
        let buckets = level.buckets.len();
        if buckets > LEAST_BUCKETS && level.len < buckets / 16 {
            self.make_table(filed.level.into(), buckets / 4);
        }
    }

    /// Appends the id of each box that meets `bounds`, once. It may add others: those that miss by a
    /// hundredth of a cell, and those that are, like `bounds` itself, hundreds of cells away or across.
    #[inline]
    pub fn query(&self, bounds: Bounds, found: &mut Found) {
        for level in self.levels.iter().filter(|level| level.len > 0) {
            level.query(bounds, found);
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
        for (bucket, spilled) in old.buckets.iter().zip(old.spilled) {
            for entry in bucket.entries().chain(spilled) {
                if let Some(filed) = &mut self.filed[entry.id as usize] {
                    filed.place = self.levels[index].add(filed.cell, entry);
                }
            }
        }
    }
}
