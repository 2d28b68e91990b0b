//! Canonical Huffman codes.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Bits;

pub(super) struct Code {
    /// In bits, by symbol. It is 0 for one that has no word.
    pub lengths: Vec<u8>,
    /// Back to front, as a word is written from its highest bit.
    words: Vec<u16>,
}

impl Code {
    pub fn with_lengths(lengths: Vec<u8>) -> Self {
        let mut counts = [0u32; 16];
        lengths.iter().for_each(|&length| counts[usize::from(length)] += 1);
        let mut next = [0u32; 16];
        for length in 2..16 {
            next[length] = (next[length - 1] + counts[length - 1]) << 1;
        }
        let word = |&length: &u8| {
            let next = &mut next[usize::from(length)];
            *next += 1;
            (((*next - 1) << (16 - length)) as u16).reverse_bits()
        };
        Self { words: lengths.iter().map(word).collect(), lengths }
    }

    /// For symbols that occur so often. No word is longer than `longest`.
    pub fn fitting(counts: &[u32], longest: u8) -> Self {
        let mut counts = counts.to_vec();
        // Decoders refuse a code that leaves words unused, as one of a single symbol would.
        if counts.iter().filter(|&&count| count > 0).count() < 2 {
            counts[..2].iter_mut().for_each(|count| *count += 1);
        }
        loop {
            let lengths = depths(&counts);
            if lengths.iter().all(|&length| length <= longest) {
                return Self::with_lengths(lengths);
            }
            counts.iter_mut().for_each(|count| *count = count.div_ceil(2));
        }
    }

    /// In bits, for symbols that occur so often.
    pub fn cost(&self, counts: &[u32]) -> u32 {
        counts.iter().zip(&self.lengths).map(|(count, &length)| count * u32::from(length)).sum()
    }

    #[inline]
    pub fn write(&self, symbol: usize, bits: &mut Bits) {
        bits.push(self.words[symbol].into(), self.lengths[symbol].into());
    }
}

/// Of each symbol in Huffman's tree.
fn depths(counts: &[u32]) -> Vec<u8> {
    let used = counts.iter().copied().zip(0..).filter(|&(count, _)| count > 0);
    let mut roots: BinaryHeap<Reverse<(u32, usize)>> = used.map(Reverse).collect();
    let mut parents = vec![None; counts.len()];
    while let (Some(Reverse(one)), Some(Reverse(other))) = (roots.pop(), roots.pop()) {
        let joint = parents.len();
        (parents[one.1], parents[other.1]) = (Some(joint), Some(joint));
        parents.push(None);
        roots.push(Reverse((one.0 + other.0, joint)));
    }
    let mut depths = vec![0; parents.len()];
    for (node, parent) in parents.into_iter().enumerate().rev() {
        depths[node] = parent.map_or(0, |parent| depths[parent] + 1);
    }
    depths.truncate(counts.len());
    depths
}
