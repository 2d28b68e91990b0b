use super::Region;
use super::item::Item;
use super::raster::BAND_HEIGHT;

/// The items of a frame from back to front, and which of them reach each band.
#[derive(Default)]
pub(super) struct DisplayList {
    pub items: Vec<Item>,
    bands: Vec<Vec<u32>>,
    /// No more layers than this are open at once.
    pub depth: usize,
}

impl DisplayList {
    pub fn of(items: Vec<Item>, depth: usize) -> Self {
        Self { items, bands: Vec::new(), depth }
    }

    pub fn band(&self, index: usize) -> BandItems<'_> {
        BandItems { items: &self.items, indices: &self.bands[index] }
    }

    pub fn sort_into_bands(&mut self, frame: Region) {
        self.bands.resize_with(frame.rows().end.div_ceil(BAND_HEIGHT), Vec::new);
        self.bands.iter_mut().for_each(Vec::clear);
        for (index, item) in (0..).zip(&self.items) {
            let rows = item.region.rows();
            for band in &mut self.bands[rows.start / BAND_HEIGHT..rows.end.div_ceil(BAND_HEIGHT)] {
                band.push(index);
            }
        }
    }
}

/// The items that reach one band, from back to front.
#[derive(Clone, Copy)]
pub(super) struct BandItems<'a> {
    items: &'a [Item],
    indices: &'a [u32],
}

impl<'a> BandItems<'a> {
    #[inline]
    pub fn len(self) -> usize {
        self.indices.len()
    }

    #[inline]
    pub fn get(self, index: usize) -> &'a Item {
        &self.items[self.indices[index] as usize]
    }
}
