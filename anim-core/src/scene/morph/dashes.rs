use crate::value::math::lerp;

/// The most lengths in a blend of two patterns, which repeats only when both do.
const MAX_LENGTHS: usize = 1024;

/// The pattern between two. An empty one is solid, so the other's gaps close toward it.
pub(super) fn blend(from: &[f64], into: &[f64], t: f64) -> Vec<f64> {
    match (from, into) {
        ([], []) => Vec::new(),
        ([], _) => blend(into, from, 1.0 - t),
        (_, []) => {
            let twice = from.repeat(2);
            let closed: Vec<f64> = twice.chunks(2).flat_map(|two| [two[0] + two[1], 0.0]).collect();
            blend(from, &closed, t)
        }
        _ => {
            let count = (2 * from.len()).saturating_mul(into.len()).min(MAX_LENGTHS);
            let pairs = from.iter().cycle().zip(into.iter().cycle()).take(count);
            pairs.map(|(&from, &into)| lerp(from, into, t.clamp(0.0, 1.0))).collect()
        }
    }
}
