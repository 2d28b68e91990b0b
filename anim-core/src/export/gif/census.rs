use rustc_hash::FxHashMap;

use super::CLEAR;
use super::palette::Swatch;

/// The most that a channel changes from one pixel to the next in what looks like a gradient.
const GENTLE: u8 = 10;

/// The colours of some pixels.
pub(super) struct Census {
    pub swatches: Vec<Swatch>,
    /// Whether each swatch is mostly in flat areas and gradients, which can band. On an edge,
    /// dithering would be only noise.
    pub smooth: Vec<bool>,
    /// The swatch of each pixel. A clear one is past the last.
    pub numbers: Vec<u32>,
}

impl Census {
    pub fn of(pixels: &[u32]) -> Self {
        let mut known = FxHashMap::from_iter([(CLEAR, u32::MAX)]);
        let (mut swatches, mut numbers) = (Vec::new(), Vec::with_capacity(pixels.len()));
        let (mut on_edges, mut before) = (Vec::new(), CLEAR);
        for run in pixels.chunk_by(u32::eq) {
            let number = *known.entry(run[0]).or_insert_with(|| {
                swatches.push(Swatch { color: run[0], pixels: 0 });
                on_edges.push(0);
                swatches.len() as u32 - 1
            });
            if let Some(swatch) = swatches.get_mut(number as usize) {
                swatch.pixels += run.len() as u32;
                on_edges[number as usize] += u32::from(!is_gentle(before, run[0]));
            }
            numbers.resize(numbers.len() + run.len(), number);
            before = run[0];
        }
        let smooth = swatches.iter().zip(on_edges).map(|(own, edges)| 2 * edges < own.pixels);
        Self { smooth: smooth.collect(), swatches, numbers }
    }
}

fn is_gentle(from: u32, to: u32) -> bool {
    from.to_be_bytes()
        .into_iter()
        .zip(to.to_be_bytes())
        .all(|(from, to)| from.abs_diff(to) <= GENTLE)
}
