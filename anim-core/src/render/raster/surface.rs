use super::LANES;
use crate::render::Region;

/// Pixels to draw on, addressed as in the frame. Rows are padded, so that a run of
/// [`LANES`] pixels can start at any of them.
#[derive(Default)]
pub(super) struct Surface {
    pixels: Vec<u32>,
    left: usize,
    top: usize,
    width: usize,
    stride: usize,
}

impl Surface {
    pub fn reset(&mut self, region: Region, pixel: u32) {
        (self.left, self.top) = (region.columns().start, region.rows().start);
        self.width = region.columns().len();
        // An odd number of cache lines keeps a column from landing in one cache set.
        self.stride = ((self.width.div_ceil(LANES) + 1) | 1) * LANES;
        let size = self.stride * region.rows().len();
        if self.pixels.len() < size {
            self.pixels = vec![0; size];
        }
        // Copying is quick even where nothing is optimised.
        self.pixels[..self.stride].fill(pixel);
        for start in (self.stride..size).step_by(self.stride) {
            self.pixels.copy_within(..self.stride, start);
        }
    }

    pub fn row(&self, y: usize) -> &[u32] {
        &self.pixels[(y - self.top) * self.stride..][..self.width]
    }

    /// The rest of a row from a pixel on, and its padding.
    #[inline(always)]
    pub fn row_from(&mut self, x: usize, y: usize) -> &mut [u32] {
        &mut self.pixels[(y - self.top) * self.stride + x - self.left..]
    }

    #[inline(always)]
    pub fn view(&mut self) -> View<'_> {
        let origin = self.top * self.stride + self.left;
        View { pixels: &mut self.pixels, origin, stride: self.stride }
    }
}

/// A surface whose origin and stride can stay in registers while it is written to.
pub(super) struct View<'a> {
    pixels: &'a mut [u32],
    origin: usize,
    stride: usize,
}

impl View<'_> {
    #[inline(always)]
    pub fn run(&mut self, x: usize, y: usize) -> &mut [u32] {
        let start = y * self.stride + x - self.origin;
        &mut self.pixels[start..start + LANES]
    }
}
