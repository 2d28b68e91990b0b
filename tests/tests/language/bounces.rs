use anim_core::prelude::*;
use anim_core::testing::{TestRun, TestShape};
use tests::{assert_at, assert_close, finished, finished_at_each_fps, folded};

#[test]
fn a_ball_in_a_box_is_where_the_formula_puts_it_at_any_fps() {
    for (vx, vy) in [(333.0, -217.0), (54_321.0, 12_345.0), (620.0, 460.0)] {
        let by_handler = animation! {
            let ball = circle { radius: 10, pos: (10, 10), velocity: (vx, vy) };
            on ball hits edge { bounce ball; }
            move ball for 7.3s;
        };
        let by_loop = animation! {
            let ball = circle { radius: 10, pos: (10, 10), velocity: (vx, vy) };
            repeat { move ball until ball hits edge; bounce ball; } for 7.3s;
        };
        for run in [by_handler, by_loop].iter().flat_map(finished_at_each_fps) {
            assert_at(
                run.shape("ball").pos(),
                (folded(vx * 7.3, 10.0, 630.0), folded(vy * 7.3, 10.0, 470.0)),
            );
        }
    }
}

#[test]
fn a_canvas_corner_reflects_both_axes() {
    let run = finished(&animation! {
        let ball = circle { radius: 10, pos: (110, 60), velocity: (-200, -100) };
        let count = 0;
        on ball hits edge { bounce ball; count += 1; }
        move ball for 1s;
    });
    assert_eq!(run.number("count"), 2.0);
    assert_at(run.shape("ball").pos(), (110, 60));
}

#[test]
fn both_bricks_at_a_seam_fire_and_the_ball_reflects_once() {
    for (gap, sideways) in [(0.0, 0.0), (0.0, 30.0), (4.0, 0.0)] {
        let run = finished(&animation! {
            let bricks = group {};
            for side in [-1, 1] { add rect { parent: bricks, size: (50, 20), pos: (side * (25 + gap / 2), 0) }; }
            let ball = circle { radius: 7, pos: (-sideways, 117), velocity: (sideways, -100) };
            on ball hits brick in bricks { bounce ball; remove brick; }
            move ball for 2s;
        });
        assert_eq!(run.shape("bricks").members().len(), 0);
        assert_at(run.shape("ball").velocity(), (sideways, 100.0));
    }
}

#[test]
fn a_moving_paddle_counts_by_relative_velocity() {
    let run = finished(&animation! {
        let (ball, other) = (circle { x: 100, velocity: (-30, 5) }, circle { pos: (100, 999), restitution: 0.5 });
        let paddle = rect { size: (20, 400), velocity: (50, 0) };
        let bat = rect { y: 999 };
        on ball hits paddle { bounce ball; }
        on bat hits other { bounce other; }
        together { move ball; move paddle; move other; tween bat.x to 200 over 2s ease Ease::Linear; } for 2s;
    });
    assert_at(run.shape("ball").velocity(), (30 + 2 * 50, 5));
    assert_at(run.shape("other").velocity(), (150, 0));
}

#[test]
fn restitution_zero_slides() {
    let run = finished(&animation! {
        let ball = circle { pos: (0, 370), velocity: (50, 100), restitution: 0 };
        let count = 0;
        on ball hits edge.bottom { bounce ball; count += 1; }
        move ball for 3s;
    });
    assert_eq!(run.number("count"), 1.0);
    assert_at(run.shape("ball").pos(), (150, 470));
}

