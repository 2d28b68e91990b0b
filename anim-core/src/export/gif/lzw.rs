//! GIF's compression.
//!
//! It is here because users optimise this crate alone. In their debug builds, that of the `gif`
//! crate takes most of an export's time.

use crate::render::Bits;

const MOST_BITS: u32 = 12;
/// Four times as many as there are codes, so that a search seldom passes the first.
const SLOTS: usize = 4 << MOST_BITS;

/// The codes of the strings so far. Each is an earlier string and one more index, which make its key.
struct Dictionary {
    /// A key above its code, or 0.
    slots: Vec<u32>,
}

impl Dictionary {
    /// The code of a key, or else the slot for it.
    fn find(&self, key: u32) -> Result<u32, usize> {
        let mut slot = (key.wrapping_mul(0x9e37_79b1) >> (32 - SLOTS.ilog2())) as usize;
        loop {
            match self.slots[slot] {
                0 => return Err(slot),
                entry if entry >> MOST_BITS == key => return Ok(entry & ((1 << MOST_BITS) - 1)),
                _ => slot = (slot + 1) % SLOTS,
            }
        }
    }
}

/// The bits in an index, as one byte, and then the codes.
pub(super) fn compress(indices: &[u8]) -> Vec<u8> {
    let index_bits = (indices.iter().fold(2, |all, index| all | index)).ilog2() + 1;
    let (clear, end) = (1 << index_bits, (1 << index_bits) + 1);
    let (mut bits, mut dictionary) = (Bits::default(), Dictionary { slots: vec![0; SLOTS] });
    // Each code is as wide as the last one that was given out.
    let (mut last, width) = (end, |last: u32| (last.ilog2() + 1).min(MOST_BITS));
    bits.push(index_bits, 8);
    bits.push(clear, width(last));
    if let Some((&first, rest)) = indices.split_first() {
        let mut string = u32::from(first);
        for index in rest.iter().map(|&index| u32::from(index)) {
            let key = string << 8 | index;
            string = dictionary.find(key).unwrap_or_else(|slot| {
                bits.push(string, width(last));
                last += 1;
                if last < 1 << MOST_BITS {
                    dictionary.slots[slot] = key << MOST_BITS | last;
                } else {
                    bits.push(clear, MOST_BITS);
                    dictionary.slots.fill(0);
                    last = end;
                }
                index
            });
        }
        bits.push(string, width(last));
        last += 1;
    }
    bits.push(end, width(last));
    bits.into_bytes()
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;
    use weezl::BitOrder;
    use weezl::decode::Decoder;

    fn decompressed(indices: &[u8]) -> Vec<u8> {
        let bytes = super::compress(indices);
        Decoder::new(BitOrder::Lsb, bytes[0]).decode(&bytes[1..]).unwrap()
    }

    proptest! {
        #![proptest_config(ProptestConfig::with_cases(60))]
        #[test]
        fn another_decoder_gets_the_indices_back(
            runs in vec((any::<u8>(), prop_oneof![9 => Just(1), 1 => 1..90usize]), 0..12_000),
            shift in 0..8,
        ) {
            let indices: Vec<u8> = runs.iter().flat_map(|&(index, length)| vec![index >> shift; length]).collect();
            prop_assert!(decompressed(&indices) == indices);
        }
    }

    #[test]
    fn the_end_can_fall_where_codes_widen_or_run_out() {
        // No two neighbours come twice, so each index takes a code.
        let indices: Vec<u8> = (0..16u8)
            .flat_map(|step| (0..=255u8).map(move |at| at.wrapping_mul(2 * step + 1)))
            .collect();
        for length in (0..4).chain(250..260).chain(762..772).chain(3830..3850) {
            assert_eq!(decompressed(&indices[..length]), indices[..length]);
        }
    }
}
