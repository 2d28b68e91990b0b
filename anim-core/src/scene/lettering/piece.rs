//! The glyphs that one shape draws, and drawing them.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::typeset::Letter;
use super::{Glyph, Grammar, Typeset};
use crate::scene::marks::{Drawn, Marks, Painter};
use crate::scene::own::OwnValue;
use crate::scene::{Figure, Outline, Value};
use crate::value::{Bounds, Vec2};

const GLYPHS_AT_ONCE: f64 = 3.0;
/// The width of the line that traces a glyph with no stroke.
const TRACE_IN_EMS: f64 = 0.025;
/// The opacity of a line of code that is out of focus.
const DIMMED: f64 = 0.25;

/// Some letters of a typeset, in its space.
#[derive(Debug)]
pub(crate) struct Piece {
    pub(in crate::scene) typeset: Arc<Typeset>,
    pub(super) letters: Range<usize>,
    /// `None` if it has no letters.
    pub bounds: Option<Bounds>,
    /// Those of its letters that no other part has.
    pub(in crate::scene) glyphs: Arc<[Glyph]>,
    /// The indices of the glyphs of its letters, and of those of the shape that it is in.
    span: Range<usize>,
    outer_span: Range<usize>,
    outline: OnceLock<Figure>,
    batches: OnceLock<Vec<Batch>>,
}

/// A piece, with what else it takes from its whole.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    pub piece: Arc<Piece>,
    pub focus: Option<Vec2>,
    /// Where the origin of the typeset is in the whole's own space.
    pub origin: Vec2,
}

impl Excerpt {
    /// In the space of the typeset.
    pub fn middle(&self) -> Vec2 {
        self.piece.bounds.unwrap_or_default().center()
    }

    /// Where its middle belongs in the whole's own space.
    pub fn home(&self) -> Vec2 {
        self.origin + self.middle()
    }
}

/// Glyphs that are painted as one.
#[derive(Debug)]
struct Batch {
    first: Glyph,
    outline: Figure,
}

impl Piece {
    /// `rest` is what its parts leave to it, if it has any.
    pub(super) fn whole(typeset: &Arc<Typeset>, rest: Option<Vec<Glyph>>) -> Self {
        Self {
            typeset: Arc::clone(typeset),
            letters: 0..typeset.letters.len(),
            bounds: Some(Bounds::around(Vec2::ZERO, typeset.size / 2.0)),
            glyphs: rest.map_or_else(|| Arc::clone(&typeset.glyphs), Arc::from),
            span: 0..typeset.glyphs.len(),
            outer_span: 0..typeset.glyphs.len(),
            outline: OnceLock::new(),
            batches: OnceLock::new(),
        }
    }

    /// `around` are the letters of the shape that it is in.
    pub(super) fn new(
        typeset: &Arc<Typeset>,
        letters: Range<usize>,
        around: Range<usize>,
        glyphs: Vec<Glyph>,
    ) -> Self {
        let span_of = |letters: &[Letter]| {
            letters.first().zip(letters.last()).map_or(0..0, |(a, b)| a.glyphs.start..b.glyphs.end)
        };
        let own = &typeset.letters[letters.clone()];
        let cells = own.iter().filter(|letter| !letter.is_in_margin).map(|letter| letter.cell);
        // Ink may hang out of a formula's box, and taking a part must not move the edges of the whole.
        let inside = |corner: Vec2| corner.max(-typeset.size / 2.0).min(typeset.size / 2.0);
        Self {
            letters,
            bounds: cells
                .reduce(Bounds::union)
                .map(|it| Bounds { min: inside(it.min), max: inside(it.max) }),
            span: span_of(own),
            outer_span: span_of(&typeset.letters[around]),
            ..Self::whole(typeset, Some(glyphs))
        }
    }

    /// Glyphs that stand alone, as they do in a morph.
    pub(in crate::scene) fn of_glyphs(typeset: &Arc<Typeset>, glyphs: Vec<Glyph>) -> Self {
        let letters = glyphs.first().map_or(0..0, |glyph| glyph.letter..glyph.letter + 1);
        let outline = Glyph::outline_of(&glyphs);
        let piece = Self::new(typeset, letters, 0..typeset.letters.len(), glyphs);
        Self { bounds: outline.bounds().or(piece.bounds), outline: outline.into(), ..piece }
    }

