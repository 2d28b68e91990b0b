use anim_core::prelude::*;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, failure, finished};

#[test]
fn members_are_found_by_their_pos_oldest_first() {
    let run = finished(&animation! {
        let row = group { pos: (500, 500), scale: 3 };
        let is_none = row.nearest((0, 0)).is_none();
        for x in [30, 10, -10, 31, 0] { add circle { parent: row, x, radius: 100 }; }
        let all: Vec<f64> = row.iter().map(|s| s.x).collect();
        let near: Vec<f64> = row.within((10, 0), 20).iter().map(|s| s.x).collect();
        let nearest = [row.nearest((5, 40)).unwrap().x, row.nearest((-9e9, 0)).unwrap().x];
        let counts = [row.iter().filter(|s| s.x > 0).count(), row.within((0, 0), -1).len()];
    });
    assert!(run.get::<bool>("is_none"));
    assert_eq!(run.get::<Vec<f64>>("all"), [30.0, 10.0, -10.0, 31.0, 0.0]);
    assert_eq!(run.get::<Vec<f64>>("near"), [30.0, 10.0, -10.0, 0.0]);
    assert_eq!(run.get::<Vec<f64>>("nearest"), [10.0, -10.0]);
    assert_eq!(run.get::<Vec<f64>>("counts"), [3.0, 0.0]);
}

#[test]
fn all_at_takes_a_point_of_the_world_and_gives_the_topmost_first() {
    let run = finished(&animation! {
        let pile = group { pos: (100, 100), rotation: 90deg };
        add rect { parent: pile, x: 50, value: 1, z: 1 };
        add rect { parent: pile, x: 50, value: 2 };
        add rect { parent: pile, y: 50, value: 3 };
        add circle { parent: rect { parent: pile, value: 4 }, x: 50 };
        let found: Vec<f64> = pile.all_at((100, 150)).iter().map(|s| s.value).collect();
    });
    assert_eq!(run.get::<Vec<f64>>("found"), [1.0, 4.0, 2.0]);
}

/// Compares each search with a look at every member, while all that can happen to members does.
fn checked_searches() -> Animation {
    fn check(crowd: ShapeRef, tally: ShapeRef) -> Command {
        script! {
            for _ in 0..6 {
                let (at, radius) = ((random(-50, 250), random(-50, 250)), random(0, 40));
                let near: Vec<ShapeRef> = crowd.iter().filter(|s| distance(s.pos, at) <= radius).collect();
                let nearest = crowd.iter().min_by_key(|s| distance(s.pos, at));
                let point = crowd.to_world(at);
                let under: Vec<ShapeRef> = crowd.iter().rev().filter(|s| s.contains(point)).collect();
                let agree = crowd.within(at, radius) == near && crowd.nearest(at) == nearest && crowd.all_at(point) == under;
                tally.pos += (if agree { 0 } else { 1 }, near.len().min(under.len()));
            }
        }
    }
    animation! {
        let (tally, shift) = (group {}, 0);
        let (crowd, elsewhere) = (group { x: 30, scale: 1.5 }, group {});
        let all = [];
        for i in 0..60 {
            let pos = (random(0, 200), random(0, 200));
            all.push(if i % 4 == 0 { line { parent: crowd, pos, to: (30, 9), stroke_width: 9 } } else { circle { parent: crowd, pos, radius: 15 } });
        }
        every 7ms {
            let s = pick(all);
            match random_int(0, 12) {
                0 => { s.pos = (random(0, 200), random(0, 200)); }
                1 => { s.velocity = (random(-900, 900), 0); s.acceleration = (0, random(-9000, 9000)); }
                2 => { tween s.x to random(0, 200) over 100ms; }
                3 => { bind s.y = shift + time * 50; }
                4 => { remove s; wait 50ms; add s; }
                5 => { s.parent = elsewhere; wait 50ms; s.parent = crowd; }
                6 => { let tag = circle { parent: s, x: 20, velocity: (0, 300) }; wait 80ms; remove tag; }
                7 => { tween s.stroke_width to random(1, 60) over 60ms; }
                8 => { s.fixed = !s.fixed; }
                9 => { tween s.scale to random(0.5, 3) over 90ms; }
                10 => { s.stroke_width = random(1, 60); }
                _ => { shift = random(0, 100); }
            }
            play check(crowd, tally);
        }
        meanwhile tween crowd.rotation to 1 over 1s;
        repeat 5 { move crowd for 123ms; wait 77ms; }
    }
}

#[test]
fn an_index_finds_what_a_look_at_every_member_does() {
    for seed in 0..3 {
        let mut run = TestRun::with_options(&checked_searches(), &RunOptions::new().seed(seed));
        let tally = run.run_to_end().shape("tally").pos();
        assert!(tally.x == 0.0 && tally.y > 100.0, "{tally}");
    }
}

fn places(run: &TestRun) -> Vec<Vec2> {
    run.shape("flock").members().iter().map(|bird| bird.pos()).collect()
}

