//! Which letters a part stands for.

use std::ops::Range;
use std::sync::Arc;

use super::typeset::Letter;
use super::{Grammar, Typeset};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Query {
    Matches(Arc<str>),
    Letters,
    Words,
    Lines,
}

/// A part keeps this, and so finds its letters again when the text changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Selector {
    pub query: Query,
    pub nth: usize,
}

impl Query {
    /// The letters of each result, in the order of the source.
    pub fn run(&self, typeset: &Typeset) -> Vec<Range<usize>> {
        let letters = &typeset.letters;
        let has_ink = |letter: &Letter| !letter.glyphs.is_empty();
        match self {
            Self::Letters => runs(letters, has_ink, |_, _| true),
            Self::Words => runs(letters, has_ink, |_, next| next.starts_word),
            Self::Lines => runs(letters, |_| true, |last, next| last.line != next.line),
            Self::Matches(wanted) => {
                let covered = |source: Range<usize>| {
                    let start = letters.partition_point(|it| it.source.end <= source.start);
                    start..letters.partition_point(|it| it.source.start < source.end).max(start)
                };
                let mut found: Vec<_> = matches(typeset, wanted).into_iter().map(covered).collect();
                found.retain(|letters| !letters.is_empty());
                found.dedup();
                found
            }
        }
    }
}

fn matches(typeset: &Typeset, wanted: &str) -> Vec<Range<usize>> {
    let wanted = match typeset.grammar {
        #[cfg(feature = "math")]
        Grammar::Formula => return super::formula::matches(&typeset.source, wanted),
        Grammar::Code => &wanted.replace("\r\n", "\n"),
        _ => wanted,
    };
    typeset.source.match_indices(wanted).map(|(at, found)| at..at + found.len()).collect()
}

fn runs(
    letters: &[Letter],
    counts: impl Fn(&Letter) -> bool,
    is_apart: impl Fn(&Letter, &Letter) -> bool,
) -> Vec<Range<usize>> {
    let mut runs: Vec<Range<usize>> = Vec::new();
    for (index, letter) in
        letters.iter().enumerate().filter(|(_, it)| counts(it) && !it.is_in_margin)
    {
        match runs.last_mut() {
            Some(run) if !is_apart(&letters[run.end - 1], letter) => run.end = index + 1,
            _ => runs.push(index..index + 1),
        }
    }
    runs
}
