//! Shapes that rest on others, ride on them and slide along them.

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, finished, finished_at_each_fps};

#[test]
fn a_bind_on_the_velocity_goes_on_after_a_bounce() {
    for fps in [10, 60, 144] {
        for whole_vector in [false, true] {
            let story = animation! {
                let hero = rect { size: (20, 20), pos: (300, 240), restitution: 0 };
                let wall = rect { size: (30, 200), pos: (400, 240) };
                if whole_vector { bind hero.velocity = if time < 1 { (200, 0) } else { (-200, 0) }; }
                else { bind hero.velocity.x = if time < 1 { 200 } else { -200 }; }
                on hero hits wall { bounce hero; }
                move hero for 1.5s;
            };
            let mut run = TestRun::with_options(&story, &RunOptions::new().fps(fps));
            run.run_to_end();
            assert_at(run.shape("hero").pos(), (275, 240));
        }
    }
}

#[test]
fn a_steered_shape_slides_along_a_wall_and_stops_in_the_corner() {
    let mut run = TestRun::new(&animation! {
        let hero = rect { size: (20, 20), pos: (600, 300), restitution: 0 };
        bind hero.velocity = (200, 100);
        let hits = 0;
        on hero hits edge { bounce hero; hits += 1; }
        move hero for 3s;
    });
    run.run_for(1.0);
    assert_at(run.shape("hero").pos(), (630, 400));
    run.run_to_end();
    assert_at(run.shape("hero").pos(), (630, 470));
    assert!(run.number("hits") <= 2.0 * 181.0);
}

#[test]
fn a_box_slides_up_a_ramp_whose_tip_is_on_the_floor() {
    for side in [1.0, -1.0] {
        for run in finished_at_each_fps(&animation! {
            let floor = rect { size: (2000, 40), pos: (0, 420) };
            let ramp = polygon { points: [(side * 200, 400), (side * 600, 100), (side * 600, 400)] };
            let hero = rect { size: (20, 20), pos: (side * 90, 390), velocity: (side * 500, 0), acceleration: (0, 300), restitution: 0 };
            on hero hits [floor, ramp] { bounce hero; }
            move hero for 1.2s;
        }) {
            // It keeps the four fifths of its speed that are along the ramp, and loses 180 px/s each second.
            let along = 400.0 - 90.0;
            assert_at(run.shape("hero").pos(), (side * (190.0 + 0.8 * along), 390.0 - 0.6 * along));
        }
    }
}

#[test]
fn a_box_that_is_driven_at_a_ramp_climbs_it() {
    let run = finished(&animation! {
        let floor = rect { size: (640, 40), pos: (320, 420) };
        let ramp = polygon { points: [(200, 400), (400, 300), (400, 400)] };
        let hero = rect { size: (20, 20), pos: (100, 390), acceleration: (0, 900), restitution: 0 };
        on hero hits [floor, ramp] { bounce hero; }
        every frame { hero.velocity.x = 120; }
        move hero for 2s;
    });
    let corner = run.shape("hero").pos() + Vec2::new(10.0, 10.0);
    assert!(
        corner.x > 300.0 && (corner.y - (400.0 - (corner.x - 200.0) / 2.0)).abs() < 0.1,
        "{corner}"
    );
}

#[test]
fn a_box_on_a_lift_touches_it_in_every_frame() {
    for (way, fps) in (0..5).flat_map(|way| [10, 60, 144].map(|fps| (f64::from(way), fps))) {
        let story = animation! {
            let lift = rect { size: (100, 120), pos: (320, 500), anchor: Anchor::Bottom };
            let hero = rect { size: (20, 20), pos: (320, 370), acceleration: (0, 900), restitution: 0 };
            let hat = circle { radius: 5, pos: (320, 355), acceleration: (0, 900), restitution: 0 };
            let (apart, hits) = (0, 0);
            on hero hits lift { bounce hero; hits += 1; }
            on hat hits hero { bounce hat, hero; }
            every frame { if !(hero touches lift && hat touches hero) { apart += 1; } }
            meanwhile together { move hero; move hat; }
            wait 200ms;
            if way == 0 { tween lift.y to 400 over 2s; }
            if way == 1 { tween lift.y to 600 over 2s ease Ease::InOutSine; }
            if way == 2 { tween lift.height to 220 over 2s; }
            if way == 3 { bind lift.y = 450 + 50 * cos(min(time - 0.2, 2) * PI / 2); wait 2s; }
            if way == 4 { tween hero.height to 60 over 2s; }
            wait 500ms;
        };
        let mut run = TestRun::with_options(&story, &RunOptions::new().fps(fps));
        run.run_to_end();
        assert_eq!((run.number("apart"), run.number("hits")), (0.0, 1.0), "way {way} at {fps} fps");
        assert_at(run.shape("hero").velocity(), (0, 0));
    }
}

#[test]
fn a_lift_that_stops_dead_throws_the_box_up() {
    let run = finished(&animation! {
        let lift = rect { size: (100, 20), pos: (320, 400), velocity: (0, -300) };
        let hero = rect { size: (20, 20), pos: (320, 380), acceleration: (0, 900), restitution: 0 };
        on hero hits lift { bounce hero; }
        meanwhile move hero;
        move lift for 505ms;
        wait 1s / 3;
    });
    assert_close(
        run.shape("lift").pos().y - 20.0 - run.shape("hero").pos().y,
        300.0 * 300.0 / 1800.0,
    );
}

#[test]
fn a_heavy_box_rests_on_a_light_one_and_reads_no_velocity() {
    for mass in [1.0, 1e3, 1e6] {
        for run in finished_at_each_fps(&animation! {
            let boxes = group {};
            let light = rect { parent: boxes, pos: (320, 470), acceleration: (0, 900), restitution: 0 };
            let heavy = rect { parent: boxes, pos: (320, 400), acceleration: (0, 900), restitution: 0, mass };
            let third = rect { parent: boxes, pos: (325, 300), acceleration: (0, 900), restitution: 0, mass: mass * mass };
            on a in boxes hits b in boxes { bounce a, b; }
            on a in boxes hits edge { bounce a; }
            move boxes for 3s;
        }) {
            for (name, pos) in [("light", (320, 470)), ("heavy", (320, 450)), ("third", (325, 430))]
            {
                assert_at(run.shape(name).pos(), pos);
                assert_at(run.shape(name).velocity(), (0, 0));
            }
        }
    }
}

#[test]
fn a_heavy_box_that_jams_a_light_one_against_a_wall_stops() {
    let run = finished(&animation! {
        let boxes = group {};
        let light = rect { parent: boxes, pos: (600, 240), restitution: 0 };
        let heavy = rect { parent: boxes, pos: (500, 240), velocity: (200, 0), restitution: 0, mass: 1000000 };
        on a in boxes hits b in boxes { bounce a, b; }
        on a in boxes hits edge { bounce a; }
        move boxes for 3s;
    });
    for (name, x) in [("light", 630), ("heavy", 610)] {
        assert_at(run.shape(name).pos(), (x, 240));
        assert_at(run.shape(name).velocity(), (0, 0));
    }
}
