use std::sync::{Arc, OnceLock};

use super::{Boxed, Form, Inked, Morphing, PlacedFigure};
use crate::Result;
use crate::collide::Body;
use crate::scene::face::{Face, Paragraph};
use crate::scene::marks::{Drawn, Marks, Painter};
use crate::scene::{Align, Anchor, Figure, Font, Node, Typeset};
use crate::value::{Bounds, Color, Transform, Vec2};

const TAB: &str = "    ";
const GLYPHS_AT_ONCE: f64 = 3.0;
/// The width of the line that traces a glyph with no stroke.
const TRACE_IN_EMS: f64 = 0.025;

/// The properties of a `text`. It is shaped and laid out when first measured or drawn.
#[derive(Clone, Debug)]
pub(crate) struct Text {
    text: String,
    font_size: f64,
    font: Font,
    /// `None` for the bundled font.
    face: Option<Arc<Face>>,
    align: Align,
    wrap: f64,
    paragraphs: OnceLock<Arc<[Paragraph]>>,
    typeset: OnceLock<Arc<Typeset>>,
}

impl Default for Text {
    fn default() -> Self {
        Self {
            text: String::new(),
            font_size: 24.0,
            font: Font::default(),
            face: None,
            align: Align::default(),
            wrap: 0.0,
            paragraphs: OnceLock::new(),
            typeset: OnceLock::new(),
        }
    }
}

impl Text {
    /// The advance of its widest line, by the height of its lines.
    pub fn size(&self) -> Vec2 {
        self.typeset().size
    }

    pub fn typeset(&self) -> &Typeset {
        self.typeset.get_or_init(|| {
            let face = self.face.clone().unwrap_or_else(Font::bundled);
            let paragraphs = self.paragraphs.get_or_init(|| {
                let printable = |line: &str| line.replace('\t', TAB).replace(char::is_control, "");
                self.text.split('\n').map(|line| face.shape(&printable(line))).collect()
            });
            Arc::new(Typeset::new(
                &face,
                paragraphs,
                self.font_size.max(0.0),
                self.align,
                self.wrap,
            ))
        })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn font_size(&self) -> f64 {
        self.font_size
    }

    pub fn font(&self) -> &Font {
        &self.font
    }

    pub fn align(&self) -> Align {
        self.align
    }

    pub fn wrap(&self) -> f64 {
        self.wrap
    }

    pub fn set_text(&mut self, text: String) {
        if update(&mut self.text, text, &mut self.typeset) {
            self.paragraphs.take();
        }
    }

    pub fn set_font_size(&mut self, font_size: f64) {
        update(&mut self.font_size, font_size, &mut self.typeset);
    }

    pub fn set_font(&mut self, font: Font) -> Result<()> {
        if font != self.font {
            let (font, face) = font.load()?;
            (self.font, self.face) = (font, Some(face));
            self.paragraphs.take();
            self.typeset.take();
        }
        Ok(())
    }

    pub fn set_align(&mut self, align: Align) {
        update(&mut self.align, align, &mut self.typeset);
    }

    pub fn set_wrap(&mut self, wrap: f64) {
        update(&mut self.wrap, wrap, &mut self.typeset);
    }

    #[inline]
    fn boxed(&self, anchor: Anchor) -> Boxed {
        Boxed { size: self.size(), anchor }
    }

    /// Each glyph is drawn as a figure of its own, a little after the one before.
    fn write(&self, marks: &mut Marks<'_, impl Painter>) {
        let (typeset, trace_width) = (self.typeset(), self.font_size * TRACE_IN_EMS);
        let count = typeset.glyph_count();
        let Drawn { from, to } = marks.drawn();
        let pen_at = |share: f64| share * (count as f64 - 1.0 + GLYPHS_AT_ONCE);
        let started = |share: f64| (pen_at(share).ceil() as usize).min(count);
        let finished = |share: f64| ((pen_at(share) - GLYPHS_AT_ONCE + 1.0) as usize).min(count);
        let whole = started(from)..finished(to).max(started(from));
        marks.inside_and_border(&typeset.glyphs(whole.clone()), trace_width, Drawn::WHOLE);
        for index in (finished(from)..whole.start).chain(whole.end..started(to)) {
            let own = |share| ((pen_at(share) - index as f64) / GLYPHS_AT_ONCE).clamp(0.0, 1.0);
            let drawn = Drawn { from: own(from), to: own(to) };
            marks.inside_and_border(&typeset.glyphs(index..index + 1), trace_width, drawn);
        }
    }

    /// Lays it out again, and panics if that differs from the layout that is kept.
    pub fn validate(&self) {
        if let Some(kept) = self.typeset.get() {
            let fresh =
                Self { paragraphs: OnceLock::new(), typeset: OnceLock::new(), ..self.clone() };
            assert_eq!((kept.size, &kept.outline), (fresh.size(), &fresh.typeset().outline));
        }
    }
}

impl Form for Text {
    const INKED: Inked = Inked::Fill;

    fn new(_: Color) -> Self {
        Self::default()
    }

    fn own_box(&self, anchor: Anchor) -> Option<Bounds> {
        Some(self.boxed(anchor).own_box())
    }

    fn bounds(&self, anchor: Anchor, transform: Transform) -> Option<Bounds> {
        self.boxed(anchor).bounds(transform)
    }

    fn outline(&self, anchor: Anchor) -> Option<PlacedFigure> {
        self.boxed(anchor).around(self.typeset().outline.clone())
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        self.boxed(node.anchor).locate(point).is_some()
    }

    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        Some(self.boxed(anchor).body(0.0, to_world))
    }

    fn paint(&self, outline: &Figure, marks: &mut Marks<'_, impl Painter>) {
        if marks.drawn().share() < 1.0 {
            marks.as_one_picture(true, |marks| self.write(marks));
        } else {
            marks.figure(outline);
        }
    }

    fn morphing(&self) -> Morphing {
        Morphing::Figure
    }
}

/// A bound property is set every frame, mostly to what it was, and that must not cost a layout.
fn update<T: PartialEq>(field: &mut T, value: T, typeset: &mut OnceLock<Arc<Typeset>>) -> bool {
    let differs = *field != value;
    if differs {
        *field = value;
        typeset.take();
    }
    differs
}
