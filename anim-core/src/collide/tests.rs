//! Sweeps against tiny steps with a separately written distance, and the broad phase against all pairs.

use fearless_simd::dispatch;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::value::points::{regular_polygon, star};
use crate::value::{Bounds, lower_simd_levels};

#[derive(Clone, Debug)]
struct Figure {
    corners: Vec<Vec2>,
    radius: f64,
    hull: Hull,
}

fn vector(reach: f64) -> impl Strategy<Value = Vec2> {
    (-reach..reach, -reach..reach).prop_map(Vec2::from)
}

fn figure() -> impl Strategy<Value = Figure> {
    let polygon = |corners: Vec<Vec2>, angle: f64| {
        let corners: Vec<Vec2> = corners.iter().map(|corner| corner.rotate(angle)).collect();
        Figure { hull: Hull::polygon(corners.clone(), 0.0), corners, radius: 0.0 }
    };
    prop_oneof![
        (0.5..20.0).prop_map(|radius| Figure {
            corners: vec![Vec2::ZERO],
            radius,
            hull: Hull::circle(radius)
        }),
        (0.5..20.0, 0.5..20.0, prop_oneof![Just(0.0), 1.0..5.0]).prop_map(|(x, y, radius)| {
            let half = Vec2::new(x, y);
            Figure {
                corners: Bounds::around(Vec2::ZERO, half).corners().to_vec(),
                radius,
                hull: Hull::upright_box(half, radius),
            }
        }),
        (2..7usize, 3.0..25.0, 0.0..7.0)
            .prop_map(move |(sides, size, angle)| polygon(regular_polygon(sides, size), angle)),
        (3..6usize, 10.0..30.0, 0.0..7.0)
            .prop_map(move |(tips, size, angle)| polygon(star(tips, size, size / 3.0), angle)),
    ]
}

