//! A tile map gets its pieces in squares of cells, as bodies come near, and loses them once those have gone.

use std::collections::BTreeMap;

use super::pieces::sides_of;
use super::quantities::{Piece, Surface};
use super::world::{BodyId, ShapeId, World};
use crate::collide::{Cell, Tiles};
use crate::limits::MAX_TILE_SIDES;
use crate::run::hit::Collider;
use crate::value::Vec2;
use crate::{Error, Result};

/// In cells.
const SIDE: i64 = 16;
/// So little is not worth clearing away.
const LEAST_WEIGHT: usize = 2000;

pub(super) struct Map<'a> {
    pub tiles: &'a Tiles,
    pub origin: Vec2,
    pub handle: BodyId,
    pub surface: Surface,
    pub collider: Collider,
}

#[derive(Clone)]
struct Chunk {
    sides: Vec<Piece>,
    pieces: Vec<ShapeId>,
}

impl Chunk {
    /// One with no sides takes memory too.
    fn weight(&self) -> usize {
        self.sides.len().max(1)
    }

    fn has_the_sides_of(&self, other: &Self) -> bool {
        let is_same = |pair: (&Piece, &Piece)| match pair {
            (Piece::Side(a), Piece::Side(b)) => {
                a.iter().zip(b).all(|(&a, &b)| (a - b).length() < 1e-4)
            }
            _ => false,
        };
        self.sides.len() == other.sides.len() && self.sides.iter().zip(&other.sides).all(is_same)
    }
}

#[derive(Clone, Default)]
pub(super) struct Chunks {
    all: BTreeMap<Cell, Chunk>,
    weight: usize,
    /// What that was when all of them were near a body.
    needed_weight: usize,
}

impl Chunks {
    pub fn into_pieces(self) -> impl Iterator<Item = ShapeId> {
        self.all.into_values().flat_map(|chunk| chunk.pieces)
    }

    pub fn are_many_left_behind(&self) -> bool {
        let room = (MAX_TILE_SIDES - self.needed_weight) / 2;
        self.weight - self.needed_weight > self.needed_weight.min(room).max(LEAST_WEIGHT)
    }

    /// Each span is a first and a last cell.
    pub fn lay_also(
        &mut self,
        spans: impl Iterator<Item = [Cell; 2]>,
        map: &Map<'_>,
        world: &mut World,
    ) -> Result<()> {
        self.lay(spans, map, &mut Self::default(), world)
    }

    /// The same, but it looks at the tiles of all again, and drops the rest.
    pub fn lay_only(
        &mut self,
        spans: impl Iterator<Item = [Cell; 2]>,
        map: &Map<'_>,
        world: &mut World,
    ) -> Result<()> {
        let mut old = std::mem::take(self);
        self.lay(spans, map, &mut old, world)?;
        old.into_pieces().for_each(|piece| world.remove_piece(piece));
        self.needed_weight = self.weight;
        Ok(())
    }

    /// The pieces of one that is the same among the old ones are taken from there.
    fn lay(
        &mut self,
        spans: impl Iterator<Item = [Cell; 2]>,
        map: &Map<'_>,
        old: &mut Self,
        world: &mut World,
    ) -> Result<()> {
        let mut has_new_pieces = false;
        for at in self.survey(spans, map)? {
            let Some(chunk) = self.all.get_mut(&at) else { continue };
            let is_as_it_was = old.all.get(&at).map(|old| old.has_the_sides_of(chunk));
            if is_as_it_was == Some(false) {
                world.wake_touching(map.handle);
            }
            match is_as_it_was.filter(|&is| is).and_then(|_| old.all.remove(&at)) {
                Some(same) => *chunk = same,
                None => {
                    let add = |side| world.add_piece(map.handle, side, map.surface, map.collider);
                    chunk.pieces.extend(chunk.sides.iter().filter_map(add));
                    has_new_pieces |= !chunk.pieces.is_empty();
                }
            }
        }
        if has_new_pieces {
            world.finish_pieces(map.handle);
        }
        Ok(())
    }

    /// Adds and lists those that are missing, with no pieces yet, which cost far more than their sides.
    fn survey(
        &mut self,
        spans: impl Iterator<Item = [Cell; 2]>,
        map: &Map<'_>,
    ) -> Result<Vec<Cell>> {
        let mut added = Vec::new();
        for at in spans.flat_map(chunks_in) {
            if self.all.contains_key(&at) {
                continue;
            }
            let cells = [at.map(|it| it * SIDE), at.map(|it| (it + 1) * SIDE - 1)];
            let chunk = Chunk { sides: sides_of(map.tiles, map.origin, cells), pieces: Vec::new() };
            self.weight += chunk.weight();
            if self.weight > MAX_TILE_SIDES {
                return Err(Error::limit(format!(
                    "more than {MAX_TILE_SIDES} open sides of tiles are near these bodies; make the tiles larger"
                )));
            }
            self.all.insert(at, chunk);
            added.push(at);
        }
        Ok(added)
    }

    /// Panics unless its weight is that of its chunks. Returns how many pieces they have.
    pub fn validate(&self) -> usize {
        assert_eq!(self.weight, self.all.values().map(Chunk::weight).sum::<usize>());
        self.all.values().map(|chunk| chunk.pieces.len()).sum()
    }
}

fn chunks_in([first, last]: [Cell; 2]) -> impl Iterator<Item = Cell> {
    let across = move |row| (first[0] / SIDE..=last[0].div_euclid(SIDE)).map(move |col| [col, row]);
    (first[1] / SIDE..=last[1].div_euclid(SIDE)).flat_map(across)
}
