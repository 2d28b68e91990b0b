//! Decoded images.

use std::collections::HashMap;
use std::fmt;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::asset::{Asset, Origin};
use crate::Result;

/// Red, green and blue, premultiplied, then alpha.
pub(crate) type Texel = [u8; 4];

/// So many follow a bitmap's last texel, so that a load of several can start near it.
pub(crate) const SPARE_TEXELS: usize = 2;

/// How many times a width and a height are each halved.
type Halvings = [u32; 2];

/// An image the right way up, with the frames of an animated one below each other. It is never empty.
pub(crate) struct Bitmap {
    width: usize,
    height: usize,
    bytes: Vec<u8>,
    shrunk: Mutex<HashMap<(Area, Halvings), Arc<Bitmap>>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Area {
    columns: Range<usize>,
    rows: Range<usize>,
}

super::linking::linked! {
    pub(super) ImageDecoder: fn(&[u8]) -> Result<Bitmap> = super::image_file::decode;
}

impl Asset for Bitmap {
    const NAME: &str = "an image";

    fn decode(origin: &Origin) -> Result<Self> {
        ImageDecoder::get()?(&origin.read()?)
    }

    fn memory(&self) -> usize {
        self.bytes.len()
    }
}

impl Bitmap {
    /// From straight red, green, blue and alpha, for one or more frames.
    pub fn from_rgba(width: usize, height: usize, mut bytes: Vec<u8>) -> Self {
        for [color @ .., alpha] in
            bytes.as_chunks_mut::<4>().0.iter_mut().filter(|texel| texel[3] < 255)
        {
            *color = color.map(|value| ((u32::from(value) * u32::from(*alpha) + 127) / 255) as u8);
        }
        Self::premultiplied(width, height, bytes)
    }

    fn premultiplied(width: usize, height: usize, mut bytes: Vec<u8>) -> Self {
        bytes.reserve_exact(4 * SPARE_TEXELS);
        bytes.extend([0; 4 * SPARE_TEXELS]);
        Self { width, height, bytes, shrunk: Mutex::default() }
    }

    pub(super) fn from_texels(width: usize, height: usize, texels: Vec<Texel>) -> Self {
        Self::premultiplied(width, height, texels.into_flattened())
    }

    pub fn width(&self) -> usize {
        self.width
    }

    /// Of one frame.
    pub fn height(&self) -> usize {
        self.height
    }

    pub fn frames(&self) -> usize {
        (self.bytes.len() / 4 - SPARE_TEXELS) / self.width / self.height
    }

    pub fn has_the_texels_of(&self, other: &Self) -> bool {
        self.width == other.width && self.bytes == other.bytes
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap {}×{}", self.width(), self.height())
    }
}

/// A whole image, or one cell of a sprite sheet. It is never empty.
#[derive(Clone, Debug)]
pub(crate) struct Picture {
    bitmap: Arc<Bitmap>,
    area: Area,
}

impl Picture {
    pub(super) fn new(bitmap: Arc<Bitmap>, columns: Range<usize>, rows: Range<usize>) -> Self {
        Self { bitmap, area: Area { columns, rows } }
    }

    #[inline]
    pub fn width(&self) -> usize {
        self.area.columns.len()
    }

    #[inline]
    pub fn height(&self) -> usize {
        self.area.rows.len()
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[Texel] {
        let (texels, stride) = self.texels();
        &texels[row * stride..][..self.width()]
    }

    /// Its texels from the top left one on, and how far apart the rows start among them.
    #[inline]
    pub fn texels(&self) -> (&[Texel], usize) {
        let start = self.area.rows.start * self.bitmap.width + self.area.columns.start;
        (&self.bitmap.bytes.as_chunks().0[start..], self.bitmap.width)
    }

    /// With its width and its height each halved some times, by averaging. The result is kept.
    pub fn halved(&self, times: Halvings) -> Self {
        let times = [times[0].min(self.width().ilog2()), times[1].min(self.height().ilog2())];
        if times == [0, 0] {
            return self.clone();
        }
        let (width, height) = (self.width() >> times[0], self.height() >> times[1]);
        let mut shrunk = self.bitmap.shrunk.lock().unwrap_or_else(PoisonError::into_inner);
        let entry = shrunk.entry((self.area.clone(), times));
        let bitmap = entry.or_insert_with(|| Arc::new(self.averaged(width, height)));
        Self::new(Arc::clone(bitmap), 0..width, 0..height)
    }

    fn averaged(&self, width: usize, height: usize) -> Bitmap {
        let total = (self.width() * self.height()) as u64;
        let mut bytes = Vec::with_capacity(width * height * 4);
        let mut column_sums = vec![0; self.width() * 4];
        for row in 0..height {
            column_sums.fill(0_u32);
            for (source, weight) in overlaps(row, height, self.height()) {
                for (sum, &value) in column_sums.iter_mut().zip(self.row(source).as_flattened()) {
                    *sum += u32::from(value) * weight;
                }
            }
            for column in 0..width {
                let mut sums = [total / 2; 4];
                for (source, weight) in overlaps(column, width, self.width()) {
                    for (sum, &part) in sums.iter_mut().zip(&column_sums[source * 4..]) {
                        *sum += u64::from(part) * u64::from(weight);
                    }
                }
                bytes.extend(sums.map(|sum| (sum / total) as u8));
            }
        }
        Bitmap::premultiplied(width, height, bytes)
    }
}

/// Which of `sources` equal parts overlap one of `count`, with weights that add up to `sources`.
fn overlaps(index: usize, count: usize, sources: usize) -> impl Iterator<Item = (usize, u32)> {
    let (start, end) = (index * sources, (index + 1) * sources);
    let weight = move |source: usize| end.min((source + 1) * count) - start.max(source * count);
    (start / count..end.div_ceil(count)).map(move |source| (source, weight(source) as u32))
}

impl PartialEq for Picture {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.bitmap, &other.bitmap) && self.area == other.area
    }
}
