//! One grid of the broad phase. It has no edges: its cells wrap round a table of buckets.

use fearless_simd::Simd;
use smallvec::SmallVec;

use super::bucket::{Bucket, Entry, GridBox, LANES, Probe, SpillsId};
use crate::value::{Arena, Bounds, bits};

/// Enough that no two of three cells by three share a bucket.
pub(super) const LEAST_BUCKETS: usize = 16;
/// No box is larger than the smallest cell of its tier, whose side is this power of two in units.
pub(super) const LEAST_CELL_BITS: u32 = 7;

/// In units. What is farther is filed as if it were here.
const FARTHEST: f64 = (1u64 << 37) as f64;
/// Adding this leaves a whole number in the low bits, with no costly cast.
const ROUNDER: f64 = (1u64 << 52) as f64 + 2.0 * FARTHEST;

/// The top left corner of a box, in units that wrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Corner {
    x: u32,
    y: u32,
}

impl Corner {
    #[inline]
    pub fn of(sides: GridBox) -> Self {
        Self { x: sides.left as u32, y: sides.top as u32 }
    }

    pub fn shares_cell(self, other: Self, cell_bits: u32) -> bool {
        ((self.x ^ other.x) | (self.y ^ other.y)) >> cell_bits == 0
    }
}

/// The cells in which a box that meets another can have its corner.
#[derive(Clone, Copy)]
struct Patch {
    col: u32,
    row: u32,
    more_cols: u32,
    more_rows: u32,
}

/// A lane of a bucket, or from [`LANES`] on a place among its spills.
pub(super) type Place = u32;

/// What a bucket has no room for.
type Spills = SmallVec<[Entry; 3]>;

#[derive(Clone, Debug)]
pub(super) struct Tier {
    units_per_pixel: f64,
    /// The side of a cell, as a power of two in units.
    cell_bits: u32,
    /// The greatest width or height of any box filed since the tier was last empty, in units.
    pub largest: u64,
    /// As many as a power of two.
    buckets: Vec<Bucket>,
    spills: Arena<SpillsId, Spills>,
    /// Odd, so that a column of cells spreads over the table as evenly as a row does.
    row_stride: u32,
    /// How many rows of cells fit before they come round to the same buckets.
    rows: u32,
    len: usize,
}

impl Tier {
    pub fn new(units_per_pixel: f64, buckets: usize) -> Self {
        let row_stride = buckets.isqrt() as u32 | 1;
        Self {
            units_per_pixel,
            cell_bits: LEAST_CELL_BITS,
            largest: 0,
            buckets: vec![Bucket::default(); buckets],
            spills: Arena::default(),
            row_stride,
            rows: buckets as u32 / row_stride,
            len: 0,
        }
    }

    /// The same grid with nothing in it.
    pub fn with_table(&self, buckets: usize, cell_bits: u32) -> Self {
        Self { largest: self.largest, cell_bits, ..Self::new(self.units_per_pixel, buckets) }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn cell_bits(&self) -> u32 {
        self.cell_bits
    }

    #[inline]
    pub fn bucket_count(&self) -> usize {
        self.buckets.len()
    }

    /// Rounding keeps the order of coordinates, so boxes that meet still do.
    #[inline]
    pub fn sides_of(&self, Bounds { min, max }: Bounds) -> GridBox {
        let units = |pixels: f64| {
            let units = pixels * self.units_per_pixel;
            let units = if units > -FARTHEST { units } else { -FARTHEST };
            let units = if units < FARTHEST { units } else { FARTHEST };
            (units + ROUNDER).to_bits() & ((1 << 39) - 1)
        };
        GridBox { left: units(min.x), top: units(min.y), right: units(max.x), bottom: units(max.y) }
    }

    #[inline]
    fn bucket(&self, col: u32, row: u32) -> usize {
        col.wrapping_add(row.wrapping_mul(self.row_stride)) as usize & (self.buckets.len() - 1)
    }

    #[inline]
    fn bucket_at(&self, corner: Corner) -> usize {
        self.bucket(corner.x >> self.cell_bits, corner.y >> self.cell_bits)
    }

    #[inline]
    pub fn add(&mut self, corner: Corner, entry: Entry) -> Place {
        let bucket = self.bucket_at(corner);
        self.len += 1;
        self.buckets[bucket].add(entry).unwrap_or_else(|| self.spill(bucket, entry)) as Place
    }

    #[inline(never)]
    fn spill(&mut self, bucket: usize, entry: Entry) -> usize {
        let bucket = &mut self.buckets[bucket];
        let list = bucket.spills().unwrap_or_else(|| self.spills.insert(Spills::new()));
        bucket.set_spills(Some(list));
        self.spills[list].push(entry);
        LANES + self.spills[list].len() - 1
    }

    /// Returns the id of another entry if that takes the place.
    #[inline(always)]
    pub fn remove(&mut self, corner: Corner, place: Place) -> Option<u32> {
        let bucket = self.bucket_at(corner);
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
        let moved = self.spills[list].get(place).map(|moved| moved.id);
        if self.spills[list].is_empty() {
            self.buckets[bucket].set_spills(None);
            self.spills.remove(list);
        }
        moved
    }

    pub fn entry_at(&self, corner: Corner, place: Place) -> Option<Entry> {
        let bucket = &self.buckets[self.bucket_at(corner)];
        match (place as usize).checked_sub(LANES) {
            None => bucket.entry(place as usize),
            Some(among_spills) => self.spills_of(bucket).get(among_spills).copied(),
        }
    }

    pub fn entries(&self) -> impl Iterator<Item = Entry> + '_ {
        self.buckets.iter().flat_map(Bucket::entries).chain(self.spills.values().flatten().copied())
    }

