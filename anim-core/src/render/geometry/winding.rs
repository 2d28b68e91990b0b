//! Fills whose parts wind opposite ways.
//!
//! The rasteriser sums signed areas, so where two such parts share a pixel they cancel and leave a
//! hairline. Those fills are first merged into loops that all wind one way. A hole is no such part:
//! the winding number in it is zero.

use crate::scene::Polyline;
use crate::scene::overlay::{Loop, Winding, simplified};
use crate::value::Vec2;

const MAX_SCANLINES: usize = 256;
/// Edges times crossings of a scanline, which bounds the intersections that a merge must find.
const MAX_WORK: usize = 4_000_000;

/// Loops that cover the same area by the non-zero rule, or `None` if `loops` will do as they are.
pub(super) fn merged(loops: &[Polyline], tolerance: f64) -> Option<Vec<Vec<Vec2>>> {
    if loops.len() < 2 {
        return None;
    }
    let areas: Vec<f64> = loops.iter().map(signed_area).collect();
    let total: f64 = areas.iter().sum();
    // The library panics on coordinates that are not finite, or nearly so.
    let is_tame = |point: &Vec2| point.x.abs() < 1e30 && point.y.abs() < 1e30;
    if !loops.iter().flat_map(|own| &own.points).all(is_tame) {
        return None;
    }
    let is_clockwise = total >= 0.0;
    let contrary = loops.iter().zip(areas).filter(|&(_, area)| (area >= 0.0) != is_clockwise);
    let scanlines = scanlines(loops, contrary.map(|(own, _)| middle_height(own)).collect());

    let contrary_sign = if is_clockwise { -1 } else { 1 };
    let winds_contrary = |crossings: &Vec<(f64, i32)>| {
        let mut winding = 0;
        crossings.windows(2).any(|pair| {
            winding -= pair[0].1;
            winding.signum() == contrary_sign && pair[1].0 - pair[0].0 > tolerance
        })
    };
    let edge_count: usize = loops.iter().map(|own| own.points.len()).sum();
    let work = edge_count.saturating_mul(scanlines.iter().map(Vec::len).max()?);
    if work > MAX_WORK || !scanlines.iter().any(winds_contrary) {
        return None;
    }
    let loops: Vec<Loop> =
        loops.iter().map(|own| own.points.iter().map(|at| [at.x, at.y]).collect()).collect();
    let merged = simplified(&loops, Winding::NonZero).into_iter();
    Some(merged.map(|own| own.into_iter().map(|[x, y]| Vec2::new(x, y)).collect()).collect())
}

/// For each height, where edges cross it from left to right, with 1 for down and -1 for up.
fn scanlines(loops: &[Polyline], mut heights: Vec<f64>) -> Vec<Vec<(f64, i32)>> {
    heights.sort_by(f64::total_cmp);
    heights.dedup();
    let step = heights.len().div_ceil(MAX_SCANLINES).max(1);
    let heights: Vec<f64> = heights.into_iter().step_by(step).collect();
    let mut lines = vec![Vec::new(); heights.len()];
    for [from, to] in loops.iter().flat_map(edges) {
        let above = |y: f64| heights.partition_point(|&height| height < y);
        for line in above(from.y.min(to.y))..above(from.y.max(to.y)) {
            let x = from.x + (to.x - from.x) * ((heights[line] - from.y) / (to.y - from.y));
            lines[line].push((x, if to.y > from.y { 1 } else { -1 }));
        }
    }
    lines.iter_mut().for_each(|line| line.sort_unstable_by(|a, b| a.0.total_cmp(&b.0)));
    lines
}

/// An open line is filled as if it were closed.
fn edges(line: &Polyline) -> impl Iterator<Item = [Vec2; 2]> {
    line.points.iter().zip(line.points.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Twice the area, and positive if it runs clockwise on the screen.
fn signed_area(line: &Polyline) -> f64 {
    edges(line).map(|[from, to]| from.cross(to)).sum()
}

fn middle_height(line: &Polyline) -> f64 {
    let heights = || line.points.iter().map(|point| point.y);
    (heights().fold(f64::MAX, f64::min) + heights().fold(f64::MIN, f64::max)) / 2.0
}
