use anim_core::prelude::*;
use anim_core::prop;
use anim_core::testing::TestRun;
use tests::{assert_at, assert_close, failure, finished, finished_at_each_fps};

fn pixel(run: &TestRun, x: u32, y: u32) -> Color {
    Renderer::new().draw(run.scene()).pixel(x, y)
}

#[test]
fn members_are_above_their_parent_and_go_with_it() {
    let run = finished(&animation! {
        let card = rect { size: (100, 100), fill: RED };
        add rect { parent: card, x: 20, size: (10, 10), fill: BLUE, z: -5 };
        tween card { pos: (200, 200), rotation: 90deg, scale: 2 } over 1s;
    });
    assert_eq!([pixel(&run, 200, 240), pixel(&run, 240, 200)], [BLUE, RED]);
}

#[test]
fn a_parent_fades_with_its_members_as_one_picture() {
    let run = finished(&animation! {
        let card = rect { size: (100, 100), pos: (100, 100), fill: RED, opacity: 0.6 };
        add rect { parent: card, fill: BLUE };
    });
    assert_eq!(pixel(&run, 100, 100), rgb(102.0, 102.0, 255.0));
    assert_eq!(pixel(&run, 140, 100), rgb(255.0, 102.0, 102.0));
}

#[test]
fn paint_passes_through_groups_only() {
    let run = finished(&animation! {
        let card = rect { parent: group { fill: RED }, size: (100, 100), pos: (100, 100) };
        let label = rect { parent: card };
        let pip = rect { parent: group { parent: card, fill: BLUE }, x: 30 };
    });
    for (name, x, color) in [("card", 70, RED), ("label", 100, BLACK), ("pip", 130, BLUE)] {
        assert_eq!(pixel(&run, x, 100), color);
        assert_eq!(run.shape(name).property(prop::FILL), color);
    }
}

#[test]
fn a_parent_is_measured_counted_and_removed_with_its_members() {
    let run = finished(&animation! {
        let card = rect { size: (100, 100) };
        let none = card.len();
        let tag = circle { parent: card, x: 60 };
        let seen = [];
        for member in card { seen.push(member == tag); }
        let measures = [none, card.len(), card.left, card.right, card.width];
        let holds = card.contains((65, 0));
        remove card;
        let stayed = tag.on_canvas;
        add card;
    });
    assert_eq!(run.get::<Vec<f64>>("measures"), [0.0, 1.0, -50.0, 70.0, 100.0]);
    assert_eq!(run.get::<Vec<bool>>("seen"), [true]);
    assert!(run.get::<bool>("holds") && !run.get::<bool>("stayed") && run.shape("tag").on_canvas());
}

#[test]
fn a_member_is_hovered_for_its_parent() {
    let mut run = TestRun::new(&animation! {
        let card = rect { size: (100, 100), pos: (100, 100) };
        let tag = circle { parent: card, x: 50 };
        wait forever;
    });
    for (x, expected) in [(100, [true, false]), (145, [true, true]), (155, [true, true])] {
        run.move_mouse((x, 100));
        assert_eq!(["card", "tag"].map(|name| run.shape(name).property(prop::HOVERED)), expected);
    }
}

#[test]
fn members_fade_at_the_ends_of_a_morph() {
    let mut run = TestRun::new(&animation! {
        let from = rect { size: (100, 100), pos: (100, 100), fill: RED };
        add rect { parent: from, fill: BLUE };
        let into = circle { radius: 50, pos: (100, 100), fill: RED };
        add rect { parent: into, fill: LIME };
        morph from into into over 1s ease Ease::Linear;
    });
    for (time, color) in [(0.0, BLUE), (0.5, RED), (1.0, LIME)] {
        assert_eq!(pixel(run.run_to(time), 100, 100), color, "at {time}");
    }
}

#[test]
fn bad_parents_are_refused() {
    for (story, cause) in [
        (
            animation! { let a = rect {}; a.parent = circle { parent: a }; },
            "a rect cannot be inside itself",
        ),
        (animation! { add rect { parent: camera }; }, "the camera cannot be a parent"),
        (
            animation! { let s = rect {}; repeat 2000 { s = rect { parent: s }; } },
            "nested more than 1000",
        ),
    ] {
        assert!(failure(&story).to_string().contains(cause), "{cause}");
    }
}

