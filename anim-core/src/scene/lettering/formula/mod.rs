//! TeX as glyphs, through RaTeX. Lengths are in ems, from the top left corner.

mod doubts;
mod items;
mod mending;
mod sources;
mod tokens;
mod tree;

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

pub(in crate::scene) use doubts::doubt_about;
use kurbo::Shape;
use ratex_layout::{LayoutOptions, layout_with_fallback_metrics, to_display_list, validate_layout};
use ratex_parser::{ParseError, ParseNode};
use ratex_types::DisplayList;
use tokens::Tokens;
pub(super) use tokens::matches;

use super::typeset::Letter;
use super::{Glyph, Grammar, Typeset};
use crate::limits::{MAX_TEX_BYTES, MAX_TEX_COLUMNS};
use crate::scene::fonts::Faces;
use crate::value::{Bounds, Transform, Vec2};
use crate::{Error, Result};

/// What comes from a macro has its place in the macro's own text. So that those cannot be taken for
/// places in the source, the source is parsed after this many spaces.
const PADDING: usize = 2048;
/// How much of a formula an error shows on each side of its place.
const CONTEXT: usize = 40;

#[derive(Debug)]
pub(in crate::scene) struct Formula(Typeset);

impl Formula {
    /// `fallback` is for the characters that TeX's fonts lack.
    pub fn new(source: &Arc<str>, fallback: &Faces) -> Result<Self> {
        if source.len() > MAX_TEX_BYTES {
            return Err(Error::limit(format!("this formula has more than {MAX_TEX_BYTES} bytes")));
        }
        let tokens = Tokens::of(source);
        check_columns(&tokens)?;
        let mut nodes = parse(source).map_err(|error| slip(&tokens, &error))?;
        let metrics: Arc<HashMap<_, _>> = Arc::new(items::metrics_of(source, fallback));
        let lay_out = |mut nodes: Vec<ParseNode>| -> Result<DisplayList> {
            mending::mend(&mut nodes);
            let options = LayoutOptions::default().with_color(items::NO_COLOR);
            let boxes = layout_with_fallback_metrics(&nodes, &options, Arc::clone(&metrics));
            validate_layout(&boxes)
                .map_err(|cause| Error::limit(format!("this formula cannot be drawn: {cause}")))?;
            Ok(to_display_list(&boxes))
        };
        let list = lay_out(nodes.clone())?;
        let origins = sources::mark(&mut nodes, &tokens).map_err(|error| slip(&tokens, &error))?;
        let spans = origins.spans_of(&list.items, &lay_out(nodes)?.items);
        let size = Vec2::new(list.width, list.height + list.depth).max(Vec2::ZERO);
        if !size.is_finite() {
            return Err(Error::limit("this formula is too large to be drawn"));
        }

        let (mut missing, centered) = (Vec::new(), Transform::shift(-size / 2.0));
        let drawn = list.items.iter().map(|item| items::glyph_of(item, fallback, &mut missing));
        let mut drawn: Vec<_> =
            spans.into_iter().zip(drawn).filter_map(|(span, it)| Some((span, it?))).collect();
        drawn.sort_by_key(|(span, _)| span.start);
        let (mut letters, mut glyphs): (Vec<Letter>, Vec<Glyph>) = Default::default();
        let line_breaks = tokens.line_breaks();
        for (span, glyph) in drawn {
            let place = centered.after(glyph.place);
            let ink = glyph.shape.outline.bounding_box();
            let cell =
                place.bounds(Bounds { min: (ink.x0, ink.y0).into(), max: (ink.x1, ink.y1).into() });
            match letters.last_mut() {
                Some(last) if span.start < last.source.end => {
                    (last.cell, last.glyphs.end) = (last.cell.union(cell), glyphs.len() + 1);
                }
                last => {
                    let gap: Range<usize> = last.map_or(0, |last| last.source.end)..span.start;
                    letters.push(Letter {
                        cell,
                        glyphs: glyphs.len()..glyphs.len() + 1,
                        line: line_breaks.partition_point(|&at| at < span.start),
                        starts_word: source[gap].contains(char::is_whitespace),
                        is_in_margin: false,
                        source: span,
                    });
                }
            }
            glyphs.push(Glyph { place, index: glyphs.len(), letter: letters.len() - 1, ..glyph });
        }
        let (source, glyphs, grammar) = (Arc::clone(source), glyphs.into(), Grammar::Formula);
        Ok(Self(Typeset {
            size,
            baseline: list.height,
            em: 1.0,
            source,
            grammar,
            letters,
            glyphs,
            missing,
        }))
    }

