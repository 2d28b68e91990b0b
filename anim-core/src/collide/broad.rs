//! Finds the boxes near a box without looking at the rest.
//!
//! Each box is filed once, under the cell of its top left corner, in the finest of several grids
//! whose cells are no smaller than it. The grids have no edges: their cells wrap round a table of buckets.

use crate::value::{Bounds, Vec2};

const FINEST_CELL: f64 = 4.0;
const CELL_GROWTH: f64 = 4.0;
const LEVELS: usize = 16;
const LEAST_BUCKETS: usize = 4;
/// How many boxes a bucket compares at once, with no branch.
const LANES: usize = 4;

/// A set of boxes with small whole-number ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    filed: Vec<Option<Filed>>,
    levels: Vec<Level>,
}

#[derive(Clone, Copy, Debug)]
struct Filed {
    level: u8,
    bucket: u32,
    /// A lane, or from [`LANES`] on, a place among the spilled.
    place: u32,
}

/// Left, top, right and bottom, rounded outward.
type Sides = [f32; 4];

const NO_BOX: Sides = [f32::NAN; 4];

fn sides_of(Bounds { min, max }: Bounds) -> Sides {
    let outward = |side: f64, sign: f64| (side + sign * (side.abs() * 2e-7 + 1e-30)) as f32;
    [outward(min.x, -1.0), outward(min.y, -1.0), outward(max.x, 1.0), outward(max.y, 1.0)]
}

#[inline]
fn meet(a: Sides, b: Sides) -> bool {
    (a[0] <= b[2]) & (a[1] <= b[3]) & (a[2] >= b[0]) & (a[3] >= b[1])
}

#[derive(Clone, Debug)]
#[repr(C, align(64))]
struct Bucket {
    /// By side, then by lane.
    sides: [[f32; LANES]; 4],
    ids: [u32; LANES],
    spilled: Vec<(Sides, u32)>,
}

impl Bucket {
    const EMPTY: Self =
        Self { sides: [[f32::NAN; LANES]; 4], ids: [0; LANES], spilled: Vec::new() };

    #[inline]
    fn lane(&self, lane: usize) -> Sides {
        [self.sides[0][lane], self.sides[1][lane], self.sides[2][lane], self.sides[3][lane]]
    }

    #[inline]
    fn set(&mut self, place: usize, sides: Sides, id: u32) {
        match place.checked_sub(LANES) {
            Some(spilled) => self.spilled[spilled] = (sides, id),
            None => {
                (0..4).for_each(|side| self.sides[side][place] = sides[side]);
                self.ids[place] = id;
            }
        }
    }

    #[inline]
    fn add(&mut self, sides: Sides, id: u32) -> u32 {
        let place = self.sides[0].iter().position(|left| left.is_nan()).unwrap_or_else(|| {
            self.spilled.push((sides, id));
            LANES + self.spilled.len() - 1
        });
        self.set(place, sides, id);
        place as u32
    }

    #[inline]
    fn query(&self, wanted: Sides, found: &mut Vec<u32>) {
        let (mut meeting, mut count) = ([0; LANES], 0);
        for lane in 0..LANES {
            meeting[count % LANES] = self.ids[lane];
            count += usize::from(meet(self.lane(lane), wanted));
        }
        let len = found.len() + count;
        found.extend_from_slice(&meeting);
        found.truncate(len);
        found.extend(
            self.spilled.iter().filter(|(sides, _)| meet(*sides, wanted)).map(|(_, id)| id),
        );
    }
}

#[derive(Clone, Debug)]
struct Level {
    cells_per_pixel: f64,
    /// The greatest width and height of any box filed since the table was last made.
    largest: Vec2,
    /// As many as a power of two.
    buckets: Vec<Bucket>,
    /// Odd, so that a column of cells spreads over the table as evenly as a row does.
    row_stride: usize,
    len: usize,
}

impl Level {
    fn new(cells_per_pixel: f64, buckets: usize) -> Self {
        Self {
            cells_per_pixel,
            largest: Vec2::ZERO,
            buckets: vec![Bucket::EMPTY; buckets],
            row_stride: buckets.isqrt() | 1,
            len: 0,
        }
    }

    #[inline]
    fn coordinate(&self, pixels: f64) -> usize {
        // The offset makes truncation round down; `floor` is a library call on the baseline CPU.
        (pixels * self.cells_per_pixel + 1e9).clamp(0.0, 2e9) as u32 as usize
    }

    #[inline]
    fn bucket(&self, col: usize, row: usize) -> usize {
        col.wrapping_add(row.wrapping_mul(self.row_stride)) & (self.buckets.len() - 1)
    }

