//! Patches that have more colours than a palette holds.
//!
//! A lasting base palette, fitted to the whole picture, shows a colour at a place in the same way
//! in every frame. So nothing flickers, and what a moving shape uncovers matches its surroundings.
//! The colours that it has no match for, the strays, get the rest of each patch's palette.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::CLEAR;
use super::census::Census;
use super::palette::{Palette, Pattern, Swatch, choose_colors};
use super::patch::Patch;
use crate::Region;

/// One entry of a palette is for [`CLEAR`].
const COLORS: usize = 255;
const BASE_COLORS: usize = 216;
/// Those of them that are kept for the pixels that the others suit worst, such as a small spark.
const RARE_COLORS: usize = 32;
/// The share of the pixels that this is.
const RARE: f64 = 0.02;
const REMEMBERED_PATTERNS: usize = 1 << 18;
/// Which entry of a pattern each pixel of a tile takes: a Bayer matrix.
const TILE: [[usize; 4]; 4] = [[0, 4, 1, 5], [6, 2, 7, 3], [1, 5, 0, 4], [7, 3, 6, 2]];

#[derive(Default)]
pub(super) struct Reducer {
    base: Option<Base>,
}

impl Reducer {
    /// `changes` are the pixels of the region, and `picture` those of the whole frame.
    pub fn patch(&mut self, region: Region, changes: &[u32], picture: &[u32]) -> Patch {
        let census = Census::of(changes);
        let Census { swatches, numbers, .. } = &census;
        let kept = self.base.take().map(|mut base| (base.share(swatches), base));
        let (share, base) =
            kept.filter(|(share, _)| share.will_do(picture.len())).unwrap_or_else(|| {
                let mut base = Base::fitted_to(picture);
                (base.share(swatches), base)
            });
        let (palette, patterns) = share.settle(&census, &base.palette);
        self.base = Some(base);

        let mut indices = Vec::with_capacity(changes.len());
        for (y, row) in region.rows().zip(numbers.chunks(region.columns().len())) {
            indices.extend(region.columns().zip(row).map(|(x, &number)| {
                patterns.get(number as usize).map_or(0, |pattern| 1 + pattern[TILE[y % 4][x % 4]])
            }));
        }
        Patch { region, palette: [&[CLEAR], palette.colors()].concat(), indices }
    }
}

struct Base {
    palette: Palette,
    /// Every colour of the picture that it was fitted to, and whether that is dithered.
    fitted: FxHashMap<u32, bool>,
    /// The greatest miss of any other colour that it stands for.
    tolerance: f32,
    patterns: FxHashMap<u32, Option<Pattern>>,
}

impl Base {
    fn fitted_to(picture: &[u32]) -> Self {
        let Census { mut swatches, smooth, .. } = Census::of(picture);
        let fitted = swatches.iter().map(|swatch| swatch.color).zip(smooth).collect();
        let common = Palette::new(choose_colors(&mut swatches, BASE_COLORS - RARE_COLORS));
        let miss = |swatch: &Swatch| common.around(swatch.color).miss;
        swatches.sort_by_cached_key(|swatch| Reverse(miss(swatch).to_bits()));
        let mut left = RARE * swatches.iter().map(|own| f64::from(own.pixels)).sum::<f64>();
        let is_rare = |swatch: &&Swatch| {
            left -= f64::from(swatch.pixels);
            left > 0.0 && miss(swatch) > 0.0
        };
        let rare = swatches.iter().take_while(is_rare).count();
        let tolerance = swatches.get(rare).map_or(0.0, miss);
        let colors = [common.colors(), &choose_colors(&mut swatches[..rare], RARE_COLORS)].concat();
        Self { palette: Palette::new(colors), fitted, tolerance, patterns: FxHashMap::default() }
    }

    /// `None` for a stray.
    fn pattern(&mut self, color: u32) -> Option<Pattern> {
        if self.patterns.len() == REMEMBERED_PATTERNS {
            self.patterns.clear();
        }
        *self.patterns.entry(color).or_insert_with(|| {
            let around = self.palette.around(color);
            match self.fitted.get(&color) {
                Some(false) => Some(around.plain()),
                Some(true) => Some(around.dithered()),
                None => (around.miss <= self.tolerance).then(|| around.dithered()),
            }
        })
    }

    fn share(&mut self, swatches: &[Swatch]) -> Share {
        let mut share =
            Share { served: Vec::new(), used: [false; BASE_COLORS], strays: Vec::new() };
        for &swatch in swatches {
            let served = self.pattern(swatch.color);
            share.served.push(served);
            match served {
                Some(pattern) => {
                    pattern.iter().for_each(|&entry| share.used[usize::from(entry)] = true)
                }
                None => share.strays.push(swatch),
            }
        }
        share
    }
}

/// How the swatches of a patch divide between the base and the strays.
struct Share {
    /// For each swatch, its pattern of the base's entries.
    served: Vec<Option<Pattern>>,
    used: [bool; BASE_COLORS],
    strays: Vec<Swatch>,
}

impl Share {
    fn room(&self) -> usize {
        COLORS - self.used.iter().filter(|&&used| used).count()
    }

    /// Whether the base still suits a picture of this many pixels. A new one would not match what
    /// is on the screen, so it is put off until the strays are cramped or are the picture.
    fn will_do(&self, picture: usize) -> bool {
        let strayed: usize = self.strays.iter().map(|stray| stray.pixels as usize).sum();
        let allowed = if self.room() < COLORS / 2 { picture / 8 } else { picture / 2 };
        self.strays.len() <= self.room() || strayed <= allowed
    }

    /// The patch's palette, and for each swatch its pattern of that palette's entries.
    fn settle(mut self, census: &Census, base: &Palette) -> (Palette, Vec<Pattern>) {
        let Census { swatches, smooth, .. } = census;
        let (mut colors, mut moved) = (Vec::new(), [0; BASE_COLORS]);
        for (entry, &color) in
            base.colors().iter().enumerate().filter(|(entry, _)| self.used[*entry])
        {
            moved[entry] = colors.len() as u8;
            colors.push(color);
        }
        let room = self.room();
        colors.extend(choose_colors(&mut self.strays, room));
        let palette = Palette::new(colors);
        let patterns =
            swatches.iter().enumerate().map(|(number, swatch)| match self.served[number] {
                Some(pattern) => pattern.map(|entry| moved[usize::from(entry)]),
                None if smooth[number] => palette.around(swatch.color).dithered(),
                None => palette.around(swatch.color).plain(),
            });
        let patterns = patterns.collect();
        (palette, patterns)
    }
}
