use std::sync::{Arc, OnceLock};

use super::face::{Face, Paragraph};
use super::{Align, Font, Typeset};
use crate::Result;
use crate::value::Vec2;

const TAB: &str = "    ";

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
