//! At which of the coming frames each shape's sweep ends.

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::scene::NodeId;
use crate::value::{Rate, Tick, bits};

/// In frames. Only a constant velocity is followed past the present frame.
pub(super) const LONGEST_SWEEP: u64 = 16;
const ROW: usize = 64;
const NO_END: u8 = u8::MAX;

/// A byte for each of some slots of the scene: a frame's place in the ring of coming frames.
#[derive(Clone)]
#[repr(align(64))]
struct Row([u8; ROW]);

#[derive(Clone, Default)]
pub(super) struct Expiry {
    rows: Vec<Row>,
    /// For each place in the ring, a bit for each row that may name it.
    marked: Vec<[u64; LONGEST_SWEEP as usize]>,
}

#[inline]
fn place_in_ring(frame_end: Tick) -> u8 {
    (frame_end / Rate::tick_of_frame(1) % LONGEST_SWEEP) as u8
}

impl Expiry {
    /// Replaces what was noted for the shape before.
    #[inline]
    pub fn note(&mut self, id: NodeId, frame_end: Tick) {
        let (row, place) = (id.index() / ROW, place_in_ring(frame_end));
        if self.rows.len() <= row {
            self.grow(row + 1);
        }
        self.rows[row].0[id.index() % ROW] = place;
        self.marked[row / 64][usize::from(place)] |= 1 << (row % 64);
    }

    /// For a shape whose sweep has no end, or that has no sweep.
    #[inline]
    pub fn forget(&mut self, id: NodeId) {
        if let Some(Row(places)) = self.rows.get_mut(id.index() / ROW) {
            places[id.index() % ROW] = NO_END;
        }
    }

    #[cold]
    fn grow(&mut self, rows: usize) {
        self.rows.resize(rows, Row([NO_END; ROW]));
        self.marked.resize(rows.div_ceil(64), Default::default());
    }

    /// Panics unless this is what is noted for the shape.
    pub fn validate(&self, id: NodeId, frame_end: Option<Tick>) {
        let (row, place) = (id.index() / ROW, frame_end.map(place_in_ring));
        let noted = self.rows.get(row).map(|Row(places)| places[id.index() % ROW]);
        assert_eq!(noted.filter(|&noted| noted != NO_END), place);
        assert!(
            place.is_none_or(
                |place| self.marked[row / 64][usize::from(place)] >> (row % 64) & 1 == 1
            )
        );
    }

    /// Appends those that end at this frame, in the order that they lie in memory, and forgets them.
    pub fn take(&mut self, frame_end: Tick, ids: &mut Vec<NodeId>) {
        let place = place_in_ring(frame_end);
        for (index, marked) in self.marked.iter_mut().enumerate() {
            for row in bits(std::mem::take(&mut marked[usize::from(place)])) {
                let (first, Row(places)) =
                    ((64 * index + row) * ROW, &mut self.rows[64 * index + row]);
                let ending = dispatch!(Level::new(), simd => {
                    u8x64::from_slice(simd, places).simd_eq(place).to_bitmask()
                });
                for column in bits(ending) {
                    places[column] = NO_END;
                    ids.push(NodeId((first + column) as u32));
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// Some shapes, each with the number of frames until its new sweep ends, if it does.
    fn notes_of_a_frame() -> impl Strategy<Value = Vec<(u32, Option<u64>)>> {
        prop::collection::vec(
            (prop_oneof![0..130_u32, 0..10_000_u32], prop::option::of(0..LONGEST_SWEEP)),
            0..60,
        )
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn each_frame_gives_the_shapes_whose_last_note_named_it(
            frames in prop::collection::vec(notes_of_a_frame(), 1..50),
        ) {
            let (mut expiry, mut last_notes) = (Expiry::default(), BTreeMap::new());
            for (frame, notes) in (1..).zip(frames) {
                for (id, frames_left) in notes {
                    let end = frames_left.map(|left| frame + left);
                    match end {
                        Some(end) => expiry.note(NodeId(id), Rate::tick_of_frame(end)),
                        None => expiry.forget(NodeId(id)),
                    }
                    last_notes.insert(NodeId(id), end);
                }
                let mut taken = Vec::new();
                expiry.take(Rate::tick_of_frame(frame), &mut taken);
                let expected = last_notes.iter().filter(|(_, end)| **end == Some(frame)).map(|(id, _)| *id);
                prop_assert_eq!(taken, expected.collect::<Vec<_>>());
            }
        }
    }
}
