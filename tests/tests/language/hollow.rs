//! Shapes that collide by their outline alone.

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::{assert_at, finished, finished_at_each_fps, folded};

const CENTER: Vec2 = Vec2::new(320.0, 240.0);

#[test]
fn a_ball_in_a_hollow_circle_goes_round_an_inscribed_triangle() {
    // With room 100 and 50 from the centre at its nearest, each side takes 100 √3 of travel.
    for run in finished_at_each_fps(&animation! {
        let bowl = circle { radius: 110, pos: canvas.center, hollow: true };
        let ball = circle { radius: 10, pos: canvas.center + (0, 50), velocity: (100 * sqrt(3), 0) };
        on ball hits bowl { bounce ball; }
        move ball for 7s;
    }) {
        assert_at(run.shape("ball").pos(), CENTER + Vec2::new(0.0, 50.0).rotate(-7.0 * TAU / 3.0));
    }
}

#[test]
fn a_hollow_rect_polygon_or_path_is_a_box_to_bounce_in() {
    let corners = [(100, 100), (500, 100), (500, 400), (100, 400)].map(Vec2::from).to_vec();
    for kind in [0.0, 1.0, 2.0] {
        for run in finished_at_each_fps(&animation! {
            let walls = group {};
            if kind == 0 { add rect { parent: walls, size: (400, 300), pos: (300, 250), hollow: true }; }
            if kind == 1 { add polygon { parent: walls, points: corners, hollow: true }; }
            if kind == 2 { add path { parent: walls, svg: "M100 100 H500 V400 H100 Z", hollow: true }; }
            let ball = circle { radius: 10, pos: (150, 150), velocity: (733, -417) };
            let brick = rect { size: (20, 20), pos: (150, 150), velocity: (733, -417) };
            on ball hits walls { bounce ball; }
            on brick hits walls { bounce brick; }
            together { move ball for 3s; move brick for 3s; }
        }) {
            let expected =
                (folded(40.0 + 2199.0, 110.0, 490.0), folded(40.0 - 1251.0, 110.0, 390.0));
            assert_at(run.shape("ball").pos(), expected);
            assert_at(run.shape("brick").pos(), expected);
        }
    }
}

#[test]
fn from_outside_the_outline_is_a_wall_too() {
    for run in finished_at_each_fps(&animation! {
        let walls = group {};
        add circle { parent: walls, radius: 50, pos: (300, 100), hollow: true };
        add rect { parent: walls, size: (100, 100), corner: 20, pos: (300, 300), hollow: true };
        let high = circle { pos: (140, 100), velocity: (200, 0) };
        let low = rect { pos: (140, 300), velocity: (200, 0) };
        on high hits walls { bounce high; }
        on low hits walls { bounce low; }
        together { move high for 1s; move low for 1s; }
    }) {
        assert_at(run.shape("high").pos(), (140, 100));
        assert_at(run.shape("low").pos(), (140, 300));
    }
}

#[test]
fn a_hollow_ellipse_sends_a_ball_from_one_focus_to_the_other() {
    // The half axes are 250 and 150, so the foci are 200 from the centre, and each way between is 500 long.
    for angle in [0.4, 1.3, 2.0, 4.4] {
        let run = finished(&animation! {
            let room = ellipse { size: (500, 300), pos: canvas.center, hollow: true };
            let ball = circle { radius: 0.01, pos: canvas.center - (200, 0), velocity: (500, 0).rotate(angle) };
            on ball hits room { bounce ball; }
            move ball for 1s;
        });
        // Its sides turn by up to 2.4° each, which a way of 450 px makes 19 px at most.
        assert!((run.shape("ball").pos() - CENTER - Vec2::new(200.0, 0.0)).length() < 19.0);
    }
}

#[test]
fn the_parts_of_a_path_are_not_joined_by_walls() {
    let run = finished(&animation! {
        let rooms = path { svg: "M0 0 h100 v100 h-100 Z M300 0 h100 v100 h-100 Z", pos: (100, 100), hollow: true };
        let ball = circle { pos: (300, 20), velocity: (0, 300) };
        on ball hits rooms { bounce ball; }
        move ball for 1s;
    });
    assert_at(run.shape("ball").pos(), (300, 320));
}

#[test]
fn only_the_outline_is_touched_and_hollow_can_be_bound() {
    let run = finished(&animation! {
        let ring = circle { radius: 100, pos: canvas.center };
        let is_hollow = true;
        bind ring.hollow = is_hollow;
        let probe = rect { size: (12, 16), anchor: Anchor::BottomRight };
        let touched: Vec<bool> = Vec::new();
        for (x, y) in [(0, 0), (59, 79), (60, 80), (72, 96), (73, 97)] {
            probe.pos = canvas.center + (x, y);
            touched.push(probe touches ring);
        }
        (is_hollow, probe.pos) = (false, canvas.center);
        touched.push(probe touches ring);
    });
    assert_eq!(run.get::<Vec<bool>>("touched"), [false, false, true, true, false, true]);
}

#[test]
fn a_ball_under_gravity_stays_in_a_bowl_and_gains_no_energy() {
    for restitution in [1.0, 0.5, 0.0] {
        let mut run = TestRun::new(&animation! {
            let bowl = circle { radius: 200, pos: canvas.center, hollow: true };
            let ball = circle { pos: canvas.center + (-190, 0), acceleration: (0, 900), restitution };
            on ball hits bowl { bounce ball; }
            move ball for 5s;
        });
        let mut farthest = 0.0_f64;
        while !run.is_finished() {
            run.step();
            let (arm, velocity) = (run.shape("ball").pos() - CENTER, run.shape("ball").velocity());
            let height_of_energy = velocity.dot(velocity) / 1800.0 - arm.y;
            assert!(
                arm.length() < 190.05 && height_of_energy < 1.0,
                "{arm}, {height_of_energy} at {restitution}"
            );
            farthest = farthest.max(arm.x);
        }
        assert!(farthest > 170.0, "it slides up the other side, but only to {farthest}");
    }
}

#[test]
fn a_shrinking_ring_speeds_the_ball_up_by_twice_its_own_speed() {
    for run in finished_at_each_fps(&animation! {
        let ring = circle { radius: 200, pos: canvas.center, hollow: true };
        let ball = circle { pos: canvas.center, velocity: (300, 0) };
        on ball hits ring { bounce ball; }
        race { tween ring.radius to 160 over 1s ease Ease::Linear; move ball; }
    }) {
        assert_at(run.shape("ball").velocity(), (-380, 0));
    }
}

#[test]
fn an_ellipse_stays_hollow_as_it_becomes_round() {
    let run = finished(&animation! {
        let room = ellipse { size: (600, 400), pos: canvas.center, hollow: true };
        let ball = circle { pos: canvas.center + (50, 0) };
        let hits = 0;
        on ball hits room { hits += 1; }
        tween room.width to 400 over 1s;
        tween room.height to 300 over 1s;
    });
    assert_eq!(run.number("hits"), 0.0);
}

#[test]
fn a_ball_that_fills_a_ring_gains_no_speed() {
    for radius in [10.0, 10.01] {
        let run = finished(&animation! {
            let ring = circle { radius, pos: canvas.center, hollow: true };
            let ball = circle { pos: canvas.center + (0, (radius - 10) / 2), velocity: (100, 0) };
            on ball hits ring { bounce ball; }
            move ball for 100ms;
        });
        assert!(run.shape("ball").velocity().length() < 100.0 + 1e-6);
        assert!((run.shape("ball").pos() - CENTER).length() < radius - 10.0 + 1e-6);
    }
}
