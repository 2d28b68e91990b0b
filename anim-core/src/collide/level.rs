//! One grid of the broad phase. It has no edges: its cells wrap round a table of buckets.

use fearless_simd::Simd;

use super::bucket::{Bucket, Entry, LANES, Probe, Sides};
use crate::value::{Bounds, bits, prefetch};

/// Enough that no two of three cells by three share a bucket.
pub(super) const LEAST_BUCKETS: usize = 16;
pub(super) const UNITS_PER_CELL: u64 = 128;

#[derive(Clone, Copy, Debug)]
pub(super) struct Cell {
    col: u32,
    row: u32,
}

impl Cell {
    #[inline]
    pub fn at(x: u64, y: u64) -> Self {
        Self { col: (x / UNITS_PER_CELL) as u32, row: (y / UNITS_PER_CELL) as u32 }
    }
}

/// A lane of a bucket, or from [`LANES`] on a place among its spills.
pub(super) type Place = u32;

#[derive(Clone, Debug)]
pub(super) struct Level {
    units_per_pixel: f64,
    /// The greatest width or height of any box filed since the level was last empty, in units.
    pub largest: u64,
    /// As many as a power of two.
    buckets: Vec<Bucket>,
    spills: Vec<Vec<Entry>>,
    unused_spills: Vec<usize>,
    /// Odd, so that a column of cells spreads over the table as evenly as a row does.
    row_stride: u32,
    /// How many rows of cells fit before they come round to the same buckets.
    rows: u32,
    len: usize,
}

impl Level {
    pub fn new(units_per_pixel: f64, buckets: usize) -> Self {
        let row_stride = buckets.isqrt() as u32 | 1;
        Self {
            units_per_pixel,
            largest: 0,
            buckets: vec![Bucket::default(); buckets],
            spills: Vec::new(),
            unused_spills: Vec::new(),
            row_stride,
            rows: buckets as u32 / row_stride,
            len: 0,
        }
    }

