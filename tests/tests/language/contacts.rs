use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, failure, finished, finished_at_each_fps};

#[test]
fn a_thin_wall_stops_a_ball_at_absurd_speed() {
    for speed in [1e3, 1e7, 1e12] {
        let story = animation! {
            let ball = circle { radius: 2, pos: (10, 50), velocity: (speed, 0) };
            let wall = rect { size: (0.01, 100), pos: (300, 50) };
            move ball until ball hits wall;
        };
        finished_at_each_fps(&story)
            .iter()
            .for_each(|run| assert_at(run.shape("ball").pos(), (297.995, 50.0)));
    }
}

#[test]
fn a_near_miss_at_a_corner_is_a_miss() {
    for (clearance, expected) in [(0.001, 0.0), (-0.001, 1.0)] {
        let run = finished(&animation! {
            let block = rect { size: (100, 100), pos: (150, 150) };
            let closest = (100, 100) + (-1, -1).normalize() * (10 + clearance);
            let ball = circle { radius: 10, pos: closest + (-60, 60), velocity: (500, -500) };
            let count = 0;
            on ball hits block { count += 1; }
            move ball for 1s;
        });
        assert_eq!(run.number("count"), expected);
    }
}

#[test]
fn a_contact_on_a_frame_is_seen_in_that_frame() {
    let run = finished(&animation! {
        let ball = circle { radius: 10, pos: (30, 50), velocity: (300, 0) };
        move ball until ball hits edge.right;
        let (point, normal) = (contact.point, contact.normal);
    });
    assert_eq!((run.frame(), run.time()), (120, 2.0));
    assert_at(run.get("point"), (640, 50));
    assert_at(run.get("normal"), (-1, 0));
}

#[test]
fn starting_in_contact_hits_at_once_only_when_heading_inward() {
    for (heading, expected_time) in [(100, 0.0), (-100, 1.0), (0, 1.0)] {
        for x in [90, 93] {
            let run = finished(&animation! {
                let wall = rect { size: (20, 999), pos: (110, 0) };
                let ball = circle { radius: 10, x, velocity: (heading, 50) };
                move ball until ball hits wall for 1s;
            });
            assert_eq!(run.time(), expected_time, "heading {heading} from {x}");
        }
    }
}

#[test]
fn a_second_move_into_the_same_wall_ends_at_once() {
    let run = finished(&animation! {
        let ball = circle { radius: 10, pos: (530, 50), velocity: (100, 0) };
        repeat 3 { move ball until ball hits edge.right; }
    });
    assert_eq!(run.time(), 1.0);
    assert_at(run.shape("ball").pos(), (630, 50));
}

#[test]
fn sliding_along_a_floor_of_tiles_is_no_hit() {
    let run = finished(&animation! {
        let (floor, sliders, count) = (group {}, group {}, 0);
        for i in 0..20 { add rect { parent: floor, size: (30.1, 20), pos: (i * 30.1, 110.3) }; }
        add circle { parent: sliders, radius: 7.7, pos: (0, 92.6), velocity: (173, 0) };
        add rect { parent: sliders, size: (9, 6.6), pos: (0, 97), velocity: (91, 0) };
        on sliders hits floor { count += 1; }
        move sliders for 3s;
        let still_touching = sliders touches floor;
    });
    assert_eq!((run.number("count"), run.get("still_touching")), (0.0, true));
    let sliders = run.shape("sliders").members();
    assert_at(sliders[0].pos(), (173.0 * 3.0, 92.6));
    assert_at(sliders[1].pos(), (91 * 3, 97));
}

#[test]
fn passing_through_is_one_hit_for_each_way_of_watching() {
    let story = animation! {
        let coin = circle { radius: 40, x: 200 };
        let ball = circle { radius: 5, velocity: (100, 0) };
        let (handled, waited) = (0, 0);
        on ball hits coin { handled += 1; }
        meanwhile repeat { wait until ball hits coin; waited += 1; }
        move ball for 4s;
        ball.velocity = (-100, 0);
        move ball for 4s;
    };
    for run in finished_at_each_fps(&story) {
        assert_eq!(
            [run.number("handled"), run.number("waited")],
            [2.0, 2.0],
            "at {} fps",
            run.fps()
        );
    }
}

