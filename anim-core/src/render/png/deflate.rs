//! The zlib format (RFC 1950) around Deflate's blocks (RFC 1951).

use super::Bits;
use super::huffman::Code;
use super::matches::{Match, Token, Tokens};

const BLOCK_TOKENS: usize = 1 << 15;
const END_OF_BLOCK: usize = 256;
/// The order in which a block gives the lengths of the code that its other codes are written in.
const ORDER: [usize; 19] = [16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15];

pub(super) fn zlib(data: &[u8]) -> Vec<u8> {
    let (mut bits, mut tokens, mut block) = (Bits::default(), Tokens::new(data), Vec::new());
    bits.push(u16::from_le_bytes([0x78, 0x9c]).into(), 16);
    loop {
        block.clear();
        block.extend(tokens.by_ref().take(BLOCK_TOKENS));
        let is_last = block.len() < BLOCK_TOKENS;
        bits.push(is_last.into(), 1);
        write_block(&block, &mut bits);
        if is_last {
            let mut bytes = bits.into_bytes();
            bytes.extend(adler32(data).to_be_bytes());
            return bytes;
        }
    }
}

/// One of a code, with the plain bits that follow it.
#[derive(Clone, Copy)]
struct Symbol {
    index: usize,
    extra: u32,
    extra_bits: u32,
}

impl Symbol {
    fn plain(index: usize) -> Self {
        Self { index, extra: 0, extra_bits: 0 }
    }

    /// Lengths and distances are written as floats, whose symbol holds so many bits of mantissa.
    fn of_number(number: u32, mantissa_bits: u32, first: usize) -> Self {
        let extra_bits = (number | 1).ilog2().saturating_sub(mantissa_bits);
        let index = first + ((extra_bits << mantissa_bits) + (number >> extra_bits)) as usize;
        Self { index, extra: number & ((1 << extra_bits) - 1), extra_bits }
    }

    /// Its length and its distance.
    fn of_match(Match { length, distance }: Match) -> [Self; 2] {
        let length = match length {
            258 => Self::plain(285),
            _ => Self::of_number(u32::from(length) - 3, 2, END_OF_BLOCK + 1),
        };
        [length, Self::of_number(u32::from(distance) - 1, 1, 0)]
    }

    fn write(self, code: &Code, bits: &mut Bits) {
        code.write(self.index, bits);
        bits.push(self.extra, self.extra_bits);
    }
}

/// With codes of its own, or with the fixed ones if that is shorter.
fn write_block(tokens: &[Token], bits: &mut Bits) {
    let (mut literal_counts, mut distance_counts) = ([0; 286], [0; 30]);
    literal_counts[END_OF_BLOCK] = 1;
    for &token in tokens {
        match token {
            Token::Literal(byte) => literal_counts[usize::from(byte)] += 1,
            Token::Copy(found) => {
                let [length, distance] = Symbol::of_match(found);
                literal_counts[length.index] += 1;
                distance_counts[distance.index] += 1;
            }
        }
    }
    let cost = |codes: &[Code; 2]| codes[0].cost(&literal_counts) + codes[1].cost(&distance_counts);
    let own = [Code::fitting(&literal_counts, 15), Code::fitting(&distance_counts, 15)];
    let fixed = [[[8; 144].as_slice(), &[9; 112], &[7; 24], &[8; 8]].concat(), vec![5; 32]];
    let (fixed, header) = (fixed.map(Code::with_lengths), Header::of(&own));
    let [literals, distances] = if cost(&fixed) <= cost(&own) + header.cost {
        bits.push(0b01, 2);
        fixed
    } else {
        bits.push(0b10, 2);
        header.write(bits);
        own
    };
    for &token in tokens {
        match token {
            Token::Literal(byte) => literals.write(byte.into(), bits),
            Token::Copy(found) => {
                let [length, distance] = Symbol::of_match(found);
                length.write(&literals, bits);
                distance.write(&distances, bits);
            }
        }
    }
    literals.write(END_OF_BLOCK, bits);
}

/// The lengths of the words in a block's own codes.
struct Header {
    symbols: Vec<Symbol>,
    code: Code,
    /// In bits.
    cost: u32,
}

impl Header {
    fn of([literals, distances]: &[Code; 2]) -> Self {
        let lengths = [literals.lengths.as_slice(), &distances.lengths].concat();
        let mut symbols = Vec::new();
        for run in lengths.chunk_by(|&a, &b| a == 0 && b == 0).flat_map(|run| run.chunks(138)) {
            match run.len() as u32 {
                zeros @ 11.. => {
                    symbols.push(Symbol { index: 18, extra: zeros - 11, extra_bits: 7 })
                }
                zeros @ 3.. => symbols.push(Symbol { index: 17, extra: zeros - 3, extra_bits: 3 }),
                _ => symbols.extend(run.iter().map(|&length| Symbol::plain(length.into()))),
            }
        }
        let mut counts = [0; ORDER.len()];
        symbols.iter().for_each(|symbol| counts[symbol.index] += 1);
        let code = Code::fitting(&counts, 7);
        let extras: u32 = symbols.iter().map(|symbol| symbol.extra_bits).sum();
        Self { cost: 14 + 3 * ORDER.len() as u32 + code.cost(&counts) + extras, symbols, code }
    }

    fn write(&self, bits: &mut Bits) {
        // How many lengths each of the three codes has, over the least that it may have.
        bits.push(286 - 257, 5);
        bits.push(30 - 1, 5);
        bits.push(ORDER.len() as u32 - 4, 4);
        ORDER.iter().for_each(|&index| bits.push(self.code.lengths[index].into(), 3));
        self.symbols.iter().for_each(|symbol| symbol.write(&self.code, bits));
    }
}

fn adler32(data: &[u8]) -> u32 {
    const MODULUS: u64 = 65_521;
    let (mut low, mut high) = (1, 0);
    // A byte is in as many of the running sums as there are bytes from it on.
    for chunk in data.chunks(256) {
        let (mut sum, mut weighted, length) = (0u32, 0u32, chunk.len() as u16);
        if chunk != [0; 256] {
            for (&byte, at) in chunk.iter().zip(0..length) {
                sum += u32::from(byte);
                weighted += u32::from(u16::from(byte) * (length - at));
            }
        }
        high = (high + low * u64::from(length) + u64::from(weighted)) % MODULUS;
        low = (low + u64::from(sum)) % MODULUS;
    }
    (high << 16 | low) as u32
}
