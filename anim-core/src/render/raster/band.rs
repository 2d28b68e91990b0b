//! Drawing the items of one band, and copying the result into the frame.

use fearless_simd::{Level, Simd, dispatch};

use super::blend::{FULL, Flat, Ink, Weights, apart, lay, until};
use super::edges::Edges;
use super::forms::Target;
use super::grid::GridRows;
use super::surface::Surface;
use super::{BAND_HEIGHT, LANES, pixel};
use crate::render::Region;
use crate::render::display_list::BandItems;
use crate::render::item::{Form, Item, Mark};
use crate::value::Color;

/// The most pixels in all the layers that one thread has open.
const LAYER_BUDGET: usize = 1 << 22;

/// Some rows of a frame, and what is to be drawn in them.
pub(in crate::render) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    /// The columns to draw again, in all the band's rows.
    pub dirty: Region,
    pub items: BandItems<'a>,
    pub background: Color,
    /// No more layers than this are open at once.
    pub depth: usize,
}

/// The memory that one thread draws in.
#[derive(Default)]
pub(super) struct Easel {
    /// The picture, then each open layer.
    surfaces: Vec<Surface>,
    edges: Edges,
}

impl Easel {
    /// Gives the box around the pixels that changed.
    pub fn paint(&mut self, level: Level, mut band: Band) -> Option<Region> {
        self.surfaces.resize_with(band.depth + 1, Surface::default);
        let widest = LAYER_BUDGET / BAND_HEIGHT / (band.depth + 1);
        let (columns, mut changed) = (band.dirty.columns(), None);
        for left in columns.clone().step_by(widest.max(1)) {
            let tile = Region::new(left..columns.end.min(left + widest.max(1)), band.dirty.rows());
            self.surfaces[0].reset(tile, pixel::from_color(band.background));
            dispatch!(level, simd => self.draw(simd, band.items, tile));
            band.take(&self.surfaces[0], tile, &mut changed);
        }
        changed
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, items: BandItems, tile: Region) {
        let mut depth = 0;
        for index in 0..items.len() {
            items.prefetch(index + 8);
            let item = items.get(index);
            let Some(region) = item.region.intersection(tile) else { continue };
            match &item.mark {
                Mark::Flat(form, rgb) => {
                    self.form(simd, form, Flat::new(simd, *rgb), item, region, depth);
                }
                Mark::Shaded(form, shader) => self.form(simd, form, &**shader, item, region, depth),
                Mark::Grid(grid) => {
                    let mut rows = GridRows::new(grid, region.columns());
                    for y in region.rows() {
                        lay_row(simd, rows.shade(y), &mut self.surfaces[depth], region, y, item);
                    }
                }
                Mark::BeginLayer => {
                    depth += 1;
                    self.surfaces[depth].reset(region, pixel::CLEAR);
                }
                Mark::EndLayer => {
                    let (below, layers) = self.surfaces.split_at_mut(depth);
                    depth -= 1;
                    for y in region.rows() {
                        let row = layers[0].onward(region.columns().start, y);
                        lay_row(simd, row, &mut below[depth], region, y, item);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn form<S: Simd>(
        &mut self,
        simd: S,
        form: &Form,
        ink: impl Ink<S>,
        item: &Item,
        region: Region,
        depth: usize,
    ) {
        let view = self.surfaces[depth].view();
        let target = || Target { simd, view, region, ink, opacity: item.opacity };
        match form {
            Form::Disc(disc) => apart!(simd, target().disc(*disc)),
            Form::Upright(rect) => apart!(simd, target().upright(*rect)),
            Form::Polygons(polygons) => {
                // Cut to the columns that happen to be redrawn, edges would round differently.
                self.edges.trace(polygons, Region::new(item.region.columns(), region.rows()));
                apart!(simd, target().polygons(&mut self.edges));
            }
        }
    }
}

/// `row` starts at the region's first column, and has room for a last run.
#[inline(always)]
fn lay_row<S: Simd>(
    simd: S,
    row: &[u32],
    below: &mut Surface,
    region: Region,
    y: usize,
    item: &Item,
) {
    let (mut below, columns) = (below.view(), region.columns());
    for (x, above) in columns.clone().step_by(LANES).zip(row.chunks_exact(LANES)) {
        let weights = Weights::rounded(until(simd, item.opacity * FULL, x, columns.end));
        apart!(simd, lay(simd, above, below.run(x, y), weights));
    }
}

impl Band<'_> {
    /// Copies a tile into the frame, and grows `changed` around the pixels that differ.
    fn take(&mut self, surface: &Surface, tile: Region, changed: &mut Option<Region>) {
        let (left, width) = (tile.columns().start, tile.columns().len());
        let (mut start, mut end) = (width, 0);
        for (y, row) in tile.rows().zip(self.pixels.chunks_exact_mut(self.width)) {
            let (old, new) = (&mut row[tile.columns()], surface.row(y));
            if old == new {
                continue;
            }
            if old[..start] != new[..start] {
                start = (0..start).find(|&x| old[x] != new[x]).unwrap_or(start);
            }
            if old[end..] != new[end..] {
                end = (end..width).rfind(|&x| old[x] != new[x]).map_or(end, |x| x + 1);
            }
            old.copy_from_slice(new);
            let region = Region::new(left + start..left + end, y..y + 1);
            *changed = Some(changed.map_or(region, |changed| changed.union(region)));
        }
    }
}
