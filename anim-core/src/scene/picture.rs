use std::borrow::Cow;
use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use super::Picture;
use super::asset::{Library, Origin};
use super::bitmap::Bitmap;
use crate::limits::MAX_SIDE;
use crate::value::Vec2;
use crate::{Error, Result};

/// Where an `image` comes from: a PNG or a JPEG, told apart by content.
///
/// It is decoded when a shape first takes it, once for all the shapes that do. One that cannot be
/// is an [`Error`] then.
#[derive(Clone, PartialEq, Eq)]
pub struct ImageSource(Origin);

impl ImageSource {
    /// The PNG or JPEG in a file. A relative path starts at the working directory.
    pub fn from_path(path: impl Into<PathBuf>) -> Self {
        Self(Origin::path(path.into()))
    }

    /// The PNG or JPEG in these bytes.
    pub fn from_bytes(bytes: impl Into<Cow<'static, [u8]>>) -> Self {
        Self(Origin::bytes(bytes.into()))
    }
}

impl fmt::Debug for ImageSource {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ImageSource({:?})", self.0)
    }
}

/// The properties of an `image`.
#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    loaded: Option<(ImageSource, Arc<Bitmap>)>,
    columns: usize,
    rows: usize,
    pub width: Option<f64>,
    pub height: Option<f64>,
    pub frame: f64,
    pub smooth: bool,
}

impl Default for Sprite {
    fn default() -> Self {
        Self {
            loaded: None,
            columns: 1,
            rows: 1,
            width: None,
            height: None,
            frame: 0.0,
            smooth: true,
        }
    }
}

impl Sprite {
    /// What is not given comes from one cell of the sheet, keeping its aspect.
    pub fn size(&self) -> Vec2 {
        let Some((_, bitmap)) = &self.loaded else {
            return Vec2::new(self.width.unwrap_or(0.0), self.height.unwrap_or(0.0));
        };
        let (whole, sheet) =
            (Vec2::new(bitmap.width() as f64, bitmap.height() as f64), self.sheet());
        let cell = Vec2::new(whole.x / sheet.x, whole.y / sheet.y);
        match (self.width, self.height) {
            (Some(width), Some(height)) => Vec2::new(width, height),
            (Some(width), None) => Vec2::new(width, width * cell.y / cell.x),
            (None, Some(height)) => Vec2::new(height * cell.x / cell.y, height),
            (None, None) => cell,
        }
    }

    pub fn source(&self) -> Option<&ImageSource> {
        self.loaded.as_ref().map(|(source, _)| source)
    }

    pub fn sheet(&self) -> Vec2 {
        Vec2::new(self.columns as f64, self.rows as f64)
    }

    /// The cell that `frame` names.
    pub fn picture(&self) -> Option<Picture> {
        let (_, bitmap) = self.loaded.as_ref()?;
        let index = self.frame.floor().rem_euclid((self.columns * self.rows) as f64) as usize;
        let part = |index: usize, count: usize, length: usize| {
            let start = index * length / count;
            start..((index + 1) * length / count).max(start + 1)
        };
        let columns = part(index % self.columns, self.columns, bitmap.width());
        let rows = part(index / self.columns, self.rows, bitmap.height());
        Some(Picture::new(Arc::clone(bitmap), columns, rows))
    }

    pub fn set_source(&mut self, source: ImageSource) -> Result<()> {
        static LOADED: Library<Bitmap> = Library::new();
        if self.source() != Some(&source) {
            let (origin, bitmap) = LOADED.load(&source.0)?;
            self.loaded = Some((ImageSource(origin), bitmap));
        }
        Ok(())
    }

    pub fn set_sheet(&mut self, sheet: Vec2) -> Result<()> {
        let counts = |count: f64| count.fract() == 0.0 && (1.0..=MAX_SIDE.into()).contains(&count);
        if !counts(sheet.x) || !counts(sheet.y) {
            return Err(Error::program(format!(
                "`sheet` takes whole numbers of columns and rows from 1 to {MAX_SIDE}, but it is {sheet}"
            )));
        }
        (self.columns, self.rows) = (sheet.x as usize, sheet.y as usize);
        Ok(())
    }
}