    /// The bucket for a box, which from now on counts toward the largest.
    #[inline]
    fn admit(&mut self, [left, top, right, bottom]: Sides) -> usize {
        let (corner, far_corner) = (Vec2::from((left, top)), Vec2::from((right, bottom)));
        self.largest = self.largest.max(far_corner - corner);
        self.bucket(self.coordinate(corner.x), self.coordinate(corner.y))
    }

    #[inline]
    fn query(&self, wanted: Sides, found: &mut Vec<u32>) {
        let first = Vec2::from((wanted[0], wanted[1])) - self.largest;
        let (left, right) = (self.coordinate(first.x), self.coordinate(wanted[2].into()));
        let (top, bottom) = (self.coordinate(first.y), self.coordinate(wanted[3].into()));
        // Any more cells than these would come round to the same bucket twice.
        if right.wrapping_sub(left) >= self.row_stride
            || bottom.wrapping_sub(top) >= self.buckets.len() / self.row_stride
        {
            return self.buckets.iter().for_each(|bucket| bucket.query(wanted, found));
        }
        // A first pass with no branch lets the cache misses of the rows overlap.
        let ends_of = |row| [left, right].map(|col| &self.buckets[self.bucket(col, row)]);
        std::hint::black_box(
            (top..bottom + 1)
                .flat_map(ends_of)
                .fold(0, |sum, bucket| sum ^ bucket.ids[0] ^ bucket.sides[0][0].to_bits()),
        );
        for row in top..bottom + 1 {
            (left..right + 1)
                .for_each(|col| self.buckets[self.bucket(col, row)].query(wanted, found));
        }
    }
}

impl BroadPhase {
    /// Adds a box, or moves the one with this id.
    pub fn insert(&mut self, id: u32, bounds: Bounds) {
        let (sides, size) = (sides_of(bounds), bounds.size());
        let index = self.level_for(size.x.max(size.y));
        let bucket = self.levels[index].admit(sides);
        if let Some(&Some(filed)) = self.filed.get(id as usize)
            && (usize::from(filed.level), filed.bucket as usize) == (index, bucket)
        {
            return self.levels[index].buckets[bucket].set(filed.place as usize, sides, id);
        }
        self.remove(id);
        if self.filed.len() <= id as usize {
            self.filed.resize(id as usize + 1, None);
        }
        self.file(index, sides, id);
        let level = &self.levels[index];
        if level.len > 2 * level.buckets.len() {
            self.make_table(index, 4 * level.buckets.len());
        }
    }

    pub fn remove(&mut self, id: u32) {
        let Some(filed) = self.filed.get_mut(id as usize).and_then(Option::take) else { return };
        let level = &mut self.levels[usize::from(filed.level)];
        let bucket = &mut level.buckets[filed.bucket as usize];
        level.len -= 1;
        let (sides, last) = bucket.spilled.pop().unwrap_or((NO_BOX, id));
        if last != id || (filed.place as usize) < LANES {
            bucket.set(filed.place as usize, sides, last);
        }
        if last != id {
            self.filed[last as usize] = Some(filed);
        }
        let buckets = level.buckets.len();
        if buckets > LEAST_BUCKETS && level.len < buckets / 16 {
            self.make_table(filed.level.into(), buckets / 4);
        }
    }

    /// Appends the id of each box that meets `bounds`, or misses it by a rounding error, once.
    #[inline]
    pub fn query(&self, bounds: Bounds, found: &mut Vec<u32>) {
        self.levels
            .iter()
            .filter(|level| level.len > 0)
            .for_each(|level| level.query(sides_of(bounds), found));
    }

    #[inline]
    fn level_for(&mut self, side: f64) -> usize {
        let (mut index, mut cell_side) = (0, FINEST_CELL);
        loop {
            if self.levels.len() == index {
                self.levels.push(Level::new(1.0 / cell_side, LEAST_BUCKETS));
            }
            if side <= cell_side || index == LEVELS - 1 {
                return index;
            }
            (index, cell_side) = (index + 1, cell_side * CELL_GROWTH);
        }
    }

    fn file(&mut self, index: usize, sides: Sides, id: u32) {
        let level = &mut self.levels[index];
        let bucket = level.admit(sides);
        level.len += 1;
        self.filed[id as usize] = Some(Filed {
            level: index as u8,
            bucket: bucket as u32,
            place: level.buckets[bucket].add(sides, id),
        });
    }

    fn make_table(&mut self, index: usize, buckets: usize) {
        let level = Level::new(self.levels[index].cells_per_pixel, buckets);
        for bucket in std::mem::replace(&mut self.levels[index], level).buckets {
            let in_lanes = (0..LANES)
                .map(|lane| (bucket.lane(lane), bucket.ids[lane]))
                .filter(|(sides, _)| !sides[0].is_nan());
            in_lanes
                .chain(bucket.spilled.iter().copied())
                .for_each(|(sides, id)| self.file(index, sides, id));
        }
    }
}
