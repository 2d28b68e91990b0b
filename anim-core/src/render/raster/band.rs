//! Drawing the items of one band, and copying the result into the frame.

use fearless_simd::{Level, Simd, dispatch};

use super::blend::{FULL, Solid, Source, Weights, composite, out_of_line, until};
use super::coverage::Target;
use super::edges::Edges;
use super::grid::GridRows;
use super::surface::Surface;
use super::{BAND_HEIGHT, LANES, pixel};
use crate::render::Region;
use crate::render::display_list::BandItems;
use crate::render::item::{Item, Op, Primitive};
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

/// The buffers that one thread draws in.
#[derive(Default)]
pub(super) struct Scratch {
    /// The picture, then each open layer.
    surfaces: Vec<Surface>,
    edges: Edges,
}

impl Scratch {
    /// Gives the box around the pixels that changed.
    pub fn paint(&mut self, level: Level, mut band: Band) -> Option<Region> {
        self.surfaces.resize_with(band.depth + 1, Surface::default);
        let widest = LAYER_BUDGET / BAND_HEIGHT / (band.depth + 1);
        let (columns, mut changed) = (band.dirty.columns(), None);
        for left in columns.clone().step_by(widest.max(1)) {
            let tile = Region::new(left..columns.end.min(left + widest.max(1)), band.dirty.rows());
            self.surfaces[0].reset(tile, pixel::from_color(band.background));
            dispatch!(level, simd => self.draw(simd, band.items, tile));
            band.copy_from(&self.surfaces[0], tile, &mut changed);
        }
        changed
    }

    #[inline(always)]
    fn draw<S: Simd>(&mut self, simd: S, items: BandItems, tile: Region) {
        let mut depth = 0;
        for index in 0..items.len() {
            let item = items.get(index);
            let Some(region) = item.region.intersection(tile) else { continue };
            match &item.op {
                Op::Solid(primitive, rgb) => {
                    self.primitive(simd, primitive, Solid::new(simd, *rgb), item, region, depth);
                }
                Op::Shaded(primitive, shader) => {
                    self.primitive(simd, primitive, &**shader, item, region, depth)
                }
                Op::Grid(grid) => {
                    let mut rows = GridRows::new(grid, region.columns());
                    for y in region.rows() {
                        composite_row(
                            simd,
                            rows.shade(y),
                            &mut self.surfaces[depth],
                            region,
                            y,
                            item,
                        );
                    }
                }
                Op::BeginLayer => {
                    depth += 1;
                    self.surfaces[depth].reset(region, pixel::CLEAR);
                }
                Op::EndLayer => {
                    let (below, layers) = self.surfaces.split_at_mut(depth);
                    depth -= 1;
                    for y in region.rows() {
                        let row = layers[0].row_from(region.columns().start, y);
                        composite_row(simd, row, &mut below[depth], region, y, item);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn primitive<S: Simd>(
        &mut self,
        simd: S,
        primitive: &Primitive,
        source: impl Source<S>,
        item: &Item,
        region: Region,
        depth: usize,
    ) {
        let view = self.surfaces[depth].view();
        let target = || Target { simd, view, region, source, opacity: item.opacity };
        match primitive {
            Primitive::Disc(disc) => out_of_line!(simd, target().disc(*disc)),
            Primitive::AlignedRect(rect) => out_of_line!(simd, target().aligned_rect(*rect)),
            Primitive::Polygons(polygons) => {
                // Cut to the columns that happen to be redrawn, edges would round differently.
                self.edges
                    .add_polygons(polygons, Region::new(item.region.columns(), region.rows()));
                out_of_line!(simd, target().polygons(&mut self.edges));
            }
        }
    }
}

/// `row` starts at the region's first column, and is padded to a whole run.
#[inline(always)]
fn composite_row<S: Simd>(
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
        out_of_line!(simd, composite(simd, above, below.run(x, y), weights));
    }
}

impl Band<'_> {
    /// Copies a tile into the frame, and grows `changed` around the pixels that differ.
    fn copy_from(&mut self, surface: &Surface, tile: Region, changed: &mut Option<Region>) {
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