/// Zero for cores that cross or lie in each other.
fn gap(a: &Figure, b: &Figure, offset: Vec2) -> f64 {
    use kurbo::{BezPath, Line, ParamCurveNearest, Point, Shape};
    let points = |figure: &Figure, at: Vec2| {
        figure.corners.iter().map(|c| Point::new(c.x + at.x, c.y + at.y)).collect::<Vec<_>>()
    };
    let lines = |points: &[Point]| {
        (0..points.len())
            .map(|i| Line::new(points[i], points[(i + 1) % points.len()]))
            .collect::<Vec<_>>()
    };
    let (of_a, of_b) = (points(a, offset), points(b, Vec2::ZERO));
    let inside = |outer: &[Point], point| {
        outer.len() > 2
            && BezPath::from_path_segments(lines(outer).into_iter().map(Into::into)).contains(point)
    };
    let straddles = |line: &Line, other: &Line| {
        (line.p1 - line.p0).cross(other.p0 - line.p0)
            * (line.p1 - line.p0).cross(other.p1 - line.p0)
            < 0.0
    };
    let cross = lines(&of_a)
        .iter()
        .any(|one| lines(&of_b).iter().any(|other| straddles(one, other) && straddles(other, one)));
    if cross || inside(&of_a, of_b[0]) || inside(&of_b, of_a[0]) {
        return -1.0;
    }
    let distance = |from: &[Point], to: &[Point]| {
        let squares = from.iter().flat_map(|&point| {
            lines(to).into_iter().map(move |line| line.nearest(point, 1e-12).distance_sq)
        });
        squares.fold(f64::INFINITY, f64::min).sqrt()
    };
    distance(&of_a, &of_b).min(distance(&of_b, &of_a)) - a.radius - b.radius
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1500, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn sweeps_agree_with_tiny_steps(a in figure(), b in figure(), offset in vector(70.0), end in vector(40.0)) {
        let travel = end - offset;
        let gap_at = |fraction: f64| gap(&a, &b, offset + travel * fraction);
        let first_overlap = (0..=200).map(|step| f64::from(step) / 200.0).find(|&fraction| gap_at(fraction) < -1e-6);
        match encounter(&a.hull, &b.hull, offset, travel) {
            Encounter::Miss => prop_assert_eq!(first_overlap, None),
            Encounter::Overlap(_) => prop_assert_eq!(first_overlap, Some(0.0)),
            Encounter::Impact(Impact { fraction, touch }) => {
                prop_assert!(first_overlap.is_none_or(|first| fraction < first));
                let just_before = fraction - 1e-6 / travel.length();
                prop_assert!((0.0..2e-6).contains(&gap_at(just_before)), "gap {}", gap_at(just_before));
                prop_assert!(touch.normal.dot(travel) < 0.0 && (touch.normal.length() - 1.0).abs() < 1e-9);
                let dot = Figure { corners: vec![Vec2::ZERO], radius: 0.0, hull: Hull::circle(0.0) };
                prop_assert!(gap(&dot, &b, touch.point) < 1e-5, "the point is off b");
                prop_assert!(gap(&dot, &a, touch.point - offset - travel * fraction) < 1e-5, "the point is off a");
            }
        }
    }

    #[test]
    fn swings_agree_with_tiny_steps(
        a in figure(), b in figure(), offset in vector(70.0), end in vector(40.0),
        turn in -7.0..7.0, growth in -0.9..1.5,
    ) {
        let a_at = |share: f64| {
            let scale = 1.0 + growth * share;
            let corners: Vec<Vec2> = a.corners.iter().map(|&corner| corner.rotate(turn * share) * scale).collect();
            Figure { hull: Hull::polygon(corners.clone(), a.radius * scale), corners, radius: a.radius * scale }
        };
        let pose_at = |share: f64| {
            let pivot = offset + (end - offset) * share;
            Pose::new(&Body { hull: a_at(share).hull, pivot, offset: Vec2::ZERO }, pivot, turn * share, false)
        };
        let gap_at = |share: f64| gap(&a_at(share), &b, offset + (end - offset) * share);
        let swing = Swing::between(&pose_at(0.0), &pose_at(1.0));
        let reached = swing.bounds(Vec2::ZERO).grown(1e-9);
        let shares = || (0..=200).map(|step| f64::from(step) / 200.0);
        for share in shares().step_by(20) {
            let bounds = a_at(share).hull.bounds().shifted(offset + (end - offset) * share);
            prop_assert_eq!(reached.union(bounds), reached);
        }
        let first_overlap = shares().find(|&share| gap_at(share) < -0.02);
        match swing.encounter(&Swing::straight(&b.hull, Vec2::ZERO, Vec2::ZERO, &swing)) {
            Encounter::Miss => prop_assert_eq!(first_overlap, None),
            Encounter::Overlap(_) => prop_assert!(gap_at(0.0) < 0.0),
            Encounter::Impact(Impact { fraction, .. }) => {
                prop_assert!(first_overlap.is_none_or(|first| fraction < first));
                prop_assert!((0.0..1e-4).contains(&gap_at(fraction - 1e-7)), "gap {}", gap_at(fraction - 1e-7));
            }
        }
    }

    #[test]
    fn the_broad_phase_agrees_with_all_pairs(
        changes in prop::collection::vec((0..60u32, vector(300.0), vector(1.0), -1..9i32), 1..150),
    ) {
        let mut broad = BroadPhase::default();
        let mut all = std::collections::BTreeMap::new();
        for (id, center, reach, magnitude) in changes {
            let bounds = Bounds::around(center, reach.max(-reach) * 2f64.powi(magnitude * magnitude / 2));
            if magnitude < 0 {
                broad.remove(id);
                all.remove(&id);
            } else {
                broad.insert(id, bounds);
                all.insert(id, bounds);
            }
            let (wanted, mut found) = (bounds.grown(20.0), Vec::new());
            broad.query(wanted, &mut found);
            for level in lower_simd_levels() {
                let mut with_level = Vec::new();
                dispatch!(level, simd => broad.query_with(simd, wanted, &mut with_level));
                prop_assert_eq!(&with_level, &found);
            }
            found.sort_unstable();
            // A cell is at most four times as large as a box that is filed in it.
            let is_near = |other: Bounds| other.grown(0.1 + other.size().length() / 16.0).meets(wanted);
            prop_assert!(wanted.size().length() > 900.0 || found.iter().all(|id| is_near(all[id])));
            found.retain(|id| all[id].meets(wanted));
            let expected: Vec<u32> = all.iter().filter(|(_, other)| other.meets(wanted)).map(|(&id, _)| id).collect();
            prop_assert_eq!(found, expected);
        }
    }
}

/// Spread evenly over a square, with no two alike.
fn scattered(id: u32, side: f64) -> Bounds {
    let spot = |step: f64| (f64::from(id) * step).fract() * side - side / 2.0;
    Bounds::around(Vec2::new(spot(0.754_877_666), spot(0.569_840_291)), Vec2::new(1.5, 1.5))
}

#[test]
fn the_broad_phase_follows_a_crowd_that_spreads_out_and_gathers() {
    let mut broad = BroadPhase::default();
    for side in [100.0, 3000.0, 3000.0, 3000.0, 400.0, 400.0, 400.0, 20.0, 20.0, 20.0, 1500.0] {
        (0..3000).for_each(|id| broad.insert(id, scattered(id, side)));
        for (id, reach) in
            (0..60).zip([(0.0, 0.0), (9.0, 9.0), (2000.0, 1.0), (1.0, 2000.0)].iter().cycle())
        {
            let wanted = Bounds::around(scattered(id, side).center(), (*reach).into());
            let mut found = Vec::new();
            broad.query(wanted, &mut found);
            found.sort_unstable();
            let met = found.iter().copied().filter(|&id| scattered(id, side).meets(wanted));
            assert!(met.eq((0..3000).filter(|&id| scattered(id, side).meets(wanted))));
            let near = (0..3000).filter(|&id| scattered(id, side).grown(0.1).meets(wanted));
            assert!(found.len() <= 2 * near.count() + 20, "{} for {wanted:?}", found.len());
        }
    }
}