#[test]
fn a_removed_shot_hits_nothing_behind_its_target() {
    let run = finished(&animation! {
        let targets = group {};
        for i in 0..5 { add rect { parent: targets, size: (2, 50), pos: (100 + i * 3, 0), value: i }; }
        add rect { parent: targets, size: (2, 50), pos: (100, 1), value: 9 };
        let shot = circle { radius: 1, velocity: (1e6, 0) };
        let struck = [];
        on shot hits target in targets { remove shot; remove target; struck.push(target.value); }
        move shot;
        wait 1s;
    });
    assert_eq!(run.get::<Vec<f64>>("struck"), [0.0]);
    assert_at(run.shape("shot").pos(), (98, 0));
}

#[test]
fn landing_in_overlap_is_a_hit_for_watchers_that_exist() {
    let run = finished(&animation! {
        let (pit, crowd, times) = (rect { size: (50, 50), pos: (100, 100) }, group {}, [-1]);
        let dot = circle { parent: crowd };
        on crowd hits pit { times.push(time); }
        wait 1s; jump dot to (100, 100);
        wait 1s; dot.x += 1;
        wait 1s; jump dot to (0, 100);
        wait 1s; dot.x = 65;
        wait 1s; dot.x = 70;
        wait 1s; add circle { parent: crowd, pos: pit.pos };
        wait 1s; remove dot; add dot;
        wait 1s;
        let late = circle { pos: pit.pos };
        wait until late hits pit for 1s;
    });
    assert_eq!(run.get::<Vec<f64>>("times"), [-1.0, 1.0, 5.0, 6.0, 7.0]);
    assert_eq!(run.time(), 9.0);
}

#[test]
fn members_are_named_on_both_sides_and_each_pair_fires_once() {
    let run = finished(&animation! {
        let balls = group {};
        add circle { parent: balls, x: 0, velocity: (40, 0), value: 1 };
        let pair = group { parent: balls, x: 100, velocity: (-40, 0), value: 2 };
        add circle { parent: pair, y: -6 };
        add circle { parent: pair, y: 6 };
        let seen = [];
        on a in balls hits b in balls && a.value > 0 { seen.push((a.value, b.value)); }
        move balls until pair hits first in balls;
        let struck = first.value;
    });
    assert_eq!(run.get::<Vec<Vec2>>("seen"), [Vec2::new(1.0, 2.0)]);
    assert_eq!(run.number("struck"), 1.0);
    assert_close(run.time(), (100.0 - (400.0f64 - 36.0).sqrt()) / 80.0);
}

#[test]
fn handlers_hear_an_event_before_waits_do() {
    let run = finished(&animation! {
        let ball = circle { pos: (600, 50), velocity: (100, 0) };
        let order = [];
        meanwhile { wait until ball hits edge; order.push("wait"); }
        on ball hits [edge.left, edge.right] || ball hits edge { order.push("on"); }
        move ball for 1s;
    });
    assert_eq!(run.get::<Vec<String>>("order"), ["on", "wait"]);
}

#[test]
fn shapes_collide_by_their_outline() {
    let root_two = 2f64.sqrt();
    let run = finished(&animation! {
        let obstacles = [
            rect { size: (20, 20), rotation: 45deg },
            line { from: (-50, -50), to: (50, 50) },
            polygon { points: [(-40, -40), (10, -40), (10, 40), (-40, 40), (0, 0)] },
            ellipse { size: (40, 8), y: 8 },
            rect { size: (20, 20), corner: 10, y: 9 },
        ];
        let stops = [];
        for obstacle in obstacles {
            for mover in [rect { size: (10, 10) }, circle { radius: 5 }] {
                mover.x = -200;
                mover.velocity = (1e4, 0);
                move mover until mover hits obstacle;
                stops.push(mover.x);
            }
        }
    });
    let expected = [
        [-10.0 * root_two - 5.0, -10.0 * root_two - 5.0],
        [-10.0, -5.0 * root_two],
        [-10.0, -5.0 * root_two],
        [-25.0, -23.0],
        [-(100.0f64 - 16.0).sqrt() - 5.0, -12.0],
    ];
    run.get::<Vec<f64>>("stops")
        .into_iter()
        .zip(expected.concat())
        .for_each(|(stop, expected)| assert_close(stop, expected));
}

