use std::sync::Arc;

use super::{Boxed, Form, Inked, Morphing, PlacedOutline};
use crate::collide::Body;
use crate::limits::MAX_SIDE;
use crate::scene::bitmap::Bitmap;
use crate::scene::marks::{Marks, Painter};
use crate::scene::{Anchor, Axes, ImageSource, Node, Outline, Picture, Prop};
use crate::value::{Bounds, Color, Transform, Vec2};
use crate::{Error, Result};

/// The properties of an `image`.
#[derive(Clone, Debug)]
pub(crate) struct Sprite {
    loaded: Option<(ImageSource, Arc<Bitmap>)>,
    columns: usize,
    rows: usize,
    width: Option<f64>,
    height: Option<f64>,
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
        if self.source() != Some(&source) {
            self.loaded = Some(source.load()?);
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

    pub fn set_size(&mut self, size: Vec2, axes: Axes) {
        self.width = axes.has(Axes::X).then_some(size.x).or(self.width);
        self.height = axes.has(Axes::Y).then_some(size.y).or(self.height);
    }

    #[inline]
    fn boxed(&self, anchor: Anchor) -> Boxed {
        Boxed { size: self.size(), anchor }
    }
}

impl Form for Sprite {
    const INKED: Inked = Inked::Neither;

    fn new(_: Color) -> Self {
        Self::default()
    }

    fn check_declared(&self) -> Result<()> {
        self.source().map(drop).ok_or_else(|| Error::program("an image needs a `source`"))
    }

    fn ignores(&self, prop: Prop) -> Option<&'static str> {
        (prop == Prop::Fill).then_some("its colours are those of its `source`")
    }

    fn own_box(&self, anchor: Anchor) -> Option<Bounds> {
        Some(self.boxed(anchor).own_box())
    }

    fn bounds(&self, anchor: Anchor, transform: Transform) -> Option<Bounds> {
        self.boxed(anchor).bounds(transform)
    }

    fn outline(&self, anchor: Anchor) -> Option<PlacedOutline> {
        self.boxed(anchor).outline(0.0)
    }

    fn contains(&self, node: &Node, point: Vec2) -> bool {
        self.boxed(node.anchor).locate(point).is_some()
    }

    fn body(&self, anchor: Anchor, to_world: Transform) -> Option<Body> {
        Some(self.boxed(anchor).body(0.0, to_world))
    }

    fn paint(&self, outline: &Outline, marks: &mut Marks<'_, impl Painter>) {
        marks.picture(outline, |painter, place, opacity| painter.image(self, place, opacity));
    }

    fn morphing(&self) -> Morphing {
        Morphing::Fade
    }
}
