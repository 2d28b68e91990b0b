//! Breaking paragraphs into lines, and putting their glyphs in place. Lengths are in ems until then.

use std::sync::Arc;

use unicode_bidi::BidiInfo;

use super::paragraph::{Cluster, Paragraph};
use super::typeset::Letter;
use super::{Glyph, Grammar, TextStyle, Typeset};
use crate::value::{Bounds, Color, Transform, Vec2};

#[derive(Clone, Copy)]
pub(in crate::scene) struct Line<'a> {
    paragraph: &'a Paragraph,
    clusters: &'a [Cluster],
    /// What `letter_spacing` adds between two letters.
    spacing: f64,
}

impl<'a> Line<'a> {
    pub fn whole(paragraph: &'a Paragraph, style: &TextStyle) -> Self {
        let spacing =
            if style.font_size > 0.0 { style.letter_spacing / style.font_size } else { 0.0 };
        Self { paragraph, clusters: &paragraph.clusters, spacing }
    }

    /// As lines that are at most `room` wide, unless one letter is wider.
    pub fn wrapped(mut self, room: f64) -> Vec<Self> {
        let mut lines = Vec::new();
        while let Some(end) = self.first_break(room) {
            let spaces = self.clusters[..end].iter().rev().take_while(|it| it.is_space()).count();
            lines.push(Self { clusters: &self.clusters[..end - spaces], ..self });
            self.clusters = &self.clusters[end..];
        }
        lines.push(self);
        lines
    }

    pub fn width(self) -> f64 {
        (0..self.clusters.len())
            .fold(0.0, |x, index| self.after(index, x + self.gap_before(index)))
            .max(0.0)
    }

    /// Where a cluster ends that begins at `x`.
    fn after(self, index: usize, x: f64) -> f64 {
        let glyphs = &self.paragraph.glyphs[self.clusters[index].glyphs.clone()];
        glyphs.iter().fold(x, |x, glyph| x + glyph.advance)
    }

    fn gap_before(self, index: usize) -> f64 {
        let is_joined = || self.clusters[index].is_cursive && self.clusters[index - 1].is_cursive;
        if index == 0 || is_joined() { 0.0 } else { self.spacing }
    }

    /// Where the second line starts: at the last place that fits and allows it, or else within a word.
    fn first_break(self, room: f64) -> Option<usize> {
        let (clusters, mut width, mut has_ink) = (self.clusters, 0.0, false);
        let (mut word_start, mut letter_start) = (None, None);
        for (index, cluster) in clusters.iter().enumerate() {
            width = self.after(index, width + self.gap_before(index));
            if cluster.is_space() {
                continue;
            }
            if has_ink {
                let last = &clusters[index - 1];
                let after_dash = matches!(last.character, '-' | '‐' | '–' | '—')
                    && index > 1
                    && !clusters[index - 2].is_space();
                letter_start = Some(index);
                if cluster.may_begin_line.unwrap_or(last.is_space() || after_dash) {
                    word_start = Some(index);
                }
            }
            has_ink = true;
            // The margin lets a text fit a `wrap` that was read from its own width.
            if width > room * (1.0 + 1e-9) && letter_start.is_some() {
                return word_start.or(letter_start);
            }
        }
        None
    }

    /// Where each cluster begins, from the left end.
    fn lefts(self) -> Vec<f64> {
        let levels: Vec<_> = self.clusters.iter().map(|cluster| cluster.level).collect();
        let (mut lefts, mut x, mut last) = (vec![0.0; levels.len()], 0.0, None);
        for index in BidiInfo::reorder_visual(&levels) {
            // Two that run right to left have their gap before the one on the left.
            let gap =
                last.replace(index).map_or(0.0, |last: usize| self.gap_before(last.max(index)));
            lefts[index] = x + gap;
            x = self.after(index, x + gap);
        }
        lefts
    }
}

/// Makes a [`Typeset`] of lines, which must come in the order of the source.
pub(in crate::scene) struct Compositor {
    size: Vec2,
    em: f64,
    line_height: f64,
    baseline: f64,
    letters: Vec<Letter>,
    glyphs: Vec<Glyph>,
}