#[test]
fn tweened_accelerated_and_bound_travel_is_swept() {
    let story = animation! {
        let wall = line { from: (300, -999), to: (300, 999) };
        let (eased, falling, led) = (circle { radius: 1 }, circle { radius: 1, acceleration: (1e6, 0) }, circle { radius: 1 });
        tween eased.x to 1e5 over 100ms until eased hits wall;
        move falling until falling hits wall;
        let (goal, crossings) = (0, 0);
        bind led.x = goal;
        on led hits wall { crossings += 1; }
        wait 1.01s; goal = 600;
        wait 2s; goal = 0;
        wait 2s;
    };
    for run in finished_at_each_fps(&story) {
        assert_at(run.shape("eased").pos(), (299, 0));
        assert_at(run.shape("falling").pos(), (299, 0));
        assert!((run.shape("falling").velocity().x - (2e6f64 * 299.0).sqrt()).abs() < 1e-4);
        assert_eq!(run.number("crossings"), 2.0, "at {} fps", run.fps());
    }
}

#[test]
fn turning_and_growing_hit_at_the_moment_of_touch() {
    let mut run = TestRun::new(&animation! {
        let post = circle { radius: 10, pos: (0, 100) };
        let hand = line { to: (150, 0) };
        let bubble = circle { radius: 1 };
        tween hand.rotation to 90deg over 1s ease Ease::Linear until hand hits post;
        let turned = time;
        tween bubble.scale to 101 over 1s ease Ease::Linear until bubble hits post;
    });
    run.run_to_end();
    assert_close(run.number("turned"), 0.1f64.acos() / (PI / 2.0));
    assert_close(run.time() - run.number("turned"), 0.89);
}

#[test]
fn contacts_are_in_the_world_whatever_the_groups_and_the_camera() {
    let run = finished(&animation! {
        camera.pos = (0, 0);
        camera.zoom = 3;
        let ship = group { pos: (100, 100), rotation: 90deg, scale: 2, velocity: (0, 30) };
        let bolt = circle { parent: ship, radius: 5, velocity: (35, 0) };
        move ship until bolt hits edge.bottom;
        bounce bolt;
    });
    assert_close(run.time(), (480.0 - 10.0 - 100.0) / (30.0 + 2.0 * 35.0));
    assert_at(run.shape("bolt").velocity(), (-35, 0));
}

#[test]
fn a_line_that_travels_by_its_ends_is_swept() {
    let run = finished(&animation! {
        let (beam, dot, count) = (line { from: (100, 0), to: (100, 300) }, circle { radius: 2, pos: (325, 150) }, 0);
        on beam hits dot { count += 1; }
        tween beam { from: (600, 0), to: (600, 300) } over 0.5s;
    });
    assert_eq!(run.number("count"), 1.0);
}

#[test]
fn looking_ahead_for_contacts_leaves_no_trace_in_a_frame() {
    let mut run = TestRun::new(&animation! {
        let (carrier, seen) = (group { velocity: (60, 0) }, 0);
        add circle { parent: carrier, pos: (50, 50) };
        on carrier hits edge { stop; }
        every frame { seen = carrier.x; }
        move carrier for 1s;
    });
    while run.step() && !run.is_finished() {
        assert_close(run.number("seen"), run.frame() as f64);
        assert_at(run.shape("carrier").pos(), (run.frame() as f64, 0.0));
    }
    assert_eq!(run.frame(), 60);
}

#[test]
fn touches_sees_each_change_of_a_large_group() {
    let run = finished(&animation! {
        let (posts, probes) = (group {}, group {});
        for i in 0..40 {
            add circle { parent: posts, radius: 2, pos: (20 + i * 10, 100), velocity: (0, 50) };
            add circle { parent: probes, radius: 2, pos: (20 + i * 10, 104 + i) };
        }
        let counts = [];
        let as_groups = [];
        for step in 0..6 {
            match step {
                1 => { posts.y = 10; }
                2 => { move posts for 200ms; }
                3 => { for post in posts { if post.x == 220 { remove post; } } }
                4 => { add rect { parent: posts, size: (600, 1), pos: (320, 133) }; }
                5 => { posts.y = 200; }
                _ => {}
            }
            let count = 0;
            for probe in probes { if probe touches [posts, edge] { count += 1; } }
            counts.push(count);
            as_groups.push(probes touches posts);
        }
        let at_the_edge = [posts touches [probes, edge]];
        posts.y = 400;
        at_the_edge.push([posts, edge.left] touches [probes, edge]);
    });
    // Probe `i` is 4 + i below its post at first, and they touch within 4 px.
    assert_eq!(run.get::<Vec<f64>>("counts"), [1.0, 9.0, 9.0, 8.0, 11.0, 0.0]);
    assert_eq!(run.get::<Vec<bool>>("as_groups"), [true, true, true, true, true, false]);
    assert_eq!(run.get::<Vec<bool>>("at_the_edge"), [false, true]);
}

