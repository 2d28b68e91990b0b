use std::sync::{Arc, LazyLock, OnceLock};

use crate::limits::MAX_PLAIN_CODE_BYTES;
use crate::scene::fonts::FontStack;
use crate::scene::lettering::{
    Compositor, Content, Grammar, Highlighted, Language, Lettering, Line, Paragraph, TextStyle,
    Theme, Typeset,
};
use crate::scene::{Axes, Font, Prop};
use crate::value::Vec2;
use crate::{Error, Result};

/// Between the line numbers and the code, in ems.
const GUTTER: f64 = 1.2;

/// The properties of a `code`.
pub(crate) type Code = Lettering<Listing>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Listing {
    pub language_name: String,
    pub has_line_numbers: bool,
    language: Language,
    theme: Theme,
    first_in_focus: Option<f64>,
    last_in_focus: Option<f64>,
    source: Arc<str>,
    highlighted: Arc<Highlighted>,
    paragraphs: OnceLock<Arc<[Paragraph]>>,
}

impl Code {
    pub fn is_dark(&self) -> bool {
        self.content().theme == Theme::Dark
    }

    /// All its lines, until it is given one.
    pub fn focus(&self) -> Vec2 {
        let Listing { first_in_focus, last_in_focus, source, .. } = self.content();
        let line_count = || source.split('\n').count() as f64;
        Vec2::new(first_in_focus.unwrap_or(1.0), last_in_focus.unwrap_or_else(line_count))
    }

    pub fn set_focus(&mut self, focus: Vec2, axes: Axes) {
        let Listing { first_in_focus, last_in_focus, .. } = self.content_mut();
        *first_in_focus = axes.has(Axes::X).then_some(focus.x).or(*first_in_focus);
        *last_in_focus = axes.has(Axes::Y).then_some(focus.y).or(*last_in_focus);
    }

    pub fn set_dark(&mut self, is_dark: bool) {
        if is_dark != self.is_dark() {
            self.content_mut().theme = if is_dark { Theme::Dark } else { Theme::Light };
            self.forget_layout();
        }
    }

    pub fn set_line_numbers(&mut self, has_line_numbers: bool) {
        if has_line_numbers != self.content().has_line_numbers {
            self.content_mut().has_line_numbers = has_line_numbers;
            self.forget_layout();
        }
    }

    pub fn set_language(&mut self, name: String) -> Result<()> {
        if name != self.content().language_name {
            self.forget_layout();
            let listing = self.content_mut();
            (listing.language, listing.language_name) = (Language::named(&name)?, name);
            listing.highlighted = Arc::new(listing.language.highlight(&listing.source)?);
        }
        Ok(())
    }
}

impl Content for Listing {
    fn default_fonts() -> FontStack {
        static MONO: LazyLock<FontStack> =
            LazyLock::new(|| FontStack::bundled(&Font::mono().or(Font::default())));
        MONO.clone()
    }

    fn read(&mut self, text: &Arc<str>, _: &TextStyle) -> Result<()> {
        if text.len() > MAX_PLAIN_CODE_BYTES {
            return Err(Error::limit(format!(
                "this code has more than {MAX_PLAIN_CODE_BYTES} bytes"
            )));
        }
        self.paragraphs.take();
        let source = tidied(text);
        if *self.source != source {
            self.highlighted = Arc::new(self.language.highlight(&source)?);
            self.source = source.into();
        }
        Ok(())
    }

    fn typeset(&self, _: &Arc<str>, style: &TextStyle) -> Typeset {
        let shape = |text: &str| Paragraph::all_of(text, Grammar::Code, style);
        let paragraphs = self.paragraphs.get_or_init(|| shape(&self.source).into());
        let numbered = (1..=paragraphs.len()).filter(|_| self.has_line_numbers);
        let numbers: Vec<Paragraph> =
            numbered.flat_map(|number| shape(&number.to_string())).collect();
        let widest = |all: &[Paragraph]| {
            all.iter().map(|it| Line::whole(it, style).width()).fold(0.0, f64::max)
        };
        let margin = widest(&numbers);
        let indent = if self.has_line_numbers { margin + GUTTER } else { 0.0 };
        let mut compositor = Compositor::new(indent + widest(paragraphs), paragraphs.len(), style);
        for (row, paragraph) in paragraphs.iter().enumerate() {
            if let Some(number) = numbers.get(row).map(|number| Line::whole(number, style)) {
                let color = self.theme.color_of_numbers();
                compositor.add_in_margin(number, margin - number.width(), row, paragraph, color);
            }
            let color_at = |at| Some(self.theme.color_at(&self.highlighted, at));
            compositor.add(Line::whole(paragraph, style), indent, row, color_at);
        }
        compositor.finish(&self.source, Grammar::Code, paragraphs)
    }

    fn typeset_afresh(&self, text: &Arc<str>, style: &TextStyle) -> Typeset {
        Self { paragraphs: OnceLock::new(), ..self.clone() }.typeset(text, style)
    }

    fn doubt(&self, prop: Prop, _: &str) -> Option<String> {
        let Vec2 { x: first, y: last } = self.focus().filter(|_| prop == Prop::Focus)?;
        let lines = self.source.lines().count();
        let is_empty = first.max(1.0) - last.min(lines as f64) >= 1.0;
        (lines > 0 && is_empty).then(|| {
            format!("this `focus` dims every line; it is the first and the last to show, of 1 to {lines}")
        })
    }

    fn focus(&self) -> Option<Vec2> {
        Some(Vec2::new(self.first_in_focus.unwrap_or(1.0), self.last_in_focus.unwrap_or(f64::MAX)))
    }
}

/// With `\n` between its lines, and no blanks at their ends, which would widen its box. A literal that opens
/// with a line break was indented to suit the program around it, so it loses that break and that indentation.
fn tidied(text: &str) -> String {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = text.lines().map(|line| line.trim_end_matches([' ', '\t'])).collect::<Vec<_>>();
    let text = text.join("\n");
    let Some(body) = text.strip_prefix('\n') else { return text.trim_end_matches('\n').to_owned() };
    let depth = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = body.lines().filter(|line| !line.trim().is_empty()).map(depth).min().unwrap_or(0);
    let lines = body.trim_end().lines().map(|line| &line[depth(line).min(least)..]);
    lines.collect::<Vec<_>>().join("\n")
}
