//! Contacts with surfaces that turn and grow.

use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, finished, finished_at_each_fps};

const CENTER: Vec2 = Vec2::new(320.0, 240.0);

fn at_fps(story: &Animation, fps: u32) -> TestRun {
    TestRun::with_options(story, &RunOptions::new().fps(fps))
}

fn drum(spin: f64, gravity: f64, radius: f64, restitution: f64, seconds: f64) -> Animation {
    animation! {
        let drum = group { pos: canvas.center };
        let corners = regular_polygon(6, 200);
        for i in 0..6 { add line { parent: drum, from: corners[i], to: corners[(i + 1) % 6] }; }
        bind drum.rotation = time * spin;
        let ball = circle { radius, restitution, pos: canvas.center + (0, 30), velocity: (320, 0), acceleration: (0, gravity) };
        let hits = 0;
        on ball hits drum { bounce ball; hits += 1; }
        move ball for seconds;
    }
}

/// From the ball's centre to the nearest side of the drum. It is negative outside.
fn room_in_drum(run: &TestRun, spin: f64) -> f64 {
    let (arm, corners) =
        ((run.shape("ball").pos() - CENTER).rotate(-spin * run.time()), regular_polygon(6, 200.0));
    let middles = (0..6).map(|index| (corners[index] + corners[(index + 1) % 6]) / 2.0);
    middles.map(|middle| middle.length() - arm.dot(middle.normalize())).fold(f64::MAX, f64::min)
}

#[test]
fn a_ball_in_a_turning_drum_keeps_its_jacobi_integral() {
    for (fps, spin) in [1, 7, 60, 144].into_iter().flat_map(|fps| [(fps, 1.0), (fps, -3.0)]) {
        let mut run = at_fps(&drum(spin, 0.0, 10.0, 1.0, 20.0), fps);
        let integral = |run: &TestRun| {
            let (arm, velocity) = (run.shape("ball").pos() - CENTER, run.shape("ball").velocity());
            velocity.dot(velocity) / 2.0 - spin * (arm.x * velocity.y - arm.y * velocity.x)
        };
        let first = integral(&run);
        while !run.is_finished() {
            run.step();
            assert!(
                (integral(&run) / first - 1.0).abs() < 1e-6,
                "{} from {first} at {fps} fps",
                integral(&run)
            );
            assert!(room_in_drum(&run, spin) > 10.0 - 1e-5);
        }
        assert!(run.number("hits") > 15.0);
    }
}

#[test]
fn a_falling_ball_stays_in_a_turning_drum_at_a_sane_speed() {
    for (spin, radius, restitution) in [(1.0, 10.0, 1.0), (3.0, 3.0, 0.3), (3.0, 3.0, 0.0)] {
        for fps in [24, 60] {
            let mut run = at_fps(&drum(spin, 600.0, radius, restitution, 20.0), fps);
            while !run.is_finished() {
                run.step();
                assert!(room_in_drum(&run, spin) > radius - 0.5, "out at {} s", run.time());
                assert!(run.shape("ball").velocity().length() < 4000.0);
            }
            assert!((15.0..20_000.0).contains(&run.number("hits")), "{} hits", run.number("hits"));
        }
    }
}

/// Where a function that is positive at `low` and negative at `high` is zero.
fn root(function: impl Fn(f64) -> f64, mut low: f64, mut high: f64) -> f64 {
    for _ in 0..100 {
        let middle = (low + high) / 2.0;
        *if function(middle) > 0.0 { &mut low } else { &mut high } = middle;
    }
    low
}

#[test]
fn a_wall_that_turns_away_takes_speed_from_the_ball() {
    let arm_at = |time: f64| Vec2::new(100.0, -17.0 + 300.0 * time);
    let when = root(|time| -arm_at(time).rotate(-time).y - 10.0, 0.0, 0.1);
    let normal = Vec2::new(0.0, -1.0).rotate(when);
    let surface = Vec2::new(-arm_at(when).y, arm_at(when).x);
    let expected =
        Vec2::new(0.0, 300.0) - normal * (2.0 * (Vec2::new(0.0, 300.0) - surface).dot(normal));
    assert!(
        (expected.y + 100.0).abs() < 1.0,
        "it meets the wall at 200 px/s, and leaves it at that"
    );
    for run in finished_at_each_fps(&animation! {
        let bar = rect { size: (400, 10), pos: (320, 300) };
        bind bar.rotation = time;
        let ball = circle { radius: 5, pos: (420, 283), velocity: (0, 300) };
        on ball hits bar { bounce ball; }
        move ball for 100ms;
    }) {
        assert_at(run.shape("ball").velocity(), expected);
    }
}