    /// The same grid with nothing in it.
    pub fn with_table(&self, buckets: usize) -> Self {
        Self { largest: self.largest, ..Self::new(self.units_per_pixel, buckets) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn bucket_count(&self) -> usize {
        self.buckets.len()
    }

    /// Rounding keeps the order of coordinates, so boxes that meet still do.
    #[inline]
    pub fn sides_of(&self, Bounds { min, max }: Bounds) -> Sides {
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
    pub fn add(&mut self, cell: Cell, entry: Entry) -> Place {
        let bucket = self.bucket(cell);
        self.len += 1;
        self.buckets[bucket].add(entry).unwrap_or_else(|| self.spill(bucket, entry)) as Place
    }

    #[inline(never)]
    fn spill(&mut self, bucket: usize, entry: Entry) -> usize {
        let bucket = &mut self.buckets[bucket];
        let list = bucket.spills().or_else(|| self.unused_spills.pop()).unwrap_or_else(|| {
            self.spills.push(Vec::new());
            self.spills.len() - 1
        });
        bucket.set_spills(Some(list));
        self.spills[list].push(entry);
        LANES + self.spills[list].len() - 1
    }

    /// Returns the id of another entry if that takes the place.
    #[inline]
    pub fn remove(&mut self, cell: Cell, place: Place) -> Option<u32> {
        let bucket = self.bucket(cell);
        self.len -= 1;
        let Some(among_spills) = (place as usize).checked_sub(LANES) else {
            self.buckets[bucket].free(place as usize);
            return None;
        };
        self.remove_spill(bucket, among_spills)
    }

    #[inline(never)]
    fn remove_spill(&mut self, bucket: usize, place: usize) -> Option<u32> {
        let list = self.buckets[bucket].spills()?;
        self.spills[list].swap_remove(place);
        if self.spills[list].is_empty() {
            self.buckets[bucket].set_spills(None);
            self.unused_spills.push(list);
        }
        self.spills[list].get(place).map(|moved| moved.id)
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        self.buckets.iter().flat_map(Bucket::entries).chain(self.spills.iter().flatten().copied())
    }

    /// The cells in which a box that meets this one can have its corner.
    #[inline]
    fn cells_around(&self, wanted: Sides) -> [Cell; 2] {
        let before = |side: u64| side.saturating_sub(self.largest);
        [Cell::at(before(wanted.left), before(wanted.top)), Cell::at(wanted.right, wanted.bottom)]
    }

    #[inline]
    pub fn prefetch(&self, bounds: Bounds) {
        let [first, last] = self.cells_around(self.sides_of(bounds));
        let (more_cols, more_rows) =
            (last.col.wrapping_sub(first.col), last.row.wrapping_sub(first.row));
        for down in 0..4 {
            let start =
                self.bucket(Cell { row: first.row.wrapping_add(more_rows.min(down)), ..first });
            (0..4).for_each(|right| prefetch(&self.buckets, start + more_cols.min(right) as usize));
        }
    }

    #[inline(always)]
    pub fn query<S: Simd>(&self, simd: S, bounds: Bounds, found: &mut Vec<u32>) {
        let wanted = self.sides_of(bounds);
        let Some(probe) = Probe::new(wanted, self.largest) else { return self.list_all(found) };
        let [first, last] = self.cells_around(wanted);
        let (more_cols, more_rows) =
            (last.col.wrapping_sub(first.col), last.row.wrapping_sub(first.row));
        if more_cols < 3 && more_rows < 3 {
            return self.search_nine(simd, first, [more_cols, more_rows], probe, found);
        }
        if more_cols >= self.row_stride || more_rows >= self.rows {
            for bucket in &self.buckets {
                self.search(simd, bucket, probe, found);
            }
            return;
        }
        for row in first.row..last.row + 1 {
            for col in first.col..last.col + 1 {
                self.search(simd, &self.buckets[self.bucket(Cell { col, row })], probe, found);
            }
        }
    }

    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, bucket: &Bucket, probe: Probe, found: &mut Vec<u32>) {
        for lane in bits(bucket.search(simd, probe).into()) {
            self.gather(bucket, lane, probe, found);
        }
    }

    /// Most searches need no more than three cells by three. Always taking nine saves more in wrongly
    /// guessed branches than it costs, so the last column or row is taken again and ignored.
    #[inline(always)]
    fn search_nine<S: Simd>(
        &self,
        simd: S,
        first: Cell,
        [more_cols, more_rows]: [u32; 2],
        probe: Probe,
        found: &mut Vec<u32>,
    ) {
        const BITS: u32 = LANES as u32 + 1;
        const EACH_ROW: u64 = 1 | 1 << (3 * BITS) | 1 << (6 * BITS);
        let (table, mut lanes) = (&self.buckets[..], 0);
        let mut buckets = [&table[0]; 9];
        for (index, bucket) in (0..).zip(&mut buckets) {
            let (col, row) =
                (first.col + more_cols.min(index % 3), first.row + more_rows.min(index / 3));
            *bucket = &table[self.bucket(Cell { col, row })];
            lanes |= u64::from(bucket.search(simd, probe)) << (index * BITS);
        }
        lanes &= EACH_ROW * ((1 << ((more_cols + 1) * BITS)) - 1);
        lanes &= (1 << ((more_rows + 1) * 3 * BITS)) - 1;
        for bit in bits(lanes) {
            self.gather(buckets[bit / BITS as usize], bit % BITS as usize, probe, found);
        }
    }

    /// The lane after the last stands for all that has spilled.
    #[inline(always)]
    fn gather(&self, bucket: &Bucket, lane: usize, probe: Probe, found: &mut Vec<u32>) {
        match bucket.id(lane) {
            Some(id) => found.push(id),
            None => self.gather_spills(bucket, probe, found),
        }
    }

    #[inline(never)]
    fn gather_spills(&self, bucket: &Bucket, probe: Probe, found: &mut Vec<u32>) {
        let spills = bucket.spills().map_or(&[][..], |list| &self.spills[list]);
        found.extend(spills.iter().filter(|entry| probe.may_meet(entry)).map(|entry| entry.id));
    }

    #[cold]
    fn list_all(&self, found: &mut Vec<u32>) {
        found.extend(self.entries().map(|entry| entry.id));
    }
}