    pub fn letters(&self) -> Range<usize> {
        self.letters.clone()
    }

    /// Whether no glyph of its letters shows the `fill`.
    pub fn has_only_own_colors(&self) -> bool {
        self.typeset.glyphs[self.span.clone()].iter().all(|glyph| glyph.color.is_some())
    }

    pub fn source(&self) -> &str {
        self.typeset.source_of(self.letters.clone())
    }

    /// That of all its letters, whoever draws them.
    pub fn outline(&self) -> &Figure {
        self.outline.get_or_init(|| {
            if self.letters.len() == self.typeset.letters.len() {
                return Glyph::outline_of(&self.typeset.glyphs);
            }
            let mut glyphs = glyphs_of(&self.typeset, self.letters.clone());
            glyphs.retain(|glyph| !self.typeset.letters[glyph.letter].is_in_margin);
            Glyph::outline_of(&glyphs)
        })
    }

    /// Whether it shows more than its outline in one paint.
    pub fn has_colors(&self) -> bool {
        self.glyphs.iter().any(|glyph| glyph.color.is_some() || glyph.shape.picture.is_some())
    }

    /// How much of it is written when this much of the shape that it is in has been.
    pub fn share_of(&self, outer: Drawn) -> Drawn {
        let before = self.span.start as f64 - self.outer_span.start as f64;
        let own = |share: f64| {
            let own = (share * strokes(&self.outer_span) - before) / strokes(&self.span);
            if share <= 0.0 || share >= 1.0 { share } else { own.clamp(0.0, 1.0) }
        };
        Drawn { from: own(outer.from), to: own(outer.to) }
    }

    /// From 0 to 1, for a glyph of this piece.
    pub(in crate::scene) fn progress_of(&self, glyph: &Glyph, drawn: Drawn) -> Drawn {
        let before = glyph.index as f64 - self.span.start as f64;
        let own =
            |share: f64| ((share * strokes(&self.span) - before) / GLYPHS_AT_ONCE).clamp(0.0, 1.0);
        Drawn { from: own(drawn.from), to: own(drawn.to) }
    }

    pub(in crate::scene) fn opacity_of(&self, glyph: &Glyph, focus: Option<Vec2>) -> f64 {
        let Some(Vec2 { x: first, y: last }) = focus else { return 1.0 };
        let number = self.typeset.letters[glyph.letter].line as f64 + 1.0;
        let nearness = (1.0 + (number - first).min(last - number)).clamp(0.0, 1.0);
        DIMMED + (1.0 - DIMMED) * nearness
    }

    pub(in crate::scene) fn paint(&self, focus: Option<Vec2>, marks: &mut Marks<'_, impl Painter>) {
        if marks.drawn().share() < 1.0 {
            return marks.as_one_picture(true, |marks| self.write(focus, marks));
        }
        let batches = self.batches.get_or_init(|| match &self.glyphs[..] {
            [first, ..]
                if Arc::ptr_eq(&self.glyphs, &self.typeset.glyphs) && !self.has_colors() =>
            {
                vec![Batch { first: first.clone(), outline: self.outline().clone() }]
            }
            glyphs => self.batches_of(glyphs).collect(),
        });
        marks.as_one_picture(marks.may_overlap() || batches.len() > 1, |marks| {
            batches.iter().for_each(|batch| self.paint_batch(batch, Drawn::WHOLE, focus, marks));
        });
    }

    /// Each glyph is drawn as a figure of its own, a little after the one before.
    fn write(&self, focus: Option<Vec2>, marks: &mut Marks<'_, impl Painter>) {
        let drawn = marks.drawn();
        let progress = |glyph: &Glyph| self.progress_of(glyph, drawn);
        let mut whole = self.glyphs.to_vec();
        let partial: Vec<_> =
            whole.extract_if(.., |glyph| progress(glyph) != Drawn::WHOLE).collect();
        self.batches_of(&whole)
            .for_each(|batch| self.paint_batch(&batch, Drawn::WHOLE, focus, marks));
        for glyph in partial.into_iter().filter(|glyph| progress(glyph).share() > 0.0) {
            let (drawn, outline) =
                (progress(&glyph), Glyph::outline_of(std::slice::from_ref(&glyph)));
            self.paint_batch(&Batch { first: glyph, outline }, drawn, focus, marks);
        }
    }

