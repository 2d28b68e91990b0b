use super::{Align, Font};
use crate::Result;
use crate::value::Vec2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Text {
    text: String,
    font_size: f64,
    font: Font,
    align: Align,
    wrap: f64,
}

impl Text {
    pub fn size(&self) -> Vec2 {
        Vec2::ZERO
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
        self.text = text
    }
    pub fn set_font_size(&mut self, font_size: f64) {
        self.font_size = font_size
    }
    pub fn set_font(&mut self, font: Font) -> Result<()> {
        self.font = font;
        Ok(())
    }
    pub fn set_align(&mut self, align: Align) {
        self.align = align
    }
    pub fn set_wrap(&mut self, wrap: f64) {
        self.wrap = wrap
    }
}
