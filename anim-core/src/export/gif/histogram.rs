use rustc_hash::FxHashMap;

use super::CLEAR;
use super::palette::Bin;

/// The most that a channel changes from one pixel to the next in what looks like a gradient.
const MAX_GRADIENT_STEP: u8 = 10;

/// The colours of some pixels.
pub(super) struct Histogram {
    pub bins: Vec<Bin>,
    /// Whether each bin is mostly in flat areas and gradients, which can band. On an edge,
    /// dithering would be only noise.
    pub smooth: Vec<bool>,
    /// The bin of each pixel. A clear one is past the last.
    pub bin_of_pixel: Vec<u32>,
}

impl Histogram {
    pub fn of(pixels: &[u32]) -> Self {
        let mut known = FxHashMap::from_iter([(CLEAR, u32::MAX)]);
        let (mut bins, mut bin_of_pixel) = (Vec::new(), Vec::with_capacity(pixels.len()));
        let (mut on_edges, mut before) = (Vec::new(), CLEAR);
        for run in pixels.chunk_by(u32::eq) {
            let number = *known.entry(run[0]).or_insert_with(|| {
                bins.push(Bin { color: run[0], pixels: 0 });
                on_edges.push(0);
                bins.len() as u32 - 1
            });
            if let Some(bin) = bins.get_mut(number as usize) {
                bin.pixels += run.len() as u32;
                on_edges[number as usize] += u32::from(!is_gradient_step(before, run[0]));
            }
            bin_of_pixel.resize(bin_of_pixel.len() + run.len(), number);
            before = run[0];
        }
        let smooth = bins.iter().zip(on_edges).map(|(own, edges)| 2 * edges < own.pixels);
        Self { smooth: smooth.collect(), bins, bin_of_pixel }
    }
}

fn is_gradient_step(from: u32, to: u32) -> bool {
    from.to_be_bytes()
        .into_iter()
        .zip(to.to_be_bytes())
        .all(|(from, to)| from.abs_diff(to) <= MAX_GRADIENT_STEP)
}