#[test]
fn a_ball_under_gravity_gains_no_energy() {
    for fps in [5, 60] {
        let mut run = TestRun::new(&animation! {
            canvas { fps }
            let ball = circle { pos: (100, 100), velocity: (170, 0), acceleration: (0, 980) };
            let ramp = line { from: (300, 480), to: (640, 300) };
            on ball hits [edge, ramp] { bounce ball; }
            move ball for 60s;
        });
        let energy = |run: &TestRun| {
            run.shape("ball").velocity().length().powi(2) / 2.0
                + 980.0 * (470.0 - run.shape("ball").pos().y)
        };
        let (at_first, mut rising) = (energy(&run), 0);
        while run.step() {
            assert!(run.shape("ball").pos().y < 470.0 + 1e-6);
            rising += u32::from(run.shape("ball").velocity().y < 0.0);
            assert!(
                (energy(&run) / at_first - 1.0).abs() < 1e-6,
                "at {} s and {fps} fps",
                run.time()
            );
        }
        let share = f64::from(rising) / f64::from(60 * fps);
        assert!((0.4..0.6).contains(&share), "it rises for {share} of the time, not half");
    }
}

#[test]
fn a_ball_that_loses_energy_comes_to_rest_without_sinking() {
    for (restitution, fps) in [(0.0, 60), (0.5, 60), (0.8, 60), (0.8, 2), (0.8, 1000)] {
        let by_handler = animation! {
            canvas { fps }
            let floor = rect { size: (9999, 1), pos: (0, 400.5) };
            let ball = circle { pos: (0, 100), velocity: (10, 0), acceleration: (0, 980), restitution };
            let last_hit = 0;
            on ball hits floor { bounce ball; last_hit = time; }
            move ball for 12s;
        };
        let by_loop = animation! {
            canvas { fps }
            let floor = rect { size: (9999, 1), pos: (0, 400.5) };
            let ball = circle { pos: (0, 100), velocity: (10, 0), acceleration: (0, 980), restitution };
            let last_hit = 0;
            repeat { move ball until ball hits floor; bounce ball; } for 12s;
        };
        for story in [by_handler, by_loop] {
            let mut run = TestRun::new(&story);
            while run.step() {
                assert!(run.shape("ball").pos().y < 390.0 + 1e-6);
            }
            assert_at(run.shape("ball").pos(), (120, 390));
            assert_at(run.shape("ball").velocity(), (10, 0));
            let all_hops =
                (2.0 * 290.0 / 980.0f64).sqrt() * (1.0 + restitution) / (1.0 - restitution);
            assert!(run.number("last_hit") <= all_hops, "a ball at rest makes no more hits");
        }
    }
}

#[test]
fn a_resting_ball_falls_when_its_floor_ends_or_goes() {
    let run = finished(&animation! {
        let (ledge, shelf) = (rect { size: (200, 20), pos: (0, 110) }, rect { size: (200, 20), pos: (400, 110) });
        let balls = group {};
        let roller = rect { parent: balls, size: (20, 20), pos: (0, 90), velocity: (100, 0), acceleration: (0, 100), restitution: 0 };
        let sitter = circle { parent: balls, pos: (400, 90), acceleration: (0, 100), restitution: 0 };
        on ball in balls hits [ledge, shelf] { bounce ball; }
        meanwhile { wait 1s; remove shelf; }
        move balls for 2s;
    });
    assert_close(run.shape("sitter").pos().y, 90.0 + 50.0);
    assert!((run.shape("roller").pos().y - (90.0 + 50.0 * 0.9 * 0.9)).abs() < 2.0);
}

#[test]
fn a_ball_slides_down_a_slope_and_stops_in_the_hollow() {
    let mut run = TestRun::new(&animation! {
        let bowl = polygon { points: [(-200, -200), (0, 0), (200, -200), (200, 50), (-200, 50)] };
        let ball = circle { pos: (-100, -100 - 10 * sqrt(2)), acceleration: (0, 100), restitution: 0 };
        on ball hits bowl { bounce ball; }
        move ball for 5s;
    });
    assert_at(run.run_to(1.0).shape("ball").velocity(), (50, 50));
    assert_at(run.run_to_end().shape("ball").pos(), (0.0, -10.0 * 2f64.sqrt()));
}