    pub fn typeset(&self, em: f64) -> Typeset {
        let (own, scale) = (&self.0, Transform::stretch(Vec2::new(em, em), Vec2::ZERO));
        let letter = |it: &Letter| Letter { cell: scale.bounds(it.cell), ..it.clone() };
        let glyph = |it: &Glyph| Glyph { place: scale.after(it.place), ..it.clone() };
        Typeset {
            size: own.size * em,
            baseline: own.baseline * em,
            em,
            source: Arc::clone(&own.source),
            grammar: own.grammar,
            letters: own.letters.iter().map(letter).collect(),
            glyphs: own.glyphs.iter().map(glyph).collect(),
            missing: own.missing.clone(),
        }
    }
}

fn parse(source: &str) -> Result<Vec<ParseNode>, ParseError> {
    ratex_parser::Parser::new(&(" ".repeat(PADDING) + &with_line_feeds(source))).parse()
}

/// RaTeX ends a comment at nothing else. Every character keeps its place.
fn with_line_feeds(source: &str) -> String {
    source.replace('\r', "\n")
}

/// RaTeX makes as many as are asked for before it checks any size.
fn check_columns(tokens: &Tokens<'_>) -> Result<()> {
    let asks = |&at: &usize| {
        let name = tokens.text(at).trim_end_matches(['}', '*']);
        tokens.is(at, "\\begin") && (name.ends_with("alignat") || name.ends_with("alignedat"))
    };
    for at in (0..tokens.spans.len()).filter(asks) {
        let count = String::from_iter(
            (at + 1..=tokens.closer_of(at + 1).unwrap_or(at + 1)).map(|at| tokens.text(at)),
        );
        if !count
            .trim_matches(['{', '}'])
            .parse()
            .is_ok_and(|count: usize| count <= MAX_TEX_COLUMNS)
        {
            return Err(Error::limit(format!(
                "`{}` must be followed by its number of columns, in digits and up to {MAX_TEX_COLUMNS}, as in `{{2}}`",
                tokens.text(at)
            )));
        }
    }
    Ok(())
}

/// The error, with the formula and a mark under the place.
fn slip(tokens: &Tokens<'_>, error: &ParseError) -> Error {
    let (source, message) = (tokens.source, &error.message);
    let stated = error.loc.as_ref().and_then(|place| place.start.checked_sub(PADDING));
    let at = stated
        .filter(|&at| source.is_char_boundary(at))
        .unwrap_or_else(|| tokens.blamed_by(message));
    let (before, after) = source.split_at(at);
    let line_start = before.rfind('\n').map_or(0, |at| at + 1);
    let column = before[line_start..].chars().count();
    let place = match before.matches('\n').count() {
        0 if !after.contains('\n') => format!("character {}", column + 1),
        above => format!("line {}, character {}", above + 1, column + 1),
    };
    let line = source[line_start..].lines().next().unwrap_or("").chars();
    let shown = line.take(column + CONTEXT).skip(column.saturating_sub(CONTEXT));
    let shown: String = shown.map(|it| if it.is_control() { ' ' } else { it }).collect();
    let mark = " ".repeat(column.min(CONTEXT));
    let error = Error::program(format!("bad TeX at {place}: {message}\n    {shown}\n    {mark}^"));
    match after.chars().next() {
        Some('$') => error.with_note("a formula needs no `$` around it"),
        _ => doubt_about(source).into_iter().fold(error, Error::with_note),
    }
}
