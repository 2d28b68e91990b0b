//! Choosing a few colours for many, and mixing the rest from them.

use smallvec::SmallVec;

/// A squared distance that nobody sees, so dithering it away would only cost bytes.
const INVISIBLE_ERROR: f32 = 3.0;

type Rgb = [f32; 3];

/// A `0RGB` colour and the number of pixels that have it.
#[derive(Clone, Copy)]
pub(super) struct Bin {
    pub color: u32,
    pub pixels: u32,
}

/// Entries of a palette whose mean is close to some colour, from dark to light.
pub(super) type Pattern = [u8; 8];

pub(super) struct Palette {
    colors: Vec<u32>,
    /// One array for each channel, so that the search is vectorised.
    channels: [Vec<f32>; 3],
}

impl Palette {
    pub fn new(colors: Vec<u32>) -> Self {
        let channels = [0, 1, 2].map(|axis| colors.iter().map(|&color| rgb(color)[axis]).collect());
        Self { colors, channels }
    }

    pub fn colors(&self) -> &[u32] {
        &self.colors
    }

    pub fn distances_to(&self, color: u32) -> Distances<'_> {
        let (target, mut all) = (rgb(color), [0.0_f32; 256]);
        let distances = &mut all[..self.colors.len()];
        for (channel, value) in self.channels.iter().zip(target) {
            for (sum, own) in distances.iter_mut().zip(channel) {
                *sum += (own - value) * (own - value);
            }
        }
        // Non-negative floats sort as their bits do, and a minimum of integers is vectorised.
        let mut least = i32::MAX;
        for sum in distances {
            least = least.min(sum.to_bits() as i32);
        }
        Distances { palette: self, target, distances: all, error: f32::from_bits(least as u32) }
    }
}

/// The squared distance from one colour to each entry of a palette.
pub(super) struct Distances<'a> {
    palette: &'a Palette,
    target: Rgb,
    distances: [f32; 256],
    /// The squared distance to the nearest entry.
    pub error: f32,
}

impl Distances<'_> {
    /// The nearest entry alone.
    pub fn nearest(&self) -> Pattern {
        [self.distances.iter().position(|&distance| distance == self.error).unwrap_or(0) as u8; 8]
    }

    /// Each pick makes up for the error of those before it (Knoll's pattern dithering).
    pub fn dithered(&self) -> Pattern {
        if self.error <= INVISIBLE_ERROR {
            return self.nearest();
        }
        let (colors, target) = (self.palette.colors(), self.target);
        // A far colour would even out the mean too, but as specks.
        let reach = (4.0 * self.error + 1200.0).min(49.0 * self.error);
        let near = (0..colors.len()).filter(|&index| self.distances[index] <= reach);
        let near: SmallVec<[(u8, Rgb); 32]> =
            near.map(|index| (index as u8, rgb(colors[index]))).collect();
        let (mut aim, mut picks) = (target, [(0, 0); 8]);
        for pick in &mut picks {
            let (mut least, mut nearest) = (f32::INFINITY, &near[0]);
            for entry in near.as_slice() {
                let own = distance(entry.1, aim);
                if own < least {
                    (least, nearest) = (own, entry);
                }
            }
            let &(index, own) = nearest;
            for axis in 0..3 {
                aim[axis] = aim[axis] + target[axis] - own[axis];
            }
            *pick = (lightness(own), index);
        }
        picks.sort_unstable();
        picks.map(|(_, index)| index)
    }
}

/// At most `count` colours for some bins: theirs, if they are that few.
///
/// It keeps cutting the cluster with the most squared error in two, across its widest channel.
pub(super) fn choose_colors(bins: &mut [Bin], count: usize) -> Vec<u32> {
    let mut clusters = Vec::from_iter((!bins.is_empty()).then(|| Cluster::new(bins)));
    while clusters.len() < count {
        let divisible = clusters.iter().enumerate().filter(|(_, own)| own.bins.len() > 1);
        let worst = divisible.max_by(|(_, one), (_, other)| one.error().total_cmp(&other.error()));
        let Some((worst, _)) = worst else { break };
        let halves = clusters.swap_remove(worst).halves();
        clusters.extend(halves);
    }
    clusters.iter().map(Cluster::color).collect()
}

struct Cluster<'a> {
    bins: &'a mut [Bin],
    pixels: f64,
    mean: [f64; 3],
    /// The sum over its pixels of the squared distance from the mean, in each channel.
    spread: [f64; 3],
}

impl<'a> Cluster<'a> {
    fn new(bins: &'a mut [Bin]) -> Self {
        let (mut pixels, mut sums, mut squares) = (0_u64, [0_u64; 3], [0_u64; 3]);
        for bin in &*bins {
            pixels += u64::from(bin.pixels);
            for (axis, value) in channels(bin.color).map(u64::from).into_iter().enumerate() {
                sums[axis] += value * u64::from(bin.pixels);
                squares[axis] += value * value * u64::from(bin.pixels);
            }
        }
        let spread = [0, 1, 2].map(|axis| {
            let [pixels, sum, squares] = [pixels, sums[axis], squares[axis]].map(u128::from);
            (squares * pixels - sum * sum) as f64 / pixels as f64
        });
        let pixels = pixels as f64;
        Self { bins, pixels, mean: sums.map(|sum| sum as f64 / pixels), spread }
    }

    fn error(&self) -> f64 {
        self.spread.iter().sum()
    }

    /// It must have two colours or more, and then some lie on each side of the mean.
    fn halves(self) -> [Self; 2] {
        let wider = |one: usize, other: usize| {
            if self.spread[other] > self.spread[one] { other } else { one }
        };
        let (axis, mut low) = (wider(wider(0, 1), 2), 0);
        for index in 0..self.bins.len() {
            if f64::from(channels(self.bins[index].color)[axis]) <= self.mean[axis] {
                self.bins.swap(low, index);
                low += 1;
            }
        }
        let (low, high) = self.bins.split_at_mut(low);
        [Self::new(low), Self::new(high)]
    }

    /// A colour that most of its pixels have is a flat area, which should stay flat and true.
    fn color(&self) -> u32 {
        let flat = self.bins.iter().find(|own| 2.0 * f64::from(own.pixels) > self.pixels);
        let [red, green, blue] = self.mean.map(|value| value.round() as u8);
        flat.map_or(u32::from_be_bytes([0, red, green, blue]), |flat| flat.color)
    }
}

fn channels(color: u32) -> [u8; 3] {
    let [_, channels @ ..] = color.to_be_bytes();
    channels
}

fn rgb(color: u32) -> Rgb {
    let [red, green, blue] = channels(color);
    [red.into(), green.into(), blue.into()]
}

fn distance(one: Rgb, other: Rgb) -> f32 {
    let [red, green, blue] = [one[0] - other[0], one[1] - other[1], one[2] - other[2]];
    red * red + green * green + blue * blue
}

fn lightness([red, green, blue]: Rgb) -> u32 {
    (3.0 * red + 6.0 * green + blue) as u32
}