#[test]
fn a_squeezed_ball_holds_still_and_does_not_stall_the_run() {
    let run = finished(&animation! {
        canvas { size: (20, 100) }
        let ball = circle { radius: 10, pos: (10, 50), velocity: (300, 0) };
        on ball hits edge { bounce ball; }
        move ball for 2s;
    });
    assert_at(run.shape("ball").pos(), (10, 50));

    let mut run = TestRun::new(&animation! {
        let ball = circle { pos: (600, 50), velocity: (30, 0) };
        let piston = rect { size: (200, 200), pos: (400, 50), velocity: (100, 0) };
        on ball hits [edge, piston] { bounce ball; }
        together { move ball; move piston; } for 1.5s;
    });
    while run.step() {
        assert!(run.shape("ball").pos().x < 630.0 + 1e-6);
    }
    assert_at(run.shape("piston").pos(), (400.0 + 100.0 * 1.5, 50.0));
}

#[test]
fn two_balls_exchange_momentum_by_their_masses() {
    let run = finished(&animation! {
        let balls = group {};
        let heavy = circle { parent: balls, velocity: (40, 0), mass: 3 };
        let light = circle { parent: balls, x: 100, velocity: (-40, 0) };
        let cradle = [];
        for i in 0..4 { cradle.push(circle { parent: balls, pos: (100 + i * 20, 100) }); }
        let striker = circle { parent: balls, y: 100, velocity: (80, 0) };
        on a in balls hits b in balls { bounce a, b; }
        move balls for 2s;
        let places = [striker.x, cradle[0].x, cradle[2].x, cradle[3].x];
    });
    assert_at(run.shape("heavy").velocity(), (0, 0));
    assert_at(run.shape("light").velocity(), (80, 0));
    run.get::<Vec<f64>>("places")
        .into_iter()
        .zip([80.0, 100.0, 140.0, 240.0])
        .for_each(|(x, expected)| assert_close(x, expected));
}

#[test]
fn two_balls_that_each_bounce_exchange_momentum() {
    for handler in 0..3 {
        let run = finished(&animation! {
            let heavy = circle { velocity: (40, 0), mass: 3 };
            let light = circle { x: 100, velocity: (-40, 0) };
            on heavy hits light { bounce heavy; if handler == 0 { bounce light; } }
            on light hits heavy { if handler > 0 { bounce light; } }
            on light hits heavy { if handler == 2 { bounce heavy; bounce light; } }
            together { move heavy for 2s; move light for 2s; }
        });
        assert_at(run.shape("heavy").pos(), (40, 0));
        assert_at(run.shape("light").pos(), (140, 0));
    }
}

/// Balls that start at one speed have others only if they have met.
#[track_caller]
fn assert_have_met(balls: &[TestShape], first_speed: f64) {
    let changed = balls.iter().filter(|ball| (ball.velocity().length() - first_speed).abs() > 1.0);
    assert!(changed.count() > balls.len() * 9 / 10);
}

#[test]
fn balls_with_a_watch_each_keep_their_energy() {
    for is_a_loop in [false, true] {
        let mut run = TestRun::new(&animation! {
            canvas { size: (200, 200) }
            let balls = group {};
            together for i in 0..100 {
                // Right angles make many contacts at one instant, of which an `until` hears one.
                let angle = if i < 50 && !is_a_loop { random_int(0, 4) * TAU / 4 } else { random(0, TAU) };
                let ball = circle { parent: balls, radius: 5, pos: (10 + i % 10 * 20, 10 + floor(i / 10) * 20), velocity: (150, 0).rotate(angle) };
                if is_a_loop {
                    repeat { move ball until ball hits [balls, edge]; bounce ball; }
                }
                on ball hits [balls, edge] { bounce ball; }
                move ball;
            }
        });
        run.run_to(3.0);
        let balls = run.shape("balls").members();
        let energy: f64 = balls.iter().map(|ball| ball.velocity().length().powi(2)).sum();
        assert_close(energy / (100.0 * 150.0 * 150.0), 1.0);
        assert_have_met(&balls, 150.0);
    }
}

