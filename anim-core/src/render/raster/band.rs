//! Drawing the items of one band, and copying the result into the frame.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::blend::{FULL, Solid, Source, Weights, composite, out_of_line, until};
use super::blend_modes::{blend, unpack};
use super::coverage::Target;
use super::edges::Edges;
use super::grid::GridRows;
use super::surface::Surface;
use super::{BAND_HEIGHT, LANES, pixel};
use crate::render::Region;
use crate::render::display_list::BandItems;
use crate::render::item::{Item, Op, Primitive};
use crate::scene::{Blend, MaskMode};
use crate::value::Color;

/// The most pixels in all the layers that one thread has open.
const LAYER_BUDGET: usize = 1 << 22;

/// Some rows of a frame, and what is to be drawn in them.
pub(in crate::render) struct Band<'a> {
    pub pixels: &'a mut [u32],
    /// The column that `pixels` start at.
    pub left: usize,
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
                Op::Raster(raster) => {
                    for y in region.rows() {
                        let row = raster.pixels_from(region.columns().start, y);
                        composite_row(simd, row, &mut self.surfaces[depth], region, y, item);
                    }
                }
                Op::BeginLayer => {
                    depth += 1;
                    self.surfaces[depth].reset(region, pixel::CLEAR);
                }
                Op::EndLayer(mode) => {
                    let (below, layers) = self.surfaces.split_at_mut(depth);
                    depth -= 1;
                    for y in region.rows() {
                        let (row, below) =
                            (layers[0].row_from(region.columns().start, y), &mut below[depth]);
                        match mode {
                            Blend::Normal => composite_row(simd, row, below, region, y, item),
                            _ => out_of_line!(
                                simd,
                                blend_row(simd, *mode, row, below, region, y, item)
                            ),
                        }
                    }
                }
                Op::EndMasked(mode) => {
                    depth -= 2;
                    if let [below, mask, layer, ..] = &mut self.surfaces[depth..] {
                        out_of_line!(
                            simd,
                            composite_masked(simd, *mode, [mask, layer], below, region, item)
                        );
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
                let whole = Region::new(item.region.columns(), region.rows());
                self.edges.add_polygons(simd, polygons, whole);
                out_of_line!(
                    simd,
                    target().polygons(&mut self.edges.deltas, polygons.polygons.rule)
                );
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

#[inline(always)]
fn blend_row<S: Simd>(
    simd: S,
    mode: Blend,
    row: &[u32],
    below: &mut Surface,
    region: Region,
    y: usize,
    item: &Item,
) {
    let (mut below, columns) = (below.view(), region.columns());
    for (x, above) in columns.clone().step_by(LANES).zip(row.chunks_exact(LANES)) {
        blend(simd, mode, above, below.run(x, y), until(simd, item.opacity, x, columns.end));
    }
}

#[inline(always)]
fn composite_masked<S: Simd>(
    simd: S,
    mode: MaskMode,
    [mask, layer]: [&mut Surface; 2],
    below: &mut Surface,
    region: Region,
    item: &Item,
) {
    let (mut mask, mut layer, mut below) = (mask.view(), layer.view(), below.view());
    for y in region.rows() {
        for x in region.columns().step_by(LANES) {
            let ([r, g, b], alpha) = unpack(u32x16::from_slice(simd, mask.run(x, y)));
            let shown = match mode {
                MaskMode::Alpha => alpha,
                MaskMode::Luminance => r * 0.2125 + g * 0.7154 + b * 0.0721,
            };
            let weights = shown * until(simd, item.opacity * FULL, x, region.columns().end);
            composite(simd, layer.run(x, y), below.run(x, y), Weights::rounded(weights));
        }
    }
}

impl Band<'_> {
    /// Copies a tile into the frame, and grows `changed` around the pixels that differ.
    fn copy_from(&mut self, surface: &Surface, tile: Region, changed: &mut Option<Region>) {
        let (left, width) = (tile.columns().start, tile.columns().len());
        let (mut start, mut end) = (width, 0);
        for (y, row) in tile.rows().zip(self.pixels.chunks_exact_mut(self.width)) {
            let (old, new) = (&mut row[left - self.left..][..width], surface.row(y));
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
