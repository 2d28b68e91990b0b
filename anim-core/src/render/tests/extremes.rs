use proptest::prelude::*;

use super::sameness::Meddler;
use super::*;
use crate::limits::MAX_NESTING;
use crate::scene::{Morph, MorphStyle, Prop};

#[test]
fn a_huge_zoom_keeps_curves_and_strokes_exact() {
    for zoom in [1e3, 1e6, 1e9] {
        let mut scene = stage(40, 40);
        let ellipse = add!(scene, Ellipse, Size: (200, 100), Fill: WHITE);
        set!(scene, NodeId::CAMERA, Pos: (60, 40), Zoom: zoom);
        // The view is centred on the outline, which is straight at this size.
        assert_near(area(&draw(&scene)), 800.0, 2.5);
        set!(scene, ellipse, Fill: BLACK, Stroke: WHITE, StrokeWidth: 4.0 / zoom);
        let slope: f64 = 60.0 * 50.0 * 50.0 / (40.0 * 100.0 * 100.0);
        assert_near(area(&draw(&scene)), 4.0 * 40.0 * slope.hypot(1.0), 1.0);
    }
}

#[test]
fn a_huge_shape_covers_the_canvas() {
    for size in [1e6, 1e12, 1e30, 1e100] {
        let shapes: [&dyn Fn(&mut Scene) -> NodeId; 5] = [
            &|scene| add!(scene, Circle, Radius: size, Fill: WHITE),
            &|scene| add!(scene, Circle, Scale: size, Fill: WHITE),
            &|scene| add!(scene, Rect, Size: (size, size), Fill: WHITE),
            &|scene| add!(scene, Rect, Scale: size, Rotation: 0.4, Corner: 3, Fill: WHITE),
            &|scene| add!(scene, Line, From: (-99, -9), To: (99, 9), Stroke: WHITE, StrokeWidth: size.min(1e12)),
        ];
        for (index, add) in shapes.iter().enumerate() {
            let mut scene = stage(40, 40);
            add(&mut scene);
            assert_eq!(area(&draw(&scene)), 1600.0, "shape {index} at {size}");
        }
    }
}

#[test]
fn dashes_on_a_huge_path_keep_their_phase() {
    let mut line = stage(40, 8);
    add!(line, Line, From: (-1e10, 4.0), To: (1e10, 4.0), Stroke: WHITE, Dash: vec![3.0, 2.0]);
    let mut ring = stage(40, 8);
    // Half way round, a whole number of periods has passed.
    let radius = 5e6 / std::f64::consts::PI;
    add!(ring, Circle, Radius: radius, Pos: (0.0, 4.0 + radius), Rotation: std::f64::consts::PI,
        Stroke: WHITE, Dash: vec![3.0, 2.0]);
    for frame in [draw(&line), draw(&ring)] {
        (0..40).for_each(|x| assert_near(coverage(&frame, x, 4), f64::from(x % 5 < 3), 0.1));
    }
}

#[test]
fn dashes_too_fine_to_see_make_a_fainter_line() {
    for unit in [0.1, 1e-9, 1e-300] {
        let mut scene = stage(40, 8);
        add!(scene, Line, From: (-1e9, 4.0), To: (1e9, 4.0), Stroke: WHITE, Dash: vec![unit, 3.0 * unit]);
        assert_near(area(&draw(&scene)), 20.0, 0.2);
    }
}

#[test]
fn shapes_of_no_size_draw_nothing() {
    let mut scene = stage(20, 20);
    let shapes = [
        add!(scene, Circle, Radius: -5),
        add!(scene, Rect, Size: (-5, 5)),
        add!(scene, Ellipse, Size: (-5, -5)),
        add!(scene, Rect, Scale: 0),
        add!(scene, Rect, Opacity: -1),
        add!(scene, Text),
        add!(scene, Text, Text: " \n\t"),
        add!(scene, Text, Text: "x", FontSize: -9),
        add!(scene, Polygon),
        add!(scene, Path, Points: vec![Vec2::ZERO; 3]),
        add!(scene, Line, Arrow: crate::Arrow::Both),
        add!(scene, Image),
        add!(scene, Grid),
    ];
    for share in [1.0, 0.8] {
        for id in shapes {
            set!(scene, id, Pos: (10, 10), Fill: WHITE, Stroke: WHITE, Draw: share);
        }
        assert_eq!(area(&draw(&scene)), 0.0);
    }
}

#[test]
fn groups_nest_to_the_limit_on_a_small_stack() {
    let nest = || {
        let mut scene = stage(300, 2);
        let outermost = add!(scene, Group);
        let mut parent = scene.handle(outermost);
        for _ in 1..MAX_NESTING {
            add!(scene, Rect, Parent: parent.clone(), Size: (600, 4), Fill: BLACK);
            let group = add!(scene, Group, Parent: parent, Opacity: 0.9999, X: 0.25);
            parent = scene.handle(group);
        }
        add!(scene, Rect, Parent: parent, Size: (20.5, 4.0), Anchor: crate::Anchor::Left, Fill: WHITE, X: 0.25);
        let frame = draw(&scene);
        assert_eq!((ink_box(&frame).min.x, coverage(&frame, 280, 0)), (250.0, 0.0));
        let circle = add!(scene, Circle, Visible: false);
        scene[outermost].morph =
            Some(Box::new(Morph::new(&scene, outermost, circle, MorphStyle::OfItsKind)));
        assert_eq!(draw(&scene), frame);
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(nest).unwrap().join().unwrap();
}

const NUMBERS: [Prop; 18] = {
    use Prop::*;
    [
        X,
        Y,
        Scale,
        Rotation,
        StrokeWidth,
        Radius,
        Width,
        Height,
        Corner,
        FontSize,
        Wrap,
        CellSize,
        Gap,
        Frame,
        Mass,
        Draw,
        Zoom,
        MorphProgress,
    ]
};
const ABSURD: [f64; 11] =
    [0.0, 5e-324, 1e-300, 1e-30, 1e-7, 1e6, 1e12, 1e30, 1e154, 1e300, f64::MAX];

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn absurd_numbers_leave_a_renderer_sound(seed: u64) {
        let mut meddler = Meddler::new(seed, 50, 40, 6);
        let (sane, mut renderer) = (meddler.scene.clone(), Renderer::new());
        meddler.shapes.push(NodeId::CAMERA);
        for _ in 0..24 {
            let [shape, other] = [(); 2].map(|()| meddler.below(meddler.shapes.len()));
            let (id, other) = (meddler.shapes[shape], meddler.shapes[other]);
            let number = ABSURD[meddler.below(ABSURD.len())] * [1.0, 1.0, -1.0][meddler.below(3)];
            let (choice, scene) = (meddler.below(NUMBERS.len() + 2), &mut meddler.scene);
            // Most kinds lack most properties.
            let _ = match NUMBERS.get(choice) {
                Some(&prop) => scene.set(id, prop, number.into()),
                None if choice == NUMBERS.len() => scene.set(id, Prop::Dash, vec![number.abs()].into()),
                None if [id, other].contains(&NodeId::CAMERA) => Ok(()),
                None => {
                    scene[id].morph = Some(Box::new(Morph::new(scene, id, other, MorphStyle::OfItsKind)));
                    scene.set(id, Prop::MorphProgress, 0.5.into())
                }
            };
            prop_assert_eq!(renderer.draw(scene), &draw(scene));
        }
        prop_assert_eq!(renderer.draw(&sane), &draw(&sane));
    }
}
