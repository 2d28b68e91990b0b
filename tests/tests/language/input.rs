use anim_core::prelude::*;
use anim_core::testing::TestRun;
use anim_core::{Input, RunOptions};
use tests::assert_at;

fn played(story: &Animation, input: &str) -> TestRun {
    let mut run = TestRun::with_options(story, &RunOptions::new().input(input.parse().unwrap()));
    run.run_to(1.0);
    run
}

#[test]
fn one_press_ends_one_wait_and_handlers_hear_first() {
    let story = animation! {
        let log = [];
        on pressed(Key::J) { log.push("on"); }
        wait until pressed(Key::J);
        log.push("first");
        on pressed(Key::J) { log.push("new"); }
        wait until pressed(Key::J);
        log.push("second");
        wait forever;
    };
    assert_eq!(played(&story, "5 tap J").get::<Vec<String>>("log"), ["on", "first"]);
    assert_eq!(
        played(&story, "5 tap J\n5 tap J").get::<Vec<String>>("log"),
        ["on", "first", "on", "new", "second"]
    );
}

#[test]
fn taps_within_a_frame_arrive_in_order_and_auto_repeat_is_no_press() {
    let story = animation! {
        let (log, taps) = ("", 0);
        on pressed(Key::A) { log += "a"; }
        on released(Key::A) { log += "-"; }
        on pressed(Key::B) && held(Key::A) || pressed(Mouse::Left) { log += "b"; }
        repeat { wait until pressed(Key::B); taps += 1; }
    };
    let run = played(
        &story,
        "0 tap B\n3 down A\n3 down A\n3 tap B\n3 up A\n3 tap B\n3 tap B\n4 up A\n9 tap MouseLeft",
    );
    assert_eq!((run.get::<String>("log"), run.number("taps")), ("ab-b".into(), 4.0));
}

#[test]
fn a_held_key_steers_for_as_long_as_it_is_held() {
    let story = animation! {
        let ship = rect {};
        bind ship.velocity = (if held(Key::Right) { 120 } else { 0 }, 0);
        move ship;
    };
    assert_at(played(&story, "250ms down Right\n750ms up Right").shape("ship").pos(), (60, 0));
}

#[test]
fn the_mouse_is_in_the_world_under_the_camera() {
    let mut run = TestRun::new(&animation! {
        let cursor = circle {};
        let button = rect { pos: (340, 240), fixed: true };
        let clicks = 0;
        bind cursor.pos = mouse.pos;
        camera.pos = (1000, 1000);
        camera.zoom = 2;
        camera.rotation = 90deg;
        on pressed(Mouse::Left) && button.contains(mouse.pos) { clicks += 1; }
        wait forever;
    });
    run.tap(Mouse::Left)
        .send_all([Input::MouseTo(Vec2::new(340.0, 240.0)), Input::Down(Mouse::Left.into())]);
    assert_at(run.shape("cursor").pos(), (1000, 1010));
    assert_eq!(run.number("clicks"), 1.0);
}

#[test]
fn a_paddle_that_follows_the_mouse_cannot_leap_through_a_ball() {
    let story = animation! {
        let paddle = rect {};
        let ball = circle { pos: (500, 240) };
        bind paddle.pos = mouse.pos;
        on ball hits paddle { bounce ball; }
        move ball;
    };
    let run = played(&story, "1s mouse 620 240");
    assert_at(run.shape("ball").pos(), (620 + 10 + 10, 240));
    assert_at(run.shape("ball").velocity(), (2 * 300 * 60, 0));
}
