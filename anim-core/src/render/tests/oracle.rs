//! Agreement with tiny-skia, which draws each case many times as large to be averaged down.

use proptest::collection::vec;
use proptest::prelude::*;
use tiny_skia::{FillRule, Path, PathBuilder, Pixmap, Stroke, StrokeDash, Transform};

use super::*;

const SIDE: u32 = 48;
const FINER: u32 = 8;

type Point = (f32, f32);

fn point() -> impl Strategy<Value = Point> {
    (-40.0..40.0_f32, -40.0..40.0_f32)
}

/// The same subpaths as SVG data and for tiny-skia. A step with three points is a cubic.
fn both_ways(subpaths: &[(Point, Vec<Vec<Point>>, bool)]) -> (String, Path) {
    let (mut data, mut path) = (String::new(), PathBuilder::new());
    for &((x, y), ref steps, closed) in subpaths {
        data += &format!("M {x} {y} ");
        path.move_to(x, y);
        for step in steps {
            match step[..] {
                [(x, y)] => path.line_to(x, y),
                [(a, b), (x, y)] => path.quad_to(a, b, x, y),
                [(a, b), (c, d), (x, y)] => path.cubic_to(a, b, c, d, x, y),
                _ => unreachable!(),
            }
            data += ["L ", "Q ", "C "][step.len() - 1];
            data.extend(step.iter().map(|(x, y)| format!("{x} {y} ")));
        }
        if closed {
            data += "Z ";
            path.close();
        }
    }
    (data, path.finish().unwrap())
}

/// The difference in coverage at each pixel, greatest first.
fn errors(scene: &mut Scene, id: NodeId, (turn, scale): (f64, f64), area: &Path) -> Vec<f64> {
    set!(scene, id, Pos: (24, 24), Rotation: turn, Scale: scale);
    let place = Transform::from_scale(FINER as f32, FINER as f32)
        .pre_translate(24.0, 24.0)
        .pre_rotate(turn.to_degrees() as f32)
        .pre_scale(scale as f32, scale as f32);
    let mut large = Pixmap::new(SIDE * FINER, SIDE * FINER).unwrap();
    large.fill_path(area, &tiny_skia::Paint::default(), FillRule::Winding, place, None);
    let (frame, bytes) = (draw(scene), large.data());
    let error = |(x, y): (u32, u32)| {
        let index = |n: u32| (y * FINER + n / FINER) * SIDE * FINER + x * FINER + n % FINER;
        let sum: u32 =
            (0..FINER * FINER).map(|n| u32::from(bytes[index(n) as usize * 4 + 3])).sum();
        (coverage(&frame, x, y) - f64::from(sum) / f64::from(255 * FINER * FINER)).abs()
    };
    let mut errors: Vec<f64> = places(&frame).map(error).collect();
    errors.sort_by(|a, b| b.total_cmp(a));
    errors
}

fn placing() -> impl Strategy<Value = (f64, f64)> {
    (0.0..6.3, 0.3..1.5)
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn a_polygon_that_does_not_cross_itself_agrees_everywhere(
        radii in vec(1.0..60.0_f64, 3..40), placing in placing(),
    ) {
        let turn = std::f64::consts::TAU / radii.len() as f64;
        let corner = |(n, &radius): (usize, &f64)| Vec2::new(radius, 0.0).rotate(n as f64 * turn);
        let corners: Vec<Vec2> = radii.iter().enumerate().map(corner).collect();
        let steps: Vec<_> = corners.iter().map(|at| vec![(at.x as f32, at.y as f32)]).collect();
        let (_, path) = both_ways(&[(steps[0][0], steps, true)]);
        let mut scene = stage(SIDE, SIDE);
        let id = add!(scene, Polygon, Points: corners, Fill: WHITE);
        assert_near(errors(&mut scene, id, placing, &path)[0], 0.0, 0.04);
    }

    // Summed coverage is inexact in the few pixels where edges cross.
    #[test]
    fn any_filled_path_agrees_but_for_its_crossings(
        subpaths in vec((point(), vec(vec(point(), 1..4), 2..4), any::<bool>()), 1..3), placing in placing(),
    ) {
        let (data, path) = both_ways(&subpaths);
        let mut scene = stage(SIDE, SIDE);
        let id = add!(scene, Path, Svg: &*data, Fill: WHITE);
        assert_near(errors(&mut scene, id, placing, &path)[40], 0.0, 0.06);
    }

    #[test]
    fn strokes_and_dashes_agree_but_for_their_crossings(
        start in point(), steps in vec(vec(point(), 1..2), 1..5), closed: bool, width in 0.3..9.0_f32,
        dash in proptest::option::of(vec(3.0..20.0_f32, 1..4)), placing in placing(),
    ) {
        let closed = closed && steps.len() > 1;
        // A stroke that doubles back crosses its own edge all along the way.
        let corners: Vec<Vec2> = steps.iter().map(|step| step[0]).chain([start]).map(Vec2::from).collect();
        let heading = |n: usize| (corners[(n + 1) % corners.len()] - corners[n % corners.len()]).normalize();
        prop_assume!(steps.len() == 1 || (0..corners.len()).all(|n| heading(n).dot(heading(n + 1)) > -0.99));
        let (data, mut path) = both_ways(&[(start, steps, closed)]);
        let mut scene = stage(SIDE, SIDE);
        let id = add!(scene, Path, Svg: &*data, Stroke: WHITE, StrokeWidth: f64::from(width));
        if let Some(dash) = dash {
            set!(scene, id, Dash: dash.iter().map(|&length| length.into()).collect::<Vec<f64>>());
            path = path.dash(&StrokeDash::new(dash.repeat(2), 0.0).unwrap(), 16.0).unwrap();
        }
        let area = path.stroke(&Stroke { width, ..Stroke::default() }, 16.0).unwrap();
        assert_near(errors(&mut scene, id, placing, &area)[40], 0.0, 0.06);
    }

    #[test]
    fn a_stroked_arch_agrees_everywhere(height in -30.0..30.0_f32, width in 0.3..9.0_f32, placing in placing()) {
        let (data, path) = both_ways(&[((-20.0, 0.0), vec![vec![(3.0, height), (20.0, 0.0)]], false)]);
        let mut scene = stage(SIDE, SIDE);
        let id = add!(scene, Path, Svg: &*data, Stroke: WHITE, StrokeWidth: f64::from(width));
        let area = path.stroke(&Stroke { width, ..Stroke::default() }, 16.0).unwrap();
        assert_near(errors(&mut scene, id, placing, &area)[0], 0.0, 0.2);
    }
}
