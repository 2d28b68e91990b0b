use std::fmt;

use super::Region;
use super::png::Channels;
use super::raster::pixel;
use crate::value::Color;

/// A picture that a [`Renderer`](crate::Renderer) drew. Frames are equal if their pixels are.
#[derive(Clone)]
pub struct Frame {
    width: u32,
    height: u32,
    shown: Vec<u32>,
    /// The [`pixel`]s of a frame whose background is not opaque. Those of any other are `shown`.
    translucent: Option<Vec<u32>>,
    changed: Option<Region>,
}

impl Frame {
    pub(super) fn new(width: u32, height: u32, opaque: bool) -> Self {
        let blank = || vec![0; width as usize * height as usize];
        Self { width, height, shown: blank(), translucent: (!opaque).then(blank), changed: None }
    }

    /// The width in pixels.
    pub fn width(&self) -> u32 {
        self.width
    }

    /// The height in pixels.
    pub fn height(&self) -> u32 {
        self.height
    }

    /// The pixels as `0x00RRGGBB`, row after row. Where the picture is not opaque, it is shown over
    /// white.
    pub fn pixels(&self) -> &[u32] {
        &self.shown
    }

    /// The colour of one pixel, with its alpha.
    ///
    /// # Panics
    ///
    /// Outside the frame.
    #[track_caller]
    pub fn pixel(&self, x: u32, y: u32) -> Color {
        let (width, height) = (self.width, self.height);
        assert!(x < width && y < height, "({x}, {y}) is outside a frame of {width}×{height}");
        pixel::to_color(self.canvas()[y as usize * width as usize + x as usize])
    }

    /// Four bytes a pixel, row after row: red, green, blue and straight (not premultiplied) alpha.
    pub fn to_rgba(&self) -> Vec<u8> {
        self.samples(self.region(), Channels::Rgba)
    }

    /// The smallest rectangle around the pixels that differ from the frame that the same renderer
    /// drew before, or `None` if none does. It is the whole frame the first time, and when the size
    /// or the background has changed.
    pub fn changed(&self) -> Option<Region> {
        self.changed
    }

    pub(crate) fn region(&self) -> Region {
        Region::new(0..self.width as usize, 0..self.height as usize)
    }

    pub(super) fn canvas(&self) -> &[u32] {
        self.translucent.as_ref().unwrap_or(&self.shown)
    }

    /// The [`pixel`]s to draw into. Call [`Frame::finish`] afterwards.
    pub(super) fn canvas_mut(&mut self) -> &mut [u32] {
        self.translucent.as_mut().unwrap_or(&mut self.shown)
    }

    pub(super) fn finish(&mut self, changed: Option<Region>) {
        self.changed = changed;
        let (Some(changed), Some(translucent)) = (changed, &self.translucent) else { return };
        for row in changed.rows() {
            let start = row * self.width as usize;
            let shown = &mut self.shown[start..][changed.columns()];
            for (shown, &pixel) in shown.iter_mut().zip(&translucent[start..][changed.columns()]) {
                *shown = pixel::over_white(pixel);
            }
        }
    }
}

impl PartialEq for Frame {
    fn eq(&self, other: &Self) -> bool {
        self.width == other.width && self.canvas() == other.canvas()
    }
}

impl Eq for Frame {}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Frame {}×{}", self.width, self.height)
    }
}