    fn batches_of(&self, glyphs: &[Glyph]) -> impl Iterator<Item = Batch> {
        let line = |glyph: &Glyph| self.typeset.letters[glyph.letter].line;
        let are_alike = move |a: &Glyph, b: &Glyph| {
            a.color == b.color
                && a.shape.picture.is_none()
                && b.shape.picture.is_none()
                && (self.typeset.grammar != Grammar::Code || line(a) == line(b))
        };
        glyphs
            .chunk_by(are_alike)
            .map(|alike| Batch { first: alike[0].clone(), outline: Glyph::outline_of(alike) })
    }

    fn paint_batch(
        &self,
        Batch { first, outline }: &Batch,
        drawn: Drawn,
        focus: Option<Vec2>,
        marks: &mut Marks<'_, impl Painter>,
    ) {
        let fill = first.color.map(|color| marks.node().recolored(color, marks.paints().fill));
        let mut marks = marks.restyled(fill.as_ref(), self.opacity_of(first, focus));
        match &first.shape.picture {
            Some(picture) => marks.color_glyph(picture, first.place, drawn.share()),
            None => marks.inside_and_border(outline, self.typeset.em * TRACE_IN_EMS, drawn),
        }
    }
}

impl PartialEq for Piece {
    fn eq(&self, other: &Self) -> bool {
        let key = |it: &Self| (it.letters.clone(), it.bounds, it.outer_span.clone());
        key(self) == key(other) && self.glyphs == other.glyphs
    }
}

/// How long it takes to write these glyphs, in the time from the start of one to that of the next.
fn strokes(glyphs: &Range<usize>) -> f64 {
    glyphs.len() as f64 - 1.0 + GLYPHS_AT_ONCE
}

/// A ligature that has other letters too is cut where they meet.
pub(super) fn glyphs_of(typeset: &Typeset, letters: Range<usize>) -> Vec<Glyph> {
    let (mut glyphs, mut next) = (Vec::new(), letters.start);
    while next < letters.end {
        let cluster = typeset.cluster_of(next);
        let (own, all) = (
            next..cluster.end.min(letters.end),
            &typeset.glyphs[typeset.letters[next].glyphs.clone()],
        );
        if own == cluster {
            glyphs.extend_from_slice(all);
        } else {
            glyphs.extend(
                all.iter().filter_map(|glyph| slice(typeset, glyph, own.clone(), cluster.clone())),
            );
        }
        next = own.end;
    }
    glyphs
}

fn slice(
    typeset: &Typeset,
    glyph: &Glyph,
    own: Range<usize>,
    cluster: Range<usize>,
) -> Option<Glyph> {
    if glyph.shape.picture.is_some() {
        return (own.start == cluster.start).then(|| glyph.clone());
    }
    let cell = |letters: Range<usize>| {
        typeset.letters[letters].iter().map(|it| it.cell).reduce(Bounds::union)
    };
    let (inner, outer) = (cell(own.clone())?, cell(cluster)?);
    let mut strip = outer.grown(2.0 * typeset.em);
    strip.min.x = if inner.min.x > outer.min.x { inner.min.x } else { strip.min.x };
    strip.max.x = if inner.max.x < outer.max.x { inner.max.x } else { strip.max.x };
    let strip = Outline::polygon(glyph.place.inverse()?.bounds(strip).corners().into());
    let kept = Outline::of_path(glyph.shape.outline.clone()).intersection(strip);
    let shape = Arc::new(kept.curve().path().clone().into());
    (!kept.is_empty()).then(|| Glyph { shape, letter: own.start, ..glyph.clone() })
}

impl From<Excerpt> for Value {
    fn from(excerpt: Excerpt) -> Self {
        Self::Own(OwnValue(Arc::new(excerpt)))
    }
}
