//! Finds the boxes near a box without looking at the rest.
//!
//! Each box is filed once, under the cell of its top left corner, in the finest of several grids
//! whose cells are no smaller than it. The grids have no edges: cells share a table of buckets.

use crate::value::{Bounds, Vec2};

const NONE: u32 = u32::MAX;
const FINEST_CELL: f64 = 3.0;
const CELL_GROWTH: f64 = 4.0;
const LEVELS: usize = 16;
/// Odd, so that the cells of a column fall into different buckets, as those of a row do.
const ROW_STRIDE: u32 = 0x9E37_79B1;

/// A set of boxes with small whole-number ids.
#[derive(Clone, Debug, Default)]
pub(crate) struct BroadPhase {
    entries: Vec<Entry>,
    levels: Vec<Level>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    bounds: Bounds,
    cell: u32,
    next: u32,
    previous: u32,
    /// Its index in its level's `members`, or `NONE` if it is not in the set.
    place: u32,
    level: u8,
}

#[derive(Clone, Debug)]
struct Level {
    cells_per_pixel: f64,
    /// The greatest width and height of any box filed since the level was last empty.
    largest: Vec2,
    buckets: Vec<u32>,
    members: Vec<u32>,
}

impl Level {
    #[inline]
    fn coordinate(&self, pixels: f64) -> i64 {
        // The offset makes truncation round down; `floor` is a library call on the baseline CPU.
        (pixels * self.cells_per_pixel + 1e9).clamp(0.0, 2e9) as i64
    }

    #[inline]
    fn cell_of(&self, point: Vec2) -> u32 {
        cell(self.coordinate(point.x), self.coordinate(point.y))
    }

    #[inline]
    fn bucket(&self, cell: u32) -> usize {
        cell as usize & (self.buckets.len() - 1)
    }
}

#[inline]
fn cell(col: i64, row: i64) -> u32 {
    (col as u32).wrapping_add((row as u32).wrapping_mul(ROW_STRIDE))
}

impl BroadPhase {
    /// Adds a box, or moves the one with this id.
    pub fn insert(&mut self, id: u32, bounds: Bounds) {
        if self.entries.len() <= id as usize {
            let absent =
                Entry { bounds, cell: 0, next: NONE, previous: NONE, place: NONE, level: 0 };
            self.entries.resize(id as usize + 1, absent);
        }
        let size = bounds.size();
        let index = self.level_for(size.x.max(size.y));
        let cell = self.levels[index].cell_of(bounds.min);
        let entry = &mut self.entries[id as usize];
        entry.bounds = bounds;
        if entry.place == NONE || usize::from(entry.level) != index {
            self.remove(id);
            self.enlist(id, index, cell);
        } else if entry.cell != cell {
            self.unlink(id);
            self.link(id, cell);
        }
        self.levels[index].largest = self.levels[index].largest.max(size);
    }

    pub fn remove(&mut self, id: u32) {
        let Some(&Entry { place, level, .. }) =
            self.entries.get(id as usize).filter(|entry| entry.place != NONE)
        else {
            return;
        };
        self.unlink(id);
        self.entries[id as usize].place = NONE;
        let level = &mut self.levels[usize::from(level)];
        level.members.swap_remove(place as usize);
        if let Some(&moved) = level.members.get(place as usize) {
            self.entries[moved as usize].place = place;
        }
        if level.members.is_empty() {
            level.largest = Vec2::ZERO;
        }
    }

    /// Appends the id of each box that meets `bounds`, once.
    pub fn query(&self, bounds: Bounds, found: &mut Vec<u32>) {
        for level in self.levels.iter().filter(|level| !level.members.is_empty()) {
            let first = bounds.min - level.largest;
            let (left, right) = (level.coordinate(first.x), level.coordinate(bounds.max.x));
            let (top, bottom) = (level.coordinate(first.y), level.coordinate(bounds.max.y));
            if (right - left + 1) * (bottom - top + 1) > level.members.len() as i64 {
                found.extend(
                    level
                        .members
                        .iter()
                        .filter(|&&id| self.entries[id as usize].bounds.meets(bounds)),
                );
                continue;
            }
            let first_found = found.len();
            for row in top..bottom + 1 {
                for col in left..right + 1 {
                    let cell = cell(col, row);
                    let mut id = level.buckets[level.bucket(cell)];
                    while let Some(entry) = self.entries.get(id as usize) {
                        if (entry.cell == cell) & entry.bounds.meets(bounds) {
                            found.push(id);
                        }
                        id = entry.next;
                    }
                }
            }
            if (right - left).max(bottom - top) > 1 << 12 {
                // Cells this far apart can share a key.
                let mut own = found.split_off(first_found);
                let mut seen = std::collections::HashSet::new();
                own.retain(|&id| seen.insert(id));
                found.append(&mut own);
            }
        }
    }

    #[inline]
    fn level_for(&mut self, side: f64) -> usize {
        let (mut index, mut cell_side) = (0, FINEST_CELL);
        loop {
            if self.levels.len() == index {
                let cells_per_pixel = 1.0 / cell_side;
                self.levels.push(Level {
                    cells_per_pixel,
                    largest: Vec2::ZERO,
                    buckets: vec![NONE; 16],
                    members: Vec::new(),
                });
            }
            if side <= cell_side || index == LEVELS - 1 {
                return index;
            }
            (index, cell_side) = (index + 1, cell_side * CELL_GROWTH);
        }
    }

    fn enlist(&mut self, id: u32, index: usize, cell: u32) {
        let level = &mut self.levels[index];
        if level.members.len() * 2 > level.buckets.len() {
            level.buckets = vec![NONE; level.buckets.len() * 2];
            for member in level.members.clone() {
                self.link(member, self.entries[member as usize].cell);
            }
        }
        let members = &mut self.levels[index].members;
        let entry = &mut self.entries[id as usize];
        (entry.level, entry.place) = (index as u8, members.len() as u32);
        members.push(id);
        self.link(id, cell);
    }

    fn link(&mut self, id: u32, cell: u32) {
        let entry = &mut self.entries[id as usize];
        let level = &mut self.levels[usize::from(entry.level)];
        let bucket = level.bucket(cell);
        let next = std::mem::replace(&mut level.buckets[bucket], id);
        (entry.cell, entry.next, entry.previous) = (cell, next, NONE);
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = id;
        }
    }

    fn unlink(&mut self, id: u32) {
        let Entry { cell, next, previous, level, .. } = self.entries[id as usize];
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = previous;
        }
        match self.entries.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => {
                let level = &mut self.levels[usize::from(level)];
                let bucket = level.bucket(cell);
                level.buckets[bucket] = next;
            }
        }
    }
}