#[test]
fn a_member_hits_for_its_parent_unless_it_does_not_collide() {
    for (collides, reach) in [(true, 40.0), (false, 10.0)] {
        for run in finished_at_each_fps(&animation! {
            let ship = circle { pos: (100, 100), velocity: (100, 0) };
            on ship hits edge { bounce ship; }
            meanwhile move ship;
            wait 1s;
            add circle { parent: ship, x: 30, collides };
            wait 5s;
        }) {
            assert_at(run.shape("ship").pos(), (2.0 * (640.0 - reach) - 700.0, 100));
        }
    }
}

#[test]
fn members_follow_a_parent_that_bounces_off_its_like() {
    let run = finished(&animation! {
        let balls = group {};
        let left = circle { parent: balls, pos: (100, 100), velocity: (100, 0) };
        add circle { parent: balls, pos: (221, 100) };
        let tail = circle { parent: left, x: -50, radius: 1 };
        on a in balls hits b in balls { bounce a, b; }
        let hits = 0;
        let post = circle { pos: (156, 100), radius: 1 };
        on tail hits post { hits += 1; }
        move balls for 2s;
    });
    assert_at(run.shape("left").pos(), (201, 100));
    assert_eq!(run.number("hits"), 0.0);
}

#[test]
fn a_shape_does_not_meet_itself_through_its_group_but_can_hold_a_ball() {
    let run = finished(&animation! {
        let (cards, hits) = (group {}, 0);
        let card = rect { parent: cards };
        on card hits cards { hits += 1; }
        add circle { parent: card };
        add circle { parent: card };
        let touching = card touches cards;
        let bowl = circle { radius: 110, pos: canvas.center, hollow: true };
        let ball = circle { parent: bowl, velocity: (50, 0) };
        move ball until ball hits bowl;
    });
    assert_eq!((run.number("hits"), run.get::<bool>("touching")), (0.0, false));
    assert_close(run.time(), 2.0);
}

#[test]
fn collides_can_be_assigned_on_a_group_and_an_overlap_is_then_a_hit() {
    let run = finished(&animation! {
        let walls = group { collides: false };
        for i in 0..20 { add rect { parent: walls, pos: (100, i * 30) }; }
        let ball = circle { velocity: (100, 0), radius: 5 };
        let (hits, touching) = ([0], [true]);
        on ball hits walls { hits.push(time); }
        move ball for 1s;
        touching.push(ball touches walls);
        walls.collides = true;
        touching.push(ball touches walls);
        wait 1s;
        walls.collides = false;
        touching.push(ball touches walls);
    });
    assert_eq!(run.get::<Vec<f64>>("hits"), [0.0, 1.0]);
    assert_eq!(run.get::<Vec<bool>>("touching"), [true, false, true, false]);
}

#[test]
fn a_bound_collides_is_never_late() {
    for run in finished_at_each_fps(&animation! {
        let posts = group {};
        for i in 1..6 { add circle { parent: posts, x: i * 100 + 20 }; }
        let ball = circle { velocity: (100, 0) };
        let (is_ghost, hit) = (false, [0]);
        bind ball.collides = !is_ghost && time < 4.999;
        on ball hits post in posts { hit.push(post.x); }
        meanwhile { wait 1.999s; is_ghost = true; wait 1.9s; is_ghost = false; }
        move ball for 6s;
    }) {
        assert_eq!(run.get::<Vec<f64>>("hit"), [0.0, 120.0, 420.0], "at {} fps", run.fps());
    }
}

#[test]
fn what_rests_on_a_floor_falls_when_that_stops_colliding() {
    let run = finished(&animation! {
        let floor = rect { size: (200, 20), y: 120 };
        let ball = circle { acceleration: (0, 200), restitution: 0 };
        on ball hits floor { bounce ball; }
        meanwhile { wait 2s; floor.collides = false; }
        move ball for 3s;
    });
    assert_at(run.shape("ball").pos(), (0, 200));
}
