use std::ops::Range;
use std::sync::Arc;

use crate::scene::Figure;
use crate::scene::curve::to_affine;
use crate::scene::fonts::GlyphShape;
use crate::value::{Bounds, Color, Transform, Vec2};

/// A source as placed glyphs, in pixels about the centre of its box.
#[derive(Debug, PartialEq)]
pub(crate) struct Typeset {
    pub size: Vec2,
    /// That of the first line, from the top.
    pub baseline: f64,
    pub em: f64,
    pub source: Arc<str>,
    pub grammar: Grammar,
    /// In the order of the source.
    pub letters: Vec<Letter>,
    /// Those that have any ink, in the order of their letters.
    pub glyphs: Arc<[Glyph]>,
    pub missing: Vec<char>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Grammar {
    Prose,
    Formula,
    Code,
}

/// The smallest thing that can be a part: what a reader takes for one character, or a token of TeX.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Letter {
    pub source: Range<usize>,
    /// Its advance by the height of its line. In a formula, the box around its ink.
    pub cell: Bounds,
    /// Empty for a space. The letters of a ligature share theirs.
    pub glyphs: Range<usize>,
    pub line: usize,
    pub starts_word: bool,
    /// It is a line's number, which no part takes.
    pub is_in_margin: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Glyph {
    pub shape: Arc<GlyphShape>,
    pub place: Transform,
    /// It counts in place of the `fill`.
    pub color: Option<Color>,
    /// Its place among the glyphs of its typeset.
    pub index: usize,
    /// The first that it stands for.
    pub letter: usize,
}

impl Glyph {
    pub fn has_shape_of(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.shape, &other.shape) || self.shape.outline == other.shape.outline
    }

    pub fn outline_of(glyphs: &[Self]) -> Figure {
        let placed = glyphs.iter().flat_map(|glyph| {
            let place = to_affine(glyph.place);
            glyph.shape.outline.iter().map(move |element| place * element)
        });
        Figure::of_path(placed.collect())
    }
}

impl PartialEq for Glyph {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.place, it.color, it.index, it.letter);
        key(self) == key(other) && self.has_shape_of(other)
    }
}

impl Typeset {
    pub fn empty(grammar: Grammar) -> Self {
        let (source, letters, glyphs, missing) = Default::default();
        Self { size: Vec2::ZERO, baseline: 0.0, em: 0.0, source, grammar, letters, glyphs, missing }
    }

    /// The source of some letters that are next to each other.
    pub fn source_of(&self, letters: Range<usize>) -> &str {
        let letters = &self.letters[letters];
        let ends = letters.first().zip(letters.last());
        ends.map_or("", |(first, last)| &self.source[first.source.start..last.source.end])
    }

    /// The letters that share their glyphs with this one, itself included.
    pub fn cluster_of(&self, letter: usize) -> Range<usize> {
        let glyphs = &self.letters[letter].glyphs;
        if glyphs.is_empty() {
            return letter..letter + 1;
        }
        let first = self.glyphs[glyphs.start].letter;
        first..first + self.letters[first..].iter().take_while(|it| it.glyphs == *glyphs).count()
    }
}
