use std::fmt;
use std::num::NonZero;

use super::damage::damage;
use super::display_list::DisplayList;
use super::list_builder::ListBuilder;
use super::raster::{BAND_HEIGHT, Band, WorkerPool};
use super::{Frame, Region};
use crate::limits::MAX_SIDE;
use crate::scene::Scene;
use crate::validation;
use crate::value::Color;

/// Validating this many pixels costs about as much as validating one shape.
const PIXELS_AS_A_SHAPE: usize = 20;

/// Draws scenes into frames.
///
/// Keep one for a whole animation: it redraws only what differs from its last frame, and remembers
/// outlines. The picture never depends on what it drew before, on the threads or on the processor,
/// so it may be given any scene at any time.
///
/// ```
/// use anim_core::prelude::*;
/// let run = animation! { add circle { pos: (50, 50), fill: RED }; }.start()?;
/// let mut renderer = Renderer::new().scale(2.0);
/// assert_eq!(renderer.draw(run.scene()).pixel(100, 100), RED);
/// # Ok::<(), anim_core::Error>(())
/// ```
pub struct Renderer {
    scale: f64,
    workers: WorkerPool,
    builder: ListBuilder,
    list: DisplayList,
    last_list: DisplayList,
    last_background: Option<Color>,
    frame: Frame,
    frames_drawn: u64,
}

impl Renderer {
    /// A renderer at the canvas's own size, which uses every core for a frame that is worth it.
    pub fn new() -> Self {
        Self {
            scale: 1.0,
            workers: WorkerPool::new(None),
            builder: ListBuilder::default(),
            list: DisplayList::default(),
            last_list: DisplayList::default(),
            last_background: None,
            frame: Frame::new(1, 1, true),
            frames_drawn: 0,
        }
    }

    /// Draws `scale` times as large, sharply.
    ///
    /// Each side of the frame is the canvas's times `scale`, rounded, and at least 1. A scale that
    /// would take a side past [`MAX_SIDE`] is lowered to fit.
    #[must_use]
    pub fn scale(mut self, scale: f64) -> Self {
        self.set_scale(scale);
        self
    }

    /// Draws on at most this many threads, the calling one included. 0 means one for each core.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.workers = WorkerPool::new(NonZero::new(threads));
        self
    }

    #[cfg(test)]
    pub(super) fn with_level(mut self, level: fearless_simd::Level) -> Self {
        self.workers.level = level;
        self
    }

    #[cfg(test)]
    pub(super) fn pixels_filtered(&self) -> usize {
        self.builder.filters.pixels_filtered
    }

    pub(crate) fn set_scale(&mut self, scale: f64) {
        self.scale = if scale.is_nan() { 1.0 } else { scale.max(0.0) };
    }

    /// Draws a scene. Clone the frame to keep it past the next call.
    pub fn draw(&mut self, scene: &Scene) -> &Frame {
        self.update(scene);
        self.frames_drawn += 1;
        if validation::is_due(self.frames_drawn, self.frame.pixels().len() / PIXELS_AS_A_SHAPE) {
            self.validate(scene);
        }
        &self.frame
    }

    /// Panics unless a renderer that remembers nothing draws the same.
    fn validate(&self, scene: &Scene) {
        let mut fresh = Self::new().threads(1).scale(self.scale);
        fresh.update(scene);
        assert!(fresh.frame == self.frame, "a frame depends on those before it");
    }

    fn update(&mut self, scene: &Scene) {
        let longest = f64::from(scene.width().max(scene.height()).max(1));
        let scale = self.scale.min(f64::from(MAX_SIDE) / longest);
        let side = |side: u32| ((f64::from(side) * scale).round() as u32).clamp(1, MAX_SIDE);
        let (width, height) = (side(scene.width()), side(scene.height()));
        let background = scene.background();
        let redraws_all = self.last_background.replace(background) != Some(background)
            || (width, height) != (self.frame.width(), self.frame.height());
        if redraws_all {
            self.frame = Frame::new(width, height, background.a == u8::MAX);
        }

        let whole = self.frame.region();
        std::mem::swap(&mut self.list, &mut self.last_list);
        self.builder.list(scene, scale, whole, &mut self.list, &mut self.workers);

        let (list, width) = (&self.list, width as usize);
        let strips = self.frame.canvas_mut().chunks_mut(width * BAND_HEIGHT).enumerate();
        let bands = strips.filter_map(|(index, pixels)| {
            let top = index * BAND_HEIGHT;
            let strip = Region::new(0..width, top..top + pixels.len() / width);
            let items = list.band(index);
            let dirty =
                if redraws_all { strip } else { damage(self.last_list.band(index), items, strip)? };
            Some(Band { pixels, left: 0, width, dirty, items, background, depth: list.depth })
        });
        let changed = self.workers.paint(bands.collect());
        self.frame.finish(if redraws_all { Some(whole) } else { changed });
    }
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Renderer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Renderer").field("scale", &self.scale).finish_non_exhaustive()
    }
}
