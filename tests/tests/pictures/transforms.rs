use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, failure, finished, finished_at_each_fps};

use crate::kit::{assert_draws, difference, frame_at, inked_area};

#[test]
fn stretches_mirrors_and_matrices_draw_as_in_svg() {
    assert_draws(
        &animation! {
            canvas { size: (200, 140) }
            add circle { pos: (40, 30), radius: 15, scale_x: 2, fill: RED, stroke: BLACK, stroke_width: 4 };
            add polygon { pos: (130, 10), points: [(0, 0), (40, 0), (0, 40)], scale_x: -1, fill: BLUE };
            add rect { pos: (165, 35), size: (20, 10), scale_y: 3, scale: 1.5, rotation: 30deg, fill: GREEN };
            let sheared = group { pos: (60, 100), matrix: Matrix::new(1, 0.5, -0.25, 1) };
            add rect { parent: sheared, size: (50, 30), corner: 8, fill: Gradient::radial((0, 0), 25, [WHITE, NAVY]) };
            add line { parent: sheared, from: (50, 0), to: (110, 40), stroke: BLACK, stroke_width: 5, dash: [9, 4] };
        },
        r#"<circle transform="translate(40 30) scale(2 1)" r="15" fill="red" stroke="black" stroke-width="4"/>
        <path d="M130 10 h-40 l40 40z" fill="blue"/>
        <rect transform="translate(165 35) rotate(30) scale(1.5 4.5)" x="-10" y="-5" width="20" height="10" fill="green"/>
        <radialGradient id="g" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="25">
            <stop stop-color="white"/><stop offset="1" stop-color="navy"/></radialGradient>
        <g transform="matrix(1 -0.25 0.5 1 60 100)">
            <rect x="-25" y="-15" width="50" height="30" rx="8" fill="url(#g)"/>
            <path d="M50 0 L110 40" stroke="black" stroke-width="5" stroke-dasharray="9 4"/></g>"#,
    );
}

#[test]
fn an_image_a_grid_and_a_text_mirror_exactly() {
    let facing = |sign: f64| {
        let story = animation! {
            canvas { size: (120, 90) }
            let all = group { x: 60, scale_x: sign };
            add image { parent: all, pos: (20, 15), source: Pixels::from_fn(30, 20, |x, y| rgb(8 * x, 12 * y, 0)) };
            add grid { parent: all, pos: (-20, 45), cells: Cells::from_art("#..\n###"), scale_y: 1.5 };
            add text { parent: all, pos: (5, 75), text: "Rg" };
        };
        frame_at(&story, 0.0)
    };
    let (right, left) = (facing(1.0), facing(-1.0));
    assert_ne!(right, left);
    for (x, y) in (0..120).flat_map(|x| (0..90).map(move |y| (x, y))) {
        assert!(right.pixel(x, y).g.abs_diff(left.pixel(119 - x, y).g) <= 1, "at {x}, {y}");
    }
}

#[test]
fn a_matrix_tweens_entry_by_entry_and_scales_areas_by_its_determinant() {
    let story = animation! {
        let square = rect { size: (40, 40), pos: canvas.center };
        let kept = Matrix::IDENTITY;
        let tip = (0, 0);
        bind tip = square.to_world((20, -20)) - canvas.center;
        together {
            tween square.matrix to Matrix::new(3, 2, 1, -1) over 1s ease Ease::Linear;
            tween kept to Matrix::new(3, 2, 1, -1) over 1s ease Ease::Linear;
        }
        let twice = kept * kept * (1, 0);
    };
    let mut run = TestRun::new(&story);
    assert_eq!(
        run.run_to(0.5).shape("square").property(prop::MATRIX),
        Matrix::new(2.0, 1.0, 0.5, 0.0)
    );
    assert_eq!(run.get::<Matrix>("kept"), Matrix::new(2.0, 1.0, 0.5, 0.0));
    assert_at(run.run_to_end().get("tip"), (3 * 20 - 2 * 20, 20 + 20));
    assert_at(run.get("twice"), (11, 2));
    assert!((inked_area(&run.draw()) - 5.0 * 1600.0).abs() < 2.0);
}

