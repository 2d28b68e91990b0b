//! Finding where bytes repeat earlier ones (LZ77), with hash chains.
//!
//! A drawn frame is mostly long runs of zeros once it is filtered, so those cost next to nothing.

use crate::value::shared_start;

const WINDOW: usize = 1 << 15;
const SHORTEST: usize = 4;
const LONGEST: usize = 258;
const HASH_BITS: u32 = 15;
/// So many earlier places are tried.
const TRIES: usize = 12;
/// A match of this length is taken at once, and only its end is remembered.
const LONG: usize = 24;

#[derive(Clone, Copy)]
pub(super) enum Token {
    Literal(u8),
    Copy(Match),
}

#[derive(Clone, Copy)]
pub(super) struct Match {
    pub length: u16,
    pub distance: u16,
}

pub(super) struct Tokens<'a> {
    data: &'a [u8],
    at: usize,
    /// The best match at `at`, if it was found while looking ahead.
    ahead: Option<Match>,
    /// For each hash, one more than the last place that had it.
    latest: Vec<u32>,
    /// For each place in the window, what `latest` was before it.
    earlier: Vec<u32>,
}

impl<'a> Tokens<'a> {
    pub fn new(data: &'a [u8]) -> Self {
        let (latest, earlier) = (vec![0; 1 << HASH_BITS], vec![0; WINDOW.min(data.len())]);
        Self { data, at: 0, ahead: None, latest, earlier }
    }

    /// Gives one more than the last place that may start with the same bytes, or 0.
    fn remember(&mut self, at: usize) -> u32 {
        let Some(&start) = self.data[at..].first_chunk::<SHORTEST>() else { return 0 };
        let hash = u32::from_le_bytes(start).wrapping_mul(0x9e37_79b1) >> (32 - HASH_BITS);
        let last = std::mem::replace(&mut self.latest[hash as usize], at as u32 + 1);
        self.earlier[at % WINDOW] = last;
        last
    }

    /// The longest that is found of over `length` bytes. It also remembers the place.
    fn search(&mut self, at: usize, mut length: usize) -> Option<Match> {
        let own = &self.data[at..self.data.len().min(at + LONGEST)];
        let (mut next, mut best) = (self.remember(at) as usize, None);
        for _ in 0..TRIES {
            let Some(place) = next.checked_sub(1).filter(|place| at - place < WINDOW) else {
                break;
            };
            let Some(&beyond) = own.get(length) else { break };
            if self.data[place + length] == beyond {
                let shared = shared_start(&self.data[place..][..own.len()], own);
                if shared > length {
                    length = shared;
                    best = Some(Match { length: length as u16, distance: (at - place) as u16 });
                }
            }
            next = self.earlier[place % WINDOW] as usize;
        }
        best
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    fn next(&mut self) -> Option<Token> {
        let (at, &byte) = (self.at, self.data.get(self.at)?);
        self.at += 1;
        let Some(found) = self.ahead.take().or_else(|| self.search(at, SHORTEST - 1)) else {
            return Some(Token::Literal(byte));
        };
        let length = usize::from(found.length);
        if length < LONG {
            self.ahead = self.search(at + 1, length);
            if self.ahead.is_some() {
                return Some(Token::Literal(byte));
            }
        }
        self.at = at + length;
        let unseen = if length < LONG { at + 2 } else { self.at - SHORTEST };
        (unseen..self.at).for_each(|place| _ = self.remember(place));
        Some(Token::Copy(found))
    }
}
