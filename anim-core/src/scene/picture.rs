use crate::Result;
use crate::value::Vec2;

/// Where an `image` comes from.
#[derive(Clone, Debug, PartialEq)]
pub struct ImageSource(());

impl ImageSource {
    /// The PNG or JPEG in a file.
    pub fn from_path(_path: impl Into<std::path::PathBuf>) -> Self {
        Self(())
    }

    /// The PNG or JPEG in these bytes.
    pub fn from_bytes(_bytes: impl Into<std::borrow::Cow<'static, [u8]>>) -> Self {
        Self(())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Sprite {
    source: Option<ImageSource>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub frame: f64,
    pub smooth: bool,
}

impl Sprite {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0))
    }
    pub fn source(&self) -> Option<&ImageSource> {
        self.source.as_ref()
    }
    pub fn sheet(&self) -> Vec2 {
        Vec2::new(1.0, 1.0)
    }
    pub fn set_source(&mut self, source: ImageSource) -> Result<()> {
        self.source = Some(source);
        Ok(())
    }
    pub fn set_sheet(&mut self, _sheet: Vec2) -> Result<()> {
        Ok(())
    }
}