#[test]
fn a_flipper_that_turns_within_a_frame_hits_when_the_angle_says() {
    for (reach, is_hit) in [(100.0_f64, true), (201.99, true), (202.01, false)] {
        for run in finished_at_each_fps(&animation! {
            let flipper = line { pos: canvas.center, to: (200, 0) };
            let ball = circle { radius: 2, pos: canvas.center + (0, reach) };
            let when = 0;
            on ball hits flipper { when = time; }
            tween flipper.rotation to PI over 10ms ease Ease::Linear;
        }) {
            let by_its_tip =
                ((200.0 * 200.0 + reach * reach - 4.0) / (400.0 * reach)).min(1.0).acos();
            let short_by = if reach < 200.0 { (2.0 / reach).asin() } else { by_its_tip };
            assert_close(run.number("when") * 100.0, f64::from(is_hit) * (0.5 - short_by / PI));
        }
    }
}

#[test]
fn an_eased_flipper_strikes_with_its_speed_of_that_moment() {
    // The angle is 2 (t / 0.1)², so at angle a it turns at 40 √(a / 2).
    let speed = 2.0 * 100.0 * cos(0.05_f64.asin()) * 40.0 * sqrt((1.0 - 0.05_f64.asin()) / 2.0);
    for run in finished_at_each_fps(&animation! {
        let flipper = line { pos: canvas.center, to: (200, 0) };
        let ball = circle { radius: 5, pos: canvas.center + (100, 0).rotate(1) };
        on ball hits flipper { bounce ball; }
        tween flipper.rotation to 2 over 100ms ease Ease::InQuad until ball hits flipper;
    }) {
        let actual = run.shape("ball").velocity().length();
        assert!((actual / speed - 1.0).abs() < 0.01, "{actual} should be {speed}");
    }
}

#[test]
fn a_flipper_that_a_key_turns_at_once_carries_the_ball_round() {
    let mut run = TestRun::new(&animation! {
        let flipper = rect { size: (200, 4), anchor: Anchor::Left, pos: canvas.center };
        bind flipper.rotation = if held(Key::J) { -1 } else { 0 };
        let ball = circle { radius: 3, pos: canvas.center + (150, 0).rotate(-0.3) };
        on ball hits flipper { bounce ball; }
        move ball;
    });
    run.press(Key::J);
    let on_its_face = Vec2::new(sqrt(150.0 * 150.0 - 25.0), -5.0).rotate(-1.0);
    assert!((run.shape("ball").pos() - CENTER - on_its_face).length() < 1e-4);
    assert!(run.shape("ball").velocity().y < -1000.0);
}

#[test]
fn a_surface_that_grows_or_shrinks_counts_by_its_own_velocity() {
    for growth in [4000.0, 30.0, -50.0] {
        let meeting = 45.0 / (200.0 + growth);
        let leaving = 200.0 + 2.0 * growth;
        let expected = 470.0 - 200.0 * meeting + leaving * (1.0 - meeting);
        let disc = animation! {
            let wall = circle { radius: 100, pos: canvas.center };
            let ball = circle { radius: 5, pos: (470, 240), velocity: (-200, 0) };
            on ball hits wall { bounce ball; }
            together { tween wall.radius to 100 + growth over 1s ease Ease::Linear; move ball for 1s; }
        };
        let scaled_box = animation! {
            let wall = rect { size: (200, 50), pos: canvas.center };
            let ball = rect { size: (10, 10), pos: (470, 240), velocity: (-200, 0) };
            on ball hits wall { bounce ball; }
            bind wall.scale = 1 + time * growth / 100;
            move ball for 1s;
        };
        for run in [disc, scaled_box].iter().flat_map(finished_at_each_fps) {
            assert!((run.shape("ball").pos() - Vec2::new(expected, 240.0)).length() < 1e-4);
            assert_at(run.shape("ball").velocity(), (leaving, 0.0));
        }
    }
}

#[test]
fn a_line_whose_end_is_driven_strikes_in_proportion_along_it() {
    for run in finished_at_each_fps(&animation! {
        let rod = line { from: (0, 100), to: (400, 0) };
        let ball = circle { radius: 5, pos: (100, 105) };
        on ball hits rod { bounce ball; }
        race { tween rod.to to (400, 200) over 100ms ease Ease::Linear; move ball; }
    }) {
        // It is level when they meet, and a quarter of the way along it goes at a quarter of 2,000 px/s.
        assert!((run.shape("ball").velocity() - Vec2::new(0.0, 1000.0)).length() < 1e-4);
    }
}

