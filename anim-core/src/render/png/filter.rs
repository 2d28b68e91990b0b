//! Rows of samples as differences from what their neighbours predict.

#[derive(Clone, Copy)]
enum Filter {
    Sub = 1,
    Up = 2,
    Paeth = 4,
}

/// Each row after the byte that names its filter: the one that leaves the smallest differences.
pub(super) fn filtered(samples: &[u8], stride: usize, channels: usize) -> Vec<u8> {
    let mut result = vec![0; samples.len() + samples.len() / stride];
    let (blank, mut trial) = (vec![0; stride], vec![0; stride]);
    let mut above = blank.as_slice();
    for (row, line) in samples.chunks_exact(stride).zip(result.chunks_exact_mut(1 + stride)) {
        line[0] = Filter::Up as u8;
        if row != above {
            let mut least = u32::MAX;
            for filter in [Filter::Up, Filter::Sub, Filter::Paeth] {
                filter.apply(row, above, channels, &mut trial);
                let cost = cost_of(&trial);
                if cost < least {
                    (least, line[0]) = (cost, filter as u8);
                    line[1..].copy_from_slice(&trial);
                }
            }
        }
        above = row;
    }
    result
}

/// No row is long enough to wrap. A sum that checks for it, as in a debug build, is not vectorised.
fn cost_of(differences: &[u8]) -> u32 {
    let sizes = differences.iter().map(|&byte| u32::from((byte as i8).unsigned_abs()));
    sizes.fold(0, u32::wrapping_add)
}

impl Filter {
    fn apply(self, row: &[u8], above: &[u8], channels: usize, out: &mut [u8]) {
        match self {
            Self::Sub => subtract(row, above, channels, out, |left, _, _| left),
            Self::Up => subtract(row, above, channels, out, |_, above, _| above),
            Self::Paeth => subtract(row, above, channels, out, paeth),
        }
    }
}

/// `predict` takes the samples to the left, above, and above that on the left.
fn subtract(
    row: &[u8],
    above: &[u8],
    channels: usize,
    out: &mut [u8],
    predict: impl Fn(u8, u8, u8) -> u8,
) {
    for at in 0..channels {
        out[at] = row[at].wrapping_sub(predict(0, above[at], 0));
    }
    let own = out[channels..].iter_mut().zip(&row[channels..]).zip(&above[channels..]);
    for (((out, sample), &above), (&left, &corner)) in own.zip(row.iter().zip(above)) {
        *out = sample.wrapping_sub(predict(left, above, corner));
    }
}

/// The neighbour that is nearest to `left + above - corner`, worked out within a byte.
fn paeth(left: u8, above: u8, corner: u8) -> u8 {
    let (to_left, to_above) = (above.abs_diff(corner), left.abs_diff(corner));
    // If both lie on one side of the corner, it is the furthest of the three.
    let is_furthest = (left < corner) == (above < corner);
    let to_corner = if is_furthest { u8::MAX } else { to_left.abs_diff(to_above) };
    let other = if to_above <= to_corner { above } else { corner };
    if to_left <= to_above.min(to_corner) { left } else { other }
}
