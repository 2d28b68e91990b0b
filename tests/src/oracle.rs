//! Holds our pixels against those that resvg draws.

use image::{Rgba, RgbaImage};
use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Font, FontData, FontKey, FontResolver, Options, Resolvers, Tree};

/// resvg's strokes stray by up to a quarter of a pixel, so it draws larger and is averaged.
const FINER: u32 = 3;

/// By how much of 255 the pixels differ, each in its worst channel.
#[derive(Clone, Copy, Debug)]
pub struct Errors {
    pub mean: f64,
    pub worst: u32,
}

impl Errors {
    /// Where only the smoothing of edges differs.
    pub const OF_EDGES: Self = Self { mean: 0.5, worst: 64 };

    pub fn is_within(self, limit: Self) -> bool {
        self.mean < limit.mean && self.worst < limit.worst
    }
}

struct BundledFont;

impl FontResolver for BundledFont {
    fn select_font(&self, _: &Font) -> Option<FontKey> {
        Some(FontKey(0))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, _: FontKey) -> Option<FontData> {
        Some(FontData::new(include_bytes!("../../anim-core/fonts/Inter-Regular.otf"), 0))
    }
}

/// The document is drawn at the size of our picture.
#[track_caller]
pub fn compare(ours: &RgbaImage, svg: &str) -> Errors {
    let resolvers = Resolvers { font: &BundledFont, ..Resolvers::default() };
    let tree = Tree::from_str(svg, &Options::default(), &resolvers).unwrap();
    let mut theirs = Pixmap::new(ours.width() * FINER, ours.height() * FINER).unwrap();
    let scale = theirs.width() as f32 / tree.size().width();
    assert!(
        (tree.size().height() * scale - theirs.height() as f32).abs() < 0.1,
        "{:?}",
        tree.size()
    );
    resvg::render(&tree, Transform::from_scale(scale, scale), &mut theirs.as_mut());

    let error = |(x, y, &Rgba([r, g, b, a])): (u32, u32, &Rgba<u8>)| {
        let mut sums = [0; 4];
        for part in 0..FINER * FINER {
            let at = (y * FINER + part / FINER) * theirs.width() + x * FINER + part % FINER;
            let pixel = &theirs.data()[4 * at as usize..];
            sums = [0, 1, 2, 3].map(|channel| sums[channel] + u32::from(pixel[channel]));
        }
        let ours = [r, g, b, 255].map(|value| u32::from(value) * u32::from(a) / 255);
        ours.iter().zip(sums).map(|(ours, sum)| ours.abs_diff(sum / FINER / FINER)).max().unwrap()
    };
    assert!(ours.pixels().any(|pixel| *pixel != ours[(0, 0)]), "the picture is blank");
    let errors: Vec<u32> = ours.enumerate_pixels().map(error).collect();
    let mean = errors.iter().map(|&error| f64::from(error)).sum::<f64>() / errors.len() as f64;
    Errors { mean, worst: errors.into_iter().max().unwrap() }
}