    /// The ids in the two cells by two that a corner would be in if cells were twice as large, and maybe others.
    pub fn ids_around(&self, corner: Corner) -> impl Iterator<Item = u32> + '_ {
        let (col, row) = (corner.x >> self.cell_bits, corner.y >> self.cell_bits);
        let cells = [(col, row), (col ^ 1, row), (col, row ^ 1), (col ^ 1, row ^ 1)];
        let buckets = cells.into_iter().map(|(col, row)| &self.buckets[self.bucket(col, row)]);
        let entries = buckets
            .flat_map(|bucket| bucket.entries().chain(self.spills_of(bucket).iter().copied()));
        entries.map(|entry| entry.id)
    }

    fn spills_of(&self, bucket: &Bucket) -> &[Entry] {
        bucket.spills().map_or(&[], |list| &self.spills[list])
    }

    #[inline]
    fn patch_around(&self, wanted: GridBox) -> Patch {
        let span = |from: u64, to: u64| {
            let first = from.saturating_sub(self.largest) >> self.cell_bits;
            (first as u32, (to >> self.cell_bits).wrapping_sub(first) as u32)
        };
        let ((col, more_cols), (row, more_rows)) =
            (span(wanted.left, wanted.right), span(wanted.top, wanted.bottom));
        Patch { col, row, more_cols, more_rows }
    }

    /// For a patch that is smaller, the last column or row is taken again.
    #[inline(always)]
    fn bucket_in(&self, patch: Patch, right: u32, down: u32) -> usize {
        self.bucket(
            patch.col.wrapping_add(patch.more_cols.min(right)),
            patch.row.wrapping_add(patch.more_rows.min(down)),
        )
    }

    #[inline(always)]
    pub fn query<S: Simd>(&self, simd: S, bounds: Bounds, found: &mut Vec<u32>) {
        let wanted = self.sides_of(bounds);
        let probe = Probe::new(wanted, self.largest);
        let patch = self.patch_around(wanted);
        let more = patch.more_cols.max(patch.more_rows);
        if self.cell_bits > LEAST_CELL_BITS && more < 2 {
            self.search_square::<S, 2>(simd, patch, probe, found);
        } else if more < 3 {
            self.search_square::<S, 3>(simd, patch, probe, found);
        } else if patch.more_cols >= self.row_stride || patch.more_rows >= self.rows {
            // Its rows run into each other, so they make one stretch of the table.
            let (first, count) = (self.bucket_in(patch, 0, 0), self.buckets.len());
            let more = u64::from(patch.more_rows) * u64::from(self.row_stride)
                + u64::from(patch.more_cols);
            for bucket in first..=first + more.min(count as u64 - 1) as usize {
                self.search(simd, &self.buckets[bucket & (count - 1)], probe, found);
            }
        } else {
            for down in 0..patch.more_rows + 1 {
                for right in 0..patch.more_cols + 1 {
                    self.search(
                        simd,
                        &self.buckets[self.bucket_in(patch, right, down)],
                        probe,
                        found,
                    );
                }
            }
        }
    }

    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, bucket: &Bucket, probe: Probe, found: &mut Vec<u32>) {
        for lane in bits(bucket.search(simd, probe).into()) {
            self.gather(bucket, lane, probe, found);
        }
    }

    /// Always taking a whole square saves more in wrongly guessed branches than it costs.
    #[inline(always)]
    fn search_square<S: Simd, const SIDE: u32>(
        &self,
        simd: S,
        patch: Patch,
        probe: Probe,
        found: &mut Vec<u32>,
    ) {
        const BITS: u32 = LANES as u32 + 1;
        let (table, mut lanes) = (&self.buckets[..], 0);
        let mut buckets = [&table[0]; 9];
        for (index, bucket) in (0..SIDE * SIDE).zip(&mut buckets) {
            *bucket = &table[self.bucket_in(patch, index % SIDE, index / SIDE)];
            lanes |= u64::from(bucket.search(simd, probe)) << (index * BITS);
        }
        let each_row: u64 = (0..SIDE).map(|down| 1 << (down * SIDE * BITS)).sum();
        lanes &= each_row * ((1 << ((patch.more_cols + 1) * BITS)) - 1);
        lanes &= (1 << ((patch.more_rows + 1) * SIDE * BITS)) - 1;
        for bit in bits(lanes) {
            self.gather(buckets[bit / BITS as usize], bit % BITS as usize, probe, found);
        }
    }

    /// The lane after the last stands for all that has spilled.
    #[inline(always)]
    fn gather(&self, bucket: &Bucket, lane: usize, probe: Probe, found: &mut Vec<u32>) {
        match bucket.ids().get(lane) {
            Some(&id) => found.push(id),
            None => self.gather_spills(bucket, probe, found),
        }
    }

    #[inline(never)]
    fn gather_spills(&self, bucket: &Bucket, probe: Probe, found: &mut Vec<u32>) {
        let spills = self.spills_of(bucket);
        found.extend(spills.iter().filter(|entry| probe.may_meet(entry)).map(|entry| entry.id));
    }
}
