//! The format: which bits stand for a symbol, and by which odds each is coded.

pub const SHORTEST: usize = 2;
pub const LONGEST: usize = 273;
/// Matches of this length or more have the same odds for their distances.
pub const LONG: usize = 5;

const STATES: usize = 12;
/// Each is where a table of odds begins.
const IS_MATCH: usize = 0;
const IS_REPEAT: usize = IS_MATCH + STATES;
const IS_LONG_REPEAT: usize = IS_REPEAT + STATES;
const IS_OLDER_REPEAT: usize = IS_LONG_REPEAT + STATES;
const SLOTS: usize = IS_OLDER_REPEAT + 3 * STATES;
const NEAR_DISTANCES: usize = SLOTS + 4 * 64;
const FAR_DISTANCES: usize = NEAR_DISTANCES + 128;
pub const MATCH_LENGTHS: usize = FAR_DISTANCES + 16;
pub const REPEAT_LENGTHS: usize = MATCH_LENGTHS + 274;
const LITERALS: usize = REPEAT_LENGTHS + 274;
pub const CONTEXTS: usize = LITERALS + 8 * 0x300;

#[derive(Clone, Copy, Debug)]
pub enum Symbol {
    Literal,
    /// From one of the last four distances. From the latest, the length may be 1.
    Repeat {
        age: usize,
        length: usize,
    },
    /// `gap` is the distance less one.
    Match {
        gap: u32,
        length: usize,
    },
}

impl Symbol {
    pub fn length(self) -> usize {
        match self {
            Self::Literal => 1,
            Self::Repeat { length, .. } | Self::Match { length, .. } => length,
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct History {
    /// Tells the sorts of the last few symbols. Under 7, the last was a literal.
    state: usize,
    /// Of the last four matches, the latest first.
    pub gaps: [u32; 4],
}

impl History {
    pub fn after(self, symbol: Symbol) -> Self {
        let Self { state, mut gaps } = self;
        let by_last = |literal: usize, other: usize| if state < 7 { literal } else { other };
        let state = match symbol {
            Symbol::Literal => state.saturating_sub(if state < 10 { 3 } else { 6 }),
            Symbol::Repeat { length: 1, .. } => by_last(9, 11),
            Symbol::Repeat { age, .. } => {
                gaps[..=age].rotate_right(1);
                by_last(8, 11)
            }
            Symbol::Match { gap, .. } => {
                gaps = [gap, gaps[0], gaps[1], gaps[2]];
                by_last(7, 10)
            }
        };
        Self { state, gaps }
    }
}

/// Writes bits, or adds up what they would cost.
pub trait Coder {
    fn bit(&mut self, context: usize, bit: bool);

    /// Bits that are as likely to be 0 as 1, the highest first.
    fn even_bits(&mut self, value: u32, count: u32);

    /// The odds of each bit go by those before it.
    fn tree(&mut self, table: usize, bits: impl Iterator<Item = bool>) {
        bits.fold(1, |node, bit| {
            self.bit(table + node, bit);
            2 * node + usize::from(bit)
        });
    }
}

fn lowest_first(value: usize, count: u32) -> impl DoubleEndedIterator<Item = bool> {
    (0..count).map(move |place| value >> place & 1 == 1)
}

/// A symbol for the bytes from `at` on.
pub fn write(coder: &mut impl Coder, symbol: Symbol, history: History, bytes: &[u8], at: usize) {
    sort(coder, symbol, history);
    match symbol {
        Symbol::Literal => literal(coder, history, bytes, at),
        Symbol::Repeat { length: 1, .. } => {}
        Symbol::Repeat { length: own, .. } => length(coder, REPEAT_LENGTHS, own),
        Symbol::Match { gap, length: own } => {
            length(coder, MATCH_LENGTHS, own);
            distance(coder, gap, own);
        }
    }
}

/// All that comes before a byte, a length or a distance.
pub fn sort(coder: &mut impl Coder, symbol: Symbol, History { state, .. }: History) {
    coder.bit(IS_MATCH + state, !matches!(symbol, Symbol::Literal));
    match symbol {
        Symbol::Literal => {}
        Symbol::Match { .. } => coder.bit(IS_REPEAT + state, false),
        Symbol::Repeat { age, length } => {
            coder.bit(IS_REPEAT + state, true);
            for than in 0..=age.min(2) {
                coder.bit(IS_OLDER_REPEAT + than * STATES + state, age > than);
            }
            if age == 0 {
                coder.bit(IS_LONG_REPEAT + state, length > 1);
            }
        }
    }
}

fn literal(coder: &mut impl Coder, history: History, bytes: &[u8], at: usize) {
    let table = LITERALS + 0x300 * usize::from(bytes[..at].last().map_or(0, |last| last >> 5));
    // After a match, the odds also go by the byte that would have been next in it, while the two agree.
    let mut expected = (history.state >= 7).then(|| bytes[at - 1 - history.gaps[0] as usize]);
    let mut node = 1;
    for place in (0..8).rev() {
        let bit = bytes[at] >> place & 1;
        let hint = expected.map_or(0, |byte| 1 + usize::from(byte >> place & 1));
        coder.bit(table + 0x100 * hint + node, bit == 1);
        expected = expected.filter(|byte| byte >> place & 1 == bit);
        node = 2 * node + usize::from(bit);
    }
}

pub fn length(coder: &mut impl Coder, table: usize, length: usize) {
    let excess = length - SHORTEST;
    let tier = (excess / 8).min(2);
    for than in 0..=tier.min(1) {
        coder.bit(table + than, tier > than);
    }
    let bits = lowest_first(excess - 8 * tier, if tier < 2 { 3 } else { 8 });
    coder.tree(table + 2 + 8 * tier, bits.rev());
}

/// Its slot, which gives its size and its two highest bits, and then the rest.
pub fn distance(coder: &mut impl Coder, gap: u32, length: usize) {
    let count = gap.max(2).ilog2() - 1;
    let (slot, rest) = (2 * count + (gap >> count), gap % (1 << count));
    coder.tree(SLOTS + 64 * (length.min(LONG) - SHORTEST), lowest_first(slot as usize, 6).rev());
    if gap < 128 {
        coder.tree(NEAR_DISTANCES + (gap - rest) as usize, lowest_first(rest as usize, count));
    } else {
        coder.even_bits(rest >> 4, count - 4);
        coder.tree(FAR_DISTANCES, lowest_first(rest as usize, 4));
    }
}