#[test]
fn a_spinning_bar_is_thrown_off_the_floor_by_its_own_end() {
    let run = finished(&animation! {
        let bar = line { pos: (320, 430), from: (-100, 0), to: (100, 0) };
        bind bar.rotation = time * 2;
        on bar hits edge.bottom { bounce bar; }
        move bar for 400ms;
    });
    // Its end comes down at 2 × 100 × cos 30°.
    assert!((run.shape("bar").velocity() - Vec2::new(0.0, -400.0 * cos(PI / 6.0))).length() < 1e-4);
}

#[test]
fn within_one_turning_group_a_bounce_is_as_in_a_still_one() {
    for fps in [7, 60] {
        let story = animation! {
            let room = group { pos: canvas.center };
            let wall = line { parent: room, from: (100, -200), to: (100, 200) };
            let ball = circle { parent: room, radius: 10, velocity: (180, 60) };
            bind room.rotation = time * 2;
            on ball hits wall { bounce ball; }
            move ball for 1s;
        };
        let mut run = at_fps(&story, fps);
        run.run_to_end();
        assert!((run.shape("ball").velocity() - Vec2::new(-180.0, 60.0)).length() < 1e-4);
        assert!((run.shape("ball").pos() - Vec2::new(0.0, 60.0)).length() < 1e-4);
    }
}

#[test]
fn a_ball_that_is_crushed_keeps_no_more_than_its_speed_of_the_frame_before() {
    // Between closing walls, speed times room is constant: 100 × 100 to begin with, and in the last
    // frame before the room is gone it is 100 / 60 px.
    let run = finished(&animation! {
        let piston = rect { size: (10, 200), anchor: Anchor::Right, pos: (640, 240) };
        let ball = circle { pos: (10, 240), velocity: (100, 0) };
        piston.width = 520;
        on ball hits [piston, edge] { bounce ball; }
        race { tween piston.width to 630 over 1.1s ease Ease::Linear; move ball; }
    });
    assert!(
        run.shape("ball").velocity().length() < 4.0 * 100.0 * 60.0,
        "{}",
        run.shape("ball").velocity()
    );
}

#[test]
fn an_angle_that_wraps_round_has_not_turned_back() {
    for run in finished_at_each_fps(&animation! {
        let gun = line { pos: canvas.center, to: (100, 0), rotation: 3 };
        let ball = circle { pos: canvas.center + (0, 80) };
        let hits = 0;
        bind gun.rotation = (1, 0).rotate(3 + time / 4).angle();
        on ball hits gun { hits += 1; }
        wait 2s;
    }) {
        assert_close(run.number("hits"), 0.0);
    }
    let mut run = TestRun::new(&animation! {
        let gun = line { pos: canvas.center, to: (100, 0) };
        let ball = circle { pos: canvas.center + (0, 80) };
        let hits = 0;
        bind gun.rotation = if held(Key::J) { -3 } else { 3 };
        on ball hits gun { hits += 1; }
        wait forever;
    });
    assert_close(run.press(Key::J).release(Key::J).number("hits"), 0.0);
}

#[test]
fn a_swing_that_is_back_by_the_next_frame_still_hits() {
    let mut run = at_fps(
        &animation! {
            let flipper = line { pos: canvas.center, to: (100, 0) };
            let ball = circle { radius: 1, pos: canvas.center + (50, 0).rotate(0.5) };
            bind flipper.rotation = sin(time * TAU * 5);
            wait 1s until ball hits flipper;
        },
        10,
    );
    run.run_to_end();
    assert!(
        (run.time() - (0.5 - 0.02_f64.asin()).asin() / (TAU * 5.0)).abs() < 1e-4,
        "{}",
        run.time()
    );
}

#[test]
fn a_mirrored_bar_strikes_as_any_other() {
    for run in finished_at_each_fps(&animation! {
        let bar = rect { size: (200, 10), pos: canvas.center, scale: -1 };
        let ball = circle { radius: 5, pos: canvas.center + (80, 10) };
        on ball hits bar { bounce ball; }
        race { tween bar.rotation to 0.1 over 100ms ease Ease::Linear; move ball; }
    }) {
        assert!((run.shape("ball").velocity() - Vec2::new(0.0, 160.0)).length() < 1e-3);
    }
}

#[test]
fn what_is_fixed_to_the_screen_bounces_as_if_the_camera_were_still() {
    let run = finished(&animation! {
        let wall = line { from: (500, 0), to: (500, 480), fixed: true };
        let ball = circle { pos: (400, 100), velocity: (180, 60), fixed: true };
        bind camera.rotation = time;
        bind camera.x = 320 + 100 * time;
        on ball hits wall { bounce ball; }
        move ball for 1s;
    });
    assert!((run.shape("ball").velocity() - Vec2::new(-180.0, 60.0)).length() < 1e-3);
}