#[test]
fn touches_sees_a_large_group_change_by_any_route() {
    let story = animation! {
        let (stage, elsewhere) = (group {}, group {});
        let (posts, drop) = (group { parent: stage }, 0);
        let inner = group { parent: posts };
        for i in 0..40 { add circle { parent: posts, radius: 2, pos: (i * 10, -500) }; }
        let (post, probe) = (circle { parent: inner, radius: 2 }, circle { radius: 2 });
        let answers = [probe touches posts];
        let on_the_way = [];
        for step in 0..18 {
            match step {
                0 => { stage.x = 50; }
                1 => { inner.x = -50; }
                2 => { post.parent = elsewhere; }
                3 => { post.parent = inner; }
                4 => { remove inner; }
                5 => { add inner; }
                6 => {
                    together {
                        tween stage.y to 100 over 200ms;
                        repeat 2 { on_the_way.push(probe touches posts); wait 90ms; }
                    }
                }
                7 => { post.radius = 99; }
                8 => {
                    stage.velocity = (0, 100);
                    together {
                        move stage for 200ms;
                        repeat 2 { on_the_way.push(probe touches posts); wait 90ms; }
                    }
                }
                9 => { stage.y = 0; post.radius = 2; }
                10 => { bind inner.y = drop; drop = 50; }
                11 => { drop = 0; }
                12 => { inner.y = 50; }
                13 => { inner.y = 0; stage.fixed = true; }
                14 => { camera.x += 50; }
                15 => { stage.fixed = false; }
                16 => { posts.parent = elsewhere; }
                _ => { elsewhere.x = 50; }
            }
            answers.push(probe touches posts);
        }
    };
    // Each step takes the post off the probe, or brings it back.
    let expected: Vec<bool> = (0..19).map(|step| step % 2 == 0).collect();
    for run in finished_at_each_fps(&story) {
        assert_eq!(run.get::<Vec<bool>>("answers"), expected);
        assert_eq!(run.get::<Vec<bool>>("on_the_way"), [true, false, true, false]);
    }
}

#[test]
fn a_bind_that_asks_whether_its_own_group_touches_depends_on_itself() {
    let error = failure(&animation! {
        let (posts, probe) = (group {}, circle {});
        for i in 0..40 { add circle { parent: posts, x: i * 30 }; }
        let post = circle { parent: posts };
        let _asked_before = probe touches posts;
        bind post.x = if probe touches posts { 1 } else { 2 };
        post.x = 0;
    });
    assert!(error.message().contains("depend on itself"), "{error}");
}

#[test]
fn each_of_thousands_of_states_fires_at_the_first_frame_at_which_it_holds() {
    let run = finished(&animation! {
        let frames = [0; 2500];
        together for i in 0..2500 {
            let dot = circle { x: i % 7, velocity: (60, 0) };
            move dot until dot.x > 9.5;
            frames[i] = round(time * 60);
        }
    });
    let expected: Vec<f64> = (0..2500).map(|i| f64::from(10 - i % 7)).collect();
    assert_eq!(run.get::<Vec<f64>>("frames"), expected);
}

#[test]
fn an_overlap_lasts_while_friction_takes_a_velocity_through_every_magnitude() {
    let story = animation! {
        let zone = circle { pos: (300, 240), radius: 80 };
        let puck = circle { pos: (220, 200), radius: 10, velocity: (1200, 0) };
        let score = 0;
        on puck hits zone { score += 1; }
        every frame { puck.velocity *= 0.5; }
        move puck for 20s;
    };
    assert_eq!(finished(&story).get::<f64>("score"), 1.0);
}
