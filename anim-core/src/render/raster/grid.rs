//! A grid as one picture: each pixel is the mean of the cells under it, weighted by area. Neighbours
//! therefore leave no seam, and the cost does not grow with cells that are out of sight.

use std::ops::Range;

use super::LANES;
use crate::render::Region;
use crate::scene::Grid;
use crate::scene::marks::SNAP_BIAS;
use crate::value::{Cells, Color, Transform, Vec2};

/// Alpha, then premultiplied red, green and blue, from 0 to 255.
type Argb = [f32; 4];

#[derive(PartialEq)]
pub(in crate::render) struct PlacedGrid {
    layout: Layout,
    cells: Cells,
}

#[derive(PartialEq)]
struct Layout {
    /// From the frame to a space in which cell `(col, row)` starts at that point.
    to_cells: Transform,
    /// The side of a cell in that space.
    side: f64,
    /// The sides of a pixel in that space.
    pixel: Vec2,
    /// Never empty.
    palette: Vec<Argb>,
}

/// A column or row of cells, and the share of a pixel's width or height that it takes.
#[derive(Clone, Copy, PartialEq)]
struct Tap {
    index: u32,
    share: f32,
}

impl PlacedGrid {
    /// `place` is that of the grid's centre. `None` if it shows nothing.
    pub fn new(grid: &Grid, place: Transform, is_crisp: bool) -> Option<Self> {
        let pitch = grid.cell_size + grid.gap;
        if grid.cell_size <= 0.0 || pitch <= 0.0 || grid.cells.as_slice().is_empty() {
            return None;
        }
        let to_cells = place.after(Transform::new(grid.size() / -2.0, 0.0, pitch)).inverse()?;
        let tint = |Color { r, g, b, a }| {
            [255, r, g, b].map(|value| f32::from(value) * f32::from(a) / 255.0)
        };
        let values = 0..grid.palette.len().clamp(1, 256);
        let palette = values.map(|value| tint(grid.color_of(value as u8))).collect();
        let side = (grid.cell_size / pitch).min(1.0);
        let (to_cells, pixel) = if is_crisp {
            (to_cells.after(Transform::shift(SNAP_BIAS)), Vec2::ZERO)
        } else {
            (to_cells, to_cells.reach())
        };
        Some(Self { layout: Layout { to_cells, side, pixel, palette }, cells: grid.cells.clone() })
    }

    /// Whether the two look the same in a band.
    pub fn draws_same_as(&self, other: &Self, band: Region) -> bool {
        let (own, others) = (&self.cells, &other.cells);
        let under = self.layout.to_cells.bounds(band.bounds().grown(1.0));
        let mut rows =
            under.min.y as usize..(under.max.y as usize).saturating_add(1).min(own.rows());
        self.layout == other.layout
            && (own.cols(), own.rows()) == (others.cols(), others.rows())
            && (std::ptr::eq(own.as_slice(), others.as_slice())
                || rows.all(|row| own.row(row) == others.row(row)))
    }

    #[inline]
    fn taps_across(&self, middle: Vec2) -> impl Iterator<Item = Tap> + use<> {
        self.taps(middle.x, self.layout.pixel.x, self.cells.cols())
    }

    #[inline]
    fn taps_down(&self, middle: Vec2) -> impl Iterator<Item = Tap> + use<> {
        self.taps(middle.y, self.layout.pixel.y, self.cells.rows())
    }

    /// What lies under a pixel whose middle is at `middle`, along an axis of `count` cells.
    #[inline]
    fn taps(&self, middle: f64, pixel: f64, count: usize) -> impl Iterator<Item = Tap> + use<> {
        let side = self.layout.side;
        // Where a pixel is too small to measure beside `middle`, it is taken to be a little larger.
        let pixel = pixel.max(1e-6);
        let (start, end) = (middle - pixel / 2.0, middle + pixel / 2.0);
        let indices = start as u32..((end + 1.0) as u32).min(count as u32);
        let tap = move |index: u32| {
            let (low, high) = (f64::from(index), f64::from(index) + side);
            let whole = low <= start && end <= high;
            Tap {
                index,
                share: if whole { 1.0 } else { ((end.min(high) - start.max(low)) / pixel) as f32 },
            }
        };
        indices.map(tap).filter(|tap| tap.share > 0.0)
    }

