//! LZMA with no header and no end marker, as `script/unpack.js` reads it: `lc` is 3, and `lp` and `pb` are 0.
//!
//! Browsers only have gzip, which is two fifths larger. The encoder is here because users optimise this
//! crate alone: in their debug builds, a library's makes a page take six times as long to write.

mod matches;
mod parse;
mod range_coder;
mod symbols;

use parse::Parser;
use range_coder::RangeEncoder;
use symbols::History;

/// For under 4 GB.
pub(super) fn compress(bytes: &[u8]) -> Vec<u8> {
    let (mut parser, mut encoder) = (Parser::new(bytes), RangeEncoder::new());
    let (mut at, mut history) = (0, History::default());
    while at < bytes.len() {
        for symbol in parser.cheapest(at, history, encoder.odds()) {
            symbols::write(&mut encoder, symbol, history, bytes, at);
            (at, history) = (at + symbol.length(), history.after(symbol));
        }
    }
    encoder.finish()
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Write};

    use lzma_rust2::{LzmaOptions, LzmaReader, LzmaWriter};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::compress;

    fn unpacked(packed: &[u8], length: usize) -> Vec<u8> {
        let mut reader = LzmaReader::new(packed, length as u64, 3, 0, 0, 1 << 24, None).unwrap();
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).unwrap();
        bytes
    }

    proptest! {
        #[test]
        fn any_bytes_unpack_to_themselves(
            words in vec(prop_oneof![vec(any::<u8>(), 1..400), vec(0..3_u8, 1..40)], 1..8),
            uses in vec((0..8_usize, 1..400_usize, 1..12_usize), 0..30),
        ) {
            let repeated = |(word, most, times): (usize, usize, usize)| {
                let word = &words[word % words.len()];
                word[..most.min(word.len())].repeat(times)
            };
            let bytes: Vec<u8> = uses.into_iter().flat_map(repeated).collect();
            prop_assert_eq!(unpacked(&compress(&bytes), bytes.len()), bytes);
        }
    }

    #[test]
    fn far_matches_unpack() {
        let program = std::fs::read(std::env::current_exe().unwrap()).unwrap();
        let bytes = [&program[..300_000], &program[..5000]].concat();
        assert!(unpacked(&compress(&bytes), bytes.len()) == bytes);
    }

    #[test]
    fn a_real_file_is_within_three_percent_of_the_librarys_size() {
        let bytes = include_str!("../../scene/schema.rs").as_bytes();
        let options = LzmaOptions { lc: 3, lp: 0, pb: 0, ..LzmaOptions::with_preset(6) };
        let mut writer = LzmaWriter::new_no_header(Vec::new(), &options, false).unwrap();
        writer.write_all(bytes).unwrap();
        let (ours, theirs) = (compress(bytes), writer.finish().unwrap());
        assert!(unpacked(&ours, bytes.len()) == bytes);
        assert!(ours.len() * 100 <= theirs.len() * 103, "{} for {}", ours.len(), theirs.len());
    }
}