#[test]
fn a_flock_that_sets_its_own_places_goes_as_in_rust_and_in_a_clone() {
    let mut run = TestRun::new(&animation! {
        let flock = group {};
        for _ in 0..200 { add circle { parent: flock, pos: random_point() }; }
        every frame {
            for bird in flock {
                for other in flock.within(bird.pos, 50) { bird.pos += (bird.pos - other.pos) / 8; }
            }
        }
        wait forever;
    });
    let mut expected = places(&run);
    for bird in (0..10).flat_map(|_| 0..200) {
        let near: Vec<_> =
            (0..200).filter(|&i| distance(expected[i], expected[bird]) <= 50.0).collect();
        for other in near {
            expected[bird] = expected[bird] + (expected[bird] - expected[other]) / 8.0;
        }
    }
    let mut clone = run.run_to_frame(4).clone();
    assert_eq!(places(run.run_to_frame(10)), expected);
    assert_eq!(places(clone.run_to_frame(10)), expected);
}

#[test]
fn a_bound_velocity_can_ask_about_its_own_flock() {
    let story = |is_indexed: bool| {
        animation! {
            let flock = group {};
            for _ in 0..50 {
                let bird = circle { parent: flock, pos: random_point() / 3 };
                let near = 0;
                bind bird.velocity = (90, 0).rotate(near + if is_indexed {
                    flock.within(bird.pos, 40).len()
                } else {
                    flock.iter().filter(|other| distance(other.pos, bird.pos) <= 40).count()
                });
            }
            move flock for 300ms;
        }
    };
    assert_eq!(places(&finished(&story(true))), places(&finished(&story(false))));
}

#[test]
fn points_go_between_spaces_while_parents_are_tweened() {
    let run = finished(&animation! {
        let arm = group { pos: (100, 100), scale: 2 };
        let hand = rect { parent: arm, x: 50, rotation: 90deg };
        let follower = circle {};
        bind follower.pos = hand.world_pos;
        meanwhile tween arm.rotation to 180deg over 1.01s ease Ease::Linear;
        wait 505ms;
        let points = [hand.world_pos, hand.to_world((5, 0)), hand.to_local((100, 210)), follower.pos];
        camera.zoom = 2;
        points.push(circle { fixed: true }.world_pos);
    });
    let expected = [(100, 200), (90, 200), (0, -5), (100, 200), (160, 120)];
    let points = run.get::<Vec<Vec2>>("points");
    assert_eq!(points.len(), expected.len());
    points.into_iter().zip(expected).for_each(|(point, expected)| assert_at(point, expected));
}

#[test]
fn a_list_moves_until_all_of_it_is_gone() {
    fn drift(shapes: Vec<ShapeRef>) -> Command {
        script! { move shapes; }
    }
    let run = finished(&animation! {
        let (a, b) = (circle { velocity: (10, 0) }, rect { velocity: (0, 10) });
        let still = circle { velocity: (10, 0) };
        let none: Vec<ShapeRef> = [];
        move none;
        move [a, b] for 1s;
        let both = [a, b];
        move both for 1s;
        meanwhile { wait 1s; remove a; wait 1s; remove b; }
        play drift(both);
    });
    assert_close(run.time(), 4.0);
    for (name, pos) in [("a", (30, 0)), ("b", (0, 40)), ("still", (0, 0))] {
        assert_at(run.shape(name).pos(), pos);
    }
}

#[test]
fn users_own_methods_of_these_names_win() {
    #[derive(Clone)]
    struct Radar {
        pings: u32,
        world_pos: u8,
        hovered: u8,
    }
    impl Radar {
        fn nearest(&mut self, by: u32) {
            self.pings += by;
        }
    }
    trait Own {
        fn within(&self, limit: f64) -> f64 {
            limit + 1.0
        }
        fn iter(&self) -> f64 {
            7.0
        }
        fn to_world(&mut self) -> f64 {
            8.0
        }
    }
    impl Own for ShapeRef {}
    let run = finished(&animation! {
        let radar = Radar { pings: 0, world_pos: 4, hovered: 5 };
        radar.nearest(3);
        let s = circle {};
        let own = [radar.pings, radar.world_pos, radar.hovered, s.within(5), s.iter(), s.to_world()];
    });
    assert_eq!(run.get::<Vec<f64>>("own"), [3.0, 4.0, 5.0, 6.0, 7.0, 8.0]);
}

#[test]
fn bad_questions_are_refused() {
    for (story, cause) in [
        (
            animation! { let all = group {}.within((0, 0), 0 / 0); },
            "radius of this `within` is NaN",
        ),
        (animation! { let one = group {}.nearest((1 / 0, 0)); }, "`nearest` needs a finite point"),
        (animation! { let at = camera.to_world((0, 0)); }, "the camera has no space"),
        (
            animation! { let g = group {}; let s = circle { parent: g }; bind s.x = g.within((0, 0), 9).len(); },
            "depend on itself",
        ),
    ] {
        assert!(failure(&story).to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_moving_list_can_be_paused() {
    let run = finished(&animation! {
        let (a, b) = (circle { velocity: (10, 0) }, rect { velocity: (0, 10) });
        let is_paused = false;
        meanwhile { wait 1s; is_paused = true; wait 1s; is_paused = false; }
        { move [a, b] for 2s; } paused while is_paused;
    });
    assert_close(run.time(), 3.0);
    assert_at(run.shape("a").pos() + run.shape("b").pos(), (20, 20));
}