    #[inline]
    fn mean(&self, row: &[u8], taps: impl Iterator<Item = Tap>) -> Argb {
        let palette = &self.layout.palette;
        taps.fold([0.0; 4], |sum, tap| {
            let value = usize::from(row[tap.index as usize]);
            add(sum, palette[value.min(palette.len() - 1)], tap.share)
        })
    }
}

#[inline]
fn add(sum: Argb, tint: Argb, share: f32) -> Argb {
    std::array::from_fn(|channel| sum[channel] + tint[channel] * share)
}

#[inline]
fn to_pixel(tint: Argb) -> u32 {
    // Adding 2²³ leaves the rounded number in the lowest bits.
    let [a, r, g, b] = tint.map(|value| (value.min(255.0) + 8_388_608.0).to_bits() as u8);
    u32::from_be_bytes([!a, r, g, b])
}

/// The pixels of a grid in some columns of the frame, a row at a time.
pub(super) struct GridRows<'a> {
    grid: &'a PlacedGrid,
    columns: Range<usize>,
    pixels: Vec<u32>,
    /// In an axis-aligned grid all rows of pixels have the same taps across; these are each column's.
    across: Vec<Tap>,
    ends: Vec<usize>,
    /// The taps down that `pixels` was made from. Most rows repeat the one above.
    down: Option<Vec<Tap>>,
    sums: Vec<Argb>,
}

impl<'a> GridRows<'a> {
    pub fn new(grid: &'a PlacedGrid, columns: Range<usize>) -> Self {
        let (mut across, mut ends) = (Vec::new(), Vec::new());
        if grid.layout.to_cells.is_aligned() {
            for x in columns.clone() {
                let middle = grid.layout.to_cells.point(Vec2::new(x as f64 + 0.5, 0.0));
                across.extend(grid.taps_across(middle));
                ends.push(across.len());
            }
        }
        let pixels = vec![0; columns.len() + LANES];
        Self { grid, columns, pixels, across, ends, down: None, sums: Vec::new() }
    }

    /// A row from the first column, padded to a whole run.
    pub fn shade(&mut self, y: usize) -> &[u32] {
        if self.ends.is_empty() {
            self.shade_rotated(y)
        } else {
            self.shade_aligned(y)
        }
        &self.pixels
    }

    fn shade_aligned(&mut self, y: usize) {
        let grid = self.grid;
        let middle = grid.layout.to_cells.point(Vec2::new(0.0, y as f64 + 0.5));
        let down = || grid.taps_down(middle);
        if self.down.as_ref().is_some_and(|last| last.iter().copied().eq(down())) {
            return;
        }
        self.sums.clear();
        self.sums.resize(self.ends.len(), [0.0; 4]);
        for tap in self.down.insert(down().collect()) {
            let (row, mut start) = (grid.cells.row(tap.index as usize), 0);
            for (sum, &end) in self.sums.iter_mut().zip(&self.ends) {
                *sum =
                    add(*sum, grid.mean(row, self.across[start..end].iter().copied()), tap.share);
                start = end;
            }
        }
        self.pixels.iter_mut().zip(&self.sums).for_each(|(pixel, &sum)| *pixel = to_pixel(sum));
    }

    /// Takes each pixel as turned with the grid, which keeps its area.
    fn shade_rotated(&mut self, y: usize) {
        let (grid, cells) = (self.grid, &self.grid.cells);
        for (pixel, x) in self.pixels.iter_mut().zip(self.columns.clone()) {
            let middle = grid.layout.to_cells.point(Vec2::new(x as f64 + 0.5, y as f64 + 0.5));
            *pixel = to_pixel(grid.taps_down(middle).fold([0.0; 4], |sum, tap| {
                let across = grid.taps_across(middle);
                add(sum, grid.mean(cells.row(tap.index as usize), across), tap.share)
            }));
        }
    }
}
