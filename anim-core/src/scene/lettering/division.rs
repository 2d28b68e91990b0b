//! Sharing out the glyphs of a typeset among a shape and its parts. Each glyph is drawn by one of them.

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::piece::glyphs_of;
use super::{Piece, Selector, Typeset};
use crate::scene::ShapeRef;

#[derive(Clone, Debug)]
pub(crate) struct TakenPart {
    pub selector: Selector,
    pub shape: ShapeRef,
    /// The index of the part that it is in.
    pub container: Option<usize>,
    /// The group of the parts that are in this one, which gives them the space of the whole.
    pub holder: Option<ShapeRef>,
    /// Of two that overlap, with neither inside the other, the higher has the letters that they share.
    pub rank: usize,
}

#[derive(Debug)]
pub(crate) struct Division {
    rest: Arc<Piece>,
    pieces: Vec<Arc<Piece>>,
    by_letters: FxHashMap<Range<usize>, usize>,
}

fn is_inside(inner: &Range<usize>, outer: &Range<usize>) -> bool {
    inner != outer && outer.start <= inner.start && inner.end <= outer.end
}

impl Division {
    pub(super) fn new(typeset: &Arc<Typeset>, parts: &[TakenPart]) -> Self {
        if parts.is_empty() {
            let rest = Arc::new(Piece::whole(typeset, None));
            return Self { rest, pieces: Vec::new(), by_letters: FxHashMap::default() };
        }
        let selections = selections(typeset, parts);
        let (mut rest, mut glyphs) = (Vec::new(), vec![Vec::new(); parts.len()]);
        let mut start = 0;
        for run in owners(typeset, parts, &selections).chunk_by(Option::eq) {
            let own = run[0].map_or(&mut rest, |part| &mut glyphs[part]);
            own.extend(glyphs_of(typeset, start..start + run.len()));
            start += run.len();
        }
        let piece = |((part, letters), glyphs): ((&TakenPart, &Range<usize>), _)| {
            let around =
                part.container.map_or(0..typeset.letters.len(), |it| selections[it].clone());
            Arc::new(Piece::new(typeset, letters.clone(), around, glyphs))
        };
        let pieces = parts.iter().zip(&selections).zip(glyphs).map(piece).collect();
        let by_letters = selections.into_iter().zip(0..).collect();
        Self { rest: Arc::new(Piece::whole(typeset, Some(rest))), pieces, by_letters }
    }

    pub fn piece(&self, part: Option<usize>) -> &Arc<Piece> {
        part.map_or(&self.rest, |part| &self.pieces[part])
    }

    /// The part that has just these letters.
    pub fn part_of(&self, letters: &Range<usize>) -> Option<usize> {
        self.by_letters.get(letters).copied()
    }

    /// The parts that share letters with this one, with neither inside the other.
    pub fn rivals_of(&self, part: usize) -> impl Iterator<Item = usize> {
        let own = &self.pieces[part].letters;
        let crosses = |a: &Range<usize>, b: &Range<usize>| {
            a.start < b.start && b.start < a.end && a.end < b.end
        };
        let is_rival = move |other: &Range<usize>| crosses(own, other) || crosses(other, own);
        (0..self.pieces.len()).filter(move |&other| is_rival(&self.pieces[other].letters))
    }

    /// For each part, the innermost one that it lies inside.
    pub fn containers(&self) -> Vec<Option<usize>> {
        let letters = |part: usize| &self.pieces[part].letters;
        let mut order: Vec<usize> =
            (0..self.pieces.len()).filter(|&it| !letters(it).is_empty()).collect();
        order.sort_by_key(|&part| (letters(part).start, std::cmp::Reverse(letters(part).end)));
        let (mut containers, mut open) = (vec![None; self.pieces.len()], Vec::new());
        for part in order {
            while open.pop_if(|&mut outer| !is_inside(letters(part), letters(outer))).is_some() {}
            containers[part] = open.last().copied();
            open.push(part);
        }
        containers
    }

    pub(super) fn validate(&self, typeset: &Arc<Typeset>, parts: &[TakenPart]) {
        let fresh = Self::new(typeset, parts);
        assert!((&self.rest, &self.pieces) == (&fresh.rest, &fresh.pieces));
    }
}

/// One that finds nothing now has no letters.
fn selections(typeset: &Typeset, parts: &[TakenPart]) -> Vec<Range<usize>> {
    let mut results = FxHashMap::default();
    let letters_of = |TakenPart { selector: Selector { query, nth }, .. }: &TakenPart| {
        let found = results.entry(query.clone()).or_insert_with(|| query.run(typeset));
        found.get(*nth).cloned().unwrap_or_default()
    };
    parts.iter().map(letters_of).collect()
}

/// For each letter, the part that draws it.
fn owners(
    typeset: &Typeset,
    parts: &[TakenPart],
    selections: &[Range<usize>],
) -> Vec<Option<usize>> {
    let mut owners: Vec<Option<usize>> = vec![None; typeset.letters.len()];
    let mut order: Vec<usize> = (0..parts.len()).collect();
    order.sort_by_key(|&part| parts[part].rank);
    for part in order {
        let own = &selections[part];
        for letter in own.clone().filter(|&letter| !typeset.letters[letter].is_in_margin) {
            if !owners[letter].is_some_and(|other| is_inside(&selections[other], own)) {
                owners[letter] = Some(part);
            }
        }
    }
    owners
}
