//! The tiles of a grid that are in view, joined into one image. So there are no seams, and those out of view cost nothing.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use super::bitmap::{Bitmap, Texel};
use super::{Grid, Picture, Sprite};
use crate::validation;
use crate::value::{Bounds, Transform, Vec2};

/// The image begins and ends at multiples of this many cells, so that scrolling seldom changes it.
const BLOCK: usize = 4;
/// Of more cells in view than this, only some are shown.
const MOST_CELLS: f64 = 4e6;
const MOST_TEXELS: f64 = 32e6;

/// What the image was made from.
#[derive(Debug, PartialEq)]
struct Recipe {
    /// The first tile, which stands for the sheet's image.
    tile: Picture,
    sheet: Vec2,
    halvings: [u32; 2],
    pitch: [usize; 2],
    cols: usize,
    values: Vec<u8>,
}

#[derive(Debug)]
struct Joined {
    recipe: Recipe,
    bitmap: Arc<Bitmap>,
    uses: u64,
}

impl Joined {
    /// Panics unless the sheet still gives this image.
    fn validate(&self, sheet: &Sprite) {
        assert!(
            self.bitmap.has_the_texels_of(&self.recipe.joined(sheet)),
            "the tiles in view are stale"
        );
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Tileset {
    pub sheet: Sprite,
    /// An equal image is given again, so that the renderer sees no change.
    last: Arc<Mutex<Option<Joined>>>,
}

/// An image, and the place of its centre in that of the grid's.
pub(crate) struct Mosaic {
    pub sprite: Sprite,
    pub place: Transform,
}

impl Grid {
    /// `place` takes the grid's centre to the pixels that `view` is in. `None` if no tile shows.
    pub fn mosaic(&self, place: Transform, view: Bounds) -> Option<Mosaic> {
        let (sheet, pitch) = (&self.tileset.sheet, self.cell_size + self.gap);
        let from_cells = Transform::new(self.size() / -2.0, 0.0, pitch);
        let to_cells =
            place.after(from_cells).inverse().filter(|_| self.cell_size > 0.0 && pitch > 0.0)?;
        let Bounds { min, max } = to_cells.bounds(view.grown(2.0));
        let span = |from: f64, to: f64, count: usize| {
            from as usize / BLOCK * BLOCK
                ..((to.ceil() as usize).min(count)).next_multiple_of(BLOCK).min(count)
        };
        let (cols, rows) =
            (span(min.x, max.x, self.cells.cols()), span(min.y, max.y, self.cells.rows()));
        let count = Some(cols.len() as f64 * rows.len() as f64).filter(|&count| count > 0.0)?;

        let (whole, share) = (sheet.picture_of(0)?, (self.cell_size / pitch).min(1.0));
        let most_across = (MOST_TEXELS / count).sqrt();
        let halvings = |texels: usize, pixel: f64| {
            ((texels as f64 / share * pixel.max(2.0 / most_across)) as u32).max(1).ilog2()
        };
        let pixel = to_cells.reach();
        let halvings = [halvings(whole.width(), pixel.x), halvings(whole.height(), pixel.y)];
        let (tile, skip) = (whole.halved(halvings), (count / MOST_CELLS).sqrt().ceil() as usize);
        let recipe = Recipe {
            pitch: [tile.width(), tile.height()]
                .map(|side| side.max((side as f64 / share).min(most_across).round() as usize)),
            cols: cols.len().div_ceil(skip),
            values: self.values_in(&cols, &rows, skip),
            tile,
            sheet: sheet.sheet(),
            halvings,
        };
        let mut last = self.tileset.last.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| last.recipe != recipe);
        if let Some(last) = &mut *last {
            last.uses += 1;
            if validation::is_due(last.uses, last.recipe.values.len()) {
                last.validate(sheet);
            }
        }
        let joined = last.get_or_insert_with(|| Joined {
            bitmap: Arc::new(recipe.joined(sheet)),
            recipe,
            uses: 0,
        });

        let size = Vec2::new(cols.len() as f64, rows.len() as f64);
        let center = from_cells.point(Vec2::new(cols.start as f64, rows.start as f64) + size / 2.0);
        let mut sprite = Sprite::of(Arc::clone(&joined.bitmap), size * pitch);
        (sprite.smooth, sprite.tint) = (self.smooth, self.tint);
        Some(Mosaic { sprite, place: Transform::shift(center) })
    }

    fn values_in(&self, cols: &Range<usize>, rows: &Range<usize>, skip: usize) -> Vec<u8> {
        let row = |row| self.cells.row(row)[cols.clone()].iter().step_by(skip).copied();
        rows.clone().step_by(skip).flat_map(row).collect()
    }
}

impl Recipe {
    fn joined(&self, sheet: &Sprite) -> Bitmap {
        let (width, height) =
            (self.cols * self.pitch[0], self.values.len() / self.cols * self.pitch[1]);
        let mut texels: Vec<Texel> = vec![[0; 4]; width * height];
        let mut tiles: Vec<Option<Picture>> = vec![None; 256];
        for (at, &value) in self.values.iter().enumerate().filter(|(_, value)| **value > 0) {
            let tile = &mut tiles[usize::from(value)];
            if tile.is_none() {
                *tile =
                    sheet.picture_of(usize::from(value) - 1).map(|tile| tile.halved(self.halvings));
            }
            let Some(tile) = tile else { continue };
            let corner = at / self.cols * self.pitch[1] * width + at % self.cols * self.pitch[0];
            // No tile is smaller than the first, though some are a texel larger in a sheet that does not divide evenly.
            let across = self.tile.width().min(tile.width());
            for row in 0..self.tile.height().min(tile.height()) {
                texels[corner + row * width..][..across].copy_from_slice(&tile.row(row)[..across]);
            }
        }
        Bitmap::from_texels(width, height, texels)
    }
}