#[test]
fn a_gas_keeps_its_energy_and_its_balls_apart() {
    let mut run = TestRun::new(&animation! {
        canvas { size: (200, 200) }
        let balls = group {};
        for i in 0..225 {
            add circle { parent: balls, radius: random(3, 6), pos: (9 + i % 15 * 13, 9 + floor(i / 15) * 13), velocity: (150, 0).rotate(random(0, TAU)) };
        }
        on a in balls hits b in balls { bounce a, b; }
        on ball in balls hits edge { bounce ball; }
        move balls for 3s;
    });
    run.run_to_end();
    let balls = run.shape("balls").members();
    let energy: f64 = balls.iter().map(|ball| ball.velocity().length().powi(2)).sum();
    assert_close(energy / (225.0 * 150.0 * 150.0), 1.0);
    assert_have_met(&balls, 150.0);
    let radius = |index: usize| balls[index].property(anim_core::prop::RADIUS) - 1e-6;
    for (index, ball) in balls.iter().enumerate() {
        assert!(
            [ball.pos().x, ball.pos().y]
                .iter()
                .all(|place| (radius(index)..200.0 - radius(index)).contains(place))
        );
        assert!(
            (0..index)
                .all(|other| distance(ball.pos(), balls[other].pos())
                    > radius(index) + radius(other))
        );
    }
}

#[test]
fn a_ball_that_starts_in_the_floor_does_not_sink_through_it() {
    let mut run = TestRun::new(&animation! {
        let ball = circle { pos: (50, 476), velocity: (0, 60), acceleration: (0, 980), restitution: 0.5 };
        on ball hits edge.bottom { bounce ball; }
        move ball for 3s;
    });
    assert!(run.run_to_end().shape("ball").pos().y < 478.0);
    assert_at(run.shape("ball").velocity(), (0, 0));
}

#[test]
fn a_bounce_keeps_the_bind_of_the_axis_that_it_leaves_alone() {
    let mut run = TestRun::new(&animation! {
        let hero = rect { pos: (50, 400), acceleration: (0, 980), restitution: 0 };
        bind hero.velocity.x = if held(Key::Right) { 60 } else { 0 };
        on hero hits edge.bottom { bounce hero; }
        on pressed(Key::Up) && hero touches edge.bottom { hero.velocity.y = -490; }
        move hero;
    });
    run.run_to(1.0).press(Key::Right).tap(Key::Up).run_for(0.5);
    assert_at(run.shape("hero").pos(), (81.0, 470.0 - 490.0 * 490.0 / (2.0 * 980.0)));
    assert_at(run.run_for(1.0).shape("hero").pos(), (141, 470));
}

#[test]
fn a_squeezed_group_moves_again_once_it_is_free() {
    let run = finished(&animation! {
        canvas { size: (20, 100) }
        let cart = group { pos: (10, 50), velocity: (300, 0) };
        add circle { parent: cart, radius: 10 };
        meanwhile tween cart.opacity to 0 over 9s;
        on cart hits edge { bounce cart; } for 1s;
        move cart for 2s;
    });
    assert_close((run.shape("cart").pos().x - 10.0).abs(), 300.0);
}

