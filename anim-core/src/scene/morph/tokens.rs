//! The units in which letters glide: words, numbers and signs. And which of them two ends share.

use std::ops::Range;

use super::by_parts::End;
use super::matching::Partners;
use crate::scene::lettering::{Grammar, Typeset};
use crate::value::Vec2;

/// Two words that share this much of their letters keep those.
const ALIKE: f64 = 0.65;
/// How many of the words that are left a word is compared with.
const MOST_COMPARED: usize = 64;
/// A symbol would rather go this many pixels farther than change its size by half.
const COST_OF_RESIZING: f64 = 1000.0;

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub key: String,
    /// Among those of its end.
    pub glyphs: Range<usize>,
    /// Counted through all the texts of its end.
    pub line: usize,
    /// From the middle of its end.
    pub offset: Vec2,
    pub size: f64,
}

impl Token {
    /// Takes in the next, which is its own next letter.
    pub fn absorb(&mut self, next: &Self) {
        self.key += &next.key;
        self.glyphs.end = next.glyphs.end;
    }

    fn cost_to(&self, other: &Self) -> f64 {
        let resizing = (self.size - other.size).abs() / self.size.max(other.size);
        (self.offset - other.offset).length() + COST_OF_RESIZING * (2.0 * resizing).min(1.0)
    }
}

/// What a letter is known by. In a formula that is less than its command: a `\left(` is a `(`.
pub(super) fn key_of(typeset: &Typeset, letter: usize) -> &str {
    let source = typeset.source_of(typeset.cluster_of(letter));
    let command = source.strip_prefix('\\').filter(|_| typeset.grammar == Grammar::Formula);
    let Some(command) = command else { return source };
    match command
        .split_at(command.find(|it: char| !it.is_ascii_alphabetic()).unwrap_or(command.len()))
    {
        ("dfrac" | "tfrac" | "cfrac" | "over", "") => "\\frac",
        ("begin" | "end" | "", _) | (_, "") => source,
        (_, delimiter) => delimiter.trim_start(),
    }
}

/// Whether two letters with nothing between them are of one token.
pub(super) fn are_one_token(grammar: Grammar, keys: [&str; 2]) -> bool {
    let both = |test: fn(char) -> bool| keys.iter().all(|key| key.starts_with(test));
    match grammar {
        Grammar::Prose => both(char::is_alphabetic) || both(char::is_numeric),
        Grammar::Formula => both(char::is_numeric),
        Grammar::Code => both(|it| it.is_alphanumeric() || it == '_'),
    }
}

fn keys(tokens: &[Token]) -> Vec<&str> {
    tokens.iter().map(|token| &*token.key).collect()
}

/// By the longest stretches that are the same, in any order.
pub(super) fn pair_freely(tokens: [&[Token]; 2], partners: &mut Partners, shortest: usize) {
    let [from, into] = tokens.map(keys);
    partners.join_runs([&from, &into], shortest, |from, into| {
        tokens[0][from].cost_to(&tokens[1][into])
    });
}

/// By a diff of lines, then of the tokens of the lines that it replaces, and last by what has moved.
#[cfg(feature = "code")]
pub(super) fn pair_code(tokens: [&[Token]; 2], partners: &mut Partners) {
    const SHORTEST_MOVE: usize = 3;
    let all = tokens.map(keys);
    let starts = tokens.map(|tokens| {
        let is_start =
            |&at: &usize| at == 0 || at == tokens.len() || tokens[at].line != tokens[at - 1].line;
        Vec::from_iter((0..=tokens.len()).filter(is_start))
    });
    let lines =
        [0, 1].map(|end| Vec::from_iter(starts[end].windows(2).map(|it| &all[end][it[0]..it[1]])));
    let lengths = lines.each_ref().map(Vec::len);
    let mut same_lines = Partners::new(lengths);
    let replaced = same_lines.join_by_diff([&lines[0], &lines[1]], lengths.map(|length| 0..length));
    let join_lines = |same_lines: &Partners, partners: &mut Partners, shortest: usize| {
        for (from, into) in same_lines.pairs().filter(|&(from, _)| lines[0][from].len() >= shortest)
        {
            (starts[0][from]..starts[0][from + 1])
                .zip(starts[1][into]..)
                .for_each(|(a, b)| partners.join(a, b));
        }
    };
    join_lines(&same_lines, partners, 1);
    same_lines.join_runs([&lines[0], &lines[1]], 1, |from, into| from.abs_diff(into) as f64);
    join_lines(&same_lines, partners, SHORTEST_MOVE);
    for hunk in replaced {
        let tokens = [0, 1].map(|end| starts[end][hunk[end].start]..starts[end][hunk[end].end]);
        partners.join_by_diff([&all[0], &all[1]], tokens);
    }
    pair_freely(tokens, partners, SHORTEST_MOVE);
}

/// Words that have no partner, but most of their letters in common: "cat" and "cats".
pub(super) fn similar_words(tokens: [&[Token]; 2], partners: &Partners) -> Vec<(usize, usize)> {
    let letters = |token: &Token| {
        let mut letters = Vec::from_iter(token.key.chars());
        letters.sort_unstable();
        letters
    };
    let mut others: Vec<_> =
        partners.singles(End::Into).map(|into| (into, letters(&tokens[1][into]))).collect();
    let most_alike = |from: usize| {
        let own = letters(&tokens[0][from]);
        let scores =
            others.iter().take(MOST_COMPARED).map(|(_, other)| likeness(&own, other)).enumerate();
        let best = scores.filter(|&(_, score)| score >= ALIKE).min_by(|a, b| b.1.total_cmp(&a.1));
        Some((from, others.remove(best?.0).0))
    };
    partners.singles(End::From).filter_map(most_alike).collect()
}

/// The share of their letters that two have in common. Both are sorted.
fn likeness(one: &[char], other: &[char]) -> f64 {
    let mut rest = other.iter().peekable();
    let is_shared = |letter: &&char| {
        while rest.next_if(|it| it < letter).is_some() {}
        rest.next_if_eq(letter).is_some()
    };
    2.0 * one.iter().filter(is_shared).count() as f64 / (one.len() + other.len()) as f64
}
