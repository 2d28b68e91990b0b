//! Finds where the bytes at each place have been before.
//!
//! The places that begin with the same four bytes form a binary tree, which is sorted by what follows
//! and has the latest at its root. So the way down passes the nearest match of each length.

use crate::value::shared_start;

/// A match of this length is taken as it is, and no longer one is sought.
pub const ENOUGH: usize = 64;
const MOST_DEPTH: usize = 48;
const HASH_BITS: [u32; 3] = [12, 16, 20];
const NOWHERE: u32 = u32::MAX;

#[derive(Clone, Copy)]
pub struct Found {
    /// The distance less one.
    pub gap: u32,
    pub length: usize,
}

/// How far the bytes from two places agree.
#[inline]
pub fn common_length(bytes: &[u8], earlier: usize, at: usize, most: usize) -> usize {
    let most = most.min(bytes.len() - at);
    shared_start(&bytes[earlier..][..most], &bytes[at..][..most])
}

pub struct Finder<'a> {
    bytes: &'a [u8],
    /// The first place that has not been added.
    next: usize,
    /// The last place with each hash of two, three and four bytes.
    latest: [Vec<u32>; 3],
    /// For each place, the roots of the lesser and of the greater earlier ones.
    branches: Vec<[u32; 2]>,
    found: Vec<Found>,
}

impl<'a> Finder<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let latest = std::array::from_fn(|table| vec![NOWHERE; 1 << HASH_BITS[table]]);
        let branches = vec![[NOWHERE; 2]; bytes.len()];
        Self { bytes, next: 0, latest, branches, found: Vec::new() }
    }

    /// Each is longer and farther than the one before. `at` must never go back.
    pub fn matches(&mut self, at: usize) -> &[Found] {
        while self.next <= at {
            self.add(self.next);
            self.next += 1;
        }
        &self.found
    }

    fn add(&mut self, at: usize) {
        let Self { bytes, latest, branches, found, .. } = self;
        found.clear();
        let Some(&start) = bytes[at..].first_chunk() else { return };
        let [pair, triple, mut node] = [0, 1, 2].map(|table| {
            let start = u32::from_be_bytes(start) >> (16 - 8 * table);
            let hash = start.wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS[table]);
            std::mem::replace(&mut latest[table][hash as usize], at as u32)
        });
        let most = ENOUGH.min(bytes.len() - at);
        let mut offer = |earlier: u32, length: usize| {
            if length > found.last().map_or(1, |longest| longest.length) {
                found.push(Found { gap: at as u32 - earlier - 1, length });
            }
        };
        for earlier in [pair, triple].into_iter().filter(|&earlier| earlier != NOWHERE) {
            offer(earlier, common_length(bytes, earlier as usize, at, most));
        }
        // The old tree is split into the two branches of the new root. On each side, these are the
        // link that is still open, and how far all that can yet come agrees.
        let (mut open, mut agreed) = ([(at, 0), (at, 1)], [0, 0]);
        let mut rest = [NOWHERE; 2];
        for _ in 0..MOST_DEPTH {
            if node == NOWHERE {
                break;
            }
            let (earlier, known) = (node as usize, agreed[0].min(agreed[1]));
            let length = known + common_length(bytes, earlier + known, at + known, most - known);
            offer(node, length);
            if length == most {
                rest = branches[earlier];
                break;
            }
            let side = usize::from(bytes[earlier + length] > bytes[at + length]);
            branches[open[side].0][open[side].1] = node;
            (open[side], agreed[side]) = ((earlier, 1 - side), length);
            node = branches[earlier][1 - side];
        }
        for ((place, side), rest) in open.into_iter().zip(rest) {
            branches[place][side] = rest;
        }
    }
}
