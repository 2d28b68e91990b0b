//! Breaking glyphs into lines, and lining those up.

use std::ops::Range;
use std::sync::Arc;

use kurbo::{Affine, BezPath};

use super::face::{Face, Glyph, Paragraph};
use super::{Align, Figure};
use crate::value::Vec2;

/// A text as outlines, about the centre of its box.
#[derive(Debug)]
pub(crate) struct Typeset {
    pub size: Vec2,
    pub outline: Figure,
    /// The glyphs that have any ink, in reading order.
    glyphs: Vec<(Arc<BezPath>, Affine)>,
}

struct Line<'a> {
    glyphs: &'a [Glyph],
    right_to_left: bool,
    width: f64,
}

impl Typeset {
    pub(super) fn new(
        face: &Face,
        paragraphs: &[Paragraph],
        em: f64,
        align: Align,
        wrap: f64,
    ) -> Self {
        let room = if wrap > 0.0 { wrap / em } else { f64::INFINITY };
        let lines: Vec<Line> =
            paragraphs.iter().flat_map(|paragraph| lines_of(paragraph, room)).collect();
        let width = lines.iter().map(|line| line.width).fold(0.0, f64::max);
        let size = Vec2::new(width, lines.len() as f64 * face.line_height);
        let mut glyphs = Vec::new();
        for (row, line) in lines.iter().enumerate() {
            let indent = match align {
                Align::Left => 0.0,
                Align::Center => (width - line.width) / 2.0,
                Align::Right => width - line.width,
            };
            let start =
                Vec2::new(indent, row as f64 * face.line_height + face.baseline) - size / 2.0;
            let mut before = 0.0;
            for glyph in line.glyphs {
                let after = before + glyph.advance;
                let x = if line.right_to_left { line.width - after } else { before };
                let at = (start + Vec2::new(x, 0.0) + glyph.offset) * em;
                if em > 0.0 && !glyph.outline.elements().is_empty() {
                    glyphs
                        .push((glyph.outline.clone(), Affine::new([em, 0.0, 0.0, em, at.x, at.y])));
                }
                before = after;
            }
        }
        Self { size: size * em, outline: outline_of(&glyphs), glyphs }
    }

    pub fn glyph_count(&self) -> usize {
        self.glyphs.len()
    }

    /// The part of the outline that some of the glyphs make.
    pub fn glyphs(&self, indices: Range<usize>) -> Figure {
        outline_of(&self.glyphs[indices])
    }
}

fn outline_of(glyphs: &[(Arc<BezPath>, Affine)]) -> Figure {
    let placed =
        glyphs.iter().flat_map(|(path, place)| path.iter().map(|element| *place * element));
    Figure::of_path(placed.collect())
}

fn is_space(glyph: &Glyph) -> bool {
    let breaks = |c: char| c.is_whitespace() && !matches!(c, '\u{a0}' | '\u{2007}' | '\u{202f}');
    glyph.character.is_some_and(|c| breaks(c) || c == '\u{200b}')
}

fn lines_of(paragraph: &Paragraph, room: f64) -> Vec<Line<'_>> {
    let line = |glyphs| Line {
        glyphs,
        right_to_left: paragraph.right_to_left,
        width: glyphs.iter().map(|glyph| glyph.advance).sum(),
    };
    let (mut lines, mut rest) = (Vec::new(), &paragraph.glyphs[..]);
    while let Some(end) = first_break(rest, room) {
        let spaces = rest[..end].iter().rev().take_while(|glyph| is_space(glyph)).count();
        lines.push(line(&rest[..end - spaces]));
        rest = &rest[end..];
    }
    lines.push(line(rest));
    lines
}

/// Where the second line starts: after the last space or dash that fits, or else within the word.
fn first_break(glyphs: &[Glyph], room: f64) -> Option<usize> {
    let (mut width, mut has_ink) = (0.0, false);
    let (mut word_start, mut letter_start) = (None, None);
    for (index, glyph) in glyphs.iter().enumerate() {
        width += glyph.advance;
        if is_space(glyph) {
            continue;
        }
        if has_ink && glyph.character.is_some() {
            let last = &glyphs[index - 1];
            let after_dash = matches!(last.character, Some('-' | '‐' | '–' | '—'))
                && index > 1
                && !is_space(&glyphs[index - 2]);
            letter_start = Some(index);
            word_start = if is_space(last) || after_dash { Some(index) } else { word_start };
        }
        has_ink = true;
        // The margin lets a text fit a `wrap` that was read from its own width.
        if width > room * (1.0 + 1e-9) && letter_start.is_some() {
            return word_start.or(letter_start);
        }
    }
    None
}