#[test]
fn a_ball_stays_on_a_floor_that_is_raised_or_turned_and_when_it_grows() {
    for restitution in [0.0, 0.5, 1.0] {
        let run = finished(&animation! {
            let (lift, plank) = (rect { size: (100, 20), pos: (100, 300) }, rect { size: (2000, 10), pos: (2000, 300) });
            let (riders, acceleration) = (group {}, (0, 1000));
            let lifted = circle { parent: riders, pos: (100, 280), acceleration, restitution };
            let tipped = circle { parent: riders, pos: (2100, 285), acceleration, restitution };
            let grown = circle { parent: riders, pos: (400, 470), acceleration, restitution };
            on ball in riders hits [lift, plank, edge.bottom] { bounce ball; }
            every frame { lift.y -= 1; }
            meanwhile move riders;
            wait 1s;
            together { tween plank.rotation to -20deg over 0.5s ease Ease::Linear; tween grown.radius to 50 over 0.5s; }
            wait 100ms;
            let sunk = [lifted.bottom - lift.top, (tipped.pos - plank.pos).rotate(20deg).y + 15, grown.bottom - 480];
        });
        assert!(
            run.get::<Vec<f64>>("sunk").iter().all(|&sunk| sunk < 1.0 + 1e-6),
            "{:?}",
            run.get::<Vec<f64>>("sunk")
        );
    }
}

#[test]
fn a_bounce_that_is_written_by_hand_comes_to_rest_too() {
    let run = finished(&animation! {
        let ball = circle { pos: (100, 100), acceleration: (0, 1000) };
        on ball hits edge.bottom { ball.velocity.y *= -0.5; }
        move ball for 5s;
    });
    assert_at(run.shape("ball").pos(), (100, 470));
}

#[test]
fn a_pile_settles_with_a_bounded_number_of_contacts() {
    let run = finished(&animation! {
        canvas { size: (130, 300) }
        let (balls, count) = (group {}, 0);
        for i in 0..30 { add circle { parent: balls, pos: (15 + i % 5 * 24 + random(0, 2), 280 - floor(i / 5) * 25), acceleration: (0, 1000), restitution: 0.5 }; }
        on a in balls hits b in balls { bounce a, b; count += 1; }
        on ball in balls hits edge { bounce ball; }
        move balls for 3s;
    });
    let places: Vec<Vec2> = run.shape("balls").members().iter().map(|ball| ball.pos()).collect();
    assert!(run.number("count") / 180.0 / 30.0 < 100.0, "{} contacts", run.number("count"));
    // They start in columns of six, whose middle is 60 high once the gaps have closed.
    let mean_height = places.iter().map(|place| 300.0 - place.y).sum::<f64>() / 30.0;
    assert!(mean_height < 60.0 + 1.0, "{mean_height}");
    for (index, &place) in places.iter().enumerate() {
        assert!(
            (150.0..290.001).contains(&place.y)
                && places[..index].iter().all(|&other| distance(place, other) > 19.5),
            "{places:?}"
        );
    }
}

#[test]
fn a_group_that_names_no_member_hits_as_one() {
    let run = finished(&animation! {
        let fleet = group { x: 530, velocity: (100, 0) };
        for row in 1..3 { add rect { parent: fleet, y: row * 50 }; }
        on fleet hits edge { fleet.velocity.x *= -1; }
        move fleet for 2s;
    });
    assert_at(run.shape("fleet").pos(), (530, 0));
    assert_at(run.shape("fleet").velocity(), (-100, 0));
}

#[test]
fn a_group_that_follows_the_ball_does_not_shift_its_bounces() {
    // Each ball goes 300 to the surface and 300 back.
    let alone = animation! {
        let level = group {};
        let ball = circle { parent: level, pos: (100, 240), radius: 10, velocity: (600, 0) };
        let wall = rect { parent: level, pos: (420, 240), size: (20, 400) };
        bind level.y = ball.x / 10;
        on ball hits wall { bounce ball; }
        move ball for 1s;
    };
    let as_a_pair = animation! {
        let player = group {};
        let ball = circle { pos: (100, 240), radius: 10, velocity: (600, 0) };
        let head = rect { parent: player, pos: (420, 240), size: (20, 400), mass: 1e15 };
        bind player.y = ball.x / 10;
        on ball hits head { bounce ball, head; }
        move ball for 1s;
    };
    for story in [alone, as_a_pair] {
        let run = finished(&story);
        assert_at(run.shape("ball").pos(), (100, 240));
        assert_at(run.shape("ball").velocity(), (-600, 0));
    }
}
