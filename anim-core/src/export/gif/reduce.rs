//! Patches that have more colours than a palette holds.
//!
//! A lasting base palette, fitted to the whole picture, shows a colour at a place in the same way
//! in every frame. So nothing flickers, and what a moving shape uncovers matches its surroundings.
//! The colours that it has no match for, the strays, get the rest of each patch's palette.

use rustc_hash::FxHashMap;

use super::CLEAR;
use super::palette::{Mix, PATTERN, Palette, Swatch, choose_colors};
use super::patch::Patch;
use crate::Region;

/// One entry of a palette is for [`CLEAR`].
const COLORS: usize = 255;
const BASE_COLORS: usize = 192;
/// The base stands for the colours that it misses by no more than it does this share of the picture.
const SERVED: f64 = 0.98;
const REMEMBERED_MIXES: usize = 1 << 18;
/// Which entry of a pattern each pixel of a tile takes: a Bayer matrix.
const TILE: [[usize; 4]; 4] = [[0, 4, 1, 5], [6, 2, 7, 3], [1, 5, 0, 4], [7, 3, 6, 2]];

#[derive(Default)]
pub(super) struct Reducer {
    base: Option<Base>,
}

impl Reducer {
    /// `changes` are the pixels of the region, and `picture` those of the whole frame.
    pub fn patch(&mut self, region: Region, changes: &[u32], picture: &[u32]) -> Patch {
        let Census { swatches, numbers } = Census::of(changes);
        let kept = self.base.take().map(|mut base| (base.share(&swatches), base));
        let (share, base) =
            kept.filter(|(share, _)| share.will_do(picture.len())).unwrap_or_else(|| {
                let mut base = Base::fitted_to(picture);
                (base.share(&swatches), base)
            });
        let (palette, patterns) = share.settle(&swatches, &base.palette);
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

/// The colours of some pixels.
struct Census {
    swatches: Vec<Swatch>,
    /// The swatch of each pixel. A clear one is past the last.
    numbers: Vec<u32>,
}

impl Census {
    fn of(pixels: &[u32]) -> Self {
        let mut known = FxHashMap::from_iter([(CLEAR, u32::MAX)]);
        let (mut swatches, mut numbers) = (Vec::new(), Vec::with_capacity(pixels.len()));
        for run in pixels.chunk_by(u32::eq) {
            let number = *known.entry(run[0]).or_insert_with(|| {
                swatches.push(Swatch { color: run[0], pixels: 0 });
                swatches.len() as u32 - 1
            });
            if let Some(swatch) = swatches.get_mut(number as usize) {
                swatch.pixels += run.len() as u32;
            }
            numbers.resize(numbers.len() + run.len(), number);
        }
        Self { swatches, numbers }
    }
}

struct Base {
    palette: Palette,
    /// The greatest miss of a colour that it stands for.
    tolerance: f32,
    mixes: FxHashMap<u32, Mix>,
}

impl Base {
    fn fitted_to(picture: &[u32]) -> Self {
        let mut swatches = Census::of(picture).swatches;
        let palette = Palette::new(choose_colors(&mut swatches, BASE_COLORS));
        let mut base = Self { palette, tolerance: 0.0, mixes: FxHashMap::default() };
        let mut misses: Vec<(f32, f64)> =
            swatches.iter().map(|own| (base.mix(own.color).miss, own.pixels.into())).collect();
        misses.sort_unstable_by_key(|(miss, _)| miss.to_bits());
        let mut unserved = SERVED * misses.iter().map(|(_, pixels)| pixels).sum::<f64>();
        for (miss, pixels) in misses {
            if unserved > 0.0 {
                base.tolerance = miss;
            }
            unserved -= pixels;
        }
        base
    }

    fn mix(&mut self, color: u32) -> Mix {
        if self.mixes.len() == REMEMBERED_MIXES {
            self.mixes.clear();
        }
        *self.mixes.entry(color).or_insert_with(|| self.palette.mix(color))
    }

    fn share(&mut self, swatches: &[Swatch]) -> Share {
        let mut share =
            Share { served: Vec::new(), used: [false; BASE_COLORS], strays: Vec::new() };
        for &swatch in swatches {
            let Mix { pattern, miss } = self.mix(swatch.color);
            let served = miss <= self.tolerance;
            share.served.push(served.then_some(pattern));
            if served {
                pattern.iter().for_each(|&entry| share.used[usize::from(entry)] = true);
            } else {
                share.strays.push(swatch);
            }
        }
        share
    }
}

/// How the swatches of a patch divide between the base and the strays.
struct Share {
    /// For each swatch, its pattern of the base's entries.
    served: Vec<Option<[u8; PATTERN]>>,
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
    fn settle(mut self, swatches: &[Swatch], base: &Palette) -> (Palette, Vec<[u8; PATTERN]>) {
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
        let patterns = swatches.iter().zip(self.served).map(|(swatch, served)| match served {
            Some(pattern) => pattern.map(|entry| moved[usize::from(entry)]),
            None => palette.mix(swatch.color).pattern,
        });
        let patterns = patterns.collect();
        (palette, patterns)
    }
}
