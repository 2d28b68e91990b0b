use super::{BAND_HEIGHT, Band, LANES, WorkerPool, pixel};
use crate::render::Region;
use crate::render::display_list::DisplayList;
use crate::value::colors::TRANSPARENT;

/// Finished pixels, addressed as in the frame. Two are equal only if they are one.
pub(in crate::render) struct Raster {
    region: Region,
    /// Padded, so that a run can start at any of them.
    pixels: Vec<u32>,
}

impl Raster {
    pub(super) fn new(region: Region) -> Self {
        let count = region.columns().len() * region.rows().len();
        Self { region, pixels: vec![pixel::CLEAR; count + LANES] }
    }

    /// Draws a list whose items are all in `region`.
    pub fn of(list: &mut DisplayList, region: Region, workers: &mut WorkerPool) -> Self {
        list.sort_into_bands(region);
        let (mut raster, columns, rows) = (Self::new(region), region.columns(), region.rows());
        let (mut rest, width) = (&mut raster.pixels[..], columns.len());
        let band = |index: usize| {
            let own = rows.start.max(index * BAND_HEIGHT)..rows.end.min((index + 1) * BAND_HEIGHT);
            Some(Band {
                pixels: rest.split_off_mut(..own.len() * width)?,
                left: columns.start,
                width,
                dirty: Region::new(columns.clone(), own),
                items: list.band(index),
                background: TRANSPARENT,
                depth: list.depth,
            })
        };
        workers.paint(
            (rows.start / BAND_HEIGHT..rows.end.div_ceil(BAND_HEIGHT)).filter_map(band).collect(),
        );
        raster
    }

    pub fn region(&self) -> Region {
        self.region
    }

    /// From a pixel to the end of all.
    #[inline]
    pub(super) fn pixels_from(&self, x: usize, y: usize) -> &[u32] {
        &self.pixels[self.index(x, y)..]
    }

    #[inline]
    pub(super) fn row_mut(&mut self, y: usize) -> &mut [u32] {
        let (start, width) =
            (self.index(self.region.columns().start, y), self.region.columns().len());
        &mut self.pixels[start..start + width]
    }

    #[inline]
    fn index(&self, x: usize, y: usize) -> usize {
        let (columns, rows) = (self.region.columns(), self.region.rows());
        (y - rows.start) * columns.len() + x - columns.start
    }
}

impl PartialEq for Raster {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}