impl Compositor {
    pub fn new(width: f64, rows: usize, style: &TextStyle) -> Self {
        let (face, line_height) = (&style.fonts.faces[0], style.line_height().max(0.0));
        Self {
            size: Vec2::new(width, rows as f64 * line_height),
            em: style.font_size.max(0.0),
            line_height,
            baseline: face.baseline + (line_height - face.line_height) / 2.0,
            letters: Vec::new(),
            glyphs: Vec::new(),
        }
    }

    /// `color_at` takes a place in the source.
    pub fn add(
        &mut self,
        line: Line<'_>,
        indent: f64,
        row: usize,
        color_at: impl Fn(usize) -> Option<Color>,
    ) {
        let Self { em, line_height, .. } = *self;
        let top = row as f64 * line_height;
        let start = Vec2::new(indent, top + self.baseline) - self.size / 2.0;
        let (paragraph, top) = (line.paragraph, top - self.size.y / 2.0);
        let cell = |from: f64, to: f64| Bounds {
            min: Vec2::new(start.x + from.min(to), top) * em,
            max: Vec2::new(start.x + from.max(to), top + line_height) * em,
        };
        let letter = |source, cell, glyphs, starts_word| Letter {
            source,
            cell,
            glyphs,
            line: row,
            starts_word,
            is_in_margin: false,
        };
        if line.clusters.is_empty() {
            let (source, glyphs) = (paragraph.start, self.glyphs.len());
            self.letters.push(letter(source..source, cell(0.0, 0.0), glyphs..glyphs, true));
        }
        for (index, (cluster, left)) in line.clusters.iter().zip(line.lefts()).enumerate() {
            let (sources, right) =
                (&paragraph.letters[cluster.letters.clone()], line.after(index, left));
            let (first_glyph, color) = (self.glyphs.len(), color_at(sources[0].start));
            let is_leftward = cluster.level.is_rtl();
            let mut pen = if is_leftward { right } else { left };
            for glyph in &paragraph.glyphs[cluster.glyphs.clone()] {
                let x = if is_leftward { pen - glyph.advance } else { pen };
                pen = if is_leftward { x } else { pen + glyph.advance };
                if em > 0.0 && glyph.shape.has_ink() {
                    let at = (start + Vec2::new(x, 0.0) + glyph.offset) * em;
                    self.glyphs.push(Glyph {
                        shape: Arc::clone(&glyph.shape),
                        place: Transform::stretch(Vec2::new(em, em), at),
                        color,
                        index: self.glyphs.len(),
                        letter: self.letters.len(),
                    });
                }
            }
            let (from, to) = if is_leftward { (right, left) } else { (left, right) };
            let edge = |count: usize| from + (to - from) * count as f64 / sources.len() as f64;
            let follows_a_gap =
                self.letters.last().is_none_or(|it| it.source.end < sources[0].start)
                    || index > 0 && line.clusters[index - 1].is_space()
                    || cluster.may_begin_line == Some(true);
            for (count, source) in sources.iter().enumerate() {
                let (cell, glyphs) =
                    (cell(edge(count), edge(count + 1)), first_glyph..self.glyphs.len());
                self.letters.push(letter(
                    source.clone(),
                    cell,
                    glyphs,
                    count == 0 && follows_a_gap,
                ));
            }
        }
    }

    /// For the number of the row whose own line is to come next.
    pub fn add_in_margin(
        &mut self,
        number: Line<'_>,
        indent: f64,
        row: usize,
        of: &Paragraph,
        color: Color,
    ) {
        let first = self.letters.len();
        self.add(number, indent, row, |_| Some(color));
        for letter in &mut self.letters[first..] {
            (letter.source, letter.is_in_margin) = (of.start..of.start, true);
        }
    }

    pub fn finish(self, source: &Arc<str>, grammar: Grammar, paragraphs: &[Paragraph]) -> Typeset {
        let Self { size, em, baseline, letters, glyphs, .. } = self;
        let mut seen = rustc_hash::FxHashSet::default();
        let missing = paragraphs.iter().flat_map(|paragraph| paragraph.missing.iter().copied());
        Typeset {
            size: size * em,
            baseline: baseline * em,
            em,
            source: Arc::clone(source),
            grammar,
            letters,
            glyphs: glyphs.into(),
            missing: missing.filter(|&character| seen.insert(character)).collect(),
        }
    }
}