#[test]
fn the_edges_and_contains_follow() {
    let run = finished(&animation! {
        let oval = circle { radius: 10, pos: (100, 100), scale_x: 3, rotation: 90deg };
        let slab = rect { size: (20, 10), anchor: Anchor::TopLeft, matrix: Matrix::new(-1, 2, 0, 1) };
        let edges = [oval.left, oval.top, slab.left, slab.right, slab.bottom];
        let inside = [oval.contains((100, 128)), oval.contains((112, 100)), slab.contains((10, 9)), slab.contains((10, 1))];
        let flat = rect { scale_y: 0 };
        let in_the_flat = flat.contains((0, 0));
    });
    run.get::<Vec<f64>>("edges")
        .iter()
        .zip([90.0, 70.0, -20.0, 20.0, 10.0])
        .for_each(|(&own, right)| assert_close(own, right));
    assert_eq!(run.get::<Vec<bool>>("inside"), [true, false, true, false]);
    assert!(!run.get::<bool>("in_the_flat"));
}

#[test]
fn contacts_follow_a_stretch_and_a_shear() {
    let story = animation! {
        let oval = circle { radius: 10, pos: (100, 100), scale_x: 4, velocity: (100, 0) };
        let wall = rect { size: (20, 200), pos: (310, 100) };
        move oval until oval hits wall;
        // Its top is the line y = 300 + x / 2.
        let ramp = rect { size: (400, 20), pos: (0, 300), anchor: Anchor::TopLeft, matrix: Matrix::new(1, 0, 0.5, 1) };
        let ball = circle { radius: 5, pos: (100, 250), velocity: (0, 100) };
        move ball until ball hits ramp;
        bounce ball;
    };
    for run in finished_at_each_fps(&story) {
        assert_at(run.shape("oval").pos(), (260, 100));
        assert_at(run.shape("ball").pos(), (100.0, 350.0 - 5.0 * 1.25_f64.sqrt()));
        assert_at(run.shape("ball").velocity(), (80, -60));
    }
}

#[test]
fn a_tweened_stretch_is_swept() {
    let story = animation! {
        let ball = circle { radius: 10, pos: (100, 100) };
        let wall = rect { size: (2, 200), pos: (151, 100) };
        tween ball.scale_x to 9 over 1s ease Ease::Linear until ball hits wall;
        let when = time;
    };
    finished_at_each_fps(&story)
        .iter()
        .for_each(|run| assert!((run.number("when") - 0.5).abs() < 1e-3));
}

#[test]
fn a_sprite_that_faces_the_way_it_goes_keeps_its_speed() {
    let story = animation! {
        let hero = rect { size: (60, 40), pos: canvas.center, velocity: (500, 0) };
        let hits = 0;
        bind hero.scale_x = sign(hero.velocity.x);
        on hero hits edge { bounce hero; hits += 1; }
        move hero for 5s;
    };
    for run in finished_at_each_fps(&story) {
        assert_eq!(
            (run.number("hits"), run.shape("hero").velocity()),
            (4.0, Vec2::new(500.0, 0.0))
        );
        assert_close(run.shape("hero").pos().x, tests::folded(290.0 + 2500.0, 30.0, 610.0));
    }
}

#[test]
fn a_mirrored_paddle_turns_the_other_way() {
    let struck = |sign: f64| {
        let run = finished(&animation! {
            let table = group { pos: (300, 200), scale_x: sign };
            let paddle = rect { parent: table, size: (200, 4), anchor: Anchor::Left };
            let ball = circle { pos: (300 + 100 * sign, 260) };
            on ball hits paddle { bounce ball; }
            meanwhile move ball;
            tween paddle.rotation to 1 over 200ms ease Ease::Linear;
        });
        run.shape("ball").velocity()
    };
    assert!(struck(1.0).length() > 1000.0);
    assert!((struck(-1.0) - Vec2::new(-struck(1.0).x, struck(1.0).y)).length() < 1e-3);
}

#[test]
fn a_stretched_shape_morphs_from_how_it_looks() {
    let story = animation! {
        let from = circle { radius: 20, pos: canvas.center, scale_x: 3, scale_y: -1 };
        let into = ellipse { size: (120, 40), pos: canvas.center };
        morph from into into over 1s;
    };
    assert!(difference(&frame_at(&story, 0.5), &frame_at(&story, 1.0)) < 20);
}

#[test]
fn a_matrix_must_be_finite() {
    let error = failure(&animation! { add rect { matrix: Matrix::new(1, 0, 0, 1 / 0) }; });
    assert_eq!(error.message(), "`matrix` would be [[1, 0], [0, inf]], but it must be finite");
}
