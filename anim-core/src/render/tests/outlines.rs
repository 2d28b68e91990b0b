use std::f64::consts::PI;

use super::*;
use crate::Anchor;
use crate::scene::{Contour, Prop};

#[test]
fn point_at_goes_by_arc_length() {
    let mut scene = stage(1, 1);
    let circle = add!(scene, Circle, Radius: 50);
    for t in [0.0, 0.1, 0.37, 0.75, 1.0] {
        let exact = Vec2::new(0.0, -50.0).rotate(2.0 * PI * t);
        assert_near((scene[circle].point_at(t).unwrap() - exact).length(), 0.0, 1e-5);
    }
    // The control points crowd at the start, so the curve's own parameter would lag.
    let path = add!(scene, Path, Svg: "M0 0 C0 0 0 0 60 0 M100 0 v40");
    for (t, exact) in [(-1.0, (0, 0)), (0.3, (30, 0)), (0.8, (100, 20)), (7.0, (100, 40))] {
        assert_near((scene[path].point_at(t).unwrap() - exact.into()).length(), 0.0, 1e-5);
    }
    let (empty, dot) = (add!(scene, Path), add!(scene, Polygon, Points: vec![Vec2::new(3.0, 4.0)]));
    assert_eq!([scene[empty].point_at(0.5), scene[dot].point_at(0.5)], [None, Some((3, 4).into())]);
}

#[test]
fn contains_agrees_with_what_is_drawn() {
    let shapes: [fn(&mut Scene) -> NodeId; 7] = [
        |scene| add!(scene, Circle, Radius: 12, Anchor: Anchor::Left, Fill: WHITE),
        |scene| add!(scene, Ellipse, Size: (50, 20), Fill: WHITE),
        |scene| add!(scene, Rect, Size: (40, 30), Corner: 14, Fill: WHITE),
        |scene| add!(scene, Polygon, Points: crate::points::star(5, 28.0, 9.0), Fill: WHITE),
        |scene| add!(scene, Path, Svg: "M-20-20h40v40h-40z M-9-9v18h18v-18z", Fill: WHITE),
        |scene| add!(scene, Path, Svg: "M-90 0 Q0 30 90 0", Stroke: WHITE, StrokeWidth: 7),
        |scene| add!(scene, Line, From: (-90, 5), To: (90, 5), Stroke: WHITE, StrokeWidth: 7),
    ];
    for add in shapes {
        let mut scene = stage(60, 60);
        let id = add(&mut scene);
        set!(scene, id, Pos: (30, 30), Rotation: 0.4);
        let frame = draw(&scene);
        assert!(area(&frame) > 300.0);
        for (x, y) in places(&frame).filter(|&(x, y)| coverage(&frame, x, y).fract() == 0.0) {
            let inside = scene.contains(id, Vec2::from((x, y)) + Vec2::new(0.5, 0.5));
            assert_eq!(
                inside,
                coverage(&frame, x, y) == 1.0,
                "{:?} at {x}, {y}",
                scene[id].geometry
            );
        }
    }
}

#[test]
fn the_points_of_an_svg_path_lie_on_it() {
    let contour = Contour::from_svg("M -40 0 A 40 40 0 0 1 40 0").unwrap();
    contour.points().iter().for_each(|point| assert_near(point.length(), 40.0, 0.05));
    assert_near(contour.bounds().unwrap().min.y, -40.0, 0.05);
    let terse = Contour::from_svg("M+1e+1.5.5-2+3,4").unwrap();
    assert_eq!(terse.points(), [(10.0, 0.5), (0.5, -2.0), (3.0, 4.0)].map(Vec2::from));
    let corners = vec![Vec2::new(1.5, 2.0), Vec2::new(-3.0, 4.0)];
    assert_eq!(Contour::through(corners, true).svg(), "M 1.5 2 L -3 4 Z");
}

#[test]
fn bad_svg_data_is_an_error_that_quotes_it() {
    let mut scene = stage(1, 1);
    let path = add!(scene, Path, Svg: "");
    for data in [
        "L 1 2",
        "M 1",
        "M 0 0 X 1 2",
        "M 0 0 L 1e999 0",
        "M 0 0 L 1 1 #",
        "<svg>",
        "5 5",
        "M0 0 L1 1, é",
    ] {
        let error = scene.set(path, Prop::Svg, data.to_owned().into()).unwrap_err();
        assert!(error.message().contains(data), "{error}");
    }
}

#[test]
fn absurd_svg_arcs_end_soon() {
    for size in ["1e9", "2e-5", "1e30", "1e100", "1e300", "1e999", "1e-300", "0"] {
        for data in
            [format!("M0 0 A{size} {size} 0 1 1 9 0"), format!("M0 0 A1 {size} 9 1 1 {size} 0")]
        {
            let points = Contour::from_svg(&data).map_or(0, |contour| contour.points().len());
            assert!(points < 100_000, "{data} has {points} points");
        }
    }
}
