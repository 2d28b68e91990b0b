//! Patches that have more colours than a palette holds.
//!
//! A lasting base palette, fitted to the whole picture, shows a colour at a place in the same way
//! in every frame. So nothing flickers, and what a moving shape uncovers matches its surroundings.
//! The colours that it has no match for, the outliers, get the rest of each patch's palette.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;

use super::CLEAR;
use super::histogram::Histogram;
use super::palette::{Bin, Palette, Pattern, choose_colors};
use super::patch::Patch;
use crate::Region;

/// One entry of a palette is for [`CLEAR`].
const COLORS: usize = 255;
const BASE_COLORS: usize = 216;
/// The base colours that are reserved for the pixels with the greatest error, such as a small spark.
const RARE_COLORS: usize = 32;
/// The fraction of the pixels that count as those.
const RARE: f64 = 0.02;
const REMEMBERED_PATTERNS: usize = 1 << 18;
/// Which entry of a pattern each pixel of a tile takes: a Bayer matrix.
const BAYER: [[usize; 4]; 4] = [[0, 4, 1, 5], [6, 2, 7, 3], [1, 5, 0, 4], [7, 3, 6, 2]];

#[derive(Default)]
pub(super) struct Reducer {
    base: Option<Base>,
}

impl Reducer {
    /// `changes` are the pixels of the region, and `picture` those of the whole frame.
    pub fn patch(&mut self, region: Region, changes: &[u32], picture: &[u32]) -> Patch {
        let histogram = Histogram::of(changes);
        let Histogram { bins, bin_of_pixel, .. } = &histogram;
        let kept = self.base.take().map(|mut base| (base.partition(bins), base));
        let (partition, base) = kept
            .filter(|(partition, _)| partition.is_good_enough(picture.len()))
            .unwrap_or_else(|| {
                let mut base = Base::fitted_to(picture);
                (base.partition(bins), base)
            });
        let (palette, patterns) = partition.into_palette(&histogram, &base.palette);
        self.base = Some(base);

        let (mut indices, width) = (vec![0; changes.len()], region.columns().len());
        let rows = indices.chunks_mut(width).zip(bin_of_pixel.chunks(width));
        for (y, (row, numbers)) in region.rows().zip(rows) {
            for (x, (index, &number)) in region.columns().zip(row.iter_mut().zip(numbers)) {
                if let Some(pattern) = patterns.get(number as usize) {
                    *index = 1 + pattern[BAYER[y % 4][x % 4]];
                }
            }
        }
        Patch { region, palette: [&[CLEAR], palette.colors()].concat(), indices }
    }
}

struct Base {
    palette: Palette,
    /// Every colour of the picture that it was fitted to, and whether that is dithered.
    fitted: FxHashMap<u32, bool>,
    /// The greatest error of any other colour that it may approximate.
    tolerance: f32,
    patterns: FxHashMap<u32, Option<Pattern>>,
}

impl Base {
    fn fitted_to(picture: &[u32]) -> Self {
        let Histogram { mut bins, smooth, .. } = Histogram::of(picture);
        let fitted = bins.iter().map(|bin| bin.color).zip(smooth).collect();
        let common = Palette::new(choose_colors(&mut bins, BASE_COLORS - RARE_COLORS));
        let error = |bin: &Bin| common.distances_to(bin.color).error;
        bins.sort_by_cached_key(|bin| Reverse(error(bin).to_bits()));
        let mut left = RARE * bins.iter().map(|own| f64::from(own.pixels)).sum::<f64>();
        let is_rare = |bin: &&Bin| {
            left -= f64::from(bin.pixels);
            left > 0.0 && error(bin) > 0.0
        };
        let rare = bins.iter().take_while(is_rare).count();
        let tolerance = bins.get(rare).map_or(0.0, error);
        let colors = [common.colors(), &choose_colors(&mut bins[..rare], RARE_COLORS)].concat();
        Self { palette: Palette::new(colors), fitted, tolerance, patterns: FxHashMap::default() }
    }

    /// `None` for an outlier.
    fn pattern(&mut self, color: u32) -> Option<Pattern> {
        if self.patterns.len() == REMEMBERED_PATTERNS {
            self.patterns.clear();
        }
        *self.patterns.entry(color).or_insert_with(|| {
            let distances = self.palette.distances_to(color);
            match self.fitted.get(&color) {
                Some(false) => Some(distances.nearest()),
                Some(true) => Some(distances.dithered()),
                None => (distances.error <= self.tolerance).then(|| distances.dithered()),
            }
        })
    }

    fn partition(&mut self, bins: &[Bin]) -> Partition {
        let mut partition =
            Partition { matched: Vec::new(), used: [false; BASE_COLORS], outliers: Vec::new() };
        for &bin in bins {
            let matched = self.pattern(bin.color);
            partition.matched.push(matched);
            match matched {
                Some(pattern) => {
                    pattern.iter().for_each(|&entry| partition.used[usize::from(entry)] = true)
                }
                None => partition.outliers.push(bin),
            }
        }
        partition
    }
}

/// How the bins of a patch divide between the base and the outliers.
struct Partition {
    /// For each bin, its pattern of the base's entries.
    matched: Vec<Option<Pattern>>,
    used: [bool; BASE_COLORS],
    outliers: Vec<Bin>,
}

impl Partition {
    fn room(&self) -> usize {
        COLORS - self.used.iter().filter(|&&used| used).count()
    }

    /// Whether the base still suits a picture of this many pixels. A new one would not match what
    /// is on the screen, so it waits until the outliers lack entries and cover much of the picture.
    fn is_good_enough(&self, picture: usize) -> bool {
        let outlying: usize = self.outliers.iter().map(|outlier| outlier.pixels as usize).sum();
        let allowed = if self.room() < COLORS / 2 { picture / 8 } else { picture / 2 };
        self.outliers.len() <= self.room() || outlying <= allowed
    }

    /// The patch's palette, and for each bin its pattern of that palette's entries.
    fn into_palette(mut self, histogram: &Histogram, base: &Palette) -> (Palette, Vec<Pattern>) {
        let Histogram { bins, smooth, .. } = histogram;
        let (mut colors, mut moved) = (Vec::new(), [0; BASE_COLORS]);
        for (entry, &color) in
            base.colors().iter().enumerate().filter(|(entry, _)| self.used[*entry])
        {
            moved[entry] = colors.len() as u8;
            colors.push(color);
        }
        let room = self.room();
        colors.extend(choose_colors(&mut self.outliers, room));
        let palette = Palette::new(colors);
        let patterns = bins.iter().enumerate().map(|(number, bin)| match self.matched[number] {
            Some(pattern) => pattern.map(|entry| moved[usize::from(entry)]),
            None if smooth[number] => palette.distances_to(bin.color).dithered(),
            None => palette.distances_to(bin.color).nearest(),
        });
        let patterns = patterns.collect();
        (palette, patterns)
    }
}
